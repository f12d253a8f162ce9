"""From files of dialogues to a folder of weights."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from aizuchi.models.emo_hred.corpus import Dialogue, read_dialogues
from aizuchi.models.emo_hred.embeddings import starting_embeddings
from aizuchi.models.emo_hred.examples import Example, Pool, general_examples, listener_examples
from aizuchi.models.emo_hred.fit import ReplyFit, load_fit
from aizuchi.models.emo_hred.fit_training import train_fit
from aizuchi.models.emo_hred.labels import label
from aizuchi.models.emo_hred.network import EmoHred, arrays_of, check_device, network_from
from aizuchi.models.emo_hred.positive import positive_examples
from aizuchi.models.emo_hred.storage import SHIPPED, Sizes, Voice, Weights, load_weights
from aizuchi.models.emo_hred.training import CHECKPOINT, Schedule, Trainer
from aizuchi.models.emo_hred.vocabulary import END, Vocabulary, build_vocabulary
from aizuchi.models.emo_hred.wording import Wording
from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder

RECORD = "training.json"
MAX_HELD_OUT = 400
ENOUGH_FOR_A_NEW_FIT = 10_000


@dataclass(frozen=True)
class Source:
    path: Path
    share: float = 1.0
    """How much of it an epoch sees."""


@dataclass(frozen=True)
class Job:
    dialogues: Sequence[Source]
    """In these the second speaker is the listener whom the robot learns from."""
    general: Sequence[Source]
    """Any conversation, from which it learns only the language."""
    start: Path | None
    """Weights to go on from. Without them it starts afresh, with `sizes`."""
    sizes: Sizes
    schedule: Schedule
    words_of: Path | None = None
    emotion: bool = True
    plain_hred: bool = False
    """No emotion encoder, no attention and no teaching by the sentence encoder."""
    targets: Literal["plain", "positive", "both"] = "both"
    dropout: float = 0.2

    @property
    def voice(self) -> Voice:
        return Voice.LISTENER if self.targets == "plain" else Voice.POSITIVE


Corpora = list[tuple[list[Dialogue], float]]


def train(job: Job, folder: Path, wording: Wording, device: str = "cpu", cache: Path | None = None) -> float:
    """Returns the held-out perplexity of the weights that it leaves in `folder`."""
    check_device(device)
    start = load_weights(job.start) if job.start else None
    lender = load_weights(job.words_of) if job.words_of else start
    corpora = [(_training_split(source.path), source.share) for source in job.dialogues]
    general = [(read_dialogues(source.path), source.share) for source in job.general]
    record = _begin(job, folder)

    texts = ((turn.text, share) for corpus, share in corpora + general for each in corpus for turn in each.turns)
    vocabulary = lender.vocabulary if lender else build_vocabulary(texts, job.sizes.words, wording.spellings)
    fit = _label_and_fit(job, [each for corpus, _ in corpora for each in corpus], wording, cache)
    pools, held_out = _examples(job, corpora, vocabulary, wording, fit)
    pools += [(general_examples(corpus, vocabulary, wording.unfit_to_learn), share) for corpus, share in general]
    if not held_out or not any(round(len(examples) * share) for examples, share in pools):
        (folder / RECORD).unlink()
        raise UserError("Too few replies are left to learn from. Add dialogues, or try --targets plain.")
    if fit:
        fit.save(folder)

    def keep(best: EmoHred) -> None:
        Weights(best.sizes, vocabulary, arrays_of(best), job.voice).save(folder)

    network = _network(job, start, vocabulary, pools).to(device)
    scores = Trainer(network, job.schedule, folder).run(pools, held_out, keep)
    (folder / RECORD).write_text(json.dumps({"job": record, "held_out_perplexity": scores}, indent=1))
    (folder / CHECKPOINT).unlink()
    return min(scores)


def _training_split(path: Path) -> list[Dialogue]:
    dialogues = [each for each in read_dialogues(path) if not each.held_out]
    if len(dialogues) < 2:
        raise UserError(f"{path} needs two dialogues or more outside its valid and test splits: one is held out.")
    return dialogues


def _begin(job: Job, folder: Path) -> object:
    """Claim the folder, unless it holds this same job unfinished."""
    sizes = [source.path.stat().st_size for source in (*job.dialogues, *job.general)]
    record = json.loads(json.dumps(asdict(job) | {"bytes": sizes}, default=str))
    unfinished, path = json.dumps({"job": record}, indent=1).encode(), folder / RECORD
    if not (path.is_file() and path.read_bytes() == unfinished):
        if (folder / CHECKPOINT).exists():
            raise UserError(
                f"{folder} holds a run with other data or options. Repeat those in {path}, or use a new folder."
            )
        (claim_folder(folder) / RECORD).write_bytes(unfinished)
    return record


def _label_and_fit(job: Job, dialogues: list[Dialogue], wording: Wording, cache: Path | None) -> ReplyFit | None:
    """Labelling is slow, so a job gets only the labels that it uses."""
    feelings = job.emotion or job.targets != "plain"
    if feelings or not job.plain_hred:
        label(dialogues, cache, feelings)
    if not feelings:
        return None
    start = None if len(dialogues) >= ENOUGH_FOR_A_NEW_FIT else load_fit(job.start or SHIPPED)
    return train_fit(dialogues, wording, start)


def _examples(
    job: Job, corpora: Corpora, vocabulary: Vocabulary, wording: Wording, fit: ReplyFit | None
) -> tuple[list[Pool], list[Example]]:
    """What to learn from, and what to hold out for choosing the best epoch."""
    pools: list[Pool] = []
    held_out: list[Example] = []
    for dialogues, share in corpora:
        stride = max(10, len(dialogues) // MAX_HELD_OUT)
        watched, taught = dialogues[::stride], [each for index, each in enumerate(dialogues) if index % stride]
        if job.targets != "positive":
            pools.append((listener_examples(taught, vocabulary, speaker=Voice.ANYONE), share))
            held_out += listener_examples(watched, vocabulary)
        if fit and job.targets != "plain":
            pools.append((positive_examples(taught, vocabulary, wording, fit), share))
        if fit and job.targets == "positive":
            held_out += positive_examples(watched, vocabulary, wording, fit)
    return pools, held_out


def _network(job: Job, start: Weights | None, vocabulary: Vocabulary, pools: list[Pool]) -> EmoHred:
    torch.manual_seed(job.schedule.seed)
    sizes = start.sizes if start else job.sizes
    emotion = (sizes.emotion or job.sizes.emotion) if job.emotion else 0
    sizes = replace(sizes, words=len(vocabulary), emotion=emotion, attention=sizes.attention and not job.plain_hred)
    if start:
        network = network_from(start, sizes, job.dropout)
        if job.voice > start.voice:  # The positive voice is new to these weights, and starts as their listener's.
            network.from_voice.data[job.voice] = network.from_voice.data[start.voice]
        return network
    network = EmoHred(sizes, job.dropout)
    said = [word for examples, _ in pools for example in examples for word in (*example[-1].words, END)]
    counts = np.bincount(said, minlength=sizes.words) + 1
    network.word_bias.data[:] = torch.from_numpy(np.log(counts / counts.sum()))
    network.embedding.data[:] = torch.from_numpy(starting_embeddings(vocabulary, sizes.embedding))
    return network
