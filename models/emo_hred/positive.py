"""The positive-eliciting set: the paper's figure 5, with a rule in place of its judges.

The candidates for a turn are the listener's own reply and the replies to nearly the same turn in other dialogues. Each
loses the sentences that a robot may not say. One that cheers at bad news, or condoles at good, is out. The own reply
stays if the other person's valence rose after it, or if nothing follows it; otherwise the greatest rise wins.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aizuchi.models.emo_hred.corpus import Dialogue, Utterance
from aizuchi.models.emo_hred.examples import Example, heard
from aizuchi.models.emo_hred.fit import PLAIN_TONE, ReplyFit
from aizuchi.models.emo_hred.storage import Voice
from aizuchi.models.emo_hred.vocabulary import UNKNOWN, Vocabulary, split_sentences
from aizuchi.models.emo_hred.wording import Wording

NEARLY_THE_SAME = 0.8
NEWS = 0.2
CONTEXT_TURNS = 3
_BLOCK = 1024


@dataclass(frozen=True)
class _Exchange:
    context: list[Utterance]
    reply: str
    """What is sayable of it, which may be nothing."""
    rise: float | None


def positive_replies(
    dialogues: Sequence[Dialogue], vocabulary: Vocabulary, wording: Wording, fit: ReplyFit
) -> Iterator[tuple[list[Utterance], str]]:
    """Contexts, each with the reply that wins. The dialogues must be labelled."""
    exchanges = [
        _exchange(each.turns, index, vocabulary, wording)
        for each in dialogues
        for index in range(1, len(each.turns), 2)
    ]
    donors = [each for each in exchanges if each.reply and each.rise is not None]
    meanings = np.array([donor.context[-1].meaning for donor in donors])

    def suits(reply: str, query: Utterance) -> bool:
        jarring = (abs(tone) > PLAIN_TONE and tone * np.sign(query.valence) < 0 for tone in fit.tones(reply))
        return bool(reply) and not (abs(query.valence) > NEWS and any(jarring))

    wanting = []
    for own in exchanges:
        if suits(own.reply, own.context[-1]) and (own.rise is None or own.rise > 0):
            yield own.context, own.reply
        elif own.rise is not None and donors:
            wanting.append(own)
    for start in range(0, len(wanting), _BLOCK):
        block = wanting[start : start + _BLOCK]
        alike = np.array([own.context[-1].meaning for own in block]) @ meanings.T >= NEARLY_THE_SAME
        for own, row in zip(block, alike, strict=True):
            ranked = sorted((donors[index] for index in np.flatnonzero(row)), key=lambda each: -(each.rise or 0))
            if reply := next((each.reply for each in ranked if suits(each.reply, own.context[-1])), ""):
                yield own.context, reply


def positive_examples(
    dialogues: Sequence[Dialogue], vocabulary: Vocabulary, wording: Wording, fit: ReplyFit
) -> list[Example]:
    examples = (
        (*(heard(turn, vocabulary) for turn in context), heard(Utterance(reply), vocabulary, Voice.POSITIVE))
        for context, reply in positive_replies(dialogues, vocabulary, wording, fit)
    )
    return [example for example in examples if example[-1].voice is not None]


def sayable_sentences(reply: str, vocabulary: Vocabulary, wording: Wording) -> list[str]:
    sentences = map(vocabulary.encode, split_sentences(reply))
    spoken = (vocabulary.decode(words) for words in sentences if words and UNKNOWN not in words)
    return list(filter(wording.sayable, spoken))


def _exchange(turns: list[Utterance], index: int, vocabulary: Vocabulary, wording: Wording) -> _Exchange:
    reply = " ".join(sayable_sentences(turns[index].text, vocabulary, wording))
    rise = turns[index + 1].valence - turns[index - 1].valence if index + 1 < len(turns) else None
    return _Exchange(turns[max(0, index - CONTEXT_TURNS) : index], reply, rise)
