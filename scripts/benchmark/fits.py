"""The four classifiers, and the contest between them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from helpers import (
    MulticlassHinge,
    OneVsOne,
    OneVsRest,
    Softmax,
    compare_strategies,
    contest,
    gaussian_classes,
    load_blood_cells,
    load_vowels,
)
from helpers.arrays import Floats, Ints
from scripts.benchmark.measure import Contest, print_contests
from scripts.objective import objective

Data = tuple[Floats, Ints]
SVM = {"multi_class": "crammer_singer", "random_state": 0}


def simulated(n: int, d: int, K: int = 10) -> Data:
    """Overlapping clouds, in shuffled order."""
    rng = np.random.default_rng(0)
    X, y = gaussian_classes(rng, n // K, rng.normal(size=(K, d)) * 2 / np.sqrt(d))
    order = rng.permutation(n)
    return X[order], y[order]


def real(load: Callable[[], Any]) -> Data:
    data = load()
    return data.X, data.y


DATA: dict[str, Callable[[], Data]] = {
    "120 × 2": gaussian_classes,
    "vowels": partial(real, load_vowels),
    "blood cells": partial(real, load_blood_cells),
    "500 × 5,000": partial(simulated, 500, 5000),
    "3,000 × 500": partial(simulated, 3000, 500),
    "10,000 × 50": partial(simulated, 10_000, 50),
    "100,000 × 50": partial(simulated, 100_000, 50),
    "1,000,000 × 50": partial(simulated, 1_000_000, 50),
}


def fitting(model: Any, peer: Any, name: str, data: Data, *checks: Any) -> Contest:
    title = f"`{type(model).__name__}`, {name}"
    return Contest(
        title, partial(model.fit, *data), [partial(peer.fit, *data)], *checks
    )


def least_squares(model: Any, peer: Any) -> Iterator[Contest]:
    def same(ours: Any, theirs: Any) -> bool:
        scores = ours.decision_function(X[:1000])
        if isinstance(ours, OneVsRest):
            scores = 2 * scores - 1  # the peer's targets are ±1
        return np.allclose(scores, theirs.decision_function(X[:1000]))

    for name, make in DATA.items():
        X, y = make()
        yield fitting(model, peer, name, (X, y), same)
        if len(X) == 100_000:
            ours, theirs = (partial(m.fit(X, y).predict, X) for m in (model, peer))
            title = f"`{type(model).__name__}.predict`, {name}"
            yield Contest(title, ours, [theirs], np.array_equal)


def joint(model: Any, peer: Any) -> Iterator[Contest]:
    """Ours must reach the peer's objective, give or take its own stated millionth."""

    def value(fit: Any) -> float:
        hinge = isinstance(model, MulticlassHinge)
        return objective(fit, X, y, np.ones(len(y)), 1, hinge)

    def as_low(first: Any, second: Any) -> bool:
        return value(first) <= value(second) * (1 + 1e-6)

    def remark(ours: Any, theirs: Any) -> str:
        lower = 1 - value(ours) / value(theirs)
        return f"{lower:.2%} lower" if lower > 5e-5 else "yes"

    for name, make in DATA.items():
        X, y = make()
        yield fitting(model, peer, name, (X, y), as_low, remark)
        if isinstance(model, Softmax) and not as_low(peer.fit(X, y), model.fit(X, y)):
            # The loosest tolerance at which the peer gets as far as we do.
            closer = (
                LogisticRegression(max_iter=10**4, tol=0.1**k) for k in range(5, 11)
            )
            if match := next((m for m in closer if as_low(m.fit(X, y), model)), None):
                title = f"{name}, peer's `tol` {match.tol:.0e}"
                yield fitting(model, match, title, (X, y), as_low)


def our_contest(X: Floats, y: Ints) -> list[float]:
    result = compare_strategies(X, y)
    return [result.matrix(name).accuracy for name in contest.STRATEGIES]


def their_contest(X: Floats, y: Ints) -> list[float]:
    alphas = X.shape[1] * np.array(contest.PENALTIES)
    ridge = RidgeClassifier(class_weight="balanced")
    inner, outer = (
        StratifiedKFold(folds, shuffle=True, random_state=0)
        for folds in (contest.INNER_FOLDS, contest.FOLDS)
    )
    accuracies = []
    for model, grid in [
        (ridge, {"alpha": alphas}),
        (OneVsOneClassifier(ridge), {"estimator__alpha": alphas}),
        (LogisticRegression(class_weight="balanced"), {"C": 1 / alphas}),
        (LinearSVC(class_weight="balanced", **SVM), {"C": 1 / alphas}),
    ]:
        search = GridSearchCV(model, grid, scoring="balanced_accuracy", cv=inner)
        pipeline = make_pipeline(StandardScaler(), search)
        accuracies.append(np.mean(cross_val_predict(pipeline, X, y, cv=outer) == y))
        pipeline.fit(X, y)
    return accuracies


def contests() -> Iterator[Contest]:
    yield from least_squares(OneVsRest(alpha=1), RidgeClassifier())
    yield from least_squares(OneVsOne(alpha=1), OneVsOneClassifier(RidgeClassifier()))
    yield from joint(Softmax(), LogisticRegression(max_iter=10**4))
    yield from joint(MulticlassHinge(), LinearSVC(**SVM))
    for name in "120 × 2", "vowels":
        ours, peer = (
            partial(job, *DATA[name]()) for job in (our_contest, their_contest)
        )
        close = partial(np.allclose, atol=0.03)  # they scale within different folds
        yield Contest(f"`compare_strategies`, {name}", ours, [peer], close)


def main() -> None:
    print_contests(contests())
