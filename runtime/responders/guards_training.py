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
    HIDDEN,
    KINDS,
    MEMBERS,
    WHOLE_WORDS,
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
ALARMING_ORDINARY = 40_000
OTHER_ORDINARY = 20_000
MIN_ORDINARY = 100
# Courtesies have few wordings, and would otherwise be lost among the ordinary talk.
COURTESY_WEIGHT = 4
STEPS = 2000
MAX_EPOCHS = 50
BATCH = 300
# More context than this gets the blame for the danger beside it, and raises false alarms.
CONTEXT_WORDS = 2
# Meaning carries over to unseen wordings and words do not, so the network is made to lean on meaning.
MEANING_GAIN = 4.0
WORD_GAIN = 1.5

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
    short_turns = {text for turn in talk if 0 < len((text := plain(turn)).split()) <= WHOLE_WORDS}
    stretches = sorted(short_turns.union(*map(windows, ordinary)) - written)
    # Real talk is taken to be ordinary. The part that sounds most alarming teaches most, so most is picked for that.
    alarm = _fit_alarm(examples + [(text, "ordinary") for text in _some(stretches, ALARMING_ORDINARY, random)])
    stretches.sort(key=lambda text: -alarm[word_buckets(text)].sum())
    picked = stretches[:ALARMING_ORDINARY] + _some(stretches[ALARMING_ORDINARY:], OTHER_ORDINARY, random)
    return examples + [(text, "ordinary") for text in picked]


def _some(texts: list[str], count: int, random: Random) -> list[str]:
    return random.sample(texts, min(count, len(texts)))


def _wordings(line: str, random: Random) -> list[str]:
    drawn = (ALTERNATIVES.sub(lambda m: random.choice(m[1].split("|")), line) for _ in range(DRAWS_PER_PHRASING))
    return sorted(set(map(plain, drawn)))


def _in_context(text: str, kind: str, ordinary: Sequence[str], random: Random) -> Iterator[Example]:
    """The wording alone, and run together with other talk as it is in an unpunctuated turn."""
    yield from [(text, kind)] * 3
    before, after = random.choice(ordinary).split(), random.choice(ordinary).split()
    if kind not in COURTESIES:
        if random.random() < 0.5:
            ahead, behind = random.randint(0, CONTEXT_WORDS), random.randint(0, CONTEXT_WORDS)
            yield " ".join([*before[len(before) - ahead :], text, *after[:behind]]), kind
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
    rows = sparse.hstack([meanings * MEANING_GAIN, _word_rows(examples) * WORD_GAIN], "csr", np.float32)
    drawn = np.repeat(np.arange(len(examples)), [COURTESY_WEIGHT if kind in COURTESIES else 1 for _, kind in examples])
    rows, labels = rows[drawn], [KINDS.index(examples[index][1]) for index in drawn.tolist()]
    members = [_fit_member(rows, labels, seed * MEMBERS + member) for member in range(MEMBERS)]
    # Side by side, with their scores averaged, the members are one wider network.
    from_meaning, from_words = np.split(np.hstack([member.coefs_[0] for member in members]), [meanings.shape[1]])
    return GuardNetwork(
        encoder=encoder,
        from_meaning=from_meaning * MEANING_GAIN,
        from_words=from_words * WORD_GAIN,
        hidden_bias=np.hstack([member.intercepts_[0] for member in members]),
        output=np.vstack([member.coefs_[1] for member in members]) / MEMBERS,
        output_bias=np.mean([member.intercepts_[1] for member in members], axis=0),
        alarm=_fit_alarm(examples),
    )


def _fit_member(rows: sparse.csr_matrix, labels: list[int], seed: int) -> MLPClassifier:
    model = MLPClassifier(
        (HIDDEN,), alpha=0.12, batch_size=BATCH, learning_rate_init=0.003, random_state=np.random.RandomState(seed)
    )
    epochs = []
    for _ in range(min(STEPS * BATCH // len(labels) + 1, MAX_EPOCHS)):
        model.partial_fit(rows, labels, classes=range(len(KINDS)))
        epochs.append([layer.copy() for layer in (*model.coefs_, *model.intercepts_)])
    # The mean of the later epochs is steadier than the last alone.
    layers = [np.mean(layer, axis=0) for layer in zip(*epochs[len(epochs) // 2 :], strict=True)]
    model.coefs_, model.intercepts_ = layers[:2], layers[2:]
    return model
