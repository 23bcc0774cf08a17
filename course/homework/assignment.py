"""An nbgrader source, and what is derived from it: the hand-out, tasks and checks."""

import ast
import runpy
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode

from course import ROOT, edition_of
from course.homework import storage
from helpers.language import ENGLISH, N_, _, in_language, languages

SOURCES = ROOT / "homework"
CODE_STUB, TEXT_STUB = "raise NotImplementedError()", N_("YOUR ANSWER HERE")
HIDDEN = "### BEGIN HIDDEN TESTS"
DIAGNOSIS = "diagnosis"
PRACTICE = "practice"  # the release that is the same for everyone


@dataclass(frozen=True)
class Check:
    name: str
    marks: float
    visible: str
    hidden: str


@dataclass
class Task:
    """A cell that the student fills in, and the check cells under it."""

    name: str
    defines: list[str]
    checks: list[Check] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    """One student's data file, and the answers to the diagnosis for it."""

    csv: str
    answers: dict[str, Any]


class Assignment:
    def __init__(self, name: str, language: str = ENGLISH) -> None:
        known = sorted(path.parent.name for path in SOURCES.glob("*/*.ipynb"))
        self.name, self.language = name.lower(), language
        if self.name not in known:
            raise ValueError(f"There is no {name!r}. Choose from {', '.join(known)}.")
        self.notebook_file = f"{self.name}.ipynb"
        self.data_file = f"{self.name}-data.csv"
        self.source = nbformat.read(self._path(language), 4)
        self.digest = storage.digest(
            [(c.source, c.metadata) for c in self.source.cells]
        )
        with in_language(language):
            self.handout = _without_answers(self.source)
        self.title = self.source.cells[0].source.partition("\n")[0].lstrip("# ")
        self.cells = {name_of(cell): cell for cell in self.handout.cells}
        self.tasks = _tasks(self.source)
        self.automatic_marks = sum(c.marks for t in self.tasks for c in t.checks)
        self.written_marks = self.cells["written"].metadata.nbgrader.points
        names = list(self.cells)
        self.question = self.cells[names[names.index("written") - 1]]

    @cached_property
    def editions(self) -> dict[str, "Assignment"]:
        """This assignment in each language that it has, its own first."""
        others = [
            c for c in languages() if c != self.language and self._path(c).exists()
        ]
        return {self.language: self} | {c: Assignment(self.name, c) for c in others}

    def _path(self, language: str) -> Path:
        folder = SOURCES.parent / edition_of(SOURCES.name, language)
        return folder / self.name / self.notebook_file

    def stamped(self, tag: str) -> str:
        """The hand-out's file. The tag is on a cell, where every editor keeps it."""
        self.cells["setup"].metadata["course"] = {"release": f"{self.name} {tag}"}
        return nbformat.writes(self.handout) + "\n"

    def case(self, seed: int) -> Case:
        """Plant a cause in a new data file."""
        make = runpy.run_path(str(SOURCES / f"{self.name}_data.py"))["make"]
        table, answers = make(np.random.default_rng(seed))
        return Case(table.to_csv(index=False, lineterminator="\n"), answers)

    def practice_case(self) -> Case:
        """The public file. Its answers are those typed in the hidden checks."""
        return Case((SOURCES / self.name / self.data_file).read_text("utf-8"), {})


def name_of(cell: NotebookNode) -> str:
    return cell.metadata.nbgrader.grade_id


def _without_answers(source: NotebookNode) -> NotebookNode:
    """What ``nbgrader generate_assignment`` does, without its database."""
    try:
        from nbgrader import preprocessors as steps
    except ModuleNotFoundError:
        raise ValueError(
            "This needs nbgrader. Install it: pip install -r requirements-teach.txt"
        ) from None
    notebook = deepcopy(source)
    code_stub = {"python": f"# {_('YOUR CODE HERE')}\n{CODE_STUB}"}
    for step in (
        steps.LockCells(),
        steps.ClearSolutions(code_stub=code_stub, text_stub=_(TEXT_STUB)),
        steps.ClearOutput(),
        steps.ClearHiddenTests(),
        steps.ClearMarkScheme(),
        steps.ComputeChecksums(),
        steps.CheckCellMetadata(),
    ):
        notebook = step.preprocess(notebook, {})[0]
    for cell in notebook.cells:
        cell.metadata.pop("mystnb", None)  # alt text describes the solution's figure
    return notebook


def _tasks(source: NotebookNode) -> list[Task]:
    tasks: list[Task] = []
    for cell in source.cells:
        role = cell.metadata.nbgrader
        if cell.cell_type == "code" and role.solution:
            tasks.append(Task(role.grade_id, _defined(cell.source)))
        elif cell.cell_type == "code" and role.grade:
            visible, _, hidden = cell.source.partition(HIDDEN)
            tasks[-1].checks.append(Check(role.grade_id, role.points, visible, hidden))
    return [task for task in tasks if task.checks]


def _defined(code: str) -> list[str]:
    names = []
    for statement in ast.parse(code).body:
        match statement:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
                names.append(name)
    return names
