"""Words and sentences, as the guards, scripts and language models count them."""

import re
import unicodedata

WORD = re.compile(r"\w+(?:['\u2019]\w+)*")
SENTENCE_BREAK = re.compile(r"(?<=[.!?\u2026])\s+|\n+")


def words(text: str) -> list[str]:
    """In lower case and without apostrophes, which typists and recognisers often leave out."""
    return [re.sub("['\u2019]", "", word) for word in WORD.findall(unicodedata.normalize("NFKC", text).casefold())]


def sentences(text: str) -> list[str]:
    return [sentence for part in SENTENCE_BREAK.split(text) if (sentence := part.strip())]
