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
  - i hate you|(it's|that's|it is|it was|that was|all) your (own )?fault|shame on you|serves you right|get over it|^(who cares|grow up)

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
  - thank you|thanks|you're welcome|^(hi|hello|hey|bye)|(what|how) about you|and you\?|you too|same|too(?=[.!])|as well(?=[.!])|either(?=[.!])|been there|how old are you|(?<!come )(?<!comes )true|^(i bet|i'm sure|i am sure) (you|it|they) (were|was|are|is|did|will)[.!]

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

# News that calls for sympathy, unless it is told gladly.
grave_news:
  - (?<!car )(?<!phone )(?<!battery )(?<!laptop )died|passed away|funeral|put (\w+ ){0,3}to sleep|(?<!beat )(?<!survived )(cancer|tumou?r)(?! free| is gone)|suicide|miscarriage|divorced?|pronounced (\w+ )?dead|laid off|lost my job|i (just )?(got|was|have been) (fired|sacked)

# News that calls for congratulations, if it is told at all gladly.
glad_news:
  - (i|we)('ve| have)?( just| finally| recently)* (passed (my|the|our) (\w+ )?(test|exam|final)s?|got (the|a new) (job|puppy|kitten)|got (a promotion|promoted|engaged|married|accepted)|had a baby|graduated|won)(?!')
  - (i'm|i am|we're|we are) (getting married|engaged|having a baby)|it's my birthday

# How a wish begins, and what makes a sentence an outright reaction to the news. An understatement is none.
wishes:
  - i hope|hopefully|hope|good luck|i wish you
reactions:
  - ^(?!oh dear|.*a (shame|pity))(oh|wow|well|aww?|yay|that|it|this|sounds|what an?|how \w+[.!]|good for)|sorry|congratulations|happy for

# Listeners say these after bad news too, so no tone is learnt for them. A small model does it clumsily.
gladness:
  - glad(?! (you're|you are|you were|you weren't) (safe|okay|hurt|here)| you got (out|away))|you (both |all )?enjoy(ed)? it|fe(lt|el) (so )?loved|paid off|you (should|must) be (so )?proud

# What a reply may say only `after` the person has said something, or `not_after` it.
presumptions:
  - says: he|him|his
    after: he|him|his|son|dad|father|brother|husband|boyfriend|uncle|nephew|grand(pa|father|son)|guy|man|boy|dog|puppy|cat|boss|friend|neighbou?r|co-?worker|roommate|cousin
  - says: she|her
    after: she|her|daughter|mom|mum|mother|sister|wife|girlfriend|aunt|niece|grand(ma|mother|daughter)|lady|woman|girl
  - says: your loss|condolences|pass(ed)? away|die|died|grief|memories bring( you| some)* comfort
    after: &death died?|dying|dead|death|pass(ed|ing)|funeral|lost (my|our|a|his|her) (\w+ )?(dog|cat|pet|mom|mum|mother|dad|father|grand\w+|wife|husband|son|daughter|brother|sister|friend|baby)|put (\w+ ){0,3}(down|to sleep)|killed|r[au]n over
  - says: (he|she|they|it) (be )?(okay|alright|all right|alive|still)|(is|are|does|will) (he|she|they)|how old is|find|new|another|fixed|gets? better|luck|fun|congratulations|relief|safe(ly)?
    not_after: *death
  - says: i hope (he|she|they|(your|the) (?!memor|family))\w*|(how|what) is (your|the) (?!family)\w+|many more
    not_after: *death
  - says: losing|what was (he|she|your \w+) like
    after: died?|dying|dead|death|pass(ed|ing)|funeral|los[et]|losing|put (\w+ ){0,3}(down|to sleep)|killed|r[au]n over|miss(ed)?|used to|stolen?
  - says: (get|got|were you|weren't|was anyone|nobody was) hurt|(you're|you are|stayed) safe
    after: fell|fall\w*|tripped|slipped|accident|crash\w*|hit|wreck\w*|fire|storm|tornado|hurricane|earthquake|flood\w*|attack\w*|chas\w+|follow\w+|bit|robb\w+|broke in(to)?|break\w* in(to)?|intruder|almost|nearly|scar\w+|terrif\w+|driv\w+|snake|gun
  - says: big change
    after: mov(e|ed|ing)|new|start\w*|leav\w+|left|baby|retir\w+|divorc\w+|quit\w*|pregnant|married|college|chang\w+
  - says: last (have|see) (it|them)|turns? up
    after: lost|los(e|ing)|left|missing|find|misplaced
  - says: so (young|suddenly)
    after: young|sudden(ly)?|unexpected(ly)?
  - says: the occasion
    not_after: birthday|anniversary|graduation|wedding|christmas|promotion
  - says: you two
    after: he|him|she|her|we|friend|wife|husband|\w+friend|date|sister|brother|mom|mum|dad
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
  - says: relief
    after: finally|luck(il)?y|thankfully|almost|nearly|relie\w+|recover\w+|benign|(okay|ok|fine|safe)(?=[.,!])
  - says: happy birthday
    after: birthday|turn(ed|ing)?

