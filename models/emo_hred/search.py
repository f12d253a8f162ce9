"""Ways of getting replies out of the decoder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers, softmax
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS, START, STOPS, UNKNOWN

TEMPERATURE = 0.9

Sentences = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Search:
    samples: int
    enough: int
    """Whether or not the decoder would end it, a reply goes on to the first stop after this many words and marks."""
    most: int
    least_odds: float
    """A word is never drawn if it is this much less likely than the likeliest: that is where grammar breaks."""


@dataclass(frozen=True)
class Draft:
    sentences: Sentences
    log_probability: float
    """A word, on average."""


def likeliest(generator: Generator, context: Context) -> list[int]:
    """Plain decoding: the likeliest word at every step."""
    decoder = Decoder(generator, context, np.arange(len(generator.vocabulary)))
    states, words = decoder.start, [START]
    while words[-1] != END and len(words) <= MAX_WORDS:
        states, logits = decoder.step(states, np.array(words[-1:]))
        logits[0, [UNKNOWN, START, *([END] if len(words) == 1 else [])]] = -np.inf
        words.append(int(logits.argmax()))
    return [word for word in words[1:] if word != END]


def draw(
    decoder: Decoder, allows: Callable[[Sentences], bool], search: Search, random: np.random.Generator
) -> Iterator[Draft]:
    """Sample replies, giving a draft each time that one ends a sentence.

    Replies that are the same so far share one row of the work. When `allows` refuses a reply's opening sentence, such
    as an "Oh no!" that the news does not clearly bear, that goes unsaid and the reply starts after it. When it refuses
    a later one, the reply is dropped and hands its share of the samples to the others.
    """
    stops = {decoder.generator.vocabulary.numbers.get(stop) for stop in STOPS}
    paths: list[tuple[Sentences, tuple[int, ...]]] = [((), ())]
    states, previous, totals, shares = decoder.start, np.array([START]), np.zeros(1), np.array([search.samples])
    for _ in range(search.most):
        states, logits = decoder.step(states, previous)
        chances = softmax(logits)
        rows, columns, shares = _branch(chances, shares, search.least_odds, random)
        previous, totals = decoder.words[columns], totals[rows] + np.log(chances[rows, columns])
        grown, spare = {}, 0
        for index, (row, word) in enumerate(zip(rows.tolist(), previous.tolist(), strict=True)):
            sentences, sentence = paths[row][0], (*paths[row][1], word)
            if word not in stops:
                grown[index] = sentences, sentence
            elif allows(finished := (*sentences, sentence)):
                length = sum(map(len, finished))
                yield Draft(finished, float(totals[index]) / length)
                if length < search.enough:
                    grown[index] = finished, ()
            elif sentences:
                spare += shares[index]
            else:
                grown[index], totals[index] = ((), ()), 0
        if not grown:
            return
        going, paths = list(grown), list(grown.values())
        states, previous, totals = states[rows[going]], previous[going], totals[going]
        odds = np.exp((totals - totals.max()) / 2)
        shares = shares[going]
        shares += random.multinomial(spare, odds / odds.sum())


def _branch(
    chances: Floats, shares: Numbers, least_odds: float, random: np.random.Generator
) -> tuple[Numbers, Numbers, Numbers]:
    """Deal each row's share of the samples out among its next words, at even steps so that they spread."""
    likely = np.flatnonzero(chances >= chances.max(axis=1, keepdims=True) * least_odds)
    rows, columns = np.divmod(likely, chances.shape[1])
    kept = chances[rows, columns].astype(np.float64) ** (1 / TEMPERATURE)
    edges = np.cumsum(kept * (shares / np.bincount(rows, kept))[rows])
    points = np.arange(shares.sum()) + random.uniform(0.001, 0.999, shares.sum())
    picked, counts = np.unique(np.searchsorted(edges, points), return_counts=True)
    return rows[picked], columns[picked], counts
