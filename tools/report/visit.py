"""A recording's events, checked, and each with the stretch of time that it covers."""

import math
from dataclasses import dataclass
from pathlib import Path

from aizuchi.models.errors import UserError
from aizuchi.runtime.recording import AUDIO, EVENTS, Event, read_events

TIMED = ("start", "end")
NUMBERS = {
    "speech": TIMED,
    "turn": ("number", *TIMED),
    "clause": TIMED,
    "backchannel": TIMED,
    "pause": ("wanted_ms", "extra_ms", "kept_ms"),
    "emotion": ("valence", "arousal"),
    "latency": ("ms",),
}
SPEAKERS = {"speech": "person", "turn": "person"} | dict.fromkeys(["clause", "backchannel", "reply_end"], "robot")
SUPERSEDED = {"transcript", "draft", "floor"}


@dataclass(frozen=True)
class Visit:
    folder: Path
    events: list[Event]
    """In order of `start`. A turn that the person went on with stands once, whole."""

    @property
    def audio(self) -> Path:
        return self.folder / AUDIO

    @property
    def end(self) -> float:
        return float(max((event["end"] for event in self.events), default=0))

    def of(self, *types: str) -> list[Event]:
        return [event for event in self.events if event["type"] in types]


def is_recording(folder: Path) -> bool:
    return (folder / EVENTS).is_file()


def find_recordings(folder: Path) -> list[Path]:
    """The folder itself, or the visitors' folders that `--record` made in it."""
    if folder.name in (EVENTS, AUDIO):
        folder = folder.parent
    found = [folder] if is_recording(folder) else sorted(filter(is_recording, folder.glob("*")))
    if not found:
        raise UserError(f"{folder} holds no recording. Give a folder made by `run --record` or `replay --out`.")
    return found


def read_visit(folder: Path) -> Visit:
    events: dict[object, Event] = {}
    turn_end = None
    for index, event in enumerate(read_events(folder)):
        _check(folder, index, event)
        if event["type"] == "turn":
            turn_end = event["end"]
        elif event["type"] == "pause" and turn_end is not None:
            # It is noted when the reply is ordered, which is a little before the sound.
            event = event | {"start": turn_end, "end": round(turn_end + event["kept_ms"] / 1000, 3)}
        if event["type"] not in SUPERSEDED:
            events[("turn", event["number"]) if event["type"] == "turn" else index] = _with_span(event)
    return Visit(folder, sorted(events.values(), key=lambda event: event["start"]))


def _check(folder: Path, index: int, event: Event) -> None:
    for field in ("t", *NUMBERS.get(event["type"], ())):
        if not (isinstance(event.get(field), int | float) and math.isfinite(event[field])):
            where = f"Event {index + 1} of {folder / EVENTS}"
            raise UserError(f"{where} has no number for '{field}'. Correct or remove that line.")


def _with_span(event: Event) -> Event:
    start = event["t"] - event.get("ms", 0) / 1000
    spanned = {"start": round(start, 3), "end": event["t"], **event}
    if speaker := SPEAKERS.get(event["type"]):
        spanned["speaker"] = speaker
    # What began before this visitor's recording did is cut at its start.
    return spanned | {edge: max(spanned[edge], 0) for edge in TIMED}
