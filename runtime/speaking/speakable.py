"""Text as the voice should read it. The language pack's spoken.yaml rewrites only what espeak gets wrong."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from string import Formatter
from typing import Self

from pydantic import model_validator

from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

# Emoji and other pictures, their joiners and skin tones, and control characters.
SILENT_CATEGORIES = {"So", "Sk", "Me", "Cf", "Cc", "Cs", "Co", "Cn"}
VARIATION_SELECTORS = {0xFE0E: None, 0xFE0F: None}
DIGITS = "digits"


class Rule(Settings):
    find: re.Pattern[str]
    say: str = ""


class Spoken(Settings):
    """The language pack's spoken.yaml."""

    symbols: str = ""
    tables: dict[str, dict[str, str]]
    rules: list[Rule]
    after_phonemes: list[Rule]

    @model_validator(mode="after")
    def _check_blanks(self) -> Self:
        for rule in (*self.rules, *self.after_phonemes):
            for _, group, table, _ in Formatter().parse(rule.say):
                if group is not None and not (group.isdigit() and int(group) <= rule.find.groups):
                    raise ValueError(f"'{rule.say}' names a group that its pattern lacks")
                if table and table not in (DIGITS, *self.tables):
                    raise ValueError(f"'{rule.say}' names an unknown table")
        return self


class Speakable:
    """Call it on a clause. The result is empty if nothing in the clause can be said."""

    def __init__(self, language: Path, pronunciations: Mapping[str, str]) -> None:
        self._spoken = spoken = read_yaml(language / "spoken.yaml").validate(Spoken)
        self._rules = [(re.compile(rule.find.pattern, re.IGNORECASE), rule.say) for rule in spoken.rules]
        self._joins = [(rule.find, rule.say) for rule in spoken.after_phonemes]
        self._pronunciations = {key: said for name, said in pronunciations.items() if (key := _tidy(name).lower())}
        names = "|".join(map(re.escape, sorted(self._pronunciations, key=len, reverse=True))) or "(?!)"
        # A name inside a web or mail address belongs to the address.
        self._names = re.compile(rf"(?<![\w@/])(?<!\w\.)({names})(?![\w@]|\.\w)", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        # Square brackets go first, so that only the rules and the pronunciation list can give Piper phonemes.
        parts = self._names.split(_tidy(re.sub(r"[\[\]]", " ", _tidy(text))))
        parts[::2] = [self._rewrite(self._without_pictures(part), self._rules) for part in parts[::2]]
        parts[1::2] = [self._pronunciations.get(name.lower(), name) for name in parts[1::2]]
        said = self._rewrite(" ".join("".join(parts).split()), self._joins)
        return said if re.search(r"[^\W_]", said) else ""

    def _without_pictures(self, text: str) -> str:
        kept = self._spoken.symbols
        return "".join(" " if unicodedata.category(c) in SILENT_CATEGORIES and c not in kept else c for c in text)

    def _rewrite(self, text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
        for pattern, wording in rules:
            text = pattern.sub(partial(self._fill, wording), text)
        return text

    def _fill(self, wording: str, match: re.Match[str]) -> str:
        said = ""
        for literal, group, table, _ in Formatter().parse(wording):
            found = (match[int(group)] or "") if group else ""
            if table == DIGITS:
                found = ", ".join(" ".join(run) for run in re.findall(r"\d+", found))
            elif table:
                found = self._spoken.tables[table].get(found.lower().lstrip("0"), found)
            said += literal + found
        return said


def _tidy(text: str) -> str:
    """One spelling for each letter, one kind of apostrophe and single spaces."""
    text = unicodedata.normalize("NFC", text).translate(VARIATION_SELECTORS)
    return " ".join(text.replace("\u2019", "'").split())
