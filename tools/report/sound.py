"""A recording's audio, packed for the page.

MP3, Vorbis and Opus take from 12 to 160 s to encode an hour. FLAC takes two, plays in every browser, and spends
nothing on low bits that are zero throughout one of its blocks. So each block is first rounded to a step that keeps the
rounding noise far below that block's own level.
"""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from aizuchi.models.audio import RATE, Samples, stream_audio

FLAC_BLOCK = 1152
"""What libFLAC uses at its lowest compression level."""
STEPS_PER_RMS = 8
FINEST_STEP = 8
PEAK_BLOCK = FLAC_BLOCK // 3
BATCH = 200 * FLAC_BLOCK


@dataclass(frozen=True)
class Sound:
    flac: bytes
    peaks: NDArray[np.uint8]
    """(block, channel). The square root of the amplitude, so that quiet voices show."""
    duration: float
    peaks_per_s: float = RATE / PEAK_BLOCK


def pack_sound(path: Path) -> Sound:
    flac, peaks, waiting, length = io.BytesIO(), [], [], 0
    with soundfile.SoundFile(flac, "w", RATE, 2, "PCM_16", format="FLAC", compression_level=0) as file:

        def write(samples: Samples) -> None:
            channels = np.pad(samples.T[[0, -1]], ((0, 0), (0, -len(samples) % FLAC_BLOCK)))
            peaks.append(np.abs(channels).reshape(2, -1, PEAK_BLOCK).max(axis=2).T)
            file.write(_rounded(channels).T[: len(samples)])

        for block in stream_audio(path):
            waiting.append(block)
            length += len(block)
            if length - file.frames >= BATCH:
                batch, rest = np.split(np.concatenate(waiting), [BATCH])
                write(batch)
                waiting = [rest]
        write(np.concatenate(waiting))
    return Sound(flac.getvalue(), (255 * np.sqrt(np.concatenate(peaks).clip(0, 1))).astype(np.uint8), length / RATE)


def _rounded(channels: Samples) -> NDArray[np.int16]:
    blocks = np.ascontiguousarray(channels).reshape(2, -1, FLAC_BLOCK) * 32768
    rms = np.sqrt(np.square(blocks).mean(axis=2, keepdims=True))
    step = 2 ** np.floor(np.log2(np.maximum(rms / STEPS_PER_RMS, FINEST_STEP)))
    return np.asarray(np.clip(np.round(blocks / step) * step, -32768, 32768 - step), np.int16).reshape(2, -1)
