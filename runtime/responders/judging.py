"""Whether a drafted sentence may be said, and how likely it is to be apt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import PLAIN_TONE, ReplyFit
from aizuchi.models.emo_hred.search import Draft
from aizuchi.models.emo_hred.vocabulary import Vocabulary
from aizuchi.models.emo_hred.wording import Wording, plain

COMMON_WORDS = 250
"""The commonest words carry no topic."""
KIN = 0.25
"""The cosine from which a word is on the topic."""
FAINT_TONE, GLAD_TONE = 0.14, 0.35
CLEARLY_BAD, CLEARLY_GOOD, LIKELY_NEWS = -0.58, 0.5, 0.25
"""The valence that outright condolence or cheer needs, and that any gentler sentence with a tone needs.

Glad stories often open with a mishap, so bad news is the less sure.
"""


class Signs(NamedTuple):
    """What speaks for or against a sentence."""

    base: float
    surprise: float
    """Emo-HRED's own, which says the most."""
    length: float
    match: float
    strays: float
    """Rare words that are far from the topic."""
    oddness: float
    question: float
    wish: float
    feeling: float
    """Its tone times the valence of the news."""


APTNESS = Signs(
    2.2, surprise=-0.43, length=0.09, match=0.3, strays=-0.43, oddness=-0.66, question=-0.71, wish=-0.64, feeling=0.75
)
"""A logistic regression on 1,170 model-labelled drafts, with the match's weight doubled against blandness."""


@dataclass(frozen=True)
class Occasion:
    """What a reply has to suit."""

    heard: str
    earlier: str
    """What the person said just before."""
    said: Sequence[str]
    """All of the robot's turns to this visitor."""
    words_wanted: float


@dataclass(frozen=True)
class Sentence:
    """What is true of a sentence whatever it answers."""

    text: str
    tones: list[float]
    meaning: Floats
    """Its side of `ReplyFit`'s match."""
    asks: bool
    wish: bool
    reacts: bool
    oddness: int

    @property
    def shares_feeling(self) -> bool:
        return self.reacts and max(map(abs, self.tones)) > PLAIN_TONE


class Reader:
    """Remembers the sentences that it has read, since many come up turn after turn."""

    def __init__(self, vocabulary: Vocabulary, fit: ReplyFit, wording: Wording) -> None:
        self._vocabulary, self.fit, self.wording = vocabulary, fit, wording
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, words: tuple[int, ...]) -> Sentence:
        vocabulary, wording = self._vocabulary, self.wording
        text = vocabulary.decode(words)
        asks = text.endswith("?")
        # A long clause dilutes the tone of its opening, as in "It's great that you told them".
        opening = [] if asks or len(words) <= 4 else self.fit.tones(vocabulary.decode(words[:3]))
        return Sentence(
            text,
            self.fit.tones(text) + opening + [GLAD_TONE] * bool(wording.gladness.search(plain(text))),
            self.fit.offered(text),
            asks,
            wish=bool(wording.wishes.match(plain(text))),
            reacts=bool(wording.reactions.search(plain(text))),
            oddness=self.fit.oddness([vocabulary.words[word] for word in words]),
        )


class Judge:
    """For one turn."""

    def __init__(
        self, reader: Reader, context: str, heard: list[int], meaning: Floats, kinship: Floats, valence: float
    ) -> None:
        self.reader, self.valence = reader, valence
        self._wanted = reader.fit.wanted(meaning)
        self._strays = (np.arange(len(kinship)) >= 3 * COMMON_WORDS) & (kinship < KIN)
        self._strays[heard] = False
        self._unfounded = reader.wording.unfounded(context)

    def jars(self, sentence: Sentence) -> bool:
        """A sentence with a tone needs news of its own kind."""
        limit = FAINT_TONE if sentence.reacts else PLAIN_TONE
        bad, good = (CLEARLY_BAD, CLEARLY_GOOD) if sentence.reacts else (-LIKELY_NEWS, LIKELY_NEWS)
        cheers, condoles = max(sentence.tones) > limit, min(sentence.tones) < -limit
        return (cheers and self.valence < good) or (condoles and self.valence > bad)

    def permits(self, text: str) -> bool:
        """Slow, so it is asked only of the best drafts."""
        return self.reader.wording.sayable(text) and not any(rule.search(plain(text)) for rule in self._unfounded)

    def aptness(self, draft: Draft, sentence: Sentence) -> float:
        """Log odds."""
        return sum(weight * sign for weight, sign in zip(APTNESS, self._signs(draft, sentence), strict=True))

    def _signs(self, draft: Draft, sentence: Sentence) -> Signs:
        return Signs(
            base=1,
            surprise=draft.surprise,
            length=len(draft.words),
            match=float(sentence.meaning @ self._wanted),
            strays=int(self._strays[list(draft.words)].sum()),
            oddness=sentence.oddness,
            question=sentence.asks,
            wish=sentence.wish,
            feeling=max(sentence.tones, key=abs) * self.valence,
        )
