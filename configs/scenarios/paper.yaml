# The two papers' system, with aizuchi's additions off.
character:
  model: four
responder:
  kind: emo_hred
  emo_hred:
    choose: false
turn:
  end_model: false
backchannel:
  vary: false
