# Says little, and hesitates often.
traits:
  extroversion: 0.3
  instability: 0.65
  politeness: 0.6
