responder: {kind: script}
controls: {filler: 0, backchannel: 0, switching_pause: 0}
script:
  states:
    welcome:
      say: Welcome to the hall where we keep all the oldest machines that this town has ever built and used.
      next: answer
    answer:
      say: Of course.
      gesture: nod
      next: goodbye
    goodbye:
      say: Goodbye.
      end: true
