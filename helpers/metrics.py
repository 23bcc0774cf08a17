"""The formula of each metric, in terms of three numbers per class.

Classes run along the first axis. A second axis, if there is one, holds many
matrices at once, which is how ``helpers.intervals`` scores its resamples.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.arrays import Floats, Ints
from helpers.inputs import check_choice

Metric = Literal["precision", "recall", "specificity", "f1"]
Average = Literal["macro", "weighted", "micro"]
PER_CLASS: list[Metric] = list(get_args(Metric))
AVERAGES: list[Average] = list(get_args(Average))
OUTCOMES = ("TP", "FN", "FP", "TN")


@dataclass(frozen=True)
class Tally:
    """All that the metrics need of a matrix: its diagonal, row sums and column sums."""

    tp: NDArray[Any]
    support: NDArray[Any]
    predicted: NDArray[Any]

    @cached_property
    def total(self) -> NDArray[Any]:
        return self.support.sum(axis=0)

    @cached_property
    def seen(self) -> NDArray[np.bool_]:
        """Which classes are present or predicted."""
        return self.support + self.predicted > 0

    @property
    def fn(self) -> NDArray[Any]:
        return self.support - self.tp

    @property
    def fp(self) -> NDArray[Any]:
        return self.predicted - self.tp

    @property
    def tn(self) -> NDArray[Any]:
        return self.total - self.support - self.fp


def outcome_of_cells(K: int, k: int) -> Ints:
    """With class k as positive, each cell's place in ``OUTCOMES``."""
    other = np.arange(K) != k
    return 2 * other[:, None] + other


def fraction(c: Tally, metric: Metric) -> tuple[NDArray[Any], NDArray[Any]]:
    """The numerator and denominator of a metric, for each class."""
    check_choice("metric", metric, PER_CLASS)
    match metric:
        case "precision":
            return c.tp, c.predicted  # TP / (TP + FP)
        case "recall":
            return c.tp, c.support  # TP / (TP + FN)
        case "specificity":
            return c.tn, c.total - c.support  # TN / (TN + FP)
        case "f1":
            return 2 * c.tp, c.support + c.predicted  # 2 TP / (2 TP + FP + FN)


def average(c: Tally, metric: Metric, how: Average) -> Floats:
    """The average over the classes that are present or predicted."""
    check_choice("how", how, AVERAGES)
    top, bottom = fraction(c, metric)
    if how == "micro":
        return divide(_dot(top, c.seen), _dot(bottom, c.seen))
    counted = c.seen & (bottom > 0) if metric == "specificity" else c.seen
    values = top / np.where(bottom > 0, bottom, 1)  # here 0/0 counts as 0
    weights = counted * c.support if how == "weighted" else counted
    return divide(_dot(weights, values), weights.sum(axis=0))


def accuracy(c: Tally) -> Floats:
    return c.tp.sum(axis=0) / c.total


def balanced_accuracy(c: Tally) -> Floats:
    return divide(c.tp, c.support).mean(axis=0, where=c.support > 0)


def kappa(c: Tally) -> Floats:
    t, p = c.support / c.total, c.predicted / c.total
    chance = _dot(t, p)
    return divide(accuracy(c) - chance, 1 - chance)


def mcc(c: Tally) -> Floats:
    t, p = c.support / c.total, c.predicted / c.total
    spread = np.sqrt(abs((1 - _dot(t, t)) * (1 - _dot(p, p))))
    return divide(accuracy(c) - _dot(t, p), spread)


def divide(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and NaN where bottom is 0."""
    return np.divide(top, np.where(bottom, bottom, np.nan))


def _dot(a: NDArray[Any], b: NDArray[Any]) -> Floats:
    return (a * b).sum(axis=0)
