"""Piper behind the voice interface. Only this module and `piper_graph` import it, since it is under the GPL.

Four fifths of Piper's time goes to its vocoder, which turns frames into samples a stretch at a time. So the network is
cut in two there, and a long clause can start to sound while its end is still being made.
"""

import json
import time
from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from onnxruntime import RunOptions, set_seed
from piper import PiperConfig, PiperVoice

from aizuchi.models.audio import Samples, level_db
from aizuchi.models.derived import derived
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch
from aizuchi.models.inference import open_onnx
from aizuchi.robot_adapters.interface import Phoneme
from aizuchi.runtime.speaking.piper_graph import SPEAKER, planner, vocoder
from aizuchi.runtime.speaking.sound import Sound
from aizuchi.runtime.speaking.voice import synthesise

LEVEL_DB = -23.0
BABBLE = "[[ˈaːmanˈaː]]"
"""Voices differ in loudness. This is said once, unheard, to measure it."""
AUDIBLE_DB = -42.0
BLOCK_S = 0.005
OPENING_FRAMES = 32
CONTEXT_FRAMES = 12
"""How far the vocoder looks to either side."""


class Piper:
    def __init__(self, source: str, file: str, threads: int = 1, steady: bool = False) -> None:
        """A `steady` voice says a text the same way whatever it has said before."""
        self._steady = steady
        config_path, model_path = fetch(source, f"{file}.json"), fetch(source, file)
        set_seed(0)  # The voice's breath noise, so that a replay sounds the same each time.
        try:
            self._config = PiperConfig.from_dict(json.loads(config_path.read_bytes()))
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{config_path} is not a Piper voice's config. Delete it and fetch it again.") from error
        self._planner, self._vocoder = (open_onnx(derived(model_path, half), threads) for half in (planner, vocoder))
        self._piper = PiperVoice(self._planner, self._config)
        self._speaker = {SPEAKER: np.array([self._config.default_speaker_id])} if self._config.num_speakers > 1 else {}
        self._gain = 1.0
        self._gain = 10 ** ((LEVEL_DB - level_db(synthesise(self, BABBLE).samples)) / 20)

    def stream(self, text: str, spoken: str, speed: float, run: RunOptions | None = None) -> Iterator[Sound]:
        config, rate = self._config, self._config.sample_rate
        sentences = self._piper.phonemize(spoken)
        symbols = [s for sentence in sentences for s in (" ", *sentence) if s in config.phoneme_id_map][1:]
        if not symbols:
            yield Sound(text, np.zeros(0, np.float32), rate, ())
            return
        # The voice never heard a hum in training, and its random variation would turn one into a word.
        noise = 0.0 if self._steady or (spoken.startswith("[[") and spoken.endswith("]]")) else config.noise_scale
        frames, edges = self._plan(symbols, (noise, config.length_scale / speed, 0.0), run)
        count = frames.shape[2]
        opening = count if count < 2 * OPENING_FRAMES else max(OPENING_FRAMES, count // 4)
        samples, began = np.zeros(count * config.hop_length, np.float32), time.perf_counter()
        self._vocode(frames, 0, opening, samples, run)
        first, last = _audible(samples, round(BLOCK_S * rate))
        sound = _timed(text, symbols, samples[first : last if opening == count else edges[-1]], edges - first, rate)
        if opening < count:
            rest_s = (time.perf_counter() - began) * count / (opening + CONTEXT_FRAMES)
            # On a slow machine it is better to be late than to break off in the middle of a word.
            if 1.5 * rest_s < (opening * config.hop_length - first) / rate:
                yield sound
            self._vocode(frames, opening, count, samples, run)
        yield sound

    def _plan(
        self, symbols: list[str], scales: tuple[float, float, float], run: RunOptions | None
    ) -> tuple[Samples, np.ndarray]:
        """The vocoder's frames, and the sample at which each symbol starts."""
        ids = self._piper.phonemes_to_ids(symbols)
        feed = {"input": [ids], "input_lengths": [len(ids)], "scales": np.array(scales, np.float32)}
        frames, widths = self._planner.run(None, feed | self._speaker, run)
        # The ids open with a start mark and a pad, and a pad follows each symbol.
        firsts = list(accumulate((len(self._config.phoneme_id_map[symbol]) + 1 for symbol in symbols), initial=1))
        return frames, np.cumsum(widths.ravel() * self._config.hop_length).astype(int)[firsts]

    def _vocode(self, frames: Samples, start: int, end: int, into: Samples, run: RunOptions | None) -> None:
        hop, lead = self._config.hop_length, min(start, CONTEXT_FRAMES)
        feed = {self._vocoder.get_inputs()[0].name: frames[:, :, start - lead : end + CONTEXT_FRAMES]}
        samples = self._vocoder.run(None, feed | self._speaker, run)[0].ravel()
        into[start * hop : end * hop] = np.clip(samples[lead * hop :][: (end - start) * hop] * self._gain, -1, 1)


def _timed(text: str, symbols: list[str], samples: Samples, edges: np.ndarray, rate: int) -> Sound:
    times = (np.clip(edges, 0, len(samples)) / rate).tolist()
    phonemes = tuple(map(Phoneme, symbols, times, times[1:]))
    ends = [phoneme.start for phoneme in phonemes if phoneme.symbol == " "] + [len(samples) / rate]
    # The voice may say more or fewer words than are written: "12.50", "of the".
    count = len(text.split())
    word_ends = tuple(ends[-(-word * len(ends) // count) - 1] for word in range(1, count + 1))
    return Sound(text, samples, rate, word_ends, phonemes)


def _audible(samples: Samples, block: int) -> tuple[int, int]:
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    loud = blocks.std(1) > 10 ** (AUDIBLE_DB / 20)
    return int(loud.argmax()) * block, (len(loud) - int(loud[::-1].argmax())) * block
