"""Piper behind the voice interface. This is the only module that imports it, since it is under the GPL."""

import json
from itertools import accumulate

import numpy as np
import onnx
import onnxruntime
from piper import PiperConfig, PiperVoice
from piper.patch_voice_with_alignment import add_alignment_output

from aizuchi.models.audio import Samples, level_db
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch
from aizuchi.models.inference import open_onnx
from aizuchi.robot_adapters.interface import Phoneme
from aizuchi.runtime.speaking.sound import Sound

LEVEL_DB = -20.0
PEAK = 0.9
AUDIBLE_DB = -42.0
BLOCK_S = 0.005


class Piper:
    def __init__(self, source: str, file: str, threads: int = 1) -> None:
        config_path, model_path = fetch(source, f"{file}.json"), fetch(source, file)
        try:
            config = PiperConfig.from_dict(json.loads(config_path.read_bytes()))
            model = onnx.load(model_path)
            add_alignment_output(model)
        except Exception as error:  # JSON, protobuf and Piper each have errors of their own.
            raise UserError(f"{model_path} is damaged or is not a Piper voice. Fetch it again.") from error
        onnxruntime.set_seed(0)  # The voice's breath noise, so that a replay sounds the same each time.
        self._piper = PiperVoice(open_onnx(model.SerializeToString(), threads), config)

    def synthesise(self, text: str, spoken: str, speed: float, run: onnxruntime.RunOptions | None = None) -> Sound:
        config = self._piper.config
        sentences = self._piper.phonemize(spoken)
        symbols = [s for sentence in sentences for s in (" ", *sentence) if s in config.phoneme_id_map][1:]
        if not symbols:
            return Sound(text, np.zeros(0, np.float32), config.sample_rate, ())
        # The voice never heard a hum in training, and its random variation would turn one into a word.
        noise = 0.0 if spoken.startswith("[[") and spoken.endswith("]]") else config.noise_scale
        samples, edges = self._run(symbols, (noise, config.length_scale / speed, 0.0), run)
        samples = samples * np.float32(min(10 ** ((LEVEL_DB - level_db(samples)) / 20), PEAK / np.abs(samples).max()))
        first, last = _audible(samples, round(BLOCK_S * config.sample_rate))
        times = (np.clip(edges - first, 0, last - first) / config.sample_rate).tolist()
        phonemes = tuple(map(Phoneme, symbols, times, times[1:]))
        ends = [phoneme.start for phoneme in phonemes if phoneme.symbol == " "] + [(last - first) / config.sample_rate]
        # The voice may say more or fewer words than are written: "12.50", "of the".
        count = len(text.split())
        word_ends = tuple(ends[-(-word * len(ends) // count) - 1] for word in range(1, count + 1))
        return Sound(text, samples[first:last], config.sample_rate, word_ends, phonemes)

    def _run(
        self, symbols: list[str], scales: tuple[float, float, float], run: onnxruntime.RunOptions | None
    ) -> tuple[Samples, np.ndarray]:
        """The samples, and the sample at which each symbol starts. Piper's own call cannot be ended early."""
        config = self._piper.config
        ids = self._piper.phonemes_to_ids(symbols)
        feed = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        if config.num_speakers > 1:
            feed["sid"] = np.array([config.default_speaker_id], np.int64)
        samples, widths = self._piper.session.run(None, feed, run)
        # The ids open with a start mark and a pad, and a pad follows each symbol.
        firsts = list(accumulate((len(config.phoneme_id_map[symbol]) + 1 for symbol in symbols), initial=1))
        return samples.ravel(), np.cumsum(widths.ravel() * config.hop_length).astype(int)[firsts]


def _audible(samples: Samples, block: int) -> tuple[int, int]:
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    loud = np.flatnonzero(blocks.std(1) > 10 ** (AUDIBLE_DB / 20))
    return int(loud[0]) * block, (int(loud[-1]) + 1) * block
