"""Tables 3 to 5 and the ablations of figures 5 and 6, each beside the reference that answers with the mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import ttest_rel, wasserstein_distance

from aizuchi.models.character.model import TEST_RATINGS, TRAIN_RATINGS, CharacterModel, Kind
from aizuchi.models.character.ratings import Ratings, read_ratings
from aizuchi.models.character.scales import LABELLED_BEHAVIOURS, LATENTS, RATE_SCALE, TRAITS, Values, from_amount

#: Extroversion and politeness.
TABLE_5_CHARACTERS = ((0, 0), (0, 1), (1, 0), (1, 1), (0.5, 0.5))
PROPOSED: tuple[Kind, ...] = ("four", "five")

#: Row, then column.
Scores = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Evaluation:
    models: Mapping[Kind, CharacterModel]
    train: Ratings
    test: Ratings
    seed: int

    @classmethod
    def of(cls, weights: Path, test_ratings: Path | None, seed: int) -> "Evaluation":
        models = {kind: CharacterModel.load(weights, kind) for kind in ("baseline", *PROPOSED)}
        test = read_ratings(test_ratings or weights / TEST_RATINGS)
        return cls(models, read_ratings(weights / TRAIN_RATINGS), test, seed)

    def decoder_errors(self) -> Scores:
        """Table 3."""
        return _errors(self._decoded(), self.test.behaviours, LABELLED_BEHAVIOURS)

    def encoder_errors(self) -> Scores:
        """Table 4. Rated samples have no speech rate, so the five-behaviour encoder is given a middling one."""
        behaviours = np.c_[self.test.behaviours, np.full(len(self.test), 0.5)]
        answers = {str(kind): model.encode(behaviours) for kind, model in self.models.items()}
        return _errors({"mean": self.train.traits.mean(axis=0), **answers}, self.test.traits, TRAITS)

    def speech_rates(self) -> Scores:
        """Table 5, with instability neutral and the latent at its mean."""
        scores = {}
        for extroversion, politeness in TABLE_5_CHARACTERS:
            amount = float(self.models["five"].decode([extroversion, 0.5, politeness], np.zeros(LATENTS))[-1])
            scores[f"{extroversion}, {politeness}"] = {"amount": amount, "words/s": from_amount(amount, RATE_SCALE)}
        return scores

    def distances(self, segments: Values) -> Scores:
        """Wasserstein distances from real segments to what each decoder makes of the test ratings' traits."""
        decoded = {name: np.atleast_2d(behaviours) for name, behaviours in self._decoded().items()}
        columns = {
            name: [wasserstein_distance(made[:, at], segments[:, at]) for at in range(len(LABELLED_BEHAVIOURS))]
            for name, made in decoded.items()
        }
        return {
            row: {name: float(np.r_[column, np.mean(column)][at]) for name, column in columns.items()}
            for at, row in enumerate((*LABELLED_BEHAVIOURS, "average"))
        }

    def ablations(self, segments: Values, parts: int, steps: int) -> tuple[Scores, Scores]:
        """Figures 5 and 6: table 3's average, after training on a share of the ratings, then of the segments."""
        labelled, unlabelled = {}, {}
        shuffled = np.random.default_rng(self.seed).permutation(segments)
        for part in range(1, parts + 1):
            share = part / parts
            ratings = self.train.split(max(share, 1 / len(self.train)), self.seed)[0]
            labelled[f"{share:.0%}"] = {
                "mean": self._error(ratings.behaviours.mean(axis=0)),
                "baseline": self._retrained_error("baseline", ratings, shuffled, steps),
                "four": self._retrained_error("four", ratings, shuffled, steps),
            }
            some = shuffled[: max(round(share * len(shuffled)), 1)]
            unlabelled[f"{share:.0%}"] = {"four": self._retrained_error("four", self.train, some, steps)}
        return labelled, {share: labelled["100%"] | errors for share, errors in unlabelled.items()}

    def _retrained_error(self, kind: Kind, ratings: Ratings, segments: Values, steps: int) -> float:
        from aizuchi.models.character.training import fit

        return self._error(self._decode(fit(kind, ratings, segments, self.seed, steps)))

    def _error(self, behaviours: Values) -> float:
        return float(np.abs(behaviours - self.test.behaviours).mean())

    def _decoded(self) -> dict[str, Values]:
        decoded = {str(kind): self._decode(model) for kind, model in self.models.items()}
        return {"mean": self.train.behaviours.mean(axis=0), **decoded}

    def _decode(self, model: CharacterModel) -> Values:
        latents = np.random.default_rng(self.seed).standard_normal((len(self.test), LATENTS))
        return model.decode(self.test.traits, latents)[:, : len(LABELLED_BEHAVIOURS)]


def _errors(answers: Mapping[str, Values], truth: Values, rows: tuple[str, ...]) -> Scores:
    """Mean absolute errors, and the paired one-sided t-test of each VAE's being lower than the baseline's."""
    errors = {name: np.abs(answer - truth) for name, answer in answers.items()}
    errors = {name: np.c_[error, error.mean(axis=1)] for name, error in errors.items()}
    columns = {name: error.mean(axis=0) for name, error in errors.items()}
    for kind in PROPOSED if len(truth) > 1 else ():
        columns[f"p {kind}"] = ttest_rel(errors[kind], errors["baseline"], alternative="less").pvalue
    return {
        row: {name: float(column[at]) for name, column in columns.items()} for at, row in enumerate((*rows, "average"))
    }
