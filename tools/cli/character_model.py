"""`aizuchi train character` and `aizuchi evaluate character`."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from typer import Argument, Option, echo

from aizuchi.models.character.model import SHIPPED, STEPS
from aizuchi.models.character.model_labels import SOURCE, model_labelled_ratings
from aizuchi.models.character.ratings import read_ratings
from aizuchi.models.character.scales import BEHAVIOURS, TRAITS
from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder
from aizuchi.models.tables import Table, write_table
from aizuchi.runtime.language import language_folder
from aizuchi.tools.analyze.corpus import Task, read_tasks
from aizuchi.tools.analyze.printing import columns, printable
from aizuchi.tools.cli.analyze import Language, Weights

if TYPE_CHECKING:
    from aizuchi.models.character.evaluation import Evaluation, Scores

MIN_RATINGS = 10
#: In the weights' folder: where the corpus was, so that evaluation finds it again.
CORPUS_PATHS = "corpus.csv"
LEGEND = """mean: always answers with the mean of the training ratings. baseline: supervised, on ratings alone.
four, five: semi-supervised, without and with speech rate. p: one-sided t-test of an error below the baseline's."""
CAVEAT = """These ratings are model-labelled: they were drawn from a table of assumed effects, and nobody listened.
A score on them shows how well a network recovers that table. It does not show that people hear these characters,
or that the corpus helps with real ratings. For that, give --test-ratings from a listening test."""

Corpus = Annotated[list[Path] | None, Option(help="Conversations: any files or folders that `analyze` reads.")]
# Lets one --corpus take several files, as from a shell's wildcard.
MoreCorpus = Annotated[list[Path] | None, Argument(hidden=True, metavar="")]
Seed = Annotated[int, Option(min=0, max=2**32)]
Steps = Annotated[int, Option(min=1, help="Batches for each network.")]


def train(
    more: MoreCorpus = None,
    corpus: Corpus = None,
    ratings: Annotated[Path | None, Option(help="A CSV file of listeners' ratings.", show_default=SOURCE)] = None,
    out: Annotated[
        Path | None, Option(help="A new folder for the weights.", show_default="character-weights-N")
    ] = None,
    start: Annotated[Path | None, Option(help="Weights to fine-tune: a folder, or 'shipped'.")] = None,
    language: Language = "en",
    steps: Steps = STEPS,
    seed: Seed = 0,
) -> None:
    """Train the character VAEs and their supervised baseline."""
    from aizuchi.models.character.training import train_all

    if not (paths := [*(corpus or []), *(more or [])]):
        raise UserError("Training needs conversations. Give them with --corpus FILE...")
    rated = read_ratings(ratings) if ratings else model_labelled_ratings()
    if len(rated) < MIN_RATINGS:
        raise UserError(f"{ratings} has {len(rated)} ratings, too few to hold any out. Give at least {MIN_RATINGS}.")
    out = claim_folder(out or _unused("character-weights"))
    segments = np.concatenate([task.segments("train") for task in read_tasks(paths, language_folder(language))])
    train_all(rated, segments, out, seed, steps, SHIPPED if start == Path("shipped") else start)
    write_table(out / CORPUS_PATHS, ["path"], [[path] for path in paths])
    echo(f"Trained on {len(segments)} segments and nine tenths of {len(rated)} ratings ({printable(rated.source)}).")
    echo(f"The weights are in {out}. Name that folder as `weights` in a character.")


def evaluate(
    more: MoreCorpus = None,
    corpus: Corpus = None,
    test_ratings: Annotated[Path | None, Option(help="Ratings to score on.", show_default="those held out")] = None,
    weights: Weights = None,
    out: Annotated[
        Path | None, Option(help="A new folder for the figures.", show_default="character-figures-N")
    ] = None,
    parts: Annotated[int, Option(min=0, max=20, help="Points in figures 5 and 6. 0 saves their retraining.")] = 10,
    language: Language = "en",
    steps: Steps = STEPS,
    seed: Seed = 0,
) -> None:
    """Tables 3 to 5 of Yamamoto et al. and their figures 2 and 5 to 7, by default on the training corpus."""
    from aizuchi.models.character.evaluation import Evaluation

    evaluation = Evaluation.of(weights or SHIPPED, test_ratings, seed)
    paths = [*(corpus or []), *(more or [])] or _training_corpus(weights or SHIPPED)
    out = out or _unused("character-figures")
    if paths:
        claim_folder(out)
    for use, rated in (("Trained", evaluation.train), ("Scored", evaluation.test)):
        echo(f"{use} on {len(rated)} ratings ({printable(rated.source)}).")
    echo(f"{CAVEAT}\n{LEGEND}" if evaluation.test.source == SOURCE else LEGEND)
    _show("Table 3. The decoder's mean absolute error", evaluation.decoder_errors())
    _show("Table 4. The encoder's mean absolute error", evaluation.encoder_errors())
    _show("Table 5. Speech rate by extroversion and politeness, learnt without labels", evaluation.speech_rates())
    if not (tasks := read_tasks(paths, language_folder(language))):
        echo("\nThe figures need conversations, and the training corpus is not here. Give them with --corpus FILE...")
        return
    _compare(evaluation, tasks, out)
    if parts:
        _ablate(evaluation, tasks[0], out, parts, steps)
    echo(f"\nThe figures are in {out}.")


def _unused(name: str) -> Path:
    return next(path for number in count(1) if not (path := Path(f"{name}-{number}")).exists())


def _training_corpus(weights: Path) -> list[Path]:
    paths = [Path(path) for (path,) in Table(weights / CORPUS_PATHS, ["path"])]
    return paths if all(path.exists() for path in paths) else []


def _compare(evaluation: "Evaluation", tasks: list[Task], out: Path) -> None:
    from aizuchi.models.character.figures import plot_histograms

    behaviours = {}
    for task in tasks:
        name = str(task.folder) if task.folder.name in behaviours else task.folder.name
        behaviours[name] = segments = task.segments("test")
        which = "its test list" if task.list_file("test") else "all, as it has no test list"
        _show(f"Wasserstein distance to {name}: {len(segments)} segments, {which}", evaluation.distances(segments))
    rated = evaluation.train
    traits = {name: evaluation.models["four"].encode(segments) for name, segments in behaviours.items()}
    note = f"Dashed: the mean of the ratings ({rated.source})"
    plot_histograms(out / "figure-2.png", f"Behaviours. {note}", behaviours, BEHAVIOURS, rated.behaviours.mean(axis=0))
    plot_histograms(out / "figure-7.png", f"The encoder's traits. {note}", traits, TRAITS, rated.traits.mean(axis=0))


def _ablate(evaluation: "Evaluation", task: Task, out: Path, parts: int, steps: int) -> None:
    from aizuchi.models.character.figures import plot_ablation

    echo(f"\nTraining {3 * parts} networks on {task.folder.name} for figures 5 and 6...", err=True)
    results = evaluation.ablations(task.segments("train"), parts, steps)
    for number, varied, errors in zip((5, 6), ("ratings", "segments"), results, strict=True):
        title = f"The decoder's error by the share of the {varied} used ({evaluation.test.source})"
        _show(f"Figure {number}. {title}", errors)
        plot_ablation(out / f"figure-{number}.png", title, varied, errors)


def _show(title: str, scores: "Scores") -> None:
    header = ["", *next(iter(scores.values()))]
    echo(f"\n{printable(title)}\n{columns(header, [[name, *row.values()] for name, row in scores.items()])}")
