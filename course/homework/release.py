"""Write the hand-outs, and keep the instructor's record of who was given what."""

import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import nbformat

from course.homework import storage
from course.homework.assignment import PRACTICE, SOURCES, Assignment, Case
from course.homework.roster import Student, read_roster


@dataclass
class Release:
    """The secret, and each student's file and answers as they were handed out."""

    secret: str
    students: dict[str, Student]
    cases: dict[str, Case]

    @property
    def tag(self) -> str:
        """Stamped on the notebooks. It says nothing about the secret."""
        return storage.digest("tag", self.secret)[:12]

    def tag_of(self, student_id: str) -> str:
        return f"{self.tag}-{storage.digest(self.tag, student_id.casefold())[:8]}"

    @classmethod
    def load(cls, private: Path, name: str) -> Self | None:
        if not (path := private / f"{name}.json").exists():
            return None
        record = storage.load(path)
        return cls(
            record["secret"],
            {key: Student(**value) for key, value in record["students"].items()},
            {key: Case(**value) for key, value in record["cases"].items()},
        )

    def save(self, private: Path, name: str) -> None:
        private.mkdir(mode=0o700, parents=True, exist_ok=True)
        storage.save(private / f"{name}.json", asdict(self))

    def enrol(self, student: Student, assignment: Assignment) -> Case:
        """Whoever already has a file keeps it."""
        for known in list(self.students):
            if known != student.id and known.casefold() == student.id.casefold():
                del self.students[known]
                self.cases[student.id] = self.cases.pop(known)
        self.students[student.id] = student
        if student.id not in self.cases:
            seed = int(storage.digest(self.secret, student.id.casefold()), 16)
            self.cases[student.id] = assignment.case(seed)
        return self.cases[student.id]


def release(
    name: str, out: Path, roster: Path | None, private: Path, language: str
) -> str:
    """Write the hand-outs, and say what was done."""
    students = read_roster(roster) if roster else []
    assignment = Assignment(name, language)
    if storage.inside(out, SOURCES):
        raise ValueError(f"{out} is among the sources. Choose another --out.")
    if not roster:
        _hand_out(assignment, {out: (PRACTICE, assignment.practice_case())})
        return f"Wrote {assignment.name}, with the public practice file, to {out}."

    if storage.inside(private, out):
        raise ValueError(
            f"The answers are kept in {private}, which would be handed out with "
            f"{out}. Choose another --out."
        )
    record = Release.load(private, assignment.name)
    if not record and (earlier := next(out.glob(f"*/{assignment.data_file}"), None)):
        raise ValueError(
            f"{earlier} is from an earlier release, of which {private} has no record. "
            "Name its folder with --private or, for a new class, choose another --out."
        )
    record = record or Release(secrets.token_hex(32), {}, {})
    handouts = {
        out / storage.file_name(s.id): (
            record.tag_of(s.id),
            record.enrol(s, assignment),
        )
        for s in students
    }
    record.save(private, assignment.name)
    _hand_out(assignment, handouts)
    return (
        f"Wrote {assignment.name} to {out}, in a folder for each student "
        f"({len(students)} in all).\nTheir answers are in {private}. Grading needs "
        "that folder: back it up, and do not hand it out."
    )


def _hand_out(assignment: Assignment, handouts: dict[Path, tuple[str, Case]]) -> None:
    for folder in handouts:
        path = folder / assignment.notebook_file
        if path.exists() and not _untouched(path):
            raise ValueError(
                f"{path} is not an untouched hand-out, so nothing was overwritten. "
                "Move it, or choose another --out."
            )
    for folder, (tag, case) in handouts.items():
        storage.write(folder / assignment.notebook_file, assignment.stamped(tag))
        storage.write(folder / assignment.data_file, case.csv)


def _untouched(path: Path) -> bool:
    from nbgrader.utils import compute_checksum

    try:
        cells = nbformat.read(path, 4).cells
        return all(c.metadata.nbgrader.checksum == compute_checksum(c) for c in cells)
    except (ValueError, AttributeError, nbformat.ValidationError):
        return False
