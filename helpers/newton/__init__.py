"""Newton's method for a penalised loss of linear scores.

The joint classifiers say *what* to minimise; this package finds the minimum. You can
follow the course without reading it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers.arrays import Floats
from helpers.newton.features import Features
from helpers.newton.step import Stepper

# A loss maps the n × K scores to each point's loss, its slope in each score, and
# curvatures q such that the point's second derivative is diag(q) - q qᵀ / sum(q).
Loss = Callable[[Floats], tuple[Floats, Floats, Floats]]


class Position(NamedTuple):
    """Coefficients and their scores, with the objective and the loss's shape there."""

    B: Floats
    S: Floats
    value: float
    slope: Floats
    q: Floats


class Newton:
    """Minimises Σᵢ weightᵢ · loss(scoresᵢ) + alpha/2 · ‖W‖², where scores = XW + b.

    It works on stand-in features, so that units cause no trouble. The unknowns are
    ``B``, whose first row holds the intercepts, and ``S`` holds their scores.
    """

    def __init__(self, X: Floats, weights: Floats, alpha: float, K: int) -> None:
        self.share = weights / weights.sum()
        self.features = Features(X, self.share, alpha / weights.sum())
        self.Z, self.penalty = self.features.Z, self.features.penalty[:, None]
        self.B: Floats = np.zeros((self.Z.shape[1], K))
        self.S: Floats = np.zeros((len(X), K), order="F")  # sums over classes are fast
        self.stepper = Stepper(self.Z, K)
        self.steps = 0

    def objective(self, losses: Floats, B: Floats) -> float:
        """The quantity being minimised, per unit of weight."""
        return float(self.share @ losses + np.vdot(self.penalty * B, B) / 2)

    def minimise(self, loss: Loss, tolerance: float, max_steps: int) -> bool:
        """Improve ``B`` until a step promises under ``tolerance`` of the objective.

        Return False if ``max_steps``, counted over all calls, come first.
        """
        share = self.share[:, None]
        here = self._position(loss, self.B, self.S)
        while self.steps < max_steps:
            self.steps += 1
            gradient = self.Z.T @ (share * here.slope) + self.penalty * here.B
            steepness = np.vdot(gradient, gradient) ** 0.5
            if steepness < 1e-14:  # rounding error alone
                return True
            # Where the objective is flat, a pure Newton step is endless. Damping reins
            # it in, and fades with the gradient so that the last steps are undamped.
            damping = 1e-5 * steepness
            step = self.stepper.step(share * here.q, self.penalty + damping, gradient)
            gain = -float(np.vdot(gradient, step))
            done = abs(gain) <= tolerance * abs(here.value) + 1e-12
            here = self._advance(loss, here, step, gain)
            self.B, self.S = here.B, here.S
            if done:
                return True
        return False

    def _advance(
        self, loss: Loss, here: Position, step: Floats, gain: float
    ) -> Position:
        """Take the step, halved until it pays, or doubled if it pays unusually well."""
        change = (step.T @ self.Z.T).T
        there = self._position(loss, here.B + step, here.S + change)
        # On a parabola, the objective would fall by half the gain. Far from the
        # minimum it often falls by more.
        if here.value - there.value > max(0.55 * gain, 0.01 * abs(here.value)):
            further = self._position(loss, there.B + step, there.S + change)
            return further if further.value < there.value else there
        for _ in range(40):
            if here.value - there.value >= gain / 4 - 1e-15:
                break
            step, change, gain = step / 2, change / 2, gain / 2
            there = self._position(loss, here.B + step, here.S + change)
        return there

    def _position(self, loss: Loss, B: Floats, S: Floats) -> Position:
        losses, slope, q = loss(S)
        return Position(B, S, self.objective(losses, B), slope, q)
