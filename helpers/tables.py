"""Show results as aligned text in a terminal, and as an HTML table in a notebook."""

from dataclasses import dataclass, field
from html import escape
from itertools import zip_longest
from unicodedata import category

import numpy as np
from numpy.typing import ArrayLike

from helpers.phrases import with_commas
from helpers.text import padded, width

DASH = "–"


def percent(shares: ArrayLike, decimals: int = 1) -> str:
    """Write one share, or several, as percentages. An undefined value is a dash.

    Rounding never turns "nearly all" into 100%, or "a few" into 0%.

    >>> percent(0.9), percent([0.375, float("nan"), 0.99999])
    ('90.0%', '37.5%, –, >99.9%')
    """
    step = 0.01 / 10**decimals

    def write(share: float) -> str:
        if 1e-12 < share <= step / 2:
            return f"<{step:.{decimals}%}"
        if 1e-12 < 1 - share <= step / 2:
            return f">{1 - step:.{decimals}%}"
        return DASH if np.isnan(share) else f"{share:z.{decimals}%}"

    return with_commas(map(write, np.ravel(shares)))


@dataclass(repr=False)
class Table:
    """Text in rows and columns. The first cell of each row is that row's heading.

    A second line in a cell, such as an interval, is set in smaller type.
    """

    caption: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        rows = [
            line
            for row in [self.header, *self.rows]
            for line in zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
        ]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        lines = []
        for heading, row in zip(padded([row[0] for row in rows]), rows, strict=True):
            right = [" " * (w - width(c)) + c for c, w in zip(row, widths, strict=True)]
            lines.append("  ".join([heading, *right[1:]]).rstrip())
        return "\n".join([self.caption, *lines, *self.notes])

    def _repr_html_(self) -> str:
        # The class keeps JupyterLab from reading a label such as "$5 to $9" as maths.
        lines = [
            '<div class="result-table tex2jax_ignore mathjax_ignore"><table>',
            f'<caption style="caption-side: top">{escape(self.caption)}</caption>',
            "<thead><tr>",
            *(f'<th scope="col">{escape(cell)}</th>' for cell in self.header),
            "</tr></thead><tbody>",
        ]
        for heading, *cells in self.rows:
            data = "".join(f"<td>{_cell(cell)}</td>" for cell in cells)
            lines.append(f'<tr><th scope="row">{escape(heading)}</th>{data}</tr>')
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return "\n".join([*lines, f"</tbody></table>{notes}</div>"])


def visible(text: str) -> str:
    """Spell out control characters, so that a label cannot command a terminal."""
    return "".join(
        ascii(c)[1:-1] if category(c) in ("Cc", "Cs") or c in "\u202d\u202e" else c
        for c in text
    )


def _cell(text: str) -> str:
    first, _, second = map(escape, text.partition("\n"))
    return f"{first}<br><small>{second}</small>" if second else first
