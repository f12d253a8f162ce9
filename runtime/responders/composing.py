"""The shape of a reply: what each next sentence does for it, and when it is long enough."""

from dataclasses import dataclass, field
from itertools import pairwise

from aizuchi.models.emo_hred.fit import split_clauses
from aizuchi.models.emo_hred.search import Draft
from aizuchi.models.emo_hred.vocabulary import split_sentences
from aizuchi.runtime.responders.judging import COMMON_WORDS, Occasion, Sentence
from aizuchi.runtime.responders.length import length_cost

USUAL_WORDS = 5
"""Of a sentence."""
SHORT_CLAUSE_WORDS = 5
"""A first clause this short is synthesised sooner."""

# What each thing adds to a sentence's log odds of being apt, or takes from them.
FEELING, SHORT_START, QUESTION = 2.5, 0.3, 1.2
SECOND_WISH, STALE, BARE = 1.0, 1.5, 1.5


@dataclass
class Composition:
    occasion: Occasion
    has_news: bool
    """Whether the turn is likely to be good or bad news."""
    sentences: list[Sentence] = field(default_factory=list)
    words: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._said = "\n".join(self.occasion.said)
        self._lately = set(split_sentences(" ".join(self.occasion.said[-20:])))

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def words_left(self) -> float:
        return self.occasion.words_wanted - len(self.text.split())

    @property
    def said_before(self) -> bool:
        return self.text in self._said

    def add(self, draft: Draft, sentence: Sentence) -> None:
        self.sentences.append(sentence)
        self.words += draft.words

    @property
    def is_whole(self) -> bool:
        return bool(self.sentences) and self._ends(self.text)

    def worth(self, draft: Draft, sentence: Sentence) -> float | None:
        """None if the sentence would repeat part of this reply, or finish one that the visitor has heard."""
        earlier, text = self.sentences, f"{self.text} {sentence.text}".strip()
        last = self._ends(text)
        # Such as "Oh, I see", which is cold after news, and can only open a longer reply.
        bare = sentence.reacts and not (sentence.shares_feeling or sentence.asks)
        count, wanted = len(text.split()), self.occasion.words_wanted
        if self._repeats(draft.words) or (last and text in self._said):
            return None
        return (
            FEELING * (sentence.shares_feeling and not any(each.shares_feeling for each in earlier))
            + SHORT_START * (not earlier and len(split_clauses(text)[0].split()) <= SHORT_CLAUSE_WORDS)
            + QUESTION * sentence.asks
            - SECOND_WISH * (sentence.wish and any(each.wish for each in earlier))
            - STALE * (sentence.text in self._lately)
            - BARE * (bare and (last or bool(earlier) or self.has_news))
            - last * length_cost(count, wanted)
            # Only a question follows a wish, so an early one cuts the reply short.
            - (sentence.wish and not last) * length_cost(min(count + USUAL_WORDS, round(wanted)), wanted)
        )

    def _ends(self, text: str) -> bool:
        """At a question, or where another sentence would take it further from the length wanted."""
        count, wanted = len(text.split()), self.occasion.words_wanted
        return text.endswith("?") or length_cost(count, wanted) <= length_cost(count + USUAL_WORDS, wanted)

    def _repeats(self, added: tuple[int, ...]) -> bool:
        words = [*self.words, *added[:-1]]
        topical = [word for word in words if word >= COMMON_WORDS // 2]
        return len(added) < 2 or len(set(pairwise(words))) < len(words) - 1 or len(set(topical)) < len(topical)
