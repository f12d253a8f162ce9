"""Moonshine: one piece of audio in, its words out."""

import json
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from onnxruntime import RunOptions
from tokenizers import Tokenizer

from aizuchi.models.audio import RATE, Samples
from aizuchi.models.derived import derived
from aizuchi.models.hub import fetch
from aizuchi.models.inference import open_onnx
from aizuchi.runtime.hearing.decoder_graph import audio_memory, next_tokens

TOKENS_PER_S = 7
LOOP_TOKENS = 4
"""A run of this many tokens, met a second time, is taken for the decoder going round in a loop."""
PEAK = 0.5
GUESS_STRETCH, GUESS_SLACK = 12, 5


@dataclass(frozen=True)
class Words:
    text: str
    end_probability: float = 1.0
    """How sure the recogniser was that the text ends here."""
    confidence: float = 1.0
    """The geometric mean of its tokens' probabilities."""
    tokens: tuple[int, ...] = ()


class Recognises(Protocol):
    def transcribe(self, samples: Samples, guess: Words | None = None, run: RunOptions | None = None) -> Words: ...


class Recogniser:
    def __init__(self, source: str, threads: int = 1) -> None:
        config = json.loads(fetch(source, "config.json").read_bytes())
        self._encoder = open_onnx(fetch(source, "onnx/encoder_model.onnx"), threads)
        decoder = fetch(source, "onnx/decoder_model_merged_quantized.onnx")
        self._memory, self._decoder = (
            open_onnx(derived(decoder, part), threads) for part in (audio_memory, next_tokens)
        )
        self._tokenizer = Tokenizer.from_file(str(fetch(source, "tokenizer.json"))).compile()
        self._first, self._last = config["decoder_start_token_id"], config["eos_token_id"]
        heads = config["decoder_num_key_value_heads"]
        past = [given.name for given in self._decoder.get_inputs()]
        self._audio_names, self._text_names = (
            [name for name in past if of in name] for of in (".encoder.", ".decoder.")
        )
        self._no_text = np.zeros((1, heads, 0, config["hidden_size"] // heads), np.float32)

    def transcribe(self, samples: Samples, guess: Words | None = None, run: RunOptions | None = None) -> Words:
        """Greedy decoding. `guess`, the words of a shorter take of the same audio, only makes it faster."""
        peak = float(np.abs(samples).max(initial=0))
        if len(samples) < RATE // 10 or not peak:
            return Words("")
        states = self._encoder.run(None, {"input_values": samples[None] * np.float32(PEAK / peak)}, run)[0]
        tokens, odds = self._search(states, guess.tokens if guess else (), len(samples) / RATE * TOKENS_PER_S + 8, run)
        ended = tokens[-1] == self._last
        kept = without_loop(tokens[:-1] if ended else tokens)
        text = self._tokenizer.decode(kept, skip_special_tokens=True).strip()
        return Words(text, odds[-1] if ended else 0.0, float(np.exp(np.log(odds).mean())), tuple(kept))

    def _search(
        self, states: Samples, guess: tuple[int, ...], limit: float, run: RunOptions | None
    ) -> tuple[list[int], list[float]]:
        """Each pass checks a stretch of the guess, keeps what greedy decoding would have written, and adds a token."""
        tokens, odds = [self._first], list[float]()
        memory = self._memory.run(None, {"encoder_hidden_states": states}, run)
        audio = dict(zip(self._audio_names, memory, strict=True))
        text = dict.fromkeys(self._text_names, self._no_text)
        guess = (self._first, *guess)
        while tokens[-1] != self._last and len(tokens) < limit:
            ahead = _continuation(guess, tokens)
            (logits,), *present = self._decoder.run(None, {"input_ids": [[tokens[-1], *ahead]], **audio, **text}, run)
            best = logits.argmax(1).tolist()
            count = 1 + next((at for at, token in enumerate(ahead) if token != best[at]), len(ahead))
            tokens += best[:count]
            odds += map(_top_probability, logits[:count])
            text = {name: value[:, :, : len(tokens) - 1] for name, value in zip(text, present, strict=True)}
        return tokens[1:], odds


def without_loop(tokens: list[int]) -> list[int]:
    """Cuts the text where it starts to say again what it has just said, right up to its end."""
    for period in range(1, len(tokens)):
        again = 0
        while again < len(tokens) - period and tokens[-1 - again] == tokens[-1 - again - period]:
            again += 1
        if again >= max(LOOP_TOKENS, period // 2, 3 * period if period < LOOP_TOKENS else 0):
            return tokens[: len(tokens) - again]
    return tokens


def _continuation(guess: tuple[int, ...], tokens: list[int]) -> tuple[int, ...]:
    """What follows the last token in the guess, if it stands there at about the same place."""
    here = len(tokens) - 1
    places = [at for at, token in enumerate(guess) if token == tokens[-1] and abs(at - here) <= GUESS_SLACK]
    return guess[min(places, key=lambda at: abs(at - here)) + 1 :][:GUESS_STRETCH] if places else ()


def _top_probability(logits: Samples) -> float:
    return float(1 / np.exp(logits - logits.max()).sum())
