"""The ratings file: a row for each listener and speech sample, with its behaviours and the impression it made.

Behaviours are amounts from 0 to 1 on table 1's scale. The impression is either the ten adjectives of table 2, each
from 1 to 7, or the three traits, each from 0 to 1. A `source` column names the ratings in reports; others are ignored.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.character.scales import LABELLED_BEHAVIOURS, TRAITS, Values, to_amount
from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table, write_table

POINTS = (1, 7)
ITEMS = {
    "extroversion": ("talkative", "quiet", "cheerful", "sociable"),
    "instability": ("melancholic", "anxious", "nervous", "vulnerable"),
    "politeness": ("polite", "gracious"),
}
INVERTED = ("quiet",)
ADJECTIVES = tuple(adjective for adjectives in ITEMS.values() for adjective in adjectives)
#: The header for a program that exports ratings.
COLUMNS = ("rater", "sample", *LABELLED_BEHAVIOURS, *ADJECTIVES)
_ALIASES = {
    "extroversion": ["extraversion"],
    "instability": ["emotional_instability"],
    "gracious": ["courteous"],
    "utterance_amount": ["utterance"],
    "backchannel": ["backchannels", "backchannel_frequency"],
    "filler": ["fillers", "filler_frequency"],
    "switching_pause": ["pause", "switching_pause_length"],
}


@dataclass(frozen=True)
class Ratings:
    behaviours: Values
    traits: Values
    #: Where they came from, for reports.
    source: str

    def __len__(self) -> int:
        return len(self.traits)

    def split(self, share: float, seed: int) -> tuple["Ratings", "Ratings"]:
        """A random `share` of the rows, and the rest."""
        parts = np.split(np.random.default_rng(seed).permutation(len(self)), [round(share * len(self))])
        first, rest = (Ratings(self.behaviours[rows], self.traits[rows], self.source) for rows in parts)
        return first, rest


def trait_scores(answers: Mapping[str, float]) -> dict[str, float]:
    """Each trait on the seven-point scale, from the answers to the ten adjectives."""
    upright = {word: sum(POINTS) - answers[word] if word in INVERTED else answers[word] for word in ADJECTIVES}
    return {trait: sum(upright[word] for word in words) / len(words) for trait, words in ITEMS.items()}


def read_ratings(path: Path) -> Ratings:
    names = (*LABELLED_BEHAVIOURS, *ADJECTIVES, *TRAITS)
    table = Table(path, LABELLED_BEHAVIOURS, (*ADJECTIVES, *TRAITS, "source"), _ALIASES)
    missing = [[name for name in form if name not in table.headings] for form in (ADJECTIVES, TRAITS)]
    if all(missing):
        nearest = missing[0] if len(missing[0]) < len(ADJECTIVES) else missing[1]
        raise UserError(f"{path} has no column for {', '.join(nearest)}. Give the ten adjectives or the three traits.")
    behaviours, traits, source = [], [], path.name
    for *row, named in table:
        source = named or source
        cells = dict(zip(names, row, strict=True))
        behaviours.append([table.number(cells[name], name, 0, 1) for name in LABELLED_BEHAVIOURS])
        if missing[0]:
            traits.append([table.number(cells[name], name, 0, 1) for name in TRAITS])
        else:
            scores = trait_scores({word: table.number(cells[word], word, *POINTS) for word in ADJECTIVES})
            traits.append([to_amount(score, POINTS) for score in scores.values()])
    if not traits:
        raise UserError(f"{path} has headings but no ratings. Add a row for each listener and sample.")
    return Ratings(np.array(behaviours), np.array(traits), source)


def write_ratings(path: Path, ratings: Ratings) -> None:
    rows = np.hstack([ratings.behaviours, ratings.traits]).round(4).tolist()
    write_table(path, (*LABELLED_BEHAVIOURS, *TRAITS, "source"), ([*row, ratings.source] for row in rows))
