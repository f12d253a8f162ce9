"""What a responder is asked, and what it answers.

A responder keeps nothing between calls. The session drafts replies early and drops most of them, so whatever must be
remembered travels in `Reply.state` and comes back in `Request.state` only if that reply was really spoken.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

Cue = Literal["turn", "opening", "timeout"]


@dataclass(frozen=True)
class Turn:
    speaker: Literal["person", "robot"]
    text: str


@dataclass(frozen=True)
class Request:
    heard: str
    """The person's turn. Empty unless `cue` is "turn"."""
    history: tuple[Turn, ...] = ()
    """What was really said to and by this visitor before `heard`, oldest first."""
    cue: Cue = "turn"
    """"opening" is asked once for each visitor, "timeout" when `Reply.timeout_s` ran out. Empty text declines."""
    state: Any = None
    traits: tuple[float, float, float] = (0.5, 0.0, 0.5)
    """Extroversion, instability and politeness."""
    utterance_amount: float = 0.5
    seed: int = 0
    """The same for every draft of one turn."""
    stale: Callable[[], bool] = lambda: False
    """True once nobody waits for this draft, so that slow work can stop."""
    pace: float = 1.0
    """How many words this character says in the time that the plain voice takes for one. Fillers lower it."""


@dataclass(frozen=True)
class Reply:
    text: str
    rest: Iterable[str] = ()
    """Sentences still being written. The session speaks `text` meanwhile."""
    source: str = ""
    """Who wrote it: a responder's kind, "stock" or "operator"."""
    state: Any = None
    filler_positions: tuple[int, ...] | None = None
    """Offsets in `text` at which a filler may stand. None means the start of every clause."""
    emotion: tuple[float, float] | None = None
    """Valence and arousal of the dialogue, each from -1 to 1."""
    gesture: str | None = None
    alert: str | None = None
    """Something the operator must know."""
    timeout_s: float | None = None
    """Ask again with the "timeout" cue if the person says nothing for this long."""
    ends_visit: bool = False


class Responder(Protocol):
    def respond(self, request: Request) -> Reply:
        """Called on a worker thread, so it may block."""
