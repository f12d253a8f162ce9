"""From the decoder's many drafts to one reply: by fit to what was said, by fit of feeling, and by freshness."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import PLAIN_TONE, ReplyFit, split_clauses
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.search import Draft, Search, draw
from aizuchi.models.emo_hred.vocabulary import SPECIAL, split_sentences
from aizuchi.models.emo_hred.wording import Wording, plain
from aizuchi.models.sentence_encoder import sentence_encoder

DRAWS, FINALISTS = 16, 6
FEWEST_WORDS, MOST_WORDS = 3.5, 15
"""What utterance amounts of 0 and 1 aim at."""
COMMON_WORDS = 250
"""The commonest words carry no topic."""
TOPIC_WORDS, KIN_WORDS = 12, 60
KIN, CLOSE_KIN, PRESUMES_LITTLE = 0.25, 0.6, 0.15
SHORT_CLAUSE_WORDS = 5
"""A first clause this short is synthesised sooner."""
FAINT_TONE = 0.14
CLEAR_NEWS, LIKELY_NEWS = 0.57, 0.2
"""The valence that outright cheer or condolence needs, and that a gentle wish or a question needs."""

# What each thing adds to a draft's score, or takes from it.
FLUENCY = 3.2
MATCH = 0.4
FEELING = 1.0
LAST_QUESTION = 0.4
SHORT_START = 0.4
CHANCE = 0.3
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


class Chooser:
    def __init__(self, generator: Generator, fit: ReplyFit, wording: Wording) -> None:
        self.generator, self.fit, self.wording = generator, fit, wording
        self._affect, self._encoder = load_estimator(), sentence_encoder()
        numbers, table = generator.vocabulary.numbers, generator.arrays["embedding"]
        self._directions = table / np.linalg.norm(table, axis=1, keepdims=True)
        self._usual = np.array([numbers[word] for word in fit.usual_words if word in numbers], np.intp)
        self._names = np.array([not word.islower() for word in generator.vocabulary.words])
        self.presumes = np.maximum([fit.presumes(word) - PRESUMES_LITTLE for word in numbers], 0)
        self.read = lru_cache(maxsize=4096)(self._read)

    def choose(self, context: Context, occasion: Occasion, random: np.random.Generator) -> str:
        """Empty if no draft is fit to say."""
        heard = self.generator.vocabulary.encode(f"{occasion.earlier} {occasion.heard}")
        words, kinship = self._shortlist(np.array(heard, np.intp))
        valence, wanted = self._news(context, occasion.heard), round(occasion.words_wanted)
        judge = _Judge(self, occasion, heard, kinship, valence)
        decoder = Decoder(self.generator, context, words)
        meaning = self._encoder.encode(occasion.heard)

        def best(drafts: Iterable[Draft]) -> str:
            scores = judge.scores(drafts)
            texts = list(scores)
            if not texts:
                return ""
            totals = np.array(list(scores.values())) + MATCH * self.fit.matches(meaning, texts)
            ranking = np.argsort(-totals - random.gumbel(scale=CHANCE, size=len(texts)))
            return next(
                (texts[index] for index in ranking[:FINALISTS] if not self._verdict_jars(texts[index], valence)), ""
            )

        first = best(draw(decoder, judge.allows, Search(DRAWS, wanted + 1, wanted + 7, least_odds=0.1), random))
        if len(first.split()) >= wanted / 3:
            return first
        bolder = Search(DRAWS // 2, wanted, wanted + 9, least_odds=0.02)
        return max(first, best(draw(decoder, judge.allows, bolder, random)), key=len)

    def _read(self, words: tuple[int, ...]) -> _Sentence | None:
        vocabulary = self.generator.vocabulary
        text = vocabulary.decode(words)
        if len(words) < 2 or not self.wording.sayable(text):
            return None
        asks = text.endswith("?")
        # A long clause dilutes the tone of its opening, as in "It's great that you told them".
        opening = [] if asks or len(words) <= 4 else self.fit.tones(vocabulary.decode(words[:3]))
        return _Sentence(
            text,
            self.fit.tones(text) + opening,
            gentle=(asks or bool(self.wording.wishes.match(plain(text)))) and "," not in text,
            closed_question=asks and bool(self.wording.closed_questions.search(plain(text))),
            overused=bool(self.wording.overused.search(plain(text))),
            oddness=self.fit.oddness([vocabulary.words[word] for word in words]),
        )

    def _news(self, context: Context, heard: str) -> float:
        """How good the news is. The estimator and the emotion encoder err on different turns."""
        valence = self._affect.estimate(heard)[0]
        if context.emotion:
            valence = 0.6 * valence + 0.4 * context.emotion[0]
        # People tell of a death or an illness among fond words, which lift the estimate.
        return -1.0 if valence < LIKELY_NEWS and self.wording.grave_news.search(plain(heard)) else valence

    def _verdict_jars(self, text: str, valence: float) -> bool:
        """Tones miss rarer wordings of "That sounds lovely". The estimator does not, but is too slow for all drafts."""
        verdicts = (clause for clause in split_clauses(text) if self.wording.verdicts.match(plain(clause).strip()))
        return any(jars([self._affect.estimate(verdict)[0]], valence, PLAIN_TONE) for verdict in verdicts)

    def _shortlist(self, heard: Numbers) -> tuple[Numbers, Floats]:
        """The words worth scoring, and how near every word is to the topic. A name or number must have been heard."""
        topical = np.unique(heard[heard >= COMMON_WORDS])[-TOPIC_WORDS:]
        kinship = (self._directions[topical] @ self._directions.T).max(axis=0, initial=0)
        allowed = np.zeros(len(kinship), bool)
        allowed[self._usual] = allowed[np.argsort(-kinship)[: KIN_WORDS if len(topical) else 0]] = True
        allowed &= ~self._names
        allowed[heard] = allowed[:COMMON_WORDS] = True
        allowed[: len(SPECIAL)] = False
        return np.flatnonzero(allowed), kinship


class _Judge:
    """Scores the drafts for one turn. They share sentences, so each sentence is judged once."""

    def __init__(self, chooser: Chooser, occasion: Occasion, heard: list[int], kinship: Floats, valence: float) -> None:
        self.chooser = chooser
        self.words_wanted, self.valence = occasion.words_wanted, valence
        # What each word costs for bringing in something that nobody mentioned.
        rare = np.arange(len(kinship)) >= 3 * COMMON_WORDS
        self.strays = STRAY_WORD * rare * (kinship < KIN) + PRESUMING * chooser.presumes * (kinship < CLOSE_KIN)
        self.strays[heard] = 0
        self.unfounded = chooser.wording.unfounded(f"{occasion.earlier} {occasion.heard}")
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
        sentence = self.chooser.read(words)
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
