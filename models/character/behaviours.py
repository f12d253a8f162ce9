"""Table 1: how each speaker of a conversation behaves, as a whole or in two-minute segments."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from aizuchi.models.character.scales import BEHAVIOURS, PAUSE_SCALE_MS, RATE_SCALE, to_amount
from aizuchi.models.character.stretches import Stretch

SEGMENT_S = 120
#: Section 4.2 wants three exchanges in a segment.
MIN_SWITCHES = 3
#: After a longer silence the talk has lapsed, and nobody is pausing before an answer.
LAPSE_S = 10

Talk = Mapping[str, Sequence[Stretch]]


@dataclass
class Tally:
    """What one speaker did, and the chances they had to do it."""

    speech_s: float = 0
    others_speech_s: float = 0
    backchannels: int = 0
    others_pauses: int = 0
    fillers: int = 0
    clauses: int = 0
    switches: int = 0
    switching_s: float = 0
    words: int = 0
    own_pauses_s: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def pause_ms(self) -> float | None:
        return _ratio(1000 * self.switching_s, self.switches)

    @property
    def words_per_s(self) -> float | None:
        """Section 6.3, with words for characters. A turn's length includes the pauses inside it."""
        return _ratio(self.words, self.speech_s + self.own_pauses_s) or None

    def amounts(self) -> dict[str, float | None]:
        """Each behaviour from 0 to 1, or None if the speaker never had the chance to show it."""
        share = self.speech_s / (self.speech_s + self.others_speech_s) if self.others_speech_s else None
        measured = {
            "utterance_amount": (share, (0.0, 1.0)),
            "backchannel": (_ratio(self.backchannels, self.others_pauses), (0.0, 1.0)),
            "filler": (_ratio(self.fillers, self.clauses), (0.0, 1.0)),
            "switching_pause": (self.pause_ms, PAUSE_SCALE_MS),
            "speech_rate": (self.words_per_s, RATE_SCALE),
        }
        return {name: None if value is None else to_amount(value, scale) for name, (value, scale) in measured.items()}


def measure(talk: Talk) -> dict[str, Tally]:
    tallies = _tally(talk, math.inf)
    return {speaker: tallies[0, speaker] for speaker in talk}


def measure_segments(talk: Talk) -> list[list[float]]:
    """The five amounts of each speaker in each segment that is whole and shows them all."""
    whole = max((stretch.end for stretches in talk.values() for stretch in stretches), default=0) // SEGMENT_S
    rows = []
    for (segment, _), tally in sorted(_tally(talk, SEGMENT_S).items()):
        amounts = [amount for amount in tally.amounts().values() if amount is not None]
        if segment < whole and tally.switches >= MIN_SWITCHES and len(amounts) == len(BEHAVIOURS):
            rows.append(amounts)
    return rows


def _tally(talk: Talk, segment_s: float) -> dict[tuple[int, str], Tally]:
    """Follow the floor. It passes to whoever says more than a backchannel and outlasts its holder."""
    tallies: dict[tuple[int, str], Tally] = defaultdict(Tally)
    holder, held = None, Stretch(0, 0)
    answered: set[str] = set()
    for stretch, speaker in sorted((each, name) for name in talk for each in talk[name]):
        segment = int(stretch.start // segment_s)
        own, others = tallies[segment, speaker], [tallies[segment, other] for other in talk if other != speaker]
        seconds = stretch.end - stretch.start
        own.speech_s += seconds
        own.words += stretch.words
        for other in others:
            other.others_speech_s += seconds
        if stretch.murmur and holder not in (None, speaker) and not held.asks:
            own.backchannels += speaker not in answered
            answered.add(speaker)
            continue
        own.clauses += stretch.clauses
        own.fillers += stretch.fillers
        if stretch.end <= held.end:
            continue
        if holder is not None and (gap := stretch.start - held.end) <= LAPSE_S:
            if holder != speaker:
                own.switches += 1
                own.switching_s += gap
            elif others:
                own.own_pauses_s += max(gap, 0)
        holder, held, answered = speaker, stretch, set()
        for other in others:
            other.others_pauses += 1
    return tallies


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
