"""What students download: the bundle, and each hand-out. No solution is near them."""

import zipfile
from pathlib import Path

from course import CODE, edition_of, material
from course.material import ORIGINAL
from helpers.language import ENGLISH, languages

BUNDLE = "beyond-accuracy"
KINDS = {
    *(".py", ".css", ".js", ".html", ".svg", ".otf", ".woff2"),
    *(".csv", ".npz", ".mo", ".md", ".txt"),
}


def write_bundle(root: Path, out: Path) -> Path:
    """All that a student needs, in every language, to install with no repository.

    The pages are those in ``root``, where it has them. The rest is as it was
    installed, since ``root`` may hold someone's answers and data.
    """
    files = _code() | {name: ORIGINAL / name for name in material.PROJECT}
    files |= {name: root / name for name in material.SETTINGS}
    pages = [*material.page_patterns(root), *material.DRAWINGS]
    for code in languages():
        files |= material.find(ORIGINAL, code, [*pages, *material.EXAMPLES])
        files |= material.find(root, code, pages) | material.handouts(ORIGINAL, code)
        setup = edition_of("book/setup.md", code)
        readme = "README.md" if code == ENGLISH else f"README.{code}.md"
        files[readme] = files.get(setup.as_posix(), ORIGINAL / setup)
    inside = {f"{BUNDLE}/{name}": path for name, path in files.items()}
    return _zip(out / f"{BUNDLE}.zip", inside)


def write_handouts(out: Path, language: str) -> None:
    paths = material.handouts(ORIGINAL, language).values()
    for name in {path.parent.name for path in paths}:
        files = {f"{name}/{p.name}": p for p in paths if p.parent.name == name}
        _zip(out / f"{name}.zip", files)


def _code() -> dict[str, Path]:
    paths = [*CODE.glob("helpers/**/*"), *CODE.glob("course/**/*")]
    files = {p.relative_to(CODE).as_posix(): p for p in paths if p.suffix in KINDS}
    return {
        name: path
        for name, path in files.items()
        if "/." not in name and not name.startswith(material.PACKAGED)
    }


def _zip(path: Path, files: dict[str, Path]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for name in sorted(files):
            archive.write(files[name], name)
    return path
