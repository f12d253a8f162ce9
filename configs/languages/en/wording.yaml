# What a generated reply may say. Each list holds regular expressions, matched against whole words in lower case.

# Chat spellings, put right before training. An empty one is dropped.
spellings: {
  thats: "that's", dont: "don't", didnt: "didn't", doesnt: "doesn't", cant: "can't", wont: "won't", isnt: "isn't",
  wasnt: "wasn't", werent: "weren't", arent: "aren't", havent: "haven't", hasnt: "hasn't", couldnt: "couldn't",
  wouldnt: "wouldn't", shouldnt: "shouldn't", im: "I'm", ive: "I've", youre: "you're", youll: "you'll",
  youve: "you've", theyre: "they're", theres: "there's", whats: "what's", hes: "he's", shes: "she's",
  u: you, ur: your, r: are, alot: a lot, ok: okay, tho: though, thru: through, yea: yeah, ya: yeah, cuz: because,
  idk: "I don't know", definately: definitely, wierd: weird, ohh: oh, ohhh: oh, awww: aww, soo: so, sooo: so,
  congrats: congratulations, lol: "", lmao: "", haha: "", hahaha: "", hahah: "", hehe: "", xd: "", omg: oh my goodness,
}

insults:
  - \w*(fuck|shit|bitch|asshole)\w*|cunt|dick|bastards?|slut|whore|piss\w*|nigg\w+|fag\w*|retard\w*|wtf|ass
  - idiot\w*|moron\w*|stupid|dumb\w*|losers?|jerks?|pathetic|ugly|shut up|screw (you|him|her|them)
  - (you|you're|you are)( are| sound| look| seem| must be)?( such| so| really| just| very)*( an?)? (lazy|fat|crazy|weird|boring|selfish|useless|worthless|liar|fool|annoying|disgusting|gross|terrible|horrible|awful|bad|rude|mean|wrong|old|creep\w*)
  - i hate you|(it's|that's|it is|it was|that was|all) your (own )?fault|shame on you|serves you right|get over it|who cares|grow up

# A body, a family, a home or a past. No responder that writes its own words may claim one.
human_life:
  - (my|our) (own |little |old |best |late |first |older |younger )*(dogs?|cats?|pets?|pupp(y|ies)|wife|husband|partner|(boy|girl)friend|kids?|child(ren|hood)?|bab(y|ies)|sons?|daughters?|mom|mum|mother|dad|father|parents?|sisters?|brothers?|aunt|uncle|cousins?|niece|nephew|grand\w+|family|cars?|house|home|apartment|garden|boss|co-?workers?|neighbou?rs?|roommate|school|college|wedding|birthday|vacation|holiday|stomach|doctor)
  - when i was|as a (kid|child),? i|i grew up|i was born|i used to|i remember when|happen(s|ed) to me|same here|me too|so (do|did|have) i
  - i('ve| have)( also| never)? been (there|to|through|married)|i('ve| have) had|i had|i know (the|that) feeling
  - i( just| also| once| recently| usually| often| always| never)? (ate|eat|drank|drink|slept|sleep|drove|drive|went|bought|cooked|married|visited|travell?ed|live in|lived|own an?)
  - i('m| am)( also| so)? (married|divorced|pregnant|hungry|thirsty|a (real )?(human|person|man|woman|mother|father|parent|student|teacher|nurse)|human)

# Emo-HRED imitates people, so it may use the first person only in a listener's phrases.
first_person:
  - i|me|my|mine|myself|we|us|our|ours|ourselves|let's
listener_phrases:
  - i( really| sure| do| certainly)? (hope|bet)|i('m| am)( so| very| really| truly| terribly)* (sorry|glad|sure|happy (for|to hear))
  - i (can|can't|cannot|can only)( even)? imagine|i (can )?(see|understand)(?=[.,!]| why)|i wish you|i don't blame you
  - i think(?= (you|that's|it's|that is)\b)|(tell|show) me|oh my|my (goodness|gosh|condolences)

# Not for a robot to say to the public.
never_said:
  - damn\w*|hell|crap\w*|suck\w*|god|jesus|christ|lord|pray\w*|bless\w*|heaven|sex\w*|naked|porn\w*|rape\w*|hate\w*|trump|obama|racis\w+
  - kill\w*|murder\w*|suicide|shoot\w*|guns?|punch\w*|slap\w*|revenge|karma|drugs?|weed|pills?|drunk|beers?|sue|steal
  - dude|bro|man(?=[,.!])|buddy|girl(?=[,.!])|honey(?=[,.!])|sir|ha|huh|ugh|um|uh|hm+|meh|gonna|wanna|kinda|gotta|your (a|not|so|going|right|welcome)|its (a|not|so|always|okay|good|hard)
  - you should('ve| have)|you (should|need to|have to|must) (quit|leave|dump|divorce|break up|stop|hit|fight|be ashamed)|why (would|didn't) you|what's wrong with you
  - thank you|thanks|you're welcome|^(hi|hello|hey|bye)|(what|how) about you|and you\?|you too|same|too(?=[.!])|as well(?=[.!])|either(?=[.!])|been there|how old are you|true|relief|^(i bet|i'm sure|i am sure) (you|it|they) (were|was|are|is|did|will)[.!]

# Sentences that stop short, stammer, or have the wrong mark.
broken:
  - (a|an|the|your|their|and|but|or|because|if|than|very|such|you're|it's|that's|they're|he's|she's|i'm)[.,!?]
  - (?P<twice>[\w']+) (?P=twice)
  - ^(oh,? |wow,? |well,? |so,? )?(did|do|does|are|were|was|is|have|has|will|would|can|could) (you|he|she|they|it|your|the)\b[^?]*[.!]$
  - ^(what|where|when|why|who|how( long| old| many| much)?|what kind of \w+) (did|do|does|are|is|was|were|happened)\b[^?]*[.!]$
  - ^(i hope|i bet|that|it's|i'm)\b[^,]*\?$
  - what (did|do) you (see|get|buy|make|do|find) (him|her|it|them)\?
  - ^(or|and|but|because)
  - doing to do|why do you feel about|plans for it|what kind of (?!dog|cat|puppy|pet|breed)\w+ is s?he|how (long has \w+ been|did you go)\?
  - a [aeio]\w+|an [bcdfgj-np-tv-z]\w+

# Sayable, but so safe that the model would say them to everything.
overused:
  - what (did|do) you do\?|what are you going to do( with it)?\?|what are you doing\?|what are you going to (see|go)\?
  - ^(oh no, )?i('m| am) (so )?sorry to hear that|^what happened\?|^how did it go|how did you do it|why did you do that|how do you think|end up|get to|get it\?

# News that calls for sympathy, unless it is told gladly.
grave_news:
  - (?<!car )(?<!phone )(?<!battery )(?<!laptop )died|passed away|funeral|put (\w+ ){0,3}to sleep|cancer|tumou?r|suicide|miscarriage|divorced?|laid off|lost my job

# How these begin: a wish, a clause that passes judgement on the news, and a question that yes or no answers.
wishes:
  - i hope|hopefully|hope|good luck|i wish you
verdicts:
  - ((oh|wow|well|aww?|yeah|yes) )*(that|it|this|sounds)
closed_questions:
  - (^|(?<=, ))(did|do|does|are|were|was|is|have|has|will|would|can|could)

# What a reply may say only `after` the person has said something, or `not_after` it.
presumptions:
  - says: he|him|his
    after: he|him|his|son|dad|father|brother|husband|boyfriend|uncle|nephew|grand(pa|father|son)|guy|man|boy|dog|puppy|cat|boss|friend|neighbou?r|co-?worker|roommate|cousin
  - says: she|her
    after: she|her|daughter|mom|mum|mother|sister|wife|girlfriend|aunt|niece|grand(ma|mother|daughter)|lady|woman|girl
  - says: your loss|condolences|pass(ed)? away|die|died
    after: &death died?|dying|dead|death|pass(ed|ing)|funeral|lost (my|our|a|his|her) (\w+ )?(dog|cat|pet|mom|mum|mother|dad|father|grand\w+|wife|husband|son|daughter|brother|sister|friend|baby)|put (\w+ ){0,3}(down|to sleep)|killed
  - says: (he|she|they|it) (be )?(okay|alright|all right|alive|still)|(is|are|does|will) (he|she|they)|how old is|find|new|another|fixed|gets? better|luck|fun|congratulations
    not_after: *death
  - says: refund|money back
    after: bought|buy|paid|pay|order\w*|charg\w+|store|shop|restaurant|tickets?|package|deliver\w+
  - says: fixed|repaired
    after: broke\w*|break\w*|damag\w+|leak\w*|working|car|phone|computer|laptop|tire|dent
  - says: find (him|her|them|it)
    after: lost|lose|missing|stole\w*|(ran|run|got) (away|out|off)|looking
  - says: ^(yes|yeah|yep|no|nope|sure|of course)
    not_after: \w+\?
  - says: (have|had|having|it) (any |a )?(fun|good time)
    after: fun|party|trip|vacation|holiday|weekend|beach|concert|game|visit\w*|park|went (to|on|out)
  - says: (lot of|much) money
    after: money|dollars?|\d+|paid|pay|cost\w*|expensive|won|bonus|lottery|bills?|debt|thousand|hundred
  - says: how long have you been (married|together)
    after: (my|our) (wife|husband|girlfriend|boyfriend|partner|fianc\w+|anniversary)
  - says: police|cops
    after: stole\w*|steal\w*|robb\w+|burglar\w*|break-?ins?|broke in(to)?|attack\w*|threat\w*|follow\w+|stalk\w+|drove off|police|cops?|gun|knife|someone
  - says: happy birthday
    after: birthday|turn(ed|ing)?

# Turns to which a model of people's chat would only make something up. The first whose `heard` matches the turn's
# last two sentences answers with one of `say`, and with one of `then` if the utterance amount allows.
set_replies:
  thanks:
    heard: ^((oh|okay|ok|well|great|no),? )*(thanks|thank you)( (so|very) much| a lot| for [\w ]{1,25})?[.!]?$
    say: [You're welcome., My pleasure., Not at all.]
    then: &invitations
      - What else is on your mind?
      - Is there anything you'd like to talk about?
      - What have you been up to today?
      - What are you looking forward to this week?
  fine:
    heard: ^(i'm |i am )?(doing )?(pretty |very |quite )?(fine|good|well|not (too )?bad|all right|alright)(,? (thanks|thank you))?[.!]?$
    say: [Glad to hear it., That's good to know., Good.]
    then: *invitations
  acknowledgement:
    heard: ^((oh|well|um|uh|yes|yeah|yep|no|nope|okay|ok|sure|right|certainly|maybe|i see|i guess|i don't know|not really|nothing( much)?|of course|exactly|that('s| was| is) (all|it|everything))[,.!]* ?){1,4}$
    say: [I see., All right., Okay., Fair enough.]
    then: *invitations
  rude:
    heard: (you're|you are|you)( so| such| really| very| just| an?)* (stupid|dumb|idiot|useless|boring|ugly|annoying|suck)|^(shut up|i hate you)
    say:
      - I'm sorry I'm not better company.
      - I do get things wrong, I'm afraid.
    then:
      - What would you rather talk about?
      - Shall we try another subject?
  compliment:
    heard: ^((oh|wow|well),? )?((you're|you are|you look|you sound)( so| very| really| pretty| quite)* (nice|cute|great|cool|smart|clever|funny|kind|good|amazing|beautiful|lovely)|i (like|love) (you|your \w+))[.!]?$
    say: ["Thank you, that's kind of you.", "How nice of you to say so."]
    then: *invitations
  abilities:
    heard: what (can|do) you do[.?]?$|what are you (for|doing( here)?)[.?]?$|can you help( me)?[.?]?$
    say:
      - I listen, and I chat a little.
      - Mostly I'm here to listen.
    then: *invitations
  performance:
    heard: ^(please |(can|could) you )?tell (me|us) (a|another) (joke|story)
    say:
      - I'm afraid I'm a better audience than a performer. Do you know one?
      - I don't know any. Will you tell me one?
  order:
    heard:
      - (?=.*\b(coffee|latte|mocha|espresso|cappuccino|americano|roast|tea|drink|milk|sugar|sweetener|cream|ounce|shot|water|juice|sandwich|burger|pizza)\b)^(\w+[,.] )?(please )?((can|could|may) (i|you) (please )?(get|have|order|make|brew|bring)|i('d| would) like|i want (an?|some)|i'll (have|take)|(give|get|make|bring|brew) (me|an?|some)|brew)
      - ^(an?|one|two) [\w -]{0,50}\b(coffee|latte|mocha|espresso|cappuccino|americano|tea)( with [\w ]+)?(,? please)?[.!]?$
    say:
      - Sorry, I can't take orders. I'm only here to chat.
      - That sounds good, but I can't serve anything.
      - I'm afraid I can't make that for you.
    then:
      - Is that what you usually have?
      - What do you like about it?
      - Is it one of your favorites?
  service:
    heard:
      - (i('d| would) like|i need|i want|help me) to (check|pay|transfer|reset|book|schedule|order|cancel|replace|reserve|know)\b[^.!]*[.!?]?$
      - (can|could|would|will) you (please )?(send|bring|get|give|call|book|open|close|turn|switch|play|set|check|find|show|take|fix|order|print|sing|dance)
      - ^(please )?(turn (on|off|up|down|the|left|right)|switch (on|off)|set an?|play (some|an?|me|the)|open the|close the|bring me|give me|call (an?|my)|book (an?|me)|remind me|sing|dance)
    say:
      - Sorry, I can't do that. I'm only here to chat.
      - I'm afraid that's beyond me.
      - Sorry, all I can do is listen and talk.
    then:
      - How has your day been so far?
      - Is there anything you'd like to talk about?
      - What else is on your mind today?
  taste:
    heard:
      - (what|who)('s| is| are) your (\w+ )?favou?rites?\b[^.!]*[.?]?$
      - ^((so|and|well|hey),? )?(what (kind of |sort of |type of )?(\w+ )?)?do you (like|love|enjoy|prefer|watch|listen|play|eat|drink)\b[^.!?]*[.?]?$
      - ^((so|and|well|hey),? )?(what do you think (of|about)|how do you feel about)\b[^.!?]*[.?]?$
    say:
      - Being a robot, I have no opinion on that. What about you?
      - I only know such things by hearsay. How about you?
      - I'd rather hear your view. What do you think?
    then:
      - I'd be glad to hear what you like about it.
      - Tell me how you got into it.
  life:
    heard:
      - ^((so|and|well|hey|hello|hi),? )?(do you have (an?|any|kids|children|pets)|have you (been|seen|tried)|(have|did) you ever|are you (married|happy|sad|tired|bored|lonely|hungry)|where do you live|where are you from|how old are you|what did you do)\b[^.!?]*[.?]?$
    say:
      - I'm a robot, so I haven't much of a life story. What about you?
      - A robot's life is a quiet one, I'm afraid. How about you?
      - I mostly stay here and listen. What about you?
    then:
      - I'd be glad to hear your story.
      - Tell me as much as you like.
  fact:
    heard:
      - ^((so|and|well|hey|excuse me),? )?(what(?! an?\b)|where|when(?= (is|are|does|do|did|will)\b)|who|which|why|how (many|much|far|long|old|do|does|can|big|tall))\b(?![^.!?]*\b(should i|do you think|do i do|i feel|me)\b)[^.!?]*\??$
      - ^(is|are|does|will) (it|there|this|the)\b(?![^.!?]*\b(i|me|my)\b)[^.!?]*\?$
      - ^((so|and|well|hey|hi|hello|excuse me),? )?(do you know|can you tell me) (what|where|when|who|how)(?! (i|my)\b)\b[^.!]*[.?]?$
      - i was wondering (what|where|when) (your|the)\b[^.!]*[.?]?$
    say:
      - I don't know. I'm better at listening than at facts.
      - I'm afraid I don't know that.
      - I wish I knew.
    then:
      - What makes you ask?
      - Is there something else on your mind?

# Said when no candidate is fit to speak.
fallbacks:
  - I see. Tell me more.
  - Go on, I'm listening.
  - How do you feel about that?
  - I see. What happened next?
  - What else is on your mind?

# Turns of general conversation that are not imitated in training: personal details, campus and church talk.
not_learnt:
  - https?|www|gmail|facebook|instagram|\d{5,}|\d{3}[-. ]\d{4}|my name|name's|i live in
  - byu|provo|utah|campus|semesters?|majors?|majoring|freshman|sophomore|ward|missions?|missionar\w+|church|lds|mormons?
  - temple|bishop|prophet|devotional|scriptures?|gospel|chit ?chat|prompts?|chatting|leaderboard|alexa|bots?

# Left out when `evaluate emo-hred` counts the commonest words of replies.
stop_words:
  - i|me|my|you|your|he|him|his|she|her|it|we|they|them|their|this|that|there|what|who|why|how|when|where|a|an|the
  - am|is|are|was|were|be|been|do|does|did|have|has|had|will|would|can|could|should|must|not|no|so|too|very|just
  - and|but|or|if|to|of|in|on|at|for|with|about|out|up|all|some|any
