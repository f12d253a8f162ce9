"""Model-made labels for corpora that have none."""

from collections.abc import Sequence
from pathlib import Path

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.affect.vectors import corpus_vectors
from aizuchi.models.emo_hred.corpus import Dialogue


def label(dialogues: Sequence[Dialogue], cache: Path | None, feelings: bool = True) -> None:
    """Give each turn its sentence vector and, unless the corpus has a real trace, a flat one from the estimator."""
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    texts = [turn.text for turn in turns]
    vectors = corpus_vectors(texts, cache)
    for turn, vector in zip(turns, vectors, strict=True):
        turn.meaning = vector
    if feelings:
        for turn, feeling in zip(turns, load_estimator().estimate_all(texts, vectors), strict=True):
            turn.trace = feeling[:, None] if turn.trace is None else turn.trace
