"""A reply in the making: its words, then its sounds, one clause ahead of need."""

from collections import deque
from dataclasses import dataclass, field, replace
from random import Random

from aizuchi.runtime.floor.manner import Manner
from aizuchi.runtime.floor.messages import Synthesise
from aizuchi.runtime.floor.outbox import Outbox
from aizuchi.runtime.responders.interface import Reply
from aizuchi.runtime.speaking.clauses import CLAUSE_GAP_S, Clause, split_clauses
from aizuchi.runtime.speaking.sound import Sound

CLAUSES_AHEAD = 2


@dataclass(frozen=True)
class Piece:
    sound: Sound
    gap_s: float = CLAUSE_GAP_S
    filler: bool = False
    filler_position: bool = False


@dataclass
class Draft:
    manner: Manner
    random: Random
    heard: str | None = None
    """The words that it answers. None for an opening, a time-out or the operator's line."""
    reply: Reply | None = None
    text: str = ""
    writing: bool = True
    pieces: deque[Piece] = field(default_factory=deque)
    _unvoiced: deque[Clause] = field(default_factory=deque)
    _filled: bool = False
    _unfinished: Sound | None = None

    @property
    def voiced_all(self) -> bool:
        return not (self.writing or self._unvoiced)

    @property
    def exhausted(self) -> bool:
        return self.voiced_all and not self.pieces

    @property
    def stage(self) -> str:
        return "synthesise" if self._unvoiced else "respond"

    def begin(self, reply: Reply, more: bool = False) -> None:
        self.reply, self.text = reply, reply.text
        self._add(reply.text, reply.filler_positions, more)

    def extend(self, text: str, more: bool) -> None:
        self.text = f"{self.text} {text}".strip()
        self._add(text, None, more)

    def voice(self, out: Outbox) -> None:
        if self._unvoiced and len(self.pieces) < CLAUSES_AHEAD and not out.awaits("synthesise"):
            out.order(lambda job: Synthesise(job, self._unvoiced[0].text))

    def voiced(self, sound: Sound, more: bool) -> None:
        known, self._unfinished = sound is self._unfinished, sound if more else None
        if known:
            return
        clause = self._unvoiced.popleft()
        if clause.filler_position and self.random.random() < self.manner.filler:
            self.fill()
        self._filled = False
        if sound.duration:
            self.pieces.append(Piece(sound, clause.gap_s, filler_position=clause.filler_position))

    def fill(self) -> None:
        if self.manner.fillers and not self._filled:
            self._filled = True
            self.pieces.append(Piece(self.random.choice(self.manner.fillers), filler=True))

    def apologise(self, state: object) -> None:
        """The apology replaces all that is not yet spoken, and the responder's state stays as it was."""
        self.text = self.manner.apology.text
        self.reply = replace(self.reply or Reply(""), source="stock", state=state, ends_visit=False, gesture=None)
        self.writing = False
        self._unvoiced.clear()
        self.pieces = deque([Piece(self.manner.apology)])

    def _add(self, text: str, filler_positions: tuple[int, ...] | None, more: bool) -> None:
        self._unvoiced.extend(split_clauses(text, filler_positions, self.manner.abbreviations))
        self.writing = more
