"""Dialogues from JSON lines or CSV."""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.errors import UserError
from aizuchi.models.tables import MAX_BYTES, Table, open_text

MAX_TURN_CHARACTERS = 2000
HELD_OUT_SPLITS = {"valid", "validation", "val", "dev", "test"}
_ALIASES = {
    "dialogue": ("dialogue_id", "dialog", "dialog_id", "conversation", "conversation_id", "conv", "conv_id", "id"),
    "text": ("utterance",),
    "speaker": ("role",),
}


@dataclass
class Utterance:
    text: str
    trace: Floats | None = None
    """Valence in one row and arousal in the other, each from -1 to 1, through the turn."""
    meaning: Floats | None = None

    @property
    def valence(self) -> float:
        return 0.0 if self.trace is None else float(self.trace[0].mean())


@dataclass(frozen=True)
class Dialogue:
    turns: list[Utterance]
    """The two speakers alternate."""
    held_out: bool = False
    emotion: str = ""
    """A label of the first turn, where the corpus has one."""


def read_dialogues(path: Path) -> list[Dialogue]:
    is_table = {".csv", ".tsv"} & {suffix.lower() for suffix in path.suffixes}
    dialogues = [each for each in (_from_table(path) if is_table else _from_json(path)) if len(each.turns) > 1]
    if not dialogues:
        raise UserError(f"{path} holds no dialogue of two turns or more. See docs/models/emo-hred.md for the formats.")
    return dialogues


def _from_json(path: Path) -> Iterator[Dialogue]:
    for number, line in enumerate(_unpack(path) if path.suffix == ".xz" else open_text(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record["turns"], list):
                raise TypeError
            turns = [{"text": turn} if isinstance(turn, str) else turn for turn in record["turns"]]
            said = [
                (turn.get("speaker"), _utterance(turn["text"], turn.get("valence"), turn.get("arousal")))
                for turn in turns
            ]
        except (json.JSONDecodeError, KeyError, TypeError, AttributeError, RecursionError) as error:
            example = '{"turns": [{"text": "..."}, {"text": "..."}]}'
            raise UserError(f"{path}, line {number}: expected one dialogue on each line, such as {example}") from error
        except ValueError as error:
            raise UserError(f"{path}, line {number}: {error}") from error
        yield _dialogue(said, str(record.get("split")), str(record.get("emotion") or ""))


def _unpack(path: Path) -> list[str]:
    try:
        with lzma.open(path, "rt", encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except (lzma.LZMAError, EOFError, UnicodeError) as error:
        raise UserError(f"{path} is cut short, or is not UTF-8 text packed with xz. Pack it again.") from error
    if len(text) > MAX_BYTES:
        raise UserError(f"{path} holds more than {MAX_BYTES // 1_000_000} MB, the limit. Split it.")
    return text.split("\n")


def _from_table(path: Path) -> Iterator[Dialogue]:
    table = Table(path, ["dialogue", "text"], ["speaker", "split", "valence", "arousal"], _ALIASES)
    said: dict[str, list[tuple[Any, Utterance]]] = defaultdict(list)
    splits: dict[str, str] = {}
    name = ""
    for cell, text, speaker, split, *traces in table:
        name = cell or name  # People often fill it in on a dialogue's first row only.
        valence, arousal = (
            [table.number(value, "a trace", -1, 1) for value in trace.split()] or None for trace in traces
        )
        try:
            said[name].append((speaker.casefold() or None, _utterance(text, valence, arousal)))
        except ValueError as error:
            raise table.error(str(error)) from error
        splits[name] = split or splits.get(name, "")
    return (_dialogue(turns, splits[name]) for name, turns in said.items())


def _utterance(text: str, valence: Any, arousal: Any) -> Utterance:
    text = " ".join(text.split())[-MAX_TURN_CHARACTERS:]
    if valence is None and arousal is None:
        return Utterance(text)
    try:
        trace = np.array([valence, arousal], np.float32).reshape(2, -1)
        if trace.size and np.abs(trace).max() <= 1:
            return Utterance(text, trace)
    except ValueError:
        pass
    raise ValueError("give valence and arousal together, as numbers from -1 to 1, and as many of one as of the other.")


def _dialogue(said: Iterable[tuple[Any, Utterance]], split: str, emotion: str = "") -> Dialogue:
    """Lines that one named speaker says running are one turn."""
    turns = []
    spoken = (pair for pair in said if pair[1].text)
    for _, run in groupby(spoken, lambda pair: object() if pair[0] is None else pair[0]):
        parts = [utterance for _, utterance in run]
        traces = [part.trace for part in parts if part.trace is not None]
        text = " ".join(part.text for part in parts)[-MAX_TURN_CHARACTERS:]
        turns.append(Utterance(text, np.hstack(traces) if traces else None))
    return Dialogue(turns, split.casefold() in HELD_OUT_SPLITS, emotion)
