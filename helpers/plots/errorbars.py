"""A metric for each class, with its confidence interval."""

import numpy as np
from matplotlib.axes import Axes

from helpers.confusion import ConfusionMatrix
from helpers.inputs import check_choice
from helpers.language import N_, _
from helpers.metrics import Metric
from helpers.palette import look
from helpers.plots.style import INK, axes, plain, stripes
from helpers.summaries import METRICS
from helpers.tables import DASH
from helpers.text import width, wrap

WHY_UNDEFINED: dict[Metric, str] = {
    "precision": N_("it is never predicted"),
    "recall": N_("it has no samples"),
    "specificity": N_("no other class has samples"),
    "f1": N_("it has no samples and is never predicted"),
}


def intervals(
    cm: ConfusionMatrix,
    metric: Metric = "recall",
    *,
    level: float = 0.95,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One row per class: a marker at the metric, and a line over its interval.

    Beside each name are the counts behind the marker, such as (5/8).
    """
    check_choice("metric", metric, list(METRICS))
    values, (low, high) = getattr(cm, metric), cm.interval(metric, level=level)
    K = len(cm.names)
    names = [wrap(name, 24) for name in cm.names]
    if metric != "f1":
        top, bottom = cm.fraction(metric)
        names = [
            _("{name} ({top}/{bottom})", name=n, top=a, bottom=b)
            for n, a, b in zip(names, top, bottom, strict=True)
        ]
    lines = max(name.count("\n") for name in names) + 1
    longest = max(width(line) for name in names for line in name.split("\n"))
    ax = axes(
        ax, title, (max(5.4, 3.4 + 0.09 * longest), 1.2 + K * (0.12 + 0.18 * lines))
    )
    for k in range(K):
        if np.isnan(values[k]):
            why = f"{DASH} {_(WHY_UNDEFINED[metric])}"
            ax.text(0, k, why, va="center", size=9, color=INK)
        else:
            ax.hlines(k, low[k], high[k], color=look(k)["color"], linewidth=2)
            ax.plot(values[k], k, **look(k))
    stripes(ax, [plain(name) for name in names])
    xlabel = _(
        "{metric} ({level:g}% interval)", metric=_(METRICS[metric]), level=100 * level
    )
    ax.set(xlim=(-0.03, 1.03), xlabel=xlabel)
    return ax
