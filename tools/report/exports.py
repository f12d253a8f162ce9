"""A visit for spreadsheets, and for Praat and ELAN."""

import tempfile
from itertools import pairwise
from pathlib import Path

from praatio import textgrid

from aizuchi.models.tables import table_text
from aizuchi.runtime.recording import Event
from aizuchi.tools.report.visit import Visit

COLUMNS = (
    *("type", "start", "end", "speaker", "text", "filler", "interrupted"),
    *("wanted_ms", "extra_ms", "kept_ms", "valence", "arousal", "stage", "ms"),
)
ROW_TYPES = ("speech", "turn", "clause", "backchannel", "reply_end", "pause", "emotion", "latency", "late", "alert")
SHORTEST_S = 0.01
"""A typed turn takes no time, but an interval must."""


def csv_bytes(visit: Visit) -> bytes:
    rows = ([event.get(column, "") for column in COLUMNS] for event in visit.of(*ROW_TYPES))
    return table_text(COLUMNS, rows).encode("utf-8-sig", errors="replace")


def textgrid_bytes(visit: Visit, duration: float) -> bytes:
    end = max(duration, visit.end + SHORTEST_S)
    grid = textgrid.Textgrid(0, end)
    for name, types in {"person": ["turn"], "robot": ["clause", "backchannel"]}.items():
        grid.addTier(textgrid.IntervalTier(name, _intervals(visit.of(*types), end), 0, end))
    pauses = {pause["end"]: f"{pause['kept_ms']:.0f}" for pause in visit.of("pause")}
    grid.addTier(textgrid.PointTier("pause_ms", list(pauses.items()), 0, end))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "visit.TextGrid"
        grid.save(str(path), "long_textgrid", includeBlankSpaces=True)
        return path.read_bytes()


def _intervals(events: list[Event], end: float) -> list[tuple[float, float, str]]:
    """The intervals of one tier may not overlap, so each gives way to the next."""
    intervals = []
    for event, following in pairwise([*events, {"start": end}]):
        stop = min(max(event["end"], event["start"] + SHORTEST_S), following["start"])
        if stop > event["start"]:
            text = " ".join(str(event.get("text", "")).split())
            intervals.append((event["start"], stop, text.encode(errors="replace").decode()))
    return intervals
