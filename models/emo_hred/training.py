"""The loop that both pre-training and fine-tuning use. A run that is killed goes on from its last checkpoint."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.emo_hred.costs import cost, perplexity
from aizuchi.models.emo_hred.examples import Example, Pool, batches, draw_epoch
from aizuchi.models.emo_hred.network import EmoHred

CHECKPOINT_FORMAT = "emo-hred checkpoint 1"
CHECKPOINT_EVERY_S = 60
WARM_UP_STEPS = 60
FINAL_RATE_SHARE = 0.03
FROZEN_WHEN_SELECTIVE = ("embedding", "utterance_encoder", "dialogue_encoder", "meaning")
_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    selective: bool = False
    """Leave the embeddings and the utterance and dialogue encoders as they are."""
    batch_words: int = 3000
    seed: int = 0
    bfloat16: bool = False
    """Work out the products in half precision. The weights stay in single."""


@dataclass
class Position:
    step: int = 0
    perplexities: list[float] = field(default_factory=list)
    """On the held-out examples, after each epoch."""


class Trainer:
    """Adam, at a rate that holds for half the run and then falls. What is kept is a running mean of the weights."""

    def __init__(self, network: EmoHred, schedule: Schedule, checkpoint: Path | None = None) -> None:
        for name, parameter in network.named_parameters():
            parameter.requires_grad = not (schedule.selective and name.startswith(FROZEN_WHEN_SELECTIVE))
        self.network, self.mean, self.schedule = network, copy.deepcopy(network), schedule
        self.learning = {name: value for name, value in network.named_parameters() if value.requires_grad}
        groups = [
            {"params": [value for value in self.learning.values() if value.ndim == ndim], "weight_decay": decay}
            for ndim, decay in ((1, 0.0), (2, 0.05))
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.position = Position()
        self.checkpoint = checkpoint
        if self.checkpoint and self.checkpoint.exists():
            self._restore(self.checkpoint)

    def run(
        self,
        pools: Sequence[Pool],
        held_out: Sequence[Example],
        keep: Callable[[EmoHred], None],
        every: bool = False,
    ) -> list[float]:
        """Calls `keep` after each epoch that is the best so far, or `every` one. Returns their perplexities."""
        random = np.random.default_rng(self.schedule.seed)
        epochs = [batches(draw_epoch(pools, random), self.schedule.batch_words) for _ in range(self.schedule.epochs)]
        total, scores, saved_at = sum(map(len, epochs)), self.position.perplexities, time.monotonic()
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Training", total=total)
            for index in range(len(scores), len(epochs)):
                for batch in epochs[index][self.position.step - sum(map(len, epochs[:index])) :]:
                    loss = self._learn(batch, self.position.step / total)
                    progress.update(bar, completed=self.position.step)
                    if time.monotonic() - saved_at > CHECKPOINT_EVERY_S:
                        console.print(f"Step {self.position.step} of {total}: cost {loss:.2f}")
                        self._save()
                        saved_at = time.monotonic()
                scores.append(perplexity(self.mean, held_out))
                console.print(f"Epoch {index + 1} of {len(epochs)}: held-out perplexity {scores[-1]:.2f}")
                if every or scores[-1] <= min(scores):
                    keep(self.mean)
                self._save()
        return scores

    def _learn(self, batch: Sequence[Example], progress: float) -> float:
        step = self.position.step = self.position.step + 1
        # Seeded by step, so that a resumed run ends as an unbroken one would.
        random = np.random.default_rng([self.schedule.seed, step])
        torch.manual_seed(int(random.integers(2**31)))
        share = min(1, step / WARM_UP_STEPS + 5 * progress, max(FINAL_RATE_SHARE, 2 * (1 - progress)))
        for group in self.optimiser.param_groups:
            group["lr"] = self.schedule.rate * share
        with torch.autocast(self.network.embedding.device.type, torch.bfloat16, self.schedule.bfloat16):
            loss = cost(self.network.train(), batch, progress, random)
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.learning.values(), 1.0)
        self.optimiser.step()
        with torch.no_grad():
            for mean, value in zip(self.mean.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(value, max(0.004, 8 / (step + 7)))
        return loss.item()

    def _save(self) -> None:
        if self.checkpoint is None:
            return
        tensors = {f"now/{name}": value for name, value in self.network.state_dict().items()}
        tensors |= {f"mean/{name}": value for name, value in self.mean.state_dict().items()}
        for name, value in self.learning.items():
            tensors |= {f"{key}/{name}": moment for key, moment in self.optimiser.state.get(value, {}).items()}
        arrays = {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
        write_archive(self.checkpoint, CHECKPOINT_FORMAT, {"position": asdict(self.position)}, arrays)

    def _restore(self, path: Path) -> None:
        header, arrays = read_archive(path, CHECKPOINT_FORMAT)
        tensors = {name: torch.as_tensor(array, device=self.network.embedding.device) for name, array in arrays.items()}
        for prefix, network in (("now", self.network), ("mean", self.mean)):
            network.load_state_dict({name: tensors[f"{prefix}/{name}"] for name in network.state_dict()})
        for name, value in self.learning.items():
            if f"step/{name}" in tensors:
                self.optimiser.state[value] = {key: tensors[f"{key}/{name}"] for key in _MOMENTS}
        self.position = Position(**header["position"])
