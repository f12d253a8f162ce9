"""When a listener would say something short: a logistic regression after Lala et al. (2017)."""

from aizuchi.models.backchannel.predictor import BackchannelPredictor

__all__ = ["BackchannelPredictor"]
