"""Find a student's notebook among their files, and read what is left of it."""

import json
import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from course.checksums import is_as_released
from course.homework.assignment import DIAGNOSIS, Assignment
from course.homework.inbox import File, unzipped
from helpers.language import ENGLISH

MAX_CELLS = 2000
MAX_CODE = 2_000_000  # characters in all the cells, outputs aside
MAX_NOTEBOOKS = 50
CELL_START = re.compile(r'\{\s*"(?:attachments|cell_type|id|metadata|source)"')


@dataclass(frozen=True)
class Cell:
    name: str | None
    """Which cell of the hand-out it is, if any."""
    is_code: bool
    source: str
    is_untouched: bool = field(default=False, repr=False)  # stored digests use repr


@dataclass
class Submission:
    cells: list[Cell] = field(default_factory=list)
    """Empty if there is nothing to grade."""
    notes: list[str] = field(default_factory=list)
    tag: str | None = None
    """Which hand-out it was made from."""
    truncated: bool = False
    language: str = ENGLISH


def choose(files: list[File], assignment: Assignment) -> Submission:
    """Of several notebooks, the one with most answers, and then the latest attempt."""
    found: list[tuple[File, Submission]] = []
    refused = []
    queue = sorted(files, key=lambda file: ".ipynb" not in file.name)[:MAX_NOTEBOOKS]
    for file in queue:
        try:
            if file.name.lower().endswith(".zip") and file in files:
                queue += [f for f in unzipped(file) if ".ipynb" in f.name][
                    :MAX_NOTEBOOKS
                ]
            else:
                found.append((file, parse(file.read(), assignment)))
        except ValueError as error:
            refused.append((file, f"{file.parts[-1]}: {error}"))
    if not found:
        telling = [pair for pair in refused if not pair[0].name.endswith(".txt")]
        reasons = (
            ", ".join(why for _, why in (telling or refused)[:3]) or "none in the zip"
        )
        return Submission(notes=[f"no notebook to grade ({reasons})"])

    def version(file: File) -> int:
        """Platforms and browsers number later copies. -1 is for any other name."""
        name = rf"(?:^|[/_ ]){assignment.name}(?:-(\d+)| ?\((\d+)\))?\.ipynb$"
        match = re.search(name, file.name)
        return int(match[1] or match[2] or 0) if match else -1

    file, submission = max(
        reversed(found),
        key=lambda f: (_answers(f[1], assignment), f[0].attempt, version(f[0])),
    )
    notes = [f"passed over {why}" for f, why in refused if f.name.endswith(".ipynb")][
        :3
    ]
    if len(found) > 1:
        notes.append(f"{len(found)} notebooks, graded {file.name}")
    elif version(file) < 0 and (file.parts[1:] or not file.name.endswith(".ipynb")):
        notes.append(f"renamed file ({file.parts[-1]})")
    submission.notes = notes
    return submission


def parse(data: bytes, assignment: Assignment) -> Submission:
    submission = Submission()
    try:
        cells = list(json.loads(data)["cells"])
    except (ValueError, KeyError, TypeError, RecursionError):
        cells = _salvage(data.decode("utf-8", "replace"))
        submission.truncated = True
    if not cells:
        raise ValueError("not a notebook, or truncated" if data else "an empty file")
    if len(cells) > MAX_CELLS:
        raise ValueError(f"over the limit of {MAX_CELLS:,} cells")
    assignment = _edition(cells, assignment)
    submission.language = assignment.language
    known = {cell.id: name for name, cell in assignment.cells.items()}
    for name, cell in assignment.cells.items():
        if cell.metadata.nbgrader.locked:  # known by its text, if all else is lost
            known[cell.source.strip()] = name
    submission.cells = [
        _cell(c, assignment, known) for c in cells if isinstance(c, dict)
    ]
    if sum(len(cell.source) for cell in submission.cells) > MAX_CODE:
        raise ValueError(f"over the limit of {MAX_CODE:,} characters of code and text")

    stamps = [_text(cell, "metadata", "course", "release") for cell in cells]
    stamped, _, tag = max(stamps).partition(" ")
    tasks = [task.name for task in assignment.tasks if task.name != DIAGNOSIS]
    if stamped and stamped != assignment.name:
        raise ValueError(f"this is {stamped[:20]}")
    if not any(c.name == t or defines(c, t) for c in submission.cells for t in tasks):
        raise ValueError("truncated" if submission.truncated else "holds no task")
    submission.tag = tag or None
    return submission


def defines(cell: Cell, name: str) -> bool:
    return cell.is_code and bool(
        re.search(rf"(?m)^(def {name}\(|{name} *=)", cell.source)
    )


def is_blank(cell: Cell, assignment: Assignment) -> bool:
    """Whether the cell is empty, or as it was handed out, comments aside."""

    def words(source: str) -> list[str]:
        return (re.sub(r"(?m)^ *#.*", "", source) if cell.is_code else source).split()

    original = assignment.cells[cell.name].source if cell.name else ""
    return cell.is_untouched or words(cell.source) in ([], words(original))


def _answers(submission: Submission, assignment: Assignment) -> int:
    handed_out = assignment.editions[submission.language]
    filled = [cell for cell in submission.cells if not is_blank(cell, handed_out)]
    return sum(
        any(c.name == task.name or defines(c, task.defines[0]) for c in filled)
        for task in assignment.tasks
    )


def _edition(cells: list[Any], assignment: Assignment) -> Assignment:
    """The hand-out that shares the most cells with the notebook."""
    texts = {_text(cell, "source").strip() for cell in cells}
    return max(
        assignment.editions.values(),
        key=lambda edition: sum(
            c.source.strip() in texts for c in edition.handout.cells
        ),
    )


def _salvage(text: str) -> list[Any]:
    """The cells of a damaged file that are still whole."""
    cells, end = [], 0
    for start in islice(CELL_START.finditer(text), 3 * MAX_CELLS):
        if start.start() >= end:
            try:
                cell, stop = json.JSONDecoder().raw_decode(text, start.start())
            except (ValueError, RecursionError):
                continue
            if "cell_type" in cell:
                cells.append(cell)
                end = stop
    return cells


def _cell(cell: dict[str, Any], assignment: Assignment, known: dict[str, str]) -> Cell:
    source = _text(cell, "source")
    name: str | None = _text(cell, "metadata", "nbgrader", "grade_id")
    if name not in assignment.cells:
        name = known.get(_text(cell, "id")) or known.get(source.strip())
    # One key turns code into Markdown by accident, so the hand-out says which it is.
    kind = assignment.cells[name].cell_type if name else _text(cell, "cell_type")
    return Cell(name, kind == "code", source, is_as_released(cell))


def _text(value: Any, *keys: str) -> str:
    """The text at this place in the JSON, which may have any shape at all."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str))
