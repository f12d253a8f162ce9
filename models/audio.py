"""Audio as every model takes it: float32 at 16 kHz."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from aizuchi.models.errors import UserError

RATE = 16_000
FRAME = 160
FRAME_S = FRAME / RATE
MAX_FILE_HOURS = 12

Samples = NDArray[np.float32]


class _ForwardOnly(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile would otherwise seek after every block, which garbles MP3."""
        return False


def resample(samples: Samples, rate: int, to: int = RATE) -> Samples:
    return samples if rate == to else np.asarray(soxr.resample(samples, rate, to), np.float32)


def level_db(samples: Samples) -> float:
    """Root mean square in dBFS; digital silence gives -120."""
    return float(10 * np.log10(np.dot(samples, samples) / max(len(samples), 1) + 1e-12))


def stream_audio(path: Path) -> Iterator[Samples]:
    """A file in blocks of (samples, channels). One that was cut short gives what it holds."""
    try:
        file = _ForwardOnly(path)
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(". ") if path.exists() else "no such file"
        raise UserError(f"Cannot read {path} as audio: {cause}. Give a WAV, FLAC, MP3 or Ogg file.") from error
    with file:
        # A file whose header was never finished claims the largest possible length.
        if MAX_FILE_HOURS * 3600 * file.samplerate < file.frames < 2**62:
            raise UserError(f"{path} is longer than {MAX_FILE_HOURS} hours. Split it.")
        resampler = soxr.ResampleStream(file.samplerate, RATE, file.channels)
        read = 0
        while len(block := _read_block(file)):
            read += len(block)
            yield resampler.resample_chunk(np.nan_to_num(block, posinf=1, neginf=-1))
        if not read:
            raise UserError(f"{path} holds no sound. Give a file with audio in it.")
        yield resampler.resample_chunk(block, last=True)


def read_audio(path: Path) -> Samples:
    """A whole file as (samples, channels)."""
    return np.concatenate(list(stream_audio(path)))


def _read_block(file: soundfile.SoundFile) -> Samples:
    try:
        return np.asarray(file.read(4096, "float32", always_2d=True))
    except soundfile.LibsndfileError:
        return np.zeros((0, file.channels), np.float32)
