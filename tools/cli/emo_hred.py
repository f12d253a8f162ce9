"""`aizuchi train emo-hred` and `aizuchi evaluate emo-hred`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from aizuchi.models.errors import UserError
from aizuchi.runtime.language import language_folder

if TYPE_CHECKING:
    from aizuchi.models.emo_hred.evaluation import Outcome
    from aizuchi.models.emo_hred.recipe import Source

MAX_SHARE = 100
POSITIVE_WORD = 0.4


class Size(StrEnum):
    shipped = "shipped"
    paper = "paper"
    tiny = "tiny"


class Targets(StrEnum):
    plain = "plain"
    positive = "positive"
    both = "both"


Language = Annotated[str, Option(help="A language pack's name or folder.")]
Cache = Annotated[Path | None, Option(help="A file in which to keep sentence vectors between runs.")]
Device = Annotated[str, Option(help="A torch device, such as cpu, cuda or mps.")]
Bfloat16 = Annotated[
    bool, Option("--bfloat16", help="Faster on a device that has it built in, and far slower on any other.")
]
Out = Annotated[Path, Option(help="A new folder. Give the same command again to resume.")]


def train(
    dialogues: Annotated[
        list[str], Argument(help="JSON lines or CSV, as FILE or FILE:SHARE. The second speaker is the robot's part.")
    ],
    out: Out,
    general: Annotated[
        list[str] | None, Option(help="FILE or FILE:SHARE of any conversation, to learn the language from.")
    ] = None,
    written: Annotated[
        list[str] | None, Option(help="FILE or FILE:SHARE of replies to imitate, in place of the positive set.")
    ] = None,
    start: Annotated[str, Option(help="shipped, fresh, or a folder of weights.")] = "shipped",
    sizes: Annotated[Size, Option(help="The sizes of a fresh network.")] = Size.shipped,
    words_of: Annotated[Path | None, Option(help="Weights whose vocabulary a fresh network takes.")] = None,
    hints: Annotated[
        Path | None, Option(help="A folder from `aizuchi train emo-hred-hints`, to learn from too.")
    ] = None,
    targets: Annotated[
        Targets, Option(help="Learn the replies as they are, the positive-eliciting set, or both.")
    ] = Targets.both,
    selective: Annotated[bool, Option(help="Leave the utterance and dialogue encoders as they are.")] = False,
    emotion: Annotated[bool, Option(help="Train the emotion encoder. Pre-training goes without.")] = True,
    plain_hred: Annotated[
        bool, Option("--plain-hred", help="The baseline: no emotion encoder, attention or sentence vectors.")
    ] = False,
    epochs: Annotated[int, Option(min=1, max=1000)] = 3,
    rate: Annotated[
        float | None, Option(min=0, max=0.1, help="Adam's learning rate.", show_default="0.003 afresh, else 0.001")
    ] = None,
    dropout: Annotated[float, Option(min=0, max=0.9)] = 0.2,
    blend: Annotated[float, Option(min=0, max=1, help="The share of the starting weights to mix back in.")] = 0.0,
    seed: Annotated[int, Option(min=0)] = 0,
    device: Device = "cpu",
    bfloat16: Bfloat16 = False,
    language: Language = "en",
    cache: Cache = None,
) -> None:
    """Train the network that writes replies."""
    from aizuchi.models.emo_hred import recipe
    from aizuchi.models.emo_hred.storage import SHIPPED, SIZES
    from aizuchi.models.emo_hred.training import Schedule
    from aizuchi.runtime.responders.wording import load_wording

    if start != "fresh" and (words_of or sizes is not Size.shipped):
        raise UserError("--sizes and --words-of shape a new network. Add --start fresh, or leave them out.")
    if written and targets is not Targets.both:
        raise UserError("--written is learnt beside the plain replies. Leave out --targets.")
    if start != "fresh" and plain_hred:
        raise UserError("--plain-hred shapes a new network. Add --start fresh.")
    if start == "fresh" and selective:
        raise UserError("--selective would leave a fresh network's encoders untrained. Pre-train without it first.")
    job = recipe.Job(
        dialogues=[_source(text) for text in dialogues],
        general=[_source(text) for text in general or ()],
        written=[_source(text) for text in written or ()],
        start={"shipped": SHIPPED, "fresh": None}.get(start, Path(start)),
        sizes=SIZES[sizes],
        schedule=Schedule(
            epochs, rate or (0.003 if start == "fresh" else 0.001), selective, seed=seed, bfloat16=bfloat16
        ),
        words_of=words_of,
        hints=hints,
        emotion=emotion and not plain_hred,
        plain_hred=plain_hred,
        targets=targets.value,
        dropout=dropout,
        blend=blend,
    )
    perplexity = recipe.train(job, out, load_wording(language_folder(language)), device, cache)
    typer.echo(f"Held-out perplexity {perplexity:.1f}. To hear it: aizuchi chat --set responder.emo_hred.weights={out}")


def train_hints(
    dialogues: Annotated[Path, Argument(help="JSON lines or CSV.")],
    out: Out,
    words_of: Annotated[Path | None, Option(help="The weights that are to learn.", show_default="shipped")] = None,
    teacher: Annotated[str, Option(help="A Hugging Face repository or a folder.")] = "HuggingFaceTB/SmolLM2-135M",
    share: Annotated[float, Option(min=0, max=1, help="How much of the file the teacher is tuned on.")] = 1.0,
    device: Device = "cpu",
    bfloat16: Bfloat16 = False,
) -> None:
    """Note what a larger language model expects at each word, for `train emo-hred --hints`."""
    from aizuchi.models.emo_hred.storage import SHIPPED
    from aizuchi.models.emo_hred.teaching import make_hints

    make_hints(dialogues, words_of or SHIPPED, teacher, share, out, device, bfloat16)
    typer.echo(f"To learn from them: aizuchi train emo-hred {dialogues} --hints {out} --out NEW_FOLDER")


def _source(text: str) -> "Source":
    from aizuchi.models.emo_hred.recipe import Source

    name, _, tail = text.rpartition(":")
    if Path(text).exists() or not tail.replace(".", "", 1).isdecimal():
        return Source(Path(text))
    if not 0 < float(tail) <= MAX_SHARE:
        raise UserError(f"The share in {text} must be above 0 and at most {MAX_SHARE}.")
    return Source(Path(name), float(tail))


def evaluate(
    dialogues: Annotated[
        Path, Argument(help="JSON lines or CSV. Its valid and test splits are used, or all if it has none.")
    ],
    weights: Annotated[Path | None, Option(help="The model to measure.", show_default="shipped")] = None,
    baseline: Annotated[Path | None, Option(help="Weights with the same vocabulary, to compare with.")] = None,
    tables: Annotated[bool, Option(help="Repeat the paper's six fine-tunings, which takes minutes.")] = True,
    pretrained: Annotated[
        Path | None, Option(help="The weights that those start from.", show_default="--weights")
    ] = None,
    device: Device = "cpu",
    language: Language = "en",
    cache: Cache = None,
) -> None:
    """Perplexity, and the paper's tables 1 and 5."""
    from aizuchi.models.emo_hred.corpus import read_dialogues
    from aizuchi.models.emo_hred.evaluation import listener_perplexity, repeat_experiment
    from aizuchi.models.emo_hred.network import check_device
    from aizuchi.models.emo_hred.storage import SHIPPED, load_weights
    from aizuchi.runtime.responders.wording import load_wording

    check_device(device)
    model = load_weights(weights or SHIPPED)
    other = load_weights(baseline) if baseline else None
    if other and other.vocabulary.words != model.vocabulary.words:
        raise UserError(f"{baseline} has another vocabulary, so perplexities do not compare. Train it with --words-of.")
    start = load_weights(pretrained) if pretrained else model
    everything = read_dialogues(dialogues)
    held_out = [each for each in everything if each.held_out] or everything
    ours = listener_perplexity(model, held_out, device, cache)
    typer.echo(f"Perplexity of the listeners' replies in {len(held_out)} dialogues: {ours:.2f}")
    if other:
        theirs = listener_perplexity(other, held_out, device, cache)
        typer.echo(f"The baseline's: {theirs:.2f}. Difference: {ours / theirs - 1:+.1%}")
    if tables:
        _print_tables(list(repeat_experiment(start, held_out, load_wording(language_folder(language)), device, cache)))


