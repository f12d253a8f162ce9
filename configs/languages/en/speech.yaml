# The speech models, and the small sounds that the robot makes and listens for.

recogniser: onnx-community/moonshine-base-ONNX
voice:
  source: rhasspy/piper-voices
  file: en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx

# `text` is what captions show. `say` is for the voice where it differs; [[ ]] holds phonemes.
# With `backchannel.vary: false`, only the first is used.
backchannels:
  - {text: Mm-hm., say: "[[mmhˈmm?]]", speed: 0.85}
  - {text: Uh-huh., say: "[[ˈʌhˈʌ.]]", speed: 1.2}
  - {text: Yeah., speed: 0.9}
  - {text: Right., speed: 1.15}
  - {text: Okay., speed: 1.2}
  - {text: I see., speed: 1.2}

fillers:
  - {text: "Um,", speed: 0.8}
  - {text: "Uh,", say: "[[ˈʌː,]]", speed: 0.9}
  - {text: "Well,", speed: 0.9}

apology: {text: "Sorry, I lost my thread. Could you say that again?"}
sound_check: This is a sound check.

# Said over the robot, words that all match this do not interrupt it. They include laughs and coughs as they are heard.
murmurs: m+|m*h+m+|u+[hm]+|a+h+|aha|o+h+|ooh|hu[hm]|(ha|he)+h?|ahem|ugh|y(eah|es|ep|up|a)|ok(ay)?|all|(al)?right|sure|wow|really|cool|nice|great|true|exactly|i|see|got|it
# These interrupt it however briefly they are said.
stop_words: [stop, wait, no, sorry, what, pardon, hold, hang, but, hey, excuse, why, how, help, bye, goodbye, quiet, enough]

# A turn that is one of these is taken as finished, though between people it often goes on.
whole_turns: [yes, no, yes please, no thanks, no thank you, thanks, thank you, okay, sure, hello, goodbye, bye, sorry, pardon]

# A full stop after these does not end a clause.
abbreviations: [mr, mrs, ms, dr, prof, st, vs, e.g, i.e, approx]
