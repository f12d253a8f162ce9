"""From the decoder's many drafts to one reply: by fit to what was said, by fit of feeling, and by freshness."""

from collections.abc import Iterable

import numpy as np

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import PLAIN_TONE, ReplyFit, split_clauses
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.search import Draft, Search, draw
from aizuchi.models.emo_hred.vocabulary import SPECIAL
from aizuchi.models.emo_hred.wording import Wording, plain
from aizuchi.models.sentence_encoder import sentence_encoder
from aizuchi.runtime.responders.judging import COMMON_WORDS, LIKELY_NEWS, Judge, Occasion, Reader, jars

DRAWS, FINALISTS = 16, 6
TOPIC_WORDS, KIN_WORDS = 12, 60
MATCH, CHANCE = 0.4, 0.3
"""What fit to the turn, and luck, add to the judge's score."""


class Chooser:
    def __init__(self, generator: Generator, fit: ReplyFit, wording: Wording) -> None:
        self.generator, self.fit, self.wording = generator, fit, wording
        self._affect, self._encoder = load_estimator(), sentence_encoder()
        numbers, table = generator.vocabulary.numbers, generator.arrays["embedding"]
        self._directions = table / np.linalg.norm(table, axis=1, keepdims=True)
        self._usual = np.array([numbers[word] for word in fit.usual_words if word in numbers], np.intp)
        self._names = np.array([not word.islower() for word in generator.vocabulary.words])
        self._reader = Reader(generator.vocabulary, fit, wording)

    def choose(self, context: Context, occasion: Occasion, random: np.random.Generator) -> str:
        """Empty if no draft is fit to say."""
        heard = self.generator.vocabulary.encode(f"{occasion.earlier} {occasion.heard}")
        words, kinship = self._shortlist(np.array(heard, np.intp))
        valence, wanted = self._news(context, occasion.heard), round(occasion.words_wanted)
        judge = Judge(self._reader, occasion, heard, kinship, valence)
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
