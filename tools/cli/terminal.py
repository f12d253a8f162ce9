"""Shows a conversation in the terminal as it goes."""

import sys
from queue import SimpleQueue
from threading import Thread

from aizuchi.runtime.recording import Event


def printable(text: str) -> str:
    """One line, with nothing that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def describe(event: Event) -> str | None:
    match event:
        case {"type": "turn", "text": text}:
            return f"person  {text}"
        case {"type": "reply", "text": text}:
            return f"robot   {text}"
        case {"type": "reply_end", "interrupted": True}:
            return "        (interrupted)"
        case {"type": "backchannel", "text": text}:
            return f"        ({text})"
        case {"type": "visitor", "number": number} if number > 1:
            return f"-- visitor {number} --"
        case {"type": "alert", "text": text}:
            return f"ALERT   {text}"
        case {"type": "health", "part": part, "ok": False, "detail": detail}:
            return f"FAULT   {part}: {detail}"
    return None


class Terminal:
    """Writes on a thread of its own, since a paused terminal or a full pipe must not stop the robot."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._faulty: set[str] = set()
        self._writer = Thread(target=self._write, name="terminal", daemon=True)
        self._writer.start()

    def print(self, line: str) -> None:
        self._lines.put(printable(line))

    def show(self, event: Event) -> None:
        if line := describe(event):
            self.print(line)
        if event["type"] == "health" and not event["ok"]:
            self._faulty.add(event["part"])
        elif event["type"] == "health" and event["part"] in self._faulty:
            self._faulty.remove(event["part"])
            self.print(f"OK      {event['part']}: it works again.")

    def close(self) -> None:
        self._lines.put(None)
        self._writer.join(0.2)

    def _write(self) -> None:
        for line in iter(self._lines.get, None):
            print(line, file=sys.stdout, flush=True)
