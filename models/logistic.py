"""Logistic regression that can start from an earlier model: with an offset, and a pull towards earlier weights."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from aizuchi.models.prosody import Floats


def sigmoid(logit: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(logit / 2)


def fit_logistic(
    features: Any, labels: ArrayLike, penalty: Floats | float, prior: Floats | float = 0.0, offset: Floats | float = 0.0
) -> Floats:
    """Minimises cross entropy plus `penalty / 2 * (weights - prior) ** 2`. `features` is dense or sparse."""
    from scipy.optimize import minimize

    target = np.asarray(labels, float)
    # Rare and common columns converge together once each is scaled by its curvature.
    scale = 1 / np.sqrt(0.1 * (features * features).sum(axis=0) + penalty)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        change = scaled * scale
        logit = features @ (prior + change) + offset
        value = (np.logaddexp(0, logit) - target * logit).sum() + (penalty * change**2).sum() / 2
        return value, ((sigmoid(logit) - target) @ features + penalty * change) * scale

    found = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 80, "ftol": 1e-7})
    return np.asarray(prior + found.x * scale)
