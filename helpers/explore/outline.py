"""Turn a region on a grid into polygons with few corners."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.arrays import Ints

# Walking clockwise round a cell: each side's first corner, and its direction.
SIDES = [((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1))]


def outlines(inside: NDArray[np.bool_]) -> Iterator[Ints]:
    """Each closed border of the true cells, as rows (x, y). Holes run the other way."""
    size = inside.shape[::-1]
    inside = np.pad(inside, 2, "edge")  # so that no chord cuts in from the grid's edge
    padded = np.pad(inside, 1)
    steps = defaultdict(list)
    for (cx, cy), (dx, dy) in SIDES:
        beyond = np.roll(padded, (dx, -dy), axis=(0, 1))[1:-1, 1:-1]
        for y, x in np.argwhere(inside & ~beyond).tolist():
            steps[x + cx, y + cy].append((x + cx + dx, y + cy + dy))
    for start in sorted(steps):
        loop = [start]
        while steps[loop[-1]]:
            loop.append(steps[loop[-1]].pop())
        if len(loop) > 9:  # leave out specks
            yield np.clip(simplified(np.array(loop), 1.5) - 2, 0, size)


def simplified(line: NDArray[Any], tolerance: float) -> NDArray[Any]:
    """Drop the points that lie near a chord (the Douglas-Peucker method)."""
    x, y = (line - line[0]).T
    a, b = x[-1], y[-1]
    along = np.clip((x * a + y * b) / (a * a + b * b or 1), 0, 1)
    squared = (x - along * a) ** 2 + (y - along * b) ** 2  # distance to the chord
    far = int(squared.argmax())
    if squared[far] <= tolerance**2:
        return line[[0, -1]]
    first, second = line[: far + 1], line[far:]
    return np.vstack([simplified(first, tolerance)[:-1], simplified(second, tolerance)])
