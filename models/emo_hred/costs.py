"""What training minimises (equations 5 and 6), and perplexity."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aizuchi.models.archive import Floats
from aizuchi.models.emo_hred.examples import Example, batches
from aizuchi.models.emo_hred.network import EmoHred, Pass
from aizuchi.models.emo_hred.storage import TRACE_SAMPLES

ALPHA_AT_START, ALPHA_AT_END = 0.7, 0.3
SURE_WORDS = 500
TEACHER_SHARE = 0.8


def alpha(progress: float) -> float:
    """The decaying weight of equation 6, as `progress` runs from 0 to 1. The paper gives no schedule."""
    return float(ALPHA_AT_START * (ALPHA_AT_END / ALPHA_AT_START) ** progress)


def emotion_target(trace: Floats, random: np.random.Generator) -> Floats:
    """100 samples, with replacement, of a turn's valence trace and then of its arousal trace, moved into 0 to 1."""
    drawn = np.take_along_axis(trace, random.integers(trace.shape[1], size=(2, TRACE_SAMPLES)), axis=1)
    return np.asarray((drawn.ravel() + 1) / 2, np.float32)


def emotion_cost(network: EmoHred, result: Pass, random: np.random.Generator) -> Tensor | None:
    """Equation 5, with its sign put right: binary cross entropy."""
    targets = {
        row: emotion_target(line.trace, random) for row, line in enumerate(result.lines) if line.trace is not None
    }
    if result.h_emo is None or not targets:
        return None
    logits = network.emotion_head(result.h_emo[list(targets)])
    return functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(np.stack(list(targets.values()))))


def utterance_cost(network: EmoHred, result: Pass) -> Tensor:
    """Negative log-likelihood a word.

    The softmax's sum is exact over the batch's own words and the commonest ones. Each other word is drawn with a chance
    that falls with its rank and is weighted up to match, which leaves the sum unbiased at a sixth of the cost.
    """
    ranks = torch.arange(1, network.sizes.words + 1, device=result.targets.device)
    chance = (SURE_WORDS / ranks).pow(1.3).clamp(max=1)
    words, weights = _wanted(result)
    chance[words] = chance[result.words_read] = 1
    drawn = torch.rand_like(chance) < chance
    logits = network.logits(result.outputs, drawn.nonzero()[:, 0], -chance[drawn].log())
    return (weights * _surprise(result, logits, words, (drawn.cumsum(0) - 1)[words])).sum(dim=1).mean()


def _wanted(result: Pass) -> tuple[Tensor, Tensor]:
    """For each place in the replies, the words to learn and their weights: the one said, and a teacher's hints."""
    said = result.targets[:, None]
    hinted = [line.hints for line in result.replies if line.hints is not None]
    if not hinted:
        return said, torch.ones_like(said)
    none = np.zeros_like(hinted[0][0])
    rows = [np.tile(none, (len(line.words) + 1, 1)) if line.hints is None else line.hints for line in result.replies]
    hints = np.concatenate(rows)[result.order.cpu().numpy()]
    words = torch.as_tensor(hints["word"].astype(np.int64), device=said.device)
    weights = TEACHER_SHARE * torch.as_tensor(hints["chance"].astype(np.float32), device=said.device)
    return torch.cat([said, words], dim=1), torch.cat([1 - weights.sum(dim=1, keepdim=True), weights], dim=1)


def _surprise(result: Pass, logits: Tensor, words: Tensor, columns: Tensor) -> Tensor:
    """The negative log-likelihood of `words`, whose logits are in `columns`. One softmax covers writing and copying."""
    written = logits.log_softmax(dim=1, dtype=torch.float32).gather(1, columns)
    if result.copies is None:
        return -written
    copies, recalled = result.copies
    odds = (copies - logits.gather(1, columns[:, :1]) + written[:, :1]).exp()
    copied = ((words[:, :, None] == recalled[:, None]).to(logits) @ odds[:, :, None])[:, :, 0]
    return odds.sum(dim=1, keepdim=True).log1p() - (written.exp() + copied + 1e-20).log()


def cost(network: EmoHred, batch: Sequence[Example], progress: float, random: np.random.Generator) -> Tensor:
    result = network(batch)
    cost_utt = utterance_cost(network, result)
    cost_emo = emotion_cost(network, result, random)
    if cost_emo is None:
        return cost_utt
    return alpha(progress) * cost_emo + (1 - alpha(progress)) * cost_utt  # Equation 6.


@torch.no_grad()
def perplexity(network: EmoHred, examples: Sequence[Example]) -> float:
    """Over every word, mark and end of the replies, with the full softmax."""
    network.eval()
    total, count, every_word = 0.0, 0, torch.arange(network.sizes.words, device=network.embedding.device)
    for batch in batches(examples, 3000):
        result = network(batch)
        said = result.targets[:, None]
        total += _surprise(result, network.logits(result.outputs, every_word), said, said).sum().item()
        count += len(result.targets)
    return math.exp(total / count)
