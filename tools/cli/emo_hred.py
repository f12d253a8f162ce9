"""`aizuchi train emo-hred` and `aizuchi evaluate emo-hred`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from aizuchi.models.errors import UserError

if TYPE_CHECKING:
    from aizuchi.models.emo_hred.recipe import Source

MAX_SHARE = 100
ENGLISH = Path(__file__).parents[2] / "configs" / "languages" / "en"


class Size(StrEnum):
    shipped = "shipped"
    paper = "paper"
    tiny = "tiny"


class Targets(StrEnum):
    plain = "plain"
    positive = "positive"
    both = "both"


Language = Annotated[Path, Option(help="The language pack's folder.", show_default="English")]
Cache = Annotated[Path | None, Option(help="A file in which to keep sentence vectors between runs.")]
Device = Annotated[str, Option(help="A torch device, such as cpu, cuda or mps.")]


def train(
    dialogues: Annotated[
        list[str], Argument(help="JSON lines or CSV, as FILE or FILE:SHARE. The second speaker is the robot's part.")
    ],
    out: Annotated[Path, Option(help="A new folder. Give the same command again to resume.")],
    general: Annotated[
        list[str] | None, Option(help="FILE or FILE:SHARE of any conversation, to learn the language from.")
    ] = None,
    start: Annotated[str, Option(help="shipped, fresh, or a folder of weights.")] = "shipped",
    sizes: Annotated[Size, Option(help="The sizes of a fresh network.")] = Size.shipped,
    words_of: Annotated[Path | None, Option(help="Weights whose vocabulary a fresh network takes.")] = None,
    targets: Annotated[
        Targets, Option(help="Learn the replies as they are, the positive-eliciting set, or both.")
    ] = Targets.both,
    selective: Annotated[bool, Option(help="Leave the utterance and dialogue encoders as they are.")] = False,
    emotion: Annotated[bool, Option(help="Train the emotion encoder. Pre-training goes without.")] = True,
    plain_hred: Annotated[
        bool, Option("--plain-hred", help="The baseline: no emotion encoder, attention or meaning cost.")
    ] = False,
    epochs: Annotated[int, Option(min=1, max=1000)] = 3,
    rate: Annotated[
        float | None, Option(min=0, max=0.1, help="Adam's learning rate.", show_default="0.003 afresh, else 0.001")
    ] = None,
    dropout: Annotated[float, Option(min=0, max=0.9)] = 0.2,
    seed: Annotated[int, Option(min=0)] = 0,
    device: Device = "cpu",
    language: Language = ENGLISH,
    cache: Cache = None,
) -> None:
    """Train the network that writes replies."""
    from aizuchi.models.emo_hred import recipe
    from aizuchi.models.emo_hred.training import Schedule
    from aizuchi.models.emo_hred.weights import SHIPPED, SIZES
    from aizuchi.runtime.responders.wording import load_wording

    if start != "fresh" and (words_of or sizes is not Size.shipped):
        raise UserError("--sizes and --words-of shape a new network. Add --start fresh, or leave them out.")
    if start == "fresh" and selective:
        raise UserError("--selective would leave a fresh network's encoders untrained. Pre-train without it first.")
    job = recipe.Job(
        dialogues=[_source(text) for text in dialogues],
        general=[_source(text) for text in general or ()],
        start={"shipped": SHIPPED, "fresh": None}.get(start, Path(start)),
        sizes=SIZES[sizes],
        schedule=Schedule(epochs, rate or (0.003 if start == "fresh" else 0.001), selective, seed=seed),
        words_of=words_of,
        emotion=emotion and not plain_hred,
        plain_hred=plain_hred,
        targets=targets.value,
        dropout=dropout,
    )
    perplexity = recipe.train(job, out, load_wording(language), device, cache)
    typer.echo(f"Held-out perplexity {perplexity:.1f}. To hear it: aizuchi chat --set responder.emo_hred.weights={out}")


def _source(text: str) -> "Source":
    from aizuchi.models.emo_hred.recipe import Source

    name, _, tail = text.rpartition(":")
    if Path(text).exists() or not tail.replace(".", "", 1).isdecimal():
        return Source(Path(text))
    if not 0 < float(tail) <= MAX_SHARE:
        raise UserError(f"The share in {text} must be above 0 and at most {MAX_SHARE}.")
    return Source(Path(name), float(tail))


def evaluate() -> None:
    pass
