"""What speech over the robot turns out to be. The robot is already silent while this is decided."""

from enum import Enum, auto

from aizuchi.runtime.floor.delivery import Delivery
from aizuchi.runtime.floor.manner import words_of
from aizuchi.runtime.floor.person import PersonTurn

GOES_ON_WITHIN_S = 0.8
ANSWER_AHEAD_S = 0.6
BRIEF_S, BRIEF_WORDS = 0.6, 2
CARRY_ON_AFTER_NOISE_S, CARRY_ON_AFTER_MURMUR_S = 0.4, 0.85
"""People often say "yeah", draw breath, and only then break in."""


class Overlap(Enum):
    GOING_ON = auto()
    """The rest of their last turn."""
    ANSWER = auto()
    """Their next turn, begun as the reply was ending."""
    INTERRUPTION = auto()
    MURMUR = auto()


def judge(turn: PersonTurn, delivery: Delivery, now: float) -> Overlap | None:
    """None while it is too early to say."""
    words = words_of(turn.words)
    has_content = not all(map(turn.manner.murmurs.fullmatch, words))
    just_begun = delivery.start is None or turn.start - delivery.start < GOES_ON_WITHIN_S
    if has_content and just_begun and delivery.answers:
        return Overlap.GOING_ON
    if words and delivery.remaining_s < ANSWER_AHEAD_S and (has_content or delivery.draft.text.endswith("?")):
        return Overlap.ANSWER
    # The recogniser often hears a word or two in a murmur or a cough.
    spoken_s = (turn.end if turn.talking_since is None else now) - turn.start
    brief = spoken_s < BRIEF_S and len(words) <= BRIEF_WORDS and turn.manner.stop_words.isdisjoint(words)
    if has_content and not brief:
        return Overlap.INTERRUPTION
    over = turn.settled and now - turn.end >= (CARRY_ON_AFTER_MURMUR_S if words else CARRY_ON_AFTER_NOISE_S)
    return Overlap.MURMUR if over else None
