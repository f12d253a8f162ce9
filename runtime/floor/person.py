"""The person's turn in progress: when they spoke, and what the recogniser has made of it."""

from dataclasses import dataclass, field

from aizuchi.runtime.floor.manner import Manner
from aizuchi.runtime.floor.messages import Recognise, Recognised, Span
from aizuchi.runtime.floor.outbox import Outbox

RECOGNISE_EVERY_S = 0.5
SHORTEST_PAUSE_S = 0.2
"""Shorter gaps are the closures of consonants."""


@dataclass
class PersonTurn:
    manner: Manner
    start: float
    end: float
    asked: str = ""
    """The robot's last words."""
    said_before: str = ""
    """Words that need no recognising: typed ones, or an earlier part that the robot began to answer too soon."""
    words: str = ""
    spans: list[Span] = field(default_factory=list)
    talking_since: float | None = None
    settled: bool = False
    """`words` covers all their speech."""
    failed: bool = False
    extra_s: float = 0.0
    late: bool = False
    _ordered_at: float = 0.0
    _final: bool = False
    _unreported: float | None = None

    @property
    def text(self) -> str:
        return f"{self.said_before} {self.words}".strip()

    @property
    def deadline(self) -> float:
        return self.end + self.manner.pause_s + self.extra_s

    def is_pausing(self, now: float) -> bool:
        return self.talking_since is None and (now - self.end >= SHORTEST_PAUSE_S or not self.spans)

    def resume(self, onset: float) -> None:
        self.talking_since = onset
        self.settled = self._final = self.late = False
        self.extra_s = 0.0
        self._ordered_at = max(self._ordered_at, onset)
        if self._unreported is None:
            self._unreported = onset

    def stop(self, end: float, out: Outbox) -> None:
        if self.talking_since is not None:
            self.spans.append((self.talking_since, end))
            self.talking_since, self.end = None, end
            self._recognise(self.spans, out)

    def advance(self, out: Outbox) -> None:
        due = out.now - self._ordered_at >= RECOGNISE_EVERY_S and not out.awaits("recognise")
        if self.is_pausing(out.now):
            self.report_speech(out)
        elif due and self.talking_since is not None:
            self._recognise([*self.spans, (self.talking_since, out.now)], out)

    def report_speech(self, out: Outbox) -> None:
        if self._unreported is not None:
            out.note("speech", start=self._unreported, end=self.end if self.talking_since is None else out.now)
            self._unreported = None

    def recognised(self, result: Recognised, out: Outbox) -> None:
        changed = result.text != self.words
        self.words, self.failed, self.settled = result.text, False, self._final
        self.extra_s = result.extra_s if self.settled else 0.0
        if changed:
            out.note("transcript", text=self.text)

    def fail(self) -> None:
        self.failed, self.settled = True, self._final

    def _recognise(self, spans: list[Span], out: Outbox) -> None:
        self._ordered_at, self._final = out.now, self.talking_since is None
        out.order(lambda job: Recognise(job, tuple(spans), self._final, self.manner.pause_s, self.asked))
