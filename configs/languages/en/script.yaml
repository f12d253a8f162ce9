# The words that every script shares.

# Said before the open question when the person stays silent, and when a state with `retries` did not understand.
nudge: Take your time.
misheard: Sorry, I didn't quite catch that.
# Ends free talk when its last reply held nothing but a question.
acknowledgement: I see.

# A branch's `when: yes` stands for all of these. Whichever phrase comes first in the answer wins, then the longest.
answers:
  yes: [
    yes, yeah, yep, yup, yea, sure, okay, ok, alright, all right, of course, certainly, definitely, absolutely, indeed,
    please do, go ahead, go on, carry on, why not, no problem, no worries, I don't mind, I don't see why not,
    can't wait, sounds good, sounds great, let's, ready, gladly, I'd love, I would, I'd like, I do, I have, I am, I did, I think so,
    I guess so, I suppose so, that's right, correct, exactly, uh huh, mm hmm, a little, a bit, once or twice, many times,
  ]
  no: [
    no, nope, nah, not really, not yet, not now, not at all, not today, not much, not right now, not exactly, never, none, nothing,
    I don't, I haven't, I didn't, I wouldn't, I'm not, I'd rather not, maybe later, another time, no way, yeah no,
    okay no, I'm good, I'll pass, afraid not, first time, that's all, that's everything,
  ]
  unsure: [
    unsure, I don't know, I do not know, I don't really know, I'm not really sure, I can't think of anything, I can't think of one,
    don't know, dunno, not sure, I'm not sure, I am not sure, no idea, I have no idea, no clue,
    I have no clue, maybe, perhaps, hard to say, I can't think, can't remember, I don't remember, nothing comes to mind,
  ]
# These count only on their own, since "maybe my thesis" is an answer.
hedges: [unsure]
# A negation next to the first of these makes it the second: "of course not".
negated: {yes: no}
negations: [not, no, never, don't, didn't, haven't, wouldn't, isn't, wasn't, can't, without, except]
# Hesitations and courtesies, which are no part of an answer.
padding: [
  um, uh, er, erm, hmm, well, oh, so, actually, really, honestly, to be honest, yet, sorry, please, thanks, thank you,
  hi there, hello there, hi, hello, hey, good morning, good afternoon, good evening,
]

# Dropped from the start of a remembered answer.
lead_ins: [
  it's, it is, that would be, I'd say, I think, probably, I guess, I'm applying for, I am applying for,
  I'm here for, I'm interested in, I'd like to talk about, I want to talk about,
]
name_lead_ins: [my name is, my name's, the name is, name's, call me, I go by, I'm called, I'm, I am, this is, it's]
# A name ends before any of these, so that "I'm fine, thanks" names nobody.
not_names: [
  a, an, the, and, but, or, from, at, in, on, of, to, for, with, by, i, i'm, you, your, my, me, it, is, this, that, we, here,
  just, very, really, so, too, not, no, yes, yeah, sure, okay, ok, fine, good, great, nice, pleased, glad, happy, sorry,
  thanks, thank, please, what, why, who, how, ready, nervous, tired, excited, looking, visiting, applying, going, doing,
  rather, nothing, nobody, none, maybe, skip, pass, again, mr, mrs, ms, dr, doctor, professor, hello, hi,
]
