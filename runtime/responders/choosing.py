"""From the decoder's many drafts to one reply: by fit to what was said, by fit of feeling, and by freshness."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import CLEAR_NEWS, PLAIN_TONE, ReplyFit, split_clauses
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.search import Draft, draw
from aizuchi.models.emo_hred.vocabulary import SPECIAL, split_sentences
from aizuchi.models.emo_hred.wording import Wording, plain
from aizuchi.models.sentence_encoder import sentence_encoder

DRAWS = 20
FEWEST_WORDS, MOST_WORDS = 4, 15
"""What utterance amounts of 0 and 1 aim at."""
COMMON_WORDS = 250
"""The commonest words carry no topic."""
TOPIC_WORDS, KIN_WORDS = 12, 60
SHORT_CLAUSE_WORDS = 5
"""A first clause this short is synthesised sooner."""
FAINT_TONE = 0.14

# How much each thing counts in a draft's score.
FLUENCY, MATCH, FEELING, QUESTION, SHORT_START = 2.0, 0.35, 0.5, 0.4, 0.3
WRONG_LENGTH, STALE, STRAY_WORD, ECHO, ODDNESS = 2.5, 1.0, 0.5, 0.7, 0.5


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
    text: str
    score: float
    shares_feeling: bool


def jars(tones: Sequence[float], valence: float, limit: float) -> bool:
    """Cheering needs plainly good news, and condolence plainly bad."""
    return (max(tones) > limit and valence < CLEAR_NEWS) or (min(tones) < -limit and valence > -CLEAR_NEWS)


class Chooser:
    def __init__(self, generator: Generator, fit: ReplyFit, wording: Wording) -> None:
        self.generator, self.fit, self.wording = generator, fit, wording
        self._affect, self._encoder = load_estimator(), sentence_encoder()
        numbers, table = generator.vocabulary.numbers, generator.arrays["embedding"]
        self._directions = table / np.linalg.norm(table, axis=1, keepdims=True)
        self._usual = np.array([numbers[word] for word in fit.usual_words if word in numbers], np.intp)
        self._names = np.array([not word.islower() for word in generator.vocabulary.words])

    def choose(self, context: Context, occasion: Occasion, random: np.random.Generator) -> str | None:
        """None if no draft is fit to say."""
        heard = self.generator.vocabulary.encode(f"{occasion.earlier} {occasion.heard}")
        words, kinship = self._shortlist(np.array(heard, np.intp))
        judge = _Judge(self, occasion, heard, kinship, self._news(context, occasion.heard))
        wanted = occasion.words_wanted
        drafts = draw(
            Decoder(self.generator, context, words), judge.allows, DRAWS, round(wanted), round(wanted) + 7, random
        )
        scores = judge.scores(drafts)
        if not scores:
            return None
        matches = self.fit.matches(self._encoder.encode(occasion.heard), list(scores))
        return list(scores)[np.argmax(np.array(list(scores.values())) + MATCH * matches)]

    def _news(self, context: Context, heard: str) -> float:
        """How good the news is. The estimator and the emotion encoder err on different turns."""
        valence = self._affect.estimate(heard)[0]
        return 0.75 * valence + 0.25 * context.emotion[0] if context.emotion else valence

    def _shortlist(self, heard: Numbers) -> tuple[Numbers, Floats]:
        """The words worth scoring, and how near every word is to the topic. A name or number must have been heard."""
        topical = np.unique(heard[heard >= COMMON_WORDS])[-TOPIC_WORDS:]
        kinship = (self._directions[topical] @ self._directions.T).max(axis=0, initial=0)
        allowed = np.zeros(len(kinship), bool)
        allowed[self._usual] = allowed[np.argsort(-kinship)[: KIN_WORDS * bool(len(topical))]] = True
        allowed &= ~self._names
        allowed[heard] = allowed[:COMMON_WORDS] = True
        allowed[: len(SPECIAL)] = False
        return np.flatnonzero(allowed), kinship


class _Judge:
    """Scores the drafts for one turn. They share sentences, so each sentence is judged once."""

    def __init__(self, chooser: Chooser, occasion: Occasion, heard: list[int], kinship: Floats, valence: float) -> None:
        self.vocabulary, self.wording, self.fit = chooser.generator.vocabulary, chooser.wording, chooser.fit
        self.words_wanted, self.kinship, self.valence = occasion.words_wanted, kinship, valence
        self.unfounded = self.wording.unfounded(f"{occasion.earlier} {occasion.heard}")
        self.said = "\n".join(occasion.said)
        self.lately = set(split_sentences(" ".join(occasion.said[-20:])))
        self.heard_runs = _runs(heard, 3)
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
                    + QUESTION * (text.endswith("?") - 2 * text[:-1].count("?"))
                    + SHORT_START * (len(split_clauses(text)[0].split()) <= SHORT_CLAUSE_WORDS)
                    - WRONG_LENGTH * np.log(len(text.split()) / self.words_wanted) ** 2
                )
        return scores

    def _sentence(self, words: tuple[int, ...]) -> _Sentence | None:
        """None if it may not be said."""
        text = self.vocabulary.decode(words)
        if len(words) < 2 or not self.wording.sayable(text) or any(rule.search(plain(text)) for rule in self.unfounded):
            return None
        # A long clause dilutes the tone of its opening, as in "It's great that you told them".
        tones = [*self.fit.tones(text), *self.fit.tones(self.vocabulary.decode(words[:3]))]
        asks = text.endswith("?") and "," not in text
        if jars(tones, self.valence, 2 * PLAIN_TONE if asks else FAINT_TONE):
            return None
        faults = (
            STALE * (text in self.lately)
            + STRAY_WORD * sum(word >= 3 * COMMON_WORDS and self.kinship[word] < 0.25 for word in words)
            + ECHO * bool(self.heard_runs & _runs(words[:-1], 3))
            + ODDNESS * self.fit.oddness([self.vocabulary.words[word] for word in words])
        )
        return _Sentence(text, -faults, not asks and max(map(abs, tones)) > PLAIN_TONE)


def _runs(words: Sequence[int], length: int) -> set[tuple[int, ...]]:
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def _repeats_itself(sentences: Sequence[tuple[int, ...]]) -> bool:
    words = [word for sentence in sentences for word in sentence[:-1]]
    topical = [word for word in words if word >= COMMON_WORDS // 4]
    same_start = len({sentence[0] for sentence in sentences}) < len(sentences) - 1
    return same_start or len(_runs(words, 2)) < len(words) - 1 or len(set(topical)) < len(topical)
