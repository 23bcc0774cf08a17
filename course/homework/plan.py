"""Decide what to run of a notebook whose cells were copied, moved or deleted."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from course.homework.assignment import Assignment, Task, name_of
from course.homework.submission import Cell, Submission, defines, is_blank

ADDED = "an added cell"


@dataclass(frozen=True)
class Step:
    kind: Literal["given", "own", "checks"]
    """The hand-out's code, the student's, or the place where a task is checked."""
    place: str
    source: str = ""


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    written: str
    notes: list[str]


def plan(submission: Submission, assignment: Assignment) -> Plan:
    """Run the notebook from top to bottom, with the hand-out's own cells put right."""
    cells = _adopt_answers(submission.cells, assignment)
    notes = _notes(submission, cells, assignment)
    written = _written(cells, assignment)
    cells = _restore(cells, assignment)

    checks = {check.name for task in assignment.tasks for check in task.checks}
    checked_after = {
        _checkpoint(cells, task, assignment): task.name for task in assignment.tasks
    }
    steps = []
    for i, cell in enumerate(cells):
        original = assignment.cells.get(cell.name or "")
        if not cell.is_code or cell.name in checks:
            pass  # checks are run from the source, outside the sandbox
        elif original and original.metadata.nbgrader.solution:
            if not is_blank(cell, assignment):
                steps.append(Step("own", name_of(original), cell.source))
        else:
            if original:
                steps.append(Step("given", name_of(original), original.source))
            if not is_blank(cell, assignment):
                steps.append(Step("own", ADDED, cell.source))
        if i in checked_after:
            steps.append(Step("checks", checked_after[i]))
    # Importing matplotlib would take half the time, and nobody sees the given figures.
    if not any(
        re.search(r"\b(plt|plots)\b", s.source) for s in steps if s.kind == "own"
    ):
        steps = [step for step in steps if step.place != "drawing"]
    return Plan(steps, written, notes)


def _checkpoint(cells: list[Cell], task: Task, assignment: Assignment) -> int:
    """Where the task's checks have all been met, below its last answer."""
    names = [cell.name for cell in cells]
    copies = [i for i, name in enumerate(names) if name == task.name]
    start = max(copies, key=lambda i: (not is_blank(cells[i], assignment), i))
    below = [check.name for check in task.checks if check.name in names[start:]]
    return max([start, *(names.index(name, start) for name in below)])


def _adopt_answers(cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """If a task's own cell is blank or gone, take an answer typed somewhere else."""
    cells = list(cells)
    for task in assignment.tasks:
        if all(is_blank(cell, assignment) for cell in cells if cell.name == task.name):
            checks = [check.name for check in task.checks]
            for i, cell in enumerate(cells):
                is_new = not cell.name or (
                    cell.name in checks and not is_blank(cell, assignment)
                )
                if is_new and any(defines(cell, name) for name in task.defines):
                    cells[i] = replace(cell, name=task.name)
    return cells


def _notes(
    submission: Submission, cells: list[Cell], assignment: Assignment
) -> list[str]:
    before = Counter(cell.name for cell in submission.cells)
    matter = [n for n, c in assignment.cells.items() if c.cell_type == "code"]
    copied = [name for name in [*matter, "written"] if before[name] > 1]
    gone = [name for name in [*matter, "written"] if not before[name]]
    notes = [f"copied cell ({_some(copied)})"] * bool(copied)
    if submission.truncated:
        present = {cell.name for cell in cells}
        asked = [*(task.name for task in assignment.tasks), "written"]
        lost = ", ".join(name for name in asked if name not in present)
        return [f"truncated or damaged file (lost: {lost or 'no answer'})", *notes]
    return notes + [f"deleted cell ({_some(gone)})"] * bool(gone)


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def _restore(cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """Put each missing cell back, before the next one of the hand-out that is there."""
    cells, order = list(cells), list(assignment.cells)
    for n, (name, original) in enumerate(assignment.cells.items()):
        if all(cell.name != name for cell in cells):
            later = (i for i, cell in enumerate(cells) if cell.name in order[n:])
            missing = Cell(name, original.cell_type == "code", original.source)
            cells.insert(next(later, len(cells)), missing)
    return cells


def _written(cells: list[Cell], assignment: Assignment) -> str:
    """The answer's cell, and any text cells added under the question or beside it."""
    near = (name_of(assignment.question), "written")
    starts = [i for i, cell in enumerate(cells) if cell.name in near]
    texts = {}
    for start in starts:
        added = takewhile(lambda cell: not cell.name, cells[start + 1 :])
        for cell in [cells[start], *added]:
            if not cell.is_code and not is_blank(cell, assignment):
                stub = assignment.cells[cell.name].source if cell.name else ""
                texts[cell.source.replace(stub, "").strip()] = True
    return "\n\n".join(texts)
