"""Pictures of a confusion matrix."""

from typing import Any, Literal

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import PercentFormatter

from helpers.arrays import Floats
from helpers.confusion import ConfusionMatrix
from helpers.inputs import check_choice
from helpers.language import _
from helpers.metrics import OUTCOMES, outcome_of_cells
from helpers.palette import OUTCOME_COLORS
from helpers.plots.style import axes, make_room, plain
from helpers.tables import DASH, percent
from helpers.text import width, wrap


def heatmap(
    cm: ConfusionMatrix,
    normalize: Literal["true", "predicted"] | None = None,
    *,
    colorbar: bool = True,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the counts, each shaded by its share of its row.

    Shading by share keeps a rare class as visible as a common one. ``normalize``
    writes the shares themselves: of each row (``"true"``) or column (``"predicted"``).
    A figure that is too small for the matrix to be read is enlarged. With so many
    classes that numbers no longer fit, the cells get colour alone.
    """
    if not isinstance(cm, ConfusionMatrix):
        raise TypeError(
            "heatmap draws a ConfusionMatrix: pass ConfusionMatrix(counts)."
        )
    check_choice("normalize", normalize, [None, "true", "predicted"])
    by = normalize or "true"
    shares = cm.normalized(by)
    K = len(cm.labels)
    if by == "true":
        scale = _("share of the row")
        key = _("({dash} marks a row with no samples)", dash=DASH)
    else:
        scale = _("share of the column")
        key = _("({dash} marks a column with no samples)", dash=DASH)
    texts = cm.counts.astype(str).astype(object)
    if normalize:
        texts = np.vectorize(percent, otypes=[object])(shares, 1 if K <= 5 else 0)
    if K > 5:
        texts[cm.counts == 0] = ""  # so that the errors stand out
    texts[np.isnan(shares)] = DASH

    ax, font = _frame(cm, max(map(len, texts.flat)), title, ax, colorbar)
    shades = colormaps["Purples"].with_extremes(bad="#DDDDDD")
    image = ax.imshow(shares, cmap=shades, vmin=0, vmax=1)
    if font >= 4:  # any smaller, and the numbers would only dirty the picture
        for i, j in np.argwhere(texts != ""):
            _write(ax, i, j, texts[i, j], font, dark=shares[i, j] > 0.62)
    if np.isnan(shares).any():
        ax.set_xlabel(f"{ax.get_xlabel()}\n{key}")
    if colorbar:
        bar = ax.inset_axes((1.03, 0, min(0.05, 0.4 / K), 1))
        ax.figure.colorbar(image, bar, format=PercentFormatter(1), label=scale)
    return ax


def outcomes(
    cm: ConfusionMatrix, label: Any, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Mark each cell as a TP, FN, FP or TN of the class ``label``."""
    check_choice("label", label, cm.labels)
    kind = outcome_of_cells(len(cm.labels), cm.labels.index(label))
    shades = ListedColormap([OUTCOME_COLORS[word] for word in OUTCOMES])

    ax, font = _frame(cm, max(3, len(str(cm.counts.max()))), title, ax, False)
    ax.imshow(kind, cmap=shades, vmin=0, vmax=3)
    for (i, j), count in np.ndenumerate(cm.counts):
        _write(ax, i, j, f"{OUTCOMES[kind[i, j]]}\n{count}", font, dark=kind[i, j] == 0)
    return ax


def _frame(
    cm: ConfusionMatrix, characters: int, title: str | None, ax: Axes | None, bar: bool
) -> tuple[Axes, float]:
    """Labelled axes for the matrix, and the font size at which its cells' text fits."""
    K = len(cm.names)
    wrapped = [wrap(name, 24 if K <= 12 else 60).split("\n") for name in cm.names]
    longest = max(_letters(line) for lines in wrapped for line in lines)
    tallest = max(map(len, wrapped))
    cell = max(0.1 * characters + 0.08, 0.2 * tallest, 0.28)  # inches
    side = min(max(K * cell, 2.4), 13)

    def margins(side: float) -> Floats:
        """The width and height that the labels, title and colour bar take."""
        turned = longest * 0.1 > side / K
        label = 0.085 * longest
        return np.array(
            [label + 0.5 + 1.2 * bar, (label if turned else 0.2 * tallest) + 0.9]
        )

    if ax is not None:
        least = min(0.7 * K * cell, 13)
        room = make_room(ax, least + margins(least))
        side = max(least, min(room - margins(least)))
    ax = axes(ax, title, tuple(side + margins(side)))
    turned = longest * 0.1 > side / K
    cell = 72 * side / K  # points
    names = [plain("\n".join(lines)) for lines in wrapped]
    font = min(11, 0.8 * cell / tallest)
    ax.set_xticks(range(K), names, fontsize=font, rotation=90 * turned)
    ax.set_yticks(range(K), names, fontsize=font)
    ax.set(xlabel=_("predicted class"), ylabel=_("true class"))
    ax.set_xticks(np.arange(K - 1) + 0.5, minor=True)
    ax.set_yticks(np.arange(K - 1) + 0.5, minor=True)
    ax.grid(which="minor", color="#DDDDDD", linewidth=min(0.8, cell / 30))
    ax.tick_params(which="both", length=0)
    ax.spines[:].set(visible=True, color="#DDDDDD")
    return ax, min(12, 0.6 * cell, 1.3 * cell / characters)


def _letters(text: str) -> float:
    """How many letters wide the text is drawn. A Chinese character is under two."""
    return len(text) + 0.55 * (width(text) - len(text))


def _write(ax: Axes, i: int, j: int, text: str, font: float, dark: bool) -> None:
    color = "white" if dark else "black"
    ax.text(j, i, text, ha="center", va="center", size=font, c=color, in_layout=False)
