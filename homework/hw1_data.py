"""Homework 1's diagnosis: a one-vs-rest model that misses much of one class."""

import numpy as np
import pandas as pd

from helpers.arrays import Floats, Ints

CAUSES = ("masking", "no intercept", "overlap")
Y = np.repeat(np.arange(4), 200)
TRAIN = np.arange(800) % 200 < 100


def clouds(cause: str, rng: np.random.Generator) -> Floats:
    """Four round clouds in three features, with class 0 as the victim."""
    corner = np.vstack([np.zeros(3), np.eye(3)])
    origin = rng.normal(size=3)
    if cause == "masking":  # class 0 lies almost between classes 1 and 2
        gap, lift = rng.uniform(1.9, 3.6), rng.uniform(0.3, 0.9)
        centres = np.array([[0, lift, 0], [-gap, 0, 0], [gap, 0, 0], [0, 0, gap]])
    elif cause == "no intercept":  # it lies amid the others, as seen from the origin
        centres = corner * rng.uniform(2.4, 3.8)
        origin = 1 + 0.7 * origin
    else:  # it is close to each of the others
        centres = corner * rng.uniform(1.8, 2.5)
    origin *= rng.uniform(9, 14) / np.linalg.norm(origin)
    X = centres[Y] - centres.mean(axis=0) - origin + rng.normal(size=(len(Y), 3))
    rotation = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    return (X @ rotation * rng.uniform(1, 3)).round(2)


def one_vs_rest(A: Floats) -> Ints:
    """Fit to the training rows, and predict every row."""
    return (A @ np.linalg.lstsq(A[TRAIN], np.eye(4)[Y[TRAIN]])[0]).argmax(axis=1)


def recalls(predicted: Ints) -> Floats:
    """Each class's recall on the test rows."""
    return (predicted == Y)[~TRAIN].reshape(4, -1).mean(axis=1)


def make(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, str | float]]:
    """One student's table and its answers."""
    cause = CAUSES[rng.integers(3)]
    while True:
        X = clouds(cause, rng)
        refitted = one_vs_rest(np.column_stack([np.ones(len(X)), X]))
        predicted = one_vs_rest(X) if cause == "no intercept" else refitted
        means = X[TRAIN].reshape(4, -1, 3).mean(axis=1)
        nearest = np.linalg.norm(X[:, None] - means, axis=2).argmin(axis=1)
        theirs, refit, best = recalls(predicted), recalls(refitted), recalls(nearest)

        # The cure for the planted cause works, and no other cure has work to do.
        # The hand-out draws the line at 0.05 in accuracy, midway from 0.02 to 0.08.
        unmasked = (
            abs(best - refit).max() <= 0.08 and abs((best - refit).mean()) <= 0.02
        )
        cured = best[0] - theirs[0] >= 0.3 and (best - theirs).mean() >= 0.08
        clear = {
            "masking": cured,
            "no intercept": cured and unmasked,
            "overlap": unmasked,
        }
        alike = 0.7 <= theirs.mean() <= 0.83 and 0.1 <= theirs[0] <= 0.65
        # The notebook prints the colleague's accuracy, which must not pass as figure.
        apart = abs((best - theirs).mean()) > 0.012
        if clear[cause] and alike and apart and theirs[1:].min() - theirs[0] >= 0.1:
            break

    names = rng.permutation(list("ABCD"))
    table = pd.DataFrame(X, columns=["x1", "x2", "x3"]).assign(
        split=np.where(TRAIN, "train", "test"),
        true=names[Y],
        predicted=names[predicted],
    )
    table = table.iloc[rng.permutation(len(table))].reset_index(drop=True)
    figure = round(float(best.mean()), 4)
    return table, {"cause": cause, "victim": str(names[0]), "figure": figure}
