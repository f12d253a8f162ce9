from pathlib import Path
from typing import Annotated

import typer

from aizuchi.models.errors import UserError


def report(
    folder: Annotated[Path, typer.Argument(help="A recording, or a folder of them.")],
    out: Annotated[Path | None, typer.Option(help="The page. By default, report.html in the recording.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Also write the events as a table.")] = None,
    textgrid: Annotated[Path | None, typer.Option(help="Also write both voices as a Praat TextGrid.")] = None,
) -> None:
    """Make one self-contained page of a recording."""
    from aizuchi.tools.report.files import write_report
    from aizuchi.tools.report.visit import find_recordings

    recordings = find_recordings(folder)
    if len(recordings) > 1 and (out or csv or textgrid):
        raise UserError(f"{folder} holds {len(recordings)} recordings. To name the outputs, give one: {recordings[0]}")
    failures = []
    for recording in recordings:
        try:
            print(*write_report(recording, out, csv, textgrid), sep="\n")
        except UserError as error:
            failures.append(str(error))
    if failures:
        raise UserError("\n".join(failures))
