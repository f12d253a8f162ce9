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
    chance[result.targets] = chance[result.words_read] = 1
    drawn = torch.rand_like(chance) < chance
    logits = network.logits(result.outputs, drawn.nonzero()[:, 0]) - chance[drawn].log()
    return functional.cross_entropy(logits, (drawn.cumsum(0) - 1)[result.targets])


def meaning_cost(network: EmoHred, result: Pass) -> Tensor | float:
    """Not in the paper: h_utt learns to point where a sentence encoder does, which replies alone teach it slowly."""
    meanings = {row: line.meaning for row, line in enumerate(result.lines) if line.meaning is not None}
    if not meanings:
        return 0.0
    guesses = network.meaning_head(result.h_utt[list(meanings)])
    return 1 - functional.cosine_similarity(guesses, guesses.new_tensor(np.stack(list(meanings.values())))).mean()


def cost(network: EmoHred, batch: Sequence[Example], progress: float, random: np.random.Generator) -> Tensor:
    result = network(batch)
    cost_utt = utterance_cost(network, result) + meaning_cost(network, result)
    cost_emo = emotion_cost(network, result, random)
    if cost_emo is None:
        return cost_utt
    return alpha(progress) * cost_emo + (1 - alpha(progress)) * cost_utt  # Equation 6.


@torch.no_grad()
def perplexity(network: EmoHred, examples: Sequence[Example]) -> float:
    """Over every word, mark and end of the replies, with the full softmax."""
    network.eval()
    total, count = 0.0, 0
    for batch in batches(examples, 3000):
        result = network(batch)
        total += functional.cross_entropy(network.logits(result.outputs), result.targets, reduction="sum").item()
        count += len(result.targets)
    return math.exp(total / count)
