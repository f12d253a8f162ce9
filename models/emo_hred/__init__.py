"""Emo-HRED (Lubis et al. 2018): the network that writes replies."""
