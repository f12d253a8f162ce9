"""Words as the listening models compare them, whether a recogniser or a transcriber wrote them."""

import re

# Transcribers mark noises and the unsaid ends of words with brackets; `[laughter-so]` is a word said laughing.
_MARKUP = re.compile(r"\[\w+-([^\]\s]+)\]|\[[^\]]*\]|_\d")
WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def spoken_words(text: str) -> list[str]:
    return WORD.findall(_MARKUP.sub(r"\1", text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")))
