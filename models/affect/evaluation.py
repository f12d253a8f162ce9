"""How well the affect estimator agrees with ratings that it never saw."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aizuchi.models.affect.estimator import AffectEstimator
from aizuchi.models.affect.ratings import Rating
from aizuchi.models.affect.vectors import corpus_vectors


def correlations(estimator: AffectEstimator, ratings: Sequence[Rating], cache: Path | None = None) -> list[float]:
    """Pearson's r for valence and for arousal; NaN where nothing varies."""
    texts = [rating.text for rating in ratings]
    guesses = estimator.estimate_all(texts, corpus_vectors(texts, cache))
    truths = np.array([(rating.valence, rating.arousal) for rating in ratings])
    with np.errstate(invalid="ignore"):
        return [float(np.corrcoef(guess, truth)[0, 1]) for guess, truth in zip(guesses.T, truths.T, strict=True)]
