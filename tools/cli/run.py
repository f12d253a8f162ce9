"""`aizuchi run`: a live session."""

import asyncio
import gc
import os
import signal
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Option

from aizuchi.models.errors import UserError
from aizuchi.robot_adapters.interface import Typed
from aizuchi.runtime.api import start_session
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.live import LiveSession
from aizuchi.tools.cli import options
from aizuchi.tools.cli.terminal import Terminal
from aizuchi.tools.console.server import Console


def run(
    scenario: options.ConfigArgument = None,
    config: options.ConfigOption = None,
    robot: options.RobotOption = None,
    character: options.Character = None,
    traits: options.Traits = None,
    seed: options.Seed = None,
    settings: options.Set = None,
    record: Annotated[Path | None, Option(metavar="DIR", help="Record each visitor in a folder in DIR.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the simulator's page.")] = False,
) -> None:
    """Hold a live conversation. Ctrl-C ends it."""
    source = options.config_source((scenario, config), character, traits, seed, settings, robot, record)
    # A long turn at the interpreter would starve the audio callbacks.
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_converse(source, not no_browser))
    # All is closed by now, and a download or a hung model must not keep the process alive.
    sys.stdout.flush()
    os._exit(0)


async def _converse(source: ConfigSource, open_browser: bool) -> None:
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with closing(Terminal()) as terminal:
        async with start_session(source.name, source.overrides, observer=terminal.show) as session:
            gc.freeze()  # Collecting the models' objects again and again would starve the callbacks too.
            settings = session.config.console
            async with Console(session, settings.host, settings.port, settings.token) as console:
                terminal.print(f"Console: {console.url}")
                if url := getattr(session.robot, "url", None):
                    terminal.print(f"Android: {url}")
                    if open_browser:
                        Thread(target=webbrowser.open, args=[url], daemon=True).start()
                _announce(session, terminal)
                await session.wait()


def _announce(session: LiveSession, terminal: Terminal) -> None:
    if session.config.record:
        terminal.print(f"Recording each visitor in {session.config.record}")
    if session.has_microphone:
        terminal.print("Listening. Speak, or press Ctrl-C to end.")
        return
    terminal.print("Listening for typed turns, since there is no microphone. Type a line, or press Ctrl-C to end.")
    loop = asyncio.get_running_loop()

    def take(line: str) -> None:
        try:
            session.command(Typed(line))
        except UserError as error:
            terminal.print(str(error))

    def read_lines() -> None:
        # A reader of its own: `sys.stdin` would still be locked by this thread as the interpreter exits.
        with open(sys.stdin.fileno(), errors="replace", closefd=False) as lines, suppress(RuntimeError):
            for line in lines:
                loop.call_soon_threadsafe(take, line)

    Thread(target=read_lines, name="keyboard", daemon=True).start()
