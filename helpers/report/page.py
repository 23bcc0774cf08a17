"""A report as one web page, with figures."""

from __future__ import annotations

import io
import re
import warnings
from html import escape
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from helpers import plots
from helpers.confusion import ConfusionMatrix
from helpers.language import _
from helpers.plots.style import STYLE, figure_of
from helpers.report.document import document

if TYPE_CHECKING:
    from helpers.report import Report

LONGEST_NAME = 48  # in a figure; the tables give every name whole


def page(report: Report) -> str:
    """The whole page."""
    sections = report.html_sections()
    heatmap, recall, precision = _figures(report.cm)
    figures = {_("Confusion matrix"): heatmap, _("Each class"): recall + precision}
    for heading, html in figures.items():
        sections[heading] = html + sections[heading]
    body = "\n".join(f"<h2>{title}</h2>\n{html}" for title, html in sections.items())
    title = heading = _("Classifier report")
    if report.source:
        title = _("Classifier report: {source}", source=report.source)
    return document(title, f"<h1>{heading}</h1>\n{body}")


def _figures(cm: ConfusionMatrix) -> list[str]:
    names = [
        name if len(name) <= LONGEST_NAME else f"{name[:23]}…{name[-24:]}"
        for name in cm.names
    ]
    cm = cm.renamed(names)
    # Text stays text in these figures, so the browser draws it, in any language.
    settings = {**STYLE, "svg.fonttype": "none", "svg.hashsalt": "report"}
    with plt.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently")
        drawn = {
            _("The confusion matrix as a heat map"): plots.heatmap(cm),
            _("The recall of each class, with its interval"): plots.intervals(
                cm, "recall", title=_("How much was found?")
            ),
            _("The precision of each class, with its interval"): plots.intervals(
                cm, "precision", title=_("How many were right?")
            ),
        }
        return [_svg(figure_of(ax), alt) for alt, ax in drawn.items()]


def _svg(figure: Figure, description: str) -> str:
    file = io.StringIO()
    blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(file, format="svg", metadata=blank, bbox_inches="tight")
    plt.close(figure)
    start, rest = file.getvalue().split("<svg", 1)[1].split(">", 1)
    start = re.sub(r' xmlns(:xlink)?="[^"]*"', "", start)  # HTML needs none
    least = f"min-width: {0.45 * figure.get_figwidth():.1f}in"  # any less is illegible
    label = _("{figure}. The table below has the numbers.", figure=description)
    start += f' style="{least}" role="img" aria-label="{escape(label)}"'
    return f"<figure><svg{start}>{rest}</figure>"
