"""List and read a folder or zip of submissions. Nothing in it is changed."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from helpers.files.rows import decode

MAX_MEGABYTES = 100
MAX_FILES = 100_000
CLUTTER = re.compile(r"(?i)\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None
    """None for an empty folder or a link, which could point at the solution."""
    attempt: int = 0
    """Larger for a later upload, if the platform's name for it tells."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self) -> bytes:
        if not self.open:
            raise ValueError("a link or an empty folder")
        try:
            with self.open() as file:
                data = file.read(MAX_MEGABYTES * 10**6 + 1)
        except Exception:  # each way of packing a zip has errors of its own
            raise ValueError("cannot be opened") from None
        if len(data) > MAX_MEGABYTES * 10**6:
            raise ValueError(f"over the limit of {MAX_MEGABYTES} MB")
        return data


def files_in(path: Path, stack: ExitStack) -> list[File]:
    """A zip is kept open on ``stack``, for the files to be read later."""
    if path.is_dir():
        files = _walk(path)
    else:
        data = stack.enter_context(path.open("rb"))
        files = _members(data, f"{path} is not a folder or a whole zip file.")
    if not files:
        raise ValueError(f"There are no submissions in {path}.")
    return _readable_names(files)


def unzipped(file: File) -> list[File]:
    """The files in a zip that a student handed in."""
    members = _members(io.BytesIO(file.read()), "a damaged zip")
    return [
        replace(member, parts=file.parts + member.parts, attempt=file.attempt)
        for member in _readable_names(members)
    ]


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


def _members(data: IO[bytes], if_damaged: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(data)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        raise ValueError(if_damaged) from None
    members = {
        PurePosixPath(m.filename.replace("\\", "/")): m for m in archive.infolist()
    }
    folders = {folder for path in members for folder in path.parents}

    def files() -> Iterator[File]:
        for path, member in members.items():
            name = str(path)
            is_raw = (
                not member.flag_bits & 0x800 and member.filename == member.orig_filename
            )
            if is_raw:  # not marked as UTF-8, so go back to the bytes
                name = name.encode("cp437").decode("utf-8", "surrogateescape")
            parts = tuple(part for part in name.split("/") if part not in ("", ".."))
            if parts and path not in folders and not any(map(CLUTTER.fullmatch, parts)):
                yield File(
                    parts, None if member.is_dir() else partial(archive.open, member)
                )

    return _limited(files())


def _limited(files: Iterator[File]) -> list[File]:
    found = list(islice(files, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise ValueError(f"There are over {MAX_FILES:,} files in the submissions.")
    return found


def _readable_names(files: list[File]) -> list[File]:
    """Windows writes the names in a zip in its own code page, such as GBK."""
    odd = [file.name for file in files if re.search("[\udc80-\udcff]", file.name)]
    if not odd:
        return files
    names = {}
    with suppress(ValueError):  # one student's odd name must not stop the batch
        text = decode("A name", "\n".join(odd).encode("utf-8", "surrogateescape"))
        names = dict(zip(odd, text.split("\n"), strict=True))
    return [
        replace(file, parts=tuple(names.get(file.name, file.name).split("/")))
        for file in files
    ]
