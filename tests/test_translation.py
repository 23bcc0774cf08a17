"""The machinery of translation, tried on a small book."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from course.cli import main
from course.prose import printed, unbacked
from course.translation import Message, code, pages
from course.translation.edition import Translation
from course.translation.faults import faults

CODE = '''from helpers import percent


def share(k):
    """Out of eight."""
    return percent(k / 8)  # as text


print(f"found {3} of {8}: {share(3)}")'''
CHINESE = {
    "# Recall\n\nIn chapter 4 it is **37.5%**.": "# 召回率\n\n第 4 章里是 **37.5%**。",
    "Out of eight.": "总共八个。",
    "as text": "写成文字",
    "found {3} of {8}: {share(3)}": "{8} 个中找到 {3} 个：{share(3)}",
}


def fill(translation, texts):
    catalogue = translation.catalogue()
    catalogue.update(translation.messages())
    for entry in catalogue.entries:
        if entry.id in texts:
            entry.string = texts[entry.id]
            entry.flags.clear()
    catalogue.save()


def edit(path, position, old, new):
    notebook = nbformat.read(path, 4)
    cell = notebook.cells[position - 1]
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


@pytest.fixture
def lesson(tmp_path, notebook_file):
    notebook_file(new_markdown_cell(next(iter(CHINESE))), CODE, name="book/a.ipynb")
    return Translation(Path("book/a.ipynb"), "zh", tmp_path)


def test_from_nothing_to_a_run_notebook_and_through_each_kind_of_change(lesson):
    with pytest.raises(ValueError, match=r"cell 2: .*'as text' is missing"):
        lesson.update()
    assert lesson.catalogue().path.exists() and not lesson.target.exists()

    fill(lesson, CHINESE)
    assert lesson.update() and not lesson.update() and lesson.problems() == []
    english = lesson.root / lesson.source
    notebook = nbformat.read(lesson.target, 4)
    assert printed(notebook.cells[1]) == "8 个中找到 3 个：37.5%\n"
    assert 'use_language("zh")' in notebook.cells[1].source
    assert unbacked(notebook, nbformat.read(english, 4)) == []
    notebook.cells[0].source += "共 7 个，即 4%。"
    assert len(unbacked(notebook, nbformat.read(english, 4))) == 2

    edit(english, 2, "k / 8", "k / 8.0")
    assert lesson.problems() == [
        f"{lesson.source} in zh, cell 2 is stale: run `make translations`"
    ]
    assert lesson.update()
    edit(lesson.target, 1, "里是", "中是")
    assert "cell 1 is stale" in lesson.problems()[0]

    edit(english, 1, "it is", "it was")
    assert "cell 1" in lesson.problems()[0] and "missing" in lesson.problems()[0]
    with pytest.raises(ValueError, match=r"cell 1: .* is outdated"):
        lesson.update()
    assert "第 4 章" in lesson.catalogue().path.read_text("utf-8")


def test_a_page_in_a_third_language(tmp_path):
    (tmp_path / "book").mkdir()
    page = "# Recall\n\n| class | 1 |\n|--|--|\n| 2 | 3 |\n\n```python\nab\n\ncd\n```\n"
    (tmp_path / "book/a.md").write_text(page)
    french = Translation(Path("book/a.md"), "fr", tmp_path)
    assert [m.text for m in french.messages()] == ["# Recall", "| class | 1 |"]
    fill(french, {"# Recall": "# Rappel", "| class | 1 |": "| classe | 1 |"})
    french.update()
    expected = page.replace("Recall", "Rappel").replace("class", "classe")
    assert (tmp_path / "book/fr/a.md").read_text() == expected


def test_which_strings_are_messages():
    source = """
# Two lines
# of comment.
plot("o", "#FBF0A6", color="grey", label="×α dots")  # beside
text = ("one {brace} "
        f'and "{x:.1f}"')
cm.interval("recall")
### BEGIN HIDDEN TESTS
secret("hidden words")  # hidden too
### END HIDDEN TESTS"""
    heard = []
    assert code.translate(source, lambda text: heard.append(text) or text) == source
    assert heard == [
        "Two lines\nof comment.",
        "×α dots",
        "beside",
        'one {brace} \nand "{x:.1f}"',
    ]


def test_the_same_word_as_a_label_and_as_an_argument():
    cell = new_code_cell('{"recall": getattr(cm, "recall")}', id="c")
    text = nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))
    result = pages.notebook(text, lambda m: "召回率" if m.context == "c" else m.text)
    assert result.cells[0].source == '{"召回率": getattr(cm, "recall")}'


@pytest.mark.parametrize("translation", ["{b} 个", "个", "{a", "\"'"])
def test_a_translation_cannot_change_the_code(translation):
    with pytest.raises(ValueError, match="the translation"):
        code.translate('print(f"{a} points")', lambda text: translation)


@pytest.mark.parametrize(
    ("english", "chinese", "fault"),
    [
        ("It is 37.5%.", "约四成。", "drops the number 37.5"),
        ("See [this](a.md).", "见[这里](b.md)。", "other links"),
        ("So $x + y$.", "所以 $x - y$。", "drops the formula"),
        ("Yes, so.", "是的,所以。", "half-width"),
        ("**Bold.** Text", "**加粗。**中文", "asterisks"),
        ("**Recall** is", "**召回率（recall）**是", "asterisks"),
        ("One line.", "第一行，\n第二行。", "shows as a space"),
    ],
)
def test_faults(english, chinese, fault):
    (found,) = faults(Message(english, "prose", "cell 1"), chinese)
    assert fault in found


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["translate", "README.md"], "not an English page"),
        (["translate", "--lang", "../x"], "not the code of another language"),
        (["translate", "--lang", "en"], "not the code of another language"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SystemExit, match=message):
        main(arguments)
