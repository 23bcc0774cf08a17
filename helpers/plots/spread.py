"""Results over many draws: the mean, and the range that holds the middle 90%."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from helpers.arrays import Floats
from helpers.labels import display_names
from helpers.language import _
from helpers.palette import look
from helpers.plots.style import INK, axes, class_legend, plain, stripes
from helpers.text import wrap


def compare(
    results: Mapping[str, ArrayLike],
    *,
    xlabel: str | None = None,
    over: str | None = None,
    names: Iterable[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One row per method: a marker at the mean, a line over the middle 90% of draws.

    Each entry of ``results`` holds shares from 0 to 1: one per draw, or a row per
    draw with a column per class. ``xlabel`` names the shares, if they are not
    accuracies, and ``over`` says what to call the draws.
    """
    mean, low, high = _summarise(results)
    rows, K = mean.shape
    ax = axes(ax, title, (5.4, 1.3 + 0.3 * (K > 1) + rows * (0.22 + 0.12 * K)))
    for k, style in enumerate(_looks(ax, K, names)):
        at = np.arange(rows) + 0.7 * (k - (K - 1) / 2) / K
        ax.hlines(at, low[:, k], high[:, k], color=style["color"], linewidth=2)
        ax.plot(mean[:, k], at, linestyle="", **style)
    stripes(ax, [plain(wrap(str(method), 22)) for method in results])
    ax.set_xlabel(_axis_label(xlabel, over))
    return ax


def curve(
    results: Mapping[Any, ArrayLike],
    *,
    xlabel: str,
    ylabel: str | None = None,
    names: Iterable[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Like ``compare``, for results keyed by a number: a line of means in a band."""
    results = dict(sorted(results.items()))
    mean, low, high = _summarise(results)
    ax = axes(ax, title, (5, 4))
    for k, style in enumerate(_looks(ax, mean.shape[1], names)):
        band = {"color": style["color"], "alpha": 0.15, "linewidth": 0}
        ax.fill_between(list(results), low[:, k], high[:, k], **band)
        ax.plot(list(results), mean[:, k], **style)
    ax.set(xlabel=plain(xlabel), ylabel=_axis_label(ylabel))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", color="#DDDDDD")
    ax.set_axisbelow(True)
    return ax


def _axis_label(measure: str | None, over: str | None = None) -> str:
    """What was measured, above a key to the marker and the range."""
    measure = _("accuracy") if measure is None else measure
    key = _("(mean; middle 90% of {draws})", draws=over or _("draws"))
    return plain(f"{measure}\n{key}")


def _summarise(results: Mapping[Any, ArrayLike]) -> Floats:
    """The mean, 5th and 95th percentile, each with a row per entry."""
    summary = []
    for key, values in results.items():
        draws = np.atleast_1d(np.asarray(values, dtype=float))
        if draws.size == 0 or draws.ndim > 2 or not (np.abs(draws) <= 1).all():
            raise ValueError(
                f"results[{key!r}] must hold a share (0.9 for 90%, and no NaN) for "
                "each draw, or a row of them with one per class."
            )
        draws = draws.reshape(len(draws), -1)
        summary.append([draws.mean(axis=0), *np.percentile(draws, [5, 95], axis=0)])
    if len({len(mean) for mean, _low, _high in summary}) != 1:
        raise ValueError("results needs entries, all with the same number of classes.")
    return np.array(summary).transpose(1, 0, 2)


def _looks(ax: Axes, K: int, names: Iterable[Any] | None) -> list[dict[str, Any]]:
    """Class colours and their legend; a single series is not a class, so plain ink."""
    if K == 1:
        return [{"color": INK, "marker": "o"}]
    class_legend(ax, dict(enumerate(display_names(names, list(range(K))))))
    return [look(k) for k in range(K)]
