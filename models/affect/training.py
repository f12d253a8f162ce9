"""Fitting the affect estimator."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from aizuchi.models.affect.estimator import AffectEstimator
from aizuchi.models.affect.fitting import fit, sum_bags
from aizuchi.models.affect.ngrams import ngram_slots
from aizuchi.models.affect.ratings import Rating
from aizuchi.models.affect.vectors import corpus_vectors

HIDDEN, SLOTS, EPOCHS = 256, 2**16, 5


def train_estimator(corpora: Sequence[Sequence[Rating]], cache: Path | None = None) -> AffectEstimator:
    """A row weighs less the larger its corpus, so that the largest does not set the scale alone."""
    ratings = [rating for corpus in corpora for rating in corpus]
    weights = torch.tensor([len(corpus) ** -0.5 for corpus in corpora for _ in corpus])[:, None]
    vectors = torch.from_numpy(corpus_vectors([rating.text for rating in ratings], cache))
    bags = [ngram_slots(rating.text, SLOTS) for rating in ratings]
    targets = torch.tensor([(rating.valence, rating.arousal) for rating in ratings], dtype=torch.float32).clamp(-1, 1)
    weights = weights / weights.mean() * targets.isfinite()
    targets = targets.nan_to_num()
    torch.manual_seed(0)
    tables = {
        "hidden": torch.randn(vectors.shape[1], HIDDEN) * 0.3,
        "hidden_bias": torch.zeros(HIDDEN),
        "output": torch.zeros(HIDDEN, 2),
        "ngrams": torch.zeros(SLOTS, 2),
    }

    def cost(rows: list[int]) -> torch.Tensor:
        hidden = functional.dropout((vectors[rows] @ tables["hidden"] + tables["hidden_bias"]).relu(), 0.3)
        guesses = (hidden @ tables["output"] + sum_bags(tables["ngrams"], [bags[row] for row in rows])).tanh()
        return (weights[rows] * (guesses - targets[rows]) ** 2).mean()

    fit(list(tables.values()), cost, len(ratings), EPOCHS, rate=0.006, decay=0.1)
    return AffectEstimator({name: table.detach().numpy() for name, table in tables.items()})
