"""Rosters, personal data files, and grading by them."""

import json
import shutil

import pytest
from openpyxl import Workbook

from course.homework.roster import read_roster

ROSTER = "student_id,name\nann,Ann Lee\nbob,Bob Ng\n"


def data(hw9, student, out="handouts"):
    return (hw9.folder / out / student / "hw9-data.csv").read_text()


def total(hw9, student):
    return sum(map(int, data(hw9, student).split()[1:]))


@pytest.mark.parametrize(
    "text",
    [
        "student_id,name\n007,Ann Lee\nb2,Bob Ng",
        "Class list, spring\n\nStudent ID;Name\n 007 ;Ann  Lee\n;\nb2;Bob Ng\n",
        "No.\tFirst name\tSurname\tID number\n1\tAnn\tLee\t007\n2\tBob\tNg\tb2",
        "Student,ID,SIS User ID\nPoints Possible,,\nAnn Lee,1,007\nBob Ng,2,b2",
        "Last Name,First Name,Username,Student ID\nLee,Ann,007,\nNg,Bob,b2,",
        "序号,学号,姓名\n1,007,Ann Lee\n2,b2,Bob Ng\n1,007,Ann Lee",
    ],
)
def test_rosters_as_people_save_them(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, "utf-8-sig")
    students = read_roster(tmp_path / "r.csv")
    assert [(s.id, s.name) for s in students] == [("007", "Ann Lee"), ("b2", "Bob Ng")]


def test_a_roster_in_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["ID"])
    book.active.append([202700010001])
    book.save(tmp_path / "r.xlsx")
    assert [s.id for s in read_roster(tmp_path / "r.xlsx")] == ["202700010001"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ann\nbob", "heading student_id"),
        ("", "is empty"),
        ("id,name", "no rows"),
        ("id,name\nann,A\n,B", "line 3.*empty"),
        ("id,name\nann,A\nANN,B", "line 3.*repeats"),
        ("id,name\nann,A\nTotal,1", "line 3.*a note or a total"),
        ("id,name\nann,A\nExported on Monday", "a note or a total"),
        ("id\n2.027E+11", "rounded"),
        ("id\n" + "\n".join(map(str, range(2001))), "over 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_rosters(tmp_path, text, message):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "r.csv")


def test_only_the_notebook_and_data_are_handed_out(hw9):
    hw9.release("id\nann\n../up\n=1+1")
    files = [path for path in (hw9.folder / "handouts").rglob("*") if path.is_file()]
    assert sorted(p.name for p in files) == ["hw9-data.csv"] * 3 + ["hw9.ipynb"] * 3
    secret = json.loads((hw9.folder / "course-private/hw9.json").read_text())["secret"]
    assert secret[:12] not in hw9.handout


def test_files_depend_on_the_secret_and_survive_a_second_release(hw9):
    hw9.release(ROSTER)
    first = data(hw9, "ann")
    (hw9.folder / "homework/hw9_data.py").write_text(
        (hw9.folder / "homework/hw9_data.py").read_text().replace("1000", "2000")
    )
    hw9.release(ROSTER.replace("ann", "ANN") + "cy,Cy Late", out="again")
    assert data(hw9, "ANN", "again") == first != data(hw9, "bob")
    shutil.rmtree("course-private")
    hw9.release(ROSTER, out="next-year")
    assert data(hw9, "cy", "again") != data(hw9, "ann", "next-year") != first


def test_grading_goes_by_the_roster(hw9):
    hw9.release(ROSTER + "cy,Cy Gone\ndi,Di Practice")
    answer = hw9.notebook(diagnosis=f"student_id = 'ann'\ntotal = {total(hw9, 'ann')}")
    for student in ("ann", "bob", "stranger"):
        hw9.hand_in(f"{student}/hw9.ipynb", answer)
    shutil.copy("handouts/ann/hw9-data.csv", "in/bob")
    practice = hw9.notebook(diagnosis="total = 6")
    practice["cells"][1]["metadata"]["course"]["release"] = "hw9 practice"
    hw9.hand_in("di/hw9.ipynb", practice)
    rows = hw9.grade()
    marks = {student: row["diagnosis"] for student, row in rows.items()}
    assert marks == {"ann": "1", "bob": "0", "cy": "", "di": "0", "stranger": ""}
    assert rows["ann"]["name"] == "Ann Lee"
    assert rows["cy"]["score"] == "" and "missing" in rows["cy"]["status"]
    flagged = [
        key for key in rows if "not the hand-out released" in rows[key]["status"]
    ]
    assert flagged == ["bob", "di"]
    assert "not on the roster" in rows["stranger"]["status"]

    (hw9.folder / "in/stranger").rename("in/cy")
    rows = hw9.grade()
    assert list(rows) == ["ann", "bob", "cy", "di"] and rows["cy"]["score"] == "5"


def test_grading_without_the_secret_refuses(hw9):
    hw9.release(ROSTER)
    hw9.hand_in()
    shutil.move("course-private", "elsewhere")
    with pytest.raises(SystemExit, match="--private"):
        hw9.grade()
    assert hw9.grade("--practice")["ann"]["diagnosis"] == ""
    assert hw9.grade("--private", "elsewhere")["ann"]["score"] == "6"
    with pytest.raises(SystemExit, match="graded by a roster's answers"):
        hw9.grade("--practice")
    with pytest.raises(SystemExit, match="--private"):
        hw9.release(ROSTER)


def test_practice_notebooks_after_a_roster_release(hw9):
    hw9.release("id\nbob", out="personal")
    hw9.release()
    assert list(hw9.grade_one(hw9.notebook(diagnosis="total = 6")).values())[2] == "6"
    hw9.hand_in("bob/hw9.ipynb", hw9.notebook(diagnosis="total = 6"))
    with pytest.raises(SystemExit, match="--practice"):
        hw9.grade()
    assert hw9.grade("--practice")["bob"]["score"] == "6"


def test_release_overwrites_no_work_and_hands_out_no_secret(hw9):
    work = json.dumps(hw9.notebook())
    hw9.release()
    (hw9.folder / "handouts/hw9.ipynb").write_text(work)
    with pytest.raises(SystemExit, match="nothing was overwritten"):
        hw9.release()
    assert (hw9.folder / "handouts/hw9.ipynb").read_text() == work
    with pytest.raises(SystemExit, match="would be handed out"):
        hw9.release(ROSTER, out=".")
