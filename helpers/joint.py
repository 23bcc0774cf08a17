"""Classifiers that fit all K scores together: softmax and the multiclass hinge."""

import warnings
from abc import abstractmethod
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Floats, Ints
from helpers.classifier import Classifier, ClassWeight
from helpers.losses import (
    nearest_shares,
    rounded_hinge_loss,
    shortfalls,
    softmax,
    softmax_loss,
)
from helpers.newton import Newton


class ConvergenceWarning(UserWarning):
    """A fit stopped before it reached the minimum."""


class JointClassifier(Classifier):
    """Minimises a loss summed over the points + ``alpha``/2 · ‖W‖².

    ``alpha`` is 1/C in scikit-learn's terms, or 2/C with two classes, for which it
    keeps one score where we keep two. A fit that needs more than ``max_iter`` Newton
    steps warns, and sets ``converged_`` to False.
    """

    def __init__(
        self, alpha: float = 1.0, class_weight: ClassWeight = None, max_iter: int = 500
    ) -> None:
        super().__init__(alpha, class_weight)
        self.max_iter = max_iter

    @abstractmethod
    def _minimise(self, newton: Newton, Y: Floats) -> bool:
        """Take ``newton`` to the minimum for one-hot labels Y; say if it got there."""

    def _solve(self, X: Floats, y: Ints, weights: Floats) -> tuple[Floats, Floats]:
        if not isinstance(self.max_iter, int | np.integer):
            raise ValueError(f"max_iter must be a whole number, not {self.max_iter!r}.")
        Y = np.eye(y.max() + 1).take(y, axis=1).T  # stored by columns, like the scores
        newton = Newton(X, weights, self.alpha, Y.shape[1])
        self.converged_ = self._minimise(newton, Y)
        self.n_iter_ = newton.steps
        if not self.converged_:
            warnings.warn(
                f"{type(self).__name__} did not converge in {self.max_iter} steps. "
                "Raise max_iter or alpha, or put the features on one scale.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return newton.features.original(newton.B)


class Softmax(JointClassifier):
    """Softmax regression, also called multinomial logistic regression.

    The scores become probabilities pₖ = exp(sₖ) / Σⱼ exp(sⱼ), and a point's loss is
    -log p of its true class. With ``alpha=0`` and classes that do not overlap there is
    no minimum, since larger coefficients always do better; the fit then stops when the
    loss is as good as 0.

    >>> from helpers import gaussian_classes
    >>> X, y = gaussian_classes()
    >>> Softmax().fit(X, y).predict_proba([[0.0, 0.0]]).round(1).tolist()
    [[0.9, 0.0, 0.0]]
    """

    def predict_proba(self, X: ArrayLike) -> Floats:
        """One probability per class for each row of ``X``."""
        return softmax(self.class_scores(X))[0]

    def _minimise(self, newton: Newton, Y: Floats) -> bool:
        return newton.minimise(softmax_loss, [Y], 1e-8, self.max_iter)


class MulticlassHinge(JointClassifier):
    """The Crammer-Singer support vector machine.

    The true class should beat every rival's score by 1. A point's loss is its worst
    shortfall: max(0, 1 + the best rival's score - the true class's score).

    >>> from helpers import gaussian_classes
    >>> X, y = gaussian_classes(centers=[(0, 0), (5, 0), (10, 0)])
    >>> MulticlassHinge().fit(X, y).score(X, y)
    1.0
    """

    def _minimise(self, newton: Newton, Y: Floats) -> bool:
        # Newton's method needs a smooth loss, and a maximum has corners. So round them
        # off, solve, and repeat with sharper corners (the method of multipliers).
        n, d = newton.Z.shape
        P, rounding = Y, 10.0 + 100 * min(d / n, 1)  # wide data starts rounder
        tolerance, last_gap = 1e-2, np.inf
        while True:
            loss = partial(rounded_hinge_loss, rounding=rounding)
            if newton.steps:  # one step on the guess that the same classes share blame
                newton.minimise(partial(loss, same=True), [Y, P], np.inf, self.max_iter)
            if not newton.minimise(loss, [Y, P], tolerance, self.max_iter):
                return False
            V = shortfalls(newton.scores(newton.B), Y)
            P = nearest_shares(P + V / rounding)
            # If this round was solved closely, the hinge objective is within `gap` of
            # its minimum.
            value, B = _best_stretch(newton, V.max(axis=1))
            gap = value - newton.objective((P * V).sum(axis=1), newton.B)
            gap /= value + 1e-4  # as a share of the objective, which may be 0
            if gap <= 1e-6 and tolerance <= 1e-8:
                newton.B = B
                return True
            if gap > last_gap / 30:
                rounding = max(rounding / 3, 1e-5)
            tolerance, last_gap = min(tolerance, gap**2 / 100), gap


def _best_stretch(newton: Newton, losses: Floats) -> tuple[float, Floats]:
    """The hinge objective and its coefficients, stretched if that is better.

    When every point is on the right side, larger scores bring all the losses to 0.
    """
    value, margin = newton.objective(losses, newton.B), 1 - losses.max()
    if margin > 0:
        stretched = newton.objective(0 * losses, newton.B / margin)
        if stretched < value:
            return stretched, newton.B / margin
    return value, newton.B
