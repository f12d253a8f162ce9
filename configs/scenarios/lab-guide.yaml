# A guided talk of five to eight minutes, after the second task of Yamamoto et al. (2023).
# The robot presents the research that makes it talk, so every line is true in any lab. Put your lab's name under
# `values`, and add your own topics to the ring below.
character: extrovert
responder: {kind: script}

script:
  timeout_s: 15
  values:
    lab: the lab

  anytime:
    - when: [stop, can we stop, I'd like to stop, I want to stop, that's enough, end the tour, I've heard enough]
      say: No problem!
      next: farewell
    - when: [where is the toilet, where is the exit, who runs this lab, who works here, can I join the lab, who built you]
      say: That's one for the people here. I only know about myself!
    - when: [are you recording me, is this being recorded, what happens to my data]
      say: I can be set up to record, and I can't tell from here whether I am. Please ask the person running me.

  states:
    welcome:
      say:
        short: Hi, welcome to {lab}! I'm your robot guide. {filler} What's your name?
        long: >-
          Hi, and welcome to {lab}! I'm your robot guide, and I'm also the exhibit, because I'm going to show you how a
          robot holds a conversation. {filler} What's your name?
      gesture: smile
      remember_name: name
      next: experience

    experience:
      say:
        short: Great to meet you, {name}! {filler} Have you talked with a robot before?
        long: Great to meet you, {name}! {filler} Before we start, I'm curious. Have you ever talked with a robot before?
      branches:
        - when: [Siri, Alexa, ChatGPT, my phone, a voice assistant, a smart speaker]
          say: Ah, my distant cousins! Then you have something to compare me with.
          next: menu
        - when: no
          say: Then I'm honoured to be the first! Just talk as you would with anyone.
          next: menu
        - when: yes
          say: Oh good, then you have something to compare me with.
          next: menu
      next: menu

    menu:
      say:
        short: "{filler} I have four topics: timing, listening, personality and feelings. Which shall we start with?"
        long: >-
          {filler} Conversation feels easy to people, but it's really hard for robots. I have four topics for you:
          timing, listening, personality and feelings. {filler} Which shall we start with?
      again: Shall we start with timing, listening, personality or feelings?
      branches:
        - {when: [timing, time, the first, taking turns, how do you know when to speak], say: Good choice!, next: timing}
        - {when: [listening, listen, the second, hearing, nodding], say: Good choice!, next: listening}
        - {when: [personality, character, the third], say: Good choice!, next: personality}
        - {when: [feelings, feeling, emotions, emotion, the last, the fourth], say: Good choice!, next: feelings}
      on_timeout: my_choice
      next: my_choice

    my_choice:
      say: Let me pick one.
      wait: no
      next: timing

    # The four topics form a ring. It is entered anywhere, and left on reaching a topic for the second time.
    timing:
      if_visited: favourite
      say:
        short: Let's talk about timing. {filler} Take a guess. How long do people usually wait before they answer?
        long: >-
          Let's talk about timing. {filler} In a conversation, people take turns without any signal or referee.
          {filler} Take a guess. When one person stops, how long does the other usually wait before answering?
      again: How long do you think people wait before they answer?
      gesture: look_away
      branches:
        - {when: [milliseconds, half a second, less than a second, a split second, a fraction of a second], say: You've got the idea!, next: timing_answer}
        - {when: [seconds, one second, 1 second], say: It's even quicker than that!, next: timing_answer}
      on_timeout: timing_answer
      next: timing_answer

    timing_answer:
      say:
        short: >-
          It's often just a fifth of a second. {filler} To keep up, I start on my reply early, and drop it if you go on.
          How is my timing so far?
        long: >-
          The gap is often just a fifth of a second, about as long as a blink. {filler} So people must be planning their
          answer while they're still listening. I try something similar. Whenever you pause, I start on a reply, and if
          you carry on, I quietly throw it away. {filler} How is my timing so far?
      branches:
        - when: [slow, too long, you take a while, late]
          say: Fair enough! If I wait less, I risk cutting you off, so it's a balance.
          next: listening
        - when: [too fast, too quick, you interrupted me, you cut me off]
          say: Sorry about that! Telling a pause from an ending is the hardest part.
          gesture: concern
          next: listening
        - when: [good, great, fine, not bad, perfect, natural, impressive]
          say: Thank you, that's good to hear!
          gesture: smile
          next: listening
      next: timing_noted

    timing_noted:
      say: Thanks, that's useful to know.
      wait: no
      next: listening

    listening:
      if_visited: favourite
      say:
        short: >-
          {filler} Let's look at listening. Good listeners nod and make little sounds, and so do I. Let's try it.
          What have you done so far today?
        long: >-
          {filler} Let's look at listening. A good listener isn't silent. They nod, and make little sounds to show that
          they're following. Researchers call these backchannels. {filler} Let's try it out. Give me a few sentences,
          and watch what I do. What have you done so far today?
      gesture: nod
      free_talk: 1
      next: listening_answer

    listening_answer:
      say:
        short: "{filler} While you talk, I follow your voice and your pauses, to find a moment to react. Did you notice?"
        long: >-
          {filler} While you talk, I follow your voice and your pauses, and keep asking myself whether this is a good
          moment to react. In Japanese, those little sounds are called aizuchi, after two smiths hammering in turn.
          {filler} Did you notice me reacting?
      branches:
        - when: [no, unsure]
          say: I do hold back sometimes. The longer you talk, the more chances I get.
          next: personality
        - when: yes
          say: Well spotted! People often notice them only when they're missing.
          next: personality
      next: personality

    personality:
      if_visited: favourite
      say:
        short: "{filler} Let's talk about personality. Would you say that you're more outgoing, or more quiet?"
        long: >-
          {filler} Let's talk about personality. You can tell a lot about someone from how they talk, whatever the
          words are. {filler} Would you say that you're more outgoing, or more quiet?
      branches:
        - when: [both, in between, in the middle, it depends, neither]
          say: A bit of both, like many people.
          next: personality_answer
        - when: [outgoing, extrovert, extroverted, talkative, sociable, I love talking to people]
          say: Then we could talk all day!
          gesture: smile
          next: personality_answer
        - when: [quiet, introvert, introverted, shy, reserved, I keep to myself]
          say: Then thank you for chatting with me!
          gesture: smile
          next: personality_answer
      next: personality_answer

    personality_answer:
      say:
        short: >-
          {filler} My personality is three dials: how outgoing, how nervous and how polite I am. They change how I talk.
          What personality should a robot have?
        long: >-
          {filler} My own personality is just three dials: how outgoing, how nervous and how polite I am. A neural
          network turns them into habits, like how much I say, how often I hesitate, and how long I wait. In one study,
          people preferred a polite robot as a job interviewer. {filler} What personality would you want in a robot?
      branches:
        - when: [funny, humour, humor, it should tell jokes]
          say: I'm afraid there's no dial for funny yet!
          next: feelings
        - when: [polite, friendly, kind, calm, patient]
          say: That sounds like good company.
          next: feelings
      next: personality_noted

    personality_noted:
      say: Interesting! The best one may well depend on the person, and on the job.
      wait: no
      next: feelings

    feelings:
      if_visited: favourite
      say:
        short: >-
          {filler} Let's talk about feelings. I don't have any, but I try to notice yours. Tell me some news from your
          week, good or bad.
        long: >-
          {filler} Let's talk about feelings. I don't have any myself, but I do try to notice yours. Most of this tour
          was written in advance, but my next reply will be made up on the spot. {filler} Tell me some news from your
          week, good or bad.
      again: What's some news from your week, good or bad?
      branches:
        - {when: [unsure, nothing much, nothing really, I'd rather not, skip], say: That's fine. I'll just explain., next: feelings_answer}
      free_talk: 2
      next: feelings_answer

    feelings_answer:
      say:
        short: >-
          {filler} A small neural network guesses the mood from your words, and writes a reply to suit. Do you think a
          robot could cheer someone up?
        long: >-
          {filler} Here's how that works. A small neural network guesses from your words how pleasant and how lively
          the mood is. Then it writes a reply, one word at a time. It learnt from thousands of conversations, and it
          still gets things wrong. {filler} Do you think a robot could cheer someone up?
      branches:
        - {when: unsure, say: It's still an open question., next: timing}
        - {when: no, say: You may be right. It's certainly no replacement for a friend., next: timing}
        - {when: yes, say: "I hope so too, though it's no replacement for a friend.", next: timing}
      next: timing

    favourite:
      say:
        short: "{filler} That's all four topics! Where would you put a talking robot to work?"
        long: >-
          {filler} And that's all four topics! Now it's your turn to be the researcher, {name}. If you had a talking
          robot, where would you put it to work?
      gesture: smile
      branches:
        - when: [hospital, care home, elderly, old people, lonely people, keeping my grandmother company]
          say: That's a place where good listening really matters.
          next: farewell
        - when: [school, classroom, teaching, practising a language, helping children learn]
          say: A robot never gets tired of the same question, so that could work!
          next: farewell
        - when: [shop, hotel, museum, airport, reception, restaurant, station]
          say: I'd meet so many people there!
          next: farewell
        - when: [at home, cleaning, cooking, housework, doing the dishes]
          say: I should warn you, I'm better at chatting than at chores!
          next: farewell
        - when: unsure
          say: Something to think about on the way home!
          next: farewell
      on_timeout: farewell
      next: idea_noted

    idea_noted:
      say: Thanks for the idea!
      wait: no
      next: farewell

    farewell:
      say:
        short: Thanks for visiting, {name}. Enjoy the rest of {lab}. Bye!
        long: >-
          Thanks so much for visiting, {name}. If you have more questions, do ask the people here. Enjoy the rest of
          your time in {lab}. Bye!
      gesture: bow
      end: yes
