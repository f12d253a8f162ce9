"""Dialogues from JSON lines or CSV."""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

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

Hints = NDArray[np.void]
"""A row for each word of a turn and for its end: other `word`s that a teacher expects there, each with its `chance`."""


@dataclass
class Utterance:
    text: str
    trace: Floats | None = None
    """Valence in one row and arousal in the other, each from -1 to 1, through the turn."""
    meaning: Floats | None = None
    hints: Hints | None = None
    borrowed: bool = False
    """It is taken from another file's dialogue, as context."""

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
    name: str = ""


def read_dialogues(path: Path, lenders: Iterable[Dialogue] = ()) -> list[Dialogue]:
    """In JSON, a turn that is null is borrowed from the one of `lenders` that has the same `id`."""
    is_table = {".csv", ".tsv"} & {suffix.lower() for suffix in path.suffixes}
    read = _from_table(path) if is_table else _from_json(path, {each.name: each.turns for each in lenders})
    dialogues = [each for each in read if len(each.turns) > 1]
    if not dialogues:
        raise UserError(f"{path} holds no dialogue of two turns or more. See docs/models/emo-hred.md for the formats.")
    return dialogues


def read_training_split(path: Path) -> list[Dialogue]:
    dialogues = [each for each in read_dialogues(path) if not each.held_out]
    if len(dialogues) < 2:
        raise UserError(f"{path} needs two dialogues or more outside its valid and test splits: one is held out.")
    return dialogues


def _from_json(path: Path, lenders: Mapping[str, list[Utterance]]) -> Iterator[Dialogue]:
    for number, line in enumerate(_unpack(path) if path.suffix == ".xz" else open_text(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record["turns"], list):
                raise TypeError
            lent = lenders.get(str(record.get("id")), [])
            said = [_json_turn(turn, lent[index : index + 1]) for index, turn in enumerate(record["turns"])]
        except (json.JSONDecodeError, KeyError, TypeError, AttributeError, RecursionError) as error:
            example = '{"turns": [{"text": "..."}, {"text": "..."}]}'
            raise UserError(f"{path}, line {number}: expected one dialogue on each line, such as {example}") from error
        except ValueError as error:
            raise UserError(f"{path}, line {number}: {error}") from error
        dialogue = _dialogue(said, str(record.get("split")))
        yield replace(dialogue, emotion=str(record.get("emotion") or ""), name=str(record.get("id", "")))


def _json_turn(turn: Any, lent: list[Utterance]) -> tuple[Any, Utterance]:
    if turn is None:
        if not lent:
            raise ValueError("a turn is null, and no training dialogue with this id has one to lend. Add that corpus.")
        return None, replace(lent[0], borrowed=True)
    if isinstance(turn, str):
        return None, _utterance(turn, None, None)
    return turn.get("speaker"), _utterance(turn["text"], turn.get("valence"), turn.get("arousal"))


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
    return (replace(_dialogue(turns, splits[name]), name=name) for name, turns in said.items())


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


def _dialogue(said: Iterable[tuple[Any, Utterance]], split: str) -> Dialogue:
    """Lines that one named speaker says running are one turn."""
    turns = []
    spoken = (pair for pair in said if pair[1].text)
    for _, run in groupby(spoken, lambda pair: object() if pair[0] is None else pair[0]):
        parts = [utterance for _, utterance in run]
        traces = [part.trace for part in parts if part.trace is not None]
        text = " ".join(part.text for part in parts)[-MAX_TURN_CHARACTERS:]
        turns.append(replace(parts[0], text=text, trace=np.hstack(traces) if traces else None))
    return Dialogue(turns, split.casefold() in HELD_OUT_SPLITS)
