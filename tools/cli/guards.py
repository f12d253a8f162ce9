"""`aizuchi train guards`."""

from pathlib import Path
from typing import Annotated

import typer


def train(
    language: Annotated[Path, typer.Argument(help="A language pack's folder, with its guard_examples.yaml.")],
    dialogues: Annotated[list[Path], typer.Argument(help="Ordinary talk, in the formats that `train emo-hred` reads.")],
    out: Annotated[Path, typer.Option(help="A new folder for guards.npz.")],
    encoder: Annotated[str, typer.Option(help="Another sentence encoder: a Hugging Face name or a folder.")] = "",
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train the network that recognises danger to life, greetings and goodbyes."""
    from aizuchi.models.emo_hred.corpus import read_dialogues
    from aizuchi.models.output import claim_folder
    from aizuchi.models.sentence_encoder import DEFAULT_SOURCE
    from aizuchi.runtime.responders.guards_model import WEIGHTS_FILE
    from aizuchi.runtime.responders.guards_training import fit, make_examples, read_phrasings

    phrasings = read_phrasings(language)
    claim_folder(out)
    kept = [dialogue for path in dialogues for dialogue in read_dialogues(path) if not dialogue.held_out]
    examples = make_examples(phrasings, [turn.text for dialogue in kept for turn in dialogue.turns], seed)
    typer.echo(f"Training on {len(examples):,} examples.")
    fit(examples, encoder or DEFAULT_SOURCE, seed).save(out / WEIGHTS_FILE)
    typer.echo(f"Wrote {out / WEIGHTS_FILE}. Copy it into {language} to use it.")
