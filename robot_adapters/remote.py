"""What the adapters for robots across a network share: address, options, background work and a tidy close."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from aizuchi.robot_adapters.interface import Finished, Health, Robot, RobotError, Say, cause_of
from aizuchi.robot_adapters.safety import plain_text

REST_S = 0.6


class Options(BaseModel):
    """The config's `robot.options`. Each adapter adds its own."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    latency_ms: float | None = None

    @field_validator("speech", mode="before", check_fields=False)
    @classmethod
    def _any_case(cls, speech: object) -> str:
        return str(speech).lower()


SomeOptions = TypeVar("SomeOptions", bound=Options)


class RemoteRobot(Robot):
    """`connect` puts whatever it opens on `held`, and gives its long-running work to `watch`."""

    def __post_init__(self) -> None:
        self.held = AsyncExitStack()
        self._tasks: set[asyncio.Task[None]] = set()

    def read_options(self, schema: type[SomeOptions]) -> SomeOptions:
        try:
            return schema.model_validate(dict(self.options))
        except ValidationError as error:
            first = error.errors()[0]
            unknown = first["type"] == "extra_forbidden"
            fix = f"The options are {', '.join(schema.model_fields)}" if unknown else first["msg"]
            raise RobotError(f"robot.options.{first['loc'][0]} does not suit {self.label}. {fix}.") from error

    def read_address(self, default_port: int) -> tuple[str, int]:
        """HOST[:PORT], also when pasted as a URL. `address` becomes its full form."""
        try:
            parts = urlsplit(self.address if "//" in self.address else f"//{self.address}")
            host, port = parts.hostname or "127.0.0.1", default_port if parts.port is None else parts.port
        except ValueError as error:
            example = f"{type(self).__name__.lower()}:192.168.1.20:{default_port}"
            raise RobotError(f"Cannot read the address of {self.label}. Give it like {example}.") from error
        self.address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        return host, port

    async def say(self, speech: Say) -> None:
        if self.capabilities.speech == "audio":
            await self.play(speech)
        elif self.capabilities.speech == "text":
            if words := plain_text(speech.text):
                await self.speak(speech.id, words)
            else:
                self.report(Finished(speech.id))

    async def play(self, speech: Say) -> None:
        """Start playing our samples."""

    async def speak(self, speech_id: int, words: str) -> None:
        """Start saying `words`, which are free of markup, in the robot's own voice."""

    def watch(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run `work` until `close`. If it raises, the connection counts as lost."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if task in self._tasks and isinstance(error, Exception):
            self.report(Health(False, cause_of(error)))
        self._tasks.discard(task)

    def rest_on_close(self, rest: Callable[[], Awaitable[None]]) -> None:
        """`rest` makes the robot silent and safe. It runs before what is held so far is let go."""

        async def try_to_rest() -> None:
            with suppress(Exception):
                async with asyncio.timeout(REST_S):
                    await rest()

        self.held.push_async_callback(try_to_rest)

    async def close(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()
        await self.held.pop_all().aclose()


def on_this_loop(callback: Callable[..., object]) -> Callable[..., None]:
    """`callback` in a form that an SDK's own thread may call, even after the loop has closed."""
    loop = asyncio.get_running_loop()

    def hand_over(*arguments: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(callback, *arguments)

    return hand_over
