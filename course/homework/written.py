"""Read the marks and comments that the instructor gave the written answers."""

import re
import unicodedata
from pathlib import Path

from course.homework import sheets
from course.homework.results import Mark

NUMBER = re.compile(r"\d*\.?\d+([eE][+-]?\d+)?")


def read_marks(path: Path, ids: list[str], most: float) -> dict[str, Mark]:
    """A student with a row but no mark yet gets an empty ``Mark``."""
    table = sheets.read(path)
    column = sheets.columns(table, "marks?", "written|score")
    if not column:
        raise ValueError(f"{path} needs a column with the heading mark.")
    comments = sheets.columns(table, "comments?")
    known = {k.casefold(): i for i in ids for k in (sheets.as_text(i).strip(), i)}
    marks: dict[str, Mark] = {}
    for number, cells in table.rows():
        text, typed = cells[column[0]].strip(), cells[table.columns["id"]].strip()
        comment = " ".join(sheets.from_text(cells[j]) for j in comments)
        student = known.get(typed.casefold())
        if not text and not comment:
            if student:
                marks.setdefault(student, Mark())
            continue
        value = unicodedata.normalize("NFKC", text).replace(",", ".")
        if text and not (NUMBER.fullmatch(value) and float(value) <= most):
            raise ValueError(
                f"{table.cell(number, column[0])} reads {text!r}. A mark is a "
                f"number from 0 to {most}."
            )
        where = table.cell(number, table.columns["id"])
        if not student:
            raise ValueError(
                f"{where} reads {typed!r}, which is no student's id. If a "
                "spreadsheet has changed it, copy it again from grades.csv."
            )
        mark = Mark(float(value) if text else None, comment)
        if marks.get(student, mark) not in (mark, Mark()):
            raise ValueError(f"{where} repeats {typed!r}, with another mark.")
        marks[student] = mark
    return marks
