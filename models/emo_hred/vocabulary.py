"""Text to word numbers, and word numbers back to text that is cased and punctuated for the voice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

UNKNOWN, START, END = 0, 1, 2
SPECIAL = ("<unk>", "<s>", "</s>")
STOPS = (".", "!", "?")
MAX_WORDS = 48

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[.!?]+|,")
_APOSTROPHES = str.maketrans("\u2019\u2018`", "'''")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def split_words(text: str, spellings: Mapping[str, str]) -> list[str]:
    """Words and marks, ending in a stop, since neither recognisers nor typists can be trusted to give one."""
    words: list[str] = []
    for token in _TOKEN.findall(text.translate(_APOSTROPHES)):
        if token[0] in ".!?,":
            if words and words[-1] not in ".!?,":
                words.append("?" if "?" in token else token[0])
        elif (spelling := spellings.get(token.lower())) is None:
            words.append(token)
        else:
            words += spelling.split()
    if words and words[-1] == ",":
        words.pop()
    if words and words[-1] not in STOPS:
        words.append(".")
    return words


class Vocabulary:
    """`words` are in their usual letter case, commonest first. `spellings` puts chat spellings right."""

    def __init__(self, words: Sequence[str], spellings: Mapping[str, str]) -> None:
        self.words = list(words)
        self.spellings = dict(spellings)
        self.numbers = {word.lower(): number for number, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, text: str) -> list[int]:
        return [self.numbers.get(word.lower(), UNKNOWN) for word in split_words(text, self.spellings)]

    def decode(self, numbers: Iterable[int]) -> str:
        text = ""
        for word in (self.words[number] for number in numbers):
            if not text or text.endswith(STOPS):
                word = word[0].upper() + word[1:]
            text += word if word in ".!?," else " " + word
        return text.lstrip()


def build_vocabulary(texts: Iterable[tuple[str, float]], size: int, spellings: Mapping[str, str]) -> Vocabulary:
    """The commonest words of weighted texts. A word's case is the one it mostly has inside a sentence."""
    counts: dict[str, float] = defaultdict(float, dict.fromkeys(".!?,", 1.0))
    inside: Counter[str] = Counter()
    for text, weight in texts:
        words = split_words(text, spellings)
        for word in words:
            counts[word.lower()] += weight
        inside.update(word for before, word in pairwise(words) if before not in STOPS)
    cased = {word.lower(): word for word, _ in reversed(inside.most_common())}
    commonest = sorted(counts, key=lambda word: (-counts[word], word))[: size - len(SPECIAL)]
    return Vocabulary([*SPECIAL, *(cased.get(word, word) for word in commonest)], spellings)
