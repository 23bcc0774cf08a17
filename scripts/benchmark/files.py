"""Reading tables, and drawing figures."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import ConfusionMatrixDisplay

from helpers import (
    ConfusionMatrix,
    OneVsRest,
    gaussian_classes,
    plots,
    read_features,
    read_predictions,
)
from scripts.benchmark.fits import simulated
from scripts.benchmark.measure import Contest, print_contests
from scripts.benchmark.metrics import as_text, predictions


def write_predictions(path: Path, n: int, K: int = 10) -> Path:
    table = pd.DataFrame(as_text(predictions(n, K)).T, columns=["true", "predicted"])
    (table.to_csv if path.suffix == ".csv" else table.to_excel)(path, index=False)
    return path


def reading(path: Path) -> Iterator[Contest]:
    peer = partial(pd.read_csv, path)
    for n in 120, 100_000, 1_000_000:
        yield Contest(
            f"`read_predictions`, {n:,} rows",
            partial(read_predictions, write_predictions(path, n)),
            [peer],
            lambda pair, table: np.array_equal(pair, table.T),
        )
    for n in 120, 10_000, 100_000:
        X, y = simulated(n, 50)
        table = pd.DataFrame(X).add_prefix("x").assign(label=as_text(y))
        table.to_csv(path, index=False)
        yield Contest(
            f"`read_features`, {n:,} × 50",
            partial(read_features, path),
            [peer],
            lambda ours, table: np.allclose(ours.X, table.drop(columns="label")),
        )


def saved(draw: Callable[[], Any]) -> bool:
    """Draw a figure and make its PNG, at the same resolution for both sides."""
    draw()
    plt.savefig(png := io.BytesIO(), dpi=100)
    plt.close()
    return png.tell() > 0


def drawing() -> Iterator[Contest]:
    def contest(title: str, *draw: Callable[[], Any]) -> Contest:
        ours, peer = (partial(saved, job) for job in draw)
        return Contest(title, ours, [peer], min, lambda *_: "not compared")

    for K in 3, 10, 30:
        cm = ConfusionMatrix.from_predictions(*predictions(10_000, K))
        peer = ConfusionMatrixDisplay(cm.counts).plot
        yield contest(f"`plots.heatmap`, {K} classes", partial(plots.heatmap, cm), peer)
    X, y = gaussian_classes()
    model = OneVsRest().fit(X, y)

    def boundary() -> None:
        display = DecisionBoundaryDisplay.from_estimator(
            model, X, response_method="predict"
        )
        display.ax_.scatter(*X.T, c=y)

    yield contest(
        "`plots.regions`, 120 × 2", partial(plots.regions, model, X, y), boundary
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        print_contests(
            contest for part in (reading(path), drawing()) for contest in part
        )
