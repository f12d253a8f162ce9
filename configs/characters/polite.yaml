# Takes its time before it answers: the job interviewer of Yamamoto et al., table 6.
traits:
  extroversion: 0.5
  instability: 0
  politeness: 1
