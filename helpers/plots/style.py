"""One look for every figure."""

import sys
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubplotParams
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from helpers.arrays import Floats
from helpers.language import _
from helpers.palette import look
from helpers.plots.fonts import fall_back_on_chinese
from helpers.text import width

INK = "#333333"  # for whatever is not a class
STYLE: dict[Any, Any] = {
    "figure.figsize": (5, 3.6),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 10,
}


def use_style() -> None:
    """Give later figures the book's fonts and layout, and sharp output in notebooks."""
    plt.rcParams.update(STYLE)
    # A language whose font has no bold face translates this as "normal".
    plt.rcParams["axes.titleweight"] = _("bold")
    if "ipykernel" in sys.modules:
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("retina")


def panels(count: int = 2, height: float = 3.3, columns: int = 2) -> list[Axes]:
    """A new figure with ``count`` axes, two to a row so that they fit on a phone."""
    rows = -(-count // columns)
    layout = ConstrainedLayoutEngine(hspace=0.06)  # or a label meets the title below
    figure = plt.figure(figsize=(6.4, rows * height), layout=layout)
    return [figure.add_subplot(rows, columns, k + 1) for k in range(count)]


def axes(ax: Axes | None, title: str | None, size: tuple[float, float]) -> Axes:
    """The axes to draw on, titled."""
    fall_back_on_chinese()  # again, in case a style sheet has reset the fonts
    if ax is None:
        ax = plt.figure(figsize=size, layout="compressed").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
    figure = figure_of(ax)
    if figure.get_layout_engine() is None and vars(figure.subplotpars) == vars(
        SubplotParams()
    ):
        figure.set_layout_engine("compressed")  # or labels and legends would collide
    if title is not None:
        ax.set_title(plain(title))
    return ax


def make_room(ax: Axes, inches: Floats) -> Floats:
    """Enlarge the figure until the share of ``ax`` is this wide and high; return it."""
    share = ax.get_position(original=True).size
    if spec := ax.get_subplotspec():
        rows, columns = spec.get_geometry()[:2]
        share = len(spec.colspan) / columns, len(spec.rowspan) / rows
    figure = figure_of(ax)
    across, up = np.maximum(figure.get_size_inches(), inches / share)
    figure.set_size_inches(across, up)
    return figure.get_size_inches() * share


def figure_of(ax: Axes) -> Figure:
    """The whole figure that holds ``ax``."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def stripes(ax: Axes, names: list[str]) -> None:
    """Rule the axes into named rows, from the top down, with percentages across."""
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color="#F3F3F3", zorder=0)
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.locator_params(axis="x", steps=[1, 2, 5, 10])
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color="#DDDDDD")
    ax.set_axisbelow(True)


def class_legend(ax: Axes, names: dict[int, str]) -> None:
    """Name classes, by position, under the figure: panels then share one legend."""
    figure = figure_of(ax)
    names = {k: plain(name) for k, name in names.items()}
    known = vars(figure).setdefault("_class_names", {})
    if any(known.get(k, name) != name for k, name in names.items()):
        # Another panel uses these colours for other classes.
        handles = [Line2D([], [], linestyle="", **look(k)) for k in names]
        ax.legend(handles, names.values(), fontsize="small", frameon=True)
        return
    known.update(names)
    for legend in figure.legends:
        if legend.get_gid() == "classes":
            legend.remove()
    handles = [Line2D([], [], linestyle="", **look(k)) for k in sorted(known)]
    texts = [known[k] for k in sorted(known)]
    texts = [_("class {number}", number=t) if t.isdigit() else t for t in texts]
    fit = figure.bbox.width / figure.dpi / (0.5 + 0.09 * max(map(width, texts)))
    figure.legend(
        handles,
        texts,
        loc="outside lower center",
        ncols=max(1, int(fit)),
        handletextpad=0.1,
        columnspacing=0.8,
        frameon=False,
    ).set_gid("classes")


def plain(text: str) -> str:
    """Stop matplotlib from reading text between dollar signs as maths."""
    return text.replace("$", r"\$")