def _print_tables(outcomes: list["Outcome"]) -> None:
    from aizuchi.models.affect.estimator import load_estimator

    estimator = load_estimator()

    def name(outcome: "Outcome") -> str:
        each = outcome.set_up
        update, data = "selective" if each.selective else "standard", "positive" if each.positive else "plain"
        return f"{'Emo-HRED' if each.emotion else 'HRED':10}{update:11}{data:9}"

    def marked(words: list[str]) -> str:
        return ", ".join(word + "*" * (estimator.estimate(word)[0] > POSITIVE_WORD) for word in words)

    typer.echo(
        f"\nTable 1. Perplexity on the positive test set\n{'model':10}{'update':11}{'data':9}{'ours':>8}{'paper':>8}"
    )
    for outcome in outcomes:
        typer.echo(f"{name(outcome)}{outcome.perplexity:8.2f}{outcome.set_up.paper_perplexity:8.2f}")
    typer.echo("\nTable 5. Commonest content words in plainly decoded replies (* positive, by the affect estimator)")
    for outcome in (each for each in outcomes if each.set_up.selective):
        typer.echo(
            f"{name(outcome)}\n  ours:  {marked(outcome.words)}\n  paper: {marked(outcome.set_up.paper_words.split())}"
        )
    typer.echo(
        "\nCompare the order of the rows, not their sizes. The paper has other corpora (SubTle, SEMAINE), another\n"
        "vocabulary, people's emotion traces and people's choice of positive replies; here a rule chooses them."
    )
