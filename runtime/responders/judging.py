"""What one draft of a reply is worth: its grammar, its feeling, its length and its freshness."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import PLAIN_TONE, ReplyFit, split_clauses
from aizuchi.models.emo_hred.search import Draft
from aizuchi.models.emo_hred.vocabulary import Vocabulary, split_sentences
from aizuchi.models.emo_hred.wording import Wording, plain

FEWEST_WORDS, MOST_WORDS = 3.5, 15
"""What utterance amounts of 0 and 1 aim at."""
COMMON_WORDS = 250
"""The commonest words carry no topic."""
KIN, CLOSE_KIN = 0.25, 0.6
"""Cosines at which a word is on the topic, and at which it is as good as heard."""
PRESUMES_LITTLE = 0.15
SHORT_CLAUSE_WORDS = 5
"""A first clause this short is synthesised sooner."""
FAINT_TONE = 0.14
CLEAR_NEWS, LIKELY_NEWS = 0.57, 0.2
"""The valence that outright cheer or condolence needs, and that a gentle wish or a question needs."""

# What each thing adds to a draft's score, or takes from it.
FLUENCY = 3.2
FEELING = 1.0
LAST_QUESTION = 0.4
SHORT_START = 0.4
TOO_SHORT, TOO_LONG = 0.055, 4.0
EARLY_QUESTION = 1.6
CLOSED_QUESTION, ALREADY_ANSWERED = 0.9, 0.8
OVERUSED, ONLY_OVERUSED, BARE = 0.7, 2.0, 1.3
STRAY_WORD, PRESUMING = 0.5, 3.0
STALE, ECHO, ODDNESS = 1.5, 0.7, 0.9


@dataclass(frozen=True)
class Occasion:
    """What a reply has to suit."""

    heard: str
    earlier: str
    """What the person said just before."""
    said: Sequence[str]
    """All of the robot's turns to this visitor."""
    utterance_amount: float

    @property
    def words_wanted(self) -> float:
        return FEWEST_WORDS + (MOST_WORDS - FEWEST_WORDS) * self.utterance_amount


@dataclass(frozen=True)
class _Sentence:
    """What is true of a sentence whatever it answers."""

    text: str
    tones: list[float]
    gentle: bool
    """It only asks, or only wishes well."""
    closed_question: bool
    overused: bool
    oddness: int


@dataclass(frozen=True)
class _Scored:
    text: str
    score: float
    shares_feeling: bool
    overused: bool


def jars(tones: Sequence[float], valence: float, limit: float, news: float = CLEAR_NEWS) -> bool:
    """A tone beyond `limit` needs news of its own kind, with a valence beyond `news`."""
    return (max(tones) > limit and valence < news) or (min(tones) < -limit and valence > -news)


class Reader:
    """Remembers the sentences that it has read, since many come up turn after turn."""

    def __init__(self, vocabulary: Vocabulary, fit: ReplyFit, wording: Wording) -> None:
        self._vocabulary, self._fit, self.wording = vocabulary, fit, wording
        self.presumes = np.maximum([fit.presumes(word) - PRESUMES_LITTLE for word in vocabulary.numbers], 0)
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, words: tuple[int, ...]) -> _Sentence | None:
        vocabulary = self._vocabulary
        text = vocabulary.decode(words)
        if len(words) < 2 or not self.wording.sayable(text):
            return None
        asks = text.endswith("?")
        # A long clause dilutes the tone of its opening, as in "It's great that you told them".
        opening = [] if asks or len(words) <= 4 else self._fit.tones(vocabulary.decode(words[:3]))
        return _Sentence(
            text,
            self._fit.tones(text) + opening,
            gentle=(asks or bool(self.wording.wishes.match(plain(text)))) and "," not in text,
            closed_question=asks and bool(self.wording.closed_questions.search(plain(text))),
            overused=bool(self.wording.overused.search(plain(text))),
            oddness=self._fit.oddness([vocabulary.words[word] for word in words]),
        )


