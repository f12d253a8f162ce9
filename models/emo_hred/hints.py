"""What a teacher expects at each word of a corpus. The file knows dialogues by their hashes."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.emo_hred.corpus import Dialogue, Hints, Utterance
from aizuchi.models.emo_hred.vocabulary import MAX_WORDS, Vocabulary
from aizuchi.models.errors import UserError

FILE = "hints.npz"
FORMAT = "emo-hred hints 1"
HINT = np.dtype([("word", np.uint16), ("chance", np.float16)])
MAX_TURNS = 12


def _hinted_turns(dialogue: Dialogue, vocabulary: Vocabulary) -> list[tuple[Utterance, int]]:
    """The turns that get hints, each with its number of rows."""
    lengths = ((turn, len(vocabulary.encode(turn.text))) for turn in dialogue.turns[:MAX_TURNS])
    return [(turn, length + 1) for turn, length in lengths if length <= MAX_WORDS]


def save_hints(folder: Path, dialogues: Sequence[Dialogue], vocabulary: Vocabulary, hints: Sequence[Hints]) -> None:
    ends = np.cumsum([len(each) for each in hints]).tolist()
    starts = {_key(dialogue): start for dialogue, start in zip(dialogues, [0, *ends], strict=False)}
    rows = np.concatenate(hints)
    # As whole numbers, so that they are not widened on reading.
    write_archive(folder / FILE, FORMAT, {"words": vocabulary.words, "starts": starts}, {"rows": rows.view(np.uint32)})


def add_hints(folder: Path, dialogues: Sequence[Dialogue], vocabulary: Vocabulary) -> None:
    """Dialogues that the teacher did not see go without."""
    header, arrays = read_archive(folder / FILE, FORMAT)
    if header["words"] != vocabulary.words:
        raise UserError(f"{folder} holds hints for another vocabulary. Make them with --words-of these weights.")
    starts, rows = header["starts"], arrays["rows"].view(HINT)
    known = [(each, starts[key]) for each in dialogues if (key := _key(each)) in starts]
    if not known:
        raise UserError(f"{folder} holds no hints for these dialogues. Make them from the same file.")
    for dialogue, start in known:
        for turn, count in _hinted_turns(dialogue, vocabulary):
            turn.hints, start = rows[start : start + count], start + count


def _key(dialogue: Dialogue) -> str:
    return sha256(json.dumps([turn.text for turn in dialogue.turns]).encode()).hexdigest()[:24]
