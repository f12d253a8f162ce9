"""Where a backchannel that the model asks for may really go."""

from dataclasses import dataclass
from random import Random

from aizuchi.robot_adapters.interface import Nod, Stop
from aizuchi.runtime.floor.delivery import Playing
from aizuchi.runtime.floor.draft import Piece
from aizuchi.runtime.floor.messages import Play
from aizuchi.runtime.floor.outbox import Outbox
from aizuchi.runtime.floor.person import PersonTurn

EARLIEST_S, LATEST_S = 0.12, 0.45
"""The part of a pause in which one may start."""
CLEAR_OF_REPLY_S, CLEAR_SHARE = 0.38, 0.28
"""The silence between one and the reply. A quick character leaves only this share of its pause, or none would fit."""
APART_S = 1.0


@dataclass
class Backchannels:
    playing: Playing | None = None
    _last_start: float = -APART_S
    _last_text: str = ""

    def cue(self, turn: PersonTurn, random: Random, out: Outbox) -> None:
        in_pause = turn.talking_since is None and EARLIEST_S <= out.now - turn.end <= LATEST_S
        if self.playing or not (in_pause and turn.text) or out.now - self._last_start < APART_S:
            return
        # One that ran into the reply would sound like its start, and spoil the pause.
        room_s = turn.deadline - min(CLEAR_OF_REPLY_S, CLEAR_SHARE * turn.manner.pause_s) - out.soonest
        fitting = [sound for sound in turn.manner.backchannels if sound.duration <= room_s]
        if not fitting and not turn.settled:
            return  # The pause may yet be lengthened.
        self._last_start = out.now
        out.do(Nod(random.uniform(0.35, 0.65)))
        if fitting:
            sound = random.choice([sound for sound in fitting if sound.text != self._last_text] or fitting)
            self._last_text = sound.text
            self.playing = Playing(next(out.numbers), Piece(sound), out.soonest)
            out.do(Play(self.playing.id, sound, self.playing.start))

    def ended(self, end: float, out: Outbox) -> None:
        if self.playing and end > self.playing.start:
            out.note("backchannel", text=self.playing.piece.sound.text, start=self.playing.start, end=end)
        self.playing = None

    def stop(self, out: Outbox) -> None:
        if self.playing:
            out.do(Stop())
            self.ended(out.soonest, out)
