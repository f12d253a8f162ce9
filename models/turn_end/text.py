"""How finished a turn's words sound: a small LSTM that reads them after the robot's last words."""

from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.archive import Arrays, read_archive, write_archive
from aizuchi.models.logistic import sigmoid
from aizuchi.models.prosody import Floats
from aizuchi.models.spoken_words import spoken_words

FILE = "text.npz"
FORMAT = "turn end text 1"
KNOWN_WORDS, SUFFIXES, EMBEDDING, HIDDEN = 24_000, 256, 64, 128
#: What the network predicts after each word: two things in written dialogue, and one at pauses in speech.
OUTPUTS = ("sentence_ends", "turn_ends", "yields_at_pause")
NEW_TURN = "<turn>"
CONTEXT_WORDS = 40
ASKED_WORDS = 14
MAX_CHARACTERS = 30 * CONTEXT_WORDS
SHAPES = {
    "vocabulary": (KNOWN_WORDS,),
    "embedding": (KNOWN_WORDS + SUFFIXES, EMBEDDING),
    "input": (EMBEDDING, 4 * HIDDEN),
    "recurrent": (HIDDEN, 4 * HIDDEN),
    "bias": (4 * HIDDEN,),
    "output": (HIDDEN, len(OUTPUTS)),
    "output_bias": (len(OUTPUTS),),
}


def tokens(text: str) -> list[str]:
    """No case and no punctuation, which a recogniser only guesses. All numerals are alike."""
    return ["0" if part[0].isdigit() else part for word in spoken_words(text) for part in word.split("-")]


def word_hash(word: str) -> int:
    return crc32(word.encode())


def word_ids(words: list[str], vocabulary: NDArray[np.uint32]) -> NDArray[np.intp]:
    """`vocabulary` holds the known words' hashes, in order. Any other word is known by its last two letters."""
    hashes = np.array([word_hash(word) for word in words], np.uint32)
    places = np.minimum(np.searchsorted(vocabulary, hashes), KNOWN_WORDS - 1)
    unknown = np.flatnonzero(vocabulary[places] != hashes)
    places[unknown] = [KNOWN_WORDS + word_hash(words[at][-2:]) % SUFFIXES for at in unknown]
    return places


@dataclass(frozen=True)
class TextModel:
    arrays: Arrays

    @classmethod
    def load(cls, folder: Path) -> "TextModel":
        return cls(read_archive(folder / FILE, FORMAT, SHAPES)[1])

    def save(self, folder: Path) -> None:
        write_archive(folder / FILE, FORMAT, {}, self.arrays)

    def logits(self, text: str, asked: str = "") -> Floats:
        """One for each of `OUTPUTS`."""
        words = [NEW_TURN, *tokens(asked[-MAX_CHARACTERS:])][-ASKED_WORDS:] if asked else []
        words += [NEW_TURN, *tokens(text[-MAX_CHARACTERS:])]
        arrays = self.arrays
        embedded = arrays["embedding"][word_ids(words[-CONTEXT_WORDS:], arrays["vocabulary"])].astype(np.float32)
        hidden = cell = np.zeros(HIDDEN, np.float32)
        for given in embedded @ arrays["input"] + arrays["bias"]:
            gates = (given + hidden @ arrays["recurrent"]).reshape(4, HIDDEN)
            write, keep, _, show = sigmoid(gates)
            cell = keep * cell + write * np.tanh(gates[2])
            hidden = show * np.tanh(cell)
        return np.asarray(hidden @ arrays["output"] + arrays["output_bias"], float)
