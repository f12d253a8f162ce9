"""The answers file: one line for each listener who starts, and one for each answer, on disk before it is confirmed."""

import os
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from aizuchi.models.errors import UserError
from aizuchi.models.tables import read_bytes
from aizuchi.tools.study.design import Study

ANSWERS_FILE = "answers.jsonl"


class Listener(BaseModel):
    listener: int
    key: str
    """Lets their browser carry on where it stopped."""


class Answer(BaseModel):
    listener: int
    item: str
    conditions: tuple[str, ...]
    """In the order shown."""
    values: list[int]
    """One for each question: a point of the scale or, in a pairwise study, an index into `conditions`."""


_LINE: TypeAdapter[Listener | Answer] = TypeAdapter(Listener | Answer)


def fits(study: Study, answer: Answer) -> bool:
    low, high = study.form.points
    return (
        len(answer.conditions) == (2 if study.kind == "pairwise" else 1)
        and all(condition in study.items.get(answer.item, ()) for condition in answer.conditions)
        and len(answer.values) == len(study.questions)
        and all(low <= value <= high for value in answer.values)
    )


def read_answers(folder: Path, study: Study) -> tuple[list[Listener], list[Answer]]:
    """A line that a crash cut short was never confirmed, and is left out."""
    path = folder / ANSWERS_FILE
    listeners, answers = [], []
    for number, line in enumerate(read_bytes(path).splitlines() if path.exists() else [], 1):
        line = line.removeprefix(b"\xef\xbb\xbf").strip()
        if not line.endswith(b"}"):
            continue
        try:
            entry = _LINE.validate_json(line)
        except ValidationError:
            entry = None
        if isinstance(entry, Listener):
            listeners.append(entry)
        elif entry and fits(study, entry):
            answers.append(entry)
        else:
            raise UserError(f"{path}, line {number}: not an answer to this study. Correct or remove that line.")
    return listeners, answers


def save(folder: Path, entry: Listener | Answer) -> None:
    with (folder / ANSWERS_FILE).open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        after_cut_line = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * after_cut_line + entry.model_dump_json().encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
