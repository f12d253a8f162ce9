"""Recognises the turns that are too important to generate.

A small network reads a stretch of speech as its sentence vector (the meaning) and its hashed words and word pairs (the
tense, person and idiom, which the vector blurs). A long turn dilutes its one alarming clause, so parts of it are read
too. A linear score of the words alone picks which parts, and that bounds the cost of a turn of any length.
"""

import zipfile
import zlib
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.errors import UserError
from aizuchi.models.sentence_encoder import Vectors, sentence_encoder
from aizuchi.runtime.responders.text import sentences, words

WEIGHTS_FILE = "guards.npz"
FORMAT = 1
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
MAX_PARTS = 3
POSSIBLE_DANGER_THRESHOLD = 0.2
DANGER_THRESHOLD = 0.6
COURTESY_THRESHOLD = 0.5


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
        np.savez_compressed(path, allow_pickle=False, format=FORMAT, encoder=self.encoder, **arrays)

    @classmethod
    def load(cls, path: Path) -> "GuardNetwork":
        try:
            with np.load(path, allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise ValueError("another format")
                return cls(str(stored["encoder"]), *(stored[f.name].astype(np.float32) for f in fields(cls)[1:]))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            fix = "Make it with `aizuchi train guards`"
            raise UserError(f"Cannot load {path}: it is missing, damaged or of another version. {fix}.") from error

    def chances(self, text: str) -> NDArray[np.float32]:
        """The probability of each of `KINDS`."""
        buckets = word_buckets(text)
        meaning = sentence_encoder(self.encoder).encode(plain(text))
        hidden = meaning @ self.from_meaning + self.from_words[buckets].sum(axis=0) / len(buckets) ** 0.5
        scores = np.maximum(hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        odds: Vectors = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds

    def recognise(self, turn: str) -> str | None:
        """One of `ALARMS` or `COURTESIES`, or None for an ordinary turn."""
        parts = [plain(sentence) for sentence in sentences(turn) if words(sentence)]
        return (self._danger(parts) or self._courtesy(parts)) if parts else None

    def _danger(self, parts: list[str]) -> str | None:
        whole = " ".join(parts)
        stretches = list(dict.fromkeys(window for part in parts for window in windows(part)))
        stretches.sort(key=lambda stretch: -self.alarm[word_buckets(stretch)].sum())
        read = stretches[:MAX_PARTS] + ([whole] if len(whole.split()) <= WHOLE_WORDS else [])
        worst = max((self.chances(stretch)[: len(DANGERS)] for stretch in read), key=np.sum)
        if worst.sum() >= DANGER_THRESHOLD:
            return DANGERS[worst.argmax()]
        return POSSIBLE_DANGER if worst.sum() >= POSSIBLE_DANGER_THRESHOLD else None

    def _courtesy(self, parts: list[str]) -> str | None:
        """A greeting must be the whole turn. A goodbye may be its last sentence, and a question its first too."""
        questions = ("robot", "name", "repeat")
        places = [(parts[-1], (*questions, "goodbye")), (" ".join(parts), COURTESIES), (parts[0], ("robot", "name"))]
        for text, allowed in places:
            if len(text.split()) <= WHOLE_WORDS:
                chances = self.chances(text)[len(DANGERS) : -1]
                if chances.max() >= COURTESY_THRESHOLD and (kind := COURTESIES[chances.argmax()]) in allowed:
                    return kind
        return None
