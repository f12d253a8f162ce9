"""Emo-HRED in torch, in the terms of Lubis et al. (2018). `generation` runs the same equations in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import torch
from torch import Tensor, nn

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.examples import Example, Line
from aizuchi.models.emo_hred.gru import Gru, Packing
from aizuchi.models.emo_hred.storage import LOGIT_SCALE, TRACE_SAMPLES, Sizes, Voice, Weights
from aizuchi.models.emo_hred.vocabulary import END, START
from aizuchi.models.errors import UserError

MEANING_SIZE = 384


@dataclass(frozen=True)
class Pass:
    """What the network made of a batch. `lines` are the turns that it read, with a row each in the next two."""

    lines: list[Line]
    h_utt: Tensor
    h_emo: Tensor | None
    outputs: Tensor
    """A row for each word of each reply, in the space of the embeddings."""
    targets: Tensor
    words_read: Tensor


class EmoHred(nn.Module):
    def __init__(self, sizes: Sizes, dropout: float = 0.0) -> None:
        super().__init__()
        self.sizes, self.dropout = sizes, dropout
        self.embedding = nn.Parameter(torch.randn(sizes.words, sizes.embedding) / 2)
        self.word_bias = nn.Parameter(torch.zeros(sizes.words))
        self.utterance_encoder = Gru(sizes.embedding, sizes.utterance)
        self.dialogue_encoder = Gru(sizes.utterance, sizes.dialogue)
        self.decoder = Gru(sizes.embedding, sizes.decoder)
        self.output = nn.Linear(sizes.decoder, sizes.embedding)
        self.meaning_head = nn.Linear(sizes.utterance, MEANING_SIZE)
        # The context sets the decoder's first state, and is a term of its gates and of its output at every word.
        self.context_parts = [sizes.decoder, 3 * sizes.decoder, sizes.embedding]
        self.from_dialogue = nn.Linear(sizes.dialogue, sum(self.context_parts))
        self.from_voice = nn.Parameter(torch.zeros(len(Voice), sum(self.context_parts)))
        if sizes.attention:
            self.memory = nn.Linear(sizes.utterance, sizes.embedding)
            self.query = nn.Linear(sizes.decoder, sizes.embedding + 1)
        if sizes.emotion:
            self.emotion_encoder = Gru(sizes.dialogue, sizes.emotion, sigmoid=True)
            self.emotion_head = nn.Linear(sizes.emotion, 2 * TRACE_SAMPLES)
            # Small, so that appending it to a pre-trained decoder does not undo the pre-training.
            self.from_emotion = nn.Parameter(torch.randn(sum(self.context_parts), sizes.emotion) * 0.005)

    def forward(self, batch: Sequence[Example]) -> Pass:
        device = self.embedding.device
        lines = [line for example in batch for line in example[:-1]]
        following = [line for example in batch for line in example[1:]]

        words = Packing([len(line.words) + 1 for line in lines], device)
        words_read = self._numbers([[*line.words, END] for line in lines], words)
        embedded = self._drop(self.embedding.index_select(0, words_read))
        states = self.utterance_encoder(embedded, words)
        h_utt = states[words.lasts]  # Equation 1.

        turns = Packing([len(example) - 1 for example in batch], device)
        h_dlg = self.dialogue_encoder(self._drop(h_utt[turns.items]), turns)  # Equation 2.
        context = self.from_dialogue(self._drop(h_dlg[turns.places]))
        h_emo = None
        if self.sizes.emotion:
            h_emo = self.emotion_encoder(h_dlg, turns)[turns.places]  # Equation 3.
            # Two maps summed are one map of concat(h_dlg, h_emo), as equation 4 has it.
            context = context + h_emo @ self.from_emotion.T

        answered = [index for index, line in enumerate(following) if line.voice is not None]
        replies = [following[index] for index in answered]
        context = context[answered] + self.from_voice[torch.tensor([line.voice for line in replies], device=device)]
        start, gates, lean = context.split(self.context_parts, dim=1)
        steps = Packing([len(line.words) + 1 for line in replies], device)
        previous = self.embedding.index_select(0, self._numbers([[START, *line.words] for line in replies], steps))
        h_dec = self._drop(self.decoder(self._drop(previous), steps, start.tanh(), gates))
        outputs = self.output(h_dec) + lean.index_select(0, steps.sequence)
        if self.sizes.attention:
            memory = words.pad(embedded + self.memory(states))[answered]
            present = words.pad(states.new_ones(len(states), 1))[answered].mT > 0
            outputs = outputs + self._attend(h_dec, steps, memory, present)
        targets = self._numbers([[*line.words, END] for line in replies], steps)
        return Pass(lines, h_utt, h_emo, outputs, targets, words_read)

    def logits(self, outputs: Tensor, words: Tensor | None = None) -> Tensor:
        """The function g of equation 4, for every word or for some."""
        if words is None:
            return torch.addmm(self.word_bias, outputs, self.embedding.T, alpha=LOGIT_SCALE)
        return torch.addmm(self.word_bias[words], outputs, self.embedding.index_select(0, words).T, alpha=LOGIT_SCALE)

    def _attend(self, h_dec: Tensor, steps: Packing, memory: Tensor, present: Tensor) -> Tensor:
        """Since embeddings also score the output, adding a heard word's makes that word and its kin likelier."""
        query, gate = self.query(h_dec).split([self.sizes.embedding, 1], dim=1)
        scores = (steps.pad(query * LOGIT_SCALE) @ memory.mT).masked_fill(~present, -torch.inf)
        read: Tensor = 2 * gate.sigmoid() * steps.unpad(scores.softmax(dim=2) @ memory)
        return read

    def _numbers(self, sequences: list[list[int]], packing: Packing) -> Tensor:
        return torch.tensor(list(chain.from_iterable(sequences)), device=self.embedding.device)[packing.items]

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout, at a third of the cost of torch's on a CPU."""
        if not self.training or not self.dropout:
            return values
        return values * torch.rand_like(values).ge_(self.dropout).div_(1 - self.dropout)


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
