"""Recognises a turn in pieces cut at its pauses, so that only a short piece is left when even a long one ends."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from onnxruntime import RunOptions

from aizuchi.models.audio import FRAME_S, RATE
from aizuchi.runtime.floor.messages import Span
from aizuchi.runtime.hearing.memory import Memory
from aizuchi.runtime.hearing.recogniser import Recognises, Words

PIECE_S = 5.5
"""Shorter pieces are quicker, but lose enough context to cost words."""
LONGEST_PIECE_S = 7.5
"""A piece with no pause in it grows to this, and is then cut at its quietest moment."""
SHORTEST_PIECE_S = 1.2
CUT_GAP_S = 0.15
ALWAYS_CUT_GAP_S = 0.6
"""Moonshine takes a silence this long for the end, and drops what follows."""
LEAD_S, TRAIL_S = 0.2, 0.04
PADDING = np.zeros(RATE // 10, np.float32)
LEAST_VOICE_S = 0.12
DOUBTFUL_VOICE_S, LEAST_CONFIDENCE = 1.0, 0.4
MAX_CHARACTERS = 20_000


class Transcriber:
    def __init__(self, recogniser: Recognises, memory: Memory) -> None:
        self._recogniser, self._memory = recogniser, memory
        self._turn_start = self._cut = -1.0
        self._closed = Words("")
        self._last: tuple[float, Words] | None = None

    def transcribe(self, spans: Sequence[Span], silent: bool, run: RunOptions | None = None) -> Words:
        """The whole turn. The other fields of the result are those of its last piece."""
        if spans[0][0] != self._turn_start:
            self._turn_start, self._cut, self._closed, self._last = spans[0][0], 0.0, Words(""), None
        while cut := self._next_cut(self._open(spans), silent):
            words = self._recognise(self._open(spans)[0][0], cut, run)
            self._closed = _joined(self._closed, words)
            self._cut, self._last = cut, None
        return _joined(self._closed, self._recognise(self._open(spans)[0][0], spans[-1][1], run))

    def _open(self, spans: Sequence[Span]) -> list[Span]:
        return [(max(start, self._cut), end) for start, end in spans[:-1] if end > self._cut] + [
            (max(spans[-1][0], self._cut), spans[-1][1])
        ]

    def _next_cut(self, spans: list[Span], silent: bool) -> float | None:
        start, end = spans[0][0], spans[-1][1]
        gaps = [(after[0] - before[1], before[1]) for before, after in pairwise(spans)]
        gaps = [(gap, at) for gap, at in gaps if start < at <= start + LONGEST_PIECE_S]
        if long_pauses := [at for gap, at in gaps if gap >= ALWAYS_CUT_GAP_S]:
            return long_pauses[0]
        # A reply may be waiting, and a cut now would mean two pieces to recognise.
        if end - start < (LONGEST_PIECE_S + 1 if silent else PIECE_S):
            return None
        inner = [(gap, at) for gap, at in gaps if start + SHORTEST_PIECE_S <= at <= end - gap - SHORTEST_PIECE_S]
        if inner and max(inner)[0] >= CUT_GAP_S:
            return max(inner)[1]
        if end - start < LONGEST_PIECE_S:
            return None
        first = start + LONGEST_PIECE_S / 2
        levels = self._memory.levels(first, start + LONGEST_PIECE_S - SHORTEST_PIECE_S)
        smooth = np.convolve(levels, np.ones(5), "valid") if len(levels) else np.zeros(1)
        return first + (int(smooth.argmin()) + 1) * FRAME_S

    def _recognise(self, start: float, end: float, run: RunOptions | None) -> Words:
        if self._last and self._last[0] == end:
            return self._last[1]
        # Silero's verdict comes a little after the sound that it is about.
        voiced_s = self._memory.voiced_s(start, end + TRAIL_S)
        if voiced_s < LEAST_VOICE_S:
            return Words("")
        samples = np.concatenate([self._memory.samples(max(start - LEAD_S, self._cut), end + TRAIL_S), PADDING])
        words = self._recogniser.transcribe(samples, self._last and self._last[1], run)
        invented = voiced_s < DOUBTFUL_VOICE_S and words.confidence < LEAST_CONFIDENCE
        if invented or not any(character.isalnum() for character in words.text):
            words = Words("")
        self._last = end, words
        return words


def _joined(before: Words, after: Words) -> Words:
    return replace(after, text=f"{before.text} {after.text}".strip()[-MAX_CHARACTERS:]) if after.text else before
