"""Show results as aligned text in a terminal, and as an HTML table in a notebook."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import zip_longest
from unicodedata import category, combining, east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from helpers.phrases import with_commas

DASH = "–"
OPENING = "([{‘“（［｛〈《「『【〔"  # no line ends with one of these
CLOSING = ")]}’”）］｝〉》」』】〕,.;:!?%，。、；：！？％…—"  # and none starts with one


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
        for row in rows:
            gaps = [" " * (w - width(c)) for c, w in zip(row, widths, strict=True)]
            right = [gap + cell for gap, cell in zip(gaps, row, strict=True)]
            lines.append("  ".join([row[0] + gaps[0], *right[1:]]).rstrip())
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


def width(text: str) -> int:
    """Columns taken in a terminal: two for a Chinese character, none for an accent."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def wrap(text: str, columns: int, first: str = "") -> str:
    """Fill lines of at most ``columns``. ``first``, such as a bullet, starts the text.

    A line ends at a space or beside a Chinese character. A word is cut only if it is
    longer than a line.

    >>> print(wrap("召回率为 37.5%，区间很宽。", 14, "- "))
    - 召回率为
      37.5%，区间
      很宽。
    """
    indent = " " * width(first)
    room = max(columns - len(indent), 1)
    if all(width(c) == 1 for c in text):
        lines = textwrap.wrap(text, room, break_on_hyphens=False)
    else:
        lines = [""]
        for word in _words(re.sub(r"\s", " ", text, flags=re.ASCII)):
            for piece in [word] if width(word.rstrip()) <= room else word:
                if (
                    lines[-1]
                    and piece != " "
                    and width(lines[-1] + piece.rstrip()) > room
                ):
                    lines.append("")
                lines[-1] += piece
        lines = [line.rstrip() for line in lines]
    return first + f"\n{indent}".join(lines) if lines else ""


def _words(text: str) -> Iterator[str]:
    """Cut the text wherever a line may end. Spaces stay with the word before them."""
    word = ""
    for c in text:
        gap = word.endswith(" ") or 2 in (width(word[-1:]), width(c))
        attached = c in f" {CLOSING}" or combining(c) or word.rstrip()[-1:] in OPENING
        if gap and not attached:
            yield word
            word = ""
        word += c
    yield word


def _cell(text: str) -> str:
    first, _, second = map(escape, text.partition("\n"))
    return f"{first}<br><small>{second}</small>" if second else first
