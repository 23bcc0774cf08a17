"""Whose file is whose, in the layouts that lecturers download."""

import json
import shutil
import zipfile
from contextlib import ExitStack

import pytest

from course.homework.inbox import files_in
from course.homework.owners import by_student
from course.homework.roster import Roster, Student

ROSTER = Roster(
    [
        Student("20270001", "Ann Müller", ["am1", "4411"]),
        Student("20270002", "张三", ["zs2@example.org", "4412"]),
        Student("20270003", "Wei Wang"),
        Student("20270004", "Wei Wang"),
    ]
)
WHEN = "2027-01-02-10-11-12"
LAYOUTS = {
    "folders": ["20270001/hw1.ipynb", "20270002/work/hw1.ipynb"],
    "nbgrader": ["submitted/am1/hw1/hw1.ipynb", "submitted/zs2/hw1/hw1.ipynb"],
    "wrapped": ["spring/am1/hw1.ipynb", "spring/张三/hw1.ipynb", "__MACOSX/._x"],
    "flat": ["hw1_20270001 (1).ipynb", "20270002张三-hw1.ipynb", ".DS_Store"],
    "Canvas": ["mullerann_4411_9001_hw1-1.ipynb", "张三_LATE_4412_9002_20270001.ipynb"],
    "Moodle": [
        "Ann Müller_20270002_assignsubmission_file_/hw1.ipynb",
        "张三_72_assignsubmission_file_hw1.ipynb",
    ],
    "Blackboard": [
        "Homework_1_am1_attempt_2027-01-02-10-11-12_hw1.ipynb",
        "Homework_1_am1_attempt_2027-01-02-10-11-12.txt",
        "Homework_1_zs2_attempt_2027-01-02-10-11-13_hw1.ipynb",
    ],
    "Brightspace": [
        "51-900 - Ann Müller - Jan 2, 2027 1011 AM/hw1.ipynb",
        "52-900 - 张三 - Jan 2, 2027 1012 AM/hw1.ipynb",
        "index.html",
    ],
}


def owners(folder, names, roster=ROSTER, zipped=False):
    for name in names:
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(name, "utf-8")
    if zipped:
        shutil.make_archive(folder / "in", "zip", folder / "in")
    with ExitStack() as stack:
        files = files_in(folder / ("in.zip" if zipped else "in"), stack)
        found = by_student(files, "late-one", "hw1", roster)
        return {f.student.id: f.files[-1].read().decode() for f in found}


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout(tmp_path, layout, zipped):
    found = owners(tmp_path, LAYOUTS[layout], zipped=zipped)
    assert sorted(found) == ["20270001", "20270002"]
    assert found["20270001"] == LAYOUTS[layout][0]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["ann/hw1.ipynb"], ["ann"]),
        (["ann/hw1/hw1.ipynb"], ["ann"]),
        (["ann/final.ipynb", "ann/hw1.ipynb"], ["ann"]),
        (["ann/a.ipynb", "ann/b.ipynb"], ["ann"]),
        (["ann.ipynb", "hw1-b.ob.ipynb"], ["ann", "b.ob"]),
        (["ann-作业/hw1.ipynb"], ["ann-作业"]),
        (["hw1.ipynb", "hw1-data.csv"], ["late-one"]),
        (
            [f"ST_301_2027_{x}_attempt_{WHEN}_hw1.ipynb" for x in ("li", "wei_li")],
            ["li", "wei_li"],
        ),
        (
            ["a_111_222_hw1.ipynb", f"b_333_444_H_a_attempt_{WHEN}.ipynb"],
            ["111", "333"],
        ),
        (LAYOUTS["Canvas"], ["4411", "4412"]),
        (LAYOUTS["Blackboard"], ["am1", "zs2"]),
    ],
)
def test_ids_without_a_roster(tmp_path, names, ids):
    assert sorted(owners(tmp_path, names, Roster([]))) == ids


def test_a_username_is_not_taken_for_its_own_ending(tmp_path):
    roster = Roster([Student("li"), Student("wei_li")])
    assert list(owners(tmp_path, [f"HW_wei_li_attempt_{WHEN}_a.ipynb"], roster)) == [
        "wei_li"
    ]


def test_a_shared_name_is_not_guessed(tmp_path):
    assert list(owners(tmp_path, ["Wei Wang_7_assignsubmission_file_/a.ipynb"])) == [
        "Participant 7"
    ]


def test_a_zip_from_chinese_windows(hw9):
    hw9.release("学号,姓名\n1,欧阳小明")
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("ABCDEFGH/hw9.ipynb", json.dumps(hw9.notebook()))
    path = hw9.folder / "in.zip"
    path.write_bytes(path.read_bytes().replace(b"ABCDEFGH", "欧阳小明".encode("gbk")))
    assert hw9.grade(submissions="in.zip")["1"]["score"] == "6"


