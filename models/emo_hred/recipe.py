"""From files of dialogues to a folder of weights."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from aizuchi.models.affect.estimator import load_estimator
from aizuchi.models.affect.vectors import corpus_vectors
from aizuchi.models.emo_hred.corpus import Dialogue, read_dialogues
from aizuchi.models.emo_hred.embeddings import starting_embeddings
from aizuchi.models.emo_hred.examples import Example, general_voices, listener_voices, stretches
from aizuchi.models.emo_hred.fit import ReplyFit, load_fit
from aizuchi.models.emo_hred.fit_training import train_fit
from aizuchi.models.emo_hred.network import EmoHred
from aizuchi.models.emo_hred.positive import positive_examples
from aizuchi.models.emo_hred.training import CHECKPOINT, Schedule, Trainer
from aizuchi.models.emo_hred.vocabulary import END, Vocabulary, build_vocabulary
from aizuchi.models.emo_hred.weights import SHIPPED, Sizes, Voice, Weights, load_weights
from aizuchi.models.emo_hred.wording import Wording
from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder

RECORD = "training.json"
MAX_HELD_OUT = 400
ENOUGH_FOR_A_NEW_FIT = 10_000

Pools = list[tuple[Sequence[Example], float]]
Targets = Literal["plain", "positive", "both"]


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
    targets: Targets = "both"
    dropout: float = 0.2


def train(job: Job, folder: Path, wording: Wording, device: str = "cpu", cache: Path | None = None) -> float:
    """Returns the held-out perplexity of the weights that it leaves in `folder`."""
    _check_device(device)
    start = job.start and load_weights(job.start)
    lender = start or (job.words_of and load_weights(job.words_of))
    corpora = [[each for each in read_dialogues(source.path) if not each.held_out] for source in job.dialogues]
    general = [read_dialogues(source.path) for source in job.general]
    if min(map(len, corpora)) < 2:
        raise UserError("Each file needs two dialogues or more outside its valid and test splits: one is held out.")
    record = _begin(job, folder)

    shares = [source.share for source in (*job.dialogues, *job.general)]
    texts = (
        (turn.text, share)
        for each, share in zip(corpora + general, shares, strict=True)
        for d in each
        for turn in d.turns
    )
    vocabulary = lender.vocabulary if lender else build_vocabulary(texts, job.sizes.words, wording.spellings)
    voice = Voice.LISTENER if job.targets == "plain" else Voice.POSITIVE
    fit = _label_and_fit(job, [each for dialogues in corpora for each in dialogues], wording, cache)
    if fit:
        fit.save(folder)
    pools, held_out = _listener_examples(job, corpora, vocabulary, wording, fit)
    for dialogues, source in zip(general, job.general, strict=True):
        taught = (
            stretches(each, vocabulary, general_voices(each, vocabulary, wording.unfit_to_learn)) for each in dialogues
        )
        pools.append(([example for examples in taught for example in examples], source.share))
    if not held_out or not any(round(len(examples) * share) for examples, share in pools):
        raise UserError("Too few replies are left to learn from. Add dialogues, or try --targets plain.")

    torch.manual_seed(job.schedule.seed)
    sizes = replace(start.sizes if start else job.sizes, words=len(vocabulary))
    sizes = replace(
        sizes,
        emotion=(sizes.emotion or job.sizes.emotion) * job.emotion,
        attention=sizes.attention and not job.plain_hred,
    )
    network = network_from(start, sizes, job.dropout, voice) if start else _fresh(sizes, job.dropout, vocabulary, pools)

    def keep(best: EmoHred) -> None:
        arrays = {name: value.cpu().numpy() for name, value in best.state_dict().items()}
        Weights(sizes, vocabulary, arrays, voice).save(folder)

    scores = Trainer(network.to(device), job.schedule, folder).run(pools, held_out, keep)
    (folder / RECORD).write_text(json.dumps({"job": record, "held_out_perplexity": scores}, indent=1))
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return min(scores)


def network_from(
    weights: Weights, sizes: Sizes | None = None, dropout: float = 0.0, voice: Voice | None = None
) -> EmoHred:
    """Parts of `sizes` that the weights lack, such as the emotion encoder, start at random."""
    network = EmoHred(sizes or weights.sizes, dropout)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()}, strict=False)
    if voice is Voice.POSITIVE and weights.voice is not voice:
        network.from_voice.data[voice] = network.from_voice.data[weights.voice]
    return network


def label(dialogues: Sequence[Dialogue], cache: Path | None, feelings: bool = True) -> None:
    """Give each turn its sentence vector and, unless the corpus has a real trace, the affect estimator's."""
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    texts = [turn.text for turn in turns]
    vectors = corpus_vectors(texts, cache)
    for turn, vector in zip(turns, vectors, strict=True):
        turn.meaning = vector
    if feelings:
        for turn, feeling in zip(turns, load_estimator().estimate_all(texts, vectors), strict=True):
            turn.trace = feeling[:, None] if turn.trace is None else turn.trace


