"""Starting embeddings, borrowed from the sentence encoder so that rare words begin near their kin."""

import numpy as np
import onnx
from onnx import numpy_helper
from tokenizers import Tokenizer

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.vocabulary import SPECIAL, Vocabulary
from aizuchi.models.hub import fetch
from aizuchi.models.sentence_encoder import DEFAULT_SOURCE, MODEL_FILE, sentence_encoder

_TABLE = "embeddings.word_embeddings.weight_quantized"


def starting_embeddings(vocabulary: Vocabulary, size: int) -> Floats:
    """The main components of two views of a word: the encoder's input, which knows its form, and its output."""
    tokenizer = Tokenizer.from_file(str(fetch(DEFAULT_SOURCE, "tokenizer.json"))).compile()
    graph = onnx.load(fetch(DEFAULT_SOURCE, MODEL_FILE)).graph
    table = next(numpy_helper.to_array(tensor) for tensor in graph.initializer if tensor.name == _TABLE)
    words = vocabulary.words[len(SPECIAL) :]
    pieces = tokenizer.encode_batch(words, add_special_tokens=False, padding=None)
    forms = np.stack([table[piece.ids or [0]].mean(axis=0) for piece in pieces])
    views = np.hstack([_unit(view - view.mean(axis=0)) for view in (forms, sentence_encoder().encode_all(words))])
    axes = np.linalg.eigh(views.T @ views).eigenvectors[:, ::-1][:, :size]
    special = np.random.default_rng(0).normal(size=(len(SPECIAL), size))
    return np.asarray(_unit(np.vstack([special, views @ axes])) * size**0.5 / 2, np.float32)


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
