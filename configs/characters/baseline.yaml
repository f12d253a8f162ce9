# Emotionally stable, and otherwise in the middle: the baseline of Yamamoto et al., table 6.
traits:
  extroversion: 0.5
  instability: 0
  politeness: 0.5