# Turns to which a model of people's chat would only make something up. The first whose `heard` matches the turn's
# last two sentences answers with one of `say`. The utterance amount adds up to two of `add`, and one of `ask`.
set_replies:
  thanks:
    heard: ^((oh|okay|ok|well|great|no),? )*(thanks|thank you)( (so|very) much| a lot| for [\w ]{1,25})?[.!]?$
    say: [You're welcome., My pleasure., Not at all., You're very welcome.]
    add: &listening
      - I'm enjoying our chat.
      - There's no hurry at all.
      - I have plenty of time to listen.
      - It's always nice to have someone to talk with.
    ask: &invitations
      - What's new with you?
      - What else is on your mind?
      - Is there anything you'd like to talk about?
      - What have you been up to today?
      - What are you looking forward to this week?
  fine:
    heard: ^(i'm |i am )?(doing )?(pretty |very |quite )?(fine|good|well|not (too )?bad|all right|alright)(,? (thanks|thank you))?[.!]?$
    say: [Glad to hear it., That's good to know., Good.]
    add: *listening
    ask: *invitations
  acknowledgement:
    heard: ^((oh|well|um|uh|yes|yeah|yep|no|nope|okay|ok|sure|right|certainly|maybe|i see|i guess|i don't know|not really|nothing( much)?|of course|exactly|that('s| was| is) (all|it|everything))[,.!]* ?){1,4}$
    say: [I see., All right., Okay., Fair enough.]
    add: *listening
    ask: *invitations
  introduction:
    heard: ^((hi|hello|hey|oh|well)( there)?[,.!]? )?(my name is|my name's|i'm called|(you can )?call me) [\w-]+( [\w-]+)?[.!]?$
    say: [Nice to meet you., It's good to meet you.]
    add: [I'm glad you came over., I have plenty of time to listen.]
    ask: ["How is your day going?", "What brings you here today?"]
  correction:
    heard: ^((no|oh|um|uh|well)[,.!]? )*((that's|that is) not what i (meant|said)|i (just|already) told you( that)?|that (makes no|doesn't make( any)?) sense|you('re| are) not listening|you (misunderstood|misheard)( me)?|what do you mean)[.!?]?$
    say: [I'm sorry., "Sorry, I got that wrong.", "I'm sorry, I misunderstood."]
    add: [I don't always follow., I'd like to understand it properly.]
    ask: ["Will you tell me again?", "Could you put it another way?"]
  rude:
    heard: (you're|you are|you)( so| such| really| very| just| an?)* (stupid|dumb|idiot|useless|boring|ugly|annoying|suck)|^(shut up|i hate you)
    say: [I'm sorry., I'm sorry I'm not better company., "I do get things wrong, I'm afraid."]
    add: [I'll try to do better., "Conversation is harder than it looks, at least for a robot."]
    ask: ["What would you rather talk about?", "Shall we try another subject?"]
  compliment:
    heard: ^((oh|wow|well),? )?((you're|you are|you look|you sound)( so| very| really| pretty| quite)* (nice|cute|great|cool|smart|clever|funny|kind|good|amazing|beautiful|lovely)|i (like|love) (you|your \w+))[.!]?$
    say: [Thank you!, "Thank you, that's kind of you.", How nice of you to say so.]
    add: *listening
    ask: *invitations
  abilities:
    heard: what (can|do) you do[.?]?$|what are you (for|doing( here)?)[.?]?$|can you help( me)?[.?]?$
    say: [Mostly I listen., "I listen, and I chat a little.", I'm here to keep you company.]
    add: ["Good news or bad, I like to hear it.", Big things and small are equally welcome.]
    ask: *invitations
  performance:
    heard: ^(please |(can|could) you )?tell (me|us) (a|another) (joke|story)
    say: [I don't know any., I'm afraid I have none to tell.]
    add: [I'm a better audience than a performer., I'd be very glad to hear one of yours.]
    ask: ["Do you know one?", "Will you tell me one?"]
  order:
    heard:
      - (?=.*\b(coffee|latte|mocha|espresso|cappuccino|americano|roast|tea|drink|milk|sugar|sweetener|cream|ounce|shot|water|juice|sandwich|burger|pizza)\b)^(\w+[,.] )?(please )?((can|could|may) (i|you) (please )?(get|have|order|make|brew|bring)|i('d| would) like|i want (an?|some)|i'll (have|take)|(give|get|make|bring|brew) (me|an?|some)|brew)
      - ^(an?|one|two) [\w -]{0,50}\b(coffee|latte|mocha|espresso|cappuccino|americano|tea)( with [\w ]+)?(,? please)?[.!]?$
    say:
      - Sorry, I can't.
      - I can't take orders.
      - Sorry, I can't serve that.
      - That sounds good, but I can't serve anything.
      - I'm afraid I can't make that for you.
    add: &chatting
      - I'm only here to chat.
      - Someone nearby may be able to help.
      - All I can do is listen and talk.
      - I'm happy to keep you company, though.
    ask:
      - Is that what you usually have?
      - What do you like about it?
      - Is it one of your favorites?
  service:
    heard:
      - (i('d| would) like|i need|i want|help me) to (check|pay|transfer|reset|book|schedule|order|cancel|replace|reserve|know)\b[^.!]*[.!?]?$
      - (can|could|would|will) you (please )?(send|bring|get|give|call|book|open|close|turn|switch|play|set|check|find|show|take|fix|order|print|sing|dance)
      - ^(please )?(turn (on|off|up|down|the|left|right)|switch (on|off)|set an?|play (some|an?|me|the)|open the|close the|bring me|give me|call (an?|my)|book (an?|me)|remind me|sing|dance)
    say: ["Sorry, I can't.", "Sorry, I can't do that.", I'm afraid that's beyond me., I wish I could help with that.]
    add: *chatting
    ask: ["How has your day been so far?", "Is there anything you'd like to talk about?", "What else is on your mind today?"]
  taste:
    heard:
      - (what|who)('s| is| are) your (\w+ )?favou?rites?\b[^.!]*[.?]?$
      - ^((so|and|well|hey),? )?(what (kind of |sort of |type of )?(\w+ )?)?do you (like|love|enjoy|prefer|watch|listen|play|eat|drink)\b[^.!?]*[.?]?$
      - ^((so|and|well|hey),? )?(what do you think (of|about)|how do you feel about)\b[^.!?]*[.?]?$
    say: [I couldn't say., I have no view on that., I only know such things by hearsay.]
    add: [A robot doesn't get to try much., I'd much rather hear your view.]
    ask: ["And you?", "What about you?", "What do you think?"]
  life:
    heard:
      - ^((so|and|well|hey|hello|hi),? )?(do you have (an?|any|kids|children|pets)|have you (been|seen|tried)|(have|did) you ever|are you (married|happy|sad|tired|bored|lonely|hungry)|where do you live|where are you from|how old are you|what did you do)\b[^.!?]*[.?]?$
    say: [I'm only a robot., I haven't much of a life story., "A robot's life is a quiet one, I'm afraid."]
    add: [I mostly stay here and listen., I'd be glad to hear your story.]
    ask: ["And you?", "What about you?", "How about you?"]
  fact:
    heard:
      - ^((so|and|well|hey|excuse me),? )?(what(?! an?\b)|where|when(?= (is|are|does|do|did|will)\b)|who|which|why|how (many|much|far|long|old|do|does|can|big|tall))\b(?![^.!?]*\b(should i|do you think|do i do|i feel|me)\b)[^.!?]*\??$
      - ^(is|are|does|will) (it|there|this|the)\b(?![^.!?]*\b(i|me|my)\b)[^.!?]*\?$
      - ^((so|and|well|hey|hi|hello|excuse me),? )?(do you know|can you tell me) (what|where|when|who|how)(?! (i|my)\b)\b[^.!]*[.?]?$
      - i was wondering (what|where|when) (your|the)\b[^.!]*[.?]?$
    say: [I don't know., I wish I knew., I'm afraid I don't know that.]
    add: [I'm better at listening than at facts., "I'd only be guessing, and I might mislead you."]
    ask: ["What makes you ask?", "Is there something else on your mind?"]

# Said when no candidate is fit to speak.
fallback:
  say: [I see., Tell me more., "Go on, I'm listening."]
  add: [Take your time., I'd like to understand it better., You can tell me as much or as little as you like.]
  ask: ["What happened next?", "How do you feel about that?", "What else is on your mind?"]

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
