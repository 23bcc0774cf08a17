"""The live exercises' Python side, and their runtime, with no browser."""

import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from course import ROOT
from course.live import runner, runtime
from helpers.explore.charts import SHAPES

CELLS = nbformat.read(ROOT / "book/06-exercises.ipynb", 4).cells
SET_UP = "\n".join(
    c.source for c in CELLS if "live-setup" in c.metadata.get("tags", [])
)


def run(code):
    html, ok = runner.run(SET_UP, code, "en")
    return BeautifulSoup(html, "html.parser"), ok


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print('a')\n1 + 1", "a\n2"),
        ("", "The code printed nothing."),
        ("print(np.ones(2), end='!')", "[1. 1.]!"),
        ("print(np.ones(2))", "[1. 1.]"),
        ("import sys; print('x', file=sys.stderr)", "x"),
    ],
)
def test_output_is_as_in_a_notebook(code, shown):
    page, ok = run(code)
    assert ok and page.get_text() == shown


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("experiment(", "'(' was never closed"),
        ("print('so far')\n1 / 0", "so farLine 2: 1 / 0\nZeroDivisionError"),
        ("import no_such_library", "Only NumPy and helpers"),
        ("plt.plot([1])", "Only NumPy and helpers"),
        ("experiment(z_scored)", "copy in any other definition"),
        ("x = 1\nprint(1，2)", "Line 2: print(1，2)\nSyntaxError: invalid character"),
        ("experiment(OneVsOne)", "OneVsOne()"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_names_the_line_and_hides_our_frames(code, message):
    page, ok = run(code)
    assert not ok and message in page.get_text() and "runner" not in page.get_text()


def test_a_run_leaves_nothing_behind():
    run("triangle *= 0\nmine = 1")
    assert "90.0%" in run("experiment(centers=triangle)")[0].get_text()
    assert "NameError" in run("mine")[0].get_text()


@pytest.mark.parametrize("value", ["'x' * 100", "ConfusionMatrix([[1, 2], [3, 4]])"])
def test_a_flood_of_output_is_cut(value):
    text = run(f"for _ in range(3000): print({value})")[0].get_text()
    assert len(text) < 21_000 and text.endswith("is left out.")


def test_the_picture_is_of_the_first_model():
    alone = run("experiment(OneVsRest(), first=88)")[0].svg
    twice = run("m = OneVsRest()\nexperiment(m, first=88)\nexperiment(m)")[0]
    assert twice.svg == alone and len(twice.select("table")) == 2


@pytest.mark.parametrize(
    ("settings", "hollow", "filled"),
    [("first=88", 32, 8), ("sizes=(4000, 4000, 8)", 0, 8)],
)
def test_the_picture_shows_the_rare_class(settings, hollow, filled):
    svg = run(f"experiment({settings})")[0].svg
    paths = [path for path in svg.select("path") if SHAPES["^"] in path["d"]][:-1]
    drawn = {p["fill"] != "none": p["d"].count("M") for p in paths}
    assert (drawn.get(False, 0), drawn[True]) == (hollow, filled)


@pytest.fixture
def no_runtime_yet(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "FOLDER", tmp_path / "python/version")
    monkeypatch.setenv("PATH", str(tmp_path))

    def npm(code):
        (tmp_path / "npm").write_text(f"#!{sys.executable}\n{code}")
        (tmp_path / "npm").chmod(0o755)

    return npm


@pytest.mark.parametrize(
    ("npm", "why"),
    [(None, "npm is not installed"), ("raise SystemExit('offline\\nmore')", "offline")],
)
def test_a_missing_runtime_takes_one_line(no_runtime_yet, capsys, npm, why):
    if npm:
        no_runtime_yet(npm)
    assert not runtime.prepare() and not runtime.FOLDER.exists()
    (line,) = capsys.readouterr().out.splitlines()
    assert "no Run button" in line and why in line


def test_another_file_than_the_pinned_one_is_refused(no_runtime_yet):
    no_runtime_yet("open('pyodide.tgz', 'w').close()")
    with pytest.raises(ValueError, match="not the file that is pinned"):
        runtime.prepare()
    assert not runtime.FOLDER.exists()
