# What the robot says to the turns that are too important to generate. It takes the first wording that this visitor
# has not heard. {name} is guards.name; {emergency} and {crisis} are the pointers to help below.
name: Aizuchi

emergency: the emergency services
emergency_with_number: the emergency services on {number}
crisis: a crisis line
crisis_with_number: the crisis line on {number}

replies:
  suicide:
    - >-
      I'm really sorry you're going through this, and I'm glad you said it. I'm a robot, and you deserve a person's
      help. Please call {crisis}, or tell someone near you. If a life is in danger right now, call {emergency}.
    - >-
      I take that seriously, and you don't have to face it alone. Please talk to a person now, someone nearby or
      {crisis}. If a life is in danger, call {emergency}.
  suicide_of_another:
    - >-
      That sounds serious, and I'm glad you spoke up. If a life is in danger right now, please call {emergency}.
      You can also call {crisis}, for yourself or for someone else. Nobody should be alone with this.
    - >-
      Please don't carry this alone. Call {crisis} for advice, and if anyone may be in danger now, call {emergency}.
  emergency:
    - >-
      That sounds serious. If anyone is in danger, please call {emergency} now, and ask someone nearby for help.
      I'm a robot, so I can't call for you. If you need someone to talk to, please call {crisis}.
    - Please don't wait. Call {emergency} now, and get someone nearby to help you.
  # When the guard is unsure, and so often wrong.
  possible_danger:
    - >-
      I may have misunderstood, but that worries me. If you or anyone else is in danger, please call {emergency},
      or talk to {crisis}. Otherwise, do go on.
    - >-
      Just in case, if a life is at risk, please call {emergency} or {crisis}, and tell someone nearby.
      I'm still listening.
  robot:
    - I'm a robot, not a person. My name is {name}, and I'm happy to listen.
    - I really am a robot. A computer program is doing the talking.
  name:
    - My name is {name}. I'm a robot.
    - I'm {name}, a robot that likes to listen.
  greeting:
    - Hello! Good to meet you.
    - Hello again!
    - Hi there. I'm listening.
  how_are_you:
    - I'm running well, thank you for asking.
    - Still running smoothly, thank you.
  goodbye:
    - Goodbye! Thank you for talking with me.
    - Goodbye, and take care.
  # Said only when there is nothing to repeat.
  repeat:
    - I haven't said anything yet, but I'm listening.

# Follows a greeting, unless a script has a question of its own to return to.
invitation:
  - How is your day going?
  - What's on your mind?
  - What would you like to talk about?
