"""What students download: the bundle, and each hand-out. No solution is near them."""

import json
import zipfile
from pathlib import Path

BUNDLE = "beyond-accuracy"
HANDOUTS = "book/handouts"
STUBS = ("raise NotImplementedError()", "YOUR ANSWER HERE")
CONTENTS = [
    "pyproject.toml",
    "requirements.txt",
    "LICENSE*",
    "helpers/**/*",
    "course/**/*",
    "book/*.ipynb",
    "book/*.md",
    "book/*.svg",
    "book/examples/*",
    f"{HANDOUTS}/*/*",
]
KINDS = {
    ".py",
    ".css",
    ".csv",
    ".npz",
    ".otf",
    ".md",
    ".txt",
    ".toml",
    ".ipynb",
    ".svg",
}


def write_bundle(root: Path, out: Path) -> Path:
    """All that a student needs, to be installed with no repository."""
    if not (root / HANDOUTS).exists():
        raise ValueError("Run this in the course's folder, the one that holds book.")
    for notebook in root.glob(f"{HANDOUTS}/*/*.ipynb"):
        _check_unanswered(notebook)
    files = {
        f"{BUNDLE}/{path.relative_to(root).as_posix()}": path
        for pattern in CONTENTS
        for path in root.glob(pattern)
        if path.suffix in KINDS or path.name.startswith("LICENSE")
    }
    files[f"{BUNDLE}/README.md"] = root / "book/setup.md"
    return _zip(out / f"{BUNDLE}.zip", files)


def write_handouts(root: Path, out: Path) -> None:
    for folder in (root / HANDOUTS).glob("hw*"):
        files = {f"{folder.name}/{path.name}": path for path in folder.glob("hw*.*")}
        _zip(out / f"{folder.name}.zip", files)


def _check_unanswered(path: Path) -> None:
    """Someone who tries a hand-out in place must not publish their answers."""
    for cell in json.loads(path.read_bytes())["cells"]:
        role = cell["metadata"].get("nbgrader")
        blank = "".join(cell["source"]).endswith(STUBS)
        if not role or cell.get("outputs") or (role["solution"] and not blank):
            raise ValueError(
                f"{path} has been worked in, so it cannot go to students. Move it "
                f"elsewhere, and put the blank one back: git restore {HANDOUTS}"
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
