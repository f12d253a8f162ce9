"""The mouth's shape through a piece of speech. Phonemes give the shape, and the sound's level says how far."""
# ruff: noqa: RUF001

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aizuchi.robot_adapters.interface import Phoneme, Say

FRAMES_PER_S = 100
SILENT_DB, LOUD_DB = -38.0, -10.0
"""Relative to the loudest frame."""

Shape = tuple[float, float, float]
"""Open (0 to 1), wide (-1 rounded to 1 spread), teeth showing (0 to 1)."""

PLAIN_VOWEL: Shape = (0.6, 0.0, 0.4)
VISEMES: dict[str, Shape] = {
    "mbpɱ": (0.0, -0.1, 0.0),
    "fvɸβ": (0.13, 0.2, 1.0),
    "szθðçʦ": (0.2, 0.5, 1.0),
    "ʃʒɕʑʧʤ": (0.28, -0.5, 1.0),
    "tdnlɾɫɲ": (0.3, 0.2, 0.8),
    "kgɡŋhxʔɴ": (0.42, 0.1, 0.5),
    "ɹrɻɚɝʁ": (0.32, -0.5, 0.5),
    "wuʊʉɯyʍ": (0.32, -1.0, 0.0),
    "oɔɒøœ": (0.75, -0.8, 0.2),
    "iɪjᵻɨ": (0.38, 0.9, 0.9),
    "eɛ": (0.62, 0.6, 0.7),
    "əɜɐʌ": PLAIN_VOWEL,
    "aɑæ": (1.0, 0.2, 0.6),
}
SHAPES = {symbol: shape for symbols, shape in VISEMES.items() for symbol in symbols}
STRESS_MARKS = "ˈˌ"
BLEND = np.hanning(9)[1:-1] / np.hanning(9).sum()


def lip_track(speech: Say) -> NDArray[np.float64]:
    """A `Shape` for each frame. The blend is centred, so it makes the lips neither early nor late."""
    loudness = _loudness(speech)
    shapes = np.tile(PLAIN_VOWEL, (len(loudness), 1))
    for phoneme, shape in zip(speech.phonemes, _shapes(speech.phonemes), strict=True):
        shapes[max(round(phoneme.start * FRAMES_PER_S), 0) : round(phoneme.end * FRAMES_PER_S)] = shape
    shapes *= np.sqrt(loudness)[:, None]
    edge = len(BLEND) // 2
    return np.column_stack([np.convolve(column, BLEND)[edge:-edge] for column in shapes.T])


def _shapes(phonemes: Sequence[Phoneme]) -> list[Shape]:
    """Voices give time to marks and spaces too. A stress mark belongs to the next sound, the others to the last."""
    own = [next((SHAPES[letter] for letter in phoneme.symbol if letter in SHAPES), None) for phoneme in phonemes]
    shapes = [next((shape for shape in own if shape), PLAIN_VOWEL)]
    for phoneme, shape, following in zip(phonemes, own, [*own[1:], None], strict=False):
        shapes.append(shape or (following if phoneme.symbol in STRESS_MARKS else None) or shapes[-1])
    return shapes[1:]


def _loudness(speech: Say) -> NDArray[np.float64]:
    if not len(speech.samples):
        return np.zeros(1)
    starts = np.arange(0, len(speech.samples), speech.rate / FRAMES_PER_S).astype(int)
    energy = np.add.reduceat(np.square(speech.samples), starts).astype(np.float64)
    level = 10 * np.log10(energy / max(energy.max(), 1e-6) + 1e-12)
    return np.asarray(np.clip((level - SILENT_DB) / (LOUD_DB - SILENT_DB), 0, 1))