def _label_and_fit(job: Job, dialogues: list[Dialogue], wording: Wording, cache: Path | None) -> ReplyFit | None:
    """Labelling is slow, so a job gets only the labels that it uses."""
    feelings = job.emotion or job.targets != "plain"
    if feelings or not job.plain_hred:
        label(dialogues, cache, feelings)
    if not feelings:
        return None
    return train_fit(
        dialogues, wording, None if len(dialogues) >= ENOUGH_FOR_A_NEW_FIT else load_fit(job.start or SHIPPED)
    )


def _listener_examples(
    job: Job, corpora: list[list[Dialogue]], vocabulary: Vocabulary, wording: Wording, fit: ReplyFit | None
) -> tuple[Pools, list[Example]]:
    pools: Pools = []
    held_out: list[Example] = []
    for dialogues, source in zip(corpora, job.dialogues, strict=True):
        stride = max(10, len(dialogues) // MAX_HELD_OUT)
        watched, taught = dialogues[::stride], [each for index, each in enumerate(dialogues) if index % stride]
        if job.targets != "positive":
            pools.append(
                (
                    [x for each in taught for x in stretches(each, vocabulary, listener_voices(each, Voice.ANYONE))],
                    source.share,
                )
            )
            held_out += (x for each in watched for x in stretches(each, vocabulary, listener_voices(each)))
        if fit and job.targets != "plain":
            pools.append((positive_examples(taught, vocabulary, wording, fit), source.share))
        if fit and job.targets == "positive":
            held_out += positive_examples(watched, vocabulary, wording, fit)
    return pools, held_out


def _fresh(sizes: Sizes, dropout: float, vocabulary: Vocabulary, pools: Pools) -> EmoHred:
    network = EmoHred(sizes, dropout)
    said = [word for examples, _ in pools for example in examples for word in (*example[-1].words, END)]
    counts = np.bincount(said, minlength=sizes.words) + 1
    network.word_bias.data[:] = torch.from_numpy(np.log(counts / counts.sum()))
    network.embedding.data[:] = torch.from_numpy(starting_embeddings(vocabulary, sizes.embedding))
    return network


def _begin(job: Job, folder: Path) -> object:
    """Claim the folder, unless it holds this same job unfinished."""
    sizes = [source.path.stat().st_size for source in (*job.dialogues, *job.general)]
    record = json.loads(json.dumps(asdict(job) | {"bytes": sizes}, default=str))
    unfinished, path = json.dumps({"job": record}, indent=1), folder / RECORD
    if not (path.is_file() and path.read_bytes() == unfinished.encode()):
        if (folder / CHECKPOINT).exists():
            raise UserError(
                f"{folder} holds a run with other data or options. Repeat those in {path}, or choose a new folder."
            )
        (claim_folder(folder) / RECORD).write_bytes(unfinished.encode())
    return record


def _check_device(device: str) -> None:
    try:
        torch.ones(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"torch cannot use the device '{device}' here. Try --device cpu.") from error
