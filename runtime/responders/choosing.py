"""From the decoder's many drafts to one reply: by fit to what was said, by fit of feeling, and by freshness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.fit import CLEAR_NEWS, PLAIN_TONE, ReplyFit, jars, split_clauses
from aizuchi.models.emo_hred.generation import Context, Decoder, Generator, Numbers
from aizuchi.models.emo_hred.search import Draft, draw
from aizuchi.models.emo_hred.vocabulary import SPECIAL, split_sentences, split_words
from aizuchi.models.emo_hred.wording import Wording, plain
from aizuchi.models.sentence_encoder import sentence_encoder

DRAWS = 24
FINALISTS = 3
FEWEST_WORDS, MOST_WORDS = 4, 15
"""What utterance amounts of 0 and 1 aim at."""
COMMON_WORDS = 250
"""The commonest words carry no topic."""
KIN_WORDS = 80
SHORT_CLAUSE_WORDS = 5

# How much each thing counts in a draft's score.
FLUENCY, MATCH, LIKENESS, FEELING, QUESTION, SHORT_START = 1.6, 0.45, 3.0, 0.5, 0.3, 0.2
WRONG_LENGTH, STALE, STRAY_WORD, ECHO = 2.0, 1.0, 0.5, 1.0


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


class Chooser:
    def __init__(self, generator: Generator, fit: ReplyFit, wording: Wording) -> None:
        self.generator, self.fit, self.wording = generator, fit, wording
        self.affect, self.encoder = load_estimator(), sentence_encoder()
        vocabulary, table = generator.vocabulary, generator.arrays["embedding"]
        self.directions = table / np.linalg.norm(table, axis=1, keepdims=True)
        self.usual = np.array(
            [vocabulary.numbers[word] for word in fit.usual_words if word in vocabulary.numbers], np.intp
        )
        self.names = np.array([not word.islower() and word[0].isalnum() for word in vocabulary.words])
        self.names[:COMMON_WORDS] = False

    def choose(self, context: Context, occasion: Occasion, random: np.random.Generator) -> str | None:
        """None if no draft is fit to say."""
        heard = np.array(self.generator.vocabulary.encode(f"{occasion.earlier} {occasion.heard}"), np.intp)
        words, kinship = self._shortlist(heard)
        decoder = Decoder(self.generator, context, words)
        wanted = occasion.words_wanted
        judge = _Judge(self, occasion, dict(zip(words.tolist(), kinship.tolist(), strict=True)))
        for nudge in (1.0, 0.0):
            drafts = draw(decoder, nudge * kinship, DRAWS, round(wanted), round(wanted * 1.3) + 6, random)
            if scores := dict(judge.score(drafts)):
                return self._best(scores, self.encoder.encode(occasion.heard))
        return None

    def _shortlist(self, heard: Numbers) -> tuple[Numbers, Floats]:
        """The words worth scoring, and how near each is to the topic. A name or number must have been heard."""
        topical = np.unique(heard[heard >= COMMON_WORDS])[-12:]
        kinship = (self.directions @ self.directions[topical].T).max(axis=1, initial=0)
        kinship[:COMMON_WORDS] = 0
        allowed = np.zeros(len(kinship), bool)
        allowed[self.usual] = allowed[np.argsort(-kinship)[: KIN_WORDS * bool(len(topical))]] = True
        allowed &= ~self.names
        allowed[heard] = allowed[:COMMON_WORDS] = True
        allowed[: len(SPECIAL)] = False
        return np.flatnonzero(allowed), kinship[allowed]

    def _best(self, scores: dict[str, float], meaning: Floats) -> str:
        texts = list(scores)
        totals = np.array(list(scores.values())) + MATCH * self.fit.matches(meaning, texts)
        finalists = np.argsort(-totals, kind="stable")[:FINALISTS]
        likeness = self.encoder.encode_all([texts[index] for index in finalists]) @ meaning
        return texts[finalists[np.argmax(totals[finalists] + LIKENESS * np.minimum(likeness, 0.5))]]


class _Judge:
    """Scores the drafts for one turn. They share sentences, so each sentence is judged once."""

    def __init__(self, chooser: Chooser, occasion: Occasion, kinship: dict[int, float]) -> None:
        self.chooser, self.occasion, self.kinship = chooser, occasion, kinship
        self.valence = chooser.affect.estimate(occasion.heard)[0]
        self.unfounded = chooser.wording.unfounded(f"{occasion.earlier} {occasion.heard}")
        self.said = "\n".join(occasion.said)
        self.lately = set(split_sentences(" ".join(occasion.said[-20:])))
        self.heard_runs = _runs(split_words(plain(occasion.heard), {}), 4)
        self.judged: dict[tuple[int, ...], tuple[str, float, bool] | None] = {}

    def score(self, drafts: Iterator[Draft]) -> Iterator[tuple[str, float]]:
        for draft in drafts:
            for sentence in draft.sentences:
                if sentence not in self.judged:
                    self.judged[sentence] = self._sentence(sentence)
            parts = [part for sentence in draft.sentences if (part := self.judged[sentence])]
            text = " ".join(part[0] for part in parts)
            if len(parts) < len(draft.sentences) or text in self.said or _repeats_itself(draft):
                continue
            miss = abs(np.log(len(text.split()) / self.occasion.words_wanted))
            questions = text.count("?")
            yield (
                text,
                (
                    FLUENCY * draft.log_probability
                    + sum(part[1] for part in parts)
                    + FEELING * any(part[2] for part in parts)
                    + QUESTION * (text.endswith("?") - 2 * max(0, questions - 1))
                    + SHORT_START * (len(split_clauses(text)[0].split()) <= SHORT_CLAUSE_WORDS)
                    - WRONG_LENGTH * miss**2
                ),
            )

    def _sentence(self, words: tuple[int, ...]) -> tuple[str, float, bool] | None:
        """Its text, its score and whether it plainly shares the feeling; None if it may not be said."""
        text = self.chooser.generator.vocabulary.decode(words)
        if (
            len(words) < 2
            or not self.chooser.wording.sayable(text)
            or any(rule.search(plain(text)) for rule in self.unfounded)
        ):
            return None
        tones = self.chooser.fit.tones(text)
        if jars(tones, self.valence):
            return None
        strays = sum(word >= 3 * COMMON_WORDS and self.kinship[word] < 0.25 for word in words)
        echoes = bool(self.heard_runs & _runs(split_words(plain(text), {}), 4))
        feels = abs(self.valence) >= CLEAR_NEWS and max(map(abs, tones)) > 1.5 * PLAIN_TONE
        return text, -STALE * (text in self.lately) - STRAY_WORD * strays - ECHO * echoes, feels


def _runs(words: Sequence[object], length: int) -> set[tuple[object, ...]]:
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def _repeats_itself(draft: Draft) -> bool:
    words = [word for sentence in draft.sentences for word in sentence[:-1]]
    topical = [word for word in words if word >= COMMON_WORDS // 4]
    return len(_runs(words, 2)) < len(words) - 1 or len(set(topical)) < len(topical)
