"""Figure 4: every batch mixes ratings with unlabelled segments."""

import torch

from aizuchi.models.character.model import KINDS, CharacterModel, Kind
from aizuchi.models.character.network import Network
from aizuchi.models.character.ratings import Ratings
from aizuchi.models.character.scales import Values

STEPS = 1500
BATCH = 128
LEARNING_RATE = 0.01
# Each rated sample varies one behaviour. Unchecked, the decoder picks the nearest sample and never blends two.
WEIGHT_DECAY = 0.0008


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
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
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
