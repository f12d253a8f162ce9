"""How well a reply suits what was said, cheaply enough to judge dozens of candidates a turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.affect.ngrams import ngram_slots, word_slot
from aizuchi.models.archive import Floats, read_archive, write_archive
from aizuchi.models.emo_hred.storage import SHIPPED

FILE = "fit.npz"
FORMAT = "reply fit 1"
PLAIN_TONE = 0.3
"""A clause plainly cheers or condoles from this tone on."""

_CLAUSE = re.compile(r"[^.,!?]+[.,!?]?")


def split_clauses(text: str) -> list[str]:
    return _CLAUSE.findall(text) or [text]


def run_slots(words: Sequence[str], slots: int) -> list[int]:
    """A sentence's runs of three words. Its start counts as one."""
    marked = ["^", *map(str.lower, words)]
    return [word_slot(" ".join(marked[start : start + 3]), slots) for start in range(len(marked) - 2)]


@dataclass(frozen=True)
class ReplyFit:
    """Learnt from what listeners replied to what. No list says which words cheer or condole."""

    arrays: dict[str, Floats]
    usual_words: list[str]
    """The commonest in the replies that it imitates."""

    def wanted(self, meaning: Floats) -> Floats:
        """Times `offered`, the log odds that a reply answers the turn with this sentence vector and not another."""
        hidden = np.maximum(meaning @ self.arrays["hidden"], 0)
        return np.asarray(hidden @ self.arrays["output"] + meaning @ self.arrays["direct"])

    def offered(self, reply: str) -> Floats:
        return self._sum("ngrams", reply)

    def tones(self, reply: str) -> list[float]:
        """For each clause, the valence of the news that such a clause usually answers."""
        return [float(np.tanh(self._sum("tones", clause)[0])) for clause in split_clauses(reply)]

    def oddness(self, words: Sequence[str]) -> int:
        """How many of a sentence's runs of words were in no reply that it imitates. Broken grammar has several."""
        seen = self.arrays["runs"]  # Eight flags in each entry.
        return sum(not int(seen[slot >> 3]) >> (slot & 7) & 1 for slot in run_slots(words, 8 * len(seen)))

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
