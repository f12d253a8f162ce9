"""A session in virtual time, for replays and tests: it runs as fast as it is fed, and the same way every time."""

from collections.abc import Callable

from aizuchi.models.audio import FRAME, Samples
from aizuchi.robot_adapters.interface import Command, Say, Stop
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.floor import messages as m
from aizuchi.runtime.jobs import VirtualJobs
from aizuchi.runtime.operator import NewVisitor
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.session import Session
from aizuchi.runtime.timeline import SILENCE

LEAD_S = 0.03
"""Stands for a sound card's round trip."""


class VirtualSession(Session):
    def __init__(
        self,
        source: ConfigSource,
        parts: Parts,
        tell_robot: Callable[[Command], None] = lambda command: None,
        half_duplex: bool = False,
    ) -> None:
        super().__init__(source, source.load(), parts, half_duplex)
        self._robot = tell_robot
        self._jobs = VirtualJobs(self._work, self._deliver)

    @property
    def waiting(self) -> bool:
        """Nobody holds the floor, and no reply is on its way."""
        return self._floor.waiting

    def start(self) -> None:
        self._feed(NewVisitor())

    def hear(self, frame: Samples = SILENCE) -> Samples:
        """Lets 10 ms pass, and returns the robot's sound in them."""
        robot = self._playlist.render(self.now, FRAME)
        self._step(frame, robot)
        self._jobs.advance(self.now)
        return robot

    def close(self) -> None:
        self._feed(Stop())
        if self._recorder:
            self._recorder.close()

    def _submit(self, job: m.Job) -> None:
        self._jobs.submit(job, self.now)

    def _play(self, order: m.Play) -> None:
        sound = order.sound
        start = self._playlist.place(order.id, sound, order.start, self._volume)
        self._robot(Say(order.id, sound.text, sound.samples, sound.rate, start, sound.phonemes))
        self._feed(m.SoundStarted(order.id, start))

    def _tell_robot(self, command: Command) -> None:
        self._robot(command)

    def lead_s(self) -> float:
        return LEAD_S
