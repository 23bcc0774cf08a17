"""Build the site: each edition on its own, from its own notebooks."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import yaml

from course import ROOT, edition_of, folder_of
from course.homework.storage import inside
from course.live import runtime
from course.settings import site_settings
from helpers.language import _, in_language, languages

JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def build(out: Path, work: Path = ROOT / "_build") -> None:
    """``work`` is kept, so that the next build runs only the chapters that changed."""
    check_can_build()
    if out.resolve() == ROOT.resolve() or inside(out, ROOT / "book"):
        raise ValueError(f"{out} holds the book's sources. Choose another --out.")
    out.mkdir(parents=True, exist_ok=True)
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # they run side by side
    live = runtime.prepare()
    builds = {
        code: subprocess.Popen(
            [*JUPYTER_BOOK, "build", "--quiet", _lay_out(code, work / code, live)],
            env=environment,
            stdout=subprocess.DEVNULL,  # warnings and errors go to stderr
        )
        for code in languages()
    }
    if failed := [code for code, process in builds.items() if process.wait()]:
        raise ValueError(f"The build failed for: {', '.join(failed)}.")
    for code in builds:
        target = out / folder_of(code)
        shutil.copytree(work / code / "_build/html", target, dirs_exist_ok=True)


def check_can_build() -> None:
    if not (ROOT / "_config.yml").exists():
        raise ValueError("Run this in a clone of the course's repository.")
    if not find_spec("jupyter_book"):
        raise ValueError("This needs Jupyter Book: pip install -r requirements.txt")


def _lay_out(code: str, folder: Path, live: bool) -> Path:
    """Copy an edition to where the English one would be, so that links stay valid."""
    shutil.rmtree(folder / "book", ignore_errors=True)
    others = shutil.ignore_patterns(*languages(), "handouts", "reports", ".*")
    shutil.copytree(ROOT / edition_of("book", code), folder / "book", ignore=others)
    with in_language(code):
        files = site_settings(_)
    files["_config.yml"]["sphinx"]["config"] |= {
        "edition": code,
        "editions": languages(),
        "live": live,
    }
    for name, settings in files.items():
        text = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
