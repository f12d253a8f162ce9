"""A trained network, run with numpy: it is so small that sessions need neither torch nor ONNX for it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike

from aizuchi.models.character.scales import BEHAVIOURS, LATENTS, TRAITS, Values
from aizuchi.models.errors import UserError

SHIPPED = Path(__file__).with_name("weights")
TRAIN_RATINGS, TEST_RATINGS = "train_ratings.csv", "test_ratings.csv"
FORMAT = 1
LAYERS = 4
#: Batches of training for each network.
STEPS = 1500

Kind = Literal["five", "four", "baseline"]
#: Behaviours, latents, and the lambda of equation 4.
KINDS: dict[Kind, tuple[int, int, float]] = {
    "five": (5, LATENTS, 0.1),
    "four": (4, LATENTS, 0.8),
    "baseline": (4, 0, 0),
}


@dataclass(frozen=True)
class CharacterModel:
    kind: Kind
    #: Named as in the torch network's state.
    weights: dict[str, Values]

    @property
    def behaviours(self) -> tuple[str, ...]:
        return BEHAVIOURS[: KINDS[self.kind][0]]

    def decode(self, traits: ArrayLike, latent: Values) -> Values:
        """Control amounts for one row of traits, or for many. The baseline ignores the latent."""
        return self._run("decoder", np.concatenate([traits, latent[..., : KINDS[self.kind][1]]], axis=-1))

    def encode(self, behaviours: ArrayLike) -> Values:
        """The traits that behaviours express."""
        return self._run("encoder", np.asarray(behaviours)[..., : len(self.behaviours)])[..., : len(TRAITS)]

    def save(self, folder: Path) -> None:
        with weights_file(folder, self.kind).open("xb") as file:
            np.savez(file, allow_pickle=False, format=FORMAT, **self.weights)

    @classmethod
    def load(cls, folder: Path | None = None, kind: Kind = "five") -> "CharacterModel":
        path = weights_file(folder, kind)
        fix = "Give a folder made by `aizuchi train character`."
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise UserError(f"{path} has format {stored['format']}, and this version reads {FORMAT}. {fix}")
                model = cls(kind, {name: stored[name] for name in stored.files if name != "format"})
            trial = model.decode(model.encode(np.zeros(len(BEHAVIOURS))), np.zeros(LATENTS))
            if trial.shape != (len(model.behaviours),) or not np.isfinite(trial).all():
                raise ValueError("not a character model")
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise UserError(f"Cannot load {path}: it is missing or damaged. {fix}") from error
        return model

    def _run(self, half: str, values: Values) -> Values:
        for layer in range(LAYERS):
            values = values @ self.weights[f"{half}.{layer}.weight"].T + self.weights[f"{half}.{layer}.bias"]
            if layer < LAYERS - 1:
                values = np.tanh(values)
        return np.asarray(1 / (1 + np.exp(-values)))


def weights_file(folder: Path | None, kind: Kind) -> Path:
    return (folder or SHIPPED) / f"{kind}.npz"
