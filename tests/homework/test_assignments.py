"""Test the tests: what the real assignments give to right and wrong answers."""

import ast
import json
import re
import runpy
import shutil
from functools import cache
from itertools import combinations

import nbformat
import pytest

from course import ROOT, edition_of
from course.cli import main
from course.homework.assignment import DIAGNOSIS, SOURCES, Assignment, name_of
from course.homework.marking import Marker
from course.homework.plan import plan
from course.homework.sandbox import Sandbox
from course.homework.submission import parse
from course.prose import unbacked
from helpers.language import in_language, languages
from scripts.benchmark.grading import run

NAMES = ["hw1", "hw2", "hw3", "hw4", "hw5"]


@pytest.fixture(scope="module", params=NAMES)
def homework(request):
    return Assignment(request.param)


@pytest.fixture(params=languages())
def edition(homework, request):
    return homework.editions[request.param]


@cache
def answers(name):
    return runpy.run_path(str(ROOT / f"tests/answers/{name}.py"))


def solutions(homework):
    return {name_of(cell): cell.source for cell in homework.source.cells}


def mark(homework, cells, case=None):
    """The outcomes for the hand-out with these cells filled in."""
    notebook = json.loads(nbformat.writes(homework.handout))
    for name, cell in zip(homework.cells, notebook["cells"], strict=True):
        cell["source"] = cells.get(name, cell["source"])
    submission = parse(json.dumps(notebook).encode(), homework)
    with in_language(homework.language):
        marker = Marker(homework, Sandbox(True, []), seconds=60)
        return marker.mark(plan(submission, homework), case or homework.practice_case())


def total(marks, task=None):
    return sum(o.marks for o in marks.outcomes if task in (None, o.task))


def test_the_solution_earns_every_automatic_mark(edition):
    tasks = [task.name for task in edition.tasks] + ["scratch"]
    marks = mark(edition, {task: solutions(edition)[task] for task in tasks})
    assert (total(marks), marks.notes) == (24, [])
    assert (edition.automatic_marks, edition.written_marks) == (24, 6)


def test_a_mistake_costs_the_same_in_chinese_and_the_advice_is_chinese(homework):
    mistakes = answers(homework.name)["MISTAKES"].values()
    cells = {t: solutions(homework)[t].replace(old, new) for t, old, new, _ in mistakes}
    english, chinese = (mark(homework.editions[code], cells) for code in ("en", "zh"))
    assert [o.marks for o in chinese.outcomes] == [o.marks for o in english.outcomes]
    advice = [o.message.partition("\n")[0] for o in chinese.outcomes if o.message]
    assert len(advice) > 3 and all(re.search("[一-龥]", line) for line in advice)


def test_the_untouched_handout_earns_nothing(homework):
    assert total(mark(homework, {})) == 0


def test_other_right_answers_earn_everything_on_a_personal_file(homework):
    case = homework.case(seed=2027)
    typed = "\n".join(f"{name} = {value!r}" for name, value in case.answers.items())
    cells = answers(homework.name)["RIGHT"] | {DIAGNOSIS: typed}
    if "drawing" in homework.cells:
        cells["scratch"] = "plots.points(np.eye(2), [0, 1])\nplt.show()"
    marks = mark(homework, cells, case)
    assert (total(marks), marks.notes) == (24, [])


def test_calling_the_function_that_is_asked_for_earns_nothing(homework):
    shortcuts = answers(homework.name)["SHORTCUTS"]
    assert {*shortcuts, DIAGNOSIS} == {task.name for task in homework.tasks}
    for outcome in mark(homework, shortcuts).outcomes:
        assert outcome.marks == 0
        assert outcome.task == DIAGNOSIS or "Write this yourself" in outcome.message


def test_typical_mistakes_lose_marks_and_get_advice(homework):
    left, partial = dict(answers(homework.name)["MISTAKES"]), 0
    assert len(left) >= 8
    most = {t.name: sum(c.marks for c in t.checks) for t in homework.tasks}
    while left:  # the tasks are independent, so one notebook holds a mistake in each
        batch = {task: name for name, (task, *_) in left.items()}
        cells = {
            t: solutions(homework)[t].replace(*left[n][1:3]) for t, n in batch.items()
        }
        marks = mark(homework, cells)
        for task, name in batch.items():
            advice = left.pop(name)[3] or "other inputs"
            assert total(marks, task) < most[task], name
            assert any(advice in o.message for o in marks.outcomes if o.task == task), (
                name
            )
            partial += total(marks, task) > 0
    assert partial >= 2


def test_a_copied_diagnosis_is_usually_wrong(homework):
    keys = [homework.case(seed).answers for seed in range(60)]

    def agree(a, b):
        return a == b if isinstance(a, str) else abs(a - b) <= 0.006

    for part in keys[0]:
        pairs = [agree(a[part], b[part]) for a, b in combinations(keys, 2)]
        assert sum(pairs) / len(pairs) < 0.4, part
    late = {"leakage", "class mix"} & {key["cause"] for key in keys}
    assert len(late) == 2 * (homework.name == "hw5")


def test_the_practice_file_and_its_answers_come_from_the_generator(homework):
    case = homework.case(seed=int(homework.name[2:]))
    assert case.csv == homework.practice_case().csv
    marks = {c.name: c.hidden for t in homework.tasks for c in t.checks}
    for part, answer in case.answers.items():
        typed = re.search(r"(?m)^expected = (.*)", marks[f"{DIAGNOSIS}-{part}"])[1]
        assert ast.literal_eval(typed) == pytest.approx(answer, abs=1e-4)


def test_quoted_numbers_are_among_the_outputs(homework, edition):
    assert unbacked(edition.source, homework.source) == []
    assert all(c.execution_count for c in edition.source.cells if "outputs" in c)


def test_the_public_handout_is_up_to_date(edition, tmp_path):
    main(["release", edition.name, "--out", str(tmp_path), "--lang", edition.language])
    public = ROOT / edition_of("book/handouts", edition.language) / edition.name
    for path in tmp_path.iterdir():
        saved = (public / path.name).read_text("utf-8")
        assert saved == path.read_text("utf-8"), "run `make handouts`"


def test_stock_nbgrader_takes_the_sources(tmp_path):
    shutil.copytree(SOURCES, tmp_path / "source")
    shutil.copytree(SOURCES, tmp_path / "submitted/ann")
    for name in NAMES:
        run(tmp_path, "nbgrader", "generate_assignment", name)
        run(tmp_path, "nbgrader", "autograde", name)
    run(tmp_path, "nbgrader", "export")
    rows = (tmp_path / "grades.csv").read_text().splitlines()[1:]
    assert sorted(row.split(",")[0] for row in rows) == NAMES
    assert {tuple(row.split(",")[-2:]) for row in rows} == {("24.0", "30.0")}
    for name in NAMES:
        theirs = nbformat.read(tmp_path / f"release/{name}/{name}.ipynb", 4).cells
        ours = nbformat.read(ROOT / f"book/handouts/{name}/{name}.ipynb", 4).cells
        assert [cell.source for cell in theirs] == [cell.source for cell in ours]
