"""The figures of the book.

Each function draws on ``ax``, or on a new figure if there is none, and returns the
axes. ``names`` says what to call the classes, as in ``ConfusionMatrix``.
"""

from helpers.palette import COLORS, MARKERS
from helpers.plots.errorbars import intervals
from helpers.plots.matrix import heatmap, outcomes
from helpers.plots.plane import points, regions, surface
from helpers.plots.radar import radar
from helpers.plots.spread import compare, curve
from helpers.plots.style import panels, use_style

__all__ = [
    "COLORS",
    "MARKERS",
    "compare",
    "curve",
    "heatmap",
    "intervals",
    "outcomes",
    "panels",
    "points",
    "radar",
    "regions",
    "surface",
    "use_style",
]
