"""How well a reply suits what was said, cheaply enough to judge dozens of candidates a turn."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from aizuchi.models.affect.ngrams import ngram_slots, word_slot
from aizuchi.models.archive import Floats, read_archive, write_archive
from aizuchi.models.emo_hred.storage import SHIPPED

FILE = "fit.npz"
FORMAT = "reply fit 1"
PLAIN_TONE = 0.3
"""A clause plainly cheers or condoles from this tone on."""
FRAME_WORDS, FRAME_LENGTH = 400, 4

_CLAUSE = re.compile(r"[^.,!?]+[.,!?]?")


def split_clauses(text: str) -> list[str]:
    return _CLAUSE.findall(text) or [text]


def frame_slots(words: Sequence[str], frame_words: Container[str], slots: int) -> list[int]:
    """A sentence's runs of four words, with the rarer words blanked so that only its frame is left."""
    frame = ["^", *(word if word in frame_words else "_" for word in map(str.lower, words))]
    runs = (frame[start : start + FRAME_LENGTH] for start in range(max(1, len(frame) - FRAME_LENGTH + 1)))
    return [word_slot(" ".join(run), slots) for run in runs]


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

    def oddness(self, words: Sequence[str]) -> int:
        """How many of a sentence's frames nobody used in training. Broken grammar has several."""
        seen = self.arrays["frames"]  # Eight flags in each entry.
        return sum(
            not int(seen[slot >> 3]) >> (slot & 7) & 1 for slot in frame_slots(words, self.frame_words, 8 * len(seen))
        )

    def presumes(self, word: str) -> float:
        """From 0 to 1, how surely a listener who says `word` has just heard it: high for "puppy", low for "wow"."""
        return float(self.arrays["presumes"][word_slot(word, len(self.arrays["presumes"]))])

    @cached_property
    def frame_words(self) -> frozenset[str]:
        return frozenset(self.usual_words[:FRAME_WORDS])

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
