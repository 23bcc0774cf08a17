"""The folder of grades: a saved result per student, the written marks, grades.csv."""

from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from course.homework import sheets, storage
from course.homework.assignment import Assignment
from course.homework.results import Grade, Mark, Outcome, Result
from course.homework.written import read_marks
from helpers.files.rows import WORKBOOKS

LONGEST_CELL = 30_000  # Excel holds little more


class Gradebook:
    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.folder, self.assignment = folder, assignment
        self.results: dict[str, Result] = {}
        for path in sorted(folder.glob("results/*.json")):
            record = storage.load(path)
            record["outcomes"] = [Outcome(**outcome) for outcome in record["outcomes"]]
            result = Result(**record)
            if result.assignment != assignment.name:
                raise ValueError(
                    f"{folder} holds the grades of {result.assignment}. "
                    "Choose another --out."
                )
            self.results[result.student_id] = result

    def save(self, result: Result) -> None:
        storage.save(self._path(result), asdict(result))
        self.results[result.student_id] = result

    def remove(self, result: Result) -> None:
        self._path(result).unlink()
        self.feedback_path(result).unlink(missing_ok=True)
        del self.results[result.student_id]

    def feedback_path(self, result: Result) -> Path:
        return self.folder / "feedback" / f"{storage.file_name(result.student_id)}.html"

    def marks(self, ids: list[str]) -> dict[str, Mark]:
        """From marks.csv, and from a workbook that it was saved as."""
        found: dict[str, Mark] = {}
        for suffix in (".csv", *WORKBOOKS):
            for student_id, mark in self._marks_in(f"marks{suffix}", ids).items():
                if mark != Mark() and found.setdefault(student_id, mark) != mark:
                    raise ValueError(
                        f"The files named marks in {self.folder} disagree about "
                        f"{student_id!r}. Keep one of them."
                    )
        return found

    def write(self, results: list[Result]) -> list[Grade]:
        """Write grades.csv, and bring marks.csv up to date."""
        marks = self.marks([result.student_id for result in results])
        grades = [Grade(r, marks.get(r.student_id, Mark())) for r in results]
        self._replace("grades.csv", self._grade_rows(grades))
        self._update_marks(results)
        return grades

    def _grade_rows(self, grades: list[Grade]) -> list[list[Any]]:
        tasks = [task.name for task in self.assignment.tasks]
        most = self.assignment.automatic_marks, self.assignment.written_marks
        header = (
            "student_id name score max_score status automatic max_automatic written"
        )
        rows: list[list[Any]] = [[*header.split(), *tasks]]
        for grade in grades:
            result = grade.result
            row = [result.student_id, result.name, grade.score, sum(most), grade.status]
            row += [result.automatic if result.outcomes else None, most[0]]
            rows.append([*row, grade.mark.marks, *map(result.task_marks, tasks)])
        return rows

    def _update_marks(self, results: list[Result]) -> None:
        """Leave the instructor's file alone, unless there are new answers to mark."""
        marks = self._marks_in("marks.csv", [r.student_id for r in results])
        shown = self.folder / "results/answers.txt"
        answers = storage.digest([(r.student_id, r.written) for r in results])
        has_rows = all(r.student_id in marks for r in results if r.written)
        if has_rows and shown.exists() and shown.read_text("utf-8") == answers:
            return
        rows: list[list[Any]] = [["student_id", "name", "mark", "comment", "answer"]]
        for r in results:
            mark = marks.get(r.student_id, Mark())
            answer = r.written[:LONGEST_CELL]
            rows.append([r.student_id, r.name, mark.marks, mark.comment, answer])
        self._replace("marks.csv", rows)
        storage.write(shown, answers)

    def _marks_in(self, name: str, ids: list[str]) -> dict[str, Mark]:
        path = self.folder / name
        return (
            read_marks(path, ids, self.assignment.written_marks)
            if path.exists()
            else {}
        )

    def _replace(self, name: str, rows: list[list[Any]]) -> None:
        """If the instructor has edited the file, keep their version beside it."""
        path, last = self.folder / name, self.folder / "results" / name
        text = sheets.as_csv(rows)
        ours = [text.encode(), last.read_bytes() if last.exists() else None]
        if path.exists() and (edited := path.read_bytes()) not in ours:
            spares = (path.with_stem(f"{path.stem}-edited-{n}") for n in count(1))
            spare = next(spare for spare in spares if not spare.exists())
            spare.write_bytes(edited)
            print(f"{name} had been edited. That version is kept as {spare.name}.")
        storage.write(path, text)
        storage.write(last, text)

    def _path(self, result: Result) -> Path:
        return self.folder / "results" / f"{storage.file_name(result.student_id)}.json"
