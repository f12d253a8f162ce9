# Says little, and hesitates often.
traits:
  extroversion: 0.3
  instability: 0.7
  politeness: 0.6
