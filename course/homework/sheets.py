"""Read and write the tables that a lecturer opens in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from helpers.files.header import first_rows
from helpers.files.table import Table, plain_name
from helpers.labels import listing
from helpers.tables import visible

# Names for a column of ids, the best first.
IDS = [
    "student(id|no|num|number|code)|sid|matric(ulation)?(no|number)?|学号|學號",
    "sisuserid|idnumber|orgdefinedid",
    "(sis)?login(id)?|username|userid|netid|账号|用户名",
    "id|编号",
    "e?mail(address)?|邮箱",
    "identifier",
]
# Where a formula would start. Some spreadsheets start a new cell at each semicolon.
_FORMULA = re.compile(r"(^|;\s*)'?(?=[=+\-@＝＋－＠])")
# Excel would show these as another number, a date or a truth value.
_CONVERTED = re.compile(
    r"(?i)true|false|(?![1-9]\d{0,10}$)(?=.*\d)([\d .,:/%()$-]+(e[+-]?\d+|[ap]m?)?"
    r"|[\d ./-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d ./-]*)"
)


def columns(table: Table, *patterns: str) -> list[int]:
    """The columns whose names fit the patterns, in the order of the patterns."""
    names = [plain_name(name) for name in table.header]
    return [j for p in patterns for j, n in enumerate(names) if re.fullmatch(p, n)]


def read(path: Path) -> Table:
    """The table that has a column of student ids."""
    found = []
    tops = first_rows(path, None, None)
    for reading, top in tops:
        for i, (_, header) in enumerate(top):
            table = Table(reading, header, {}, chain(top[i + 1 :], reading.rows))
            if ids := columns(table, *IDS):
                table.columns["id"] = ids[0]
                found.append(table)
                break
    if not found:
        first = [cell.strip()[:40] for _, cells in tops[0][1][:1] for cell in cells]
        begins = f"It begins {listing(first)}" if first else "It is empty"
        raise ValueError(
            f"Found no column of student ids in {path.name}. {begins}. "
            "Put the heading student_id over the ids."
        )
    if len(found) > 1 and found[0].reading.sheet:
        sheets = listing([table.reading.sheet for table in found])
        raise ValueError(f"{path.name} lists students on sheets {sheets}. Keep one.")
    return found[0]


def as_text(text: str) -> str:
    """Write text so that a spreadsheet neither runs it nor turns it into a number."""
    text = _FORMULA.sub(r"\1'", visible(" ".join(text.split())))
    return text + "\t" * bool(_CONVERTED.fullmatch(text[:40]))


def from_text(cell: str) -> str:
    """Take off what ``as_text`` put on."""
    return _FORMULA.sub(r"\1", cell.strip())


def as_csv(rows: Iterable[Sequence[str | float | None]]) -> str:
    """With the byte order mark that tells Excel that it is UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows([_cell(value) for value in row] for row in rows)
    return "\ufeff" + file.getvalue()


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return as_text(value)
    return "" if value is None else f"{value:g}"
