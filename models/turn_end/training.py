"""What the end-of-turn model is trained on, and the regression that joins its sources of evidence."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from aizuchi.models.archive import write_archive
from aizuchi.models.backchannel.corpus import Side
from aizuchi.models.errors import UserError
from aizuchi.models.logistic import fit_logistic, sigmoid
from aizuchi.models.turn_end import corpus
from aizuchi.models.turn_end.model import FEATURES, FILE, FORMAT, Silence, features, long_pauses
from aizuchi.models.turn_end.text import TextModel

WORDS_A_FILE = 1_500_000
"""No one corpus may outweigh the rest."""
REQUEST_DIALOGUES = 30_000
HABIT_SILENCES = 10_000
PENALTY = 2.0
DELAYED = (0.2, 0.08)
"""The shares of finished turns that may be doubted, and that may be taken for surely unfinished."""


def labelled_dialogues(files: Sequence[Path], conversations: Iterable[list[Side]], seed: int) -> list[corpus.Labelled]:
    dialogues = []
    for file in files:
        words = 0
        for turns in corpus.read_dialogues(file):
            dialogues.append(corpus.label_written(turns))
            if (words := words + len(dialogues[-1][0])) > WORDS_A_FILE:
                break
    requests = corpus.request_dialogues(min(REQUEST_DIALOGUES, len(dialogues)), Random(seed))
    dialogues += map(corpus.label_written, requests)
    return dialogues + [corpus.label_spoken(corpus.floor_stretches(sides)) for sides in conversations]


def habit_weight(text_model: TextModel, conversations: Iterable[list[Side]]) -> float:
    """What a speaker's earlier pauses add to their words. Only real conversations can show it."""
    silences = list(islice(corpus.spoken_silences(conversations), HABIT_SILENCES))
    rows = [[long_pauses(heard.pauses), text_model.logits(heard.text, heard.asked)[-1], 1] for heard, _ in silences]
    if not rows:
        return 0.0
    return float(fit_logistic(np.array(rows), [not stretch.yields for _, stretch in silences], PENALTY)[0])


def save_model(folder: Path, text_model: TextModel, examples: Sequence[tuple[Silence, bool]], habit: float) -> None:
    """Fits the regression to silences labelled unfinished or not, and writes the whole model."""
    unfinished = np.array([label for _, label in examples], bool)
    if unfinished.all() or not unfinished.any():
        raise UserError("The rehearsed turns were all whole or all broken off. Rehearse more of them.")
    design = np.array([features(text_model, silence) for silence, _ in examples])
    odds = float(np.log(unfinished.mean() / (1 - unfinished.mean())))
    weights = fit_logistic(design, unfinished, np.r_[np.full(len(FEATURES) - 1, PENALTY), 1e-3], offset=odds)
    weights[FEATURES.index("long_pauses")] = habit
    thresholds = np.quantile(sigmoid(design[~unfinished] @ weights), 1 - np.array(DELAYED))
    text_model.save(folder)
    write_archive(folder / FILE, FORMAT, {}, {"weights": weights, "thresholds": thresholds})
