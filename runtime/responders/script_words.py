"""Making sense of an answer to a script: which branch it takes, and what of it to remember."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from aizuchi.models.sentence_encoder import sentence_encoder
from aizuchi.runtime.responders.text import WORD, sentences, words
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

MIN_LIKENESS = 0.55
# Yes or no comes at the start of an answer; further in, "no" and "I have" are just words.
ANSWER_WITHIN_WORDS = 4
NEGATION_REACH = 3
MAX_ANSWER_WORDS = 8
MAX_NAME_WORDS = 3

Phrase = tuple[str, ...]


class ScriptWords(Settings):
    """The language pack's script.yaml."""

    nudge: str
    misheard: str
    acknowledgement: str
    answers: dict[str, list[str]]
    hedges: list[str]
    negated: dict[str, str]
    negations: list[str]
    padding: list[str]
    lead_ins: list[str]
    name_lead_ins: list[str]
    not_names: list[str]


class Understanding:
    def __init__(self, language: Path, examples: Iterable[str]) -> None:
        self.pack = pack = read_yaml(language / "script.yaml").validate(ScriptWords)
        self._answers = {_phrase(text): name for name, texts in pack.answers.items() for text in texts}
        self._negations = set(words(" ".join(pack.negations)))
        self._padding = set(map(_phrase, pack.padding))
        self._answer_phrases = {*self._answers, *self._padding, *((word,) for word in self._negations)}
        self._not_names = set(words(" ".join(pack.not_names)))
        self._encoder = sentence_encoder()
        self._meanings = {text: self._encoder.encode(text) for text in examples if text.lower() not in pack.answers}

    def choose(self, heard: str, branches: Sequence[Sequence[str]], loosely: bool = True) -> int | None:
        """Which list of examples fits: by its words, else as a yes or no, else by meaning.

        Unless `loosely`, a phrase must make up half of its sentence, and a yes or no must be all that was said."""
        examples = [(index, text) for index, texts in enumerate(branches) for text in texts]
        own = [(index, text) for index, text in examples if text in self._meanings]
        parts = [tuple(words(sentence)) for sentence in sentences(heard)]
        found = [
            (len(phrase), -index)
            for index, text in own
            if (phrase := _phrase(text))
            and any(self._affirms(part, phrase) and (loosely or 2 * len(phrase) >= len(part)) for part in parts)
        ]
        if found:
            return -max(found)[1]
        answer = self._plain_answer(heard) if loosely or self._only_answers(heard) else None
        for index, text in examples:
            if text.lower() == answer:
                return index
        return self._nearest(heard, own, MIN_LIKENESS if loosely else (1 + MIN_LIKENESS) / 2)

    def _affirms(self, heard: Phrase, phrase: Phrase) -> bool:
        return any(self._negations.isdisjoint(heard[max(at - NEGATION_REACH, 0) : at]) for at in _places(heard, phrase))

    def _only_answers(self, heard: str) -> bool:
        said = _phrase(heard)
        return _skip(said, self._answer_phrases) == len(said)

    def _plain_answer(self, heard: str) -> str | None:
        """The name of one of the pack's `answers`."""
        said = _phrase(heard)
        said = said[_skip(said, self._padding) :]
        opening = said[: 3 * ANSWER_WITHIN_WORDS]
        found = [(at, -len(phrase), phrase) for phrase in self._answers for at in _places(opening, phrase)]
        if not found or min(found)[0] >= ANSWER_WITHIN_WORDS:
            return None
        at, _, phrase = min(found)
        name, end = self._answers[phrase], at + len(phrase)
        if name in self.pack.hedges and not self._only_answers(" ".join(said[end:])):
            return None
        # In "yes, no problem" the negation opens a phrase of its own.
        follows = () if any(start == end and self._answers[p] == name for start, _, p in found) else said[end : end + 1]
        negated = not self._negations.isdisjoint((*said[:at], *follows)) and phrase != (name,)
        return self.pack.negated.get(name, name) if negated else name

    def _nearest(self, heard: str, examples: Sequence[tuple[int, str]], least: float) -> int | None:
        # Sentence vectors hardly tell "robots" from "not robots".
        said = _phrase(heard)
        denied = {index for index, text in examples if _places(said, p := _phrase(text)) and not self._affirms(said, p)}
        open_examples = [(index, text) for index, text in examples if index not in denied]
        if not open_examples or not said:
            return None
        meaning = self._encoder.encode(heard)
        likeness, index = max((float(self._meanings[text] @ meaning), -index) for index, text in open_examples)
        return -index if likeness >= least else None

    def answer(self, heard: str) -> str | None:
        """The answer without its lead-in, or None if it is too long to say back."""
        spans = list(WORD.finditer(heard))
        start = _skip(_phrase(heard), {*self._padding, *map(_phrase, self.pack.lead_ins)})
        if not 0 < len(spans) - start <= MAX_ANSWER_WORDS or self._plain_answer(heard) in self.pack.hedges:
            return None
        return heard[spans[start].start() : spans[-1].end()]

    def name(self, heard: str) -> str | None:
        """The name in an introduction. Better none than a wrong one."""
        for sentence in sentences(heard):
            spelt, said = WORD.findall(sentence), _phrase(sentence)
            led = [at + len(p) for p in map(_phrase, self.pack.name_lead_ins) for at in _places(said, p)]
            bare = _skip(said, self._padding)
            for start in [*led, bare]:
                end = start
                while end < min(len(said), len(spelt)) and said[end].isalpha() and said[end] not in self._not_names:
                    end += 1
                whole = start != bare or end == len(said) or spelt[end - 1] + "," in sentence
                # Where the recogniser writes capitals, a name has one.
                cased = end > start and (spelt[start][0].isupper() or heard.islower())
                if cased and whole and end - start <= MAX_NAME_WORDS and not self._plain_answer(spelt[start]):
                    return " ".join(word[0].upper() + word[1:] for word in spelt[start:end])
        return None


def _phrase(text: str) -> Phrase:
    return tuple(words(text))


def _places(said: Phrase, phrase: Phrase) -> list[int]:
    return [
        at for at, word in enumerate(said) if phrase and word == phrase[0] and said[at : at + len(phrase)] == phrase
    ]


def _skip(said: Phrase, openers: set[Phrase]) -> int:
    """How many words at the start of `said` are among `openers`."""
    at = 0
    while step := max((len(p) for p in openers if said[at : at + len(p)] == p), default=0):
        at += step
    return at
