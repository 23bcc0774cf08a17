"""What every chapter must have. nbval itself re-runs them."""

import inspect
import re
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import find_comment_markers, find_metadata_tags

import helpers
from course.prose import alt_text, english_of, unbacked
from helpers import explore, plots
from helpers.text import width

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("book/*.ipynb"))
TRANSLATED = sorted(ROOT.glob("book/[a-z]*/*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[0].isdigit()]


@pytest.fixture(
    params=NOTEBOOKS + TRANSLATED, ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def path(request):
    return request.param


@pytest.fixture
def chapter(path):
    return nbformat.read(path, as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(notebook):
    return "\n".join(cell.source for cell in cells(notebook, "markdown"))


def read(number):
    return nbformat.read(CHAPTERS[number - 1], as_version=4)


def test_quoted_numbers_are_among_the_outputs(chapter, path):
    assert unbacked(chapter, english_of(path)) == []


def test_nbval_compares_every_cell(chapter):
    # nbval passes over a cell that was saved unrun, or that carries one of its markers.
    for count, cell in enumerate(cells(chapter, "code"), start=1):
        assert cell.execution_count == count, "run `make notebooks`"
        assert not [
            *find_comment_markers(cell.source),
            *find_metadata_tags(cell.metadata),
        ]
        assert all(output.get("name") != "stderr" for output in cell.outputs)


def test_every_figure_has_its_own_alt_text(chapter):
    for cell in cells(chapter, "code"):
        figures = sum("image/png" in output.get("data", {}) for output in cell.outputs)
        assert figures == (width(alt_text(cell)) > 40), cell.source


@pytest.mark.parametrize("number", range(1, len(CHAPTERS) + 1))
def test_opening_and_ending(number):
    chapter = read(number)
    opening = chapter.cells[0].source
    assert (
        "?" in opening and "you will be able to" in opening and "**Time:**" in opening
    )
    _, ending = prose(chapter).split("## Recap")
    assert ending.split("## Check yourself")[1].count("<details>") >= 3


def test_no_syntax_that_jupyterlab_would_show_raw(chapter):
    assert not re.search(r"```\{|^:::|\{[a-z:]+\}`", prose(chapter), re.MULTILINE)


def test_every_page_is_in_the_contents_and_the_chapters_are_in_order():
    listed = re.findall(r"book/(\S+)", (ROOT / "_toc.yml").read_text("utf-8"))
    assert set(listed) == {path.stem for path in [*NOTEBOOKS, *ROOT.glob("book/*.md")]}
    assert listed[1 : len(CHAPTERS) + 1] == [path.stem for path in CHAPTERS]


def test_the_reference_covers_every_public_name_with_an_example():
    page = (ROOT / "book/helpers.md").read_text("utf-8")
    for module in (helpers, plots, explore):
        for name in module.__all__:
            assert re.search(rf"\b{name}\b", page), name
            if inspect.isfunction(found := getattr(module, name)):
                assert f"autofunction:: {module.__name__}.{name}\n" in page
                assert re.search(rf">>> .*\b{name}\(", page + found.__doc__), name


def test_each_exercise_has_one_marked_line_and_a_folded_executed_answer():
    exercises = []
    for cell in read(6).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            exercises.append([])
        if exercises:
            exercises[-1].append(cell)
    exercises = [e for e in exercises if e[0].source.startswith("## Exercise")]
    assert len(exercises) >= 12
    for exercise in exercises:
        fold = [c.metadata.get("jp-MarkdownHeadingCollapsed") for c in exercise].index(
            True
        )
        starter = "".join(c.source for c in exercise[:fold] if c.cell_type == "code")
        assert starter.count("# <- change this line") == 1
        assert any(cell.get("outputs") for cell in exercise[fold:])


BALANCED = ("90.0%", "1 38 1 1 40 2 2 35 3 40 3 4 1 35 40")
IMBALANCED = ("76.7%", "37.5%", "1 39 1 0 40 2 2 38 0 40 3 13 12 15 40")


@pytest.mark.parametrize(
    ("number", "results"),
    [(1, BALANCED), (2, BALANCED + IMBALANCED), (4, BALANCED + IMBALANCED)],
)
def test_the_signature_results_are_shown(number, results):
    outputs = [
        output for cell in cells(read(number), "code") for output in cell.outputs
    ]
    text = " ".join(o.get("text") or o.data["text/plain"] for o in outputs)
    assert [r for r in results if r not in " ".join(text.split())] == []
