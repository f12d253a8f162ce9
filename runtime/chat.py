"""A conversation in text alone: the responder and the visit's memory, with no floor to wait for."""

from collections.abc import Callable

from aizuchi.runtime.config import Config
from aizuchi.runtime.floor.visit import Visit
from aizuchi.runtime.persona import session_controls, talker
from aizuchi.runtime.responders.build import build_dialogue
from aizuchi.runtime.responders.interface import Cue


class Chat:
    def __init__(self, config: Config, alert: Callable[[str], None] = lambda text: None) -> None:
        self._config, self._alert = config, alert
        self._talker = talker(config, session_controls(config))
        self._responder = build_dialogue(config).responder
        self._visit = Visit(0, config.seed)

    def begin(self) -> str:
        """Starts afresh, and gives the scenario's opening line if it has one."""
        self._new_visit()
        return self._ask("", "opening")

    def answer(self, text: str) -> str:
        return self._ask(text, "turn")

    def _ask(self, heard: str, cue: Cue) -> str:
        reply = self._responder.respond(self._visit.request(heard, cue, self._talker))
        said = " ".join([reply.text, *reply.rest])
        self._visit.remember(heard, said, reply)
        if reply.alert:
            self._alert(reply.alert)
        if reply.ends_visit:
            self._new_visit()
        return said

    def _new_visit(self) -> None:
        self._visit = Visit(self._visit.number + 1, self._config.seed)
