"""Figures 2 and 5 to 7, as PNG files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from aizuchi.models.character.evaluation import Scores
from aizuchi.models.character.scales import Values

LINES = {"mean": "always the mean", "baseline": "supervised baseline", "four": "semi-supervised"}


def plot_histograms(path: Path, title: str, tasks: Mapping[str, Values], names: Sequence[str], means: Values) -> None:
    """A row for each dialogue task. A dashed line marks each of `means`, the answers of the reference."""
    figure = Figure(figsize=(max(2.6 * len(names), 9), 0.8 + 2 * len(tasks)), layout="constrained")
    figure.suptitle(title, parse_math=False)
    grid = figure.subplots(len(tasks), len(names), sharex=True, sharey="row", squeeze=False)
    for row, (task, values) in zip(grid, tasks.items(), strict=True):
        row[0].set_ylabel(f"{task}\n{len(values)} segments", parse_math=False)
        for axes, column in zip(row, values.T, strict=True):
            axes.hist(column, bins=20, range=(0, 1))
        for axes, mean in zip(row, means, strict=False):
            axes.axvline(mean, color="black", linestyle="--")
    for axes, name in zip(grid[-1], names, strict=True):
        axes.set_xlabel(name.replace("_", " "))
    figure.savefig(path)


def plot_ablation(path: Path, title: str, varied: str, errors: Scores) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, label in LINES.items():
        axes.plot(list(errors), [row[name] for row in errors.values()], "o--" if name == "mean" else "o-", label=label)
    axes.set_title(title, parse_math=False)
    axes.set(xlabel=f"share of the {varied} used", ylabel="mean absolute error")
    axes.legend()
    figure.savefig(path)
