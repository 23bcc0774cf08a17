"""Read a table with a row per sample: its class and its measurements."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from helpers.arrays import Floats, Labels
from helpers.files.classes import Column, Similar, as_classes
from helpers.files.header import find_table, grouping_columns, matching
from helpers.files.table import Table, plain_name
from helpers.labels import listing
from helpers.language import _
from helpers.phrases import quoted, sentences

# Taken as a feature, an id can give the class away.
IDS = (
    r"((sample|cell|row|case)?(id|name|index|barcode)|(sample|row|case)(no|num|number)?"
    r"|unnamed\d+|.*(编号|序号)|(样本|样品|病例)(id|号|名|名称)?|名称"
    "|(note|remark|comment)s?|备注)?"
)


@dataclass(frozen=True)
class Features:
    """A feature table, ready for ``compare_strategies``."""

    X: Floats
    y: Labels
    groups: Labels | None
    """Which patient, batch or speaker each sample came from, if a column says."""
    feature_names: tuple[str, ...]
    left_out: tuple[str, ...]
    """The columns that were ignored, or that hold ids or remarks."""


def read_features(
    path: str | PathLike[str],
    label: str | None = None,
    group: str | None = None,
    ignore: Sequence[str] = (),
    *,
    sheet: str | None = None,
    similar: Similar = "ask",
    encoding: str | None = None,
) -> Features:
    """Read samples and their classes from a CSV, TSV or Excel file.

    ``label`` names the column of classes, unless its name is obvious, and ``group``
    the column that says which samples belong together. Every other column is a
    feature and must hold numbers, unless it is in ``ignore``, has no name, or holds
    ids or remarks. The other arguments are those of ``read_predictions``.

    >>> data = read_features("examples/features.csv", "vowel", group="speaker")
    >>> data.X.shape, data.left_out
    ((360, 10), ('id',))
    """
    wanted = {"label": label} | ({} if group is None else {"group": group})
    table = find_table(path, sheet, encoding, **wanted)
    used, left_out = _feature_columns(
        table, [ignore] if isinstance(ignore, str) else ignore
    )
    labels = Column(table, "label")
    groups = None if group is None else Column(table, "group")
    numbers = _Numbers(table, used)
    rows = []
    for number, cells in table.rows():
        for column in filter(None, (labels, groups)):
            column.add(number, cells)
        rows.append(numbers.read(number, cells))
    numbers.check_commas()
    labels.check_not_ids()
    X = np.array(rows)
    # Row numbers, under whatever name: whole numbers that rise, mostly by 1.
    steps = np.diff(X, axis=0)
    counters = (steps >= 1).all(axis=0) & (
        (steps == 1).sum(axis=0) > max(len(X) / 2, 4)
    )
    left_out += np.compress(counters, used).tolist()
    used = np.compress(~counters, used).tolist()
    if not used:
        raise ValueError(
            _("{file} has no columns of features.", file=table.reading.name)
        )
    return Features(
        X=X[:, ~counters],
        y=as_classes([labels], similar)[0],
        groups=as_classes([groups], similar)[0] if groups else None,
        feature_names=tuple(map(table.title, used)),
        left_out=tuple(map(table.title, sorted(left_out))),
    )


def _feature_columns(
    table: Table, ignore: Sequence[str]
) -> tuple[list[int], list[int]]:
    """The positions of the features, and of the columns that are left out."""
    ignored = set()
    for name in ignore:
        if not (found := matching(table.header, "ignore", name)):
            raise ValueError(
                _(
                    "{file} has no column {column} to ignore.",
                    file=table.reading.name,
                    column=quoted(name),
                )
            )
        ignored.update(found)
    if grouping := [
        table.title(j) for j in grouping_columns(table) if j not in ignored
    ]:
        raise ValueError(
            _(
                "In {file}, {columns} seems to say which samples belong together. Pass "
                "the widest such column as group, as in group={column!r}, to keep its "
                "samples in one fold, and list any others in ignore. If it is a "
                "measurement, rename it.",
                file=table.reading.name,
                columns=listing(grouping),
                column=grouping[0],
            )
        )
    ignored |= {
        j for j, name in enumerate(table.header) if re.fullmatch(IDS, plain_name(name))
    }
    rest = table.unused
    return [j for j in rest if j not in ignored], [j for j in rest if j in ignored]


class _Numbers:
    """Reads the features of each row, with a decimal point or a decimal comma."""

    def __init__(self, table: Table, columns: list[int]) -> None:
        self.table, self.columns = table, columns
        self.doubt = ""  # about a cell such as 1,234, which can be read in two ways
        self.points = self.decimal_commas = False

    def read(self, number: int, cells: list[str]) -> Floats:
        texts = [cells[j] for j in self.columns]
        joined = "".join(texts)
        self.points |= "." in joined
        if "," in joined or "−" in joined:
            texts = [self._plain(number, j, cells[j]) for j in self.columns]
        values = np.array([_number(text) for text in texts])
        if not np.isfinite(values).all():
            j = self.columns[np.isfinite(values).argmin()]
            cell, text = self.table.cell(number, j), cells[j].strip()[:40]
            if text:
                fault = _(
                    "{cell} holds {text}, not a number.", cell=cell, text=quoted(text)
                )
            else:
                fault = _("{cell} is empty.", cell=cell)
            advice = _("Mend the cell, delete the row, or list the column in ignore.")
            raise ValueError(sentences(fault, advice))
        return values

    def _plain(self, number: int, column: int, text: str) -> str:
        if "," in text:
            self.doubt = self.doubt or _(
                "{cell} holds {text}. Its comma could mark decimals or thousands: save "
                "the table with no thousands separator and with decimal points, or as "
                "xlsx.",
                cell=self.table.cell(number, column),
                text=quoted(text),
            )
            self.decimal_commas |= not re.fullmatch(
                r"\s*[-−+]?[1-9]\d{0,2},\d{3}\s*", text
            )
        return text.replace(",", ".").replace("−", "-")

    def check_commas(self) -> None:
        if self.doubt and (self.points or not self.decimal_commas):
            raise ValueError(self.doubt)


def _number(text: str) -> float:
    try:
        return np.nan if "_" in text else float(text)  # Python would read 1_2 as 12
    except ValueError:
        return np.nan
