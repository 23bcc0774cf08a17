"""Draw decision regions and curves as SVG, with NumPy alone."""

from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Floats, Ints
from helpers.explore.outline import outlines, simplified
from helpers.language import _
from helpers.palette import look

ACCENT = "#8B6CD9"  # shows on a light page and on a dark one
START, END = ' text-anchor="start"', ' text-anchor="end"'
FILLED = 'fill="{}" stroke="white" stroke-width=".5" stroke-opacity=".7"'
HOLLOW = 'fill="none" stroke="{}"'
RINGED = 'fill="{}" stroke="currentColor" stroke-width="1.2"'
# The first of matplotlib's markers, as paths about the current point.
SHAPES = {
    "o": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "s": "m-2.7-2.7h5.4v5.4h-5.4z",
    "^": "m0-4 3.7 7h-7.4z",
    "D": "m0-4 4 4-4 4-4-4z",
    "v": "m0 4 3.7-7h-7.4z",
    "P": "m-1.5-4h3v2.5h2.5v3h-2.5v2.5h-3v-2.5h-2.5v-3h2.5z",
}


@dataclass
class Chart:
    """A rectangle of the plane, from the corner ``low`` to the corner ``high``."""

    low: Floats
    high: Floats
    width: int
    height: int

    @classmethod
    def around(cls, X: Floats) -> "Chart":
        """Hold the points, with one scale on both axes."""
        span = 1.12 * np.ptp(X, axis=0) + 1e-6
        height = int(np.clip(300 * span[1] / span[0], 130, 270))
        half = np.array([300, height]) * max(span / [300, height]) / 2
        middle = (X.min(axis=0) + X.max(axis=0)) / 2
        return cls(middle - half, middle + half, 300, height)

    def pixels(self, points: ArrayLike) -> Floats:
        shares = (np.reshape(points, (-1, 2)) - self.low) / (self.high - self.low)
        return shares * [self.width, -self.height] + [0, self.height]

    def grid(self) -> Floats:
        """The point at the middle of each pixel, row by row from the top."""
        across = (np.arange(self.width) + 0.5) / self.width
        up = 1 - (np.arange(self.height) + 0.5) / self.height
        shares = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
        return self.low + shares * (self.high - self.low)

    def regions(self, predicted: ArrayLike) -> str:
        """Shade each pixel by the class, 0 to K − 1, predicted at its grid point."""
        winner = np.reshape(predicted, (self.height, self.width))
        return "\n".join(
            f'<path d="{"".join(map(_path, outlines(winner == k)))}" '
            f'fill="{look(int(k))["color"]}" fill-opacity=".24" '
            'stroke="currentColor" stroke-width=".4"/>'
            for k in np.unique(winner)
        )

    def points(self, X: Floats, y: Ints, style: str = FILLED) -> str:
        return "\n".join(
            _markers(self.pixels(X[y == k]), int(k), style) for k in np.unique(y)
        )

    def curve(self, x: Floats, y: Floats, dashed: bool = False) -> str:
        line = simplified(self.pixels(np.column_stack([x, y])), 0.2)
        style = 'stroke-dasharray="2 3"' if dashed else 'stroke-width="1.6"'
        return f'<path d="{_path(line)}" fill="none" stroke="currentColor" {style}/>'

    def dot(self, x: float, y: float) -> str:
        if np.isnan([x, y]).any():
            return ""
        cx, cy = self.pixels([x, y])[0]
        style = f'r="5.5" fill="{ACCENT}" stroke="white"'
        return f'<circle cx="{cx:z.1f}" cy="{cy:z.1f}" {style}/>'

    def svg(self, alt: str, labels: tuple[str, str], *layers: str, key: int = 0) -> str:
        """The whole picture. ``key`` is how many classes the legend names."""
        w, h = self.width, self.height
        rows = -(-key // 4)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{alt}"',
            f'viewBox="-42 -8 {w + 52} {h + 44 + 18 * rows}" width="{w + 52}" '
            'font-size="12" text-anchor="middle" fill="currentColor">',
            *layers,
            f'<rect width="{w}" height="{h}" fill="none" stroke="#888"/>',
            _text(w / 2, h + 31, labels[0])
            + _text(-h / 2, -29, labels[1], ' transform="rotate(-90)"'),
            "".join(
                _text(self.pixels([x, 0])[0, 0], h + 14, f"{x:zg}")
                for x in _ticks(self.low[0], self.high[0])
            ),
            "".join(
                _text(-4, self.pixels([0, y])[0, 1] + 4, f"{y:zg}", END)
                for y in _ticks(self.low[1], self.high[1])
            ),
        ]
        for k in range(key):
            x = w / 2 + 75 * (k % 4 - min(key, 4) / 2) + 10
            y = h + 45 + 18 * (k // 4)
            name = _("class {number}", number=k + 1)
            parts.append(_markers(np.array([[x, y]]), k))
            parts.append(_text(x + 8, y + 4, name, START))
        return "\n".join([*parts, "</svg>"])


def _markers(pixels: Floats, k: int, style: str = FILLED) -> str:
    color, shape = look(k)["color"], SHAPES.get(look(k)["marker"], SHAPES["o"])
    path = "".join(f"M{x:z.1f} {y:z.1f}{shape}" for x, y in pixels)
    return f'<path d="{path}" {style.format(color)}/>'


def _path(line: Floats | Ints) -> str:
    return "M" + " ".join(f"{x:zg} {y:zg}" for x, y in line.round(1).tolist())


def _text(x: float, y: float, text: str, more: str = "") -> str:
    return f'<text x="{x:z.1f}" y="{y:z.1f}"{more}>{escape(text)}</text>'


def _ticks(low: float, high: float) -> Floats:
    """At most five round numbers."""
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10((high - low) / 4.5))
    step = steps[steps >= (high - low) / 4.5][0]
    return step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)
