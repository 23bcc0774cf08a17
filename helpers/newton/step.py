"""Solve Hessian · step = -gradient, in the cheapest way for the shape of the data."""

import numpy as np

from helpers.arrays import Floats
from helpers.newton.hessian import Hessian, by_coefficients, by_points
from helpers.newton.iterative import conjugate_gradients

# An exact solution may cost this many multiplications; beyond it, always iterate.
EXACT_WORK = 1e10


class Stepper:
    """Finds the steps of one fit. Each tells it what the next is likely to cost."""

    def __init__(self, Z: Floats, K: int) -> None:
        self.Z = Z
        self.sample_size = max(8.0 * K * Z.shape[1], 1000)
        self.iterations = 10

    def step(self, q: Floats, diagonal: Floats, gradient: Floats) -> Floats:
        """The step for the coefficients, one column per class like ``gradient``."""
        curvature = q.sum(axis=1) - q.max(axis=1)
        diagonal = diagonal + (1e-12 * curvature.sum() + 1e-100)  # never singular
        Z, q = self._sample(q, curvature)
        step = self._solve(Hessian(Z, q, diagonal), -gradient)
        # Adding the same amount to every class's score changes no loss, so add nothing.
        return step - step.sum(axis=1, keepdims=True) / step.shape[1]

    def _sample(self, q: Floats, curvature: Floats) -> tuple[Floats, Floats]:
        """The points from which to build the Hessian, and their curvatures.

        A point with a single class in play has none: with the hinge, that is every
        point off the margin. If many remain, a sample steers as well as all of them.
        It favours the most curved, and grows with each step until it leaves none out.
        """
        size, self.sample_size = self.sample_size, 1.5 * self.sample_size
        rows = (curvature > 0).nonzero()[0]
        if len(q) == len(rows) <= size:
            return self.Z, q
        if len(rows) <= size:
            return self.Z.take(rows, axis=0), q.T.take(rows, axis=1).T
        chance = np.minimum(curvature * (size / curvature.sum()), 1)
        rows = np.diff(np.floor(chance.cumsum()), prepend=0).nonzero()[0]
        return self.Z.take(rows, axis=0), (q.T.take(rows, axis=1) / chance[rows]).T

    def _solve(self, hessian: Hessian, target: Floats) -> Floats:
        # The cost of each method in multiplications, with allowances for its overheads.
        n, unknowns = len(hessian.q), target.size
        terms = int(np.count_nonzero(hessian.q)) - n
        exact = {
            by_coefficients: (n + unknowns) * unknowns * (unknowns / 2 + 50),
            by_points: terms**2 * (terms / 2 + 200) + n**2 * len(target) / 2 + 1e6,
        }
        method = min(exact, key=exact.__getitem__)
        worth = exact[method] / (4 * n * unknowns + 2e6)  # this many iterations

        must_iterate = exact[method] > EXACT_WORK
        if must_iterate or worth > self.iterations:
            most = 500 if must_iterate else int(worth) + 1
            step, self.iterations = conjugate_gradients(hessian, target, most)
            if must_iterate or self.iterations < most:
                return step
            self.iterations *= 2  # it had not finished
        return method(hessian, target)
