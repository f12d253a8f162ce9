# The visitor talks and the robot listens, for five to ten minutes. Emo-HRED answers most turns, and the script's
# open questions keep the story moving.
character: listener
responder: {kind: script}

script:
  timeout_s: 20

  anytime:
    - when: [stop, can we stop, I'd like to stop, I want to stop, that's enough for today, I don't want to talk any more]
      say: Of course.
      next: farewell
    - when: [let's talk about something else, can we change the subject, I don't want to talk about that]
      say: Of course.
      gesture: nod
      next: new_subject
    - when: [what should I do, what would you do, can you give me advice, what do you think I should do]
      say: I'm better at listening than at advice. Someone who knows you could help with that.

  states:
    welcome:
      say:
        short: Hello. I'm a robot, and I'm here to listen. {filler} What should I call you?
        long: >-
          Hello. I'm a robot, and I'm here to listen. You can tell me about anything, big or small, and stop whenever
          you like. {filler} What should I call you?
      gesture: smile
      remember_name: name
      next: invitation

    invitation:
      say:
        short: It's good to meet you, {name}. {filler} What's been on your mind lately?
        long: >-
          It's good to meet you, {name}. {filler} It could be something that happened, or something that's coming up.
          What's been on your mind lately?
      branches:
        - {when: [unsure, nothing much, nothing really, not much], next: suggestion}
      free_talk: 1
      on_timeout: suggestion
      next: story

    suggestion:
      say:
        short: That's all right. {filler} What's a place that you like to be?
        long: That's all right, we can start small. {filler} Think of a place where you like to be. What is it like?
      again: What's a place that you like to be?
      gesture: smile
      free_talk: 1
      next: story

    story:
      say:
        short: Tell me more.
        long: I'd like to hear more, if you want to tell me.
      again: What else would you like to tell me about it?
      gesture: nod
      branches:
        - {when: [that's all, that's it, that's about it, nothing more], next: feeling}
      free_talk: 3
      on_timeout: feeling
      next: feeling

    feeling:
      say:
        short: "{filler} How do you feel about it now?"
        long: "{filler} When you think about it now, how does it make you feel?"
      branches:
        - when: [mixed, bittersweet, a bit of both, good and bad]
          say: Two feelings can be true at once.
          gesture: nod
          next: meaning
        - when: [sad, upset, lonely, hurt, awful, terrible, not good, not great, not happy, I feel down, I miss them]
          say: {short: That sounds hard., long: That sounds hard. Thank you for telling me.}
          gesture: concern
          next: support
        - when: [worried, anxious, nervous, scared, afraid, stressed, overwhelmed]
          say: That sounds like a lot to carry.
          gesture: concern
          next: support
        - when: [angry, annoyed, frustrated, furious, it's not fair]
          say: That does sound frustrating.
          gesture: concern
          next: support
        - when: [happy, glad, proud, excited, grateful, relieved, wonderful, I feel good, I feel great, it makes me smile]
          say: I'm glad to hear that.
          gesture: smile
          next: savour
        - when: unsure
          say: Feelings can be hard to put into words.
          next: meaning
      free_talk: 1
      next: meaning

    support:
      say:
        short: "{filler} What helps, even a little?"
        long: "{filler} When you feel that way, is there something or someone that helps, even a little?"
      branches:
        - when: [nothing helps, nothing really, nobody, no one, unsure]
          say: >-
            I'm sorry. If it stays heavy, please tell someone you trust, or a doctor. You needn't manage it all alone.
          gesture: concern
          next: anything_else
      free_talk: 2
      next: ahead

    savour:
      say:
        short: "{filler} What's the best part?"
        long: "{filler} If you had to pick one thing, what would you say is the best part?"
      free_talk: 2
      next: ahead

    meaning:
      say:
        short: "{filler} What matters most to you in this?"
        long: "{filler} Out of everything that you've told me, what matters most to you?"
      free_talk: 2
      next: ahead

    ahead:
      say:
        short: "{filler} What do you hope happens next?"
        long: "{filler} Looking ahead a little, what do you hope will happen next?"
      gesture: look_away
      free_talk: 2
      on_timeout: anything_else
      next: anything_else

    anything_else:
      if_visited: small_joy
      say:
        short: "{filler} Is there anything else you'd like to talk about?"
        long: Thank you for sharing that, {name}. {filler} Is there anything else that you'd like to talk about?
      branches:
        - {when: [no, unsure], next: small_joy}
        - {when: yes, next: go_ahead}
      free_talk: 3
      on_timeout: small_joy
      next: small_joy

    go_ahead:
      say: Go ahead. I'm listening.
      gesture: nod
      free_talk: 3
      next: small_joy

    new_subject:
      say: What would you like to talk about instead?
      free_talk: 3
      next: anything_else

    small_joy:
      say:
        short: "{filler} Before you go, what's one small thing that you're looking forward to?"
        long: >-
          {filler} I have one last question before you go. What's one small thing that you're looking forward to this
          week?
      gesture: smile
      branches:
        - {when: [unsure, nothing much, nothing really], say: Then I hope that something good surprises you., next: farewell}
      free_talk: 1
      on_timeout: farewell
      next: farewell

    farewell:
      say:
        short: Thank you for talking with me, {name}. Take care.
        long: Thank you for talking with me, {name}. I'm glad that you stopped by. Take good care of yourself. Goodbye.
      gesture: bow
      end: yes
