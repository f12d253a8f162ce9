"""Training the text network. Only this module needs torch."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from aizuchi.models import sentence_encoder
from aizuchi.models.errors import UserError
from aizuchi.models.hub import fetch
from aizuchi.models.turn_end.corpus import UNKNOWN, Labelled
from aizuchi.models.turn_end.text import (
    EMBEDDING,
    HIDDEN,
    KNOWN_WORDS,
    OUTPUTS,
    SUFFIXES,
    TextModel,
    word_hash,
    word_ids,
)

BATCH, LENGTH = 48, 64
WARM_UP_WORDS = 4
LEARNING_RATE = 6e-3
WORD_DROPOUT = 0.04
"""A recogniser mishears, so this share of words is replaced by an unknown one."""


class Network(torch.nn.Module):
    def __init__(self, embedding: NDArray[np.float32]) -> None:
        super().__init__()
        self.embedding = torch.nn.Embedding(len(embedding), EMBEDDING, _weight=torch.from_numpy(embedding))
        self.lstm = torch.nn.LSTM(EMBEDDING, HIDDEN, batch_first=True)
        self.output = torch.nn.Linear(HIDDEN, len(OUTPUTS))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.output(self.lstm(self.embedding(ids))[0])
        return logits

    def export(self, vocabulary: NDArray[np.uint32]) -> TextModel:
        """The embedding is stored in bytes, with its scale folded into the next matrix."""
        state = {name: value.numpy() for name, value in self.state_dict().items()}
        scale = np.abs(state["embedding.weight"]).max(axis=0) / 127
        arrays = {
            "vocabulary": vocabulary,
            "embedding": np.round(state["embedding.weight"] / scale).astype(np.int8),
            "input": (state["lstm.weight_ih_l0"] * scale).T,
            "recurrent": state["lstm.weight_hh_l0"].T,
            "bias": state["lstm.bias_ih_l0"] + state["lstm.bias_hh_l0"],
            "output": state["output.weight"].T,
            "output_bias": state["output.bias"],
        }
        return TextModel({name: np.ascontiguousarray(array) for name, array in arrays.items()})


def train_text(dialogues: Sequence[Labelled], epochs: int, seed: int, report: Callable[[str], None]) -> TextModel:
    torch.manual_seed(seed)
    words = list(chain.from_iterable(said for said, _ in dialogues))
    if len(words) < BATCH * LENGTH:
        raise UserError(f"The dialogues hold {len(words)} words. Training needs at least {BATCH * LENGTH}.")
    counts = Counter(words)
    vocabulary, embedding = _first_embedding(counts)
    id_of = dict(zip(counts, word_ids(list(counts), vocabulary).tolist(), strict=True))
    ids = torch.from_numpy(np.fromiter(map(id_of.__getitem__, words), np.int64))
    marks = chain.from_iterable(chain.from_iterable(labels for _, labels in dialogues))
    labels = torch.from_numpy(np.fromiter(marks, np.int8).reshape(-1, len(OUTPUTS)))
    network = Network(embedding)
    steps = max(epochs * len(ids) // (BATCH * LENGTH), 20)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for step in range(steps):
        places = torch.randint(len(ids) - LENGTH, (BATCH, 1)) + torch.arange(LENGTH)
        loss = _loss(network, ids[places], labels[places])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            report(f"step {step} of {steps}: loss {loss.item():.3f}")
    return network.export(vocabulary)


def _loss(network: Network, ids: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    misheard = KNOWN_WORDS + torch.randint(SUFFIXES, ids.shape)
    logits = network(torch.where(torch.rand(ids.shape) < WORD_DROPOUT, misheard, ids))[:, WARM_UP_WORDS:]
    labels = labels[:, WARM_UP_WORDS:]
    known = labels != UNKNOWN
    return torch.nn.functional.binary_cross_entropy_with_logits(logits[known], labels[known].float())


def _first_embedding(counts: Counter[str]) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    """MiniLM's word pieces, cut to their principal components, so that rare words start near their like."""
    source = sentence_encoder.DEFAULT_SOURCE
    tokenizer_file = fetch(source, "tokenizer.json")
    spare = [*json.loads(tokenizer_file.read_bytes())["model"]["vocab"]]
    common = [word for word, count in counts.most_common() if count >= 4]
    candidates = chain(common, (word for word in spare if word.isalpha()), spare)
    known = sorted(list({word_hash(word): word for word in candidates}.items())[:KNOWN_WORDS])
    graph = onnx.load(fetch(source, sentence_encoder.MODEL_FILE)).graph
    table = next(item for item in graph.initializer if item.name.endswith("word_embeddings.weight_quantized"))
    pieces = onnx.numpy_helper.to_array(table).astype(np.float32)
    builder = Tokenizer.from_file(str(tokenizer_file))
    builder.padding = None
    tokenizer = builder.compile()
    vectors = np.stack([pieces[list(tokenizer.encode(word).ids)[1:-1] or [0]].mean(axis=0) for _, word in known])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -EMBEDDING:]
    embedding = np.r_[0.4 * vectors / vectors.std(axis=0), np.zeros((SUFFIXES, EMBEDDING))]
    return np.array([code for code, _ in known], np.uint32), embedding.astype(np.float32)
