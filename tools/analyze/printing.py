"""Plain columns, which read the same in a terminal and in a file."""

from collections.abc import Sequence


def columns(header: Sequence[str], rows: Sequence[Sequence[str | float | None]]) -> str:
    """The first column is set left and the rest right. A missing value is a dash."""
    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _cell(value: str | float | None) -> str:
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else printable(str(value))
