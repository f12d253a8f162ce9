"""The end-of-turn model as a session uses it: a logistic regression over words, recogniser, prosody and habit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from aizuchi.models import prosody
from aizuchi.models.archive import read_archive
from aizuchi.models.audio import Samples
from aizuchi.models.logistic import sigmoid
from aizuchi.models.prosody import Floats
from aizuchi.models.turn_end.text import OUTPUTS, TextModel, tokens

SHIPPED = Path(__file__).parent / "weights"
FILE = "turn_end.npz"
FORMAT = "turn end 1"
FEATURES = (*OUTPUTS, "full_stop", "question", "comma", "end_probability", *prosody.FEATURES, "long_pauses", "bias")
MAX_EXTRA_S = 0.85
DOUBT_STRETCH = 2.4
"""A turn that is only in doubt waits at most this many pauses more, so that a quick robot stays quick."""
PATIENT_S = 1.5
"""A pause this long already outlasts most hesitations, so doubt adds nothing to it."""
LONG_PAUSE_S = 0.7
PAUSES_REMEMBERED = 10


@dataclass(frozen=True)
class Silence:
    """What is known when the person has stopped."""

    text: str
    """The whole turn, as the recogniser wrote it."""
    end_probability: float = 1.0
    """The recogniser's probability of its end-of-text token."""
    samples: Samples = field(default_factory=lambda: np.zeros(0, np.float32))
    """The last 3 s of the turn, up to its last speech."""
    pauses: Sequence[float] = ()
    """This speaker's earlier pauses within turns, in seconds."""
    asked: str = ""
    """The robot's last words."""


class TurnEndModel:
    def __init__(self, weights: Path | None = None) -> None:
        folder = weights or SHIPPED
        _, arrays = read_archive(folder / FILE, FORMAT, {"weights": (len(FEATURES),), "thresholds": (2,)})
        self.text = TextModel.load(folder)
        self.weights: Floats = arrays["weights"]
        self._doubtful, self._sure = arrays["thresholds"].tolist()

    def unfinished(self, silence: Silence) -> float:
        """The probability that the person will go on, were both outcomes equally common. No words give 0."""
        return float(sigmoid(features(self.text, silence) @ self.weights)) if tokens(silence.text[-200:]) else 0.0

    def extra_wait(self, silence: Silence, pause_s: float) -> float:
        """Seconds by which to lengthen the character's pause: exactly 0 when the turn sounds finished."""
        unfinished = self.unfinished(silence)
        if unfinished > self._sure:
            return MAX_EXTRA_S
        if unfinished > self._doubtful and pause_s < PATIENT_S:
            return min(MAX_EXTRA_S, DOUBT_STRETCH * max(pause_s, 0.0))
        return 0.0


def features(text_model: TextModel, silence: Silence) -> Floats:
    """In the order of `FEATURES`."""
    text = silence.text.rstrip(" \"'")
    doubt = np.clip(1 - silence.end_probability, 1e-4, 1)
    values: Floats = np.r_[
        text_model.logits(text, silence.asked) / 2,
        text.endswith((".", "!")) and not text.endswith(".."),
        text.endswith("?"),
        text.endswith((",", "-", "..", "\N{HORIZONTAL ELLIPSIS}")),
        -np.log10(doubt) / 2,
        prosody.heard_ending(silence.samples),
        long_pauses(silence.pauses),
        1.0,
    ].astype(float)
    return values


def long_pauses(pauses: Sequence[float]) -> float:
    """How much of a hesitator the speaker has been, from 0 to 1."""
    return sum(pause >= LONG_PAUSE_S for pause in list(pauses)[-PAUSES_REMEMBERED:]) / PAUSES_REMEMBERED
