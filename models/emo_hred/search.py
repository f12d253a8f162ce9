"""Ways of getting replies out of the decoder."""

from dataclasses import dataclass

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.vocabulary import END, MAX_WORDS, START, STOPS, UNKNOWN

LEAST_ODDS = 0.06
"""A word is never drawn if it is this much less likely than the likeliest: that is where grammar breaks."""


@dataclass(frozen=True)
class Draft:
    """One sentence of a reply."""

    words: tuple[int, ...]
    surprise: float
    """Its negative log-likelihood."""
    state: Floats
    """The decoder's, from which the reply may go on."""


def likeliest(generator: Generator, context: Context) -> list[int]:
    """Plain decoding: the likeliest word at every step."""
    decoder = Decoder(generator, context, np.arange(len(generator.vocabulary)))
    states, words = decoder.start, [START]
    while words[-1] != END and len(words) <= MAX_WORDS:
        states, chances = decoder.step(states, np.array(words[-1:]))
        chances[0, [UNKNOWN, START, *([END] if len(words) == 1 else [])]] = 0
        words.append(int(chances.argmax()))
    return [word for word in words[1:] if word != END]


def draw(decoder: Decoder, after: Draft | None, samples: int, most: int, random: np.random.Generator) -> list[Draft]:
    """Sample sentences of at most `most` words and marks. Those that are the same so far share one row of the work."""
    stops = {decoder.generator.vocabulary.numbers.get(stop) for stop in STOPS}
    states, previous = (after.state[None], np.array(after.words[-1:])) if after else (decoder.start, np.array([START]))
    paths: list[tuple[int, ...]] = [()]
    surprises, shares, drafts = np.zeros(1), np.array([samples]), []
    for _ in range(most):
        states, chances = decoder.step(states, previous)
        rows, columns, shares = _branch(chances, shares, random)
        previous, surprises = decoder.words[columns], surprises[rows] - np.log(chances[rows, columns])
        paths = [(*paths[row], word) for row, word in zip(rows.tolist(), previous.tolist(), strict=True)]
        going = []
        for index, path in enumerate(paths):
            if path[-1] in stops:
                drafts.append(Draft(path, float(surprises[index]), states[rows[index]]))
            else:
                going.append(index)
        if not going:
            break
        paths = [paths[index] for index in going]
        states, previous, surprises, shares = states[rows[going]], previous[going], surprises[going], shares[going]
    return drafts


def _branch(chances: Floats, shares: Numbers, random: np.random.Generator) -> tuple[Numbers, Numbers, Numbers]:
    """Deal each row's share of the samples out among its next words, at even steps so that they spread."""
    likely = np.flatnonzero(chances >= chances.max(axis=1, keepdims=True) * LEAST_ODDS)
    rows, columns = np.divmod(likely, chances.shape[1])
    kept = chances[rows, columns].astype(np.float64)
    edges = np.cumsum(kept * (shares / np.bincount(rows, kept))[rows])
    points = np.arange(shares.sum()) + random.uniform(0.001, 0.999, shares.sum())
    picked, counts = np.unique(np.searchsorted(edges, points), return_counts=True)
    return rows[picked], columns[picked], counts
