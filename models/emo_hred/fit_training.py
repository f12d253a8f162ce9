"""Teaching `ReplyFit` from the listeners' replies."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aizuchi.models.affect.fitting import fit, sum_bags
from aizuchi.models.affect.ngrams import ngram_slots
from aizuchi.models.emo_hred.corpus import Dialogue, Utterance
from aizuchi.models.emo_hred.fit import ReplyFit, run_slots, split_clauses
from aizuchi.models.emo_hred.storage import MEANING_SIZE
from aizuchi.models.emo_hred.vocabulary import split_sentences, split_words
from aizuchi.models.emo_hred.wording import Wording

WIDTH, HIDDEN, SLOTS, TONE_SLOTS = 48, 256, 2**14, 2**16
USUAL_WORDS, RUN_SLOTS = 1200, 2**22


def train_fit(
    recorded: Sequence[Dialogue], written: Sequence[Dialogue], wording: Wording, start: ReplyFit | None = None
) -> ReplyFit:
    """The dialogues must be labelled. With few of them it takes few steps, and stays close to `start`."""
    torch.manual_seed(0)
    tables = {name: torch.tensor(array) for name, array in start.arrays.items()} if start else _fresh_tables()
    from_recorded, from_written = _answers(recorded, wording), _answers(written, wording)
    answers = from_recorded + from_written
    if answers:
        meanings = torch.from_numpy(np.array([query.meaning for query, _ in answers]))
        _fit_matches(tables, meanings, [sentence for _, sentence in answers])
    # Only first replies: later ones answer the whole story, whatever the last turn's valence.
    firsts = [each.turns[:2] for each in (*recorded, *written) if not each.turns[1].borrowed]
    clauses = [(clause, query.valence) for query, reply in firsts for clause in split_clauses(reply.text)]
    _fit_tones(tables["tones"], clauses)

    imitated = [split_words(sentence.lower(), wording.spellings) for _, sentence in from_written or from_recorded]
    counts = Counter(word for words in imitated for word in words)
    usual = (start.usual_words if start else []) + [word for word, _ in counts.most_common(USUAL_WORDS)]
    arrays = {name: table.detach().numpy() for name, table in tables.items()}
    seen = np.unpackbits(arrays["runs"].astype(np.uint8), bitorder="little")
    seen[[slot for words in imitated for slot in run_slots(words, len(seen))]] = 1
    arrays["runs"][:] = np.packbits(seen, bitorder="little")
    return ReplyFit(arrays, list(dict.fromkeys(usual))[: USUAL_WORDS * 3 // 2])


def _answers(dialogues: Sequence[Dialogue], wording: Wording) -> list[tuple[Utterance, str]]:
    """Each sentence of the listeners' that is not about themselves, with the turn that it answers."""
    pairs = (pair for each in dialogues for pair in zip(each.turns[::2], each.turns[1::2], strict=False))
    return [
        (query, sentence)
        for query, reply in pairs
        for sentence in split_sentences(reply.text)
        if not (reply.borrowed or wording.speaks_of_itself(sentence))
    ]


def _fresh_tables() -> dict[str, Tensor]:
    return {
        "hidden": torch.randn(MEANING_SIZE, HIDDEN) * 0.3,
        "output": torch.randn(HIDDEN, WIDTH) * 0.05,
        "direct": torch.randn(MEANING_SIZE, WIDTH) * 0.5,
        "ngrams": torch.zeros(SLOTS, WIDTH),
        "tones": torch.zeros(TONE_SLOTS, 1),
        "runs": torch.zeros(RUN_SLOTS // 8),
    }


def _fit_matches(tables: dict[str, Tensor], meanings: Tensor, replies: list[str]) -> None:
    """Each sentence of a reply learns to pick its own turn out of the batch's, and each turn its own sentence."""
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

    fit(
        [tables[name] for name in ("hidden", "output", "direct", "ngrams")],
        cost,
        len(bags),
        epochs=5,
        rate=0.006,
        decay=0.1,
    )


def _fit_tones(table: Tensor, clauses: list[tuple[str, float]]) -> None:
    bags = [ngram_slots(clause, TONE_SLOTS) for clause, _ in clauses]
    valences = torch.tensor([valence for _, valence in clauses])

    def cost(rows: list[int]) -> Tensor:
        return functional.mse_loss(sum_bags(table, [bags[row] for row in rows])[:, 0].tanh(), valences[rows])

    fit([table], cost, len(bags), epochs=4, rate=0.015, decay=0.05)
