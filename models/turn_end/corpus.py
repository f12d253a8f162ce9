"""Dialogues as the text network learns from them: words, and after each word what came next."""

import json
import lzma
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from aizuchi.models.backchannel.corpus import Side
from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table
from aizuchi.models.turn_end.model import PAUSES_REMEMBERED, Silence
from aizuchi.models.turn_end.text import MAX_CHARACTERS, NEW_TURN, tokens

REQUESTS = Path(__file__).parent / "requests.csv"
PAUSE_S = 0.2
UNKNOWN = -1
MAX_LINE = 1_000_000
_SENTENCE_END = re.compile(r"(?<=\w{2})\s?[.?!]+(?:\s+|$)|[?!]+|\n")
_SYMBOL = re.compile(r"\{([^}]+)\}")

#: One for each of the network's outputs: 1, 0 or `UNKNOWN`.
Labels = tuple[int, int, int]
_UNLABELLED: Labels = (UNKNOWN, UNKNOWN, UNKNOWN)
Labelled = tuple[list[str], list[Labels]]


@dataclass(frozen=True)
class Stretch:
    """Speech up to a pause, and what followed it."""

    text: str
    silence: float
    yields: bool


def read_dialogues(path: Path, held_out: bool = False) -> Iterator[list[str]]:
    """The turns of each dialogue in a JSON Lines file. Every twentieth is held out of training."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as file:
        number = 0
        try:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if line.strip() and (number % 20 == 0) == held_out:
                    yield [turn["text"].strip() for turn in json.loads(line)["turns"]]
        except (ValueError, LookupError, TypeError, AttributeError, EOFError, RecursionError, lzma.LZMAError) as error:
            shape = '{"turns": [{"text": "..."}]}'
            raise UserError(f"{path}, line {number}: not a dialogue. Each line is {shape}, under 1 MB.") from error


def request_dialogues(count: int, random: Random) -> Iterator[list[str]]:
    """Orders, errands and short answers from a grammar, since the public corpora are all small talk."""
    grammar = {symbol: options.split("|") for symbol, options in Table(REQUESTS, ["symbol", "expansions"])}

    def expand(template: str) -> str:
        return _SYMBOL.sub(lambda symbol: expand(random.choice(grammar[symbol[1]])), template)

    for _ in range(count):
        yield [" ".join(turn.split()) for turn in expand("{dialogue}").split("/") if turn]


def label_written(turns: list[str]) -> Labelled:
    words: list[str] = []
    labels: list[Labels] = []
    for turn in turns:
        sentences = [found for sentence in _SENTENCE_END.split(turn) if (found := tokens(sentence))]
        if sentences:
            words.append(NEW_TURN)
            labels.append(_UNLABELLED)
        for sentence in sentences:
            words += sentence
            labels += [(0, 0, UNKNOWN)] * (len(sentence) - 1) + [(1, int(sentence is sentences[-1]), UNKNOWN)]
    return words, labels


def label_spoken(stretches: list[Stretch]) -> Labelled:
    words, labels = [NEW_TURN], [_UNLABELLED]
    for stretch in stretches:
        if said := tokens(stretch.text):
            words += said
            labels += [_UNLABELLED] * (len(said) - 1) + [(UNKNOWN, UNKNOWN, int(stretch.yields))]
        if stretch.yields:
            words.append(NEW_TURN)
            labels.append(_UNLABELLED)
    return words, labels


def floor_stretches(sides: list[Side]) -> list[Stretch]:
    """A conversation in order, without its backchannels or whatever was said entirely under the other's speech."""
    spoken = []
    for speaker, side in enumerate(sides):
        said = side.listener.joined(PAUSE_S)
        kept = ~np.isin(said.start, side.backchannels.start)
        rows = zip(said.start.tolist(), said.end.tolist(), said.text, kept, strict=True)
        spoken += [(start, end, speaker, text) for start, end, text, keep in rows if keep]
    floor: list[tuple[float, float, int, str]] = []
    for stretch in sorted(spoken):
        if not floor or stretch[1] > floor[-1][1]:
            floor.append(stretch)
    return [Stretch(now[3], then[0] - now[1], then[2] != now[2]) for now, then in pairwise(floor)]


def spoken_silences(conversations: Iterable[list[Side]]) -> Iterator[tuple[Silence, Stretch]]:
    """Each real silence, as far as a transcript can describe it."""
    for sides in conversations:
        asked, turn = "", ""
        pauses: tuple[list[float], list[float]] = ([], [])
        for stretch in floor_stretches(sides):
            turn = f"{turn} {stretch.text}"[-MAX_CHARACTERS:]
            if stretch.silence >= PAUSE_S:
                yield Silence(turn, pauses=pauses[0][-PAUSES_REMEMBERED:], asked=asked), stretch
            if stretch.yields:
                asked, turn, pauses = turn, "", (pauses[1], pauses[0])
            else:
                pauses[0].append(stretch.silence)
