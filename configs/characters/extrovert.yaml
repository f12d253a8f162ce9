# Casual, talkative and quick to answer: the laboratory guide of Yamamoto et al., table 6.
traits:
  extroversion: 1
  instability: 0
  politeness: 0
