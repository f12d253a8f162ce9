"""Emo-HRED in torch, in the terms of Lubis et al. (2018). `generation` runs the same equations in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.examples import Example, Line
from aizuchi.models.emo_hred.generation import Numbers
from aizuchi.models.emo_hred.gru import Gru, Packing
from aizuchi.models.emo_hred.storage import (
    AGES,
    LOGIT_SCALE,
    MEANING_SCALE,
    MEANING_SIZE,
    RECALLED_WORDS,
    TRACE_SAMPLES,
    Sizes,
    Voice,
    Weights,
)
from aizuchi.models.emo_hred.vocabulary import END, START
from aizuchi.models.errors import UserError

NEVER = -1e4
"""A logit with no chance. Infinity would make gradients undefined."""


@dataclass(frozen=True)
class Pass:
    """What the network made of a batch. `lines` are the turns that it read, with a row each in `h_emo`."""

    lines: list[Line]
    h_emo: Tensor | None
    replies: list[Line]
    order: Tensor
    """Which of the replies' words, laid end to end, each row of `outputs` and `targets` is for."""
    outputs: Tensor
    """In the space of the embeddings."""
    targets: Tensor
    words_read: Tensor
    copies: tuple[Tensor, Tensor] | None
    """For each row of `outputs`, the logit of saying each recalled word again, and that word's number."""


class EmoHred(nn.Module):
    def __init__(self, sizes: Sizes, dropout: float = 0.0) -> None:
        super().__init__()
        self.sizes, self.dropout = sizes, dropout
        self.embedding = nn.Parameter(torch.randn(sizes.words, sizes.embedding) / 2)
        self.word_bias = nn.Parameter(torch.zeros(sizes.words))
        self.utterance_encoder = Gru(sizes.embedding, sizes.utterance)
        self.dialogue_encoder = Gru(sizes.utterance + sizes.meaning, sizes.dialogue)
        self.decoder = Gru(sizes.embedding, sizes.decoder)
        self.output = nn.Linear(sizes.decoder, sizes.embedding)
        self.widen, self.narrow = nn.Linear(sizes.embedding, sizes.mixer), nn.Linear(sizes.mixer, sizes.embedding)
        # The context sets the decoder's first state, and is a term of each of its layers at every word.
        context = sum(sizes.context_parts)
        self.from_dialogue = nn.Linear(sizes.dialogue + sizes.meaning, context)
        self.from_voice = nn.Parameter(torch.zeros(len(Voice), context))
        if sizes.meaning:
            self.meaning = nn.Linear(MEANING_SIZE, sizes.meaning)
        if sizes.attention:
            # The last column says how apt a word is to be said again.
            self.memory = nn.Linear(sizes.utterance, sizes.embedding + 1)
            self.age = nn.Parameter(torch.zeros(AGES, sizes.embedding + 1))
            self.age.data[:, -1] = -8
            self.query = nn.Linear(sizes.decoder, sizes.embedding + 1)
        if sizes.emotion:
            self.emotion_encoder = Gru(sizes.dialogue, sizes.emotion, sigmoid=True)
            self.emotion_head = nn.Linear(sizes.emotion, 2 * TRACE_SAMPLES)
            # Small, so that appending it to a pre-trained decoder does not undo the pre-training.
            self.from_emotion = nn.Parameter(torch.randn(context, sizes.emotion) * 0.005)

    def forward(self, batch: Sequence[Example]) -> Pass:
        device = self.embedding.device
        lines = [line for example in batch for line in example[:-1]]
        following = [line for example in batch for line in example[1:]]
        table = self.embedding.to(_precision(device))

        words = Packing([len(line.words) + 1 for line in lines], device)
        words_read = self._numbers([[*line.words, END] for line in lines], words)
        embedded = self._drop(table.index_select(0, words_read))
        states = self.utterance_encoder(embedded, words)
        meanings = self._meanings(lines, states)
        h_utt = torch.cat([states[words.lasts], meanings], dim=1)  # Equation 1.

        turns = Packing([len(example) - 1 for example in batch], device)
        h_dlg = self.dialogue_encoder(self._drop(h_utt[turns.items]), turns)  # Equation 2.
        context = self.from_dialogue(self._drop(torch.cat([h_dlg[turns.places], meanings], dim=1)))
        h_emo = None
        if self.sizes.emotion:
            h_emo = self.emotion_encoder(h_dlg, turns)[turns.places]  # Equation 3.
            # Two maps summed are one map of concat(h_dlg, h_emo), as equation 4 has it.
            context = context + h_emo @ self.from_emotion.T

        answered = [index for index, line in enumerate(following) if line.voice is not None]
        replies = [following[index] for index in answered]
        context = context[answered] + self.from_voice[torch.tensor([line.voice for line in replies], device=device)]
        start, gates, lean = context.to(table.dtype).split(self.sizes.context_parts, dim=1)
        steps = Packing([len(line.words) + 1 for line in replies], device)
        previous = self._drop(table.index_select(0, self._numbers([[START, *line.words] for line in replies], steps)))
        h_dec = self._drop(self.decoder(previous, steps, start.tanh(), gates))
        outputs = self.output(h_dec) + lean.index_select(0, steps.sequence)
        targets = self._numbers([[*line.words, END] for line in replies], steps)
        if not self.sizes.attention:
            return Pass(lines, h_emo, replies, steps.items, self._mix(outputs), targets, words_read, None)

        places, ages = (torch.as_tensor(each, device=device) for each in _recalled(batch, answered))
        places, absent = words.places[places], (ages < 0)[:, None]
        recalled = self.memory(states) + nn.functional.pad(embedded, (0, 1))
        recalled = (recalled + self.age.to(table.dtype)[:, None]).flatten(0, 1)
        rows = ages.clamp(min=0) * len(states) + places
        memory = recalled[:, :-1].index_select(0, rows.flatten()).unflatten(0, rows.shape)

        def likeness(queries: Tensor) -> Tensor:
            return torch.masked_fill(steps.pad(queries * LOGIT_SCALE) @ memory.mT, absent, NEVER)

        query, gate = self.query(h_dec).split([self.sizes.embedding, 1], dim=1)
        outputs = self._mix(outputs + 2 * gate.sigmoid() * steps.unpad(likeness(query).softmax(dim=2) @ memory))
        copies = steps.unpad(likeness(outputs)).float() + recalled[:, -1][rows][steps.sequence]
        copied = words_read[places][steps.sequence]
        return Pass(lines, h_emo, replies, steps.items, outputs, targets, words_read, (copies, copied))

    def logits(self, outputs: Tensor, words: Tensor, added: Tensor | float = 0.0) -> Tensor:
        """The function g of equation 4, for `words`."""
        table = self.embedding.index_select(0, words)
        return torch.addmm(self.word_bias[words] + added, outputs, table.T, alpha=LOGIT_SCALE)

    def _meanings(self, lines: list[Line], like: Tensor) -> Tensor:
        if not self.sizes.meaning:
            return like.new_zeros(len(lines), 0)
        vectors = like.new_tensor(np.array([line.meaning for line in lines]) * MEANING_SCALE)
        meanings: Tensor = self.meaning(self._drop(vectors)).relu()
        return meanings

    def _mix(self, outputs: Tensor) -> Tensor:
        mixed: Tensor = outputs + self.narrow(self._drop(self.widen(outputs).relu()))
        return mixed

    def _numbers(self, sequences: list[list[int]], packing: Packing) -> Tensor:
        return torch.tensor(list(chain.from_iterable(sequences)), device=self.embedding.device)[packing.items]

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from bytes, eight to a random number: on a CPU, drawing is most of the cost of torch's."""
        if not self.training or not self.dropout:
            return values
        dropped = round(256 * self.dropout)
        bits = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[: values.numel()].view(values.shape).ge_(dropped)
        return values * kept.to(values.dtype).mul_(256 / (256 - dropped))


