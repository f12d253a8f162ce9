"""Model-labelled ratings: the experiment of section 4.1, simulated from the table in effects.csv. Nobody listened."""

from pathlib import Path

import numpy as np

from aizuchi.models.character.ratings import POINTS, Ratings
from aizuchi.models.character.scales import LABELLED_BEHAVIOURS, PAUSE_SCALE_MS, TRAITS, to_amount
from aizuchi.models.tables import Table

EFFECTS = Path(__file__).with_name("effects.csv")
SOURCE = "model-labelled"
STANDARD = {
    "utterance_amount": 0.5,
    "backchannel": 0.5,
    "filler": 0.25,
    "switching_pause": to_amount(500, PAUSE_SCALE_MS),
}
#: The paper has 46 listeners and 16 samples: here, each of the eight conditions twice.
RATINGS_PER_CONDITION = 92
NOISE_POINTS = 1.0


def model_labelled_ratings(seed: int = 0) -> Ratings:
    (_, _, *standard), *conditions = Table(EFFECTS, ["behaviour", "amount", *TRAITS])
    samples = [STANDARD | {behaviour: float(amount)} for behaviour, amount, *_ in conditions]
    behaviours = np.array([[sample[name] for name in LABELLED_BEHAVIOURS] for sample in samples])
    means = np.array(standard, float) + np.array([effects for _, _, *effects in conditions], float)
    points = np.random.default_rng(seed).normal(means.repeat(RATINGS_PER_CONDITION, axis=0), NOISE_POINTS)
    return Ratings(behaviours.repeat(RATINGS_PER_CONDITION, axis=0), np.interp(points, POINTS, (0, 1)), SOURCE)
