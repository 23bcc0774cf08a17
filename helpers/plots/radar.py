"""A radar chart of the per-class metrics."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.confusion import ConfusionMatrix
from helpers.language import _
from helpers.metrics import Metric
from helpers.palette import look
from helpers.plots.style import INK, axes, class_legend
from helpers.summaries import METRICS
from helpers.tables import DASH
from helpers.text import width


def radar(
    cm: ConfusionMatrix,
    metrics: Sequence[Metric] = tuple(METRICS),
    *,
    labels: Sequence[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One spoke per metric, from 0 at the centre to 100%, and one outline per class.

    Rings mark each quarter, and an undefined value leaves a gap. ``labels`` picks the
    classes to draw.
    """
    if len(metrics) < 3 or not set(metrics) <= set(METRICS):
        raise ValueError(f"metrics must be three or more of {list(METRICS)}.")
    labels = cm.labels if labels is None else labels
    if not set(labels) <= set(cm.labels):
        raise ValueError(f"labels must be among {cm.labels}, not {list(labels)}.")
    chosen = [cm.labels.index(label) for label in labels]
    values = np.column_stack([getattr(cm, metric) for metric in metrics])
    angle = np.linspace(0, 2 * np.pi, len(metrics) + 1)
    across, up = np.sin(angle), np.cos(angle)

    legend_rows = sum(width(cm.names[k]) + 6 for k in chosen) // 35
    ax = axes(ax, title, (4.4, 4.2 + 0.2 * min(legend_rows, len(chosen))))
    for level in (0.25, 0.5, 0.75, 1):
        ax.plot(level * across, level * up, color="#CCCCCC", linewidth=0.8, zorder=1)
    x, y = (across[0] + across[1]) / 2, (up[0] + up[1]) / 2
    ax.text(x + 0.03, y + 0.03, "100%", size=9, color=INK)
    for metric, x, y in zip(metrics, across, up, strict=False):
        ax.plot([0, x], [0, y], color="#CCCCCC", linewidth=0.8)
        turn = 0 if abs(y) > 0.1 else -90 * np.sign(x)
        text = _(METRICS[metric])
        if turn and width(text) == 2 * len(text):  # such characters stack, upright
            text, turn = "\n".join(text), 0
        ax.text(1.16 * x, 1.16 * y, text, ha="center", va="center", rotation=turn)
    for k in chosen:
        radius = np.append(values[k], values[k, 0])
        ax.plot(radius * across, radius * up, **look(k))
        if not np.isnan(radius).any():
            ax.fill(radius * across, radius * up, color=look(k)["color"], alpha=0.1)
    if np.isnan(values[chosen]).any():
        key = _("a gap is an undefined value (0/0)")
        ax.text(0, -1.4, f"{DASH} {key}", ha="center", size=9)
    ax.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect="equal")
    ax.set_axis_off()
    class_legend(ax, {k: cm.names[k] for k in chosen})
    return ax
