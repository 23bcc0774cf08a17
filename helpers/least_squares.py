"""Classifiers made of least-squares fits: one-vs-rest and one-vs-one."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Floats, Ints
from helpers.classifier import Classifier
from helpers.ridge import from_sums, ridge
from helpers.sums import Sums


class OneVsRest(Classifier):
    """One regression per class: target 1 for its points and 0 for all the rest.

    Minimises the summed squared error + ``alpha`` · ‖W‖². The largest output wins.

    >>> from helpers import gaussian_classes
    >>> X, y = gaussian_classes()
    >>> OneVsRest().fit(X, y).score(X, y)
    0.9
    """

    def _solve(self, X: Floats, y: Ints, weights: Floats) -> tuple[Floats, Floats]:
        one_hot = np.eye(y.max() + 1).take(y, axis=0)
        return ridge(X, one_hot, weights, self.alpha)


class OneVsOne(Classifier):
    """One regression per pair of classes, fitted on those two classes alone.

    For the pair (j, k) with j < k, the target is -1 for class j and +1 for class k,
    and the fit minimises the summed squared error + ``alpha`` · ‖w‖². Its output is
    the pair's *margin*, whose sign casts one vote. The class with the most votes
    wins, and a tie goes to the larger summed margin. ``coef_`` has one row per pair,
    in the order (0, 1), (0, 2), ..., (1, 2), ...

    >>> from helpers import gaussian_classes
    >>> X, y = gaussian_classes()
    >>> OneVsOne().fit(X, y).votes([[0.0, 0.0]]).tolist()
    [[2, 0, 1]]
    """

    def _solve(self, X: Floats, y: Ints, weights: Floats) -> tuple[Floats, Floats]:
        members = [np.flatnonzero(y == k) for k in range(y.max() + 1)]

        @cache
        def sums(k: int) -> Sums:
            """Class k's sums for the target +1. They serve every pair that it is in."""
            rows = members[k]
            return Sums.of(X.take(rows, axis=0), np.ones((len(rows), 1)), weights[rows])

        def fit_pair(j: int, k: int) -> tuple[Floats, Floats]:
            # With many features and few points, the sums are larger than the data.
            if X.shape[1] < 2 * min(len(members[j]), len(members[k])):
                pooled = replace(sums(j), y_mean=-np.ones(1)) + sums(k)
                if fit := from_sums(pooled, self.alpha):
                    return fit
            rows = np.concatenate([members[j], members[k]])
            target = np.where(y[rows, None] == k, 1.0, -1.0)
            return ridge(X[rows], target, weights[rows], self.alpha)

        fits = [fit_pair(j, k) for j, k in combinations(range(len(members)), 2)]
        return np.hstack([w for w, _ in fits]), np.hstack([b for _, b in fits])

    def margins(self, X: ArrayLike) -> Floats:
        """One column per pair (j, k): positive favours k and negative favours j."""
        return self._linear_scores(X)

    def votes(self, X: ArrayLike) -> Ints:
        """One column per class: how many of its pairs the class wins."""
        return self._tally(X)[0]

    def class_scores(self, X: ArrayLike) -> Floats:
        """Each class's votes, plus a fraction that grows with its summed margin."""
        votes, summed = self._tally(X)
        # The fraction stays within ±1/3, so it settles ties but never outweighs a vote.
        return votes + summed / (3 * (1 + np.abs(summed)))

    def _tally(self, X: ArrayLike) -> tuple[Ints, Floats]:
        margins = self.margins(X).T.copy()
        K = len(self.classes_)
        votes = np.zeros((K, margins.shape[1]), dtype=np.int64)
        summed = np.zeros(votes.shape)
        for (j, k), margin in zip(combinations(range(K), 2), margins, strict=True):
            votes[k] += margin > 0
            votes[j] += margin <= 0
            summed[k] += margin
            summed[j] -= margin
        return votes.T, summed.T
