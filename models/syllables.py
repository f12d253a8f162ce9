"""Pauses and their prosody, from a table of syllables laid out like Rhapsodie's."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.prosody import STEP_S, WINDOW_S, Contour, Floats, ending
from aizuchi.models.tables import Table

SHORTEST_PAUSE_S = 0.15


@dataclass(frozen=True)
class SpokenPause:
    conversation: str
    speaker: str
    start: float
    prosody: Floats
    ends_sentence: bool


def read_pauses(path: Path) -> list[SpokenPause]:
    columns = ["start", "end", "f0_hz", "amp_max"]
    table = Table(path, ["conv", "speaker", "sent_id", *columns])
    speakers = defaultdict(list)
    for conversation, speaker, sentence, *cells in table:
        numbers = [table.number(cell, name) if cell else np.nan for cell, name in zip(cells, columns, strict=True)]
        if numbers[0] < numbers[1]:
            speakers[conversation, speaker].append((numbers, sentence))
    return [pause for names, rows in speakers.items() for pause in _pauses(*names, rows)]


def _pauses(conversation: str, speaker: str, rows: list[tuple[list[float], str]]) -> Iterator[SpokenPause]:
    rows.sort(key=lambda row: row[0][0])
    start, end, hertz, decibels = np.array([numbers for numbers, _ in rows]).T
    for last in np.flatnonzero(start[1:] - end[:-1] >= SHORTEST_PAUSE_S).tolist():
        times = end[last] - np.arange(WINDOW_S - STEP_S / 2, 0, -STEP_S)
        under = np.searchsorted(start, times) - 1
        under = under[(under >= 0) & (times < end[under])]
        prosody = ending(Contour(np.where(hertz[under] > 0, hertz[under], np.nan), decibels[under]))
        if prosody.any():
            yield SpokenPause(conversation, speaker, end[last], prosody, rows[last][1] != rows[last + 1][1])
