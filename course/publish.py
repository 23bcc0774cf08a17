"""Copy a site into a folder, and remove what only the previous build had."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from course.homework.storage import inside

RECORD = ".built.json"


def publish(files: dict[str, Path], out: Path) -> None:
    """A file is removed only if a build wrote it, and nobody has changed it since."""
    try:
        before = dict(json.loads((out / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        before = {}
    for name in before.keys() - files.keys():
        path = out / name
        if inside(path, out) and path.is_file() and _digest(path) == before[name]:
            path.unlink()
            with suppress(OSError):  # at the first folder that is not empty
                for folder in Path(name).parents[:-1]:
                    (out / folder).rmdir()
    for name, source in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, out / name)
    record = {name: _digest(files[name]) for name in sorted(files)}
    (out / RECORD).write_text(json.dumps(record, indent=0), "utf-8")


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
