"""Save files whole or not at all, under names that any file system takes."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

FORMAT = 1  # of every JSON record. A change needs a migration in `load`.


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")
    partial.replace(path)


def save(path: Path, record: dict[str, Any]) -> None:
    write(path, json.dumps({"format": FORMAT, **record}, indent=1) + "\n")


def load(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        version = record.pop("format")
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged. Restore it from a backup.") from None
    if version != FORMAT:
        raise ValueError(f"{path} is from a newer release of the course. Upgrade.")
    return record


def digest(*things: Any) -> str:
    return hashlib.sha256(json.dumps(things).encode()).hexdigest()


def file_name(student_id: str) -> str:
    """The id itself if that is safe; otherwise a likeness of it, kept unique."""
    safe = re.sub(r"^\W|\W$|[^\w.@ -]", "_", student_id[:60])
    return safe if safe == student_id else f"{safe}-{digest(student_id)[:8]}"


def inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