class Judge:
    """Scores the drafts for one turn. They share sentences, so each sentence is judged once."""

    def __init__(self, reader: Reader, occasion: Occasion, heard: list[int], kinship: Floats, valence: float) -> None:
        self.reader = reader
        self.words_wanted, self.valence = occasion.words_wanted, valence
        # What each word costs for bringing in something that nobody mentioned.
        rare = np.arange(len(kinship)) >= 3 * COMMON_WORDS
        self.strays = STRAY_WORD * rare * (kinship < KIN) + PRESUMING * reader.presumes * (kinship < CLOSE_KIN)
        self.strays[heard] = 0
        self.unfounded = reader.wording.unfounded(f"{occasion.earlier} {occasion.heard}")
        self.said = "\n".join(occasion.said)
        self.lately = set(split_sentences(" ".join(occasion.said[-20:])))
        self.heard_runs, self.topic = _runs(heard, 3), {word for word in heard if word >= COMMON_WORDS}
        self.sentence = cache(self._sentence)

    def allows(self, sentences: Sequence[tuple[int, ...]]) -> bool:
        return not _repeats_itself(sentences) and all(map(self.sentence, sentences))

    def scores(self, drafts: Iterable[Draft]) -> dict[str, float]:
        scores = {}
        for draft in drafts:
            parts = list(filter(None, map(self.sentence, draft.sentences)))
            text = " ".join(part.text for part in parts)
            if text not in self.said:
                scores[text] = (
                    FLUENCY * draft.log_probability
                    + sum(part.score for part in parts)
                    + FEELING * any(part.shares_feeling for part in parts)
                    + LAST_QUESTION * text.endswith("?")
                    - EARLY_QUESTION * text[:-1].count("?")
                    + SHORT_START * (len(split_clauses(text)[0].split()) <= SHORT_CLAUSE_WORDS)
                    - ONLY_OVERUSED * all(part.overused for part in parts)
                    - BARE * (len(parts) == 1 and max(draft.sentences[0]) < COMMON_WORDS)
                    - _length_cost(len(text.split()), self.words_wanted)
                )
        return scores

    def _sentence(self, words: tuple[int, ...]) -> _Scored | None:
        """None if it may not be said."""
        sentence = self.reader.read(words)
        if sentence is None or any(rule.search(plain(sentence.text)) for rule in self.unfounded):
            return None
        limits = (PLAIN_TONE, LIKELY_NEWS) if sentence.gentle else (FAINT_TONE, CLEAR_NEWS)
        if jars(sentence.tones, self.valence, *limits):
            return None
        faults = (
            STALE * (sentence.text in self.lately)
            + self.strays[list(words)].sum()
            + ECHO * bool(self.heard_runs & _runs(words[:-1], 3))
            + sentence.closed_question * (CLOSED_QUESTION + ALREADY_ANSWERED * bool(self.topic.intersection(words)))
            + ODDNESS * sentence.oddness
            + OVERUSED * sentence.overused
        )
        return _Scored(
            sentence.text,
            -faults,
            not sentence.gentle and max(map(abs, sentence.tones)) > PLAIN_TONE,
            sentence.overused,
        )


def _length_cost(words: int, wanted: float) -> float:
    return TOO_SHORT * (wanted - words) ** 2 if words < wanted else TOO_LONG * math.log(words / wanted) ** 2


def _runs(words: Sequence[int], length: int) -> set[tuple[int, ...]]:
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def _repeats_itself(sentences: Sequence[tuple[int, ...]]) -> bool:
    words = [word for sentence in sentences for word in sentence[:-1]]
    topical = [word for word in words if word >= COMMON_WORDS // 4]
    same_start = len({sentence[0] for sentence in sentences}) < len(sentences) - 1
    return same_start or len(_runs(words, 2)) < len(words) - 1 or len(set(topical)) < len(topical)
