"""Explorers of three simulated clouds: a rare class, and a masked one."""

from collections.abc import Mapping
from copy import deepcopy
from inspect import signature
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

SIZES = [2, 3, 4, 6, 8, 12, 16, 20, 30, 40]
ANGLES = [*range(120, 0, -10), 5, 0]
FRESH = 1000


def rare_class(methods: Mapping[str, Any], draws: int = 100) -> Explorer:
    """Shrink class 3 of the running example, and switch between named methods.

    A method is a classifier, or a function of ``(X, y, X_new)`` that trains on ``X``
    and ``y`` and returns a label for each row of ``X_new``. It must cope with a class
    of 2 points. Each setting is also tried on ``draws`` other training sets.
    """
    chosen = _checked(methods, draws)
    chart = Chart.around(gaussian_classes()[0])

    def view(size: int, method: int) -> tuple[str, str]:
        return _view(chart, chosen[method], CENTERS, 80 + SIZES[size], draws, watched=2)

    sizes = list(map(str, SIZES))
    controls = [
        Control(_("Training points in class 3"), sizes, SIZES.index(8), slider=True),
        Control(_("Remedy"), list(map(str, methods))),
    ]
    note = _note(
        _("Simulated points. The hollow ones were left out of training."), draws
    )
    return Explorer(_("A rare class and its remedies"), controls, view, note)


def masking(methods: Mapping[str, Any], draws: int = 30) -> Explorer:
    """Swing the third centre into line with the other two, and switch between methods.

    The arguments are as for ``rare_class``.
    """
    chosen = _checked(methods, draws)
    centers = [
        [(0, 0), (5, 0), (5 + 5 * np.cos(angle), 5 * np.sin(angle))]
        for angle in np.radians(ANGLES)
    ]
    chart = Chart.around(np.vstack([gaussian_classes(centers=c)[0] for c in centers]))

    def view(angle: int, method: int) -> tuple[str, str]:
        return _view(chart, chosen[method], centers[angle], 120, draws, watched=1)

    label, angles = _("Third centre's angle to the line"), [f"{a}°" for a in ANGLES]
    controls = [
        Control(label, angles, still=ANGLES.index(0), slider=True),
        Control(_("Classifier"), list(map(str, methods))),
    ]
    note = _note(_("Simulated points, all of them trained on."), draws)
    return Explorer(_("Masking sets in"), controls, view, note)


def _view(
    chart: Chart, method: Any, centers: ArrayLike, n: int, draws: int, watched: int
) -> tuple[str, str]:
    """Train on the first n of 120 points, in the book's usual draw and in others."""
    X, y = gaussian_classes(centers=centers)
    # One call serves the picture and the matrix, in case the method is random.
    labels = _predict(method, X[:n], y[:n], np.vstack([X, chart.grid()]))
    cm = _matrix(y, labels[: len(X)])
    fresh = np.array([_fresh(method, centers, n, seed) for seed in range(draws)])
    low, high = 100 * np.percentile(fresh, [5, 95], axis=0, method="nearest")
    low, high = np.floor(low.round(1)), np.ceil(high.round(1))  # rounded outwards

    rows = []
    for k, name in enumerate(cm.names):
        bars = [panels.bar(r, COLORS[k]) for r in (cm.recall[k], fresh[:, k].mean())]
        middle = f'<td class="range">{low[k]:.0f}–{high[k]:.0f}%</td>'
        rows.append(panels.row(name, [*bars, middle]))
    header = [_("class"), _("these points"), _("other draws"), _("middle 90%")]
    caption = _("On these 120 points: accuracy {share}", share=percent(cm.accuracy))
    gist = _("Class {name}: {n} of 40 found.", name=cm.names[watched], n=cm.tp[watched])
    return gist, panels.side_by_side(
        panels.plane(chart, labels[len(X) :], X, y, unseen=np.arange(len(X)) >= n),
        f"{panels.matrix(cm, caption)}\n{panels.table(_('Recall'), header, rows)}",
    )


def _note(points: str, draws: int) -> str:
    others = _(
        "The last two columns give the mean and the spread for {draws} other training "
        "sets, each scored on {fresh:,} fresh points per class.",
        draws=draws,
        fresh=FRESH,
    )
    return sentences(points, others)


def _fresh(method: Any, centers: ArrayLike, n: int, seed: int) -> Floats:
    """The recalls on fresh points, in one more draw."""
    X, y = gaussian_classes((seed, 1), centers=centers)
    X_new, y_new = gaussian_classes((seed, 2), FRESH, centers)
    return _matrix(y_new, _predict(method, X[:n], y[:n], X_new)).recall


def _matrix(y: Ints, predicted: ArrayLike) -> ConfusionMatrix:
    return ConfusionMatrix.from_predictions(y, predicted, [0, 1, 2], ["1", "2", "3"])


def _predict(method: Any, X: Floats, y: Ints, X_new: Floats) -> Ints:
    """Work on copies, so that no fit can affect another."""
    X, y = X.copy(), y.copy()
    if callable(method):
        labels = np.asarray(method(X, y, X_new))
    else:
        labels = np.asarray(deepcopy(method).fit(X, y).predict(X_new))
    if labels.shape != (len(X_new),):
        raise ValueError("A method must return one label for each row of X_new.")
    return labels


def _checked(methods: Mapping[str, Any], draws: int) -> list[Any]:
    if not isinstance(methods, Mapping) or not methods:
        raise TypeError('methods must be a dict, like {"plain": OneVsRest()}.')
    if not isinstance(draws, int) or draws < 1:
        raise ValueError(f"draws must be a whole number above 0, not {draws!r}.")
    for name, method in methods.items():
        if isinstance(method, type) or not (hasattr(method, "fit") or _takes_3(method)):
            raise TypeError(
                f"The method {name!r} must be a classifier, like OneVsRest(), or a "
                "function of (X, y, X_new)."
            )
    return list(methods.values())


def _takes_3(function: Any) -> bool:
    try:
        return bool(signature(function).bind("X", "y", "X_new"))
    except TypeError:
        return False
