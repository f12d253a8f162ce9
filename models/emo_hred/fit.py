"""How well a reply suits what was said, cheaply enough to judge dozens of candidates a turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.affect.ngrams import ngram_slots
from aizuchi.models.archive import Floats, read_archive, write_archive
from aizuchi.models.emo_hred.weights import SHIPPED

FILE = "fit.npz"
FORMAT = "reply fit 1"
CLEAR_NEWS = 0.4
"""News is plainly good or bad from this valence on."""
PLAIN_TONE = 0.3
"""A clause plainly cheers or condoles from this tone on."""

_CLAUSE = re.compile(r"[^.,!?]+[.,!?]?")


def split_clauses(text: str) -> list[str]:
    return _CLAUSE.findall(text) or [text]


def jars(tones: Sequence[float], valence: float) -> bool:
    """Cheering needs plainly good news, and condolence plainly bad."""
    return (max(tones) > PLAIN_TONE and valence < CLEAR_NEWS) or (min(tones) < -PLAIN_TONE and valence > -CLEAR_NEWS)


@dataclass(frozen=True)
class ReplyFit:
    """Learnt from what listeners replied to what. No list says which words cheer or condole."""

    arrays: dict[str, Floats]
    usual_words: list[str]
    """Those that listeners use most."""

    def matches(self, meaning: Floats, replies: Sequence[str]) -> Floats:
        """The log odds that each reply answers the turn with this sentence vector rather than some other turn."""
        wanted = (
            np.maximum(meaning @ self.arrays["hidden"], 0) @ self.arrays["output"] + meaning @ self.arrays["direct"]
        )
        return np.asarray(np.stack([self._sum("ngrams", reply) for reply in replies]) @ wanted)

    def tones(self, reply: str) -> list[float]:
        """For each clause, the valence of the news that such a clause usually answers."""
        return [float(np.tanh(self._sum("tones", clause)[0])) for clause in split_clauses(reply)]

    def save(self, folder: Path) -> None:
        halved = {name: array.astype(np.float16) for name, array in self.arrays.items()}
        write_archive(folder / FILE, FORMAT, {"usual_words": self.usual_words}, halved)

    def _sum(self, name: str, text: str) -> Floats:
        bag = ngram_slots(text, len(self.arrays[name]))
        return np.asarray(self.arrays[name][bag].sum(axis=0) / len(bag) ** 0.5)


def load_fit(folder: Path = SHIPPED) -> ReplyFit:
    """Weights that were only pre-trained have no fit of their own, and take the shipped one."""
    header, arrays = read_archive((folder if (folder / FILE).exists() else SHIPPED) / FILE, FORMAT)
    return ReplyFit(arrays, header["usual_words"])
