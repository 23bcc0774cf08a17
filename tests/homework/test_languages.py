"""Hand-outs in two languages, graded together."""

import csv
import json
from pathlib import Path

import pytest

from course.cli import main
from course.homework import notes
from course.homework.assignment import Assignment, name_of
from helpers.language import in_language, language


def test_a_mixed_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id\nann\nbo\ncy\ndi")
    for code in ("en", "zh"):
        main(
            ["release", "hw1", "--out", code, "--roster", "roster.csv", "--lang", code]
        )
    assert (
        len({Path(code, "bo/hw1-data.csv").read_text() for code in ("en", "zh")}) == 1
    )

    homework = Assignment("hw1")
    task = homework.tasks[0]
    answer = next(c.source for c in homework.source.cells if name_of(c) == task.name)
    for student, code in {"ann": "en", "bo": "zh", "cy": "zh", "di": "zh"}.items():
        notebook = json.loads(Path(code, student, "hw1.ipynb").read_bytes())
        for cell in notebook["cells"]:
            if (
                student != "di"
                and cell["metadata"]["nbgrader"]["grade_id"] == task.name
            ):
                cell["source"] = answer
            if student == "cy":  # as some editors save it
                cell["metadata"] = {}
        Path("in", student).mkdir(parents=True)
        Path("in", student, "hw1.ipynb").write_text(json.dumps(notebook))
    main(["grade", "hw1", "in", "--out", "out"])

    with open("out/grades.csv", encoding="utf-8-sig") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    marks = f"{sum(check.marks for check in task.checks):g}"
    assert [row["score"] for row in rows.values()] == [marks, marks, marks, "0"]
    assert rows["ann"]["status"] == rows["bo"]["status"] == rows["cy"]["status"]
    assert "no written answer" in rows["di"]["status"]  # the stub is no answer
    pages = {key: Path(f"out/feedback/{key}.html").read_text("utf-8") for key in rows}
    assert "Not attempted" in pages.pop("ann")
    for page in pages.values():
        assert (
            '<html lang="zh">' in page and "未作答" in page and "attempted" not in page
        )
    assert language() == "en"


@pytest.mark.parametrize(
    ("note", "chinese"),
    [
        ("error (KeyError): fit, an added cell", "出错（KeyError）：fit、新增的单元格"),
        ("2 notebooks, graded {a}.ipynb", "共有 2 个笔记本，评分的是 {a}.ipynb"),
        ("renamed file (error, v2.ipynb)", "文件已改名（error, v2.ipynb）"),
        ("2 notebooks, graded a, b.ipynb", "共有 2 个笔记本，评分的是 a, b.ipynb"),
        ("passed over a, b.ipynb: an empty file", "已跳过 a, b.ipynb：文件是空的"),
        (
            "no notebook to grade (a: not a notebook, or truncated, b, c: this is hw2, "
            "d: over the limit of 2,000 cells)",
            "没有可评分的笔记本（a：不是笔记本，或者不完整；b, c：这是 hw2 的笔记本；"
            "d：超过了 2,000 个单元格的上限）",
        ),
        ("something {new}", "something {new}"),
    ],
)
def test_notes(note, chinese):
    assert notes.translated(note) == note
    with in_language("zh"):
        assert notes.translated(note) == chinese
