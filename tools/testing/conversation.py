"""A whole session in virtual time: the test plays the person."""

import asyncio
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any

from aizuchi.robot_adapters.interface import Command, Express, Look, Nod, Notify, Robot, Say, Stop
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.operator import OperatorCommand
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.recording import Event
from aizuchi.runtime.responders.build import build_dialogue
from aizuchi.runtime.responders.interface import Responder
from aizuchi.runtime.virtual import VirtualSession
from aizuchi.tools.testing.stand_ins import StandInHearing, StandInVoice

ADAPTER_TIMEOUT_S = 10


@dataclass(frozen=True)
class Spoken:
    text: str
    """What was heard of the reply, without its fillers."""
    start: float
    end: float
    pause_ms: int | None
    """The silence before it. None if it answered no turn."""
    interrupted: bool


class Conversation:
    def __init__(
        self,
        config: str | Path | None = None,
        overrides: Mapping[str, Any] | None = None,
        responder: Responder | None = None,
        robot: Robot | None = None,
    ) -> None:
        self.events: list[Event] = []
        self.said: list[Spoken] = []
        self.did: list[tuple[float, Command]] = []
        """Each order to the robot, and when it was given."""
        self._hearing = StandInHearing()
        self._reply: list[Event] = []
        source = ConfigSource(config, overrides or {})
        parts = Parts(self._hearing, StandInVoice(), build_dialogue(source.load(), responder))
        self._adapter = _Adapter(robot) if robot else None
        self.session = VirtualSession(source, parts, self._tell_robot, bool(robot and robot.capabilities.half_duplex))
        self.session.observe(self._observe)
        self.session.start()

    @property
    def now(self) -> float:
        return self.session.now

    def say(self, text: str, seconds: float | None = None) -> None:
        """The person speaks, by default for 0.3 s a word, and time moves to the end of their speech."""
        self.wait(self._hearing.say(text, seconds).end - self.now)

    def wait(self, seconds: float) -> None:
        until = self.now + seconds - 1e-6
        while self.now < until:
            self.session.hear()

    def wait_for(self, kind: str, within_s: float = 120) -> Event:
        """Time moves on to the next event of that type."""
        seen, give_up = len(self.events), self.now + within_s
        while self.now < give_up:
            self.session.hear()
            if found := [event for event in self.events[seen:] if event["type"] == kind]:
                return found[0]
            seen = len(self.events)
        raise AssertionError(f"No '{kind}' event came within {within_s} s.")

    def reply(self, within_s: float = 120) -> Spoken:
        """Time moves on to the end of the robot's next reply, or of the one under way."""
        self.wait_for("reply_end", within_s)
        return self.said[-1]

    def command(self, command: OperatorCommand) -> None:
        self.session.command(command)

    def close(self) -> None:
        self.session.close()
        if self._adapter:
            self._adapter.close()

    def _tell_robot(self, command: Command) -> None:
        if not isinstance(command, Notify):
            self.did.append((self.now, command))
        if self._adapter:
            self._adapter.tell(command)

    def _observe(self, event: Event) -> None:
        if event["type"] != "tick":
            self.events.append(event)
        if event["type"] in ("pause", "clause"):
            self._reply.append(event)
        elif event["type"] == "reply_end":
            clauses = [e for e in self._reply if e["type"] == "clause"] or [{"start": self.now, "end": self.now}]
            pause_ms = self._reply[0].get("kept_ms") if self._reply else None
            self.said.append(
                Spoken(event["text"], clauses[0]["start"], clauses[-1]["end"], pause_ms, event["interrupted"])
            )
            self._reply = []


class _Adapter:
    """Runs an adapter on a loop of its own. Virtual time waits for each call, and errors reach the test."""

    def __init__(self, robot: Robot) -> None:
        self._robot, self._loop = robot, asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(robot.connect())

    def tell(self, command: Command) -> None:
        robot = self._robot
        match command:
            case Say():
                self._call(robot.say(command))
            case Stop():
                self._call(robot.stop())
            case Nod():
                self._call(robot.nod(command))
            case Look():
                self._call(robot.look(command))
            case Express():
                self._call(robot.express(command))
            case Notify():
                self._call(robot.notify(command.event))

    def close(self) -> None:
        self._call(self._robot.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _call(self, call: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(call, self._loop).result(ADAPTER_TIMEOUT_S)
