"""Features that give the same fit as X, and on which Newton's method works well."""

import numpy as np

from helpers.arrays import Floats
from helpers.rounding import centre, refuse_extremes, well_conditioned, whitening


class Features:
    """A column of ones and centred, rescaled features: ``Z`` stands in for X.

    For coefficients B on them, Σⱼ ``penalty``ⱼ · ‖Bⱼ‖² equals alpha · ‖W‖² for the
    matching coefficients W on X. ``share`` holds the points' weights, summing to 1.
    """

    def __init__(self, X: Floats, share: Floats, alpha: float) -> None:
        n, d = X.shape
        Z = np.empty((n, 1 + d))
        rows, self.mean = centre(X, share, out=Z[:, 1:])
        variance = np.einsum("i,ij,ij->j", share, rows, rows)
        refuse_extremes(X, np.sqrt(variance + alpha), alpha)

        self.rows: tuple[Floats, Floats] | None = None
        if d > 2 * n and 0 < variance.sum() < 1e6 * alpha * n:
            # The best W is a mixture of the rows, so only the products between rows
            # matter. The n features of a Cholesky factor have the same products.
            L = np.linalg.cholesky(rows @ rows.T + 1e-12 * variance.sum() * np.eye(n))
            self.rows, variance = (rows, L), share @ L**2
            Z = np.column_stack([np.ones(n), L])

        scale = np.sqrt(variance + alpha)
        scale[scale == 0] = 1
        Z[:, 0] = 1
        Z *= np.append(1, 1 / scale)  # with `rows`, if that is still a view of it
        penalty = alpha / scale**2
        self.scale, self.basis = scale, None
        if d < n and penalty.min() < 1e-8:
            A = np.sqrt(share)[:, None] * rows
            if not well_conditioned(A.T @ A + np.diag(penalty)):
                # Some features (nearly) repeat others. Use uncorrelated ones, turned
                # so that the penalty is still a weighted sum of squares.
                T = whitening(A, penalty, self.mean / scale)
                penalty, turn = np.linalg.eigh(T.T * penalty @ T)
                self.basis = T @ turn
                Z = np.column_stack([np.ones(n), rows @ self.basis])
        self.Z, self.penalty = Z, np.append(0, np.maximum(penalty, 0))

    def original(self, B: Floats) -> tuple[Floats, Floats]:
        """The W and b for which XW + b = ZB."""
        W = B[1:] if self.basis is None else self.basis @ B[1:]
        W = W / self.scale[:, None]
        if self.rows:
            rows, L = self.rows
            W = rows.T @ np.linalg.solve(L.T, W)
        return W, B[0] - self.mean @ W
