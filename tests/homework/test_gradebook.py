"""Written marks, regrading, interruptions, and what a spreadsheet makes of it all."""

import json
import re
import shutil
from html import escape
from pathlib import Path

import pytest
from openpyxl import Workbook

from course.homework.gradebook import Gradebook
from course.homework.marking import Marker
from course.homework.sheets import as_text

FORMAT_1 = Path(__file__).parents[1] / "cases/format-1"


def enter(hw9, text):
    (hw9.folder / "out/marks.csv").write_text(text, "utf-8")


def test_a_written_mark_survives_regrading_and_a_late_student(hw9):
    hw9.grade_one(hw9.notebook())
    typed = "Student_ID;Mark;Comment;my notes\nANN;2,5;Say <why>.;keep me\n"
    enter(hw9, typed)
    row = hw9.grade("--again")["ann"]
    assert (row["score"], row["written"], row["status"]) == ("8.5", "2.5", "ok")
    assert "Say &lt;why&gt;." in hw9.feedback()
    assert (hw9.folder / "out/marks.csv").read_text("utf-8") == typed

    hw9.hand_in("bob/hw9.ipynb")
    shutil.rmtree("in/ann")
    assert [row["score"] for row in hw9.grade().values()] == ["8.5", "6"]
    assert "ann,,2.5,Say <why>." in (hw9.folder / "out/marks.csv").read_text("utf-8")
    assert (hw9.folder / "out/marks-edited-1.csv").read_text("utf-8") == typed


@pytest.mark.parametrize("comment", ["Good; -1 for the sign.", "'Recall' it is.", "+1"])
def test_a_comment_survives_the_rewriting_of_the_marks(hw9, comment):
    hw9.grade_one(hw9.notebook())
    enter(hw9, f"student_id,mark,comment\nann,3,{comment}")
    hw9.hand_in("bob/hw9.ipynb")
    hw9.grade()
    hw9.grade()
    assert f"<blockquote>{escape(comment)}</blockquote>" in hw9.feedback()


def test_a_changed_answer_keeps_its_mark_and_is_flagged(hw9):
    hw9.grade_one(hw9.notebook())
    enter(hw9, "student_id,mark\nann,4")
    row = hw9.grade_one(hw9.notebook(written="On second thoughts."))
    assert row["score"] == "10" and "changed after it was marked" in row["status"]
    enter(hw9, "student_id,mark\nann,3")
    assert "changed after" not in hw9.grade()["ann"]["status"]


def test_an_old_download_does_not_undo_a_resubmission(hw9, capsys):
    first = hw9.notebook(negate="def negate(x): return x")
    hw9.grade_one(first)
    row = hw9.grade_one(hw9.notebook())
    assert row["status"].startswith("replaces a notebook with 3 automatic marks")
    assert hw9.grade_one(first, "--again") == row
    assert "ann: kept the notebook that replaced" in capsys.readouterr().out


def test_a_row_that_an_old_copy_of_the_marks_lacks_comes_back(hw9):
    hw9.hand_in("bob/hw9.ipynb")
    hw9.grade_one(hw9.notebook())
    enter(hw9, "student_id,mark\nann,4")
    hw9.grade()
    assert "bob,,,,Because." in (hw9.folder / "out/marks.csv").read_text("utf-8")


def test_marks_saved_as_a_workbook(hw9):
    hw9.grade_one(hw9.notebook())
    book = Workbook()
    book.active.append(["student_id", "mark"])
    book.active.append(["ann", 3])
    book.save("out/marks.xlsx")
    assert hw9.grade()["ann"]["score"] == "9"
    enter(hw9, "student_id,mark\nann,1")
    with pytest.raises(SystemExit, match="disagree"):
        hw9.grade()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ann,5", "line 2.*from 0 to 4"),
        ("ann,good", "from 0 to 4"),
        ("anne,1", "no student's id"),
        ("ann,1\nann,2", "another mark"),
    ],
)
def test_bad_marks_change_nothing(hw9, rows, message):
    before = hw9.grade_one(hw9.notebook())
    enter(hw9, f"student_id,mark\n{rows}")
    with pytest.raises(SystemExit, match=message):
        hw9.grade()
    assert hw9.rows()["ann"] == before


def test_edits_to_the_grades_are_kept_aside(hw9):
    hw9.grade_one(hw9.notebook())
    hw9.grade()
    (hw9.folder / "out/grades.csv").write_text("my own totals")
    hw9.grade()
    (kept,) = (hw9.folder / "out").glob("grades-*")
    assert kept.read_text() == "my own totals"


def test_a_broken_resubmission_keeps_the_grade(hw9):
    hw9.grade_one(hw9.notebook())
    row = hw9.grade_one("")
    assert row["score"] == "6" and "earlier grade kept" in row["status"]


