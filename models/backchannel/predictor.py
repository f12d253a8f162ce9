"""The backchannel model as a session uses it."""

import math
from collections import deque
from pathlib import Path

import numpy as np

from aizuchi.models.audio import FRAME_S, Samples
from aizuchi.models.backchannel.features import EARLIEST_S, LATEST_S, SHORTEST_PAUSE_S, WORDS_KEPT, Timing, word_buckets
from aizuchi.models.backchannel.regression import Weights
from aizuchi.models.logistic import sigmoid
from aizuchi.models.prosody import WINDOW_S, heard_ending
from aizuchi.models.spoken_words import spoken_words

PAUSE_S = 1.0
"""After this much silence the moment has passed, and the model rests."""
PAUSES_REMEMBERED = 60
CORPUS_PAUSES = 6
"""The training corpus counts as this many of the visitor's own pauses when the threshold is set."""
CATCH_UP, MOST_OWED = 0.4, 2.5
"""Each backchannel that the robot is behind, or ahead, moves the share aimed at by this much, for so many at most."""
MAX_CHARACTERS = 40 * WORDS_KEPT


class BackchannelPredictor:
    """Time is the count of frames heard; `reset` does not turn it back."""

    def __init__(self, weights: Path | None = None) -> None:
        self._weights = Weights.load(weights)
        self._curves = self._weights.curves()
        self._frames = 0
        self.reset()

    def reset(self) -> None:
        """Forget the visitor."""
        self._timing = Timing()
        self._speech: deque[Samples] = deque(maxlen=round(WINDOW_S / FRAME_S))
        self._words: list[str] = []
        self._prosody_logit: float | None = None
        self._peak = -math.inf
        self._peaks: deque[float] = deque(maxlen=PAUSES_REMEMBERED)
        self._amount, self._least_logit, self._owed = 0.0, math.inf, 0.0

    def hear(self, frame: Samples, speaking: bool) -> None:
        self._frames += 1
        if not speaking:
            return
        if self._peak > -math.inf:
            self._peaks.append(self._peak)
            owed = self._owed + self._amount - (self._peak >= self._least_logit)
            self._owed = min(max(owed, -MOST_OWED), MOST_OWED)
        self._peak, self._prosody_logit = -math.inf, None
        self._speech.append(frame.copy())
        self._timing.person_spoke((self._frames - 1) * FRAME_S, self._frames * FRAME_S)

    def words(self, text: str) -> None:
        """The latest transcript of the turn so far."""
        self._words = spoken_words(text[-MAX_CHARACTERS:])

    def robot_spoke(self, start: float, end: float, backchannel: bool) -> None:
        self._timing.robot_spoke(start, end, backchannel)
        if not backchannel:
            self._words = []

    def probability(self) -> float:
        """That a listener would give a backchannel within half a second of now. It is 0 outside a pause."""
        now = self._frames * FRAME_S
        silence = round(now - self._timing.speech_end, 6)
        if not SHORTEST_PAUSE_S <= silence <= PAUSE_S:
            return 0.0
        if self._prosody_logit is None:
            self._prosody_logit = float(heard_ending(np.concatenate(self._speech)) @ self._weights.prosody)
        logit = self._prosody_logit + self._weights.words[word_buckets(self._words, silence)].sum()
        for value, (knots, weights) in zip(self._timing.features(now), self._curves, strict=True):
            logit += np.interp(value, knots, weights)
        if EARLIEST_S <= silence <= LATEST_S:
            self._peak = max(self._peak, logit)
        return float(sigmoid(logit))

    def threshold(self, amount: float) -> float:
        """The probability that `amount` of this visitor's pauses reach. It moves as they talk: ask at each tick."""
        share = amount + CATCH_UP * self._owed if 0 < amount < 1 else amount
        self._amount, self._least_logit = amount, self._logit_reached_by(share)
        return math.inf if share <= 0 else 0.0 if share >= 1 else float(sigmoid(self._least_logit))

    def _logit_reached_by(self, share: float) -> float:
        if not 0 < share < 1:
            return math.inf if share <= 0 else -math.inf
        corpus = self._weights.pause_logits
        logits = np.r_[corpus, self._peaks]
        order = logits.argsort()
        mass = np.where(order < len(corpus), CORPUS_PAUSES / len(corpus), 1.0)
        return float(np.interp((1 - share) * mass.sum(), mass.cumsum() - mass / 2, logits[order]))
