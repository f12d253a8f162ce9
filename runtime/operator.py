"""What an operator can tell a session, through `Session.command`."""

from dataclasses import dataclass

from aizuchi.robot_adapters.interface import Nod, Stop, Typed


@dataclass(frozen=True)
class SetTraits:
    """Takes effect on the next turn."""

    traits: tuple[float, float, float]


@dataclass(frozen=True)
class SetVolume:
    volume: float
    """0 to 1."""


@dataclass(frozen=True)
class Mute:
    """While muted, the robot hears nothing and nothing of the microphone is recorded."""

    on: bool


@dataclass(frozen=True)
class HoldToTalk:
    """With `hearing.hold_to_talk`, the robot hears only while this is pressed."""

    pressed: bool


@dataclass(frozen=True)
class NewVisitor:
    pass


@dataclass(frozen=True)
class LoadScenario:
    """Starts a new visit with a shipped scenario, or with "" the session's own config read afresh."""

    name: str = ""


@dataclass(frozen=True)
class DeleteRecording:
    """Deletes this visitor's recording, and records no more of their visit."""


@dataclass(frozen=True)
class Wizard:
    """While on, each reply is a `draft` event that waits for `Approve` or `Speak`."""

    on: bool


@dataclass(frozen=True)
class Approve:
    pass


@dataclass(frozen=True)
class Speak:
    """The operator's own line, in place of whatever the robot is saying or has drafted."""

    text: str


OperatorCommand = (
    SetTraits
    | SetVolume
    | Mute
    | HoldToTalk
    | NewVisitor
    | LoadScenario
    | DeleteRecording
    | Wizard
    | Approve
    | Speak
    | Stop
    | Nod
    | Typed
)
