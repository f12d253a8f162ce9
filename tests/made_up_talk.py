"""Sounds and conversations for the listening models' tests, made on the spot."""

from functools import cache
from random import Random

import numpy as np

from aizuchi.models.audio import RATE
from aizuchi.models.tables import write_table
from aizuchi.tools.bench.speech import visitor_voice

COLUMNS = ["conv", "speaker", "start", "end", "text"]


def hum(hertz, seconds):
    """A voice-like tone that passes evenly through the given pitches."""
    pitch = np.interp(np.linspace(0, 1, round(seconds * RATE)), np.linspace(0, 1, len(hertz)), hertz)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return (0.1 * sum(np.sin(k * phase) / k for k in range(1, 12))).astype(np.float32)


_voice = cache(visitor_voice)


@cache
def spoken(text):
    return _voice()(text)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def write_corpus(folder, conversations=9, phrases=120):
    """A timing corpus in which only the words tell: "mm" follows a phrase that ends in "indeed", and no other."""
    random, words, backchannels = Random(0), [], []
    for number in range(conversations):
        now = 0.0
        for phrase in range(phrases):
            speaker, listener = "AB" if phrase // 20 % 2 else "BA"
            last = random.choice(["indeed", "and", "the", "so"])
            for word in [*random.choices(["we", "saw", "it", "there"], k=random.randint(4, 8)), last]:
                words.append((f"c{number}", speaker, round(now, 2), round(now + 0.3, 2), word))
                now += 0.3
            if last == "indeed":
                backchannels.append((f"c{number}", listener, round(now + 0.3, 2), round(now + 0.5, 2), "mm"))
            now += random.uniform(0.6, 0.9)
    folder.mkdir()
    write_table(folder / "words.csv", COLUMNS, words + backchannels)
    write_table(folder / "backchannels.csv", COLUMNS, backchannels)
    for first, name in enumerate(["train", "val", "test"]):
        (folder / f"{name}.txt").write_text("\n".join(f"c{n}" for n in range(first, conversations, 3)))
    return folder
