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
            yield simplified(np.array(loop), 1.5)


def simplified(line: NDArray[Any], tolerance: float) -> NDArray[Any]:
    """Drop the points that lie near a chord (the Douglas-Peucker method)."""
    x, y = (line - line[0]).T
    length = np.hypot(x[-1], y[-1])
    distance = np.abs(x * y[-1] - y * x[-1]) / length if length else np.hypot(x, y)
    far = int(distance.argmax())
    if distance[far] <= tolerance:
        return line[[0, -1]]
    first, second = line[: far + 1], line[far:]
    return np.vstack([simplified(first, tolerance)[:-1], simplified(second, tolerance)])
