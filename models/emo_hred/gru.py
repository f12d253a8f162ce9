"""A GRU over packed sequences.

torch's own has no sigmoid activation, which the emotion encoder needs, and on a CPU it sums the weights' gradient a
step at a time. Here that gradient is one product, and no work is spent on padding.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


class Packing:
    """Reorders the items of sequences laid end to end into steps: all first items, then all second items, and so on."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        sizes = np.array(lengths)
        longest_first = np.argsort(-sizes, kind="stable")
        starts = np.cumsum(sizes) - sizes
        step, rank = np.nonzero(np.arange(sizes.max())[:, None] < sizes[longest_first])
        items = starts[longest_first[rank]] + step
        self.widths: list[int] = np.bincount(step).tolist()
        self.step = torch.as_tensor(step, device=device)
        self.sequence = torch.as_tensor(longest_first[rank], device=device)
        self.order = torch.as_tensor(longest_first, device=device)
        self.items = torch.as_tensor(items, device=device)
        self.places = torch.as_tensor(np.argsort(items), device=device)
        self.lasts = self.places[torch.as_tensor(starts + sizes - 1, device=device)]

    def pad(self, packed: Tensor) -> Tensor:
        """Sequences by steps by features, with zeros after each sequence's end."""
        count, steps = len(self.order), len(self.widths)
        flat = packed.new_zeros(count * steps, packed.shape[1])
        return flat.index_copy(0, self.sequence * steps + self.step, packed).view(count, steps, -1)

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self.sequence * len(self.widths) + self.step)


class _Recurrence(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, state: Tensor, weight: Tensor, widths: list[int], sigmoid: bool) -> Tensor:
        size = state.shape[1]
        befores, states, ctx.steps = [], [], []
        for step in torch.split(inputs, widths):
            before = state[: len(step)]
            recurrent = before @ weight.T
            gates = (step[:, : 2 * size] + recurrent[:, : 2 * size]).sigmoid_()
            fresh = torch.addcmul(step[:, 2 * size :], gates[:, :size], recurrent[:, 2 * size :])
            fresh = fresh.sigmoid_() if sigmoid else fresh.mul_(2).sigmoid_().mul_(2).sub_(1)  # A faster tanh.
            state = torch.lerp(fresh, before, gates[:, size:])
            befores.append(before)
            states.append(state)
            ctx.steps.append((before, recurrent[:, 2 * size :], gates, fresh))
        ctx.save_for_backward(weight, torch.cat(befores))
        ctx.widths, ctx.sigmoid = widths, sigmoid
        return torch.cat(states)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, Tensor, None, None]:
        weight, befores = ctx.saved_tensors
        size = weight.shape[1]
        to_inputs, to_recurrent = grad.new_empty(2, len(grad), 3 * size)
        carried = grad.new_zeros(ctx.widths[0], size)
        slope = torch.ops.aten.sigmoid_backward if ctx.sigmoid else torch.ops.aten.tanh_backward
        parts = (tensor.split(ctx.widths) for tensor in (grad, to_inputs, to_recurrent))
        for saved, from_above, d_input, d_recurrent in reversed(list(zip(ctx.steps, *parts, strict=True))):
            before, recurrent, gates, fresh = saved
            d_state = carried[: len(before)] + from_above
            kept = d_state * gates[:, size:]
            d_fresh = slope(d_state - kept, fresh)
            d_gates = torch.cat([d_fresh * recurrent, d_state * (before - fresh)], dim=1)
            d_input[:, : 2 * size] = d_recurrent[:, : 2 * size] = torch.ops.aten.sigmoid_backward(d_gates, gates)
            d_input[:, 2 * size :] = d_fresh
            d_recurrent[:, 2 * size :] = d_fresh * gates[:, :size]
            carried[: len(before)] = kept.addmm_(d_recurrent, weight)
        return to_inputs, carried, to_recurrent.T @ befores, None, None


class Gru(nn.Module):
    """Cho et al.'s cell. Its gates lie in torch's order: reset, update, candidate."""

    def __init__(self, inputs: int, size: int, sigmoid: bool = False) -> None:
        super().__init__()
        self.input = nn.Linear(inputs, 3 * size)
        self.recurrent = nn.Parameter(torch.cat([nn.init.orthogonal_(torch.empty(size, size), 0.7) for _ in range(3)]))
        self.sigmoid = sigmoid

    def forward(
        self, inputs: Tensor, packing: Packing, start: Tensor | None = None, context: Tensor | None = None
    ) -> Tensor:
        """The state after each packed input. `start` and `context` (added to the gates) have a row a sequence."""
        gates = self.input(inputs)
        if context is not None:
            gates = gates + context.index_select(0, packing.sequence)
        state = inputs.new_zeros(len(packing.order), self.recurrent.shape[1]) if start is None else start[packing.order]
        weight = self.recurrent.to(gates)
        states: Tensor = _Recurrence.apply(gates, state.to(gates), weight, packing.widths, self.sigmoid)  # type: ignore[no-untyped-call]
        return states
