"""Small books, built with the real configuration."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

ROOT = Path(__file__).parents[1]
JUPYTER_BOOK = Path(sysconfig.get_path("scripts"), "jupyter-book")


@pytest.fixture
def build(tmp_path, notebook_file):
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")

    def run(*cells):
        notebook_file(new_markdown_cell("# Title"), *cells, name="book/page.ipynb")
        return subprocess.run(
            [JUPYTER_BOOK, "build", tmp_path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return run


def test_a_page_has_fresh_figures_maths_and_folded_answers(build, tmp_path):
    figure = new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    figure.metadata["mystnb"] = {"image": {"alt": "A rising line"}}
    answer = new_markdown_cell(
        "### Answer", metadata={"jp-MarkdownHeadingCollapsed": True}
    )
    result = build(
        figure,
        new_markdown_cell("## Exercise\n\nWhat is $x^2$?"),
        answer,
        "print(111 * 111)",
        new_markdown_cell("## Afterwards, $K$ classes"),
    )
    assert result.returncode == 0, result.stdout
    page = (tmp_path / "_build/html/book/page.html").read_text("utf-8")
    assert '<img alt="A rising line"' in page
    assert "<msup>" in page and "</math>?</span>" in page
    assert "cdn." not in page and "THEBE" not in page
    folded, after = page.split("<details><summary>Answer</summary>")[1].split(
        "</details>", 1
    )
    assert "12321" in folded and "Afterwards" not in folded and "Afterwards" in after


@pytest.mark.parametrize("command", ["build", "pdf"])
def test_without_jupyter_book_the_command_says_what_to_install(command):
    absent = ["jupyter_book", "sphinx", "docutils", "bs4", "pypdf"]
    code = f"""import sys; sys.modules.update(dict.fromkeys({absent}))
from course.cli import main; main([{command!r}])"""
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    )
    assert result.stderr.startswith("This needs Jupyter Book")


def test_without_the_runtime_run_is_left_out(build, tmp_path):
    config = tmp_path / "_config.yml"
    config.write_text(
        config.read_text().replace("  config:", "  config:\n    live: false")
    )
    result = build(new_code_cell("print(111 * 111)", metadata={"tags": ["live"]}))
    assert result.returncode == 0, result.stdout
    page = (tmp_path / "_build/html/book/page.html").read_text("utf-8")
    assert "12321" in page and "live.js" not in page
    assert not (tmp_path / "_build/html/python").exists()


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "stderr was found"),
        (new_markdown_cell("[gone](missing.ipynb)"), "missing.ipynb"),
    ],
    ids=["failing cell", "warning", "broken link"],
)
def test_a_fault_fails_the_build(build, cell, message):
    result = build(cell)
    assert result.returncode != 0
    assert message in result.stdout
