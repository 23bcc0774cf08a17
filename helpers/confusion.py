"""The confusion matrix, and the metrics that are read from it."""

from collections.abc import Iterable
from copy import copy
from functools import partial
from typing import Any, Literal, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from helpers import metrics, summaries
from helpers.arrays import Floats, Ints
from helpers.grouped import Grouped
from helpers.inputs import check_choice, count_matrix, group_codes, paired_codes
from helpers.intervals import Independent, Sampling
from helpers.labels import display_names
from helpers.metrics import AVERAGES, Average, Metric, Tally, divide
from helpers.tables import Table

OVERALL = {
    "accuracy": metrics.accuracy,
    "balanced_accuracy": metrics.balanced_accuracy,
    "kappa": metrics.kappa,
    "mcc": metrics.mcc,
}
SAME_AS_ACCURACY = {
    ("accuracy", None),
    ("recall", "weighted"),
    *((metric, "micro") for metric in ("precision", "recall", "f1")),
}


class ConfusionMatrix:
    """Counts of samples by true class (rows) and predicted class (columns).

    ``labels`` are the values in the data, and ``names`` what tables and figures call
    them (a list in the same order, or a dict by label). A metric that comes to 0/0 is
    NaN.

    >>> cm = ConfusionMatrix([[30, 10], [5, 55]], labels=["high", "normal"])
    >>> cm
    Rows: true class. Columns: predicted class.
    true \\ predicted  high  normal  total
    high                30      10     40
    normal               5      55     60
    >>> cm.accuracy, cm.recall.round(3).tolist()
    (0.85, [0.75, 0.917])
    """

    def __init__(
        self,
        counts: ArrayLike,
        labels: ArrayLike | None = None,
        names: Iterable[Any] | None = None,
    ) -> None:
        self.counts, self.labels = count_matrix(counts, labels)
        self.names = display_names(names, self.labels)
        self._tally = Tally(self.tp, self.support, self.predicted)
        self.sampling: Sampling = Independent(self._tally, self.counts)

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        labels: ArrayLike | None = None,
        names: Iterable[Any] | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Count the pairs (true, predicted). ``labels`` fixes the classes, in order.

        ``groups`` says which patient or batch each sample is from, for ``interval``.

        >>> ConfusionMatrix.from_predictions([0, 0, 1], [0, 1, 1]).counts.tolist()
        [[1, 1], [0, 1]]
        """
        classes, row, column = paired_codes(y_true, y_pred, labels)
        K = len(classes)
        counts = np.bincount(row * K + column, minlength=K * K).reshape(K, K)
        cm = cls(counts, classes, names)
        if groups is not None:
            cm.sampling = Grouped(cm._tally, row, column, group_codes(groups, y_true))
        return cm

    # Totals, and each class's own 2 × 2 table: that class against all the rest.

    @property
    def total(self) -> int:
        """The number of samples."""
        return int(self.counts.sum())

    @property
    def support(self) -> Ints:
        """How many samples each class has: the row sums."""
        return self.counts.sum(axis=1)

    @property
    def predicted(self) -> Ints:
        """How often each class is predicted: the column sums."""
        return self.counts.sum(axis=0)

    @property
    def tp(self) -> Ints:
        """True positives: the diagonal."""
        return self.counts.diagonal()

    @property
    def fn(self) -> Ints:
        """False negatives: the rest of the class's row."""
        return self._tally.fn

    @property
    def fp(self) -> Ints:
        """False positives: the rest of the class's column."""
        return self._tally.fp

    @property
    def tn(self) -> Ints:
        """True negatives: everything outside the class's row and column."""
        return self._tally.tn

    def normalized(self, by: Literal["true", "predicted"] = "true") -> Floats:
        """Divide each row (``"true"``) or each column (``"predicted"``) by its sum."""
        check_choice("by", by, ["true", "predicted"])
        sums = self.support[:, None] if by == "true" else self.predicted
        return divide(self.counts, sums)

    # One value per class.

    def fraction(self, metric: Metric) -> tuple[Ints, Ints]:
        """The counts behind a metric: its numerator and its denominator."""
        top, bottom = metrics.fraction(self._tally, metric)
        return top.copy(), bottom.copy()

    @property
    def precision(self) -> Floats:
        """Of the samples predicted as the class, the share that belong to it."""
        return divide(*self.fraction("precision"))

    @property
    def recall(self) -> Floats:
        """Of the samples in the class, the share that were found."""
        return divide(*self.fraction("recall"))

    @property
    def specificity(self) -> Floats:
        """Of the samples outside the class, the share that were kept out."""
        return divide(*self.fraction("specificity"))

    @property
    def f1(self) -> Floats:
        """The harmonic mean of precision and recall."""
        return divide(*self.fraction("f1"))

    # One value for the whole matrix.

    def average(self, metric: Metric, how: Average = "macro") -> float:
        """Average a metric: equally, by class size, or by pooling the counts first.

        A class that is neither present nor predicted is left out. For any other, an
        undefined precision or recall counts as 0, so that ignoring a class never
        pays; an undefined specificity is left out.
        """
        return float(metrics.average(self._tally, metric, how))

    @property
    def accuracy(self) -> float:
        """The share of all samples that lie on the diagonal."""
        return float(metrics.accuracy(self._tally))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have samples."""
        return float(metrics.balanced_accuracy(self._tally))

    @property
    def majority_baseline(self) -> float:
        """The accuracy of always predicting the largest class."""
        return int(self.support.max()) / self.total

    @property
    def kappa(self) -> float:
        """Cohen's kappa: how far accuracy has come on the way from chance to 1."""
        return float(metrics.kappa(self._tally))

    @property
    def mcc(self) -> float:
        """The Matthews correlation between the true and the predicted class."""
        return float(metrics.mcc(self._tally))

    # How sure is that number?

    @property
    def n_groups(self) -> int | None:
        """How many groups the intervals rest on; None if they rest on the samples."""
        return self.sampling.G if isinstance(self.sampling, Grouped) else None

    def interval(
        self, metric: str, average: Average | None = None, level: float = 0.95
    ) -> tuple[Any, Any]:
        """A confidence interval ``(low, high)`` for any metric, named as its attribute.

        A per-class metric gives two arrays, or two numbers with an ``average``. The
        same counts always give the same interval. It allows for the luck of which
        samples were tested, and not for the luck of the training set. It takes the
        samples to be independent, unless ``from_predictions`` was given ``groups``.

        >>> cm = ConfusionMatrix([[35, 5], [0, 8]])
        >>> low, high = cm.interval("recall")
        >>> low.round(3).tolist(), high.round(3).tolist()
        ([0.732, 0.631], [0.958, 1.0])
        >>> [round(end, 1) for end in cm.interval("f1", "macro")]
        [0.7, 1.0]
        """
        check_choice("metric", metric, [*summaries.METRICS, *OVERALL])
        check_choice("average", average, [None, *AVERAGES])
        if metric in OVERALL and average:
            raise ValueError(f"{metric} is one number already, so takes no average.")
        each = cast(Metric, metric)
        if metric not in OVERALL and not average:
            return self.sampling.per_class(each, level)
        if (metric, average) in SAME_AS_ACCURACY:
            return self.sampling.accuracy(level)
        score = (
            partial(metrics.average, metric=each, how=average)
            if average
            else OVERALL[metric]
        )
        ends = self.sampling.overall(score, level)
        return tuple(np.clip(ends, -1 if metric in ("kappa", "mcc") else 0, 1).tolist())

    # Display.

    def renamed(self, names: Iterable[Any]) -> Self:
        """The same matrix, with other names for its classes."""
        twin = copy(self)
        twin.names = display_names(names, self.labels)
        return twin

    def report(self) -> Table:
        """A table of the per-class metrics and their averages."""
        return summaries.metrics_table(self)

    def __repr__(self) -> str:
        return repr(summaries.counts_table(self))

    def _repr_html_(self) -> str:
        return summaries.counts_table(self)._repr_html_()
