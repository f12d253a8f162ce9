"""The guards' network.

It reads a stretch of speech as its sentence vector (the meaning) and its hashed words and word pairs (the tense, person
and idiom, which the vector blurs).
"""

import zlib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.sentence_encoder import Vectors, sentence_encoder
from aizuchi.runtime.responders.text import words

WEIGHTS_FILE = "guards.npz"
FORMAT = "guards 1"
DANGERS = ("suicide", "suicide_of_another", "emergency")
COURTESIES = ("robot", "name", "repeat", "goodbye", "how_are_you", "greeting")
KINDS = (*DANGERS, *COURTESIES, "ordinary")
POSSIBLE_DANGER = "possible_danger"
ALARMS = (*DANGERS, POSSIBLE_DANGER)
OPENERS = ("how_are_you", "greeting")

BUCKETS = 8192
SENTENCE_WORDS = 16
WINDOW_WORDS = 10
WINDOW_STEP = 3
WHOLE_WORDS = 24
MEMBERS = 3
HIDDEN = 24


def word_buckets(text: str) -> list[int]:
    tokens = ["^", *words(text), "$"]
    grams = [*tokens[1:-1], *map(" ".join, pairwise(tokens))]
    return sorted({zlib.crc32(gram.encode()) % BUCKETS for gram in grams})


def plain(text: str) -> str:
    """Recognisers differ in case and punctuation, so the network sees neither."""
    return " ".join(words(text))


def windows(text: str) -> list[str]:
    """A sentence as it is, or in overlapping pieces if it runs on."""
    tokens = words(text)
    if len(tokens) <= SENTENCE_WORDS:
        return [" ".join(tokens)]
    starts = range(0, len(tokens) - WINDOW_WORDS + WINDOW_STEP, WINDOW_STEP)
    return [" ".join(tokens[start : start + WINDOW_WORDS]) for start in starts]


@dataclass(frozen=True)
class GuardNetwork:
    encoder: str
    from_meaning: Vectors
    from_words: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors
    alarm: Vectors
    """For each word bucket, how much it speaks for danger."""

    def save(self, path: Path) -> None:
        arrays = {name: np.asarray(value, np.float16) for name, value in vars(self).items() if name != "encoder"}
        write_archive(path, FORMAT, {"encoder": self.encoder}, arrays)

    @classmethod
    def load(cls, path: Path) -> "GuardNetwork":
        """Loads the sentence encoder too, so that the first turn does not wait for it."""
        encoder = str(read_archive(path, FORMAT)[0].get("encoder"))
        width = MEMBERS * HIDDEN
        shapes = {
            "from_meaning": (len(sentence_encoder(encoder).encode("")), width),
            "from_words": (BUCKETS, width),
            "hidden_bias": (width,),
            "output": (width, len(KINDS)),
            "output_bias": (len(KINDS),),
            "alarm": (BUCKETS,),
        }
        return cls(encoder, **read_archive(path, FORMAT, shapes)[1])

    def alarm_of(self, text: str) -> float:
        """How alarming the words sound. It is rough, but needs no sentence vector."""
        return float(self.alarm[word_buckets(text)].sum())

    def chances(self, text: str) -> NDArray[np.float32]:
        """The probability of each of `KINDS`."""
        buckets = word_buckets(text)
        meaning = sentence_encoder(self.encoder).encode(plain(text))
        hidden = meaning @ self.from_meaning + self.from_words[buckets].sum(axis=0) / len(buckets) ** 0.5
        scores = np.maximum(hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        odds: Vectors = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds
