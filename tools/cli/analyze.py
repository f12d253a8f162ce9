"""`aizuchi analyze`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from aizuchi.models.character.behaviours import Tally, measure
from aizuchi.models.character.model import SHIPPED, TRAIN_RATINGS, CharacterModel
from aizuchi.models.character.ratings import read_ratings
from aizuchi.models.character.scales import BEHAVIOURS, TRAITS
from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder
from aizuchi.tools.analyze.printing import columns, printable
from aizuchi.tools.analyze.profiles import Profile
from aizuchi.tools.analyze.sources import read_talks

Language = Annotated[str, Option(help="The language pack that knows the backchannels and fillers: a name or folder.")]
Weights = Annotated[Path | None, Option(help="A folder from `aizuchi train character`.", show_default="shipped")]
Measured = list[tuple[str, dict[str, Tally]]]


def analyze(
    files: Annotated[list[Path], Argument(help="TextGrid, ELAN or CSV files, two-channel audio, recordings, folders.")],
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    speaker: Annotated[str | None, Option(help="Show only this speaker.")] = None,
    save_character: Annotated[Path | None, Option(help="Write a character that talks like --speaker.")] = None,
    ignore: Annotated[list[str] | None, Option(help="A tier that is not speech. May be repeated.")] = None,
    language: Language = "en",
    weights: Weights = None,
) -> None:
    """The behaviours and character of the people in a real conversation."""
    model, source = CharacterModel.load(weights), read_ratings((weights or SHIPPED) / TRAIN_RATINGS).source
    measured = [(name, measure(talk)) for name, talk in read_talks(files, language_folder(language), ignore or ())]
    if speaker or save_character:
        measured = _only(speaker, measured)
    if save_character:
        path = save_character if save_character.suffix else save_character.with_suffix(".yaml")
        pooled = sum((tally for _, tallies in measured for tally in tallies.values()), Tally())
        Profile.of(pooled, model).save_character(path, weights)
        echo(f"Saved. Use it with: aizuchi run --character {path}", err=True)
    found = [(name, {who: Profile.of(tally, model) for who, tally in tallies.items()}) for name, tallies in measured]
    if as_json:
        talks = [{"name": name, "speakers": {who: asdict(each) for who, each in talk.items()}} for name, talk in found]
        echo(json.dumps({"ratings": source, "conversations": talks}, indent=2))
        return
    for name, profiles in found:
        echo(_table(name, profiles) + "\n")
    echo(
        f"Behaviours and traits run from 0 to 1. A dash: no chance to show it. Traits learnt from: {printable(source)}."
    )


def _only(speaker: str | None, measured: Measured) -> Measured:
    wanted = (speaker or "").casefold()
    kept = [(name, {who: tallies[who]}) for name, tallies in measured for who in tallies if who.casefold() == wanted]
    if not kept:
        names = printable(", ".join(sorted({who for _, tallies in measured for who in tallies})[:20]))
        cause = f"Nobody is called '{speaker}'" if speaker else "A character is made from one speaker"
        raise UserError(f"{cause}. Give --speaker with one of: {names}.")
    return kept


def _table(name: str, profiles: dict[str, Profile]) -> str:
    people = profiles.values()
    rows: list[list[str | float | None]] = [
        *([behaviour, *(each.behaviours[behaviour] for each in people)] for behaviour in BEHAVIOURS),
        ["pause in ms", *(each.pause_ms for each in people)],
        ["words a minute", *(each.words_per_minute for each in people)],
        *([trait, *(each.traits[trait] if each.traits else None for each in people)] for trait in TRAITS),
    ]
    return columns([name, *profiles], rows)
