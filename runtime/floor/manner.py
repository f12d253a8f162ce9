"""Everything that the floor is told about how to behave."""

import re
from dataclasses import dataclass

from aizuchi.runtime.speaking.sound import Sound

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@dataclass(frozen=True)
class Talker:
    """What a responder is told of the character."""

    traits: tuple[float, float, float] = (0.5, 0.0, 0.5)
    amount: float = 0.5
    pace: float = 1.0


@dataclass(frozen=True)
class Manner:
    """Given to the floor again, it takes effect on the next turn."""

    apology: Sound
    backchannels: tuple[Sound, ...] = ()
    """With none, the robot only nods."""
    fillers: tuple[Sound, ...] = ()
    murmurs: re.Pattern[str] = re.compile("")
    """Matches each word with which a person shows that they are only listening."""
    stop_words: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    pause_s: float = 0.7
    filler: float = 0.0
    talker: Talker = Talker()
    seed: int = 0
    interruptible: bool = True
    visitor_silence_s: float = 45.0
    job_timeout_s: float = 5.0
