"""Which files make up the book, and where they are.

The wheel is built with this module, so it may import the standard library alone.
"""

import json
import re
from pathlib import Path

from course import CODE, edition_of
from course.checksums import is_as_released

PACKAGED = "course/packaged"  # where a wheel keeps what a clone has at its top
# The files as they were installed: a wheel's copies, or the clone or bundle itself.
ORIGINAL = CODE / PACKAGED if (CODE / PACKAGED).is_dir() else CODE

SETTINGS = ["_config.yml", "_toc.yml"]
PROJECT = ["pyproject.toml", "requirements.txt", "LICENSE", "LICENSE-TEXT.md"]
# By name, because readers keep their own files beside these.
DRAWINGS = ["concept-map.svg", "cover.svg"]
EXAMPLES = ["examples/features.csv", "examples/predictions.csv"]
HANDOUTS = [
    f"handouts/hw{n}/hw{n}{end}" for n in range(1, 6) for end in (".ipynb", "-data.csv")
]


def is_course(folder: Path) -> bool:
    """A clone, an unzipped bundle, or a folder that ``course init`` laid out."""
    try:
        return b"course.site" in (folder / "_config.yml").read_bytes()
    except OSError:
        return False


# What is built: the course's folder that the user is in, or else the installed one.
FOLDER = next(filter(is_course, [Path.cwd(), *Path.cwd().parents, CODE]), Path())


def page_patterns(root: Path) -> list[str]:
    """The files that the table of contents may mean, within an edition."""
    toc = re.sub("#.*", "", (root / "_toc.yml").read_text("utf-8"))
    names = re.findall(r"""book/(.+?)(?:\.ipynb|\.md)?\s*(?:["',}]|$)""", toc, re.M)
    return [name + suffix for name in names for suffix in (".ipynb", ".md")]


def find(root: Path, language: str, patterns: list[str]) -> dict[str, Path]:
    """Those of an edition's files that are there, by their names under the root."""
    book = root / edition_of("book", language)
    paths = [path for pattern in patterns for path in sorted(book.glob(pattern))]
    return {path.relative_to(root).as_posix(): path for path in paths}


def handouts(root: Path, language: str) -> dict[str, Path]:
    """Someone who tries a hand-out in place must not give away their answers."""
    files = find(root, language, HANDOUTS)
    for path in files.values():
        if path.suffix == ".ipynb" and not _is_blank(path):
            how = f"unzip it again from the bundle, or from {path.stem}.zip."
            if (root / ".git").exists():
                how = f"git restore {path}"
            raise ValueError(
                f"{path} has been worked in, so it cannot go to students. Move it "
                f"elsewhere, and put the blank one back: {how}"
            )
    return files


def edition(root: Path, language: str) -> dict[str, Path]:
    """All of one edition, and nothing that a reader has added to its folder."""
    pages = find(root, language, [*page_patterns(root), *DRAWINGS, *EXAMPLES])
    return pages | handouts(root, language)


def _is_blank(path: Path) -> bool:
    cells = json.loads(path.read_bytes())["cells"]
    return all(is_as_released(cell) and not cell.get("outputs") for cell in cells)
