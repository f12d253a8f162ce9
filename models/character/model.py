"""A trained network, run with numpy: it is so small that sessions need neither torch nor ONNX for it."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.character.scales import BEHAVIOURS, LATENTS, TRAITS, Values

SHIPPED = Path(__file__).with_name("weights")
TRAIN_RATINGS, TEST_RATINGS = "train_ratings.csv", "test_ratings.csv"
FORMAT = "character 1"
HIDDEN = (32, 32, 32)
LAYERS = len(HIDDEN) + 1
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
        write_archive(weights_file(folder, self.kind), FORMAT, {}, self.weights)

    @classmethod
    def load(cls, folder: Path | None = None, kind: Kind = "five") -> "CharacterModel":
        return cls(kind, read_archive(weights_file(folder, kind), FORMAT, _shapes(kind))[1])

    def _run(self, half: str, values: Values) -> Values:
        for layer in range(LAYERS):
            values = values @ self.weights[f"{half}.{layer}.weight"].T + self.weights[f"{half}.{layer}.bias"]
            if layer < LAYERS - 1:
                values = np.tanh(values)
        return np.asarray(1 / (1 + np.exp(-values)))


def _shapes(kind: Kind) -> dict[str, tuple[int, ...]]:
    behaviours, latents, _ = KINDS[kind]
    ends = {"encoder": (behaviours, len(TRAITS) + 2 * latents), "decoder": (len(TRAITS) + latents, behaviours)}
    shapes: dict[str, tuple[int, ...]] = {}
    for half, (first, last) in ends.items():
        for layer, (inputs, outputs) in enumerate(pairwise((first, *HIDDEN, last))):
            shapes |= {f"{half}.{layer}.weight": (outputs, inputs), f"{half}.{layer}.bias": (outputs,)}
    return shapes


def weights_file(folder: Path | None, kind: Kind) -> Path:
    return (folder or SHIPPED) / f"{kind}.npz"
