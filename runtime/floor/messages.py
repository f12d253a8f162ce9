"""The floor's whole vocabulary: the events that it takes and the actions that it gives. Times are seconds."""

from dataclasses import dataclass
from typing import Any

from aizuchi.robot_adapters.interface import Express, Look, Nod, Stop, Typed
from aizuchi.runtime.floor.manner import Manner
from aizuchi.runtime.operator import Approve, NewVisitor, Speak, Wizard
from aizuchi.runtime.responders.interface import Reply, Request
from aizuchi.runtime.speaking.sound import Sound

Span = tuple[float, float]


@dataclass(frozen=True)
class Tick:
    lead_s: float = 0.0
    """How far ahead a sound must be ordered to start on time."""
    stirring: bool = False
    """A sound has just begun that may turn out to be speech."""
    holding: bool = False
    """The talk button is down, so the turn is not over."""


@dataclass(frozen=True)
class SpeechStarted:
    onset: float


@dataclass(frozen=True)
class SpeechStopped:
    end: float


@dataclass(frozen=True)
class BackchannelCue:
    """The backchannel model's probability has reached the character's threshold."""


@dataclass(frozen=True)
class Recognised:
    job: int
    text: str
    extra_s: float = 0.0
    """How much longer to wait, because the turn sounds unfinished."""


@dataclass(frozen=True)
class Responded:
    job: int
    reply: Reply
    more: bool = False


@dataclass(frozen=True)
class Continued:
    """A further sentence of a reply that is still being written."""

    job: int
    text: str
    more: bool


@dataclass(frozen=True)
class Synthesised:
    job: int
    sound: Sound
    more: bool = False
    """The sound can be played, but the voice is still filling in its end."""


@dataclass(frozen=True)
class Failed:
    job: int
    cause: str


@dataclass(frozen=True)
class SoundStarted:
    id: int
    start: float


@dataclass(frozen=True)
class SoundEnded:
    id: int
    end: float


@dataclass(frozen=True)
class MouthChanged:
    """Whether the loudspeaker or robot can make a sound."""

    ok: bool


@dataclass(frozen=True)
class MicrophoneLost:
    pass


Result = Recognised | Responded | Continued | Synthesised | Failed
Heard = SpeechStarted | SpeechStopped | BackchannelCue | MicrophoneLost
Progress = SoundStarted | SoundEnded | MouthChanged
Event = Tick | Heard | Result | Progress | Manner | Typed | Speak | Approve | Wizard | Stop | NewVisitor


@dataclass(frozen=True)
class Recognise:
    job: int
    spans: tuple[Span, ...]
    """All the speech of the turn so far."""
    silent: bool
    """The person has stopped, so a reply may be waiting on this."""
    pause_s: float
    asked: str


@dataclass(frozen=True)
class Respond:
    job: int
    request: Request


@dataclass(frozen=True)
class Synthesise:
    job: int
    text: str


@dataclass(frozen=True)
class Play:
    id: int
    sound: Sound
    start: float


@dataclass(frozen=True)
class Note:
    """An event for observers, as docs/recordings.md lists them."""

    type: str
    fields: dict[str, Any]


Job = Recognise | Respond | Synthesise
Action = Job | Play | Stop | Nod | Look | Express | Note
STAGES = {Recognise: "recognise", Respond: "respond", Synthesise: "synthesise"}
