"""A piece of synthesised speech, and where its words fall."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from aizuchi.models.audio import Samples
from aizuchi.robot_adapters.interface import Phoneme


@dataclass(frozen=True, eq=False)
class Sound:
    text: str
    samples: Samples
    """Trimmed, so that the first sample is audible."""
    rate: int
    word_ends: tuple[float, ...]
    """Seconds at which each word of `text` ends."""
    phonemes: tuple[Phoneme, ...] = ()

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def split(self, played_s: float) -> tuple[str, "Sound | None"]:
        """The whole words heard after `played_s`, and the sound of the others."""
        words = self.text.split()
        count = bisect_right(self.word_ends, played_s)
        if count >= len(words):
            return self.text, None
        cut = self.word_ends[count - 1] if count else 0.0
        rest = Sound(
            " ".join(words[count:]),
            self.samples[round(cut * self.rate) :],
            self.rate,
            tuple(end - cut for end in self.word_ends[count:]),
            tuple(replace(p, start=p.start - cut, end=p.end - cut) for p in self.phonemes if p.start >= cut),
        )
        return " ".join(words[:count]), rest