def test_an_interrupted_run_resumes(hw9, monkeypatch, capsys):
    files = [hw9.hand_in(f"{student}/hw9.ipynb") for student in ("a", "b", "c")]
    before = [(path.read_bytes(), path.stat().st_mtime_ns) for path in files]
    save = Gradebook.save

    def save_then_stop(self, result):
        save(self, result)
        raise KeyboardInterrupt

    with (
        monkeypatch.context() as patch,
        pytest.raises(SystemExit, match="same command"),
    ):
        patch.setattr(Gradebook, "save", save_then_stop)
        hw9.grade("--jobs", "1")
    rows = hw9.rows()
    assert [row["score"] for row in rows.values()] == ["6", "", ""]
    assert rows["c"]["status"].startswith("not graded yet")
    assert [row["score"] for row in hw9.grade().values()] == ["6", "6", "6"]
    assert "Graded now: 2." in capsys.readouterr().out
    monkeypatch.setattr(Marker, "mark", None)  # a third run has nothing to do
    assert len(hw9.grade()) == 3
    assert [(path.read_bytes(), path.stat().st_mtime_ns) for path in files] == before
    assert len(list((hw9.folder / "in").rglob("*"))) == 6


def test_a_longer_limit_reruns_only_those_who_ran_out_of_time(hw9, capsys):
    hw9.hand_in("bob/hw9.ipynb", hw9.notebook("raise RuntimeError"))
    slow = hw9.notebook(diagnosis="import time\ntotal = time.sleep(3) or 6")
    assert hw9.grade_one(slow, "--timeout", "2")["score"] == "5"
    assert hw9.grade("--timeout", "9")["ann"]["score"] == "6"
    assert hw9.grade("--timeout", "2")["ann"]["score"] == "6"
    assert re.findall(r"Graded now: (\d)", capsys.readouterr().out) == ["2", "1", "0"]


def test_a_changed_check_regrades_and_a_broken_one_grades_nobody(hw9):
    hw9.grade_one(hw9.notebook(negate="def negate(x): return -abs(x)"))
    source = hw9.folder / "homework/hw9/hw9.ipynb"
    text = source.read_text()
    source.write_text(text.replace("mine(8), -8", "mine(8), 8"))
    with pytest.raises(SystemExit, match="solution itself fails the check negate-any"):
        hw9.grade()
    assert hw9.rows()["ann"]["score"] == "6"
    source.write_text(text.replace("mine(8), -8", "mine(-8), 8"))
    assert hw9.grade()["ann"]["score"] == "3"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("ann", "ann"),
        ("20270001", "20270001"),
        ("张三", "张三"),
        ("Mark 2", "Mark 2\t"),
        ("007", "007\t"),
        ("202700010001", "202700010001\t"),
        ("1e5", "1e5\t"),
        ("3-12", "3-12\t"),
        ("true", "true\t"),
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("a;=1+1", "a;'=1+1"),
        ("\x1b[2J", "\\x1b[2J"),
    ],
)
def test_text_stays_text_in_a_spreadsheet(text, written):
    assert as_text(text) == written


def test_ids_names_and_answers_stay_text(hw9):
    hw9.release("id,name\n007,张三\n=1+1,<script>@x</script>")
    for folder in (hw9.folder / "handouts").iterdir():
        hw9.hand_in(f"{folder.name}/hw9.ipynb", hw9.notebook(written="=<img src=x>"))
    assert sorted(hw9.grade()) == ["'=1+1", "007\t"]
    assert (hw9.folder / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    marks = (hw9.folder / "out/marks.csv").read_text("utf-8")
    enter(hw9, marks.replace(",,,'=<img", ",1,,'=<img"))
    assert [row["score"] for row in hw9.grade().values()] == ["7", "7"]
    for page in (hw9.folder / "out/feedback").iterdir():
        html = page.read_text("utf-8")
        assert not [x for x in ("<script", "<img", "http:", "https:") if x in html]


def test_format_1_opens_whole(hw9):
    """These files stand for what lecturers have stored. Never regenerate them."""
    shutil.copytree(FORMAT_1, hw9.folder, dirs_exist_ok=True)
    rows = hw9.grade()
    assert (rows["ann"]["score"], rows["ann"]["status"]) == ("9", "ok")
    assert rows["bob"]["diagnosis"] == "1"
    assert "Well put." in hw9.feedback()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "newer release"), ({"assignment": "hw1"}, "grades of hw1")],
)
def test_records_that_must_not_be_overwritten(hw9, change, message):
    hw9.grade_one(hw9.notebook())
    path = hw9.folder / "out/results/ann.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(SystemExit, match=message):
        hw9.grade()
