"""A tiny assignment, hw9, to try the machinery on. It starts quickly."""

import csv
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.cli import main
from course.homework import assignment
from course.refresh import METADATA

GENERATOR = """
import pandas as pd

def make(rng):
    values = rng.integers(1000, size=3)
    return pd.DataFrame({"value": values}), {"total": int(values.sum())}
"""


def solution(head, body):
    indent = "    " * bool(head)
    lines = ["### BEGIN SOLUTION", body, "### END SOLUTION"]
    return "\n".join([*filter(None, [head]), *(indent + line for line in lines)])


def check(visible, hidden):
    return f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"


# name, text, and the marks or the role
CELLS = [
    ("text-1", "# Homework 9: tiny", "text"),
    ("setup", "import numpy as np\nfrom helpers.checks import same, unaided", "given"),
    ("double", solution("def double(x):", "return np.multiply(x, 2)"), "task"),
    (
        "double-any",
        check(
            "mine = unaided(double)\n"
            "same(mine([1, 2]), [2, 4], 'a list', {'You squared it.': [1, 4]})",
            "same(mine([70707]), [141414], 'a secret case')",
        ),
        2,
    ),
    ("given-1", "shown = double(np.arange(3))", "given"),
    ("negate", solution("def negate(x):", "return np.negative(x)"), "task"),
    (
        "negate-any",
        check(
            "mine = unaided(negate)\nsame(mine(1), -1, '1')", "same(mine(8), -8, '8')"
        ),
        3,
    ),
    ("diagnosis", solution("", "total = 6"), "task"),
    (
        "diagnosis-total",
        check("assert total >= 0", "expected = 6\nassert total == expected"),
        1,
    ),
    ("text-2", "## In your own words\n\nWhy?", "text"),
    ("written", "The model answer.", 4),
]


@pytest.fixture
def hw9(tmp_path, monkeypatch):
    """Work in an empty folder, with hw9 as the only source."""
    cells = []
    for name, source, role in CELLS:
        is_text = role == "text" or name == "written"
        cell = (new_markdown_cell if is_text else new_code_cell)(source, id=f"c-{name}")
        cell.metadata["nbgrader"] = {
            "grade_id": name,
            "grade": isinstance(role, int),
            "solution": role == "task" or name == "written",
            "locked": role != "task" and name != "written",
            "schema_version": 3,
            **({"points": role} if isinstance(role, int) else {}),
        }
        cells.append(cell)
    folder = tmp_path / "homework/hw9"
    folder.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), folder / "hw9.ipynb")
    (folder / "hw9-data.csv").write_text("value\n1\n2\n3\n")
    (tmp_path / "homework/hw9_data.py").write_text(GENERATOR)
    monkeypatch.setattr(assignment, "SOURCES", folder.parent)
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)


class Course:
    RIGHT = (
        ("double", "def double(x):\n    return [2 * item for item in x]"),
        ("negate", "def negate(x):\n    return -x"),
        ("diagnosis", "total = int(np.loadtxt('hw9-data.csv', skiprows=1).sum())"),
        ("written", "Because."),
    )

    def __init__(self, folder):
        self.folder = folder
        self.handout = None

    def release(self, roster=None, out="handouts"):
        if roster:
            (self.folder / "roster.csv").write_text(roster, "utf-8")
        main(
            ["release", "hw9", "--out", out, *["--roster", "roster.csv"] * bool(roster)]
        )
        first = min((self.folder / out).rglob("hw9.ipynb"))
        self.handout = first.read_text("utf-8")

    def notebook(self, before=None, **answers):
        """A right submission, but for ``answers`` and a cell added near the top."""
        if not self.handout:
            self.release()
        notebook = json.loads(self.handout)
        for cell in notebook["cells"]:
            name = cell["metadata"]["nbgrader"]["grade_id"]
            cell["source"] = (dict(self.RIGHT) | answers).get(name, cell["source"])
        if before:
            notebook["cells"].insert(2, new_code_cell(before))
        return notebook

    def hand_in(self, path="ann/hw9.ipynb", content=None):
        path = self.folder / "in" / path
        path.parent.mkdir(parents=True, exist_ok=True)
        content = self.notebook() if content is None else content
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        path.write_text(text, "utf-8")
        return path

    def grade(self, *options, submissions="in"):
        main(["grade", "hw9", submissions, "--out", "out", *options])
        return self.rows()

    def rows(self):
        with open(self.folder / "out/grades.csv", encoding="utf-8-sig") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def grade_one(self, notebook, *options):
        self.hand_in(content=notebook)
        return self.grade(*options)["ann"]

    def feedback(self, student="ann"):
        return (self.folder / f"out/feedback/{student}.html").read_text("utf-8")
