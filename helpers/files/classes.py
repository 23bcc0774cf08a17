"""Turn the text in a column of labels into classes."""

import re
import unicodedata
from array import array
from collections import defaultdict
from typing import Literal

import numpy as np

from helpers.arrays import Labels
from helpers.files.rows import Row, is_error
from helpers.files.table import Table, quote
from helpers.inputs import check_choice
from helpers.labels import listing
from helpers.language import N_, _
from helpers.phrases import quoted, with_and, with_commas

MAX_CLASSES, MAX_GROUPS = 200, 10_000
UNSEEN = re.compile(r"[\0\u200b\ufeff]|\x1b\[[\d;]*m")  # the last is a terminal colour
Similar = Literal["ask", "merge", "keep"]


class Column:
    """Collects one column's labels, row by row, and refuses a bad one at once."""

    def __init__(self, table: Table, argument: str) -> None:
        self.table, self.position = table, table.columns[argument]
        self.kind = N_("groups") if argument == "group" else N_("classes")
        self.most = MAX_GROUPS if argument == "group" else MAX_CLASSES
        self.title = table.title(self.position)
        self.first_row: dict[str, Row] = {}
        """Each label, in the order met, and the row where that was."""
        self.codes = array("i")
        self._code_of_text: dict[str, int] = {}
        self._code_of_label: dict[str, int] = {}

    def add(self, number: int, cells: list[str]) -> None:
        text = cells[self.position]
        if text not in self._code_of_text:
            self._code_of_text[text] = self._new(number, cells)
        self.codes.append(self._code_of_text[text])

    def _new(self, number: int, cells: list[str]) -> int:
        label = tidy(cells[self.position])
        if not label:
            raise ValueError(
                _(
                    "{cell} is empty; the row reads {row}. Fill it in, or delete the "
                    "row if it is not a sample.",
                    cell=self.table.cell(number, self.position),
                    row=quote(cells),
                )
            )
        if is_error(label):
            raise ValueError(
                _(
                    "{cell} holds {error}. Mend the formula, or type the class in its "
                    "place.",
                    cell=self.table.cell(number, self.position),
                    error=label,
                )
            )
        self.first_row.setdefault(label, (number, cells))
        if len(self.first_row) > self.most:
            raise self.not_classes(
                _("it has over {most:,} different values, the limit", most=self.most)
            )
        return self._code_of_label.setdefault(label, len(self._code_of_label))

    def check_not_ids(self) -> None:
        """For a file too short to reach the limit on classes."""
        if 5 <= len(self.codes) < 1.2 * len(self.first_row):
            raise self.not_classes(_("nearly every row has a value of its own"))

    def not_classes(self, reason: str) -> ValueError:
        examples = [quoted(label[:30]) for label in list(self.first_row)[:3]]
        return ValueError(
            _(
                "In {file}, column {column} looks like ids or scores ({examples}), not "
                "{kind}: {reason}. The columns are {columns}. Each row should be one "
                "sample.",
                file=self.table.reading.name,
                column=quoted(self.title),
                examples=with_commas(examples),
                kind=_(self.kind),
                reason=reason,
                columns=listing([cell.strip() for cell in self.table.header], 30),
            )
        )


def tidy(text: str) -> str:
    """Drop what cannot be seen, and write the number 1.0 as 1."""
    label = " ".join(UNSEEN.sub("", text).split())
    if re.fullmatch(r"[-+]?\d{1,15}(\.\d*(e[-+]?\d\d?)?|,00?)", label, re.I | re.A):
        number = float(label.replace(",", "."))
        return str(int(number)) if number.is_integer() else label
    return unicodedata.normalize("NFC", label)


def as_classes(columns: list[Column], similar: Similar) -> list[Labels]:
    """An array for each column: whole numbers if every label is one, otherwise text."""
    check_choice("similar", similar, ["ask", "merge", "keep"])
    uses: dict[str, int] = defaultdict(int)
    for column in columns:
        for label, n in zip(column.first_row, np.bincount(column.codes), strict=True):
            uses[label] += n
    spellings = defaultdict(list)
    for label in sorted(uses, key=uses.__getitem__, reverse=True):
        spellings[label if similar == "keep" else _skeleton(label)].append(label)

    classes = {}
    for alike in spellings.values():
        if len(alike) > 1 and similar == "ask":
            raise ValueError(
                _(
                    "In {file}, {labels} may be one class. To count them as one, pass "
                    "similar='merge' (or --similar merge); to keep them apart, "
                    "similar='keep' (--similar keep).",
                    file=columns[0].table.reading.name,
                    labels=with_and(_where(label, columns) for label in alike),
                )
            )
        classes.update(dict.fromkeys(alike, alike[0]))
    whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", c) for c in classes.values())
    kind = np.int64 if whole else object
    return [
        np.array([classes[label] for label in column.first_row], kind)[column.codes]
        for column in columns
    ]


def _skeleton(label: str) -> str:
    """What is left of a label without case, width, spacers, zeros or a final stop."""
    bare = unicodedata.normalize("NFKC", label).casefold().rstrip(".。") or label
    bare = re.sub(r"(?<=[^\W\d_])[ _-](?=\w)|(?<=\d)[ _-](?=[^\W\d])", "", bare)
    return re.sub(r"^\+?0*(?=\d)|(?<=\d)(\.\d*[1-9])0+$", r"\1", bare)


def _where(label: str, columns: list[Column]) -> str:
    first = min(c.first_row[label][0] for c in columns if label in c.first_row)
    place = columns[0].table.reading.place(first)
    return _("{label} ({place})", label=quoted(label), place=place)
