"""Emo-HRED's equations in numpy, so that a session needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.storage import AGES, LOGIT_SCALE, MEANING_SCALE, RECALLED_WORDS, Weights
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS
from aizuchi.models.inference import Product

Numbers = NDArray[np.intp]


@dataclass(frozen=True)
class Encoded:
    """One turn, read by the utterance encoder."""

    h_utt: Floats
    words: list[int]
    memory: Floats
    """A row for each word, for the decoder to look at."""


@dataclass(frozen=True)
class Context:
    start: Floats
    gates: Floats
    lean: Floats
    recalled: Numbers
    memory: Floats
    """A row for each recalled word. The last column says how apt it is to be said again."""
    emotion: tuple[float, float] | None
    """Valence and arousal, from -1 to 1. None from a model without an emotion encoder."""


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(np.tanh(values * 0.5) * 0.5 + 0.5)


def _gru_step(inputs: Floats, recurrent: Floats, state: Floats, sigmoid: bool = False) -> Floats:
    """`inputs` and `recurrent` are the two products that feed the gates."""
    size = state.shape[-1]
    gates = _sigmoid(inputs[..., : 2 * size] + recurrent[..., : 2 * size])
    fresh = (_sigmoid if sigmoid else np.tanh)(inputs[..., 2 * size :] + gates[..., :size] * recurrent[..., 2 * size :])
    return np.asarray(fresh + gates[..., size:] * (state - fresh))


class Generator:
    def __init__(self, weights: Weights) -> None:
        self.sizes, self.vocabulary, self.voice = weights.sizes, weights.vocabulary, weights.voice
        self.arrays = arrays = dict(weights.arrays)
        # Decoding is most of a reply's time, so its matrices are made ready once. All that read the state are one.
        readers = ["decoder.recurrent", "output.weight", *(["query.weight"] if self.sizes.attention else [])]
        self.from_state = Product(np.vstack([arrays.pop(name) for name in readers]))
        self.from_word, self.widen, self.narrow = (
            Product(arrays.pop(f"{name}.weight")) for name in ("decoder.input", "widen", "narrow")
        )

    def encode(self, words: Sequence[int], meaning: Floats | None) -> Encoded:
        """Equation 1. `meaning` is the turn's sentence vector, which only some sizes read."""
        read = [*words[-MAX_WORDS:], END]
        embedded = self.arrays["embedding"][read]
        states = self._run("utterance_encoder", embedded)
        h_utt, memory = states[-1], np.pad(embedded, ((0, 0), (0, 1)))
        if self.sizes.meaning and meaning is not None:
            h_utt = np.hstack([h_utt, np.maximum(self.linear("meaning", meaning * MEANING_SCALE), 0)])
        return Encoded(h_utt, read, memory + self.linear("memory", states) if self.sizes.attention else memory)

    def context(self, turns: Sequence[Encoded]) -> Context:
        """Equations 2 and 3, and what their states give the decoder."""
        h_dlg = self._run("dialogue_encoder", np.stack([turn.h_utt for turn in turns]))
        joined = self.linear("from_dialogue", np.hstack([h_dlg[-1], turns[-1].h_utt[self.sizes.utterance :]]))
        joined += self.arrays["from_voice"][self.voice]
        emotion = None
        if self.sizes.emotion:
            h_emo = self._run("emotion_encoder", h_dlg, sigmoid=True)[-1]
            joined += self.arrays["from_emotion"] @ h_emo
            valence, arousal = (
                _sigmoid(self.linear("emotion_head", h_emo)).reshape(2, -1).mean(axis=1) * 2 - 1
            ).tolist()
            emotion = valence, arousal
        start, gates, lean = np.split(joined, np.cumsum(self.sizes.context_parts[:-1]))
        gates, lean = gates + self.arrays["decoder.input.bias"], lean + self.arrays["output.bias"]
        return Context(np.tanh(start), gates, lean, *self._recall(turns[-AGES:]), emotion)

    def _recall(self, turns: Sequence[Encoded]) -> tuple[Numbers, Floats]:
        if not self.sizes.attention:
            return np.zeros(0, np.intp), turns[-1].memory[:0]
        ages = self.arrays["age"][: len(turns)][::-1]
        memory = np.vstack([turn.memory + age for turn, age in zip(turns, ages, strict=True)])
        return np.hstack([turn.words for turn in turns])[-RECALLED_WORDS:], memory[-RECALLED_WORDS:]

    def linear(self, name: str, values: Floats) -> Floats:
        return np.asarray(values @ self.arrays[f"{name}.weight"].T + self.arrays[f"{name}.bias"])

    def _run(self, name: str, inputs: Floats, sigmoid: bool = False) -> Floats:
        weight = self.arrays[f"{name}.recurrent"]
        states = [np.zeros(weight.shape[1], np.float32)]
        for step in self.linear(f"{name}.input", inputs):
            states.append(_gru_step(step, weight @ states[-1], states[-1], sigmoid))
        return np.stack(states[1:])


class Decoder:
    """Equation 4 for one context, over `words` only, a step at a time for many replies at once.

    A row of `states` holds a reply's decoder state, followed by that state's term of the next step's gates.
    """

    def __init__(self, generator: Generator, context: Context, words: Numbers) -> None:
        self.generator, self.context, self.words = generator, context, words
        arrays, start = generator.arrays, context.start[None]
        self.start = np.hstack([start, generator.from_state(start)[:, : len(context.gates)]])
        self._memory = context.memory[:, :-1].copy()
        # A recalled word is a further row of the table, whose odds are added to those of the word itself.
        copied = np.isin(context.recalled, words)
        self._table = np.vstack([arrays["embedding"][words], self._memory[copied]]) * LOGIT_SCALE
        self._bias = np.hstack([arrays["word_bias"][words], context.memory[copied, -1]])
        self._copied_columns = np.flatnonzero(np.isin(words, context.recalled))
        self._copies = (context.recalled[copied, None] == words[self._copied_columns]).astype(np.float32)

    def step(self, states: Floats, previous: Numbers) -> tuple[Floats, Floats]:
        """The next states, and the chances of `words`, from the vocabulary numbers of the words before."""
        generator, arrays, size = self.generator, self.generator.arrays, self.generator.sizes.decoder
        gates = generator.from_word(arrays["embedding"][previous]) + self.context.gates
        h_dec = _gru_step(gates, states[:, size:], states[:, :size])
        products = generator.from_state(h_dec)
        recurrent, outputs, query = np.split(products, [3 * size, 3 * size + generator.sizes.embedding], axis=1)
        outputs = outputs + self.context.lean
        if generator.sizes.attention:
            query = query + arrays["query.bias"]
            read = softmax(query[:, :-1] @ self._memory.T * LOGIT_SCALE) @ self._memory
            outputs += 2 * _sigmoid(query[:, -1:]) * read
        outputs += generator.narrow(np.maximum(generator.widen(outputs) + arrays["widen.bias"], 0))
        chances = softmax((outputs + arrays["narrow.bias"]) @ self._table.T + self._bias)
        chances[:, self._copied_columns] += chances[:, len(self.words) :] @ self._copies
        return np.hstack([h_dec, recurrent]), chances[:, : len(self.words)]


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
