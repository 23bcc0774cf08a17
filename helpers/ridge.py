"""Weighted least squares with a penalty on the coefficients (ridge regression)."""

import numpy as np

from helpers.arrays import Floats
from helpers.rounding import well_conditioned, whitening
from helpers.sums import Sums, about_the_means


def ridge(X: Floats, Y: Floats, weights: Floats, alpha: float) -> tuple[Floats, Floats]:
    """The W and b that minimise Σᵢ weightᵢ · ‖Yᵢ - (Xᵢ W + b)‖² + alpha · ‖W‖²."""
    tall = X.shape[1] < len(X)
    if tall and (fit := from_sums(Sums.of(X, Y, weights), alpha)):
        return fit
    X, Y, x_mean, y_mean = about_the_means(X, Y, weights)
    if tall:
        W = _delicate(X, Y, alpha, offset=x_mean * np.sqrt(weights.sum()))
    else:
        W = _wide(X, Y, alpha)
    return W, y_mean - x_mean @ W


def from_sums(sums: Sums, alpha: float) -> tuple[Floats, Floats] | None:
    """Solve (XᵀX + alpha·I) W = XᵀY, or give None if that would lose many digits."""
    # Measure each feature by its own length, so that its units do not matter.
    length = np.sqrt(sums.xx.diagonal() + alpha)
    length[length == 0] = 1  # a constant feature gets coefficient 0
    gram = sums.xx / length / length[:, None]
    np.fill_diagonal(gram, 1)
    if not well_conditioned(gram, alpha / length.max() ** 2):
        return None
    W = np.linalg.solve(gram, sums.xy / length[:, None]) / length[:, None]
    return W, sums.y_mean - sums.x_mean @ W


def _delicate(X: Floats, Y: Floats, alpha: float, offset: Floats) -> Floats:
    """Some features (nearly) repeat others, and XᵀX cannot tell them apart.

    Change to features XT, for which XᵀX + alpha·I becomes the identity.
    """
    length = np.sqrt((X**2).sum(axis=0) + alpha)
    length[length == 0] = 1
    T = whitening(X / length, alpha / length**2, offset / length) / length[:, None]
    return T @ ((X @ T).T @ Y)


def _wide(X: Floats, Y: Floats, alpha: float) -> Floats:
    """More features than points: the same W is Xᵀ (XXᵀ + alpha·I)⁻¹ Y."""
    gram = X @ X.T
    np.fill_diagonal(gram, gram.diagonal() + alpha)
    if well_conditioned(gram, alpha):
        return X.T @ np.linalg.solve(gram, Y)
    # Work on X itself. Among the exact solutions of XW + √alpha·R = Y, the shortest
    # has the least ‖W‖² + ‖R‖², and alpha·‖R‖² is the squared error.
    A = np.hstack([X, np.sqrt(alpha) * np.eye(len(X))])
    return np.linalg.lstsq(A, Y)[0][: X.shape[1]]
