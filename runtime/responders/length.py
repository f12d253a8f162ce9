"""How long a reply should be."""

import math

import numpy as np

from aizuchi.runtime.responders.interface import Request

AMOUNTS, WORDS = (0, 0.4, 0.5, 0.75, 1), (3, 6, 10, 19, 22)
"""At 0.5 a reply lasts about as long as a visitor's remark. A share of the talk needs ever more words as it grows."""
TOO_SHORT, TOO_LONG = 14.0, 7.0


def words_wanted(request: Request) -> float:
    """The utterance amount is a share of the time, so a slow or hesitant talker gets fewer words for it."""
    return float(np.clip(np.interp(request.utterance_amount, AMOUNTS, WORDS) * request.pace, WORDS[0], WORDS[-1]))


def length_cost(words: int, wanted: float) -> float:
    """By ratio. The two words added let a short reply be a word out."""
    return (TOO_SHORT if words < wanted else TOO_LONG) * math.log((words + 2) / (wanted + 2)) ** 2
