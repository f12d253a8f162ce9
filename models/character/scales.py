"""The names and scales that the ratings, the measurements and the network share."""

import numpy as np
from numpy.typing import NDArray

TRAITS = ("extroversion", "instability", "politeness")
LABELLED_BEHAVIOURS = ("utterance_amount", "backchannel", "filler", "switching_pause")
BEHAVIOURS = (*LABELLED_BEHAVIOURS, "speech_rate")
LATENTS = 8
#: Table 1: the measured switching pauses that count as 0 and 1.
PAUSE_SCALE_MS = (-500.0, 3000.0)
#: Words a second that count as 0 and 1: those of the slowest and the fastest training segment of Switchboard.
RATE_SCALE = (1.8, 5.0)

Values = NDArray[np.float64]


def to_amount(value: float, scale: tuple[float, float]) -> float:
    low, high = scale
    return float(np.clip((value - low) / (high - low), 0, 1)) if high > low else 0.0


def from_amount(amount: float, scale: tuple[float, float]) -> float:
    low, high = scale
    return low + amount * (high - low)
