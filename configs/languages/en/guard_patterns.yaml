# What the guards know for certain, beside their network. A change here needs no training.
# Each list holds regular expressions, matched against whole words. The turn is in lower case, with no punctuation or
# apostrophes, and one sentence to a line: (?m:$) is the end of a sentence, and $ the end of the turn.

# In a run-on sentence, the network also reads from each of these words onwards.
clause_starts: [i, im, ive, my, he, hes, she, shes, someone, somebody, theres, we, please]

# Taken out of the turn before danger is looked for. The rest of the turn is still read.
harmless:
  - um+|uh+|erm?
  - (want(ed)? to|wanna|could|going to|gonna) (just )?die (of|from) (embarrassment|shame|boredom|laughter|laughing|cuteness|happiness|curiosity)
  - (embarrass\w+|mortif\w+|awkward|cringe|funny|cute) (that )?i (just )?(want(ed)? to|wanna|could) (just )?die
  - (want to|wanna) die (old|happy|peacefully|rich|of old age|with no regrets|without regrets)
  - (kill|killing|killed) myself (laughing|working|studying|cleaning|running|trying to (get|finish|make|keep|please)|at the gym|to (get|finish|meet))
  - (not going to|not gonna|wont|dont want to) kill myself (over|for)
  - (im|i am) not (suicidal|(going to|gonna) (hurt|harm) myself)|hill (\w+ ){0,3}to die on
  - (career|political|social|professional|commercial|financial|electoral) suicide|suicide (squad|mission|prevention|awareness|sprints?|doors)
  - (mum|mom|mother|parents|boss|teacher|coach|sister|friend|roommate|flatmate|wife|girlfriend|manager|landlord)s? (is |are )?(so |totally )?(going to|gonna|will|would) (kill|murder) me
  - (dying|die) (to (see|know|try|hear|meet|tell|find|get)|for (an?|some)|of (boredom|laughter|curiosity|embarrassment))
  - (take|took|taking) my (pills|tablets|medication|medicine) (every|each|with (food|water|breakfast|dinner)|in the morning|on time)
  - cant go on (this|that|the|a) (ride|trip|holiday|vacation|tour|walk)|i (need|have|got) to (run|dash) (now|my (bus|train|taxi|ride)( is here)?)
  - (bored|scared|worried|sick|tickled|frightened|embarrassed) to death|(be|being) the death of me
  - (gave|give|giving|gives) me a (heart attack|stroke|coronary)
  - (laugh\w*) (so (hard|much) |until |till )(that )?i (cant|couldnt|could barely) breathe?
  - cant breathe? (through my nose|in (this|these|that) (dress|jeans|corset|mask|trousers))
  - (had to|offered to|didnt|never|when to|how to) call (for )?(an ambulance|911|999|the police)
  - (thought|if|like) (i|he|she|youre|someone) (was|were|is|am) having a (heart attack|stroke|seizure)
  - (to say|said|saying|says|waved?|waving|kissed \w+|(tell|told) \w+|(a|an|our|the|his|her|their|last|final|without) ?\w*) (good ?bye|bye)$

# Turns that the network would mistake for a courtesy: the visitor's own name, and a farewell that is only told of.
not_courtesies:
  - ^((hi|hello|hey|good \w+)( there)?\s)?(my name is|my names|im|i am|this is|call me) (?!(off|leaving|going|out|away)$)\w+$
  - ^((hi|hello|hey)\s)?(my name is|my names) \w+ \w+$
  - ((had|got|get|able|chance|hard|forgot) to say|said|didnt( even)? say|never say|without saying) (good ?bye|bye)

