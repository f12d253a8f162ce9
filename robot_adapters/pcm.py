"""Between our float samples and the 16-bit little-endian ones that robots take."""

import asyncio
import time
from collections.abc import AsyncIterator

import numpy as np
import soxr

from aizuchi.robot_adapters.interface import Audio, Say

SAMPLE_BYTES = 2
CHUNK_S = 0.1


def to_pcm(speech: Say, rate: int, channels: int = 1) -> bytes:
    samples = soxr.resample(np.nan_to_num(speech.samples), speech.rate, rate)
    return np.repeat(np.round(np.clip(samples, -1, 1) * 32767).astype("<i2"), channels).tobytes()


async def paced_pcm(speech: Say, rate: int, ahead_s: float, channels: int = 1) -> AsyncIterator[bytes]:
    """Chunks that come only `ahead_s` before they are played, so that a stop never queues behind a whole sentence."""
    pcm, size = to_pcm(speech, rate, channels), round(CHUNK_S * rate) * channels * SAMPLE_BYTES
    began = time.monotonic()
    for number, offset in enumerate(range(0, len(pcm), size)):
        await asyncio.sleep(began + number * CHUNK_S - ahead_s - time.monotonic())
        yield pcm[offset : offset + size]


def from_pcm(pcm: bytes, rate: int) -> Audio:
    return Audio((np.frombuffer(pcm, "<i2", len(pcm) // SAMPLE_BYTES) / 32768).astype(np.float32), rate)