def test_odd_characters_stop_nothing(hw9):
    hw9.hand_in("bob/hw9.ipynb", hw9.notebook(written="half an emoji \ud83d 中"))
    with zipfile.ZipFile("in/ann.zip", "w") as archive:
        archive.writestr("ABCDEFGH.ipynb", json.dumps(hw9.notebook()))
    path = hw9.folder / "in/ann.zip"
    path.write_bytes(path.read_bytes().replace(b"ABCDEFGH", "张三作业".encode("gbk")))
    hw9.grade()
    assert "张三作业" in hw9.feedback() and "half an emoji" in hw9.feedback("bob")


def test_a_students_own_zip_and_the_latest_attempt(hw9):
    wrong = hw9.notebook(negate="def negate(x): return x")
    hw9.hand_in("H_bob_attempt_2027-01-02-09-00-00_hw9.ipynb", wrong)
    hw9.hand_in("H_bob_attempt_2027-01-02-10-00-00_final.ipynb")
    hw9.hand_in("cy_111_222_hw9.ipynb", wrong)
    hw9.hand_in("cy_111_333_hw9-1.ipynb")
    hw9.hand_in("5-9 - Di Wu - Jan 9, 2027 905 AM/hw9.ipynb", wrong)
    hw9.hand_in("5-9 - Di Wu - Jan 10, 2027 100 PM/hw9.ipynb")
    hw9.hand_in("ed/hw9.ipynb", wrong)
    bare = [
        {"cell_type": c["cell_type"], "source": c["source"]}
        for c in hw9.notebook()["cells"]
    ]
    hw9.hand_in("ed/hw9 (1).ipynb", {"cells": bare})
    with zipfile.ZipFile("in/ann.zip", "w") as archive:
        archive.writestr("../hw9/hw9.ipynb", json.dumps(hw9.notebook()))
    assert [row["score"] for row in hw9.grade().values()] == ["6"] * 5
    assert not (hw9.folder / "hw9").exists()


@pytest.mark.parametrize(
    ("earlier", "later"), [("115 PM", "200 PM"), ("1230 AM", "120 AM")]
)
def test_brightspace_writes_one_o_clock_with_no_zero(hw9, earlier, later):
    wrong = hw9.notebook(negate="def negate(x): return x")
    hw9.hand_in(f"5-9 - Di Wu - Jan 9, 2027 {earlier}/hw9.ipynb", wrong)
    hw9.hand_in(f"5-9 - Di Wu - Jan 9, 2027 {later}/hw9.ipynb")
    assert hw9.grade()["5"]["score"] == "6"


def damaged_zip(path, marker, offset):
    """Spoil the byte that lies ``offset`` after ``marker``."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("hw9.ipynb", "{}")
    data = bytearray(path.read_bytes())
    data[data.index(marker) + offset] = 255
    path.write_bytes(data)


def test_a_students_damaged_zip_stops_nobody_else(hw9):
    hw9.hand_in()
    damaged_zip(hw9.folder / "in/bob.zip", b"PK\1\2", 6)  # the version it needs
    damaged_zip(hw9.folder / "in/cy.zip", b"hw9.ipynb", 13)  # the packed content
    ann, bob, cy = hw9.grade().values()
    assert ann["score"] == "6"
    assert "a damaged zip" in bob["status"] and "cannot be opened" in cy["status"]


@pytest.mark.parametrize("offset", [0, 6])
def test_a_download_with_a_damaged_index(hw9, offset):
    damaged_zip(hw9.folder / "in.zip", b"PK\1\2", offset)
    with pytest.raises(SystemExit, match="whole zip"):
        hw9.grade(submissions="in.zip")


def test_an_empty_folder_and_an_oversized_file_are_named(hw9):
    hw9.hand_in("bob/hw9.ipynb", " " * (10**8 + 1))
    (hw9.folder / "in/ann").mkdir()
    rows = hw9.grade()
    assert "empty folder" in rows["ann"]["status"]
    assert "100 MB" in rows["bob"]["status"]


@pytest.mark.parametrize(
    ("path", "message"),
    [("absent", "No such file"), ("empty", "no submissions"), ("cut.zip", "whole zip")],
)
def test_bad_paths(hw9, path, message):
    (hw9.folder / "empty").mkdir()
    (hw9.folder / "cut.zip").write_bytes(b"PK\3\4")
    with pytest.raises(SystemExit, match=message):
        hw9.grade(submissions=path)
