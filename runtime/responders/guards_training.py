"""Trains the guards' network from a language pack's phrasings and a body of ordinary talk."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from pydantic import create_model
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from aizuchi.models.errors import UserError
from aizuchi.models.sentence_encoder import sentence_encoder
from aizuchi.runtime.responders.guards_model import (
    BUCKETS,
    COURTESIES,
    DANGERS,
    KINDS,
    WINDOW_WORDS,
    GuardNetwork,
    plain,
    windows,
    word_buckets,
)
from aizuchi.runtime.responders.text import sentences
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

ALTERNATIVES = re.compile(r"\(([^()]*)\)")
DRAWS_PER_PHRASING = 16
MAX_ORDINARY = 9000
MIN_ORDINARY = 100
HIDDEN = 32
EPOCHS = 25
# Meaning carries over to unseen wordings and words do not, so the network is made to lean on meaning.
MEANING_GAIN = 4.0

Example = tuple[str, str]


def read_phrasings(language: Path) -> dict[str, list[str]]:
    schema = create_model("Phrasings", __base__=Settings, **dict.fromkeys(KINDS, (str, ...)))  # type: ignore[call-overload]
    listed = read_yaml(language / "guard_examples.yaml").validate(schema)
    return {kind: [line for line in getattr(listed, kind).splitlines() if line.strip()] for kind in KINDS}


def make_examples(phrasings: dict[str, list[str]], talk: Sequence[str], seed: int) -> list[Example]:
    random = Random(seed)
    ordinary = sorted({text for turn in talk for sentence in sentences(turn) if (text := plain(sentence))})
    if len(ordinary) < MIN_ORDINARY:
        raise UserError(
            f"The dialogues hold {len(ordinary)} sentences. Give at least {MIN_ORDINARY}, better thousands."
        )
    examples = [
        example
        for kind, lines in phrasings.items()
        for line in lines
        for text in _wordings(line, random)
        for example in _in_context(text, kind, ordinary, random)
    ]
    written = {text for text, _ in examples}
    stretches = sorted({random.choice(windows(text)) for text in ordinary} - written)
    # Real talk is taken to be ordinary. The part that sounds most alarming teaches most, so half is picked for that.
    alarm = _fit_alarm(examples + [(text, "ordinary") for text in _some(stretches, MAX_ORDINARY, random)])
    stretches.sort(key=lambda text: -alarm[word_buckets(text)].sum())
    half = MAX_ORDINARY // 2
    return examples + [(text, "ordinary") for text in stretches[:half] + _some(stretches[half:], half, random)]


def _some(texts: list[str], count: int, random: Random) -> list[str]:
    return random.sample(texts, min(count, len(texts)))


def _wordings(line: str, random: Random) -> list[str]:
    drawn = (ALTERNATIVES.sub(lambda m: random.choice(m[1].split("|")), line) for _ in range(DRAWS_PER_PHRASING))
    return sorted(set(map(plain, drawn)))


def _in_context(text: str, kind: str, ordinary: Sequence[str], random: Random) -> Iterator[Example]:
    """The wording alone, and run together with other talk as it is in an unpunctuated turn."""
    yield text, kind
    before, after = random.choice(ordinary).split(), random.choice(ordinary).split()
    if kind not in COURTESIES:
        room = max(WINDOW_WORDS - len(text.split()), 2)
        ahead = random.randint(0, room)
        yield " ".join([*before[::-1][:ahead][::-1], text, *after[: room - ahead]]), kind
    elif kind == "goodbye":
        yield " ".join([*before[-10:], text]), kind
    elif kind == "greeting" and len(after) >= 3:
        yield " ".join([text, *after[:10]]), "ordinary"


def _word_rows(examples: Sequence[Example]) -> sparse.csr_matrix:
    buckets = [word_buckets(text) for text, _ in examples]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5, np.float32) for row in buckets])
    starts = np.cumsum([0, *map(len, buckets)])
    return sparse.csr_matrix((values, np.concatenate(buckets), starts), (len(buckets), BUCKETS))


def _fit_alarm(examples: Sequence[Example]) -> np.ndarray:
    model = LogisticRegression(C=3, class_weight="balanced", max_iter=300)
    return np.asarray(model.fit(_word_rows(examples), [kind in DANGERS for _, kind in examples]).coef_[0], np.float32)


def fit(examples: Sequence[Example], encoder: str, seed: int) -> GuardNetwork:
    meanings = sentence_encoder(encoder).encode_all([text for text, _ in examples])
    rows = sparse.hstack([meanings * MEANING_GAIN, _word_rows(examples)], "csr", np.float32)
    labels = [KINDS.index(kind) for _, kind in examples]
    model = MLPClassifier((HIDDEN,), alpha=0.03, learning_rate_init=0.003, random_state=seed)
    for _ in range(EPOCHS):
        model.partial_fit(rows, labels, classes=range(len(KINDS)))
    from_meaning, from_words = np.split(model.coefs_[0], [meanings.shape[1]])
    hidden_bias, output_bias = model.intercepts_
    return GuardNetwork(
        encoder,
        from_meaning * MEANING_GAIN,
        from_words,
        hidden_bias,
        model.coefs_[1],
        output_bias,
        _fit_alarm(examples),
    )
