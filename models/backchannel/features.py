"""What a listener knows at a tick. Sessions and training both build their features here."""

import math
from collections import deque
from collections.abc import Sequence
from zlib import crc32

TICK_S = 0.1
EARLIEST_S, LATEST_S = 0.12, 0.45
"""The part of a pause in which a session gives a backchannel."""
SHORTEST_PAUSE_S = 0.1
LONG_PAUSE_S = 0.5
ACTIVITY_WINDOWS_S = (2.0, 5.0, 15.0)
ROBOT_MEMORY_S = 30.0
LONG_AGO_S = 60.0

_SECONDS = (0.0, 0.3, 0.6, 1.0, 1.5, 2.5, 4.0, 7.0, 12.0, 25.0, LONG_AGO_S)
_SHARES = (0.0, 0.25, 0.5, 0.7, 0.85, 1.0)
#: Each timing feature has a weight at each knot, and is interpolated between them.
KNOTS = {
    "silence": (EARLIEST_S, 0.2, 0.3, LATEST_S),
    "stretch": _SECONDS,
    "since_long_pause": _SECONDS,
    "pause_before": _SECONDS[:6],
    **{f"activity_{window:g}s": _SHARES for window in ACTIVITY_WINDOWS_S},
    "since_robot": _SECONDS,
    "speech_since_robot": _SECONDS,
    "robot_length": _SECONDS[:8],
    "robot_activity": (0.0, 0.03, 0.1, 0.25, 0.5, 1.0),
    "since_backchannel": (0.5, 1.0, 1.5, 2.0, 3.0),
}
WORD_BUCKETS = 2**17
WORDS_KEPT = 8
WORDS_COMPLETE_S = 0.2
"""How far into a pause the transcript has caught up with the speech."""


class Timing:
    """Who has spoken when, in seconds."""

    def __init__(self) -> None:
        self.speech_end = -math.inf
        self._stretches: deque[tuple[float, float]] = deque(maxlen=200)
        self._stretch_start = self._run_start = 0.0
        self._pause_before = LONG_AGO_S
        self._speech_since_robot = self._robot_length = self._robot_seconds = 0.0
        self._robot_end = self._backchannel_start = -LONG_AGO_S
        self._activity: list[float] | None = None

    def person_spoke(self, start: float, end: float) -> None:
        pause = round(start - self.speech_end, 6)
        if pause >= SHORTEST_PAUSE_S:
            self._stretch_start, self._pause_before = start, min(pause, LONG_AGO_S)
            if pause >= LONG_PAUSE_S:
                self._run_start = start
        else:
            start = self._stretches.pop()[1]
        self._stretches.append((self._stretch_start, end))
        self._speech_since_robot += end - start
        self.speech_end, self._activity = end, None

    def robot_spoke(self, start: float, end: float, backchannel: bool) -> None:
        if backchannel:
            self._backchannel_start = start
            return
        self._robot_seconds = self._faded_robot_seconds(end) + end - start
        self._robot_length = end - start + (self._robot_length if start - self._robot_end < LONG_PAUSE_S else 0)
        self._robot_end, self._speech_since_robot = end, self._speech_after(end)

    def features(self, now: float) -> list[float]:
        """In the order of `KNOTS`. Call it only once the person has spoken."""
        if self._activity is None:
            self._activity = [self._speech_after(self.speech_end - window) / window for window in ACTIVITY_WINDOWS_S]
        return [
            now - self.speech_end,
            self.speech_end - self._stretch_start,
            self.speech_end - self._run_start,
            self._pause_before,
            *self._activity,
            now - self._robot_end,
            self._speech_since_robot,
            self._robot_length,
            self._faded_robot_seconds(now) / ROBOT_MEMORY_S,
            now - self._backchannel_start,
        ]

    def _speech_after(self, time: float) -> float:
        total = 0.0
        for start, end in reversed(self._stretches):
            if end <= time:
                break
            total += end - max(start, time)
        return total

    def _faded_robot_seconds(self, now: float) -> float:
        return self._robot_seconds * math.exp(min(self._robot_end - now, 0) / ROBOT_MEMORY_S)


def word_buckets(words: Sequence[str], silence: float) -> list[int]:
    """Hashed n-grams of the last words. Early in a pause the very last are missing, so those weigh differently."""
    if not words:
        return []
    words = words[-WORDS_KEPT:]
    grams = [" ".join(words[-1:]), "2 " + " ".join(words[-2:]), "3 " + " ".join(words[-3:])]
    grams += [f"-{back} {word}" for back, word in enumerate(reversed(words[-3:-1]))]
    grams += [f"- {word}" for word in words[:-3]]
    salt = int(silence >= WORDS_COMPLETE_S)
    return [crc32(gram.encode(), salt) % WORD_BUCKETS for gram in grams]
