"""Go through the rows under a header, and refuse those that are not samples."""

import re
import textwrap
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from helpers.files.rows import Reading, Row
from helpers.language import _
from helpers.phrases import quoted

_SUMMARY = (
    "(grand)?totals?|sum|mean|average|count|accuracy|合计|总计|汇总|平均值?|准确率"
)


@dataclass
class Table:
    """A table whose header has been found."""

    reading: Reading
    header: list[str]
    columns: dict[str, int]
    """The position of the column for each argument."""
    body: Iterator[Row]

    @property
    def unused(self) -> list[int]:
        """The positions of the columns that no argument has taken."""
        return [j for j in range(len(self.header)) if j not in self.columns.values()]

    def rows(self) -> Iterator[Row]:
        """The rows under the header, each at least as wide as it."""
        header, width = self.header, len(self.header)
        last: deque[Row] = deque(maxlen=5)
        for row in self.body:
            number, cells = row
            if len(cells) != width:
                self._check_width(number, cells)
                cells += [""] * (width - len(cells))
            if cells != header:  # files that were joined end to end repeat it
                last.append(row)
                yield row
        if not last:
            raise ValueError(
                _("{file} has a header but no rows under it.", file=self.reading.name)
            )
        for row in last:
            self._check_not_summary(*row)

    def title(self, column: int) -> str:
        """A column's name, for messages."""
        return self.header[column].strip() or _("column {number}", number=column + 1)

    def cell(self, number: int, column: int) -> str:
        """Where a cell is, for messages."""
        return _(
            "In {file}, {place}, column {column}",
            file=self.reading.name,
            place=self.reading.place(number),
            column=quoted(self.title(column)),
        )

    def not_a_sample(self, number: int, cells: list[str], kind: str) -> ValueError:
        return ValueError(
            _(
                "In {file}, {place} reads {row}, which looks like {kind}. Delete it "
                "or, if it is a sample, reword it.",
                file=self.reading.name,
                place=self.reading.place(number),
                row=quote(cells),
                kind=kind,
            )
        )

    def _check_not_summary(self, number: int, cells: list[str]) -> None:
        """A word such as Total, then figures where the classes should be."""
        first = next(j for j, cell in enumerate(cells) if cell.strip())
        figures = "".join(cells[j].strip() for j in self.columns.values() if j != first)
        word = plain_name(cells[first])
        if re.fullmatch(_SUMMARY, word) and re.fullmatch(r"[\d.,%]+", figures):
            raise self.not_a_sample(number, cells, _("a summary"))

    def _check_width(self, number: int, cells: list[str]) -> None:
        if "".join(cells[len(self.header) :]).strip():
            raise ValueError(
                _(
                    "In {file}, line {number} has {cells} cells, but the header has "
                    "{columns}. Put quotes around any value that holds the separator, "
                    "and name every column (in R: row.names=FALSE).",
                    file=self.reading.name,
                    number=number,
                    cells=len(cells),
                    columns=len(self.header),
                )
            )


def quote(cells: list[str]) -> str:
    """The start of a row, for messages."""
    row = ", ".join(cells).rstrip(", ")
    return quoted(textwrap.shorten(row, 60, placeholder=" …"))


def plain_name(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
