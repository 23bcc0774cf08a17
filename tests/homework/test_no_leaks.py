"""Search all that students can get for the solutions and the hidden checks."""

import html
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder

from course import ROOT
from course.cli import main
from course.material import handouts

SOURCES = sorted(ROOT.glob("homework/**/hw?/hw?.ipynb"))
REGION = r"(?s)### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)### END"


def squeezed(text):
    return re.sub(r"\s", "", text)


def secrets():
    """Whole regions and pairs of lines. One line, such as an import, is no secret."""
    for path in SOURCES:
        for cell in nbformat.read(path, 4).cells:
            is_written = cell.metadata.nbgrader.grade_id == "written"
            for text in (
                [cell.source] if is_written else re.findall(REGION, cell.source)
            ):
                code = re.sub(r"(?m)^from .* import .*", "", text)
                lines = list(filter(None, map(squeezed, code.splitlines())))
                pieces = lines if is_written else [a + b for a, b in pairwise(lines)]
                yield from (piece for piece in pieces if len(piece) > 75)
                yield squeezed(text)


SECRETS = set(secrets())


def texts(name, data):
    """What a file says, with zips opened and markup and JSON undone."""
    if name.endswith((".zip", ".whl")):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for member in archive.namelist():
            yield from texts(member, archive.read(member))
    elif name.endswith(".ipynb"):
        yield "".join("".join(cell["source"]) for cell in json.loads(data)["cells"])
    elif name.endswith(".html"):
        yield html.unescape(re.sub(r"<[^>]*>", "", data.decode()))
    else:
        yield data.decode(errors="replace")


def leaks(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    found = set()
    for path in files:
        for text in map(squeezed, texts(path.name, path.read_bytes())):
            found |= {secret for secret in SECRETS if secret in text}
    return found


def test_the_search_finds_what_is_there():
    assert len(SECRETS) > 200 and leaks(ROOT / "homework") == SECRETS


def test_the_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    assert not [
        n for n in zipfile.ZipFile(wheel).namelist() if n.startswith("homework")
    ]
    assert leaks(tmp_path) == set()


def test_the_site(site):
    assert leaks(site) == set()


@pytest.mark.parametrize("source", SOURCES, ids=lambda p: p.parents[1].name + p.stem)
def test_the_handouts_and_the_feedback(source, tmp_path, monkeypatch):
    """Every function raises an error that quotes the code of its callers."""
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id\nann")
    language = source.parents[1].name.replace("homework", "en")
    options = ["--out", "in", "--roster", "roster.csv", "--lang", language]
    main(["release", source.stem, *options])
    assert leaks(tmp_path / "in") == set()
    path = tmp_path / "in/ann" / source.name
    notebook = nbformat.read(path, 4)
    stack = (
        "import inspect; raise ValueError([f.code_context for f in inspect.stack()])"
    )
    for cell in notebook.cells:
        cell.source = cell.source.replace("raise NotImplementedError()", stack)
    nbformat.write(notebook, path)
    main(["grade", source.stem, "in", "--out", "out"])
    assert "ValueError" in Path("out/feedback/ann.html").read_text("utf-8")
    assert leaks(tmp_path / "out") == set()


def test_a_handout_that_was_worked_in_is_not_bundled(tmp_path):
    (tmp_path / "book/handouts/hw1").mkdir(parents=True)
    shutil.copy(SOURCES[0], tmp_path / "book/handouts/hw1")
    with pytest.raises(ValueError, match="has been worked in"):
        handouts(tmp_path, "en")


def test_the_bundle_builds_and_runs_without_the_repository(tmp_path):
    main(["bundle", "--out", str(tmp_path)])
    zipfile.ZipFile(tmp_path / "beyond-accuracy.zip").extractall(tmp_path)
    bundle = tmp_path / "beyond-accuracy"
    (wheel,) = WheelBuilder(str(bundle)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    notebook = nbformat.read(bundle / "book/zh/handouts/hw5/hw5.ipynb", 4)
    code = f"import sys; sys.path.insert(0, {str(tmp_path / 'installed')!r})\n"
    code += next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    code += "\nimport helpers; helpers.load_blood_cells(); helpers.load_vowels()"
    code += "\npd.read_csv('hw5-data.csv'); print(helpers.__file__)"
    folder = bundle / "book/zh/handouts/hw5"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=folder, text=True
    )
    assert printed.startswith(str(tmp_path / "installed"))
    for pattern in ("book/*.ipynb", "book/zh/*.ipynb", "book/zh/handouts/*/hw*"):
        assert len(list(bundle.glob(pattern))) == len(list(ROOT.glob(pattern))) > 0
