"""Starts a live session inside any asyncio program."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aizuchi.robot_adapters.interface import Robot
from aizuchi.robot_adapters.link import RobotLink
from aizuchi.robot_adapters.registry import create_robot
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.live import LiveSession
from aizuchi.runtime.observers import Observer
from aizuchi.runtime.parts import load_parts
from aizuchi.runtime.responders.interface import Responder


@asynccontextmanager
async def start_session(
    config: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    responder: Responder | None = None,
    robot: Robot | None = None,
    observer: Observer | None = None,
) -> AsyncIterator[LiveSession]:
    """`config` is a YAML file or a shipped scenario, and `overrides` has dotted keys, as `--set` does."""
    source = ConfigSource(config, overrides or {})
    settings = source.load()
    adapter = robot or create_robot(settings.robot.name, settings.robot.options)
    # The robot comes first, so that a wrong address is reported without waiting for the models.
    async with RobotLink(adapter) as link:
        loader = ThreadPoolExecutor(1, "loader")  # The loop's own would be waited for when Ctrl-C ends a download.
        loading = loader.submit(lambda: LiveSession(source, load_parts(settings, responder), adapter, link=link))
        loader.shutdown(wait=False)
        session = await asyncio.wrap_future(loading)
        if observer:
            session.observe(observer)
        async with session:
            yield session
