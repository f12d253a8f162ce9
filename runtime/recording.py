"""A recording's two files, written so that a crash loses at most their last half second."""

import json
import wave
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from aizuchi.models.audio import RATE, Samples
from aizuchi.models.errors import UserError

FORMAT = 1
EVENTS, AUDIO = "events.jsonl", "audio.wav"
MAX_EVENTS_BYTES = 200_000_000
TIMES = ("t", "start", "end")

Event = dict[str, Any]


class RecordingWriter:
    def __init__(self, folder: Path, start: float) -> None:
        """`start` is the session's time at the first sample."""
        self.folder, self._start = folder, start
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / EVENTS).exists() or (folder / AUDIO).exists():
            raise UserError(f"{folder} already holds a recording. Give another folder.")
        with ExitStack() as files:
            self._events = files.enter_context((folder / EVENTS).open("x", encoding="utf-8"))
            self._audio_file = files.enter_context((folder / AUDIO).open("xb"))
            self._audio = files.enter_context(wave.open(self._audio_file, "wb"))
            self._audio.setparams((2, 2, RATE, 0, "NONE", ""))
            self._files = files.pop_all()

    def write(self, events: list[Event], frames: list[tuple[Samples, Samples]]) -> None:
        """`frames` pair the person's sound with the robot's."""
        for event in events:
            times = {key: round(max(event[key] - self._start, 0.0), 3) for key in TIMES if key in event}
            self._events.write(json.dumps(event | times) + "\n")
        self._events.flush()
        if frames:
            stereo = np.array(frames).transpose(0, 2, 1)
            # `wave` brings the header up to date on every write.
            self._audio.writeframes((np.clip(stereo, -1, 1) * 32767).astype("<i2").tobytes())
            self._audio_file.flush()

    def close(self) -> None:
        self._files.close()


def read_events(folder: Path) -> list[Event]:
    """A last line that a crash cut short is left out."""
    path = folder / EVENTS
    if not path.is_file():
        inside = sorted(found.parent.name for found in folder.glob(f"*/{EVENTS}"))
        fix = f"Give one visitor's folder, such as {folder / inside[0]}" if inside else "Give a recording's folder"
        raise UserError(f"{folder} is not a recording: it has no {EVENTS}. {fix}.")
    if path.stat().st_size > MAX_EVENTS_BYTES:
        raise UserError(f"{path} is larger than {MAX_EVENTS_BYTES // 10**6} MB, the limit for a recording's events.")
    lines = path.read_bytes().split(b"\n")
    events = []
    for number, line in enumerate(lines, 1):
        if event := _parse(line):
            events.append(event)
        elif line.strip() and number < len(lines):
            raise UserError(f"{path}, line {number}: not an event. Each line is a JSON object with 't' and 'type'.")
    if events and events[0].get("format", FORMAT) not in range(1, FORMAT + 1):
        raise UserError(f"{path} is in format {events[0]['format']}, which this version cannot read. Upgrade aizuchi.")
    return events


def _parse(line: bytes) -> Event | None:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return (
        dict(event)
        if isinstance(event, Mapping) and isinstance(event.get("t"), int | float) and "type" in event
        else None
    )
