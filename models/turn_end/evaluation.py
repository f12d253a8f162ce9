"""The end-of-turn model on held-out conversations, and on recorded turns heard by the recogniser."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from aizuchi.models.audio import RATE, read_audio
from aizuchi.models.backchannel.corpus import Side
from aizuchi.models.errors import UserError
from aizuchi.models.prosody import WINDOW_S
from aizuchi.models.turn_end.corpus import PAUSE_S, spoken_silences
from aizuchi.models.turn_end.model import Silence, TurnEndModel
from aizuchi.models.turn_end.rehearsal import MARGIN_S, Recognise
from aizuchi.models.voice_activity import speech_spans

MAX_SILENCES = 20_000
MAX_CLIP_S = 30
NOTICE_S = 0.05
"""A session needs this much of a person's speech to hold its reply back."""


@dataclass(frozen=True)
class HeardTurn:
    inside: list[tuple[Silence, float]]
    """Each silence within the turn, and its length."""
    end: Silence

    def is_cut_off(self, model: TurnEndModel | None, pause_s: float) -> bool:
        """With no model, the pause is a plain time-out."""
        return any(
            length + NOTICE_S > pause_s + (model.extra_wait(silence, pause_s) if model else 0)
            for silence, length in self.inside
        )


def transcript_auc(model: TurnEndModel, conversations: Iterable[list[Side]]) -> tuple[float, int]:
    """How well words alone tell the silences at which the speaker changes, and how many silences were scored."""
    silences = list(islice(spoken_silences(conversations), MAX_SILENCES))
    yields = [stretch.yields for _, stretch in silences]
    if len(set(yields)) < 2:
        raise UserError("The conversations need both pauses within turns and changes of speaker. Give longer ones.")
    scores = [model.text.logits(silence.text, silence.asked)[-1] for silence, _ in silences]
    return float(roc_auc_score(yields, scores)), len(silences)


def hear_turn(path: Path, recognise: Recognise) -> HeardTurn:
    """A clip that holds one turn, recognised from its start at each silence."""
    samples = read_audio(path)[:, 0]
    if len(samples) > MAX_CLIP_S * RATE:
        raise UserError(f"{path} is longer than {MAX_CLIP_S} s. Give clips of one turn each.")
    samples = np.pad(samples, RATE // 2)
    spans = speech_spans(samples)
    if not spans:
        raise UserError(f"{path} holds no speech. Take it out of the folder.")
    first = round(max(spans[0][0] - MARGIN_S, 0) * RATE)
    inside: list[tuple[Silence, float]] = []

    def silence_at(end: float) -> Silence:
        text, end_probability = recognise(samples[first : round((end + MARGIN_S) * RATE)])
        speech = samples[first : round(end * RATE)][-round(WINDOW_S * RATE) :]
        return Silence(text, end_probability, speech, [length for _, length in inside])

    for (_, end), (start, _) in pairwise(spans):
        if start - end >= PAUSE_S:
            inside.append((silence_at(end), start - end))
    return HeardTurn(inside, silence_at(spans[-1][1]))
