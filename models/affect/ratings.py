"""Texts that people rated or labelled, brought onto one scale of valence and arousal."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aizuchi.models.emo_hred.corpus import HELD_OUT_SPLITS, read_dialogues
from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table, open_text

EMOBANK_SPAN = 1.25
"""EmoBank's means run from 1 to 5, but nearly all lie this close to 3."""
VADER_SPAN = 3.5


@dataclass(frozen=True, slots=True)
class Rating:
    text: str
    valence: float
    arousal: float
    """NaN where only valence was rated."""
    held_out: bool


@cache
def circumplex() -> dict[str, tuple[float, float]]:
    """Where each emotion label lies. A language model placed them."""
    table = Table(Path(__file__).with_name("circumplex.csv"), ["label", "valence", "arousal"])
    return {label: (float(valence), float(arousal)) for label, valence, arousal in table}


def read_ratings(path: Path) -> dict[str, list[Rating]]:
    """By corpus. `path` is a CSV file of one's own, or a folder that holds some of the public corpora."""
    if not path.is_dir():
        found = {path.name: list(_own(path))}
    else:
        found = {name: list(read(path / name)) for name, read in _PUBLIC.items() if (path / name).exists()}
    if not any(found.values()):
        raise UserError(f"{path} holds no ratings. Give a CSV file, or a folder with any of {', '.join(_PUBLIC)}.")
    return found


def _own(path: Path) -> Iterator[Rating]:
    table = Table(path, ["text", "valence", "arousal"], ["split"])
    for text, valence, arousal, split in table:
        place = table.number(valence, "valence", -1, 1), table.number(arousal, "arousal", -1, 1)
        yield Rating(text, *place, split.casefold() in HELD_OUT_SPLITS)


def _emobank(path: Path) -> Iterator[Rating]:
    table = Table(path, ["text", "V", "A", "split"])
    for text, *cells, split in table:
        valence, arousal = ((table.number(cell, "a rating", 1, 5) - 3) / EMOBANK_SPAN for cell in cells)
        yield Rating(" ".join(text.split()), valence, arousal, split != "train")


def _goemotions(folder: Path) -> Iterator[Rating]:
    try:
        places = [circumplex()[label] for label in open_text(folder / "labels.txt").read().split()]
        for split in ("train", "dev"):
            for line in filter(str.strip, open_text(folder / f"{split}.tsv")):
                text, labels, _ = line.split("\t")
                valence, arousal = np.mean([places[int(label)] for label in labels.split(",")], axis=0)
                yield Rating(" ".join(text.split()), valence, arousal, split == "dev")
    except (ValueError, LookupError) as error:
        raise UserError(f"{folder} is not GoEmotions as published. Download it again.") from error


def _vader(path: Path) -> Iterator[Rating]:
    try:
        for word, mean, *_ in (line.split("\t") for line in filter(str.strip, open_text(path))):
            if word.isalpha():
                yield Rating(word, float(mean) / VADER_SPAN, math.nan, held_out=False)
    except ValueError as error:
        raise UserError(f"{path} is not the VADER lexicon as published. Download it again.") from error


def _openings(path: Path) -> Iterator[Rating]:
    for dialogue in read_dialogues(path):
        if dialogue.emotion in circumplex():
            yield Rating(dialogue.turns[0].text, *circumplex()[dialogue.emotion], dialogue.held_out)


_PUBLIC: dict[str, Callable[[Path], Iterator[Rating]]] = {
    "emobank.csv": _emobank,
    "goemotions": _goemotions,
    "vader_lexicon.txt": _vader,
    "empathetic_dialogues.jsonl.xz": _openings,
}
