"""Draw book/cover.svg: the running example with a rare class, and its matrix."""

import numpy as np

from course import ROOT
from helpers import ConfusionMatrix, OneVsRest, gaussian_classes
from helpers.explore.charts import Chart
from helpers.palette import COLORS

X, y = gaussian_classes()
model = OneVsRest().fit(X[:88], y[:88])
chart = Chart(np.array([-2.45, -1.75]), np.array([5.05, 4.25]), 300, 240)
counts = ConfusionMatrix.from_predictions(y, model.predict(X)).counts

squares = []
for (i, j), count in np.ndenumerate(counts):
    x, top, side = 322 + 67 * j, 22 + 67 * i, 62 * np.sqrt(count / 40)
    inset = (62 - side) / 2  # a square's area is its count
    squares += [
        f'<path d="M{x} {top}h62v62h-62z" fill="white" fill-opacity=".08"/>',
        f'<rect x="{x + inset:.1f}" y="{top + inset:.1f}" width="{side:.1f}" '
        f'height="{side:.1f}" fill="{COLORS[i]}"/>',
    ]
parts = [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 540 240" color="#FFFFFF88">',
    '<clipPath id="c"><rect width="540" height="240" rx="8"/></clipPath>',
    '<g clip-path="url(#c)"><rect width="540" height="240" fill="#141C2B"/>',
    chart.regions(model.predict(chart.grid())),
    chart.points(X, y),
    *squares,
    "</g></svg>\n",
]
(ROOT / "book/cover.svg").write_text("\n".join(parts), "utf-8")
