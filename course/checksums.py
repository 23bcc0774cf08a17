"""nbgrader's checksum of a cell. Students, and the wheel's build, have no nbgrader."""

import hashlib
from typing import Any


def is_as_released(cell: dict[str, Any]) -> bool:
    """Whether a hand-out's cell is unchanged, even if the homework has been since."""
    try:
        role = cell["metadata"]["nbgrader"]
        locked = not role["solution"] and (role["grade"] or role["locked"])
        parts = [*cell["source"], cell["cell_type"], role["grade"], role["solution"]]
        parts += [
            locked,
            role["grade_id"],
            float(role["points"]) if role["grade"] else "",
        ]
        text = "".join(map(str, parts)).encode()
        return hashlib.md5(text, usedforsecurity=False).hexdigest() == role["checksum"]
    except (LookupError, TypeError, ValueError, OverflowError):  # not such a cell
        return False
