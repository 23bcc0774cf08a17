"""Build the site: each edition on its own, from its own notebooks."""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import yaml

from course import edition_of, folder_of, material
from course.downloads import write_bundle
from course.homework.storage import inside
from course.live import runtime
from course.material import FOLDER
from course.publish import publish
from course.settings import site_settings
from helpers.language import ENGLISH, _, in_language, languages

JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def editions() -> list[str]:
    """The languages that the folder has pages in."""
    pages = material.page_patterns(FOLDER)
    return [code for code in languages() if material.find(FOLDER, code, pages)]


def build(out: Path, work: Path = FOLDER / "_build") -> None:
    """``work`` is kept, so that the next build runs only the chapters that changed."""
    if out.resolve() == FOLDER.resolve() or inside(out, FOLDER / "book"):
        raise ValueError(f"{out} holds the book's sources. Choose another --out.")
    if any(inside(out, work / code) for code in languages()):
        raise ValueError(f"{out} is where the build works. Choose another --out.")
    if not (codes := editions()):
        raise ValueError(f"{FOLDER} has no pages. To add them: course init DIR")
    out.mkdir(parents=True, exist_ok=True)
    bundle = write_bundle(FOLDER, work)
    # Fill matplotlib's font cache now: it says so on stderr, which fails a notebook.
    import_module("matplotlib.font_manager")
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # they run side by side
    live = runtime.prepare()
    folders = {code: _lay_out(code, work / code, codes, live) for code in codes}
    builds = {
        code: subprocess.Popen(
            [*JUPYTER_BOOK, "build", "--quiet", folder],
            env=environment,
            stdout=subprocess.DEVNULL,  # warnings and errors go to stderr
        )
        for code, folder in folders.items()
    }
    if failed := [code for code, process in builds.items() if process.wait()]:
        raise ValueError(f"The build failed for: {', '.join(failed)}.")
    files = {} if ENGLISH in codes else _entrance(codes[0], work)
    for code, folder in folders.items():
        files |= _places(code, folder / "_build/html", bundle)
    publish(files, out)


def _lay_out(code: str, folder: Path, codes: list[str], live: bool) -> Path:
    """Copy an edition to where the English one would be, so that links stay valid."""
    for old in "book", "_build/html":  # Sphinx would keep a page that has gone
        shutil.rmtree(folder / old, ignore_errors=True)
    others = shutil.ignore_patterns(*languages(), "handouts", "reports", ".*")
    shutil.copytree(FOLDER / edition_of("book", code), folder / "book", ignore=others)
    with in_language(code):
        files = site_settings(_)
    files["_config.yml"]["sphinx"]["config"] |= {
        "edition": code,
        "editions": codes,
        "live": live,
        # Not the reader's own notebooks.
        "include_patterns": [f"book/{p}" for p in material.page_patterns(FOLDER)],
    }
    for name, settings in files.items():
        text = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _places(code: str, html: Path, bundle: Path) -> dict[str, Path]:
    """An edition's files, by their places in the site. All editions share python/."""
    files = {Path(folder_of(code), "downloads", bundle.name).as_posix(): bundle}
    for path in filter(Path.is_file, html.rglob("*")):
        name = path.relative_to(html)
        top = "" if name.parts[0] == "python" else folder_of(code)
        files[Path(top, name).as_posix()] = path
    return files


def _entrance(code: str, work: Path) -> dict[str, Path]:
    """The top of a site that has no English pages to put there."""
    page, empty = work / code / "entrance.html", work / code / ".nojekyll"
    redirect = f'<meta http-equiv="Refresh" content="0; url={code}/index.html">\n'
    page.write_text(redirect, "utf-8")
    empty.touch()
    return {"index.html": page, ".nojekyll": empty}
