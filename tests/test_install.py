"""Install the course as a student would, away from the checkout, and use it there.

Each environment borrows this one's libraries, but not its `helpers` or `course`. Every
program runs in an ASCII locale.
"""

import errno
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from course import ROOT
from course.cli import main
from course.publish import publish

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
ANSWER = "my_private_answer"
HW1 = "book/handouts/hw1/hw1.ipynb"
LITTER = [
    *("book/mine.csv", "book/examples/mine.csv", "book/zh/mine.svg", "book/mine.md"),
    *("book/Untitled.ipynb", "book/report.html", "book/reports/mine.html"),
    *("book/handouts/hw1/hw1-Copy1.ipynb", "book/.ipynb_checkpoints/index.md"),
]
RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.execute(notebook)
nbformat.write(notebook, sys.argv[1])
"""


def run(*command, cwd, fails=False, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    result = subprocess.run(
        command,
        cwd=cwd,
        env=environment | ASCII | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert bool(result.returncode) == fails, result.stdout + result.stderr
    return result.stderr if fails else result.stdout


def install(source, folder):
    """Give the new environment's `python` and `course`."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    # A folder named in a .pth file does not have its own .pth files read.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = Path(paths["scripts"], "python")
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source, cwd=folder)
    where = "import helpers, course; print(helpers.__file__); print(course.__file__)"
    found = run(python, "-c", where, cwd=folder).splitlines()
    assert [Path(path).is_relative_to(folder) for path in found] == [True, True]
    return python, Path(paths["scripts"], "course")


