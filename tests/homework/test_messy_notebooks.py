"""Each mess costs at most the task that it touches, and is named in the status."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

RIGHT = "def double(x):\n    return [2 * item for item in x]"
FATAL = {
    "timeout": "while True: pass",
    "out of memory": "hog = []\nwhile True: hog.append(np.empty(10**7))",
    "input() called": "while True:\n    try: input()\n    except Exception: pass",
    "kernel crash": "import os; os._exit(1)",
    "error (SystemExit)": "exit()",
    "error (ZeroDivisionError)": "1 / 0",
}
HARMLESS = {
    "output flood": "for _ in range(10**5): print('debugging')",
    "warning": "import warnings; warnings.warn('careful')",
}


def marks(row):
    return [row[task] for task in ("double", "negate", "diagnosis")]


def inside_double(code):
    return RIGHT.replace("\n", "\n    " + code.replace("\n", "\n    ") + "\n")


def names(notebook):
    return [
        c["metadata"].get("nbgrader", {}).get("grade_id") for c in notebook["cells"]
    ]


def test_a_right_notebook(hw9):
    row = hw9.grade_one(hw9.notebook())
    assert list(row)[:5] == ["student_id", "name", "score", "max_score", "status"]
    assert (row["score"], row["max_automatic"], row["max_score"]) == ("6", "6", "10")
    assert row["status"] == "ok; written answer not marked yet"


@pytest.mark.parametrize("trouble", FATAL)
def test_trouble_in_a_function_costs_that_task(hw9, trouble):
    notebook = hw9.notebook(double=inside_double(FATAL[trouble]))
    row = hw9.grade_one(notebook, "--timeout", "2")
    assert marks(row) == ["0", "3", "1"]
    assert row["status"].startswith(trouble) and ": double;" in row["status"]


@pytest.mark.parametrize("trouble", FATAL | HARMLESS)
def test_trouble_beside_an_answer_costs_nothing(hw9, trouble):
    code = (FATAL | HARMLESS)[trouble]
    notebook = hw9.notebook(before=code, double=f"{code}\n{RIGHT}")
    row = hw9.grade_one(notebook, "--timeout", "2")
    assert row["score"] == "6"
    assert trouble in row["status"] and "an added cell, double" in row["status"]


@pytest.mark.parametrize("trouble", HARMLESS)
def test_noise_in_a_function_costs_nothing(hw9, trouble):
    row = hw9.grade_one(hw9.notebook(double=inside_double(HARMLESS[trouble])))
    assert row["score"] == "6" and f"{trouble}: double" in row["status"]


def test_memory_that_is_held_does_not_starve_later_answers(hw9):
    notebook = hw9.notebook(
        before="held = np.empty(1_700_000_000, 'u1')",
        double=inside_double("np.empty(400_000_000, 'u1')"),
    )
    row = hw9.grade_one(notebook)
    assert row["score"] == "6" and "out of memory: an added cell" in row["status"]


def test_many_endless_cells_do_not_use_up_the_time_for_the_answers(hw9):
    row = hw9.grade_one(hw9.notebook("while True: pass\n" * 99), "--timeout", "1")
    assert row["score"] == "6" and "skipped for lack of time" in row["status"]


def test_a_syntax_error_is_shown_to_the_student(hw9):
    row = hw9.grade_one(hw9.notebook(double="def double(x)\n    return x"))
    assert marks(row) == ["0", "3", "1"] and "syntax error: double" in row["status"]
    assert "def double(x)" in hw9.feedback()


def test_magics_and_shell_commands_are_no_error(hw9):
    notebook = hw9.notebook(
        before="%matplotlib inline\n!pip install numpy\nnp.eye?\n"
        "%time two = 2\ndisplay(two)",
        double="%%time\ndef double(x):\n    return np.array(x) * two",
    )
    row = hw9.grade_one(notebook)
    assert row["score"] == "6" and row["status"].startswith("ok")


def test_a_name_that_is_reused_later_is_checked_as_it_stood(hw9):
    notebook = hw9.notebook(
        before="two = 2",
        double="def double(x):\n    return np.array(x) * two",
        diagnosis="double = double([1])\ntwo = 5\ntotal = 6",
    )
    assert hw9.grade_one(notebook)["score"] == "6"


@pytest.mark.parametrize("order", ["stub, answer", "answer, stub", "wrong, answer"])
@pytest.mark.parametrize("distance", [1, 2], ids=["above the check", "below it"])
def test_copied_cells(hw9, order, distance):
    notebook = hw9.notebook()
    answer = notebook["cells"][2]
    cells = {
        "answer": answer,
        "stub": json.loads(hw9.handout)["cells"][2],
        "wrong": answer | {"source": "def double(x): return x"},
    }
    first, second = order.split(", ")
    notebook["cells"][2] = cells[first]
    notebook["cells"].insert(2 + distance, cells[second])
    row = hw9.grade_one(notebook)
    assert row["score"] == "6" and "copied cell (double)" in row["status"]


@pytest.mark.parametrize(
    ("name", "score"), [("setup", "6"), ("double-any", "6"), ("double", "4")]
)
def test_deleted_cells(hw9, name, score):
    notebook = hw9.notebook()
    del notebook["cells"][names(notebook).index(name)]
    row = hw9.grade_one(notebook)
    assert row["score"] == score and f"deleted cell ({name})" in row["status"]


def test_answers_in_new_cells_count(hw9):
    hw9.release()
    notebook = json.loads(hw9.handout)
    notebook["cells"] += [new_markdown_cell("My view."), new_code_cell(RIGHT)]
    assert marks(hw9.grade_one(notebook)) == ["2", "0", "0"]
    assert "My view." in (hw9.folder / "out/marks.csv").read_text("utf-8")


def test_spare_copies_at_the_bottom_cost_nothing(hw9):
    notebook = hw9.notebook(diagnosis="double = None\ntotal = 6")
    stub = json.loads(hw9.handout)["cells"][2]
    stub["source"] = "".join(stub["source"]).replace("YOUR CODE HERE", "a spare")
    notebook["cells"] += [stub, notebook["cells"][3]]
    assert hw9.grade_one(notebook)["score"] == "6"


def test_answers_typed_in_the_wrong_cell_count(hw9):
    notebook = hw9.notebook(double="", diagnosis="# see below", **{"double-any": RIGHT})
    notebook["cells"].append(new_code_cell("total = 6"))
    assert hw9.grade_one(notebook)["score"] == "6"


def test_cells_pasted_into_a_new_notebook_count(hw9):
    cells = [
        {"cell_type": cell["cell_type"], "source": cell["source"]}
        for cell in hw9.notebook()["cells"]
    ]
    assert hw9.grade_one({"cells": cells})["score"] == "6"
    assert "Because." in hw9.feedback()


def test_code_that_was_turned_into_markdown_counts(hw9):
    notebook = hw9.notebook()
    notebook["cells"][2]["cell_type"] = "markdown"
    assert hw9.grade_one(notebook)["score"] == "6"


def test_a_truncated_file_keeps_the_answers_before_the_cut(hw9):
    text = json.dumps(hw9.notebook(), indent=1)
    row = hw9.grade_one(text[: text.index("return -x")])
    assert marks(row) == ["2", "0", "0"]
    assert (
        "truncated or damaged file (lost: negate, diagnosis, written)" in row["status"]
    )


def test_an_untouched_handout_is_a_zero_with_a_reason(hw9):
    hw9.release()
    row = hw9.grade_one(hw9.handout)
    assert row["score"] == "0"
    assert (
        row["status"] == "not attempted: double, negate, diagnosis; no written answer"
    )


def test_a_cell_reworded_since_the_release_is_not_taken_for_the_student_s(hw9):
    hw9.release()
    source = hw9.folder / "homework/hw9/hw9.ipynb"
    source.write_text(source.read_text().replace("Why?", "Why is that?"))
    assert hw9.grade_one(hw9.handout)["status"].endswith("; no written answer")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "an empty file"),
        ('{"cells": [{"cell_type": "co', "truncated"),
        ("<html>", "not a notebook"),
        ('{"cells": [1, {"metadata": 2, "source": 3}]}', "holds no task"),
        (
            '{"cells": [{"metadata": {"course": {"release": "hw2 practice"}}}]}',
            "this is hw2",
        ),
        ("[" * 10**5, "not a notebook"),
        (json.dumps({"cells": [{}] * 2001}), "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_graded_has_no_score(hw9, content, reason):
    row = hw9.grade_one(content)
    assert row["score"] == "" and reason in row["status"]
    assert "Not graded" in hw9.feedback()


@pytest.mark.parametrize("name", ["final.ipynb", "hw9.ipynb.txt", "hw9 (1).json"])
def test_a_renamed_file(hw9, name):
    hw9.hand_in(f"ann/{name}")
    row = hw9.grade()["ann"]
    assert row["score"] == "6" and f"renamed file ({name})" in row["status"]


def test_of_several_notebooks_the_one_with_answers_is_graded(hw9):
    hw9.hand_in("ann/hw9-Copy1.ipynb")
    row = hw9.grade_one(hw9.handout)
    assert row["score"] == "6" and "graded ann/hw9-Copy1.ipynb" in row["status"]
