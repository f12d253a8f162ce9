"""Speech cut at its pauses, with what each stretch holds of backchannels, fillers and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from aizuchi.models.transcripts import Speech

PAUSE_S = 0.2
MAX_BACKCHANNEL_WORDS = 3
# Transcribers' marks: <UNSURE>, [laughter], and the unspoken part of a cut word such as th[e]-.
_MARK = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")
_CLAUSE_END = re.compile(r"[,.;:?!…](?!\d)|[、。\uff01\uff1f]")
_WORD = re.compile(r"\w+(?:['\u2019-]\w+)*")


@dataclass(frozen=True)
class Lexicon:
    listener_words: frozenset[str]
    fillers: frozenset[str]
    openers: frozenset[str]


class Stretch(NamedTuple):
    start: float
    end: float
    #: It is a backchannel, provided that somebody else has the floor.
    murmur: bool = False
    words: int = 0
    #: The clauses that start here, and how many of them have a filler before them.
    clauses: int = 0
    fillers: int = 0
    asks: bool = False


def find_stretches(speech: Speech, lexicon: Lexicon) -> Iterator[Stretch]:
    """A clause starts after each pause and each punctuation mark. Fillers that stand alone belong to the next."""
    joined = speech.joined(PAUSE_S)
    waiting = False
    for start, end, written in zip(joined.start.tolist(), joined.end.tolist(), joined.text, strict=True):
        text = _MARK.sub("", written).casefold()
        clauses = [words for clause in _CLAUSE_END.split(text) if (words := _WORD.findall(clause))]
        said = [word for words in clauses for word in words]
        if not said:
            continue
        murmur = len(said) <= MAX_BACKCHANNEL_WORDS and lexicon.listener_words.issuperset(said)
        starts = fillers = 0
        for words in () if murmur else clauses:
            if all(word in lexicon.fillers or word in lexicon.openers for word in words):
                waiting = True
                continue
            starts += 1
            fillers += waiting or words[0] in lexicon.fillers or words[0] in lexicon.openers
            waiting = words[-1] in lexicon.fillers
        yield Stretch(start, end, murmur, len(said), starts, fillers, text.rstrip().endswith("?"))


def count_words(text: str) -> int:
    return len(_WORD.findall(text))
