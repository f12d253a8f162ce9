"""All that the floor remembers of one visitor."""

from collections import deque
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from aizuchi.runtime.floor.manner import Talker
from aizuchi.runtime.responders.interface import Cue, Reply, Request, Turn

HISTORY_TURNS = 1000


@dataclass
class Visit:
    number: int
    seed: int
    quiet_since: float = 0.0
    history: deque[Turn] = field(default_factory=lambda: deque(maxlen=HISTORY_TURNS))
    state: Any = None
    turns: int = 0
    timeout_s: float | None = None
    alerted: bool = False
    """The operator has been alerted to the turn in progress."""

    @property
    def robot_said(self) -> str:
        return next((turn.text for turn in reversed(self.history) if turn.speaker == "robot"), "")

    def random(self, purpose: str) -> Random:
        """The same for every draft of a turn, so that a dropped draft changes nothing later."""
        return Random(f"{self.seed}/{self.number}/{self.turns}/{purpose}")

    def request(self, heard: str, cue: Cue, talker: Talker) -> Request:
        seed = self.random("reply").getrandbits(32)
        return Request(
            heard, tuple(self.history), cue, self.state, talker.traits, talker.amount, seed, pace=talker.pace
        )

    def remember(self, heard: str, said: str, reply: Reply | None) -> None:
        """`said` is the part of `reply` that was really spoken."""
        spoken: dict[Literal["person", "robot"], str] = {"person": heard, "robot": said}
        self.history.extend(Turn(speaker, text) for speaker, text in spoken.items() if text)
        self.turns += bool(heard)
        self.alerted = False
        self.timeout_s = reply.timeout_s if reply else None
        if reply:
            self.state = reply.state
