"""Explorers of three simulated clouds: a rare class, and a masked one."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Floats, Ints
from helpers.confusion import ConfusionMatrix
from helpers.datasets import CENTERS, gaussian_classes
from helpers.explore import panels
from helpers.explore.charts import Chart
from helpers.explore.widget import Control, Explorer
from helpers.language import _
from helpers.palette import COLORS
from helpers.phrases import sentences
from helpers.tables import percent

Method = Callable[[Floats, Ints, Floats], ArrayLike]
SIZES = [2, 3, 4, 6, 8, 12, 16, 20, 30, 40]
ANGLES = [*range(120, 0, -10), 5, 0]
DRAWS, FRESH = 20, 1000


def rare_class(methods: Mapping[str, Any]) -> Explorer:
    """Shrink class 3 of the running example, and switch between named methods.

    A method is a classifier, or a function of ``(X, y, X_new)`` that trains on ``X``
    and ``y`` and returns a label for each row of ``X_new``.
    """
    functions = _as_functions(methods)
    chart = Chart.around(gaussian_classes()[0])

    def view(size: int, method: int) -> tuple[str, str]:
        return _view(chart, functions[method], CENTERS, 80 + SIZES[size], watched=2)

    sizes = list(map(str, SIZES))
    controls = [
        Control(_("Training points in class 3"), sizes, SIZES.index(8), slider=True),
        Control(_("Remedy"), list(map(str, methods))),
    ]
    note = _note(_("Simulated points. The hollow ones were left out of training."))
    return Explorer(_("A rare class and its remedies"), controls, view, note)


def masking(methods: Mapping[str, Any]) -> Explorer:
    """Swing the third centre into line with the other two, and switch between methods.

    The methods are as for ``rare_class``.
    """
    functions = _as_functions(methods)
    centers = [
        [(0, 0), (5, 0), (5 + 5 * np.cos(angle), 5 * np.sin(angle))]
        for angle in np.radians(ANGLES)
    ]
    chart = Chart.around(np.vstack([gaussian_classes(centers=c)[0] for c in centers]))

    def view(angle: int, method: int) -> tuple[str, str]:
        return _view(chart, functions[method], centers[angle], 120, watched=1)

    angles = [f"{angle}°" for angle in ANGLES]
    controls = [
        Control(_("Third centre's angle to the line"), angles, slider=True),
        Control(_("Classifier"), list(map(str, methods))),
    ]
    note = _note(_("Simulated points, all of them trained on."))
    return Explorer(_("Masking sets in"), controls, view, note)


def _view(
    chart: Chart, method: Method, centers: ArrayLike, n: int, watched: int
) -> tuple[str, str]:
    """Train on the first n of 120 points, in the book's usual draw and in others."""
    X, y = gaussian_classes(centers=centers)
    # One call serves the picture and the matrix, in case the method is random.
    labels = np.asarray(method(X[:n], y[:n], np.vstack([X, chart.grid()])))
    cm = _matrix(y, labels[: len(X)])
    fresh = np.mean([_fresh(method, centers, n, seed) for seed in range(DRAWS)], axis=0)

    recalls = panels.table(
        _("Recall"),
        [_("class"), _("these points"), _("other draws")],
        [
            panels.row(name, [panels.bar(r[k], COLORS[k]) for r in (cm.recall, fresh)])
            for k, name in enumerate(cm.names)
        ],
    )
    caption = _("On these 120 points: accuracy {share}", share=percent(cm.accuracy))
    gist = _(
        "Class {name}: {found} of these 40 points are found.",
        name=cm.names[watched],
        found=cm.tp[watched],
    )
    return gist, panels.side_by_side(
        panels.plane(chart, labels[len(X) :], X, y, trained=n),
        f"{panels.matrix(cm, caption)}\n{recalls}",
    )


def _note(points: str) -> str:
    draws = _(
        "Under “other draws” is the mean for {draws} more training sets, each scored "
        "on {fresh:,} fresh points per class.",
        draws=DRAWS,
        fresh=FRESH,
    )
    return sentences(points, draws)


def _fresh(method: Method, centers: ArrayLike, n: int, seed: int) -> Floats:
    """The recalls on fresh points, in one more draw."""
    X, y = gaussian_classes((seed, 1), centers=centers)
    X_new, y_new = gaussian_classes((seed, 2), FRESH, centers)
    return _matrix(y_new, method(X[:n], y[:n], X_new)).recall


def _matrix(y: Ints, predicted: ArrayLike) -> ConfusionMatrix:
    return ConfusionMatrix.from_predictions(y, predicted, [0, 1, 2], ["1", "2", "3"])


def _as_functions(methods: Mapping[str, Any]) -> list[Method]:
    if not isinstance(methods, Mapping) or not methods:
        raise TypeError('methods must be a dict, like {"plain": OneVsRest()}.')
    for name, method in methods.items():
        if isinstance(method, type) or not (callable(method) or hasattr(method, "fit")):
            raise TypeError(
                f"The method {name!r} must be a classifier, like OneVsRest(), or a "
                "function of (X, y, X_new)."
            )
    return [m if callable(m) else partial(_fit, deepcopy(m)) for m in methods.values()]


def _fit(model: Any, X: Floats, y: Ints, X_new: Floats) -> ArrayLike:
    return model.fit(X, y).predict(X_new)
