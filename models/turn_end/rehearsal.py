"""Written turns, whole or broken off, spoken by a synthetic voice and heard by the real recogniser.

A recogniser often ends a broken sentence with a full stop, or drops its last word. Only by listening to it can
the model learn how far its punctuation and its end-of-text probability are to be trusted.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random

import numpy as np
from scipy.signal import fftconvolve

from aizuchi.models.audio import RATE, Samples, resample
from aizuchi.models.prosody import WINDOW_S
from aizuchi.models.turn_end.model import Silence

Exchanges = list[tuple[str, str]]
#: Gives the sound, and the second at which each word ends.
Speak = Callable[[str], tuple[Samples, Sequence[float]]]
#: Gives the text, and the probability of the end-of-text token.
Recognise = Callable[[Samples], tuple[str, float]]

MAX_WORDS = 14
ROUNDED_OFF_SHARE = 2 / 3
FADE_S = 0.05
REQUEST_SHARE = 1 / 3
MARGIN_S = 0.12
"""Silence on each side of the speech that the recogniser is given."""


def short_turns(dialogues: Iterator[list[str]]) -> Exchanges:
    """Each turn that is short enough to speak, after the one that it answers."""
    pairs = (pair for turns in dialogues for pair in pairwise(["", *turns]))
    return [(asked, turn) for asked, turn in pairs if 0 < len(turn.split()) <= MAX_WORDS and turn.isascii()]


def rehearse(
    written: Exchanges, requests: Exchanges, voices: Sequence[Speak], recognise: Recognise, count: int, seed: int
) -> Iterator[tuple[Silence, bool]]:
    """Silences, and whether each is unfinished. About half are."""
    random = Random(seed)
    for _ in range(count):
        asked, turn = random.choice(written if written and random.random() > REQUEST_SHARE else requests)
        unfinished = len(turn.split()) > 2 and random.random() < 0.5
        turn += "" if turn[-1] in ".?!" else random.choice("..?")
        speak = random.choice(voices)
        spoken = _broken_off(turn, speak, random) if unfinished else speak(turn)[0]
        heard = _in_a_room(spoken, np.random.default_rng(random.getrandbits(32)))
        text, end_probability = recognise(heard)
        speech = heard[: -round(MARGIN_S * RATE)][-round(WINDOW_S * RATE) :]
        if text:
            yield Silence(text, end_probability, speech, asked=asked), unfinished


def _broken_off(turn: str, speak: Speak, random: Random) -> Samples:
    """People round a phrase off as before a comma, or stop with the sentence's melody still under way."""
    words = turn.split()
    count = random.randrange(2, len(words))
    if random.random() < ROUNDED_OFF_SHARE:
        return speak(" ".join(words[:count]).rstrip(".,!?;:") + ",")[0]
    samples, word_ends = speak(turn)
    seconds_left = word_ends[count - 1] + FADE_S / 2 - np.arange(len(samples)) / RATE
    return (samples * np.clip(seconds_left / FADE_S, 0, 1)).astype(np.float32)


def _in_a_room(speech: Samples, random: np.random.Generator) -> Samples:
    """Another speaker's size, and by chance a room's echo or a telephone's band, over some noise."""
    loud = np.flatnonzero(np.abs(speech) >= 0.02 * np.abs(speech).max())
    speech = resample(speech[loud[0] : loud[-1] + 1], int(RATE * random.uniform(0.88, 1.15)))
    speech = np.pad(speech, round(MARGIN_S * RATE))
    if random.random() < 0.4:
        tail = 0.02 * random.standard_normal(RATE // 4) * np.exp(np.linspace(0, -5, RATE // 4))
        speech = fftconvolve(speech, np.r_[1, tail])[: len(speech)]
    noise = random.standard_normal(len(speech)) * speech.std() * 10 ** -random.uniform(1, 2.2)
    speech = (speech + noise).astype(np.float32)
    return resample(resample(speech, RATE, 8000), 8000) if random.random() < 0.35 else speech
