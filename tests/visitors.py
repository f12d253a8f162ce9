"""A typed visitor for any responder, and a stand-in for Emo-HRED."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import aizuchi.configs
from aizuchi.runtime.responders.interface import Reply, Request, Responder, Turn

CONFIGS = Path(aizuchi.configs.__file__).parent
ENGLISH = CONFIGS / "languages" / "en"


class Counting:
    """Numbers its replies, which shows whether its state came back to it."""

    def respond(self, request):
        count = (request.state or 0) + 1
        return Reply(f"Free {count}. And then?" if request.cue == "turn" else "", source="free", state=count)


@dataclass
class Visitor:
    responder: Responder
    options: dict[str, Any] = field(default_factory=dict)
    history: tuple[Turn, ...] = ()
    state: Any = None

    def says(self, heard, cue="turn"):
        reply = self.responder.respond(Request(heard, self.history, cue, self.state, **self.options))
        reply = replace(reply, rest=list(reply.rest))
        turns = Turn("person", heard), Turn("robot", " ".join([reply.text, *reply.rest]))
        self.history += tuple(turn for turn in turns if turn.text)
        self.state = reply.state
        return reply

    def arrives(self):
        return self.says("", "opening")

    def waits(self):
        return self.says("", "timeout")
