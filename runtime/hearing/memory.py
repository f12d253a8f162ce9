"""The last minute of what was heard, addressed by timeline time."""

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.audio import FRAME, FRAME_S, Samples

FRAMES = 6000


class Memory:
    """The session's loop writes at the end while the recogniser's thread reads further back."""

    def __init__(self) -> None:
        self._count = 0
        self._samples = np.zeros((FRAMES, FRAME), np.float32)
        self._levels = np.zeros(FRAMES, np.float32)
        self._voiced = np.zeros(FRAMES, np.bool_)

    def add(self, frame: Samples, level_db: float, voiced: bool) -> None:
        at = self._count % FRAMES
        self._samples[at], self._levels[at], self._voiced[at] = frame, level_db, voiced
        self._count += 1

    def samples(self, start: float, end: float) -> Samples:
        return self._samples[self._frames(start, end)].ravel()

    def levels(self, start: float, end: float) -> Samples:
        """One for each frame."""
        return self._levels[self._frames(start, end)]

    def voiced_s(self, start: float, end: float) -> float:
        return float(self._voiced[self._frames(start, end)].sum()) * FRAME_S

    def _frames(self, start: float, end: float) -> NDArray[np.int64]:
        first = max(round(start / FRAME_S), self._count - FRAMES, 0)
        return np.arange(first, min(round(end / FRAME_S), self._count)) % FRAMES
