"""`aizuchi train backchannel` and `aizuchi evaluate backchannel`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder

if TYPE_CHECKING:
    from aizuchi.models.backchannel.ticks import Ticks

AUDIO_SUFFIXES = (".wav", ".flac", ".mp3", ".ogg")

Weights = Annotated[Path | None, Option(help="A folder that training wrote.", show_default="shipped")]


def train(
    data: Annotated[list[Path], Argument(help="Two-channel recordings or folders of them, or one timing corpus.")],
    out: Annotated[Path, Option(help="A new folder for the weights.")],
    syllables: Annotated[Path | None, Option(help="With a timing corpus: a folder to learn prosody from.")] = None,
    start: Annotated[Path | None, Option(help="With recordings: weights to adapt.", show_default="shipped")] = None,
) -> None:
    """Learn when listeners give backchannels."""
    from aizuchi.models.backchannel import corpus, ticks, training
    from aizuchi.models.backchannel.regression import Weights

    from_corpus = len(data) == 1 and corpus.is_corpus(data[0])
    if start if from_corpus else syllables:
        raise UserError("--syllables goes with a timing corpus, and --start with recordings. Leave the other out.")
    claim_folder(out)
    if from_corpus:
        prosody = training.prosody_weights(syllables) if syllables else None
        conversations = corpus.read_corpus(data[0])
        seen, validation = (ticks.replay(corpus.part(conversations, data[0], name)) for name in ("train", "val"))
        weights = training.train(seen, validation, prosody)
    else:
        first = Weights.load(start)
        seen = ticks.replay(map(corpus.read_recording, audio_files(data)))
        weights = training.adapt(first, seen)
    weights.save(out)
    typer.echo(f"Trained on {len(seen.backchannels)} backchannels and {len(set(seen.pause))} pauses. See {out}.")


def evaluate(
    tuning: Annotated[Path, Argument(help="A timing corpus with val.txt and test.txt, or a folder of recordings.")],
    others: Annotated[list[Path] | None, Argument(help="More corpora or recordings, scored whole.")] = None,
    weights: Weights = None,
) -> None:
    """Score the model against a rule that fires in pauses, both tuned on the first argument."""
    from aizuchi.models.backchannel import corpus, evaluation, ticks
    from aizuchi.models.backchannel.regression import Weights

    model = Weights.load(weights)
    scored: dict[str, Ticks] = {}
    if corpus.is_corpus(tuning):
        conversations = corpus.read_corpus(tuning)
        validation, scored[f"{tuning.name} test"] = (
            ticks.replay(corpus.part(conversations, tuning, name)) for name in ("val", "test")
        )
    elif others:
        validation = _whole(tuning)
    else:
        raise UserError(f"{tuning} is used for tuning. After it, name other recordings to score.")
    scored |= {str(path): _whole(path) for path in others or ()}
    listeners = {"pause rule": evaluation.tuned_rule(validation), "model": evaluation.tuned_model(model, validation)}
    for name, held_out in scored.items():
        typer.echo(f"{name}: {len(held_out.backchannels)} backchannels")
        scores = [evaluation.score(held_out, listener(held_out)) for listener in listeners.values()]
        for who, score in zip(listeners, scores, strict=True):
            typer.echo(f"  {who:12}precision {score.precision:.3f}  recall {score.recall:.3f}  F1 {score.f1:.3f}")
        if scores[0].f1:
            typer.echo(f"  The model's F1 is {scores[1].f1 / scores[0].f1:.2f} times the rule's.")


def audio_files(paths: list[Path]) -> list[Path]:
    """The files named, and the audio files in the folders named."""
    files = []
    for path in paths:
        found = sorted(f for f in path.iterdir() if f.suffix.lower() in AUDIO_SUFFIXES) if path.is_dir() else [path]
        if not found:
            raise UserError(f"{path} holds no WAV, FLAC, MP3 or Ogg file. Check the folder.")
        files += found
    return files


def _whole(path: Path) -> "Ticks":
    from aizuchi.models.backchannel import corpus, ticks

    if corpus.is_corpus(path):
        return ticks.replay(corpus.read_corpus(path).values())
    return ticks.replay(map(corpus.read_recording, audio_files([path])))
