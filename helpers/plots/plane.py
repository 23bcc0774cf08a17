"""Points, decision regions and score surfaces for data with two features."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.arrays import Floats
from helpers.classifier import Classifier
from helpers.inputs import check_choice, feature_matrix
from helpers.labels import (
    check_known,
    check_paired,
    display_names,
    encode,
    given_order,
    in_order,
    renumber,
)
from helpers.language import _
from helpers.palette import look
from helpers.plots.style import INK, axes, class_legend, plain

SIZE = (4.6, 4.2)


def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    names: Iterable[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Scatter the points. If ``y`` lacks a class, ``labels`` keeps the colours."""
    features = _plane(X)
    found, codes = encode(y, "y")
    check_paired(X=X, y=y)
    classes = found if labels is None else given_order(labels)
    check_known(found, codes, classes, "y")
    codes = renumber(codes, found, classes)
    shown = display_names(names, classes)

    ax = axes(ax, title, SIZE)
    for k in range(len(classes)):
        x1, x2 = features[codes == k].T
        size = 36 if look(k)["marker"] in "^v<>*" else 24  # equal to the eye
        ax.scatter(x1, x2, s=size, edgecolors="white", linewidths=0.5, **look(k))
    across, up = getattr(X, "columns", [_("feature 1"), _("feature 2")])
    ax.set(xlabel=plain(str(across)), ylabel=plain(str(up)))
    width, height = np.ptp(features, axis=0)
    if width < 5 * height and height < 5 * width:  # alike units: keep distances true
        ax.set_aspect("equal")
    class_legend(ax, dict(enumerate(shown)))
    return ax


def regions(
    model: Classifier | Callable[[Floats], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    *,
    names: Iterable[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Shade each part of the plane by the class predicted there, under the points.

    ``model`` is a fitted classifier, or a function from points to predicted labels.
    """
    x1, x2, grid = _grid(X, 400)
    predict = model if callable(model) else model.predict
    found, codes = encode(predict(grid), "the predictions")
    known = np.asarray(getattr(model, "classes_", [])).tolist()
    classes = in_order(encode(y, "y")[0] + found + known, y)
    winner = renumber(codes, found, classes).reshape(x1.shape)

    ax = points(X, y, labels=classes, names=names, title=title, ax=ax)
    for k in np.unique(winner):
        inside, color = (winner == k).astype(float), look(k)["color"]
        ax.contourf(x1, x2, inside, [0.5, 1.5], colors=color, alpha=0.2, zorder=0)
        if not inside.all():
            ax.contour(x1, x2, inside, [0.5], colors=INK, linewidths=0.7, zorder=0.5)
    return ax


def surface(
    model: Classifier,
    X: ArrayLike,
    y: ArrayLike,
    label: Any,
    *,
    names: Iterable[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the score of the class ``label`` as a contour map: darker is higher."""
    x1, x2, grid = _grid(X, 100)
    scores = getattr(model, "class_scores", model.decision_function)(grid)
    if scores.ndim == 1:  # scikit-learn gives two classes one score
        scores = np.column_stack([-scores, scores])
    columns = model.classes_.tolist()
    check_choice("label", label, columns)
    score = scores[:, columns.index(label)].reshape(x1.shape)
    classes = in_order(columns, y)

    ax = points(X, y, labels=classes, names=names, title=title, ax=ax)
    color = look(classes.index(label))["color"]
    shades = LinearSegmentedColormap.from_list("score", ["white", color])
    levels = MaxNLocator(8, steps=[1, 5, 10]).tick_values(scores.min(), scores.max())
    filled = ax.contourf(x1, x2, score, levels, cmap=shades, alpha=0.55, zorder=0)
    ax.contour(filled, colors=INK, linewidths=0.5, linestyles="-", zorder=0.5)
    ax.figure.colorbar(filled, ax.inset_axes((1.03, 0, 0.05, 1)), format="%g")
    return ax


def _plane(X: ArrayLike) -> Floats:
    features = feature_matrix(X)
    if features.shape[1] != 2:
        raise ValueError(f"This plot needs 2 features, but X has {features.shape[1]}.")
    return features


def _grid(X: ArrayLike, steps: int) -> tuple[Floats, Floats, Any]:
    """A mesh that covers the points, and its nodes as rows of the same kind as X."""
    features = _plane(X)
    span = np.ptp(features, axis=0)
    pad = np.where(span > 0, 0.06 * span, 1)
    low, high = features.min(axis=0) - pad, features.max(axis=0) + pad
    x1, x2 = np.meshgrid(*np.linspace(low, high, steps).T)
    nodes = np.column_stack([x1.ravel(), x2.ravel()])
    if hasattr(X, "columns"):
        import pandas as pd

        return x1, x2, pd.DataFrame(nodes, columns=X.columns)
    return x1, x2, nodes
