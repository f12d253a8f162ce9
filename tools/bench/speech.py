"""A visitor to measure with: a second Piper voice."""

from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import soundfile

from aizuchi.models.audio import RATE, Samples, resample
from aizuchi.runtime.language import language_folder
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.speaking.piper_voice import Piper
from aizuchi.runtime.speaking.voice import synthesise
from aizuchi.runtime.yaml_files import read_yaml

HISS = 3e-4


class Visitor(Settings):
    """The language pack's bench.yaml."""

    source: str
    file: str
    turns: list[str]


def read_visitor() -> Visitor:
    return read_yaml(language_folder("en") / "bench.yaml").validate(Visitor)


def visitor_voice() -> Callable[[str], Samples]:
    visitor = read_visitor()
    voice = Piper(visitor.source, visitor.file, steady=True)

    def say(text: str) -> Samples:
        sound = synthesise(voice, text)
        return resample(sound.samples, sound.rate)

    return say


def write_talk(path: Path | str, turns: int, gap_s: float = 6.0) -> None:
    """That many turns over a quiet room, each followed by time for an answer."""
    gap = np.zeros(round(gap_s * RATE), np.float32)
    talk = [gap[:RATE]]
    for turn in islice(cycle(map(visitor_voice(), read_visitor().turns)), turns):
        talk += [turn, gap]
    samples = np.concatenate(talk)
    soundfile.write(path, samples + np.random.default_rng(0).normal(0, HISS, len(samples)), RATE)
