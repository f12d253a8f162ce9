"""From the decoder's many drafts to one reply: by fit to what was said, by fit of feeling, and by freshness."""

import numpy as np

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import ReplyFit
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.search import Draft, draw
from aizuchi.models.emo_hred.vocabulary import SPECIAL
from aizuchi.models.emo_hred.wording import Wording, plain
from aizuchi.models.sentence_encoder import sentence_encoder
from aizuchi.runtime.responders.composing import USUAL_WORDS, Composition
from aizuchi.runtime.responders.judging import COMMON_WORDS, LIKELY_NEWS, Judge, Occasion, Reader

DRAWS, MOST_DRAWS = 64, 40
"""Sentences drawn for a reply, and for one place in it."""
MOST_ROUNDS, MOST_WORDS = 5, 13
"""These bound a reply's time."""
FINALISTS = 8
TOPIC_WORDS, KIN_WORDS = 12, 60
CHANCE = 0.4
WORTH_SAYING = -3.0
"""Below this score, a shorter reply is better."""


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
        judge, decoder = self._prepare(context, occasion)
        reply, last = Composition(occasion, abs(judge.valence) > LIKELY_NEWS), None
        samples = min(MOST_DRAWS, round(DRAWS * USUAL_WORDS / (occasion.words_wanted + 2)))
        for _ in range(MOST_ROUNDS):
            drafts = draw(decoder, last, samples, min(MOST_WORDS, round(reply.words_left) + USUAL_WORDS), random)
            if best := self._best(drafts, judge, reply, random):
                reply.add(last := best, self._reader.read(best.words))
            elif drafts and not reply.sentences:
                # Such as an "Oh no!" that the news does not clearly bear. The reply starts after it, unsaid.
                last = min(drafts, key=lambda draft: draft.surprise)
            if reply.is_whole:
                break
        return "" if reply.said_before else reply.text

    def _prepare(self, context: Context, occasion: Occasion) -> tuple[Judge, Decoder]:
        told = f"{occasion.earlier} {occasion.heard}"
        heard = self.generator.vocabulary.encode(told)
        words, kinship = self._shortlist(np.array(heard, np.intp))
        meaning, valence = self._encoder.encode(occasion.heard), self._news(context, occasion.heard)
        return Judge(self._reader, told, heard, meaning, kinship, valence), Decoder(self.generator, context, words)

    def _best(self, drafts: list[Draft], judge: Judge, reply: Composition, random: np.random.Generator) -> Draft | None:
        scored = []
        for draft in drafts:
            sentence = self._reader.read(draft.words)
            if not judge.jars(sentence) and (worth := reply.worth(draft, sentence)) is not None:
                score = worth + judge.aptness(draft, sentence) + random.gumbel(scale=CHANCE)
                scored.append((score, sentence.text, draft))
        for score, text, draft in sorted(scored, reverse=True)[:FINALISTS]:
            if score > WORTH_SAYING and judge.permits(text):
                return draft
        return None

    def _news(self, context: Context, heard: str) -> float:
        """How good the news is. The estimator and the emotion encoder err on different turns."""
        valence = self._affect.estimate(heard)[0]
        if context.emotion:
            valence = 0.6 * valence + 0.4 * context.emotion[0]
        # People tell of a death or an illness among fond words, which lift the estimate.
        if valence < LIKELY_NEWS and self.wording.grave_news.search(plain(heard)):
            return -1.0
        return 1.0 if valence > LIKELY_NEWS / 2 and self.wording.glad_news.search(plain(heard)) else valence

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
