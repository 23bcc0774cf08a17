"""Sort a folder or zip of submissions by student. Nothing in it is changed."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from course.homework.roster import Roster, Student
from helpers.files.rows import decode

MAX_MEGABYTES = 100
MAX_FILES = 100_000
CLUTTER = re.compile(r"(?i)\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")
# How learning platforms start a name. The rest is the student's choice, so is ignored.
PLATFORMS = [
    r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_",  # Moodle
    r"(?P<name>[^_]+)_(?:(?i:late)_)?(?P<id>\d{3,})_(?P<when>\d{3,})_",  # Canvas
    r".+?_(?P<id>[^_]+)_attempt_(?P<when>\d{4}(?:-\d\d){5})",  # Blackboard
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>.*? [AP]M)?",  # Brightspace
]


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None
    """None for an empty folder or a link, which could point at the solution."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def attempt(self) -> int:
        """Larger for a later upload, if the platform's name for it tells."""
        when = _platform(self.parts[0]).get("when") or ""
        with suppress(ValueError):
            when = str(datetime.strptime(when, "%b %d, %Y %I%M %p"))
        return int(re.sub(r"\D", "", when) or 0)

    def read(self) -> bytes:
        if not self.open:
            raise ValueError("a link or an empty folder")
        try:
            with self.open() as file:
                data = file.read(MAX_MEGABYTES * 10**6 + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            raise ValueError("cannot be opened") from None
        if len(data) > MAX_MEGABYTES * 10**6:
            raise ValueError(f"over the limit of {MAX_MEGABYTES} MB")
        return data


@dataclass
class Folder:
    """All that one student handed in."""

    student: Student
    listed: bool
    """Whether they are on the roster."""
    files: list[File] = field(default_factory=list)


def by_student(
    path: Path, assignment: str, roster: Roster, stack: ExitStack
) -> list[Folder]:
    """A zip is kept open on ``stack``, for the files to be read later."""
    if path.is_dir():
        files = _walk(path)
    elif zipfile.is_zipfile(stack.enter_context(path.open("rb"))):
        files = _members(stack.enter_context(zipfile.ZipFile(path)))
    else:
        raise ValueError(f"{path} is not a folder or a whole zip file.")
    files = _readable_names(files)
    while _only_wraps(files, assignment, roster):
        files = [replace(file, parts=file.parts[1:]) for file in files]
    folders: dict[str, Folder] = {}
    for file in sorted(files, key=lambda file: file.parts):
        if file.parts != ("index.html",):  # Brightspace's list of the files
            folder = _owner(file, assignment, roster)
            folders.setdefault(folder.student.id.casefold(), folder).files.append(file)
    if not folders:
        raise ValueError(f"There are no submissions in {path}.")
    return list(folders.values())


def unzipped(file: File) -> list[File]:
    """The files in a zip that a student handed in."""
    try:
        members = _members(zipfile.ZipFile(io.BytesIO(file.read())))
    except zipfile.BadZipFile:
        raise ValueError("a damaged zip") from None
    return [replace(member, parts=file.parts + member.parts) for member in members]


def _walk(root: Path) -> list[File]:
    def visit(folder: Path) -> Iterator[File]:
        for path in folder.iterdir():
            parts = path.relative_to(root).parts
            if CLUTTER.fullmatch(path.name):
                continue
            if path.is_symlink() or not os.access(path, os.R_OK):
                yield File(parts, None)
            elif path.is_dir():
                yield from list(visit(path)) or [File(parts, None)]
            elif path.is_file():
                yield File(parts, partial(io.FileIO, path))

    return _limited(visit(root))


def _members(archive: zipfile.ZipFile) -> list[File]:
    files = {}
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # not marked as UTF-8: back to the bytes
            name = name.encode("cp437").decode("utf-8", "surrogateescape")
        parts = tuple(part for part in PurePosixPath(name).parts if part not in "/..")
        if parts and not any(map(CLUTTER.fullmatch, parts)):
            opener = None if name.endswith("/") else partial(archive.open, member)
            files[parts] = File(parts, opener)
    parents = {parts[:i] for parts in files for i in range(len(parts))}
    return _limited(file for parts, file in files.items() if parts not in parents)


def _limited(files: Iterator[File]) -> list[File]:
    found = []
    for file in files:
        found.append(file)
        if len(found) > MAX_FILES:
            raise ValueError(f"There are over {MAX_FILES:,} files in the submissions.")
    return found


def _readable_names(files: list[File]) -> list[File]:
    """Windows writes the names in a zip in its own code page, such as GBK."""
    odd = [file.name for file in files if re.search("[\udc80-\udcff]", file.name)]
    if not odd:
        return files
    text = decode("A file's name", "\n".join(odd).encode("utf-8", "surrogateescape"))
    names = dict(zip(odd, text.split("\n"), strict=False))
    return [
        replace(file, parts=tuple(names.get(file.name, file.name).split("/")))
        for file in files
    ]


def _platform(name: str) -> dict[str, str]:
    matches = (re.match(pattern, name) for pattern in PLATFORMS)
    return next((match.groupdict() for match in matches if match), {})


def _without_title(name: str, assignment: str) -> str:
    """What is left of alice_hw1 (2).ipynb is alice."""
    stem = re.sub(r"(?i)(\.(ipynb|json|txt|zip|pdf|html|py|csv|docx))+$", "", name)
    title = rf"(?<![a-z])(hw|homework)[ _-]?0?{assignment[2:]}(-data)?(?!\d)"
    return re.sub(rf"(?i){title}|\(\d+\)|[ -]copy\d*", "", stem).strip(" _-.")


def _owner(file: File, assignment: str, roster: Roster) -> Folder:
    top = file.parts[0]
    platform = _platform(top)
    if platform and top.casefold() not in roster.by_id:
        # Moodle numbers its participants afresh, so the number is no student id.
        known_as = platform.get("id") or f"Participant {platform['participant']}"
        student = Student(known_as, platform.get("name", ""))
        listed = roster.find(student.id, student.name)
    else:
        is_folder = len(file.parts) > 1 or not file.open
        rest = _without_title(top, assignment)
        student = Student(" ".join((top if is_folder else rest or top).split()) or "?")
        listed = roster.find(student.id, rest) or roster.find_within(rest)
    return Folder(listed or student, listed is not None)


def _only_wraps(files: list[File], assignment: str, roster: Roster) -> bool:
    """Whether everything is in one folder that is the class's, not a student's."""
    tops = {file.parts[0] for file in files}
    if len(tops) != 1 or min(len(file.parts) for file in files) == 1:
        return False
    if _platform(top := tops.pop()) or roster.find(top):
        return False
    if not _without_title(top, assignment) or re.search("(?i)submi|提交|作业", top):
        return True
    inner = [replace(file, parts=file.parts[1:]) for file in files]
    notebooks = [f for f in inner if f.name.endswith((".ipynb", ".zip"))]
    if any(
        _platform(f.parts[0]) or _owner(f, assignment, roster).listed for f in notebooks
    ):
        return True
    owners = {_without_title(f.parts[0], assignment) for f in notebooks if f.parts[1:]}
    titled = [f for f in notebooks if assignment in f.name.lower()]
    named = {_without_title(f.parts[0], assignment) for f in titled}
    return len(owners - {""}) > 1 or (len(named) > 1 and "" not in named)
