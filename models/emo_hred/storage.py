"""A trained model as it is stored. Sessions run it with numpy, and training starts from the same file."""

from dataclasses import asdict, dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from aizuchi.models.archive import Floats, read_archive, write_archive
from aizuchi.models.emo_hred.vocabulary import Vocabulary
from aizuchi.models.errors import UserError

SHIPPED = Path(__file__).parent / "weights"
FILE = "emo_hred.npz"
FORMAT = "emo-hred 1"
TRACE_SAMPLES = 100
"""The emotion target is this many samples of valence, then as many of arousal."""
LOGIT_SCALE = 0.125
"""Lets one table of embeddings be large enough as input and small enough as output."""
MEANING_SIZE, MEANING_SCALE = 384, 16
"""The length of a sentence vector, and what brings its values near to 1."""
RECALLED_WORDS, AGES = 64, 3
"""The decoder attends to this many of the last words, from this many turns at most."""


class Voice(IntEnum):
    """Which kind of turn the decoder imitates."""

    ANYONE = 0
    LISTENER = 1
    POSITIVE = 2


@dataclass(frozen=True)
class Sizes:
    words: int
    embedding: int
    utterance: int
    dialogue: int
    decoder: int
    mixer: int
    """The hidden layer between the decoder and the words."""
    emotion: int
    """0 leaves the emotion encoder out, which makes the model an HRED."""
    meaning: int
    """The layer that reads each turn's sentence vector. The paper has none."""
    attention: bool
    """Whether the decoder may look at the words last said, and copy them. The paper's cannot."""

    @property
    def context_parts(self) -> list[int]:
        """The context gives the decoder its first state, a term of its gates and a term of its output."""
        return [self.decoder, 3 * self.decoder, self.embedding]


SIZES = {
    "shipped": Sizes(8000, 256, 256, 384, 512, 512, 128, 384, attention=True),
    "paper": Sizes(10000, 300, 600, 1200, 600, 300, 200, 0, attention=False),
    "tiny": Sizes(500, 24, 32, 32, 48, 32, 16, 16, attention=True),
}


@dataclass(frozen=True)
class Weights:
    sizes: Sizes
    vocabulary: Vocabulary
    arrays: dict[str, Floats]
    voice: Voice
    """The voice in which it was last taught to reply."""

    def save(self, folder: Path) -> None:
        header = {"sizes": asdict(self.sizes), "voice": self.voice.name}
        text = {"words": self.vocabulary.words, "spellings": self.vocabulary.spellings}
        halved = {name: array.astype(np.float16) for name, array in self.arrays.items()}
        write_archive(folder / FILE, FORMAT, header | text, halved)


def load_weights(folder: Path = SHIPPED) -> Weights:
    path = folder / FILE
    header, arrays = read_archive(path, FORMAT)
    try:
        vocabulary = Vocabulary(header["words"], header["spellings"])
        return Weights(Sizes(**header["sizes"]), vocabulary, arrays, Voice[header["voice"]])
    except (KeyError, TypeError) as error:
        raise UserError(f"{path} has a damaged header. Copy or train it again.") from error
