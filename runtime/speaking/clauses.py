"""Cuts a reply into the clauses that are synthesised and spoken one by one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

MAX_WORDS = 24
SENTENCE_GAP_S = 0.28
CLAUSE_GAP_S = 0.12
_BREAK = re.compile(r"""(\S*?)([,;:.!?…]+)["'”)]*\s+""")


@dataclass(frozen=True)
class Clause:
    text: str
    filler_position: bool

    @property
    def gap_s(self) -> float:
        """The silence after it."""
        return SENTENCE_GAP_S if self.text.rstrip("\"')”").endswith((".", "!", "?", "…")) else CLAUSE_GAP_S


def split_clauses(text: str, filler_positions: Collection[int] | None, abbreviations: Collection[str]) -> list[Clause]:
    marked = {len(text) - len(text[at:].lstrip()) for at in filler_positions or ()}
    cuts = {0, len(text)} | marked | {m.end() for m in _BREAK.finditer(text) if _ends_clause(m, abbreviations)}
    clauses = []
    for start, end in pairwise(sorted(cuts)):
        for index, part in enumerate(_bounded(text[start:end].split())):
            if any(character.isalnum() for character in part):
                clauses.append(Clause(part, filler_positions is None or (start in marked and not index)))
    return clauses


def _ends_clause(match: re.Match[str], abbreviations: Collection[str]) -> bool:
    word, mark = match.groups()
    following = match.string[match.end() : match.end() + 1]
    if mark == "," and word[-1:].isdigit() and following.isdigit():
        return False  # A date: "May 5, 2027".
    initial = len(word) == 1 and word.isupper()
    return mark != "." or not (initial or word.lower() in abbreviations or following.islower())


def _bounded(words: list[str]) -> Iterator[str]:
    """Unpunctuated text is cut too, since one long synthesis would delay the first sound."""
    for at in range(0, len(words), MAX_WORDS):
        yield " ".join(words[at : at + MAX_WORDS])
