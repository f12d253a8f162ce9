"""Predicts the echo through the whole ring of a room, which is several times longer than WebRTC's filter.

It is a Kalman filter on partitioned spectra, so it learns little from frames in which the person is heard too.
"""

import numpy as np

from aizuchi.models.audio import FRAME, Samples

PARTITIONS = 60
"""Of one frame each."""
STEADINESS = 0.999
FIRST_DOUBT = 1.0
BINS = FRAME + 1


class EchoPath:
    def __init__(self) -> None:
        self._played = np.zeros(2 * FRAME, np.float32)
        self._spectra = np.zeros((PARTITIONS, BINS), np.complex64)
        self._path = np.zeros((PARTITIONS, BINS), np.complex64)
        self._doubt = np.tile(FIRST_DOUBT * 0.95 ** np.arange(PARTITIONS, dtype=np.float32)[:, None], BINS)
        self._least_doubt = self._doubt * 1e-4
        self._unexplained = np.zeros(BINS, np.float32)

    def doubt(self) -> None:
        """Learn quickly again."""
        self._doubt = np.maximum(self._doubt, np.abs(self._path) ** 2)

    def predict(self, heard: Samples, played: Samples) -> Samples:
        """The echo in `heard`, from what was played up to now. It then learns from its error."""
        self._played = np.concatenate([self._played[FRAME:], played])
        self._spectra = np.concatenate([np.fft.rfft(self._played)[None], self._spectra[:-1]])
        echo = np.fft.irfft((self._path * self._spectra).sum(0))[FRAME:].astype(np.float32)
        error = np.fft.rfft(np.concatenate([np.zeros_like(heard), heard - echo]))
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        power = np.abs(self._spectra) ** 2
        gain = self._doubt / ((self._doubt * power).sum(0) + 2 * self._unexplained + 1e-9)
        step = np.fft.irfft(gain * self._spectra.conj() * error)[:, :FRAME]
        self._path += np.fft.rfft(step, 2 * FRAME)
        drift = (1 - STEADINESS) * (np.abs(self._path) ** 2 + self._least_doubt)
        self._doubt = STEADINESS * (1 - gain * power / 2) * self._doubt + drift
        return echo
