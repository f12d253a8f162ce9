"""How a stretch of speech ends, in pitch and loudness, measured against the rest of that stretch.

Nothing depends on the speaker's register or the microphone's gain, so a table of syllables and live audio give
the same features.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from aizuchi.models.audio import RATE, Samples

Floats = NDArray[np.float64]

WINDOW_S = 3.0
STEP_S = 0.02
FEATURES = ("final_pitch", "pitch_change", "final_intensity", "intensity_change")
FINAL_STEPS = 6
EARLIER_STEPS = 15
MAX_SEMITONES = 6.0
MAX_DB = 15.0

# Pitch needs only the lowest harmonics, and a quarter of the rate costs a quarter of the time.
_PITCH_RATE = RATE // 4
_LOW_PASS = np.hanning(12).astype(np.float32).reshape(3, 4)
_TAPER = np.hanning(round(0.05 * _PITCH_RATE)).astype(np.float32)
_FFT = 320
_SHORTEST, _LONGEST = _PITCH_RATE // 450, _PITCH_RATE // 65
_TAPER_CORRELATION = np.correlate(_TAPER, _TAPER, "full")[len(_TAPER) - 1 :][: _LONGEST + 2]
# Without this, twice the period fits as well as the period.
_OCTAVE_COST = 0.06 * np.log2(np.arange(_SHORTEST, _LONGEST + 1, dtype=np.float32) / _SHORTEST)
_VOICED = 0.6
_AUDIBLE_DB = 30


@dataclass(frozen=True)
class Contour:
    """One value every `STEP_S`. Pitch is NaN where there is no voice, and intensity where there is no sound."""

    hertz: Floats
    decibels: Floats


def contour(samples: Samples) -> Contour:
    """Pitch by Boersma's (1993) corrected autocorrelation."""
    if len(samples) < 4 * (len(_TAPER) + 2):
        return Contour(np.zeros(0), np.zeros(0))
    parts = _LOW_PASS @ samples[len(samples) % 4 :].reshape(-1, 4).T
    low = parts[0, :-2] + parts[1, 1:-1] + parts[2, 2:]
    frames = sliding_window_view(low, len(_TAPER))[:: round(STEP_S * _PITCH_RATE)]
    spectrum = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _TAPER, _FFT)
    correlation = np.fft.irfft(spectrum.real**2 + spectrum.imag**2)[:, : _LONGEST + 2] / _TAPER_CORRELATION
    power = correlation[:, 0] + 1e-12
    decibels = 10 * np.log10(power, dtype=float)
    decibels[decibels < decibels.max() - _AUDIBLE_DB] = np.nan
    similarity = correlation / power[:, None]
    before, at, after = (similarity[:, _SHORTEST + shift : _LONGEST + 1 + shift] for shift in (-1, 0, 1))
    shift = np.clip((after - before) / np.maximum(2 * (2 * at - before - after), 1e-6), -0.5, 0.5)
    height = np.where((at > before) & (at >= after), at + (after - before) * shift / 4, 0)
    best = np.arange(len(frames)), (height - _OCTAVE_COST).argmax(axis=1)
    voiced = (height[best] > _VOICED) & np.isfinite(decibels)
    return Contour(np.where(voiced, _PITCH_RATE / (_SHORTEST + best[1] + shift[best]), np.nan), decibels)


def ending(speech: Contour) -> Floats:
    """The `FEATURES`, each from -1 to 1. With too little voice to tell, they are 0."""
    semitones = 12 * np.log2(speech.hertz[np.isfinite(speech.hertz)])
    decibels = speech.decibels[np.isfinite(speech.decibels)]
    if min(len(semitones), len(decibels)) < 2 * FINAL_STEPS:
        return np.zeros(len(FEATURES))
    final, earlier = slice(-FINAL_STEPS, None), slice(-FINAL_STEPS - EARLIER_STEPS, -FINAL_STEPS)
    pitch = _middle(semitones[final]) - np.array([_middle(semitones), _middle(semitones[earlier])])
    # Syllables' peaks, because every sound dies away at its very end.
    peaks = sliding_window_view(decibels, 2 * FINAL_STEPS).max(axis=1)
    intensity = peaks[-1] - np.array([_middle(peaks), peaks[-2 * FINAL_STEPS - 1 :][0]])
    return np.concatenate([pitch / MAX_SEMITONES, intensity / MAX_DB]).clip(-1, 1)


def heard_ending(samples: Samples) -> Floats:
    return ending(contour(samples[-round(WINDOW_S * RATE) :]))


def _middle(values: Floats) -> float:
    return float(np.sort(values)[len(values) // 2])
