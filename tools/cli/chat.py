"""`aizuchi chat`: typed turns, with no sound and no waiting."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from aizuchi.models.errors import UserError
from aizuchi.runtime.chat import Chat
from aizuchi.runtime.config import MAX_TEXT
from aizuchi.tools.cli import options
from aizuchi.tools.cli.terminal import printable


def chat(
    scenario: options.ConfigArgument = None,
    config: options.ConfigOption = None,
    character: options.Character = None,
    traits: options.Traits = None,
    seed: options.Seed = None,
    settings: options.Set = None,
) -> None:
    """Type to the robot. An empty line starts afresh. When piped, each line gets one line of reply."""
    source = options.config_source((scenario, config), character, traits, seed, settings)
    conversation = Chat(source.load(), alert=lambda text: print(f"ALERT {text}", file=sys.stderr))
    piped = not sys.stdin.isatty()

    def begin() -> None:
        if opening := conversation.begin():
            # In a pipe, stdout holds exactly one line for each line in.
            print(printable(opening), file=sys.stderr if piped else sys.stdout)

    begin()
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        for line in _piped_lines() if piped else iter(lambda: input("> "), None):
            if len(line) > MAX_TEXT:
                raise UserError(f"A line has more than {MAX_TEXT} characters, the limit for a turn. Shorten it.")
            if line.strip():
                print(printable(conversation.answer(" ".join(line.split()))), flush=True)
            else:
                begin()


def _piped_lines() -> Iterator[str]:
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    return (line.rstrip("\n") for line in iter(lambda: lines.readline(MAX_TEXT + 1), ""))
