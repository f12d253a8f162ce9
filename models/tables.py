"""CSV and TSV: read as people save them, and written so that a spreadsheet runs nothing."""

import csv
import gzip
import io
import math
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path
from unicodedata import normalize

from charset_normalizer import from_bytes

from aizuchi.models.errors import UserError

MAX_BYTES = 256_000_000
MAX_TITLE_LINES = 30
SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_GROUPING = re.compile(r"[ '.,](?=\d{3}(?:\D\d{3})*[.,]\d+$)")


class Table:
    """Iterate once for the rows, each a tuple of stripped cells in the order `columns`, then `optional`.

    Headings match in any order, case and spacing, or by one of their `aliases`. An absent optional column gives "".
    `number` and `error` speak of the row last given. A name that ends in `.gz` is unpacked.
    """

    def __init__(
        self,
        path: Path,
        columns: Sequence[str],
        optional: Sequence[str] = (),
        aliases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.path = path
        self._wanted = [*columns, *optional]
        self._names = {plain_heading(word): name for name in self._wanted for word in (aliases or {}).get(name, ())}
        self._names |= {plain_heading(name): name for name in self._wanted}
        text = open_text(path)
        self._above, self._separator, self._header = self._find_header(text, columns)
        self._reader = csv.reader(text, delimiter=self._separator, skipinitialspace=True, strict=True)
        self._places = self._place_columns()
        #: The plain form of the heading under which each column was found.
        self.headings = {name: plain_heading(self._header[place]) for name, place in self._places.items()}

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        width = len(self._header)
        pick = itemgetter(*(self._places.get(name, width) for name in self._wanted), width)
        try:
            for cells in self._reader:
                if len(cells) != width:
                    cells = self._fit(cells, width)
                if cells != self._header:
                    cells.append("")
                    if any(row := tuple(map(str.strip, pick(cells)))):
                        yield row[:-1]
        except csv.Error as error:
            raise self.error(f"{error}. Look for a quotation mark that is never closed.") from error

    def number(self, cell: str, column: str, low: float = -math.inf, high: float = math.inf) -> float:
        """A finite number within bounds, with a decimal point or a decimal comma."""
        try:
            value = float(cell)
        except ValueError:
            value = self._local_number(cell, column)
        if low <= value <= high and math.isfinite(value):
            return value
        bounds = f" from {low:g} to {high:g}" if math.isfinite(high - low) else ""
        raise self.error(f"{column} is {cell[:40]!r}, but must be a number{bounds}.")

    def error(self, message: str) -> UserError:
        return UserError(f"{self.path}, line {self._above + self._reader.line_num}: {message}")

    def _local_number(self, cell: str, column: str) -> float:
        if self._separator == "," and _MAY_BE_THOUSANDS.fullmatch(cell):
            raise self.error(f"in {column}, the comma of '{cell}' may mark decimals or thousands. Use a decimal point.")
        plain = normalize("NFKC", cell[:40]).replace("\N{MINUS SIGN}", "-")
        try:
            return float(_GROUPING.sub("", plain).replace(",", "."))
        except ValueError:
            return math.nan

    def _fit(self, cells: list[str], width: int) -> list[str]:
        if any(map(str.strip, cells[width:])):
            raise self.error(f"more cells than headings. Put quotes round a cell that holds {self._separator!r}.")
        return cells[:width] + [""] * (width - len(cells))

    def _find_header(self, text: Iterable[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
        fewest = list(columns)
        for number, line in enumerate(islice(text, MAX_TITLE_LINES + 1), 1):
            for separator in SEPARATORS:
                cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True))
                found = {self._names.get(plain_heading(cell)) for cell in cells}
                missing = [name for name in columns if name not in found]
                if not missing:
                    while not cells[-1].strip():
                        cells.pop()
                    return number, separator, cells
                fewest = min(fewest, missing, key=len)
        raise UserError(f"{self.path} has no column for {', '.join(fewest)}. It needs headings: {', '.join(columns)}.")

    def _place_columns(self) -> dict[str, int]:
        """A column under its own name wins over one under an alias."""
        headings = [plain_heading(cell) for cell in self._header]
        places: dict[str, int] = {}
        for heading, name in self._names.items():
            if heading in headings and (name not in places or heading == plain_heading(name)):
                if headings.count(heading) > 1:
                    raise self.error(f"two columns are headed '{heading}'. Rename or remove one.")
                places[name] = headings.index(heading)
        return places


def plain_heading(text: str) -> str:
    return re.sub(r"[\W_]+", "_", normalize("NFKC", text).casefold()).strip("_")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = b"" if (too_large := path.stat().st_size > limit) else file.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the file.") from error
    if too_large or len(data) > limit:
        raise UserError(f"{path} holds more than {limit // 1_000_000} MB, the limit. Split it.")
    return data


def open_text(path: Path, limit: int = MAX_BYTES) -> io.TextIOWrapper:
    data = read_bytes(path, limit)
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    # A short UTF-8 file can score better as Windows text, which it hardly ever is.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise UserError(f"{path} is not text. Save it as UTF-8; from a spreadsheet, choose 'CSV UTF-8'.")
    return io.TextIOWrapper(io.BytesIO(data), "utf_8_sig" if match.encoding == "utf_8" else match.encoding)


def table_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe. Give numbers as numbers."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_data(cell) for cell in row] for row in (header, *rows))
    return text.getvalue()


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A new file, with the mark by which Excel knows UTF-8."""
    text = table_text(header, rows)
    try:
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            file.write(text)
    except FileExistsError as error:
        raise UserError(f"{path} exists, and nothing is overwritten. Choose a new name.") from error


def _as_data(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_START) else cell
