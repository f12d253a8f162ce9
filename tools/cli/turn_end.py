"""`aizuchi train turn-end` and `aizuchi evaluate turn-end`."""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder
from aizuchi.tools.cli.backchannel import Weights, audio_files

if TYPE_CHECKING:
    from aizuchi.models.audio import Samples
    from aizuchi.models.turn_end.rehearsal import Recognise, Speak

RECOGNISER = "onnx-community/moonshine-base-ONNX"
VOICE_SOURCE = "rhasspy/piper-voices"
VOICES = tuple(f"en/en_US/{name}/medium/en_US-{name}-medium.onnx" for name in ("john", "ljspeech"))
PAUSES_MS = (250, 700, 1850, 3000)

Timing = Annotated[Path | None, Option(help="A timing corpus: words.csv, backchannels.csv and lists of conversations.")]
Recogniser = Annotated[str, Option(help="The Moonshine model that sessions use: a repository or a folder.")]


def train(
    dialogues: Annotated[list[Path], Argument(help="JSON Lines files (.jsonl or .jsonl.xz) of written dialogues.")],
    out: Annotated[Path, Option(help="A new folder for the weights.")],
    timing: Timing = None,
    epochs: Annotated[int, Option(min=1, max=100)] = 2,
    rehearsals: Annotated[int, Option(min=10, max=100_000, help="Turns to synthesise and recognise.")] = 750,
    recogniser: Recogniser = RECOGNISER,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Learn which silences sound unfinished."""
    from aizuchi.models.backchannel.corpus import part, read_corpus
    from aizuchi.models.turn_end import corpus, network, rehearsal, training

    claim_folder(out)
    recognise, voices = _recognise_with(recogniser), [_speak_with(file) for file in VOICES]
    conversations = read_corpus(timing) if timing else {}
    seen, validation = (part(conversations, timing, name) if timing else [] for name in ("train", "val"))
    text_model = network.train_text(training.labelled_dialogues(dialogues, seen, seed), epochs, seed, typer.echo)
    typer.echo(f"Speaking and recognising {rehearsals} turns.")
    written = [turn for file in dialogues for turn in rehearsal.short_turns(corpus.read_dialogues(file, held_out=True))]
    requests = rehearsal.short_turns(corpus.request_dialogues(rehearsals, Random(seed + 1)))
    examples = list(rehearsal.rehearse(written, requests, voices, recognise, rehearsals, seed))
    training.save_model(out, text_model, examples, training.habit_weight(text_model, validation))
    typer.echo(f"The weights are in {out}.")


def evaluate(
    clips: Annotated[list[Path] | None, Argument(help="Folders of audio clips, each clip one whole turn.")] = None,
    timing: Timing = None,
    weights: Weights = None,
    recogniser: Recogniser = RECOGNISER,
) -> None:
    """Count the turns that would be cut off or kept waiting, and score the words of held-out conversations."""
    from aizuchi.models.backchannel.corpus import part, read_corpus
    from aizuchi.models.turn_end import TurnEndModel, evaluation

    if not clips and not timing:
        raise UserError("There is nothing to evaluate on. Give folders of clips, --timing, or both.")
    model = TurnEndModel(weights)
    if timing:
        auc, count = evaluation.transcript_auc(model, part(read_corpus(timing), timing, "test"))
        typer.echo(f"{timing.name} test: AUC {auc:.3f} from words alone, over {count} silences")
    if not clips:
        return
    files = {folder: audio_files([folder]) for folder in clips}
    recognise = _recognise_with(recogniser)
    for folder, paths in files.items():
        turns = [evaluation.hear_turn(path, recognise) for path in paths]
        typer.echo(f"{folder}: {len(turns)} turns\n  pause ms  no extra wait  cut off  cut off by a time-out")
        for pause_ms in PAUSES_MS:
            prompt = sum(model.extra_wait(turn.end, pause_ms / 1000) == 0 for turn in turns)
            cut, plain = (sum(turn.is_cut_off(judge, pause_ms / 1000) for turn in turns) for judge in (model, None))
            typer.echo(f"{pause_ms:10}{prompt:15}{cut:9}{plain:23}")


def _recognise_with(source: str) -> "Recognise":
    from aizuchi.runtime.hearing.recogniser import Recogniser

    recogniser = Recogniser(source)

    def recognise(samples: "Samples") -> tuple[str, float]:
        words = recogniser.transcribe(samples)
        return words.text, words.end_probability

    return recognise


def _speak_with(file: str) -> "Speak":
    from aizuchi.models.audio import resample
    from aizuchi.runtime.speaking.piper_voice import Piper
    from aizuchi.runtime.speaking.voice import synthesise

    voice = Piper(VOICE_SOURCE, file)

    def speak(text: str) -> tuple["Samples", tuple[float, ...]]:
        sound = synthesise(voice, text)
        return resample(sound.samples, sound.rate), sound.word_ends

    return speak