def _precision(device: torch.device) -> torch.dtype:
    return torch.get_autocast_dtype(device.type) if torch.is_autocast_enabled(device.type) else torch.float32


def _recalled(batch: Sequence[Example], answered: list[int]) -> tuple[Numbers, Numbers]:
    """For each answered turn, the places of the words up to its end, and how many turns old each is (-1 for none)."""
    lengths = np.array([len(line.words) + 1 for example in batch for line in example[:-1]])
    dialogue = np.repeat(np.arange(len(batch)), [len(example) - 1 for example in batch])
    places = np.cumsum(lengths)[answered, None] - 1 - np.arange(RECALLED_WORDS)
    turn = np.repeat(np.arange(len(lengths)), lengths)[places.clip(0)]
    ages = np.array(answered)[:, None] - turn
    present = (places >= 0) & (dialogue[turn] == dialogue[answered, None]) & (ages < AGES)
    return places.clip(0), np.where(present, ages, -1)


def network_from(weights: Weights, sizes: Sizes | None = None, dropout: float = 0.0) -> EmoHred:
    """Parts of `sizes` that the weights lack, such as the emotion encoder, start at random."""
    network = EmoHred(sizes or weights.sizes, dropout)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()}, strict=False)
    return network


def arrays_of(network: EmoHred) -> dict[str, Floats]:
    return {name: value.cpu().numpy().copy() for name, value in network.state_dict().items()}


def check_device(device: str) -> None:
    try:
        torch.ones(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"torch cannot use the device '{device}' here. Try --device cpu.") from error
