"""Carries the session's events to the console's pages, and their commands back."""

from collections import deque
from pathlib import Path
from typing import Self, get_args

from pydantic import TypeAdapter, ValidationError

from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.web import LOOPBACK, Message, Page, WebServer
from aizuchi.runtime.config import scenario_names
from aizuchi.runtime.operator import HoldToTalk, LoadScenario, OperatorCommand
from aizuchi.runtime.session import Session

DEFAULT_PORT = 8771
COMMANDS: dict[str, TypeAdapter[OperatorCommand]] = {
    command.__name__: TypeAdapter(command) for command in get_args(OperatorCommand)
}
STATES = {"visitor", "character", "status", "floor", "health", "draft"}
HISTORY = {"turn", "reply", "reply_end", "backchannel", "pause", "emotion", "alert"}
MAX_HISTORY = 300


class Console:
    def __init__(
        self, session: Session, host: str = LOOPBACK[0], port: int = DEFAULT_PORT, token: str | None = None
    ) -> None:
        self._session = session
        self._server = WebServer(
            Path(__file__).parent / "page",
            host,
            port,
            token,
            on_open=self._welcome,
            on_message=self._obey,
            on_close=self._let_go,
        )
        self._scenarios = list(scenario_names())
        self._states: dict[tuple[str, str | None], Message] = {}
        self._history: deque[Message] = deque(maxlen=MAX_HISTORY)
        self._holding: Page | None = None

    @property
    def url(self) -> str:
        return self._server.url

    async def __aenter__(self) -> Self:
        await self._server.start()
        self._unsubscribe = self._session.observe(self._pass_on)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._unsubscribe()
        await self._server.close()

    def _pass_on(self, event: Message) -> None:
        kind = event["type"]
        if kind == "visitor":
            self._history.clear()
            self._states.pop(("draft", None), None)
        if kind == "status":
            event = {**event, "lines": list(self._session.lines)}
        if kind in STATES:
            self._states[kind, event.get("part")] = event
        elif kind in HISTORY:
            self._history.append(event)
        self._server.broadcast(event)

    def _welcome(self, page: Page) -> None:
        states = sorted(self._states.values(), key=lambda event: event["type"] != "visitor")
        page.send({"type": "setup", "scenarios": self._scenarios, "events": [*states, *self._history]})

    def _obey(self, page: Page, message: Message) -> None:
        try:
            command = _read_command(message)
            # The session would also take a path, and a page must not be able to make it read files.
            if isinstance(command, LoadScenario) and command.name not in ("", *self._scenarios):
                raise UserError(f"There is no scenario {command.name!r}. Choose from {', '.join(self._scenarios)}.")
            self._session.command(command)
        except UserError as error:
            page.send({"type": "refused", "text": str(error)})
            return
        if isinstance(command, HoldToTalk):
            self._holding = page if command.pressed else None

    def _let_go(self, page: Page) -> None:
        """A tablet that drops off the network with the button down must not leave the microphone open."""
        if page is self._holding:
            self._obey(page, {"type": HoldToTalk.__name__, "pressed": False})


def _read_command(message: Message) -> OperatorCommand:
    name = str(message.get("type"))
    if name not in COMMANDS:
        raise UserError(f"There is no command {name[:40]!r}. Choose from {', '.join(COMMANDS)}.")
    try:
        return COMMANDS[name].validate_python(message)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"Cannot use the {problem['loc'][0]} of {name}. {problem['msg']}.") from error
