"""Read a class list, and find on it the student that a file's name stands for."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from course.homework import sheets
from course.homework.storage import file_name
from helpers.files.table import plain_name

MAX_STUDENTS = 2000
NAMES = "(full|student|display)?name|student|(学生)?姓名|學生姓名"
NAME_PARTS = ("(first|given|fore)names?", "(last|family|sur)name")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    other_ids: list[str] = field(default_factory=list)
    """Logins and the like, by which a learning platform may name their files."""


def read_roster(path: Path) -> list[Student]:
    table = sheets.read(path)
    ids = sheets.columns(table, *sheets.IDS)
    names = sheets.columns(table, NAMES)[:1] or sheets.columns(table, *NAME_PARTS)
    rows = []
    for number, cells in table.rows():
        cells = [" ".join(cell.split()) for cell in cells]
        # Canvas puts rows about its own columns under the header.
        if plain_name("".join(cells[j] for j in ids + names)) not in (
            "",
            "pointspossible",
        ):
            rows.append((number, cells))
        if len(rows) > MAX_STUDENTS:
            raise ValueError(f"{path.name} has over {MAX_STUDENTS:,} students.")
    # Platforms export some columns of ids with nothing in them.
    main = next((j for j in ids if any(cells[j] for _, cells in rows)), ids[0])
    students: dict[str, Student] = {}
    for number, cells in rows:
        where, student_id = table.cell(number, main), cells[main]
        if not student_id:
            raise ValueError(f"{where} is empty. Give the id, or delete the row.")
        alone = " " in student_id and names and not any(cells[j] for j in names)
        if alone or re.match(r"(?i)total\b|合计|总计|共\s*\d", student_id):
            raise ValueError(f"{where} looks like a note or a total. Delete the row.")
        if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", student_id):
            raise ValueError(
                f"{where} reads {student_id}: a spreadsheet has rounded the id. "
                "Format the column as text, and enter the ids again."
            )
        student = Student(
            student_id,
            " ".join(cells[j] for j in names).strip(),
            [cells[j] for j in ids if j != main and cells[j]],
        )
        if students.setdefault(student_id.casefold(), student) != student:
            raise ValueError(f"{where} repeats the id {student_id!r}.")
    return list(students.values())


class Roster:
    def __init__(self, students: list[Student]) -> None:
        self.students = {student.id: student for student in students}
        self.by_id = {
            key.casefold(): s for s in students for key in (file_name(s.id), s.id)
        }
        self.by_other: dict[str, set[str]] = defaultdict(set)
        for student in students:
            words = student.name.replace(",", " ").split()
            orders = [" ".join(words[i:] + words[:i]) for i in range(len(words))]
            logins = [key.partition("@")[0] for key in (student.id, *student.other_ids)]
            for key in (*student.other_ids, *logins, *orders):
                self.by_other[_bare(key)].add(student.id)

    def find(self, *clues: str) -> Student | None:
        """The one student with this id, login or name. The first clue to fit wins."""
        for clue in filter(_bare, clues):
            if clue.casefold() in self.by_id:
                return self.by_id[clue.casefold()]
            if len(fits := self.by_other.get(_bare(clue), set())) == 1:
                return self.students[next(iter(fits))]
        return None

    def find_within(self, text: str) -> Student | None:
        """The one student whose id is a word of the text, as in 20270001张三."""
        words = re.findall(r"[a-z0-9]+", text.casefold())
        fits = {self.by_id[word].id for word in words if word in self.by_id}
        return self.students[fits.pop()] if len(fits) == 1 else None


def _bare(text: str) -> str:
    """Platforms drop case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", text)
    return plain_name("".join(c for c in letters if not unicodedata.combining(c)))
