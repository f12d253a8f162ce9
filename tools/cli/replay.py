"""`aizuchi replay`: an audio file or a recording, through the same floor as a live session."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aizuchi.runtime import replay as replaying
from aizuchi.runtime.parts import load_parts
from aizuchi.runtime.recording import Event
from aizuchi.runtime.virtual import VirtualSession
from aizuchi.tools.cli import options
from aizuchi.tools.cli.terminal import describe, printable


def replay(
    file: Annotated[Path, Argument(metavar="INPUT", help="An audio file, or a recording's folder.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the new recording.")],
    scenario: options.ConfigArgument = None,
    channel: Annotated[int, Option(help="The person's channel, counted from 1.")] = 1,
    config: options.ConfigOption = None,
    character: options.Character = None,
    traits: options.Traits = None,
    seed: options.Seed = None,
    settings: options.Set = None,
) -> None:
    """Play a file to the robot, faster than real time, and record the conversation."""
    source = options.config_source((scenario, config), character, traits, seed, settings)
    source = replace(source, overrides={**source.overrides, "record": None, "hearing.hold_to_talk": False})
    frames = replaying.person_frames(file, channel)
    session = VirtualSession(source, load_parts(source.load()))
    session.observe(_show)
    replaying.replay(session, frames, out)
    print(f"Wrote {session.now:.1f} s to {out}")


def _show(event: Event) -> None:
    if line := describe(event):
        print(printable(line))
