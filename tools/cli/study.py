import json
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from aizuchi.models.errors import UserError

Folder = Annotated[Path, typer.Argument(help="The study's folder.")]


class Kind(StrEnum):
    pairwise = "pairwise"
    adjectives = "adjectives"
    scales = "scales"


def create(
    folder: Annotated[Path, typer.Argument(help="A new folder for the study.")],
    conditions: Annotated[
        list[str],
        typer.Argument(help="NAME=PATH for each, the baseline last. PATH holds recordings, audio files or replies."),
    ],
    kind: Annotated[Kind, typer.Option(case_sensitive=False, help="The form.")] = Kind.pairwise,
    question: Annotated[list[str] | None, typer.Option(help="In place of the form's own. May be repeated.")] = None,
    prompts: Annotated[Path | None, typer.Option(help="The lines that text files of replies answer.")] = None,
    items_each: Annotated[int | None, typer.Option(min=1, help="Items for one listener. By default, all.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the orders.")] = 0,
) -> None:
    """Make a blinded study of two or more conditions."""
    from aizuchi.tools.study.creation import create_study

    paths = {}
    for condition in conditions:
        name, _, place = condition.partition("=")
        path = Path(place or name).expanduser()
        name = name.strip() if place else path.stem
        if not name or name in paths:
            raise UserError(f"The condition {condition} needs a name of its own. Give it as NAME=PATH.")
        paths[name] = path
    study = create_study(folder, kind.value, paths, question or (), prompts, items_each, seed)
    print(f"Items: {len(study.items)}. Trials for each listener: {len(study.trials(0))}. Baseline: {study.baseline}.")
    print(f"Next: aizuchi study serve {folder}")


def serve(
    folder: Folder,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in, with a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="A free one is taken if this is busy.")] = 8772,
    token: Annotated[str | None, typer.Option(help="Made up if it is needed and not given.")] = None,
) -> None:
    """Serve the form, and save each answer as it comes."""
    import asyncio

    from aizuchi.tools.study.server import study_server

    async def until_interrupted() -> None:
        server = study_server(folder, host, port, token)
        await server.start()
        print(f"Listeners open {server.url} (Ctrl+C stops; answers are kept)", flush=True)
        try:
            await asyncio.Event().wait()
        finally:
            await server.close()

    with suppress(KeyboardInterrupt):
        asyncio.run(until_interrupted())


def score(
    folder: Folder,
    ratings: Annotated[Path | None, typer.Option(help="Write adjective ratings for `train character`.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the rows as JSON.")] = False,
) -> None:
    """Print the study's table, with its tests."""
    from aizuchi.models.character.ratings import COLUMNS
    from aizuchi.models.tables import write_table
    from aizuchi.tools.study import scoring
    from aizuchi.tools.study.answers import read_answers
    from aizuchi.tools.study.design import read_study

    study = read_study(folder)
    _, answers = read_answers(folder, study)
    if not (rows := scoring.score(study, answers)):
        raise UserError(f"Nobody has finished an item of {folder} yet. Collect answers with `aizuchi study serve`.")
    if ratings:
        write_table(ratings, COLUMNS, scoring.rating_rows(study, answers))
    listeners = len({answer.listener for answer in answers})
    if as_json:
        print(json.dumps({"kind": study.kind, "baseline": study.baseline, "listeners": listeners, "rows": rows}))
        return
    _print_table(rows)
    test = "One-tailed binomial test" if study.kind == "pairwise" else "Two-tailed paired t-test"
    print(f"Listeners: {listeners}. {test} against {study.baseline}.")
    print(f"* p < {scoring.SIGNIFICANT}, + p < {scoring.TENDENCY}; not corrected for the number of tests.")


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [name for name in rows[0] if name != "significant"]
    table = Table(*(Column(name.replace("_", " "), overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(_cell(row, name) for name in columns))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def _cell(row: Mapping[str, Any], name: str) -> str:
    from aizuchi.tools.study.scoring import TENDENCY

    if (value := row[name]) is None:
        return ""
    if name == "p":
        mark = " *" if row["significant"] else " +" if value < TENDENCY else ""
        return (f"{value:.3f}" if value >= 0.001 else "<0.001") + mark
    return f"{value:.2f}" if isinstance(value, float) else str(value)
