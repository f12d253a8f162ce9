"""A call or interview with one speaker in each channel."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from aizuchi.models.audio import RATE, Samples, level_db, stream_audio
from aizuchi.models.character.behaviours import Talk
from aizuchi.models.character.stretches import PAUSE_S, Lexicon, Stretch, find_stretches
from aizuchi.models.errors import UserError
from aizuchi.models.transcripts import Speech
from aizuchi.models.voice_activity import Span, speech_spans
from aizuchi.runtime.hearing.recogniser import Recogniser, Recognises
from aizuchi.runtime.language import read_speech

SPEAKERS = ("left", "right")
MAX_HOURS = 2
#: The recogniser's cost grows faster than the length of what it is given.
PIECE_S = 15
MURMUR_S = 1.0
#: Speech this far below its channel's usual level, while the other channel is louder, has leaked from there.
LEAK_DB = 12
SAME_SOUND = 0.95


def heard_talk(path: Path, lexicon: Lexicon, recogniser: Recognises) -> Talk:
    left, right = _channels(path)
    sides = zip(SPEAKERS, (left, right), (right, left), strict=True)
    return {speaker: _stretches(own, other, lexicon, recogniser) for speaker, own, other in sides}


@cache
def load_recogniser(language: Path) -> Recogniser:
    return Recogniser(read_speech(language).recogniser)


def _channels(path: Path) -> tuple[Samples, Samples]:
    blocks, length = [], 0
    fix = "Give a file with one speaker in each of two channels, or a transcript."
    for block in stream_audio(path):
        if block.shape[1] != len(SPEAKERS):
            raise UserError(f"{path} has {block.shape[1]} channel(s), so its speakers cannot be told apart. {fix}")
        if (length := length + len(block)) > MAX_HOURS * 3600 * RATE:
            raise UserError(f"{path} is longer than {MAX_HOURS} hours, the limit for analysis. Split it.")
        blocks.append(block)
    left, right = (np.concatenate([block[:, side] for block in blocks]) for side in (0, 1))
    if abs(left @ right) > SAME_SOUND * np.linalg.norm(left) * np.linalg.norm(right):
        raise UserError(f"Both channels of {path} hold the same sound. {fix}")
    return left, right


def _stretches(own: Samples, other: Samples, lexicon: Lexicon, recogniser: Recognises) -> list[Stretch]:
    found = _without_leaks(speech_spans(own), own, other)
    joined = Speech.of([start for start, _ in found], [end for _, end in found], [""] * len(found)).joined(PAUSE_S)
    spans = list(zip(joined.start.tolist(), joined.end.tolist(), strict=True))
    texts = [_words(_cut(own, span), recogniser) for span in spans]
    wordless = [span for span, text in zip(spans, texts, strict=True) if not text]
    murmurs = [Stretch(start, end, murmur=True) for start, end in wordless if end - start < MURMUR_S]
    return [*find_stretches(Speech(joined.start, joined.end, texts), lexicon), *murmurs]


def _without_leaks(spans: list[Span], own: Samples, other: Samples) -> list[Span]:
    levels = [(span, level_db(_cut(own, span)), level_db(_cut(other, span))) for span in spans]
    leading = [here for _, here, there in levels if here > there]
    usual = np.median(leading) if leading else math.inf
    return [span for span, here, there in levels if here > min(there, usual - LEAK_DB)]


def _words(samples: Samples, recogniser: Recognises) -> str:
    pieces = np.array_split(samples, math.ceil(len(samples) / RATE / PIECE_S))
    return " ".join(recogniser.transcribe(piece).text for piece in pieces).strip()


def _cut(samples: Samples, span: Span) -> Samples:
    return samples[round(span[0] * RATE) : round(span[1] * RATE)]
