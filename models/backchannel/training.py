"""Fitting the regression: from timed transcripts and a table of syllables, or from a lab's recordings."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from aizuchi.models import prosody
from aizuchi.models.backchannel.evaluation import score, tuned_model
from aizuchi.models.backchannel.features import KNOTS, WORD_BUCKETS
from aizuchi.models.backchannel.regression import QUANTILES, Weights
from aizuchi.models.backchannel.ticks import HIT_S, Ticks
from aizuchi.models.logistic import fit_logistic
from aizuchi.models.prosody import Floats
from aizuchi.models.syllables import SpokenPause, read_pauses
from aizuchi.models.tables import Table

TIMING_PENALTY = 1.0
WORD_PENALTY = 30.0
PROSODY_PENALTY = 3.0
ADAPTING_PENALTY = 10.0
PATIENCE = (3.0, 1.0, 0.1, 0.0)
"""Taken off the logit at the knots of `silence`, while the transcript is still catching up."""


def train(ticks: Ticks, validation: Ticks, sound: Floats | None = None) -> Weights:
    """Timing and words from scratch. Transcripts have no sound, so the weights of prosody are given."""
    basis = _basis(ticks)
    penalty = np.r_[np.full(basis.shape[1], TIMING_PENALTY), np.full(WORD_BUCKETS, WORD_PENALTY)]
    found = fit_logistic(sparse.hstack([basis, ticks.words], "csr"), ticks.nearest_backchannel() >= 0, penalty)
    timing, words = np.split(found, [basis.shape[1]])
    sound = np.zeros(len(prosody.FEATURES)) if sound is None else sound
    return _tuned(Weights(timing, words, sound, np.zeros(QUANTILES)), validation)


def adapt(start: Weights, ticks: Ticks) -> Weights:
    """Timing and prosody move from `start` as far as the recordings warrant. Its word weights are kept."""
    basis = _basis(ticks)
    design = sparse.hstack([basis, sparse.csr_array(ticks.prosody)], "csr")
    found = fit_logistic(design, ticks.nearest_backchannel() >= 0, ADAPTING_PENALTY, np.r_[start.timing, start.prosody])
    return _tuned(replace(start, timing=found[: basis.shape[1]], prosody=found[basis.shape[1] :]), ticks)


def prosody_weights(folder: Path) -> Floats:
    """From `syllables.csv` and `backchannels.csv`, laid out like Rhapsodie's."""
    pauses, answered = answered_pauses(read_pauses(folder / "syllables.csv"), folder / "backchannels.csv")
    design = np.array([[*pause.prosody, 1.0] for pause in pauses])
    return fit_logistic(design, answered, np.r_[np.full(len(prosody.FEATURES), PROSODY_PENALTY), 1e-3])[:-1]


def answered_pauses(pauses: list[SpokenPause], backchannels: Path) -> tuple[list[SpokenPause], NDArray[np.bool_]]:
    """The pauses of the speakers who had a listener, and which of them got a backchannel."""
    table = Table(backchannels, ["conv", "speaker", "listener", "start", "n_speaker_syllables_2s"])
    onsets = defaultdict(list)
    for conversation, speaker, listener, start, syllables in table:
        if start and listener != speaker and table.number(syllables or "0", "n_speaker_syllables_2s") >= 3:
            onsets[conversation, speaker].append(table.number(start, "start"))
    heard = [pause for pause in pauses if (pause.conversation, pause.speaker) in onsets]
    if not heard:
        raise table.error("no backchannel belongs to a speaker in the table of syllables. Check the names.")
    delays = (np.array(onsets[pause.conversation, pause.speaker]) - pause.start for pause in heard)
    return heard, np.array([((delay > -HIT_S) & (delay < 2 * HIT_S)).any() for delay in delays])


def _basis(ticks: Ticks) -> sparse.csr_array:
    """Each value shared between the two knots around it, so that a linear model interpolates."""
    columns, shares, first = [], [], 0
    for values, knots in zip(ticks.timing.T, KNOTS.values(), strict=True):
        place = np.interp(values, knots, np.arange(len(knots)))
        below = np.minimum(place.astype(np.int32), len(knots) - 2)
        columns += [first + below, first + below + 1]
        shares += [1 - (place - below), place - below]
        first += len(knots)
    rows = np.arange(len(ticks.time) + 1, dtype=np.int32) * len(columns)
    entries = np.column_stack(shares).ravel(), np.column_stack(columns).ravel(), rows
    return sparse.csr_array(entries, (len(ticks.time), first))


def _tuned(weights: Weights, ticks: Ticks) -> Weights:
    """The first tick over the threshold fires, so an early guess can forestall a better one. Patience bars that."""
    discount = np.pad(PATIENCE, (0, len(weights.timing) - len(PATIENCE)))
    options = [_calibrated(replace(weights, timing=weights.timing - k * discount), ticks) for k in (0, 0.5, 1, 1.5)]
    return max(options, key=lambda option: score(ticks, tuned_model(option, ticks)(ticks)).f1)


def _calibrated(weights: Weights, ticks: Ticks) -> Weights:
    logits = ticks.timing_logits(weights).sum(axis=1) + ticks.other_logits(weights)
    peaks = np.maximum.reduceat(logits, np.unique(ticks.pause, return_index=True)[1])
    return replace(weights, pause_logits=np.quantile(peaks, (np.arange(QUANTILES) + 0.5) / QUANTILES))
