"""Where somebody speaks in one channel of a recording."""

import numpy as np
import webrtcvad
from numpy.typing import NDArray

from aizuchi.models.audio import FRAME, FRAME_S, RATE, Samples
from aizuchi.models.silero import Silero

Span = tuple[float, float]

SHORTEST_PAUSE_S = 0.1
SHORTEST_SPEECH_S = 0.06
# Silero is sure of a word only some way into it, so its verdict covers the sound on either side.
CONFIRMS_BEFORE_S = 0.15
CONFIRMS_AFTER_S = 0.1
SILERO_CHUNK = Silero.chunk_samples()
# webrtcvad holds on after a sound has ended; frames this far below the span's loudest are trimmed off.
TRIM_DB = 35


def speech_spans(samples: Samples) -> list[Span]:
    """Start and end, in seconds, of each stretch of speech: webrtcvad's edges wherever Silero agrees."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    detector = webrtcvad.Vad(3)
    sounding = np.array([detector.is_speech(_pcm(frame), RATE) for frame in frames], bool)
    silero = Silero()
    speech = np.zeros(len(frames), bool)
    for start, end in _runs(sounding, bridge=round(1 / FRAME_S)):
        _confirm(silero, samples, start, end, speech)
    power = np.einsum("ij,ij->i", frames, frames)
    spans = []
    for start, end in _runs(speech & sounding, bridge=round(SHORTEST_PAUSE_S / FRAME_S)):
        loud = start + np.flatnonzero(power[start:end] >= power[start:end].max() * 10 ** (-TRIM_DB / 10))
        spans.append((round(int(loud[0]) * FRAME_S, 2), round(int(loud[-1] + 1) * FRAME_S, 2)))
    return [(start, end) for start, end in spans if end - start >= SHORTEST_SPEECH_S]


def _pcm(frame: Samples) -> bytes:
    return (np.clip(frame, -1, 1) * 32767).astype(np.int16).tobytes()


def _runs(flags: NDArray[np.bool_], bridge: int) -> list[tuple[int, int]]:
    """The runs of true frames, joined across gaps shorter than `bridge` frames."""
    at = np.flatnonzero(flags)
    if not len(at):
        return []
    breaks = np.flatnonzero(np.diff(at) > bridge)
    return list(zip(at[np.r_[0, breaks + 1]].tolist(), (at[np.r_[breaks, -1]] + 1).tolist(), strict=True))


def _confirm(silero: Silero, samples: Samples, start: int, end: int, speech: NDArray[np.bool_]) -> None:
    """Mark the frames between `start` and `end` that Silero takes for speech. Long silences cost it nothing."""
    silero.reset()
    before, after = round(CONFIRMS_BEFORE_S / FRAME_S), round(CONFIRMS_AFTER_S / FRAME_S)
    for at in range(max(start - before, 0) * FRAME, min(end * FRAME, len(samples) - SILERO_CHUNK + 1), SILERO_CHUNK):
        if silero.process_samples(samples[at : at + SILERO_CHUNK].tolist()) >= 0.5:
            speech[max(at // FRAME - before, 0) : (at + SILERO_CHUNK) // FRAME + after] = True
