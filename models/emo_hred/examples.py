"""Dialogues cut into the short stretches of word numbers that the network learns from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.corpus import Dialogue, Utterance
from aizuchi.models.emo_hred.vocabulary import MAX_WORDS, UNKNOWN, Vocabulary
from aizuchi.models.emo_hred.weights import Voice

STRETCH_TURNS = 6
MAX_UNKNOWN_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Line:
    words: list[int]
    voice: Voice | None
    """None for a turn that is only heard, and not imitated."""
    trace: Floats | None = None
    meaning: Floats | None = None


Example = tuple[Line, ...]


def heard(utterance: Utterance, vocabulary: Vocabulary, voice: Voice | None = None) -> Line:
    words = vocabulary.encode(utterance.text)
    return Line(words[-MAX_WORDS:], voice if 0 < len(words) <= MAX_WORDS else None, utterance.trace, utterance.meaning)


def stretches(dialogue: Dialogue, vocabulary: Vocabulary, voices: Sequence[Voice | None]) -> Iterator[Example]:
    """Examples that between them teach each turn that has a voice once, with the turn before it as context."""
    lines = [heard(utterance, vocabulary, voice) for utterance, voice in zip(dialogue.turns, voices, strict=True)]
    start = 0
    while start < len(lines) - 1:
        end = start + 1
        # Encoding two untaught turns running would be wasted work.
        while end < min(len(lines), start + STRETCH_TURNS) and any(
            line.voice is not None for line in lines[end : end + 1 + (end > start + 1)]
        ):
            end += 1
        while end > start + 1 and lines[end - 1].voice is None:
            end -= 1
        if end > start + 1:
            yield tuple(lines[start:end])
        start = max(start + 1, end - 1)


def general_voices(dialogue: Dialogue, vocabulary: Vocabulary, unfit: Callable[[str], bool]) -> list[Voice | None]:
    """For pre-training: every turn is imitated, but for unfit ones and those full of rare names."""

    def fit(text: str) -> bool:
        words = vocabulary.encode(text)
        return words.count(UNKNOWN) <= MAX_UNKNOWN_SHARE * len(words) and not unfit(text)

    return [Voice.ANYONE if fit(turn.text) else None for turn in dialogue.turns]


def listener_voices(dialogue: Dialogue, other: Voice | None = None) -> list[Voice | None]:
    """The second speaker is the listener, whose part the robot takes."""
    return [Voice.LISTENER if index % 2 else other for index in range(len(dialogue.turns))]


def batches(examples: Sequence[Example], words: int, order: Sequence[int] | None = None) -> list[list[Example]]:
    """Runs of examples with about `words` words in each."""
    result: list[list[Example]] = []
    count = words
    for index in range(len(examples)) if order is None else order:
        if count >= words:
            result.append([])
            count = 0
        result[-1].append(examples[index])
        count += sum(len(line.words) + 1 for line in examples[index])
    return result


def draw_epoch(pools: Sequence[tuple[Sequence[Example], float]], random: np.random.Generator) -> list[Example]:
    """Each pool's examples as many times as its share says, shuffled. A share of 0.3 draws 30% of them."""
    drawn: list[Example] = []
    for examples, share in pools:
        order = np.resize(random.permutation(len(examples)), round(share * len(examples)))
        drawn += (examples[index] for index in order)
    return [drawn[index] for index in random.permutation(len(drawn))]
