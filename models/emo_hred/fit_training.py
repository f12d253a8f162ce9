"""Teaching `ReplyFit` from the listeners' replies."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aizuchi.models.affect.fitting import fit, sum_bags
from aizuchi.models.affect.ngrams import ngram_slots
from aizuchi.models.emo_hred.corpus import Dialogue
from aizuchi.models.emo_hred.fit import ReplyFit, split_clauses
from aizuchi.models.emo_hred.network import MEANING_SIZE
from aizuchi.models.emo_hred.vocabulary import split_words
from aizuchi.models.emo_hred.wording import Wording

WIDTH, HIDDEN, SLOTS, TONE_SLOTS = 48, 256, 2**14, 2**16
USUAL_WORDS = 1000


def train_fit(dialogues: Sequence[Dialogue], wording: Wording, start: ReplyFit | None = None) -> ReplyFit:
    """The dialogues must be labelled. With few of them it takes few steps, and stays close to `start`."""
    torch.manual_seed(0)
    tables = {name: torch.tensor(array) for name, array in start.arrays.items()} if start else _fresh_tables()
    pairs = [pair for each in dialogues for pair in zip(each.turns[::2], each.turns[1::2], strict=False)]
    meanings = torch.from_numpy(np.array([query.meaning for query, _ in pairs]))
    _fit_matches(tables, meanings, [reply.text for _, reply in pairs])
    # Only first replies: later ones answer the whole story, whatever the last turn's valence.
    clauses = [(clause, each.turns[0].valence) for each in dialogues for clause in split_clauses(each.turns[1].text)]
    _fit_tones(tables["tones"], clauses)
    sayable = (reply.text for _, reply in pairs if not wording.speaks_of_itself(reply.text))
    counts = Counter(word.lower() for text in sayable for word in split_words(text, wording.spellings))
    usual = [word for word, _ in counts.most_common(USUAL_WORDS)] + (start.usual_words if start else [])
    arrays = {name: table.detach().numpy() for name, table in tables.items()}
    return ReplyFit(arrays, list(dict.fromkeys(usual))[: USUAL_WORDS * 3 // 2])


def _fresh_tables() -> dict[str, Tensor]:
    return {
        "hidden": torch.randn(MEANING_SIZE, HIDDEN) * 0.3,
        "output": torch.randn(HIDDEN, WIDTH) * 0.05,
        "direct": torch.randn(MEANING_SIZE, WIDTH) * 0.5,
        "ngrams": torch.zeros(SLOTS, WIDTH),
        "tones": torch.zeros(TONE_SLOTS, 1),
    }


def _fit_matches(tables: dict[str, Tensor], meanings: Tensor, replies: list[str]) -> None:
    """Each reply learns to pick its own turn out of the batch's, and each turn its own reply."""
    bags = [ngram_slots(reply, SLOTS) for reply in replies]
    random = np.random.default_rng(0)

    def cost(rows: list[int]) -> Tensor:
        meaning = functional.dropout(meanings[rows], 0.2)
        wanted = (
            functional.dropout((meaning @ tables["hidden"]).relu(), 0.2) @ tables["output"] + meaning @ tables["direct"]
        )
        thinned = [random.permutation(bags[row])[: len(bags[row]) * 2 // 3 + 1].tolist() for row in rows]
        scores, own = wanted @ sum_bags(tables["ngrams"], thinned).T, torch.arange(len(rows))
        return functional.cross_entropy(scores, own) + functional.cross_entropy(scores.T, own)

    fit([table for name, table in tables.items() if name != "tones"], cost, len(bags), epochs=5, rate=0.006, decay=0.1)


def _fit_tones(table: Tensor, clauses: list[tuple[str, float]]) -> None:
    bags = [ngram_slots(clause, TONE_SLOTS) for clause, _ in clauses]
    valences = torch.tensor([valence for _, valence in clauses])

    def cost(rows: list[int]) -> Tensor:
        return functional.mse_loss(sum_bags(table, [bags[row] for row in rows])[:, 0].tanh(), valences[rows])

    fit([table], cost, len(bags), epochs=4, rate=0.015, decay=0.05)
