"""The two tests that the papers use."""

import math
import statistics
from collections.abc import Sequence

import mpmath  # type: ignore[import-untyped]


def binomial_p(wins: int, losses: int) -> float:
    """One-tailed and exact: the chance of this many wins or more from a fair coin."""
    count = wins + losses
    return float(sum(math.comb(count, more) for more in range(wins, count + 1)) / 2**count)


def paired_t(differences: Sequence[float]) -> tuple[float, float] | tuple[None, None]:
    """t and its two-tailed p. There is none without two differences that differ."""
    if len(differences) < 2 or (spread := statistics.stdev(differences)) < 1e-9:
        return None, None
    t = statistics.fmean(differences) / spread * math.sqrt(len(differences))
    freedom = len(differences) - 1
    return t, float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True))
