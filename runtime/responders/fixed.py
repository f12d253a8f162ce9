"""The same answer to every turn, for sound checks."""

from dataclasses import dataclass

from aizuchi.runtime.responders.interface import Reply, Request


@dataclass(frozen=True)
class FixedResponder:
    text: str

    def respond(self, request: Request) -> Reply:
        return Reply(self.text if request.cue == "turn" else "", source="fixed")
