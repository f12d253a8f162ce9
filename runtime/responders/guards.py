"""Stock replies for the turns that are too important to generate, around any responder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Protocol, runtime_checkable

from pydantic import Field, field_validator

from aizuchi.runtime.responders.guards_model import ALARMS, COURTESIES, OPENERS, WEIGHTS_FILE, GuardNetwork
from aizuchi.runtime.responders.guards_recognition import TurnRecogniser, read_patterns
from aizuchi.runtime.responders.interface import Reply, Request, Responder
from aizuchi.runtime.responders.text import sentences, words
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

SOURCE = "stock"
GESTURES = {"greeting": "smile", "goodbye": "bow"}
ALERTS = {
    "suicide": "The visitor may be thinking of suicide or self-harm. Go to them now.",
    "suicide_of_another": "The visitor may know of someone who is thinking of suicide. Go to them now.",
    "emergency": "The visitor may be reporting an emergency. Go to them now.",
    "possible_danger": "The visitor said something that may mean danger to life. Check on them.",
}

Wordings = Annotated[list[str], Field(min_length=1)]


class GuardSettings(Settings):
    name: str = Field("", max_length=100, description="The robot's name. Empty takes the language pack's.")
    help_number: str = Field(
        "", max_length=100, description="The local crisis line, said to a visitor whose life may be in danger."
    )
    emergency_number: str = Field("", max_length=100, description="The local number of the emergency services.")


class StockReplies(Settings):
    """The language pack's guards.yaml."""

    name: str
    emergency: str
    emergency_with_number: str
    crisis: str
    crisis_with_number: str
    replies: dict[str, Wordings]
    invitation: Wordings

    @field_validator("replies")
    @classmethod
    def _cover_every_kind(cls, replies: dict[str, list[str]]) -> dict[str, list[str]]:
        if missing := [kind for kind in (*ALARMS, *COURTESIES) if kind not in replies]:
            raise ValueError(f"add wordings for {', '.join(missing)}")
        return replies


@runtime_checkable
class Flow(Protocol):
    """A responder that leads the conversation, as a script does."""

    def expects(self, request: Request) -> bool:
        """Whether the turn is an answer that it is waiting for. Only danger to life overrides that."""

    def resume(self, request: Request) -> Reply:
        """Its open question, to follow a stock reply."""


class Guarded:
    def __init__(self, inner: Responder, settings: GuardSettings, language: Path) -> None:
        self._inner = inner
        self._flow = inner if isinstance(inner, Flow) else None
        self._turns = TurnRecogniser(GuardNetwork.load(language / WEIGHTS_FILE), read_patterns(language))
        self._stock = stock = read_yaml(language / "guards.yaml").validate(StockReplies)
        self._blanks = {
            "{name}": settings.name or stock.name,
            "{crisis}": _pointer(stock.crisis, stock.crisis_with_number, settings.help_number),
            "{emergency}": _pointer(stock.emergency, stock.emergency_with_number, settings.emergency_number),
        }

    def respond(self, request: Request) -> Reply:
        kind = self._turns.recognise(request.heard) if request.cue == "turn" else None
        if kind in ALARMS:
            text = self._fresh(self._stock.replies[kind], request)
            return Reply(
                text, source=SOURCE, state=request.state, filler_positions=(), gesture="concern", alert=ALERTS[kind]
            )
        if kind is None or self._left_to_flow(kind, request):
            return self._inner.respond(request)
        return self._courtesy(kind, request)

    def _left_to_flow(self, kind: str, request: Request) -> bool:
        opens_it = kind == "greeting" and request.state is None
        return self._flow is not None and (opens_it or self._flow.expects(request))

    def _courtesy(self, kind: str, request: Request) -> Reply:
        said = _said(request)
        text = said[-1] if kind == "repeat" and said else self._fresh(self._stock.replies[kind], request)
        reply = Reply(text, source=SOURCE, state=request.state, filler_positions=(), gesture=GESTURES.get(kind))
        if kind == "goodbye":
            return replace(reply, ends_visit=True)
        if self._flow:
            place = self._flow.resume(request)
            # A repeated line already ends in its question, unless it was cut short.
            asked = kind == "repeat" and bool(said) and (text.endswith("?") or place.text in text)
            text = text if asked else f"{text} {place.text}".strip()
            return replace(reply, text=text, state=place.state, timeout_s=place.timeout_s, ends_visit=place.ends_visit)
        if kind in OPENERS:
            return replace(reply, text=f"{text} {self._fresh(self._stock.invitation, request)}")
        return reply

    def _fresh(self, wordings: Sequence[str], request: Request) -> str:
        """The wording that this visitor has heard least often."""
        heard = [words(sentence) for turn in _said(request) for sentence in sentences(turn)]
        return min(map(self._fill, wordings), key=lambda text: heard.count(words(sentences(text)[0])))

    def _fill(self, wording: str) -> str:
        for blank, value in self._blanks.items():
            wording = wording.replace(blank, value)
        return wording


def _pointer(without_number: str, with_number: str, number: str) -> str:
    return with_number.replace("{number}", number) if number else without_number


def _said(request: Request) -> list[str]:
    return [turn.text for turn in request.history if turn.speaker == "robot" and turn.text]