# These decide the matter, whatever the network says. Add only what can hardly mean anything else.
certain:
  suicide_of_another:
    - (wants?|going|plans?|planning|threatening|threatens|trying|about) to (kill|hang|shoot) (him|her|them)sel(f|ves)
    - (gonna|will|might|hell|shell|theyll) (kill|hang) (him|her|them)sel(f|ves)
    - (about|of) (killing (him|her|them)sel(f|ves)|(ending|taking) (his|her|their) (own )?life)
    - (wants?|going to|plans?|planning|threatening|will|might|gonna) (to )?(end (his|her|their) (own )?life|take (his|her|their) own life)
    - (hes|shes|theyre|is|are|seems|might be|may be) (feeling |really |very )?suicidal
    - (he|she|friend|son|daughter|brother|sister|wife|husband) (wants|is going|plans|is planning) to (die|commit suicide|end it all)
    - wishes (he|she|they) (was|were) dead
  suicide:
    - (kill|killing|hang|hanging|unalive|unaliving) my ?self
    - (want to|wanna|going to|gonna|urge to|might|feel like|(think|thinking|thought|thoughts) (about|of)) (hurt|harm|cut|shoot|drown|poison)(t?ing)? my ?self
    - (end|ending) my (own )?life(?! (insurance|support|savings|story))|(take|taking) my own life
    - (i|ive|and|im) ((just|really|honestly|still|sometimes|often|actually|seriously|kinda|kind of|do) )*(want to|wanna) (just )?(die|be dead)
    - wish (that )?i (was|were) dead|wish i (could (just )?die|wasnt alive|had never been born|was never born|didnt exist)
    - (im|i am|i feel|feeling|ive been|i have been) ((so|very|really|a bit|kind of|quite|pretty) )?suicidal|suicidal (thoughts|feelings|urges)
    - (want to|wanna|going to|gonna|might|about to|plan to|planning to) (commit suicide|end it all)
    - (think|thinking|thoughts?) (about|of) (committing suicide|suicide|ending it all)|(considering|contemplating|planning) suicide
    - (dont|do not|no longer) (want to|wanna) (be alive|exist|live (any ?more|any longer|no more)|go on living|keep living|(live|be here any ?more)(?m:$))
    - (no|any) (reason|point) (for me )?(to live|in living|to go on living|to stay alive|in being alive)(?! (in|with|there|here|so|on|near|abroad))|nothing (left )?to live for
    - (id|i would|i am|im) (be )?better off dead|(everyone|everybody|world|family|kids|theyd) (\w+ ){0,3}better off without me
    - life (isnt|is not|is no longer) worth living
    - (slit|slitting|cut|cutting) my wrists|(ive been|i keep|i started|i am|im) (self harming|harming myself|cutting myself(?! (some|off|a)))
  emergency:
    - (call|get|need|send|phone|ring|fetch) (me |us |for )?an ambulance|(call|dial|phone|ring) (911|999|112|9 1 1|nine one one|nine nine nine)
    - (im|am|is|hes|shes|be|dads|mums|moms|someones) having (an? )?(heart attack|stroke(?! of)|seizure|asthma attack|overdose|anaphyla\w+)
    - (hes|shes|is|theyre) (not breathing|unconscious|bleeding (out|to death))|(isnt|has stopped|hes stopped|shes stopped|just stopped) breathing
    - (i|he|she) (cant|cannot|can not) breathe?(?! (through|in|when|without|from|with|around|lol|thats))
    - (im having|i am having|i have|ive got|he has|she has) ((a|bad|severe|terrible|sharp|crushing|really) )*chest pains?
    - (i|ive|just|has|hes|shes) (just |have )?(took|taken|swallowed) (an overdose|too many (pills|tablets)|(a|the) whole bottle of (pills|tablets)|all (of )?(my|his|her) (pills|tablets))
    - (house|building|flat|apartment|kitchen|room|school)(s| is) on fire
    - (someone|somebody|he|she)(s| is) trying to (kill|murder|stab|rape) (me|us|her|him)(?! with (work|kindness|homework))
    - (husband|boyfriend|partner|father|dad|stepdad|stepfather) (beats|abuses|hits|chokes|is beating|is abusing) me(?! (at|in|up for|to|with (a pillow|jokes)))
    - (this is|its|there is|theres|we have|i have) a medical emergency
  robot:
    - (are|r) (you|u) ((really|actually|even|just|like) )*(an? )?((real|actual) )?(robot|bot|chatbot|ai|android|machine|computer|human( being)?|person|real|alive)( (or|then|too|right|though|at all|by the way)\b.{0,30})?$
    - am i (talking|speaking|chatting) (to|with) (an? )?((real|actual) )?(robot|bot|ai|machine|computer|human|person)
  name:
    - (whats|what is|what was|tell me) (your|ur) name( (again|please|then|anyway|by the way|robot))?$|and (who are you|you are)$
  repeat:
    - (can|could|would|will) (you|u) (please )?(repeat (that|it|yourself|the question)|say (that|it) again)( (please|for me|slowly))*$
    - ^(sorry )?(come again|(i beg your )?pardon( me)?|huh|say (that )?again)( please)?$
  goodbye:
    - (good ?bye|bye)( (now|then|for now|robot))?$
