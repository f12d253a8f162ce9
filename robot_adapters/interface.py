"""What a robot is told, what it reports, and the class that an adapter extends."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray


class RobotError(Exception):
    """The robot cannot be used. The message is one line that names it, its address and what to check."""


def cause_of(error: Exception) -> str:
    """A failure as a few words that fit inside such a message."""
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return os.strerror(error.errno).lower()
    return " ".join(str(error).split()).rstrip(".") or type(error).__name__


@dataclass(frozen=True)
class Capabilities:
    speech: Literal["loudspeaker", "audio", "text"] = "loudspeaker"
    """Who makes the sound: the session's sound card, the robot from our samples, or the robot in its own voice."""
    microphone: bool = False
    """It reports `Audio`, which the session hears in place of a sound card."""
    cancels_echo: bool = False
    latency_s: float = 0.0
    """From `say` to the first sound, when the robot makes it."""
    nod: bool = False
    gaze: bool = False
    expression: bool = False

    @property
    def half_duplex(self) -> bool:
        """We cannot cancel the echo of a voice whose samples we do not have."""
        return self.speech == "text" and not self.cancels_echo


@dataclass(frozen=True)
class Phoneme:
    symbol: str
    """IPA."""
    start: float
    end: float
    """Seconds from the first sample."""


@dataclass(frozen=True, eq=False)
class Say:
    """One clause, filler or backchannel. The next comes only after this one has ended or been stopped."""

    id: int
    text: str
    samples: NDArray[np.float32]
    """Mono. A robot with its own voice can take their length as an estimate."""
    rate: int
    start: float
    """When the first sample should sound, on `time.monotonic`."""
    phonemes: tuple[Phoneme, ...] = ()

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate


@dataclass(frozen=True)
class Stop:
    """Fall silent now."""


@dataclass(frozen=True)
class Nod:
    depth: float = 0.5
    """0 to 1."""


@dataclass(frozen=True)
class Look:
    """Radians from the person's face. Yaw is positive to the robot's left, and pitch downwards."""

    yaw: float = 0.0
    pitch: float = 0.0


@dataclass(frozen=True)
class Express:
    valence: float = 0.0
    arousal: float = 0.0
    """Each from -1 to 1."""


@dataclass(frozen=True)
class Notify:
    """An event of the dialogue, as a recording holds it, for robots that show or publish them."""

    event: Mapping[str, Any]


Command = Say | Stop | Nod | Look | Express | Notify


@dataclass(frozen=True)
class Started:
    id: int


@dataclass(frozen=True)
class Finished:
    """The speech ended, was stopped or was dropped. A robot with its own voice must report it."""

    id: int


@dataclass(frozen=True, eq=False)
class Audio:
    """The robot's microphone: mono, in blocks of any length."""

    samples: NDArray[np.float32]
    rate: int


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Health:
    """An adapter reports `ok=False` when it finds its connection gone."""

    ok: bool
    detail: str = ""


Report = Started | Finished | Audio | Typed | Health


@dataclass
class Robot:
    """An adapter overrides what its robot can do. Each method sends its order and returns; none waits for the robot
    to finish moving or speaking."""

    address: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The config's `robot.options`."""
    report: Callable[[Report], None] = lambda report: None
    """Call it on the event loop's thread."""

    advice: ClassVar[str] = "Check that it is switched on, and the address."
    """What an operator should check when `connect` fails."""

    def __post_init__(self) -> None:
        """Check the address and options, and import the robot's SDK. Raise `RobotError` if one is wrong."""

    @property
    def label(self) -> str:
        """How messages name this robot."""
        name = type(self).__name__.lower()
        return f"{name} at {self.address}" if self.address else name

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities()

    async def connect(self) -> None:
        """Called again, after `close`, whenever the connection was lost."""

    async def say(self, speech: Say) -> None:
        """A robot that makes the sound starts at once. With "loudspeaker" speech this only serves the lips."""

    async def stop(self) -> None: ...

    async def nod(self, nod: Nod) -> None: ...

    async def look(self, look: Look) -> None: ...

    async def express(self, expression: Express) -> None: ...

    async def notify(self, event: Mapping[str, Any]) -> None: ...

    async def close(self) -> None:
        """Leave the robot silent and in a safe pose, if it can be reached, and let go of it."""
