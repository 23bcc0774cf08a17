"""What the joint classifiers minimise, written without their code, to judge any fit."""

from typing import Any

import numpy as np
from scipy.special import logsumexp

from helpers.arrays import Floats, Ints


def objective(
    model: Any, X: Floats, y: Ints, weights: Floats, alpha: float, hinge: bool
) -> float:
    W, b = model.coef_, model.intercept_
    if len(W) == 1:  # scikit-learn keeps one score for two classes
        W, b = np.vstack([-W, W]) / 2, np.hstack([-b, b]) / 2
    S = X @ W.T + b
    S -= S[np.arange(len(y)), y][:, None]
    losses = (S + 1 - np.eye(len(W))[y]).max(axis=1) if hinge else logsumexp(S, axis=1)
    return weights @ losses + alpha / 2 * np.sum(W**2)
