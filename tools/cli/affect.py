"""`aizuchi train affect` and `aizuchi evaluate affect`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder

MIN_HELD_OUT = 3

Data = Annotated[
    Path, Argument(help="A CSV file of text, valence, arousal and split, or a folder of the public corpora.")
]
Cache = Annotated[Path | None, Option(help="A file in which to keep sentence vectors between runs.")]


def train(data: Data, out: Annotated[Path, Option(help="A new folder for the weights.")], cache: Cache = None) -> None:
    """Train the estimator of a text's valence and arousal."""
    from aizuchi.models.affect.ratings import read_ratings
    from aizuchi.models.affect.training import train_estimator

    corpora = [[rating for rating in corpus if not rating.held_out] for corpus in read_ratings(data).values()]
    if not any(corpora):
        raise UserError(f"Every row of {data} is held out. Give some the split 'train'.")
    claim_folder(out)
    train_estimator(corpora, cache).save(out)
    typer.echo(f"Trained on {sum(map(len, corpora))} texts. The weights are in {out}.")


def evaluate(
    data: Data,
    weights: Annotated[Path | None, Option(help="A folder that training wrote.", show_default="shipped")] = None,
    cache: Cache = None,
) -> None:
    """Correlate the estimator with held-out ratings."""
    from aizuchi.models.affect.estimator import SHIPPED, load_estimator
    from aizuchi.models.affect.evaluation import correlations
    from aizuchi.models.affect.ratings import read_ratings

    estimator = load_estimator(weights or SHIPPED)
    held_out = {name: [rating for rating in corpus if rating.held_out] for name, corpus in read_ratings(data).items()}
    held_out = {name: ratings for name, ratings in held_out.items() if len(ratings) >= MIN_HELD_OUT}
    if not held_out:
        raise UserError(f"{data} has too few held-out rows. Give at least {MIN_HELD_OUT} the split 'test'.")
    typer.echo(f"{'corpus':32}{'texts':>7}{'valence r':>11}{'arousal r':>11}")
    for name, ratings in held_out.items():
        valence, arousal = correlations(estimator, ratings, cache)
        typer.echo(f"{name:32}{len(ratings):7}{valence:11.2f}{arousal:11.2f}")