def wheel_of(folder, out):
    builder = WheelBuilder(str(folder))
    return next(builder.build(directory=str(out), versions=["standard"]))


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def files(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def answer(path, task=0):
    """Type above the stub, and run nothing."""
    notebook = nbformat.read(path, 4)
    cell = [c for c in notebook.cells if c.metadata.nbgrader.solution][task]
    cell.source = f"# {ANSWER}\n{cell.source}"
    nbformat.write(notebook, path)


def solve(path):
    source = nbformat.read(ROOT / "homework" / path.stem / path.name, 4)
    solutions = {c.metadata.nbgrader.grade_id: c.source for c in source.cells}
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.metadata.nbgrader.solution:
            cell.source = f"# {ANSWER}\n{solutions[cell.metadata.nbgrader.grade_id]}"
    nbformat.write(notebook, path)


def shorten(folder, *pages):
    """Keep a few pages, and the links to those alone."""
    chapters = "".join(f"- file: book/{page}\n" for page in pages)
    toc = f"format: jb-book\nroot: book/index\nchapters:\n{chapters}"
    (folder / "_toc.yml").write_text(toc)
    for index in folder.glob("book/**/index.md"):
        index.write_text("# A short course\n")


def broken_links(site):
    return [
        (page.name, link)
        for page in [site / "index.html", *site.glob("**/book/*.html")]
        for link in re.findall(
            r'(?:href="|src="|url=)([^"#?:]+)["#?]', page.read_text("utf-8")
        )
        if not (page.parent / link).is_file()
    ]


@pytest.fixture(scope="module")
def tracked():
    listed = run("git", "ls-files", "-z", cwd=ROOT).split("\0")
    return [name for name in listed if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def checkout(tracked, tmp_path_factory):
    """A clone of the working tree, in which someone has then left their own files."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in tracked:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]:
        run(*git, *step, cwd=folder)
    for name in LITTER:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(ANSWER)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    return wheel_of(checkout, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("environment"))


def test_the_wheel_has_the_code_and_the_book_and_no_more(wheel, tracked):
    """A new drawing, example or hand-out must be named in course/material.py."""
    names = {name for name in contents(wheel) if ".dist-info/" not in name}
    top = ("book/", "_", "LICENSE", "pyproject.toml", "requirements.txt")
    assert names == {
        *(name for name in tracked if name.startswith(("helpers/", "course/"))),
        *(f"course/packaged/{name}" for name in tracked if name.startswith(top)),
    }


def test_the_sdist_gives_the_same_wheel_and_has_no_solutions(checkout, wheel, tmp_path):
    (sdist,) = SdistBuilder(str(checkout)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    folders = {path.name for path in source.iterdir() if path.is_dir()}
    assert folders == {"book", "course", "helpers"}
    assert contents(wheel_of(source, tmp_path)) == contents(wheel)


@pytest.mark.parametrize("task", [0, -1], ids=["code", "written"])
def test_a_handout_that_was_worked_in_stops_the_wheel(checkout, tmp_path, task):
    folder = shutil.copytree(checkout, tmp_path / "copy")
    answer(folder / "book/zh/handouts/hw2/hw2.ipynb", task)
    with pytest.raises(ValueError, match=r"worked in.*git restore"):
        wheel_of(folder, tmp_path)


def test_from_a_wheel_to_a_site(installed, wheel, tmp_path):
    python, course = installed
    folder = tmp_path / "我的 课程 [1]"
    assert folder.name in run(course, "init", folder.name, cwd=tmp_path)
    run(course, "init", ".", "--lang", "zh", cwd=folder)
    solve(folder / HW1)
    run(python, "-c", RUN, "hw1.ipynb", cwd=(folder / HW1).parent)
    ran = [c for c in nbformat.read(folder / HW1, 4).cells if c.get("outputs")]
    assert "The form is right" in str([cell.outputs for cell in ran])

    shutil.copy(folder / HW1, folder / "book/mine.ipynb")
    (folder / "book/examples/features.csv").write_text(ANSWER)
    shorten(folder, "homework", "setup")
    run(course, "build", cwd=folder / "book/handouts", PATH="")  # so, with no npm
    site = folder / "_build/html"
    assert broken_links(site) == []
    for page in "book/homework.html", "zh/book/homework.html":
        assert 'class="edition"' in (site / page).read_text("utf-8")
    published = files(site)
    for archive in site.glob("**/downloads/*.zip"):
        published |= {archive / k: v for k, v in contents(archive).items()}
    assert [name for name, data in published.items() if ANSWER.encode() in data] == []
    blank = published[site / "downloads/hw1.zip/hw1/hw1.ipynb"]
    assert blank == (ROOT / HW1).read_bytes()

    shutil.unpack_archive(site / "zh/downloads/beyond-accuracy.zip", tmp_path)
    again = contents(wheel_of(tmp_path / "beyond-accuracy", tmp_path))
    assert again["course/packaged/book/index.md"] == b"# A short course\n"
    assert {name for name in contents(wheel) if "/book/" not in name} <= set(again)


def test_from_git_to_a_site_in_chinese_alone(checkout, tmp_path):
    python, course = install(f"git+{checkout.as_uri()}", tmp_path / "environment")
    folder = tmp_path / "my course"
    said = run(course, "init", folder, "--lang", "zh", cwd=tmp_path)
    assert "打开笔记本" in said and "jupyter lab book/zh\n" in said
    assert [path.name for path in (folder / "book").iterdir()] == ["zh"]
    run(python, "-c", RUN, "11-your-data.ipynb", cwd=folder / "book/zh")
    assert "混淆矩阵" in next(folder.glob("**/reports/*.html")).read_text("utf-8")

    shorten(folder, "homework", "setup", "lesson")
    cells = [
        nbformat.v4.new_markdown_cell("# 一课"),
        nbformat.v4.new_code_cell("import helpers; print(helpers.__file__)"),
    ]
    lesson = nbformat.read(folder / "book/zh/cheat-sheet.ipynb", 4)
    lesson.cells = cells
    nbformat.write(lesson, folder / "book/zh/lesson.ipynb")
    assert "no Run button" in run(course, "build", cwd=folder, PATH="")
    site = folder / "_build/html"
    page = (site / "zh/book/lesson.html").read_text("utf-8")
    assert str(tmp_path / "environment") in page and 'class="edition"' not in page
    assert "url=zh/index.html" in (site / "index.html").read_text()
    assert broken_links(site) == []

    shorten(folder, "homework", "setup")
    run(course, "build", cwd=folder, PATH="")
    assert list(site.rglob("lesson.*")) == [] and broken_links(site) == []


def test_a_rebuild_runs_only_the_chapter_that_changed(installed, tmp_path):
    course = installed[1]
    run(course, "init", ".", cwd=tmp_path)
    shorten(tmp_path, "one", "two")
    lesson = nbformat.read(tmp_path / "book/cheat-sheet.ipynb", 4)

    def write(name, title):
        log = f"open({str(tmp_path / 'ran.txt')!r}, 'a')"
        lesson.cells = [
            nbformat.v4.new_markdown_cell(f"# {title}"),
            nbformat.v4.new_code_cell(f"print({name!r}, file={log}, flush=True)"),
        ]
        nbformat.write(lesson, tmp_path / f"book/{name}.ipynb")

    write("one", "One")
    write("two", "Two")
    run(course, "build", cwd=tmp_path, PATH="")
    write("two", "Two, mended")
    run(course, "build", cwd=tmp_path, PATH="")
    assert (tmp_path / "ran.txt").read_text().split() == ["one", "two", "two"]
    assert "Two, mended" in (tmp_path / "_build/html/book/two.html").read_text("utf-8")


def test_help_imports_no_numpy(tmp_path):
    program = "import sys; sys.modules['numpy'] = None; from course.cli import main"
    assert "init" in run(
        sys.executable, "-c", f"{program}; main()", "--help", cwd=tmp_path
    )


def test_a_clone_s_command_works_on_the_folder_that_it_is_run_in(tmp_path):
    main(["init", str(tmp_path)])
    (tmp_path / "book/index.md").write_text("# Mine")
    answer(tmp_path / HW1)
    command = [sys.executable, "-m", "course", "bundle", "--out", "out"]
    run(*command, cwd=tmp_path, PYTHONPATH=str(ROOT))
    bundle = contents(tmp_path / "out/beyond-accuracy.zip")
    assert bundle["beyond-accuracy/book/index.md"] == b"# Mine"
    assert bundle[f"beyond-accuracy/{HW1}"] == (ROOT / HW1).read_bytes()


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("release hw1 --out x", "only in the course's repository"),
        ("grade hw1 in --out x", "only in the course's repository"),
        ("build", "course init DIR"),
        ("bundle --out x", "course init DIR"),
    ],
)
def test_a_command_says_what_it_needs(installed, tmp_path, command, advice):
    said = run(installed[1], *command.split(), cwd=tmp_path, fails=True)
    assert advice in said and said.count("\n") == 1 and files(tmp_path) == {}


def test_without_the_book_extra_the_advice_suits_a_wheel(installed, tmp_path):
    absent = ["jupyter_book", "jupyterlab", "yaml", "nbformat", "matplotlib", "pandas"]
    code = f"""import sys; sys.modules.update(dict.fromkeys({absent}))
from course.cli import main; main(["init", "."]); main(["build"])"""
    said = run(installed[0], "-c", code, cwd=tmp_path, fails=True)
    assert said.startswith('This needs Jupyter Book: pip install "jupyter-book==')


def test_a_report_takes_chinese_names_in_an_ascii_locale(installed, tmp_path):
    (tmp_path / "数据.csv").write_text("甲,乙\n猫,猫\n狗,猫\n狗,狗\n", "utf-8")
    options = ["--true", "甲", "--predicted", "乙", "--html", "报告.html"]
    said = run(installed[1], "report", "数据.csv", *options, cwd=tmp_path)
    assert said == "Wrote 报告.html\n"
    assert "狗" in (tmp_path / "报告.html").read_text("utf-8")


def test_init_again_keeps_what_is_there_and_adds_what_is_not(tmp_path, capsys):
    main(["init", str(tmp_path)])
    first = files(tmp_path)
    assert HW1 in first and not (tmp_path / "book/zh").exists()
    assert all(data == (ROOT / name).read_bytes() for name, data in first.items())
    for name in HW1, "_config.yml":
        (tmp_path / name).write_text("mine")
    (tmp_path / "book/03-metrics.ipynb").unlink()
    main(["init", str(tmp_path)])
    assert files(tmp_path) == first | {HW1: b"mine", "_config.yml": b"mine"}
    said = capsys.readouterr().out
    assert f": 1. Already there, and kept: {len(first) - 1}." in said
    assert said.count("_config.yml is not the course's") == 1


@pytest.mark.parametrize(
    ("name", "make", "why"),
    [
        ("", Path.touch, "not a folder"),
        ("book/handouts/hw5", Path.touch, "not a folder"),
        ("book/setup.md", Path.mkdir, "not a file"),
        ("book/setup.md", lambda path: path.symlink_to("gone"), "not a file"),
    ],
)
def test_init_adds_nothing_if_a_path_is_in_the_way(tmp_path, name, make, why):
    path = tmp_path / "course" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    make(path)
    before = set(tmp_path.rglob("*"))
    with pytest.raises(SystemExit, match=f"{path.name} is in the way: it is {why}"):
        main(["init", str(tmp_path / "course")])
    assert set(tmp_path.rglob("*")) == before


def test_init_takes_back_its_files_if_it_cannot_finish(tmp_path, monkeypatch):
    make = Path.mkdir

    def refuse(path):
        if path.name == "hw3":
            raise OSError(errno.EACCES, "Permission denied", str(path))
        make(path)

    (tmp_path / "_toc.yml").write_text("mine")
    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(SystemExit, match=r"hw3: Permission denied\. Nothing was added"):
        main(["init", str(tmp_path)])
    assert list(tmp_path.iterdir()) == [tmp_path / "_toc.yml"]


def test_a_rebuild_removes_its_own_old_files_and_nobody_else_s(tmp_path):
    page, out = tmp_path / "page", tmp_path / "out"
    page.write_text("built")
    publish(dict.fromkeys(["stays", "old/gone", "edited"], page), out)
    for name in "edited", "CNAME":
        (out / name).write_text("mine")
    publish({"stays": page}, out)
    assert set(files(out)) == {"stays", "edited", "CNAME", ".built.json"}
    assert not (out / "old").exists()
