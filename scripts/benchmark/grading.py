"""Time `course grade` beside stock `nbgrader autograde`."""

import csv
import os
import random
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import nbformat

from course import ROOT
from course.homework.assignment import SOURCES, Assignment, name_of

PLOT = "\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


def write_class(homework: Assignment, folder: Path, students: int) -> None:
    """Each answer is the solution, another right answer or a typical mistake.

    About half the students draw a figure of their own.
    """
    answers = runpy.run_path(str(ROOT / f"tests/answers/{homework.name}.py"))
    solved = [cell for cell in homework.source.cells if cell.metadata.nbgrader.solution]
    choices = {name_of(cell): [cell.source] for cell in solved}
    for task, old, new, _ in answers["MISTAKES"].values():
        choices[task].append(choices[task][0].replace(old, new))
    for task, code in answers["RIGHT"].items():
        choices[task] += [code, code]
    choices["scratch"].append(choices["scratch"][0] + PLOT)
    rng = random.Random(0)
    for student in range(students):
        for name, sources in choices.items():
            homework.cells[name].source = rng.choice(sources)
        path = folder / f"s{student}" / homework.name / homework.notebook_file
        path.parent.mkdir(parents=True)
        nbformat.write(homework.handout, path)


def run(folder: Path, *command: str) -> float:
    """Time a module of this environment. nbgrader needs its programs on the path."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - start


def scores(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


def compare(name: str, students: int, folder: Path) -> str:
    shutil.copytree(SOURCES / name, folder / "source" / name)
    write_class(Assignment(name), folder / "submitted", students)
    run(folder, "nbgrader", "generate_assignment", name)
    stock = run(folder, "nbgrader", "autograde", name)
    run(folder, "nbgrader", "export")
    grade = ["course", "grade", name, "submitted", "--out"]
    times = [run(folder, *grade, "all"), run(folder, *grade, "one", "--jobs", "1")]
    ours, theirs = scores(folder / "all/grades.csv"), scores(folder / "grades.csv")
    agree = sum(ours[student] == theirs[student] for student in theirs)
    ratios = " | ".join(f"{t:.1f} s ({stock / t:.1f}×)" for t in times)
    return f"| {name} | {students} | {stock:.1f} s | {ratios} | {agree} |"


def main() -> None:
    print(
        "| Homework | Notebooks | nbgrader | `course grade` | `--jobs 1` | Same score |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name in "hw2", "hw4", "hw5":
        for students in 1, 40:
            with tempfile.TemporaryDirectory() as folder:
                print(compare(name, students, Path(folder)), flush=True)
