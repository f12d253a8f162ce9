"""Teaching `ReplyFit` from the listeners' replies."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aizuchi.models.affect.fitting import fit, sum_bags
from aizuchi.models.affect.ngrams import ngram_slots, word_slot
from aizuchi.models.emo_hred.corpus import Dialogue
from aizuchi.models.emo_hred.fit import ReplyFit, frame_slots, split_clauses
from aizuchi.models.emo_hred.network import MEANING_SIZE
from aizuchi.models.emo_hred.vocabulary import split_sentences, split_words
from aizuchi.models.emo_hred.wording import Wording

WIDTH, HIDDEN, SLOTS, TONE_SLOTS = 48, 256, 2**14, 2**16
USUAL_WORDS, FRAME_SLOTS, MIN_SAID = 1000, 2**22, 4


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
    usual = (start.usual_words if start else []) + [word for word, _ in counts.most_common(USUAL_WORDS)]
    arrays = {name: table.detach().numpy() for name, table in tables.items()}
    result = ReplyFit(arrays, list(dict.fromkeys(usual))[: USUAL_WORDS * 3 // 2])
    _note_frames(result, [reply.text for _, reply in pairs], wording)
    _note_presumptions(result, dialogues, wording)
    return result


def _note_presumptions(model: ReplyFit, dialogues: Sequence[Dialogue], wording: Wording) -> None:
    """How much likelier a word is to have been heard when the first reply has it than in general."""
    heard: Counter[str] = Counter()
    said: Counter[str] = Counter()
    both: Counter[str] = Counter()
    for dialogue in dialogues:
        query, reply = (set(split_words(turn.text.lower(), wording.spellings)) for turn in dialogue.turns[:2])
        heard.update(query)
        said.update(reply)
        both.update(query & reply)
    table = model.arrays["presumes"]
    for word in sorted(word for word, count in said.items() if count >= MIN_SAID):
        table[word_slot(word, len(table))] = max(0, both[word] / (said[word] + 1) - heard[word] / len(dialogues))


def _note_frames(model: ReplyFit, replies: list[str], wording: Wording) -> None:
    seen = np.unpackbits(model.arrays["frames"].astype(np.uint8), bitorder="little")
    for sentence in (sentence for reply in replies for sentence in split_sentences(reply)):
        seen[frame_slots(split_words(sentence, wording.spellings), model.frame_words, len(seen))] = 1
    model.arrays["frames"][:] = np.packbits(seen, bitorder="little")


def _fresh_tables() -> dict[str, Tensor]:
    return {
        "hidden": torch.randn(MEANING_SIZE, HIDDEN) * 0.3,
        "output": torch.randn(HIDDEN, WIDTH) * 0.05,
        "direct": torch.randn(MEANING_SIZE, WIDTH) * 0.5,
        "ngrams": torch.zeros(SLOTS, WIDTH),
        "tones": torch.zeros(TONE_SLOTS, 1),
        "frames": torch.zeros(FRAME_SLOTS // 8),
        "presumes": torch.zeros(TONE_SLOTS),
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
