"""Newton's method for a penalised loss of linear scores.

The joint classifiers say *what* to minimise; this package finds the minimum. You can
follow the course without reading it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from helpers.arrays import BLOCK, Floats
from helpers.newton.features import Features
from helpers.newton.step import Stepper

# A loss maps some points' scores, and their rows of any other arrays, to each point's
# loss, its slope in each score, and curvatures q such that the point's second
# derivative is diag(q) - q qᵀ / sum(q).
Loss = Callable[..., tuple[Floats, Floats, Floats]]


class Position(NamedTuple):
    """Coefficients, with the objective, its gradient and the weighted q there."""

    B: Floats
    value: float
    gradient: Floats
    q: Floats


class Newton:
    """Minimises Σᵢ weightᵢ · loss(scoresᵢ) + alpha/2 · ‖W‖², where scores = XW + b.

    It works on stand-in features, so that units cause no trouble. The unknowns are
    ``B``, whose first row holds the intercepts.
    """

    def __init__(self, X: Floats, weights: Floats, alpha: float, K: int) -> None:
        self.share = weights / weights.sum()
        self.features = Features(X, self.share, alpha / weights.sum())
        self.Z, self.penalty = self.features.Z, self.features.penalty[:, None]
        self.B: Floats = np.zeros((self.Z.shape[1], K))
        self.stepper = Stepper(self.Z, K)
        self.steps = 0

    def scores(self, B: Floats, rows: slice = slice(None)) -> Floats:
        """Z @ B, stored column by column, which makes sums over classes fast."""
        return (B.T @ self.Z[rows].T).T

    def objective(self, losses: Floats, B: Floats) -> float:
        """The quantity being minimised, per unit of weight."""
        return float(self.share @ losses + np.vdot(self.penalty * B, B) / 2)

    def minimise(
        self, loss: Loss, arrays: list[Floats], tolerance: float, max_steps: int
    ) -> bool:
        """Improve ``B`` until a step promises under ``tolerance`` of the objective.

        Return False if ``max_steps``, counted over all calls, come first.
        """
        at = partial(self._position, loss, arrays)
        here = at(self.B)
        while self.steps < max_steps:
            self.steps += 1
            steepness = np.vdot(here.gradient, here.gradient) ** 0.5
            if steepness < 1e-14:  # rounding error alone
                return True
            # Where the objective is flat, a pure Newton step is endless. Damping reins
            # it in, and fades with the gradient so that the last steps are undamped.
            diagonal = self.penalty + 1e-5 * steepness
            step = self.stepper.step(here.q, diagonal, here.gradient)
            gain = -float(np.vdot(here.gradient, step))
            done = abs(gain) <= tolerance * abs(here.value) + 1e-12
            here = _advance(at, here, step, gain)
            self.B = here.B
            if done:
                return True
        return False

    def _position(self, loss: Loss, arrays: list[Floats], B: Floats) -> Position:
        n, K = len(self.Z), B.shape[1]
        losses, q, gradient = np.empty(n), np.empty((n, K), order="F"), self.penalty * B
        for start in range(0, n, BLOCK):
            rows = slice(start, start + BLOCK)
            given = [array[rows] for array in arrays]
            losses[rows], slope, curvature = loss(self.scores(B, rows), *given)
            share = self.share[rows, None]
            gradient += self.Z[rows].T @ (share * slope)
            q[rows] = share * curvature
        return Position(B, self.objective(losses, B), gradient, q)


def _advance(
    at: Callable[[Floats], Position], here: Position, step: Floats, gain: float
) -> Position:
    """Take the step, halved until it pays, or doubled if it pays unusually well."""
    there = at(here.B + step)
    # On a parabola, the objective would fall by half the gain. Far from the minimum it
    # often falls by more.
    if here.value - there.value > max(0.55 * gain, 0.01 * abs(here.value)):
        further = at(there.B + step)
        return further if further.value < there.value else there
    for _ in range(40):
        if here.value - there.value >= gain / 4 - 1e-15:
            break
        step, gain = step / 2, gain / 2
        there = at(here.B + step)
    return there
