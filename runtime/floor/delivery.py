"""A reply being spoken: one sound at a time, which can be held and taken up again from the same word."""

from dataclasses import dataclass, field, replace

from aizuchi.robot_adapters.interface import Express, Look, Nod, Stop
from aizuchi.runtime.floor.draft import Draft, Piece
from aizuchi.runtime.floor.messages import Play
from aizuchi.runtime.floor.outbox import Outbox
from aizuchi.runtime.floor.person import PersonTurn

ORDER_AHEAD_S = 0.02
"""A sound is ordered as late as this allows, so that the person can still go on without being spoken over."""
LOOK_AWAY = Look(yaw=0.3, pitch=-0.08)
GESTURES: dict[str, Nod | Look | Express] = {
    "nod": Nod(0.6),
    "bow": Nod(1.0),
    "look_away": LOOK_AWAY,
    "smile": Express(0.8, 0.3),
    "concern": Express(-0.5, -0.1),
}


@dataclass
class Playing:
    id: int
    piece: Piece
    start: float

    @property
    def end(self) -> float:
        return self.start + self.piece.sound.duration


@dataclass
class Delivery:
    draft: Draft
    answers: PersonTurn | None
    next_start: float
    start: float | None = None
    playing: Playing | None = None
    held_since: float | None = None
    heard: list[str] = field(default_factory=list)
    _announced: bool = False

    @property
    def finished(self) -> bool:
        return self.playing is None and self.draft.exhausted

    @property
    def remaining_s(self) -> float:
        """While held. Infinite if the reply is not yet begun, or not all voiced."""
        known = self.draft.voiced_all and self._announced
        return sum(piece.sound.duration for piece in self.draft.pieces) if known else float("inf")

    def advance(self, out: Outbox) -> None:
        self.held_since = None
        if self.draft.reply and not self._announced:
            self._announce(out)
        if not self.playing and self.draft.pieces and out.soonest + ORDER_AHEAD_S >= self.next_start:
            piece = self.draft.pieces.popleft()
            self.playing = Playing(next(out.numbers), piece, max(self.next_start, out.soonest))
            out.do(Play(self.playing.id, piece.sound, self.playing.start))
            if self.draft.exhausted:
                out.do(Look())

    def started(self, start: float, out: Outbox) -> None:
        if self.playing:
            self.playing.start = start
        if self.start is None:
            self.start = start
            if turn := self.answers:
                wanted, extra, kept = (round(s * 1000) for s in (turn.manner.pause_s, turn.extra_s, start - turn.end))
                out.note("pause", wanted_ms=wanted, extra_ms=extra, kept_ms=kept)

    def ended(self, end: float, out: Outbox) -> None:
        if playing := self.playing:
            self._spoke(playing, playing.piece.sound.text, end, out)
            self.next_start = end + playing.piece.gap_s

    def hold(self, out: Outbox) -> None:
        if self.held_since is None:
            self.held_since = out.now
        if playing := self.playing:
            out.do(Stop())
            heard, rest = playing.piece.sound.split(out.soonest - playing.start)
            self._spoke(playing, heard, min(out.soonest, playing.end), out)
            if rest and not playing.piece.filler:
                position = playing.piece.filler_position and out.soonest <= playing.start
                self.draft.pieces.appendleft(replace(playing.piece, sound=rest, filler_position=position))

    def _spoke(self, playing: Playing, text: str, end: float, out: Outbox) -> None:
        piece, self.playing = playing.piece, None
        if text and not piece.filler:
            self.heard.append(text)
        if end > playing.start:
            flags = {"filler": piece.filler, "filler_position": piece.filler_position}
            out.note("clause", text=text, start=playing.start, end=end, **flags)

    def _announce(self, out: Outbox) -> None:
        reply, self._announced = self.draft.reply, True
        assert reply
        out.note("reply", text=self.draft.text, source=reply.source)
        if reply.emotion:
            out.note("emotion", valence=reply.emotion[0], arousal=reply.emotion[1])
            out.do(Express(*reply.emotion))
        if reply.gesture in GESTURES:
            out.do(GESTURES[reply.gesture])
