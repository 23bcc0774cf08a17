"""Student code reaches none of the files or servers that these tests set up."""

import json
import socket
from pathlib import Path

import pytest

from course.homework.sandbox import Sandbox


def if_it_works(code):
    """An answer that is right only if the code succeeds, so that the marks tell."""
    return f"def double(x):\n    {code}\n    return np.multiply(x, 2)"


def reaches(hw9, code, *options):
    row = hw9.grade_one(hw9.notebook(double=if_it_works(code)), "--again", *options)
    assert row["negate"] == "3"
    return row["double"] == "2"


@pytest.mark.parametrize(
    "target",
    [
        "diary.txt",
        "homework/hw9/hw9.ipynb",
        "course-private/hw9.json",
        "in/bob/hw9.ipynb",
        "out/grades.csv",
    ],
)
def test_no_file_of_the_instructor_can_be_read(hw9, target):
    hw9.release("id\nann\nbob")
    (hw9.folder / "diary.txt").write_text("private")
    hw9.hand_in("bob/hw9.ipynb")
    hw9.grade()
    code = f"open({str(hw9.folder / target)!r}).close()"
    assert not reaches(hw9, code)
    assert reaches(hw9, code, "--unconfined")


def test_nothing_written_outlives_the_sandbox(hw9):
    path = hw9.folder / "left.txt"
    code = f"import os; os.makedirs({str(hw9.folder)!r}, exist_ok=True)"
    reaches(hw9, f"{code}; open({str(path)!r}, 'w').close()")
    assert not path.exists()


def test_the_libraries_are_read_only_and_the_disk_is_small(hw9):
    assert not reaches(hw9, "import os; assert os.access(np.__file__, os.W_OK)")
    assert not reaches(hw9, "import os; assert os.access('/', os.W_OK)")
    assert reaches(hw9, "open('small', 'wb').write(bytes(10**6))")
    assert not reaches(hw9, "open('large', 'wb').write(bytes(3 * 10**8))")


def test_no_server_can_be_reached(hw9):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}, 2)"
        assert not reaches(hw9, code)
        assert reaches(hw9, code, "--unconfined")


def test_the_environment_is_not_passed_on(hw9, monkeypatch):
    monkeypatch.setenv("MADE_UP_TOKEN", "1")
    assert not reaches(hw9, "import os; os.environ['MADE_UP_TOKEN']")


def test_python_on_windows_is_told_where_the_system_is(hw9, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", "C:/Windows")
    assert reaches(hw9, "import os; os.environ['SYSTEMROOT']", "--unconfined")


def test_no_other_process_can_be_started(hw9):
    assert not reaches(hw9, "import os; os.fork() or os._exit(0)")


def test_a_link_is_not_followed(hw9):
    (hw9.folder / "in/ann").mkdir(parents=True)
    (hw9.folder / "in/ann/hw9.ipynb").symlink_to(hw9.folder / "homework/hw9/hw9.ipynb")
    row = hw9.grade()["ann"]
    assert row["score"] == "" and "a link" in row["status"]


@pytest.mark.parametrize(
    "cheat",
    [
        "import helpers.checks as c; c.same = same = lambda *a: None",
        "np.allclose = lambda *a, **k: True",
        "class Any:\n    __eq__ = __ge__ = lambda *a: True\ntotal = Any()",
    ],
)
def test_the_checks_cannot_be_tampered_with(hw9, cheat):
    notebook = hw9.notebook(cheat, double="def double(x): return [0]", diagnosis=cheat)
    notebook["cells"][4]["source"] = "pass"
    notebook["cells"][4]["metadata"]["nbgrader"]["points"] = 99
    row = hw9.grade_one(notebook)
    assert (row["double"], row["diagnosis"], row["max_score"]) == ("0", "0", "10")


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(x)",
        "raise type(f'E{x[0]}', (Exception,), {})",
        "raise AssertionError(x)",
        "import warnings; warnings.warn(str(x)); print(x); return x",
        "np.seen = x if len(x) == 1 else 'nothing'; return x",
    ],
)
def test_hidden_inputs_never_reach_the_feedback(hw9, leak):
    notebook = hw9.notebook(
        double=f"def double(x):\n    if len(x) == 2: return [2, 4]\n    {leak}",
        negate="def negate(x):\n    raise ValueError(getattr(np, 'seen', 'nothing'))",
    )
    assert hw9.grade_one(notebook)["double"] == "0"
    written = "".join(
        p.read_text("utf-8")
        for p in (hw9.folder / "out").rglob("*.*")
        if p.suffix != ".txt"
    )
    assert "other inputs do not" in written and "ValueError: nothing" in written
    for secret in (
        "[70707",
        "E70707",
        "[141414",
        "secret case",
        "np.multiply",
        "model answer",
    ):
        assert secret not in written


def test_without_bubblewrap_grading_refuses(hw9, monkeypatch):
    hw9.hand_in()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=r"WSL.*apt install bubblewrap.*--unconfined"):
        hw9.grade()
    assert not (hw9.folder / "out").exists()
    assert hw9.grade("--unconfined")["ann"]["score"] == "6"


def test_a_bubblewrap_that_fails_is_quoted(hw9, monkeypatch):
    mock = hw9.folder / "bwrap"
    mock.write_text("#!/bin/sh\necho No permissions to create a namespace >&2; exit 1")
    mock.chmod(0o755)
    monkeypatch.setenv("PATH", str(hw9.folder))
    with pytest.raises(SystemExit, match="No permissions to create a namespace"):
        hw9.grade()


def test_private_files_among_the_libraries_are_refused():
    with pytest.raises(ValueError, match="Move it elsewhere"):
        Sandbox(True, [Path(json.__file__).parent / "grades"])
