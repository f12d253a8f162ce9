"""`aizuchi character`: the control amounts of a character, and what they mean."""

import json
from dataclasses import asdict
from typing import Annotated

from typer import Option

from aizuchi.runtime.character import pause_ms, speed
from aizuchi.runtime.persona import session_controls
from aizuchi.tools.cli import options

TRAITS = ("extroversion", "instability", "politeness")


def character(
    scenario: options.ConfigArgument = None,
    config: options.ConfigOption = None,
    character: options.Character = None,
    traits: options.Traits = None,
    seed: options.Seed = None,
    settings: options.Set = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the control amounts that a session with the same options would use."""
    loaded = options.config_source((scenario, config), character, traits, seed, settings).load()
    controls = session_controls(loaded)
    named = dict(zip(TRAITS, loaded.character.traits, strict=True))
    pause, pace = pause_ms(controls.switching_pause, loaded.turn.pause_range_ms), speed(controls.speech_rate)
    if as_json:
        figures = {"pause_ms": pause, "speed": round(pace, 3), "seed": loaded.seed}
        print(json.dumps({"traits": named, "controls": asdict(controls), **figures}))
        return
    meanings = {
        "utterance_amount": f"{'longer' if controls.utterance_amount >= 0.5 else 'shorter'} replies",
        "backchannel": f"a backchannel in about {controls.backchannel:.0%} of the person's pauses",
        "filler": f"a filler before {controls.filler:.0%} of its clauses",
        "switching_pause": f"{pause:.0f} ms before it answers",
        "speech_rate": f"{pace:.2f} times the voice's own speed",
    }
    print(", ".join(f"{name} {value:g}" for name, value in named.items()) + f"; seed {loaded.seed}")
    for name, amount in asdict(controls).items():
        print(f"  {name:<17} {amount:.2f}  {meanings[name]}")
