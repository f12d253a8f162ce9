"""Valence and arousal of a text, each from -1 to 1, from its sentence vector and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.affect.ngrams import ngram_slots
from aizuchi.models.archive import Floats, read_archive, write_archive
from aizuchi.models.sentence_encoder import sentence_encoder

SHIPPED = Path(__file__).parent / "weights"
FILE = "affect.npz"
FORMAT = "affect 1"


@dataclass(frozen=True)
class AffectEstimator:
    """One hidden layer over the vector, plus a weight for each n-gram, since the vector is weak on negation."""

    arrays: dict[str, Floats]

    def estimate(self, text: str) -> tuple[float, float]:
        valence, arousal = self.estimate_all([text], sentence_encoder().encode(text)[None])[0].tolist()
        return valence, arousal

    def estimate_all(self, texts: Sequence[str], vectors: Floats) -> Floats:
        table = self.arrays["ngrams"]
        bags = (ngram_slots(text, len(table)) for text in texts)
        from_words = np.stack([table[bag].sum(axis=0) / len(bag) ** 0.5 for bag in bags])
        hidden = np.maximum(vectors @ self.arrays["hidden"] + self.arrays["hidden_bias"], 0)
        return np.asarray(np.tanh(hidden @ self.arrays["output"] + from_words), np.float32)

    def save(self, folder: Path) -> None:
        write_archive(
            folder / FILE, FORMAT, {}, {name: array.astype(np.float16) for name, array in self.arrays.items()}
        )


def load_estimator(folder: Path = SHIPPED) -> AffectEstimator:
    return AffectEstimator(read_archive(folder / FILE, FORMAT)[1])
