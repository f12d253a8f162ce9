"""The options that every command with a config shares."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from aizuchi.models.errors import UserError
from aizuchi.runtime.config_file import ConfigSource, parse_override

CONFIG_HELP = "A YAML file, or a shipped scenario's name."
ConfigArgument = Annotated[str | None, Argument(metavar="[CONFIG]", help=CONFIG_HELP, show_default=False)]
ConfigOption = Annotated[str | None, Option("--config", metavar="CONFIG", help=CONFIG_HELP)]
Character = Annotated[str | None, Option(metavar="NAME", help="A shipped character, or a YAML file.")]
Traits = Annotated[str | None, Option(metavar="E,I,P", help="Extroversion, instability and politeness, 0 to 1.")]
Seed = Annotated[int | None, Option(metavar="N", help="Fixes every random draw. The default is 0.")]
Set = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Overrides one key of the config.")]
RobotOption = Annotated[str | None, Option(metavar="NAME[:ADDRESS]", help="The robot. The default is the simulator.")]


def config_source(
    names: tuple[str | None, ...],
    character: str | None = None,
    traits: str | None = None,
    seed: int | None = None,
    settings: list[str] | None = None,
    robot: str | None = None,
    record: Path | None = None,
) -> ConfigSource:
    """`names` are the ways in which the command can be given a config."""
    given = {name for name in names if name}
    if len(given) > 1:
        raise UserError(f"Two configs were given, {' and '.join(sorted(given))}. Give one.")
    if character and traits:
        raise UserError("Give --character or --traits, not both.")
    flags: dict[str, Any] = {"character": character, "seed": seed, "robot.name": robot, "record": record}
    if traits is not None:
        flags["character.traits"] = _parse_traits(traits)
    overrides = {key: value for key, value in flags.items() if value is not None}
    return ConfigSource(next(iter(given), None), overrides | dict(map(parse_override, settings or [])))


def _parse_traits(traits: str) -> list[str]:
    parts = re.split(r"[,;\s]+", traits.strip("[]() "))
    if len(parts) != 3:
        raise UserError(f"--traits {traits}: give extroversion, instability and politeness, such as 1,0,0.5.")
    return parts
