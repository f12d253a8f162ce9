"""Figure 4: every batch mixes ratings with unlabelled segments."""

from pathlib import Path
from typing import Any

import torch

from aizuchi.models.character.model import KINDS, STEPS, TEST_RATINGS, TRAIN_RATINGS, CharacterModel, Kind
from aizuchi.models.character.network import Network
from aizuchi.models.character.ratings import Ratings, write_ratings
from aizuchi.models.character.scales import Values

BATCH = 128
LEARNING_RATE = 0.01
# Each rated sample varies one behaviour. Unchecked, the decoder picks the nearest sample and never blends two.
WEIGHT_DECAY = 0.0045
#: Section 4.1 trains on 662 of its 736 ratings.
TRAIN_SHARE = 0.9


def train_all(ratings: Ratings, segments: Values, out: Path, seed: int, steps: int, start: Path | None) -> None:
    """Both VAEs and the baseline, with the ratings that they saw and those held out from them."""
    starts = {kind: CharacterModel.load(start, kind) for kind in KINDS} if start else {}
    seen, held_out = ratings.split(TRAIN_SHARE, seed)
    for kind in KINDS:
        fit(kind, seen, segments, seed, steps, starts.get(kind)).save(out)
    write_ratings(out / TRAIN_RATINGS, seen)
    write_ratings(out / TEST_RATINGS, held_out)


def fit(
    kind: Kind,
    ratings: Ratings,
    segments: Values,
    seed: int = 0,
    steps: int = STEPS,
    start: CharacterModel | None = None,
) -> CharacterModel:
    """Train from random weights, or on from `start`."""
    torch.manual_seed(seed)
    width, latents, weight = KINDS[kind]
    network = Network(width, latents)
    if start:
        network.load_state_dict({name: torch.tensor(values) for name, values in start.weights.items()})
    behaviours, traits, corpus = (
        torch.tensor(values, dtype=torch.float32)
        for values in (ratings.behaviours, ratings.traits, segments[:, :width])
    )
    # Decay on the decoder's last layer would drown the little that the corpus teaches it about speech rate.
    last = list(network.decoder[-1].parameters())
    decayed = [*network.encoder.parameters(), *network.decoder[:-1].parameters()]
    groups: list[dict[str, Any]] = [{"params": decayed, "weight_decay": WEIGHT_DECAY * (1 - weight)}, {"params": last}]
    optimiser = torch.optim.Adam(groups, LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        rows, unlabelled = torch.randint(len(traits), (BATCH,)), corpus[torch.randint(len(corpus), (BATCH,))]
        # A rated sample has no speech rate. It borrows a random one, which therefore says nothing about its traits.
        labelled = torch.cat([behaviours[rows], unlabelled[:, behaviours.shape[1] :]], dim=1)
        optimiser.zero_grad()
        torch.autograd.backward(network.loss(labelled, traits[rows], unlabelled, weight))
        optimiser.step()
        schedule.step()
    return CharacterModel(kind, {name: values.numpy() for name, values in network.state_dict().items()})
