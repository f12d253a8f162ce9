"""Sentence vectors of a whole corpus, kept on disk because encoding is the slow part of preparing one."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from aizuchi.models.sentence_encoder import Vectors, sentence_encoder

_COMMIT_EVERY = 500


def corpus_vectors(texts: Sequence[str], cache: Path | None = None) -> Vectors:
    """A row for each text. `cache` is a file that holds hashes and vectors, never the texts."""
    keys = {text: sha256(text.encode()).digest()[:16] for text in texts}
    with closing(sqlite3.connect(cache or ":memory:", timeout=60)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors_v1 (key BLOB PRIMARY KEY, vector BLOB)")
        known = dict(store.execute("SELECT key, vector FROM vectors_v1"))
        missing = [text for text, key in keys.items() if key not in known]
        starts = range(0, len(missing), _COMMIT_EVERY)
        for start in track(starts, "Encoding sentences", console=Console(stderr=True), disable=len(starts) < 2):
            rows = {
                keys[text]: sentence_encoder().encode(text).astype(np.float16).tobytes()
                for text in missing[start : start + _COMMIT_EVERY]
            }
            known.update(rows)
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors_v1 VALUES (?, ?)", rows.items())
    packed = np.frombuffer(b"".join(known[keys[text]] for text in texts), np.float16)
    return packed.reshape(len(texts), -1).astype(np.float32)
