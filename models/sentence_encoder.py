"""Sentences as unit vectors, so that a dot product says how alike their meanings are."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from aizuchi.models.hub import fetch
from aizuchi.models.inference import open_onnx

DEFAULT_SOURCE = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
MAX_TOKENS = 64
MAX_CHARACTERS = 1000

Vectors = NDArray[np.float32]


class SentenceEncoder:
    """Mean-pooled MiniLM. Of a long text it reads the last `MAX_TOKENS` tokens. Safe to share between threads."""

    def __init__(self, source: str = DEFAULT_SOURCE) -> None:
        tokenizer = Tokenizer.from_file(str(fetch(source, "tokenizer.json")))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(MAX_TOKENS, direction="left")
        self._tokenizer = tokenizer.compile()
        self._session = open_onnx(fetch(source, MODEL_FILE))
        # Guards, script and responder each ask about the same turn, and drafts repeat it.
        self._remembered = lru_cache(maxsize=256)(self._encode)

    def encode(self, text: str) -> Vectors:
        """One read-only vector."""
        return self._remembered(text[-MAX_CHARACTERS:])

    def encode_all(self, texts: Sequence[str]) -> Vectors:
        """A row for each text. They run one by one: in a batch, the quantised model lets each affect the others."""
        if not texts:
            return np.zeros((0, len(self.encode(""))), np.float32)
        return np.stack([self.encode(text) for text in texts])

    def _encode(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector /= np.linalg.norm(vector)
        vector.flags.writeable = False
        return vector


@cache
def _shared(source: str) -> SentenceEncoder:
    return SentenceEncoder(source)


def sentence_encoder(source: str = DEFAULT_SOURCE) -> SentenceEncoder:
    """The process's one encoder for `source`, a Hugging Face repository or a local folder."""
    return _shared(source)
