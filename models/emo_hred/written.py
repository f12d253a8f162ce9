"""Replies written for the robot to imitate, in place of those that a corpus's listeners gave."""

from collections.abc import Iterator, Sequence

import numpy as np

from aizuchi.models.emo_hred.corpus import Dialogue, Utterance
from aizuchi.models.emo_hred.examples import Example, heard
from aizuchi.models.emo_hred.positive import CONTEXT_TURNS, sayable_sentences
from aizuchi.models.emo_hred.storage import Voice
from aizuchi.models.emo_hred.vocabulary import Vocabulary
from aizuchi.models.emo_hred.wording import Wording

VARIANTS = 8
KEPT = 0.55


def written_examples(dialogues: Sequence[Dialogue], vocabulary: Vocabulary, wording: Wording) -> Iterator[Example]:
    """Each reply `VARIANTS` times, with some of the sentences before its last left out, so as to learn every length."""
    random = np.random.default_rng(0)
    for turns in (dialogue.turns for dialogue in dialogues):
        for index in (index for index in range(1, len(turns), 2) if not turns[index].borrowed):
            context = [heard(turn, vocabulary) for turn in turns[max(0, index - CONTEXT_TURNS) : index]]
            sentences = sayable_sentences(turns[index].text, vocabulary, wording)
            for _ in range(VARIANTS):
                kept = [sentence for sentence in sentences[:-1] if random.random() < KEPT]
                reply = heard(Utterance(" ".join(kept + sentences[-1:])), vocabulary, Voice.POSITIVE)
                if reply.voice is not None:
                    yield *context, reply
