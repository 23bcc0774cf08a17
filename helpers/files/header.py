"""Find the header of a table, and the columns that a reader needs."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from helpers.files.rows import QuoteError, Reading, Row, readings
from helpers.files.table import Table, plain_name
from helpers.labels import in_order, listing
from helpers.language import N_, _
from helpers.phrases import joined, quoted, sentences, with_and

SEARCHED_ROWS = 50


def _around(words: str) -> str:
    """Match the words alone, or with a noun: true, y_true, True Label, 真实类别."""
    noun = "(y|label|class|classes|category|type|celltype|value|diagnosis|name)?s?"
    return f"{noun}({words})({noun}|的?(标签|標籤|类别|類別|分类|类型|类|值|结果))"


_TRUE = _around(
    "true|truth|actual|groundtruth|gt|observed|obs|reference|gold|真实|真實|实际|實際|真|金标准"
)
_PREDICTED = _around(
    "(model)?(predicted(id)?|prediction|pred|predict)|hat|(模型)?(预测|預測)"
)
_LABEL = (
    "(label|class|target|y|category|celltype|subtype|diagnosis)s?|ytest|classlabel"
    "|标签|类别|分类|类型"
)
# For each argument, patterns for the column's name. The first that matches decides.
OBVIOUS = {
    "true": [_TRUE, _LABEL],
    "predicted": [_PREDICTED],
    "label": [_LABEL, _TRUE],
}
# A column of patients or batches, whose samples are not independent.
GROUPS = (
    "(patient|subject|participant|donor|speaker|animal|mouse|batch|plate|site|group"
    "|患者|病人|受试者|供体|小鼠|批次|分组)(id|no|num|number|编号|号)?"
)
ROLES = {
    "true": N_("the true classes"),
    "predicted": N_("the predictions"),
    "label": N_("the classes"),
    "group": N_("the groups"),
}


def find_table(
    path: str | PathLike[str],
    sheet: str | None,
    encoding: str | None,
    **wanted: str | None,
) -> Table:
    """The table that has the ``wanted`` columns, named or (for None) obvious."""
    path = Path(path).expanduser()
    tops = first_rows(path, sheet, encoding)
    found = [table for pair in tops if (table := _with_header(*pair, wanted))]
    if not found:
        raise ValueError(_what_is_there(path.name, tops, wanted))
    if len(found) > 1 and found[0].reading.sheet:
        raise ValueError(
            _(
                "{file} has such a table on the sheets {sheets}. Choose one with "
                "sheet= (or --sheet).",
                file=path.name,
                sheets=listing(in_order(table.reading.sheet for table in found)),
            )
        )
    if len(set(found[0].columns.values())) < len(wanted):
        raise ValueError(
            _("{arguments} must be different columns.", arguments=with_and(wanted))
        )
    return found[0]


def first_rows(
    path: Path, sheet: str | None, encoding: str | None
) -> list[tuple[Reading, list[Row]]]:
    """Each way to read the file, the likeliest first, with the rows at its top."""
    tops = [_top(reading) for reading in readings(path, sheet, encoding)]
    # The right separator is the one that cuts the most lines into equal parts.
    return sorted(tops, key=lambda pair: _regularity(pair[1]), reverse=True)


def matching(header: list[str], argument: str, name: str | None) -> list[int]:
    """The columns with this name or, failing a name, with an obvious one."""
    if name is not None:
        for form in (str.strip, _caseless, plain_name):  # the closest match first
            found = [j for j, cell in enumerate(header) if form(cell) == form(name)]
            if found and form(name):
                return found
        return []
    for pattern in OBVIOUS[argument]:
        fits = re.compile(pattern).fullmatch
        if found := [j for j, cell in enumerate(header) if fits(plain_name(cell))]:
            return found
    return []


def grouping_columns(table: Table) -> list[int]:
    """The columns, not yet in use, whose names say that samples belong together."""
    return [
        j for j in table.unused if re.fullmatch(GROUPS, plain_name(table.header[j]))
    ]


def _caseless(name: str) -> str:
    return name.strip().casefold()


def _option(argument: str) -> str:
    if argument == "label":
        return "label="
    return _("{argument}= (or --{argument})", argument=argument)


def _top(reading: Reading) -> tuple[Reading, list[Row]]:
    """The first rows. A fault among them is kept for when the table is read."""
    top: list[Row] = []
    try:
        top.extend(islice(reading.rows, SEARCHED_ROWS))
    except QuoteError as error:
        reading.rows = _raising(error)
    return reading, top


def _raising(error: Exception) -> Iterator[Row]:
    yield from ()
    raise error


def _regularity(top: list[Row]) -> int:
    widths = [len(cells) for _number, cells in top if len(cells) > 1]
    return max(map(widths.count, widths), default=0)


def _headers(top: list[Row]) -> list[int]:
    """The rows that could be a header: a title or a note fills too few cells."""
    filled = [sum(map(bool, cells)) for _number, cells in top]
    return [i for i, count in enumerate(filled) if count > max(max(filled) / 2, 1)]


def _with_header(
    reading: Reading, top: list[Row], wanted: dict[str, str | None]
) -> Table | None:
    # One obvious word is weak evidence of a header, and two are strong.
    for i in range(len(top)) if "predicted" in wanted else _headers(top):
        header = top[i][1]
        found = {key: matching(header, key, name) for key, name in wanted.items()}
        if not all(found.values()):
            continue
        for key, columns in found.items():
            if len(columns) > 1:
                raise ValueError(
                    _(
                        "In {file}, {role} could be any of the columns {columns}. Name "
                        "one with {option}, after renaming any that are alike.",
                        file=reading.name,
                        role=_(ROLES[key]),
                        columns=listing([header[j].strip() for j in columns]),
                        option=_option(key),
                    )
                )
        positions = {key: columns[0] for key, columns in found.items()}
        return Table(reading, header, positions, chain(top[i + 1 :], reading.rows))
    return None


def _what_is_there(
    name: str, tops: list[tuple[Reading, list[Row]]], wanted: dict[str, str | None]
) -> str:
    reading, top = tops[0]
    if not top:
        next(reading.rows, None)  # raises the fault, if that is why there are no rows
        return _("{file} is empty.", file=name)
    rows = [top[i][1] for i in _headers(top)] or [top[0][1]]
    header = [cell.strip()[:40] for cell in rows[0]]
    missing = {k: v for k, v in wanted.items() if not matching(header, k, v)} or wanted
    needs = [
        _("named {name}", name=quoted(v)) if v else _("for {role}", role=_(ROLES[k]))
        for k, v in missing.items()
    ]
    message = _(
        "Found no column {wanted} in {file}. Its columns are {columns}. Say which to "
        "use with {options}, or add a header if there is none.",
        wanted=joined(N_("{first} or {second}"), needs),
        file=reading.name,
        columns=listing(header, 30),
        options=with_and(map(_option, missing)),
    )
    if sheets := [other.sheet for other, _rows in tops[1:] if other.sheet]:
        others = _(
            "The other sheets, {sheets}, have none either.", sheets=listing(sheets)
        )
        return sentences(message, others)
    return message
