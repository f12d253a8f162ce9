"""Recorded conversations replayed tick by tick, with no more known at each than a session would know."""

import math
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from aizuchi.models import prosody
from aizuchi.models.audio import RATE, Samples
from aizuchi.models.backchannel import features
from aizuchi.models.backchannel.corpus import Side
from aizuchi.models.backchannel.features import EARLIEST_S, KNOTS, LATEST_S, SHORTEST_PAUSE_S, TICK_S, Timing
from aizuchi.models.backchannel.regression import Weights
from aizuchi.models.errors import UserError
from aizuchi.models.prosody import Floats

HIT_S = 0.5
LAG_S = (0.2, 0.6)
"""How far the transcript is behind a person who is talking."""
CATCH_UP_S = (0.15, 0.3)
"""When in a pause it is complete."""
BETWEEN_SIDES_S = 100.0


@dataclass(frozen=True)
class Ticks:
    """A row for each tick at which a session could give a backchannel. All sides lie on one timeline."""

    time: Floats
    pause: NDArray[np.int64]
    timing: Floats
    words: sparse.csr_array
    prosody: Floats
    backchannels: Floats
    """When each real backchannel began, in a pause or not."""

    def column(self, name: str) -> Floats:
        return self.timing[:, list(KNOTS).index(name)]

    def nearest_backchannel(self) -> NDArray[np.intp]:
        """For each tick, the index of the backchannel that it would hit, or -1."""
        nearest = np.searchsorted((self.backchannels[1:] + self.backchannels[:-1]) / 2, self.time)
        return np.where(np.abs(self.backchannels[nearest] - self.time) <= HIT_S, nearest, -1)

    def timing_logits(self, weights: Weights) -> Floats:
        """A column for each timing feature."""
        return np.column_stack(
            [np.interp(values, *curve) for values, curve in zip(self.timing.T, weights.curves(), strict=True)]
        )

    def other_logits(self, weights: Weights) -> Floats:
        return np.asarray(self.words @ weights.words + self.prosody @ weights.prosody)


def replay(conversations: Iterable[list[Side]], seed: int = 0) -> Ticks:
    random = Random(seed)
    times, timing, endings, onsets = array("d"), array("d"), array("d"), array("d")
    pauses, buckets, rows = array("q"), array("i"), array("i", [0])
    origin, pause = 0.0, 0
    for side in chain.from_iterable(conversations):
        transcript = _Transcript(side, random)
        for history, ticks, ending in _pauses(side):
            pause += 1
            transcript.begin_pause(history.speech_end)
            for now in ticks:
                times.append(origin + now)
                pauses.append(pause)
                timing.extend(history.features(now))
                endings.extend(ending)
                buckets.extend(transcript.buckets(now))
                rows.append(len(buckets))
        onsets.extend(origin + side.backchannels.start)
        origin += max(side.person.end.max(initial=0), side.listener.end.max(initial=0)) + BETWEEN_SIDES_S
    if not times or not onsets:
        raise UserError("These conversations hold no backchannel, or no pause. Give longer ones, of two people.")
    words = sparse.csr_array((np.ones(len(buckets)), buckets, rows), (len(times), features.WORD_BUCKETS))
    by_tick = (np.reshape(values, (len(times), -1)) for values in (timing, endings))
    return Ticks(np.array(times), np.array(pauses), next(by_tick), words, next(by_tick), np.array(onsets))


def _pauses(side: Side) -> Iterator[tuple[Timing, Iterator[float], list[float]]]:
    """The person's pauses. The history is brought up to each tick as that tick is taken."""
    history, listener = Timing(), _Listener(side)
    stretches = side.person.joined(SHORTEST_PAUSE_S)
    starts, ends = stretches.start.tolist(), stretches.end.tolist()
    for at, (start, end) in enumerate(zip(starts, ends, strict=True)):
        history.person_spoke(start, end)
        last = min(end + LATEST_S, starts[at + 1] if at + 1 < len(starts) else math.inf)
        grid = range(math.ceil((end + EARLIEST_S) / TICK_S - 1e-6), math.floor(last / TICK_S + 1e-6) + 1)
        ticks = (tick * TICK_S for tick in grid if listener.is_free(tick * TICK_S, history))
        ending = [0.0] * len(prosody.FEATURES)
        if side.samples is not None and grid:
            ending = prosody.heard_ending(_last_speech(side.samples, starts, ends, at)).tolist()
        yield history, ticks, ending


def _last_speech(samples: Samples, starts: list[float], ends: list[float], last: int) -> Samples:
    """The pauses are left out, as they are in a session."""
    pieces: list[Samples] = []
    while last >= 0 and sum(map(len, pieces)) < prosody.WINDOW_S * RATE:
        pieces.insert(0, samples[round(starts[last] * RATE) : round(ends[last] * RATE)])
        last -= 1
    return np.concatenate(pieces)


class _Listener:
    """Tells the history what the listener has said so far."""

    def __init__(self, side: Side) -> None:
        said = side.listener.joined(SHORTEST_PAUSE_S)
        begun = np.searchsorted(side.backchannels.start, said.end)
        over = np.searchsorted(side.backchannels.end, said.start, "right")
        self._coming = list(zip(said.start.tolist(), said.end.tolist(), (begun > over).tolist(), strict=True))[::-1]

    def is_free(self, now: float, history: Timing) -> bool:
        """A backchannel under way is what is being predicted: it must not show, even by making the listener busy."""
        while self._coming and self._coming[-1][0] <= now:
            start, end, backchannel = self._coming[-1]
            if now < (start + HIT_S if backchannel else end):
                return bool(backchannel)
            history.robot_spoke(*self._coming.pop())
        return True


class _Transcript:
    """The person's words, as late as a recogniser gives them."""

    def __init__(self, side: Side, random: Random) -> None:
        self._words, self._ends, self._random = side.person.text, np.sort(side.person.end).tolist(), random
        self._pause_start = self._lag = self._catch_up = 0.0

    def begin_pause(self, start: float) -> None:
        self._pause_start = start
        self._lag, self._catch_up = self._random.uniform(*LAG_S), self._random.uniform(*CATCH_UP_S)

    def buckets(self, now: float) -> list[int]:
        silence = now - self._pause_start
        count = bisect_right(self._ends, self._pause_start - (self._lag if silence < self._catch_up else 0))
        words = " ".join(self._words[max(count - features.WORDS_KEPT, 0) : count]).split()
        return features.word_buckets(words, silence)
