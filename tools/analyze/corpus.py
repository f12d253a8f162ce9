"""Conversations as the unlabelled segments of section 4.2. The files of one folder are one dialogue task."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.character.behaviours import MIN_SWITCHES, measure_segments
from aizuchi.models.character.scales import Values
from aizuchi.models.errors import UserError
from aizuchi.models.tables import open_text
from aizuchi.tools.analyze.sources import expand, read_talks


@dataclass(frozen=True)
class Task:
    folder: Path
    conversations: list[tuple[str, list[list[float]]]]

    def list_file(self, split: str) -> Path | None:
        path = self.folder / f"{split}.txt"
        return path if path.is_file() else None

    def segments(self, split: str) -> Values:
        """Those of the conversations in the folder's `train.txt` or `test.txt`; of all, if there is no such list."""
        listed = self.list_file(split)
        names = {line.strip() for line in open_text(listed)} if listed else None
        rows = [row for name, found in self.conversations if names is None or name in names for row in found]
        if not rows:
            raise UserError(
                f"No conversation in {listed or self.folder} has two whole minutes in which a speaker takes the floor "
                f"{MIN_SWITCHES} times. Give longer conversations, with both speakers."
            )
        return np.array(rows)


def read_tasks(paths: list[Path], language: Path) -> list[Task]:
    folders = defaultdict(list)
    for path in paths:
        for found in expand(path):
            folders[found.parent.resolve()].append(found)
    return [
        Task(folder, [(name, measure_segments(talk)) for name, talk in read_talks(files, language)])
        for folder, files in folders.items()
    ]
