"""Emo-HRED's equations in numpy, so that a session needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.storage import LOGIT_SCALE, Weights
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS

Numbers = NDArray[np.intp]


@dataclass(frozen=True)
class Encoded:
    """One turn, read by the utterance encoder."""

    h_utt: Floats
    memory: Floats
    """A row for each word, for the decoder to look at."""


@dataclass(frozen=True)
class Context:
    start: Floats
    gates: Floats
    lean: Floats
    memory: Floats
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
        self.arrays = weights.arrays
        # Made once, since decoding is most of a reply's time: every word's term of the gates, and one matrix for
        # all that a state is multiplied by.
        self.word_gates = self.linear("decoder.input", self.arrays["embedding"])
        names = ["decoder.recurrent", "output.weight", *(["query.weight"] if self.sizes.attention else [])]
        self.from_state = np.vstack([self.arrays[name] for name in names]).T.copy()

    def encode(self, words: Sequence[int]) -> Encoded:
        """Equation 1."""
        embedded = self.arrays["embedding"][[*words[-MAX_WORDS:], END]]
        states = self._run("utterance_encoder", embedded)
        return Encoded(states[-1], embedded + self.linear("memory", states) if self.sizes.attention else embedded)

    def context(self, turns: Sequence[Encoded]) -> Context:
        """Equations 2 and 3, and what their states give the decoder."""
        h_dlg = self._run("dialogue_encoder", np.stack([turn.h_utt for turn in turns]))
        joined = self.linear("from_dialogue", h_dlg[-1]) + self.arrays["from_voice"][self.voice]
        emotion = None
        if self.sizes.emotion:
            h_emo = self._run("emotion_encoder", h_dlg, sigmoid=True)[-1]
            joined += self.arrays["from_emotion"] @ h_emo
            valence, arousal = (
                _sigmoid(self.linear("emotion_head", h_emo)).reshape(2, -1).mean(axis=1) * 2 - 1
            ).tolist()
            emotion = valence, arousal
        start, gates, lean = np.split(joined, [self.sizes.decoder, 4 * self.sizes.decoder])
        return Context(np.tanh(start), gates, lean, turns[-1].memory, emotion)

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
        arrays = generator.arrays
        self.start = np.hstack([context.start, arrays["decoder.recurrent"] @ context.start])[None]
        self._table = arrays["embedding"][words] * LOGIT_SCALE
        self._bias = arrays["word_bias"][words] + self._table @ (context.lean + arrays["output.bias"])

    def step(self, states: Floats, previous: Numbers) -> tuple[Floats, Floats]:
        """The next states, and the logits of `words`, from the vocabulary numbers of the words before."""
        generator, memory, size = self.generator, self.context.memory, self.generator.sizes.decoder
        h_dec = _gru_step(generator.word_gates[previous] + self.context.gates, states[:, size:], states[:, :size])
        products = h_dec @ generator.from_state
        outputs = products[:, 3 * size : 3 * size + memory.shape[1]]
        if generator.sizes.attention:
            query = products[:, 3 * size + memory.shape[1] :] + generator.arrays["query.bias"]
            outputs += 2 * _sigmoid(query[:, -1:]) * (softmax(query[:, :-1] @ memory.T * LOGIT_SCALE) @ memory)
        return np.hstack([h_dec, products[:, : 3 * size]]), outputs @ self._table.T + self._bias


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
