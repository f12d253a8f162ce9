"""Words and word pairs as slots of a fixed table, so that a model can weigh them without keeping a word list."""

import re
from itertools import pairwise
from zlib import crc32

_WORD = re.compile(r"[\w']+|[!?]")


def word_slot(gram: str, slots: int) -> int:
    return crc32(gram.encode(errors="replace")) % slots


def ngram_slots(text: str, slots: int) -> list[int]:
    """Never empty: the text's start and end count as words."""
    words = _WORD.findall(text.lower().replace("\u2019", "'"))
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    return [word_slot(gram, slots) for gram in (*words, *pairs)]
