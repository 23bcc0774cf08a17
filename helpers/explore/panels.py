"""The pictures and tables that the explorers and the live exercises are made of."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.arrays import Floats, Ints
from helpers.confusion import ConfusionMatrix
from helpers.explore.charts import ACCENT, HOLLOW, RINGED, Chart
from helpers.language import _
from helpers.tables import percent

STYLE = Path(__file__).with_name("explorer.css")


def plane(
    chart: Chart, predicted: ArrayLike, X: Floats, y: Ints, unseen: NDArray[np.bool_]
) -> str:
    """The regions, under the points. Those that were not trained on are hollow."""
    few = ~unseen & np.isin(y, y[unseen])  # ringed, or they would be lost among them
    return chart.svg(
        _("Decision regions, under the points of each class"),
        (_("feature 1"), _("feature 2")),
        chart.regions(predicted),
        chart.points(X[unseen], y[unseen], HOLLOW),
        chart.points(X[~unseen & ~few], y[~unseen & ~few]),
        chart.points(X[few], y[few], RINGED),
        key=int(y.max()) + 1,
    )


def matrix(cm: ConfusionMatrix, caption: str = "") -> str:
    """The counts, each shaded by its share of its row, and the rows' totals."""
    opacity = (160 * np.nan_to_num(cm.normalized())).astype(int)
    rows = []
    for i, name in enumerate(cm.names):
        cells = [
            f'<td style="background:{ACCENT}{shade:02x}">{count:,}</td>'
            for count, shade in zip(cm.counts[i], opacity[i], strict=True)
        ]
        rows.append(row(name, [*cells, f"<td>{cm.support[i]:,}</td>"]))
    return table(caption, [_("true \\ predicted"), *cm.names, _("total")], rows)


def bar(share: float, color: str = ACCENT) -> str:
    """A table cell with a percentage, over a bar of that length."""
    length = f"{np.nan_to_num(share):.0%}"
    fill = f"linear-gradient(90deg,{color}70 {length},#8882 0)"
    return f'<td class="bar" style="background:{fill}">{escape(percent(share))}</td>'


def row(name: str, cells: Iterable[str], attributes: str = "") -> str:
    return f'<tr{attributes}><th scope="row">{escape(name)}</th>{"".join(cells)}</tr>'


def table(caption: str, header: Sequence[str], rows: Iterable[str]) -> str:
    names = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    title = caption and f"<caption>{escape(caption)}</caption>"
    head = f"{title}<thead><tr>{names}</tr></thead>"
    return "\n".join([f"<table>{head}<tbody>", *rows, "</tbody></table>"])


def scrolling(table: str) -> str:
    """For a table that may be wider than the screen."""
    return f'<div class="scrolls" tabindex="0">{table}</div>'


def pair(left: str, right: str) -> str:
    """Two pictures that share a row, even on a phone."""
    return f'<div class="pair">{left}\n{right}</div>'


def side_by_side(*columns: str) -> str:
    """On a narrow screen, one under the other."""
    inner = "\n</div><div>\n".join(columns)
    return f'<div class="columns"><div>\n{inner}\n</div></div>'
