"""From files of dialogues to a folder of weights."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from aizuchi.models.emo_hred.corpus import Dialogue, read_dialogues, read_training_split
from aizuchi.models.emo_hred.embeddings import starting_embeddings
from aizuchi.models.emo_hred.examples import Example, Pool, general_examples, listener_examples
from aizuchi.models.emo_hred.fit import ReplyFit, load_fit
from aizuchi.models.emo_hred.fit_training import train_fit
from aizuchi.models.emo_hred.hints import add_hints
from aizuchi.models.emo_hred.labels import label
from aizuchi.models.emo_hred.network import EmoHred, arrays_of, check_device, network_from
from aizuchi.models.emo_hred.positive import positive_examples
from aizuchi.models.emo_hred.runs import Run
from aizuchi.models.emo_hred.storage import SHIPPED, Sizes, Voice, Weights, load_weights
from aizuchi.models.emo_hred.training import Schedule, Trainer
from aizuchi.models.emo_hred.vocabulary import END, Vocabulary, build_vocabulary
from aizuchi.models.emo_hred.wording import Wording
from aizuchi.models.emo_hred.written import VARIANTS, written_examples
from aizuchi.models.errors import UserError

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
    written: Sequence[Source] = ()
    """Dialogues whose replies were written for the robot. They take the place of the positive-eliciting set."""
    words_of: Path | None = None
    hints: Path | None = None
    """A folder that `make_hints` wrote."""
    emotion: bool = True
    plain_hred: bool = False
    """No emotion encoder, no attention and no sentence vectors."""
    targets: Literal["plain", "positive", "both"] = "both"
    dropout: float = 0.2
    blend: float = 0.0
    """The share of the starting weights that is mixed back into the result, which undoes some forgetting."""

    @property
    def voice(self) -> Voice:
        return Voice.LISTENER if self.targets == "plain" else Voice.POSITIVE


Corpora = list[tuple[list[Dialogue], float]]


def train(job: Job, folder: Path, wording: Wording, device: str = "cpu", cache: Path | None = None) -> float:
    """Returns the held-out perplexity of the weights that it leaves in `folder`, before any blending."""
    check_device(device)
    start = load_weights(job.start) if job.start else None
    lender = load_weights(job.words_of) if job.words_of else start
    corpora = [(read_training_split(source.path), source.share) for source in job.dialogues]
    general = [(read_dialogues(source.path), source.share) for source in job.general]
    dialogues = _all_of(corpora)
    written = [(read_dialogues(source.path, dialogues), source.share) for source in job.written]

    everything = corpora + general + written
    texts = ((turn.text, share) for corpus, share in everything for each in corpus for turn in each.turns)
    vocabulary = lender.vocabulary if lender else build_vocabulary(texts, job.sizes.words, wording.spellings)
    if job.hints:
        add_hints(job.hints, dialogues, vocabulary)
    run = Run(folder, asdict(job), [source.path for source in (*job.dialogues, *job.general, *job.written)])

    sizes = _sizes(job, start, vocabulary)
    fit = _label_and_fit(job, sizes, dialogues, _all_of(written), wording, cache)
    if sizes.meaning and general:
        label(_all_of(general), cache, feelings=False)
    pools, held_out = _examples(job, corpora, vocabulary, wording, fit)
    pools += [(general_examples(corpus, vocabulary, wording.unfit_to_learn), share) for corpus, share in general]
    pools += [([*written_examples(corpus, vocabulary, wording)], share / VARIANTS) for corpus, share in written]
    if not held_out or not any(round(len(examples) * share) for examples, share in pools):
        run.abandon()
        raise UserError("Too few replies are left to learn from. Add dialogues, or try --targets plain.")
    if fit:
        fit.save(folder)

    def keep(best: EmoHred) -> None:
        arrays, before = arrays_of(best), start.arrays if start else {}
        arrays = {name: now + job.blend * (before.get(name, now) - now) for name, now in arrays.items()}
        Weights(best.sizes, vocabulary, arrays, job.voice).save(folder)

    network = _network(job, sizes, start, vocabulary, pools).to(device)
    # The held-out replies say nothing of how well the written ones are learnt, so with those the last epoch counts.
    scores = Trainer(network, job.schedule, run.checkpoint).run(pools, held_out, keep, every=bool(written))
    run.finish(held_out_perplexity=scores)
    return scores[-1] if written else min(scores)


def _all_of(corpora: Corpora) -> list[Dialogue]:
    return [each for corpus, _ in corpora for each in corpus]


def _sizes(job: Job, start: Weights | None, vocabulary: Vocabulary) -> Sizes:
    sizes = start.sizes if start else job.sizes
    emotion = (sizes.emotion or job.sizes.emotion) if job.emotion else 0
    sizes = replace(sizes, words=len(vocabulary), emotion=emotion)
    return replace(sizes, meaning=0, attention=False) if job.plain_hred else sizes


def _label_and_fit(
    job: Job, sizes: Sizes, dialogues: list[Dialogue], written: list[Dialogue], wording: Wording, cache: Path | None
) -> ReplyFit | None:
    """Labelling is slow, so a job gets only the labels that it uses."""
    feelings = job.emotion or job.targets != "plain"
    if feelings or sizes.meaning:
        label(dialogues + written, cache, feelings)
    if not feelings:
        return None
    start = None if len(dialogues) >= ENOUGH_FOR_A_NEW_FIT else load_fit(job.start or SHIPPED)
    return train_fit(dialogues, written, wording, start)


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
        if fit and job.targets != "plain" and not job.written:
            pools.append((positive_examples(taught, vocabulary, wording, fit), share))
        if fit and job.targets == "positive":
            held_out += positive_examples(watched, vocabulary, wording, fit)
    return pools, held_out


def _network(job: Job, sizes: Sizes, start: Weights | None, vocabulary: Vocabulary, pools: list[Pool]) -> EmoHred:
    torch.manual_seed(job.schedule.seed)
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
