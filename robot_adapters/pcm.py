"""Between our float samples and the 16-bit little-endian ones that robots take."""

import numpy as np
import soxr

from aizuchi.robot_adapters.interface import Audio, Say

SAMPLE_BYTES = 2


def to_pcm(speech: Say, rate: int, channels: int = 1) -> bytes:
    samples = soxr.resample(np.nan_to_num(speech.samples), speech.rate, rate)
    return np.repeat(np.round(np.clip(samples, -1, 1) * 32767).astype("<i2"), channels).tobytes()


def from_pcm(pcm: bytes, rate: int) -> Audio:
    return Audio((np.frombuffer(pcm, "<i2", len(pcm) // SAMPLE_BYTES) / 32768).astype(np.float32), rate)
