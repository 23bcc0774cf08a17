"""Compare the four strategies on one data set, by nested cross-validation."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Ints, Labels
from helpers.classifier import Classifier, ClassWeight
from helpers.confusion import ConfusionMatrix
from helpers.inputs import check_choice, feature_matrix, group_codes
from helpers.joint import MulticlassHinge, Softmax
from helpers.labels import check_paired, encode, listing
from helpers.language import N_, _
from helpers.least_squares import OneVsOne, OneVsRest
from helpers.phrases import sentences
from helpers.report import Report
from helpers.report.sections import with_interval
from helpers.tables import Table

STRATEGIES: dict[str, type[Classifier]] = {
    N_("one-vs-rest"): OneVsRest,
    N_("one-vs-one"): OneVsOne,
    N_("softmax"): Softmax,
    N_("hinge"): MulticlassHinge,
}
CHOSEN = N_("chosen in each fold")
PENALTIES = (10, 1, 0.1, 0.01, 0.001)  # times the number of features; strongest first
FOLDS, INNER_FOLDS = 5, 3


@dataclass(repr=False)
class Comparison:
    """What ``compare_strategies`` found. It displays as a table of scores."""

    y: Labels
    groups: Ints | None
    predictions: dict[str, Labels]
    """Out-of-fold predictions of each strategy, and of the one chosen in each fold."""
    choices: list[Classifier]
    """For each fold, the strategy and penalty that did best within its training set."""
    model: Any
    """The pipeline to keep: the same choice made, and fitted, on all the samples."""

    def matrix(self, strategy: str = CHOSEN) -> ConfusionMatrix:
        """The confusion matrix of a strategy, pooled over the folds."""
        check_choice("strategy", strategy, list(self.predictions))
        predicted = self.predictions[strategy]
        return ConfusionMatrix.from_predictions(self.y, predicted, groups=self.groups)

    def report(self) -> Report:
        """The report on the whole procedure, choice of strategy included.

        The best row of the table would flatter: it was picked for its score.
        """
        if self.groups is None:
            source = _("{folds}-fold cross-validation", folds=len(self.choices))
        else:
            source = _(
                "{folds}-fold cross-validation by group", folds=len(self.choices)
            )
        note = _(
            "The strategy and its penalty were chosen within each training set. The "
            "folds share training data, so the intervals are approximate."
        )
        return Report(self.matrix(), source, [note])

    def _table(self) -> Table:
        wins = Counter(type(model) for model in self.choices)
        rows = []
        for name in self.predictions:
            cm = self.matrix(name)
            scores = [
                with_interval(getattr(cm, metric), *cm.interval(metric))
                for metric in ("accuracy", "balanced_accuracy")
            ]
            times = str(wins[STRATEGIES[name]]) if name in STRATEGIES else ""
            rows.append([_(name), *scores, times])
        header = [
            _("strategy"),
            _("accuracy"),
            _("balanced accuracy"),
            _("times chosen"),
        ]
        return Table(_("Out-of-fold scores, with 95% intervals."), header, rows)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def compare_strategies(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    class_weight: ClassWeight = "balanced",
    seed: int = 0,
) -> Comparison:
    """Predict every sample with models that were built without it.

    Within each training set, the features are z-scored, and an inner cross-validation
    chooses each strategy's penalty, and the best strategy, by balanced accuracy.
    Samples with the same entry in ``groups`` stay in one fold, and the intervals allow
    for them. ``seed`` shuffles the folds. A progress bar appears after two seconds.

    >>> from helpers import gaussian_classes
    >>> X, y = gaussian_classes(sizes=10, centers=[(0, 0), (9, 0), (18, 0)])
    >>> result = compare_strategies(X, y)
    >>> result.matrix("one-vs-rest").accuracy < result.matrix().accuracy == 1
    True
    """
    from sklearn.base import clone
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from tqdm import tqdm

    features, (classes, codes) = feature_matrix(X), encode(y, "y")
    units = np.arange(len(codes)) if groups is None else group_codes(groups, y)
    check_paired(X=X, y=y)
    _check_enough(classes, codes, units, grouped=groups is not None)
    labels = np.array(classes)[codes]
    models = [
        strategy(alpha=penalty * features.shape[1], class_weight=class_weight)
        for strategy in STRATEGIES.values()
        for penalty in PENALTIES
    ]

    def predict(models: list[Classifier], train: Ints, test: Ints) -> Labels:
        """A row of predictions per model. Only ``train`` sets the scale."""
        scaler = StandardScaler()
        A, B = scaler.fit_transform(features[train]), scaler.transform(features[test])
        found = []
        for model in models:
            found.append(model.fit(A, labels[train]).predict(B))
            bar.update()
        return np.array(found)

    def tune(splits: list[tuple[Ints, Ints]]) -> tuple[list[Classifier], int]:
        """Each strategy with its best penalty, and which of them is best of all."""
        truth = np.concatenate([labels[test] for _train, test in splits])
        guesses = np.hstack([predict(models, *split) for split in splits])
        matrices = [ConfusionMatrix.from_predictions(truth, row) for row in guesses]
        scores = np.round([cm.balanced_accuracy for cm in matrices], 9)  # so ties tie
        scores = scores.reshape(len(STRATEGIES), len(PENALTIES))
        tuned = [
            clone(models[s * len(PENALTIES) + row.argmax()])
            for s, row in enumerate(scores)
        ]
        return tuned, int(scores.max(axis=1).argmax())

    everything = np.arange(len(codes))
    outer = _folds(everything, codes, units, FOLDS, seed)
    *inner, final = (
        _folds(rows, codes, units, INNER_FOLDS, seed)
        for rows in [*(train for train, _test in outer), everything]
    )
    fits = sum(map(len, [*inner, final])) * len(models) + len(outer) * len(STRATEGIES)
    predicted = np.empty((len(STRATEGIES) + 1, len(labels)), labels.dtype)
    choices = []
    with tqdm(total=fits, unit=_("fit"), delay=2, leave=False) as bar:
        for (train, test), splits in zip(outer, inner, strict=True):
            tuned, best = tune(splits)
            predicted[:-1, test] = predict(tuned, train, test)
            predicted[-1, test] = predicted[best, test]
            choices.append(tuned[best])
        tuned, best = tune(final)
    return Comparison(
        y=labels,
        groups=None if groups is None else units,
        predictions=dict(zip([*STRATEGIES, CHOSEN], predicted, strict=True)),
        choices=choices,
        model=make_pipeline(StandardScaler(), tuned[best]).fit(features, labels),
    )


def _check_enough(classes: list[Any], codes: Ints, units: Ints, grouped: bool) -> None:
    """One to test on, one to tune on and one to train on."""
    spread = _units_per_class(codes, units)
    if scarce := [classes[k] for k in np.flatnonzero(spread < 3)]:
        if grouped:
            need = _("Each class needs at least 3 groups, to train, tune and test on.")
        else:
            need = _("Each class needs at least 3 samples, to train, tune and test on.")
        advice = _(
            "Too few: {classes}. Collect more, merge classes, or delete those rows.",
            classes=listing(scarce),
        )
        raise ValueError(sentences(need, advice))


def _units_per_class(codes: Ints, units: Ints) -> Ints:
    return np.bincount(np.unique([codes, units], axis=1)[0])


def _folds(
    rows: Ints, codes: Ints, units: Ints, most: int, seed: int
) -> list[tuple[Ints, Ints]]:
    """Split the rows into stratified folds: fewer, if a class is too small for all."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    codes, units = codes[rows], units[rows]
    count = int(np.clip(_units_per_class(codes, units).min(), 2, most))
    grouped = len(np.unique(units)) < len(rows)
    splitter = StratifiedGroupKFold if grouped else StratifiedKFold
    folds = splitter(count, shuffle=True, random_state=seed)
    splits = folds.split(rows, codes, units if grouped else None)
    return [(rows[train], rows[test]) for train, test in splits if len(test)]
