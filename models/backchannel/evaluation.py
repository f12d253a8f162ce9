"""The model against a rule that fires in pauses, each tuned on one set of conversations and scored on another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.backchannel.regression import Weights
from aizuchi.models.backchannel.ticks import Ticks

Indices = NDArray[np.intp]

RULE_SILENCES_S = (0.0, 0.2, 0.25, 0.3, 0.35, 0.4)
RULE_SPEECH_S = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0)
RULE_RESTS_S = (0.0, 1.5, 3.0)
AMOUNTS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float


def score(ticks: Ticks, fired: Indices) -> Score:
    """A real backchannel is hit at most once. Those that fall outside any pause count as missed."""
    nearest = ticks.nearest_backchannel()[fired]
    hits, real = len(np.unique(nearest[nearest >= 0])), len(ticks.backchannels)
    return Score(hits / max(len(fired), 1), hits / real, 2 * hits / (len(fired) + real))


def pause_rule(ticks: Ticks, silence: float, speech: float, rest: float) -> Indices:
    """Fire after `silence` that follows `speech`, unless the listener has made a sound within `rest`."""
    due = (ticks.column("silence") >= silence) & (ticks.column("since_long_pause") >= speech)
    due &= ticks.column("since_robot") >= rest
    return _once_a_pause(ticks, np.flatnonzero(due), lambda _, since: since >= rest)


def model_listener(ticks: Ticks, weights: Weights, amount: float) -> Indices:
    """The model sees its own earlier backchannels, as it does in a session, and never the real listener's."""
    threshold = np.quantile(weights.pause_logits, 1 - amount)
    knots, after_backchannel = weights.curves()[-1]
    spare = ticks.timing_logits(weights)[:, :-1].sum(axis=1) + ticks.other_logits(weights) - threshold

    def fires(tick: int, since: float) -> bool:
        return bool(spare[tick] + np.interp(since, knots, after_backchannel) >= 0)

    return _once_a_pause(ticks, np.flatnonzero(spare + after_backchannel.max() >= 0), fires)


def tuned_model(weights: Weights, validation: Ticks) -> partial[Indices]:
    return _best([partial(model_listener, weights=weights, amount=amount) for amount in AMOUNTS], validation)


def tuned_rule(validation: Ticks) -> partial[Indices]:
    rules = product(RULE_SILENCES_S, RULE_SPEECH_S, RULE_RESTS_S)
    return _best([partial(pause_rule, silence=a, speech=b, rest=c) for a, b, c in rules], validation)


def _best(listeners: list[partial[Indices]], ticks: Ticks) -> partial[Indices]:
    return max(listeners, key=lambda listener: score(ticks, listener(ticks)).f1)


def _once_a_pause(ticks: Ticks, candidates: Indices, fires: Callable[[int, float], bool]) -> Indices:
    """`fires` is given a tick, and the time since the last that fired."""
    fired, last_time, last_pause = [], -np.inf, -1
    rows = zip(candidates.tolist(), ticks.time[candidates].tolist(), ticks.pause[candidates].tolist(), strict=True)
    for tick, time, pause in rows:
        if pause != last_pause and fires(tick, time - last_time):
            fired.append(tick)
            last_time, last_pause = time, pause
    return np.array(fired, np.intp)
