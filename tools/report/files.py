"""Writes a recording's report and exports, over nothing but an earlier report."""

from collections.abc import Iterable
from pathlib import Path

from aizuchi.models.errors import UserError
from aizuchi.tools.report.document import document, is_report
from aizuchi.tools.report.exports import csv_bytes, textgrid_bytes
from aizuchi.tools.report.sound import pack_sound
from aizuchi.tools.report.visit import read_visit


def write_report(
    recording: Path, page: Path | None = None, csv: Path | None = None, textgrid: Path | None = None
) -> list[Path]:
    page = page or recording / "report.html"
    paths = [path for path in (page, csv, textgrid) if path]
    if len({path.resolve() for path in paths}) < len(paths):
        raise UserError("Two of the outputs have the same name. Give each its own.")
    for path in paths:
        if path.exists() and not (path == page and path.is_file() and is_report(path)):
            raise UserError(f"{path} exists, and nothing but an earlier report is overwritten. Choose a new name.")
    visit = read_visit(recording)
    sound = pack_sound(visit.audio)
    exports = {"csv": csv_bytes(visit), "TextGrid": textgrid_bytes(visit, sound.duration)}
    _write(page, document(visit, sound, exports))
    for export, content in zip((csv, textgrid), exports.values(), strict=True):
        if export:
            _write(export, [content])
    return paths


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
