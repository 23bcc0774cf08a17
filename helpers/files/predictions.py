"""Read a table with a row per sample: its true class and its predicted class."""

import re
from dataclasses import dataclass
from os import PathLike

from helpers.arrays import Labels
from helpers.files.classes import Column, Similar, as_classes
from helpers.files.header import find_table, grouping_columns, matching
from helpers.files.table import Table, plain_name
from helpers.labels import listing
from helpers.language import _
from helpers.phrases import quoted

COUNTS = "n|freq|frequency|count|counts|频数|数量|个数|例数"
SUBHEADING = (
    r"[(\[（].*[)\]）]|[-–—/]|label|class|type|category|text|string|int|标签|类别"
)


@dataclass(frozen=True)
class Predictions:
    y_true: Labels
    y_pred: Labels
    groups: Labels | None
    source: str
    """The file and the columns that they came from."""
    unused_groups: list[str]
    """Columns that look like groups, but were not named as such."""


def read_predictions(
    path: str | PathLike[str],
    true: str | None = None,
    predicted: str | None = None,
    *,
    sheet: str | None = None,
    similar: Similar = "ask",
    encoding: str | None = None,
) -> tuple[Labels, Labels]:
    """Read ``y_true, y_pred`` from a CSV, TSV or Excel file.

    ``true`` and ``predicted`` name the columns, unless their names are obvious.
    ``sheet`` chooses among a workbook's tables. Labels such as "Cat" and "cat" are an
    error until ``similar`` says to ``"merge"`` or ``"keep"`` them. ``encoding``, such
    as ``"gbk"``, is for a text file whose labels come out garbled.

    >>> y_true, y_pred = read_predictions("examples/predictions.csv")
    >>> len(y_true), y_true[:3].tolist()
    (88, ['A', 'A', 'A'])
    """
    found = load_predictions(path, true, predicted, None, sheet, similar, encoding)
    return found.y_true, found.y_pred


def load_predictions(
    path: str | PathLike[str],
    true: str | None,
    predicted: str | None,
    group: str | None,
    sheet: str | None,
    similar: Similar,
    encoding: str | None,
) -> Predictions:
    """Like ``read_predictions``, with the groups and where everything came from."""
    also = {"group": group} if group else {}
    table = find_table(path, sheet, encoding, true=true, predicted=predicted, **also)
    truth, guess = Column(table, "true"), Column(table, "predicted")
    groups = Column(table, "group") if group else None
    for number, cells in table.rows():
        truth.add(number, cells)
        guess.add(number, cells)
        if groups:
            groups.add(number, cells)
    _check_no_second_header(table, truth, guess)
    _check_not_counts(table, truth, guess)
    _check_not_ids_or_scores(truth, guess)
    y_true, y_pred = as_classes([truth, guess], similar)
    if set(y_true.tolist()).isdisjoint(y_pred.tolist()):
        raise ValueError(
            _(
                "In {file}, the columns have no class in common: {true} holds "
                "{classes}, but {predicted} holds {predictions}. Check that they are "
                "the right columns, and that both write the classes alike.",
                file=table.reading.name,
                true=quoted(truth.title),
                classes=listing(list(truth.first_row), 3),
                predicted=quoted(guess.title),
                predictions=listing(list(guess.first_row), 3),
            )
        )
    return Predictions(
        y_true,
        y_pred,
        groups=as_classes([groups], similar)[0] if groups else None,
        source=_(
            "{file}, columns {true} and {predicted}",
            file=table.reading.name,
            true=quoted(truth.title),
            predicted=quoted(guess.title),
        ),
        unused_groups=[] if groups else list(map(table.title, grouping_columns(table))),
    )


def _check_no_second_header(table: Table, truth: Column, guess: Column) -> None:
    """A header in another language or letter case, or a row of units."""
    for number, cells in truth.first_row.values():
        pair = [cells[truth.position].strip(), cells[guess.position].strip()]
        if matching(pair, "true", None) and matching(pair, "predicted", None):
            raise table.not_a_sample(number, cells, _("a second header"))
    columns = truth, guess
    if all(re.fullmatch(SUBHEADING, next(iter(c.first_row)), re.I) for c in columns):
        first_rows_only = all(c.codes.count(0) == 1 for c in columns)
        signs = all(re.fullmatch(r"\W+", x) for x in truth.first_row)  # (+) and (-)
        if first_rows_only and not signs:
            number, cells = next(iter(truth.first_row.values()))
            raise table.not_a_sample(number, cells, _("units or a second header"))


def _check_not_counts(table: Table, truth: Column, guess: Column) -> None:
    """A confusion matrix in long form has a row per pair of classes, and its count."""
    names = [name for name in table.header if re.fullmatch(COUNTS, plain_name(name))]
    pairs = zip(truth.codes, guess.codes, strict=True)
    if names and len(set(pairs)) == len(truth.codes):
        raise ValueError(
            _(
                "{file} looks like a table of counts, in column {column}, but needs a "
                "row per sample. For counts, use Report(ConfusionMatrix(counts, "
                "labels)) in Python.",
                file=table.reading.name,
                column=quoted(names[0]),
            )
        )


def _check_not_ids_or_scores(truth: Column, guess: Column) -> None:
    def fractions(column: Column) -> set[str]:
        return {
            x for x in column.first_row if re.fullmatch(r"-?\d*[.,]\d+(e-?\d+)?", x)
        }

    if len(fractions(guess)) > 2 * len(fractions(truth)):
        raise guess.not_classes(_("apply a threshold or take the largest score first"))
    for column, other in (truth, guess), (guess, truth):
        if 2 * len(column.first_row.keys() & other.first_row) <= len(column.first_row):
            column.check_not_ids()
