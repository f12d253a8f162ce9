"""The VAE of figure 3 with its losses, and the supervised baseline of section 6."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from aizuchi.models.character.model import HIDDEN
from aizuchi.models.character.scales import LABELLED_BEHAVIOURS, TRAITS


class Network(nn.Module):
    """With no latents, and trained with no corpus, it is the baseline: an encoder and a decoder that never meet."""

    def __init__(self, behaviours: int, latents: int) -> None:
        super().__init__()
        self.latents = latents
        self.encoder = _layers(behaviours, len(TRAITS) + 2 * latents)
        self.decoder = _layers(len(TRAITS) + latents, behaviours)

    def encode(self, behaviours: Tensor) -> list[Tensor]:
        """The traits' logits, and the latents' means and log variances."""
        return list(torch.split(_run(self.encoder, behaviours), [len(TRAITS), self.latents, self.latents], dim=1))

    def decode(self, traits: Tensor, latent: Tensor) -> Tensor:
        """The behaviours' logits."""
        return _run(self.decoder, torch.cat([traits, latent], dim=1))

    def encoder_loss(self, behaviours: Tensor, traits: Tensor) -> Tensor:
        """Equation 1."""
        return _cross_entropy(self.encode(behaviours)[0], traits)

    def decoder_loss(self, behaviours: Tensor, traits: Tensor) -> Tensor:
        """Equation 2. Speech rate has no label, so it is left out (section 5.2)."""
        labelled = len(LABELLED_BEHAVIOURS)
        logits = self.decode(traits, torch.randn(len(traits), self.latents))
        return _cross_entropy(logits[:, :labelled], behaviours[:, :labelled])

    def reconstruction_loss(self, behaviours: Tensor) -> Tensor:
        """Equation 3, with the divergence added: the paper's minus sign would reward it."""
        traits, mean, log_variance = self.encode(behaviours)
        latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        divergence = (mean**2 + log_variance.exp() - log_variance - 1).sum(dim=1).mean() / 2
        return _cross_entropy(self.decode(traits.sigmoid(), latent), behaviours) + divergence

    def loss(self, behaviours: Tensor, traits: Tensor, unlabelled: Tensor, weight: float) -> Tensor:
        """Equation 4, where `weight` is lambda."""
        supervised = self.encoder_loss(behaviours, traits) + self.decoder_loss(behaviours, traits)
        return (1 - weight) * supervised + weight * self.reconstruction_loss(unlabelled) if weight else supervised


def _layers(inputs: int, outputs: int) -> nn.ModuleList:
    return nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise((inputs, *HIDDEN, outputs)))


def _run(layers: nn.ModuleList, values: Tensor) -> Tensor:
    *hidden, last = layers
    for layer in hidden:
        values = layer(values).tanh()
    logits: Tensor = last(values)
    return logits


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="sum") / len(targets)
