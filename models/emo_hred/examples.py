"""Dialogues cut into the short stretches of word numbers that the network learns from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.corpus import Dialogue, Hints, Utterance
from aizuchi.models.emo_hred.storage import Voice
from aizuchi.models.emo_hred.vocabulary import MAX_WORDS, UNKNOWN, Vocabulary

STRETCH_TURNS = 6
MAX_UNKNOWN_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Line:
    words: list[int]
    voice: Voice | None
    """None for a turn that is only heard, and not imitated."""
    trace: Floats | None = None
    meaning: Floats | None = None
    hints: Hints | None = None


Example = tuple[Line, ...]
Pool = tuple[Sequence[Example], float]
"""Examples, and the share of them that an epoch sees."""


def heard(utterance: Utterance, vocabulary: Vocabulary, voice: Voice | None = None) -> Line:
    words = vocabulary.encode(utterance.text)
    taught = voice if 0 < len(words) <= MAX_WORDS else None
    return Line(words[-MAX_WORDS:], taught, utterance.trace, utterance.meaning, utterance.hints)


def stretches(dialogue: Dialogue, vocabulary: Vocabulary, voices: Iterable[Voice | None]) -> Iterator[Example]:
    """Examples that between them teach each turn that has a voice once, with the turn before it as context."""
    lines = [heard(utterance, vocabulary, voice) for utterance, voice in zip(dialogue.turns, voices, strict=False)]
    runs: list[list[int]] = []
    for index in (index for index in range(1, len(lines)) if lines[index].voice is not None):
        # Two untaught turns running end a stretch: encoding them would be wasted work.
        if not runs or index - runs[-1][-1] > 2 or index - runs[-1][0] >= STRETCH_TURNS:
            runs.append([index - 1])
        runs[-1].append(index)
    return (tuple(lines[run[0] : run[-1] + 1]) for run in runs)


def general_examples(
    dialogues: Sequence[Dialogue], vocabulary: Vocabulary, unfit: Callable[[str], bool]
) -> list[Example]:
    """For pre-training: every turn is imitated, but for unfit ones and those full of rare names."""

    def voice(turn: Utterance) -> Voice | None:
        words = vocabulary.encode(turn.text)
        return None if words.count(UNKNOWN) > MAX_UNKNOWN_SHARE * len(words) or unfit(turn.text) else Voice.ANYONE

    return [example for each in dialogues for example in stretches(each, vocabulary, map(voice, each.turns))]


def listener_examples(
    dialogues: Sequence[Dialogue], vocabulary: Vocabulary, speaker: Voice | None = None
) -> list[Example]:
    """The second to speak is the listener, whose part the robot takes. The first is imitated only if given a voice."""
    return [example for each in dialogues for example in stretches(each, vocabulary, cycle([speaker, Voice.LISTENER]))]


def batches(examples: Sequence[Example], words: int) -> list[list[Example]]:
    """Runs of examples with about `words` words in each."""
    result: list[list[Example]] = []
    count = words
    for example in examples:
        if count >= words:
            result.append([])
            count = 0
        result[-1].append(example)
        count += sum(len(line.words) + 1 for line in example)
    return result


def draw_epoch(pools: Sequence[Pool], random: np.random.Generator) -> list[Example]:
    """Each pool's examples as many times as its share says, shuffled. A share of 0.3 draws 30% of them."""
    drawn: list[Example] = []
    for examples, share in pools:
        order = np.resize(random.permutation(len(examples)), round(share * len(examples)))
        drawn += (examples[index] for index in order.tolist())
    return [drawn[index] for index in random.permutation(len(drawn))]
