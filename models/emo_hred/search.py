"""Ways of getting replies out of the decoder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers, softmax
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS, START, STOPS, UNKNOWN

Sentences = tuple[tuple[int, ...], ...]

LEAST_ODDS = 0.1
"""A word is never drawn if it is this much less likely than the likeliest: that is where grammar breaks."""


@dataclass(frozen=True)
class Draft:
    sentences: Sentences
    log_probability: float
    """A word, on average."""


def likeliest(generator: Generator, context: Context) -> list[int]:
    """Plain decoding: the likeliest word at every step."""
    decoder = Decoder(generator, context, np.arange(len(generator.vocabulary)))
    states, words = context.start[None], [START]
    while words[-1] != END and len(words) <= MAX_WORDS:
        states, logits = decoder.step(states, np.array(words[-1:]))
        logits[0, [UNKNOWN, START, *([END] if len(words) == 1 else [])]] = -np.inf
        words.append(int(logits.argmax()))
    return [word for word in words[1:] if word != END]


def draw(
    decoder: Decoder,
    allows: Callable[[Sentences], bool],
    count: int,
    enough: int,
    most: int,
    random: np.random.Generator,
) -> Iterator[Draft]:
    """Sample `count` replies, giving a draft each time that one ends a sentence.

    Whether or not the decoder would end it, a reply goes on until a sentence ends after `enough` words and marks, or
    until `most`. Replies that are the same so far share one row of the work. One that `allows` refuses is dropped, and
    hands its share of the samples to the others.
    """
    stops = {decoder.generator.vocabulary.numbers.get(stop) for stop in STOPS}
    paths: list[tuple[Sentences, tuple[int, ...]]] = [((), ())]
    states, previous, totals = decoder.context.start[None], np.array([START]), np.zeros(1)
    shares = np.array([count])
    for length in range(1, most + 1):
        states, logits = decoder.step(states, previous)
        chances = softmax(logits)
        rows, columns, shares = _branch(chances, shares, random)
        previous, totals = decoder.words[columns], totals[rows] + np.log(chances[rows, columns])
        grown, going, spare = [], [], 0
        for index, (row, word) in enumerate(zip(rows.tolist(), previous.tolist(), strict=True)):
            sentences, sentence = paths[row][0], (*paths[row][1], word)
            if word in stops:
                sentences, sentence = (*sentences, sentence), ()
                if not allows(sentences):
                    spare += shares[index]
                    continue
                yield Draft(sentences, float(totals[index]) / length)
            if sentence or length < enough:
                grown.append((sentences, sentence))
                going.append(index)
        if not going:
            return
        paths, states, previous, totals = grown, states[rows[going]], previous[going], totals[going]
        shares = shares[going] + random.multinomial(spare, softmax(totals[None] / 2)[0])


def _branch(chances: Floats, shares: Numbers, random: np.random.Generator) -> tuple[Numbers, Numbers, Numbers]:
    """Deal each row's share of the samples out among its next words, at even steps so that they spread."""
    rows, columns = np.nonzero(chances >= chances.max(axis=1, keepdims=True) * LEAST_ODDS)
    kept = chances[rows, columns].astype(np.float64)
    edges = np.cumsum(kept * (shares / np.bincount(rows, kept))[rows])
    points = np.arange(shares.sum()) + random.uniform(0.001, 0.999, shares.sum())
    picked, counts = np.unique(np.searchsorted(edges, points), return_counts=True)
    return rows[picked], columns[picked], counts
