"""`aizuchi run`: a live session."""

import asyncio
import gc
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
from aizuchi.robot_adapters.registry import create_robot
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.live import LiveSession
from aizuchi.runtime.parts import load_parts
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
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_converse(source, not no_browser))
    gc.unfreeze()


async def _converse(source: ConfigSource, open_browser: bool) -> None:
    config = source.load()
    robot = create_robot(config.robot.name, config.robot.options)
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    session = LiveSession(source, load_parts(config), robot)
    # Collecting the models' objects again and again, or a long turn at the interpreter, would starve the callbacks.
    gc.freeze()
    sys.setswitchinterval(0.001)
    with suppress(NotImplementedError):  # Windows has no such handlers.
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
    with closing(Terminal()) as terminal:
        session.observe(terminal.show)
        async with session, Console(session, config.console.host, config.console.port, config.console.token) as console:
            terminal.print(f"Console: {console.url}")
            if url := getattr(robot, "url", None):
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
