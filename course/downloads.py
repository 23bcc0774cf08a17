"""What students download: the bundle, and each hand-out. No solution is near them."""

import json
import zipfile
from pathlib import Path

from course import edition_of
from helpers.language import ENGLISH, N_, _, in_language, languages

BUNDLE = "beyond-accuracy"
HANDOUTS = "book/handouts"
CODE_STUB, TEXT_STUB = "raise NotImplementedError()", N_("YOUR ANSWER HERE")
SHARED = [
    "pyproject.toml",
    "requirements.txt",
    "LICENSE*",
    "helpers/**/*",
    "course/**/*",
]
OF_AN_EDITION = ["*.ipynb", "*.md", "*.svg", "examples/*", "handouts/*/*"]
KINDS = {
    *(".py", ".css", ".js", ".html", ".csv", ".npz", ".otf", ".mo"),
    *(".md", ".txt", ".toml", ".ipynb", ".svg"),
}


def write_bundle(root: Path, out: Path) -> Path:
    """All that a student needs, in every language, to install with no repository."""
    if not (root / HANDOUTS).exists():
        raise ValueError("Run this in the course's folder, the one that holds book.")
    paths = [path for pattern in SHARED for path in root.glob(pattern)]
    files = {}
    for code in languages():
        book = root / edition_of("book", code)
        for notebook in book.glob("handouts/*/*.ipynb"):
            with in_language(code):
                _check_unanswered(notebook)
        paths += [path for pattern in OF_AN_EDITION for path in book.glob(pattern)]
        readme = "README.md" if code == ENGLISH else f"README.{code}.md"
        files[f"{BUNDLE}/{readme}"] = book / "setup.md"
    for path in paths:
        if path.suffix in KINDS or path.name.startswith("LICENSE"):
            files[f"{BUNDLE}/{path.relative_to(root).as_posix()}"] = path
    return _zip(out / f"{BUNDLE}.zip", files)


def write_handouts(root: Path, out: Path, language: str) -> None:
    for folder in (root / edition_of(HANDOUTS, language)).glob("hw*"):
        files = {f"{folder.name}/{path.name}": path for path in folder.glob("hw*.*")}
        _zip(out / f"{folder.name}.zip", files)


def _check_unanswered(path: Path) -> None:
    """Someone who tries a hand-out in place must not publish their answers."""
    for cell in json.loads(path.read_bytes())["cells"]:
        role = cell["metadata"].get("nbgrader")
        blank = "".join(cell["source"]).endswith((CODE_STUB, _(TEXT_STUB)))
        if not role or cell.get("outputs") or (role["solution"] and not blank):
            raise ValueError(
                f"{path} has been worked in, so it cannot go to students. Move it "
                f"elsewhere, and put the blank one back: git restore {path}"
            )


def _zip(path: Path, files: dict[str, Path]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for name in sorted(files):
            if ".ipynb_checkpoints" not in name:
                archive.write(files[name], name)
    return path
