"""A training run's folder: claimed once, resumed only by the same job, and finished with a record of it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder

RECORD, CHECKPOINT = "training.json", "checkpoint.npz"


class Run:
    def __init__(self, folder: Path, options: Mapping[str, object], files: Sequence[Path]) -> None:
        self.checkpoint, self._record = folder / CHECKPOINT, folder / RECORD
        self._job = {**options, "bytes": [file.stat().st_size for file in files]}
        if not (self._record.is_file() and self._record.read_bytes() == self._text()):
            if self.checkpoint.exists():
                raise UserError(
                    f"{folder} holds a run with other data or options. "
                    f"Repeat those in {self._record}, or use a new folder."
                )
            claim_folder(folder)
            self._record.write_bytes(self._text())

    def finish(self, **results: object) -> None:
        self._record.write_bytes(self._text(**results))
        self.checkpoint.unlink(missing_ok=True)

    def abandon(self) -> None:
        self._record.unlink()

    def _text(self, **results: object) -> bytes:
        return json.dumps({"job": self._job, **results}, indent=1, default=str).encode()
