"""Lay out an edition in a folder of the reader's own, overwriting nothing."""

import os
import shlex
import subprocess
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from course import edition_of, material
from course.material import ORIGINAL
from course.needs import install_command
from helpers.language import _


def init(folder: Path, language: str) -> str:
    """Add the files that are missing, and say what was done and what comes next."""
    files = {folder / name: ORIGINAL / name for name in material.SETTINGS}
    for name, source in material.edition(ORIGINAL, language).items():
        files[folder / name] = source
    try:
        for path in files:
            _check_the_way(path)
        new = {path: source for path, source in files.items() if not path.exists()}
        _add(new)
    except OSError as error:
        raise ValueError(
            _(
                "Cannot write {file}: {why}. Nothing was added.",
                file=error.filename or folder,
                why=error.strerror,
            )
        ) from None

    lines = [
        _(
            "Files added to {folder}: {added}. Already there, and kept: {kept}.",
            folder=folder,
            added=len(new),
            kept=len(files) - len(new),
        )
    ]
    if not material.is_course(folder):
        lines.append(
            _(
                "{file} is not the course's, so the site cannot be built here. Move "
                "it, and run this again.",
                file=folder / "_config.yml",
            )
        )
    return "\n".join([*lines, "", *_next_steps(folder, language)])


def _check_the_way(file: Path) -> None:
    for path in [*reversed(file.parents), file]:
        fits = path.is_file() if path == file else path.is_dir()
        if not fits and os.path.lexists(path):
            raise ValueError(
                _("{path} is in the way: it is not a file.", path=path)
                if path == file
                else _("{path} is in the way: it is not a folder.", path=path)
            )


def _add(files: dict[Path, Path]) -> None:
    """All of them or, if the disk fills or the user interrupts, none."""
    with ExitStack() as undo:
        for path, source in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(source.read_bytes())
        undo.pop_all()


def _next_steps(folder: Path, language: str) -> list[str]:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    commands = [] if find_spec("jupyterlab") else [install_command()]
    if folder.resolve() != Path.cwd():
        commands.append(join(["cd", str(folder)]))
    commands.append(f"jupyter lab {edition_of('book', language).as_posix()}")
    return [
        _("To open the notebooks:"),
        *(f"  {command}" for command in commands),
        _("To build the site, in that folder:"),
        "  course build",
    ]
