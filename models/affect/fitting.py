"""Training shared by the small models that read a sentence vector and a bag of n-grams."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional


def sum_bags(table: Tensor, bags: Sequence[Sequence[int]]) -> Tensor:
    """Each bag's rows of `table`, summed and divided by the root of their number."""
    lengths = torch.tensor([len(bag) for bag in bags])
    slots = torch.tensor(list(chain.from_iterable(bags)))
    return functional.embedding_bag(slots, table, lengths.cumsum(0) - lengths, mode="sum") / lengths[:, None].sqrt()


def fit(
    tables: Sequence[Tensor], cost: Callable[[list[int]], Tensor], rows: int, epochs: int, rate: float, decay: float
) -> None:
    """Minimise `cost` of batches of row numbers with AdamW, at a rate that falls to nothing."""
    random = np.random.default_rng(0)
    batches = [batch for _ in range(epochs) for batch in np.array_split(random.permutation(rows), rows // 256 + 1)]
    optimiser = torch.optim.AdamW([table.requires_grad_() for table in tables], weight_decay=decay, fused=True)
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = rate * (1 - step / len(batches))
        optimiser.zero_grad()
        torch.autograd.backward(cost(batch.tolist()))
        optimiser.step()
