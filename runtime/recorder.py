"""Records each visitor in a folder of their own, on a thread, so that a slow or full disk never holds the robot up."""

import shutil
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from aizuchi.models.audio import FRAME_S, Samples
from aizuchi.runtime.recording import Event, RecordingWriter

FLUSH_FRAMES = 50
LEAD_IN_FRAMES = 100
MAX_BACKLOG = 120
STANDING = ("visitor", "character", "status")


class Recorder:
    """A recording begins just before the first thing said in a visit, so an empty hall is not recorded."""

    def __init__(self, folder: Path, header: Callable[[], Event]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.failure = ""
        """Why this visitor is not being recorded."""
        self.wanted = True
        self._folder, self._header = folder, header
        self._disk = ThreadPoolExecutor(1, "recorder")
        self._backlog: deque[None] = deque()
        self._writer: RecordingWriter | None = None
        self._begun = False
        self._now = 0.0
        self._standing: dict[str, Event] = {}
        self._events: list[Event] = []
        self._frames: deque[tuple[Samples, Samples]] = deque(maxlen=LEAD_IN_FRAMES + 1)

    def sound(self, now: float, person: Samples, robot: Samples) -> None:
        self._now = now
        self._frames.append((person, robot))
        if self._begun and len(self._frames) >= FLUSH_FRAMES:
            self._flush()

    def event(self, event: Event) -> None:
        if event["type"] == "visitor":
            self._end()
            self.wanted = True
        if event["type"] in STANDING:
            self._standing[event["type"]] = event
        elif event["type"] in ("floor", "reply") and event.get("state") != "open" and self.wanted and not self._begun:
            self._begin()
        if self._begun and event["type"] != "tick":
            self._events.append(event)

    def delete(self) -> None:
        self._begun = self.wanted = False
        self._events.clear()
        self._on_disk(self._delete)

    def close(self) -> None:
        self._end()
        self._disk.shutdown()

    def _begin(self) -> None:
        self._begun = True
        start = self._now - len(self._frames) * FRAME_S
        standing = [event | {"t": start} for event in self._standing.values()]
        self._on_disk(lambda: self._open(start, standing))
        self._flush()

    def _end(self) -> None:
        if self._begun:
            self._flush()
            self._on_disk(self._close)
        self._begun = False
        self._frames.clear()

    def _flush(self) -> None:
        events, frames, self._events = self._events, list(self._frames), []
        self._frames.clear()
        if len(self._backlog) < MAX_BACKLOG:
            self._on_disk(lambda: self._write(events, frames))
        else:
            self.failure = f"{self._folder} has stopped taking data."

    def _on_disk(self, work: Callable[[], object]) -> None:
        def guarded() -> None:
            try:
                work()
            except OSError as error:
                self.failure = f"Cannot write in {self._folder}: {error.strerror}. The conversation goes on."
            self._backlog.pop()

        self._backlog.append(None)
        self._disk.submit(guarded)

    def _open(self, start: float, standing: list[Event]) -> None:
        stamp = time.strftime("%Y-%m-%d_%H-%M-%S")
        for attempt in count(1):
            with suppress(FileExistsError):
                folder = self._folder / (stamp if attempt == 1 else f"{stamp}_{attempt}")
                folder.mkdir()
                break
        self._writer = RecordingWriter(folder, start)
        self._writer.write([self._header() | {"t": start}, *standing], [])
        self.failure = ""

    def _write(self, events: list[Event], frames: list[tuple[Samples, Samples]]) -> None:
        if self._writer and not self.failure:
            self._writer.write(events, frames)

    def _close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()

    def _delete(self) -> None:
        if writer := self._writer:
            with suppress(OSError):
                self._close()
            shutil.rmtree(writer.folder)
