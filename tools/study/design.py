"""What a study compares, and who hears what in which order."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from aizuchi.models.character.ratings import ADJECTIVES, POINTS
from aizuchi.models.errors import UserError
from aizuchi.models.tables import read_bytes

STUDY_FILE = "study.json"
AUDIO_FOLDER = "audio"
Kind = Literal["pairwise", "adjectives", "scales"]


@dataclass(frozen=True)
class Form:
    instruction: str
    questions: tuple[str, ...]
    points: tuple[int, int]
    ends: tuple[str, str]


FORMS: dict[Kind, Form] = {
    "pairwise": Form("Compare A and B.", ("Which robot is the better one to talk to?",), (0, 1), ("A", "B")),
    "adjectives": Form("How well does each word describe the robot?", ADJECTIVES, POINTS, ("not at all", "completely")),
    "scales": Form(
        "How far do you agree?",
        ("The robot gives a natural response.", "The robot's response has a positive emotional impact on the person."),
        (1, 5),
        ("strongly disagree", "strongly agree"),
    ),
}


class Sample(BaseModel):
    audio: str | None = Field(default=None, pattern=r"^\w+\.wav$")
    """A file in the study's audio folder, under a name that says nothing."""
    lines: list[str] = []
    """Turns of person and robot by turns. The last is the robot's reply."""
    behaviours: dict[str, float | None] = {}


@dataclass(frozen=True)
class Trial:
    item: str
    conditions: tuple[str, ...]


class Study(BaseModel):
    format: Literal[1] = 1
    kind: Kind
    conditions: list[str] = Field(min_length=2)
    """The last is the baseline, with which each of the others is compared."""
    questions: list[str] = Field(min_length=1)
    items: dict[str, dict[str, Sample]] = Field(min_length=1)
    items_each: int = Field(ge=1)
    seed: int

    @property
    def form(self) -> Form:
        return FORMS[self.kind]

    @property
    def baseline(self) -> str:
        return self.conditions[-1]

    def trials(self, listener: int) -> list[Trial]:
        """Listeners come in groups that get the same items, and between them every balanced order of each."""
        orders = balanced_orders(2 if self.kind == "pairwise" else len(self.conditions))
        group, place = divmod(listener, len(orders))
        names = list(self.items)
        random.Random(self.seed).shuffle(names)
        chosen = [names[(group * self.items_each + step) % len(names)] for step in range(self.items_each)]
        draw = random.Random(f"{self.seed}/{group}")
        if self.kind == "pairwise":
            blocks = [(item, [rival, self.baseline]) for item in chosen for rival in self.conditions[:-1]]
        else:
            blocks = [(item, self.conditions) for item in chosen]
        draw.shuffle(blocks)
        # Each order is used equally often, but in no pattern that a listener could learn.
        shifts = draw.sample(range(len(blocks)), len(blocks))
        trials = []
        for (item, conditions), shift in zip(blocks, shifts, strict=True):
            ordered = tuple(conditions[index] for index in orders[(place + shift) % len(orders)])
            trials += [Trial(item, ordered)] if self.kind == "pairwise" else [Trial(item, (one,)) for one in ordered]
        return trials


def balanced_orders(count: int) -> list[list[int]]:
    """Williams's Latin square: each condition stands in each place, and straight after each other, equally often."""
    first = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(count)]
    rows = [[(condition + shift) % count for condition in first] for shift in range(count)]
    return rows + [row[::-1] for row in rows] if count % 2 else rows


def read_study(folder: Path) -> Study:
    path = folder / STUDY_FILE
    if not path.is_file():
        raise UserError(f"{folder} is not a study: it has no {STUDY_FILE}. Make one with `aizuchi study create`.")
    try:
        return Study.model_validate_json(read_bytes(path).removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("format",):
            raise UserError(f"{path} is in a format that this version cannot read. Upgrade aizuchi.") from error
        where = ".".join(map(str, problem["loc"])) or "its text"
        raise UserError(f"{path} is damaged in {where}: {problem['msg']}. Restore it from a copy.") from error
