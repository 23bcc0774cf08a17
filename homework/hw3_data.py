"""Homework 3: a report in which the rarest of four classes has a poor recall."""

from itertools import combinations

import numpy as np
import pandas as pd

from helpers.arrays import Floats, Ints

# The colleague weights each point by 1 / (its class's size) ** strength. These ranges
# of strength give much the same headline figure, whatever the cause.
STRENGTHS = {
    "imbalance": (0.2, 0.5),
    "masking": (1.1, 1.3),
    "overlap": (0.9, 1.0),
    "swapped axes": (1.1, 1.3),
}
RARE = 3
HALF = 500  # this many training rows, and then as many test rows in the same mix


def make(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, str | float]]:
    """One student's table, and its answers."""
    cause = list(STRENGTHS)[rng.integers(len(STRENGTHS))]
    # The classes are sized before any redrawing, so that the sizes give no clue.
    rare, common = rng.integers(22, 29), rng.integers(150, 166, size=2)
    sizes = [*rng.permutation([*common, HALF - rare - common.sum()]), rare]
    y = np.repeat(np.arange(4), sizes)
    while True:
        A = _points(rng, cause, np.tile(y, 2))
        weighted = _shares(y, _one_vs_rest(A, y, 1), axis=1)
        if not _holds(cause, A, y, weighted):
            continue
        for strength in rng.uniform(*STRENGTHS[cause], size=6):
            predicted = _one_vs_rest(A, y, strength)
            reported = _shares(y, predicted, axis=0 if cause == "swapped axes" else 1)
            counts = _counts(y, predicted)
            confused = (counts + counts.T)[RARE, :RARE]
            if (
                0.25 <= reported[RARE] <= 0.55
                and reported[:RARE].min() >= 0.7
                and np.diff(np.sort(confused))[-1] >= 2
                and (cause != "swapped axes" or _shares(y, predicted, 1).min() >= 0.8)
            ):
                names = rng.permutation(list("ABCD"))
                table = pd.DataFrame(A[:, 1:], columns=["x1", "x2", "x3", "x4"]).assign(
                    split=np.repeat(["train", "test"], HALF),
                    true=names[np.tile(y, 2)],
                    predicted=names[predicted],
                    reported=reported.round(2)[np.tile(y, 2)],
                )
                return table.sample(frac=1, random_state=rng, ignore_index=True), {
                    "cause": cause,
                    "rival": str(names[confused.argmax()]),
                    "figure": round(float(weighted[RARE]), 3),
                }


def _points(rng: np.random.Generator, cause: str, y: Ints) -> Floats:
    """A column of ones and four features. The common classes form a triangle."""
    angles = 2 * np.pi * np.arange(3) / 3
    centres = np.zeros((4, 4))  # for masking, the rare class stays in the middle
    centres[:RARE, :2] = 5.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    if cause != "masking":
        centres[RARE] = centres[0]
        centres[RARE, 2] = 0.3 if cause == "overlap" else 2.5
    turn = np.linalg.qr(rng.standard_normal((4, 4)))[0]
    X = (centres[y] + rng.standard_normal((len(y), 4))) @ turn
    return np.column_stack([np.ones(len(y)), (50 + 4 * X).round(1)])


def _holds(cause: str, A: Floats, y: Ints, weighted: Floats) -> bool:
    """Whether the remedies succeed or fail as they should, and by a wide margin."""
    if cause in ("imbalance", "swapped axes"):
        return bool(weighted.min() >= 0.85)
    if weighted[RARE] > 0.55:
        return False
    pairwise = [_shares(y, _one_vs_one(A, y, s), axis=1).min() for s in (0, 1)]
    return bool(min(pairwise) >= 0.9 if cause == "masking" else max(pairwise) <= 0.55)


def _scores(A: Floats, y: Ints, weights: Floats) -> Floats:
    root = np.sqrt(weights)[:, None]
    return A @ np.linalg.lstsq(root * A[:HALF], root * np.eye(4)[y])[0]


def _one_vs_rest(A: Floats, y: Ints, strength: float) -> Ints:
    return _scores(A, y, (1 / np.bincount(y)[y]) ** strength).argmax(axis=1)


def _one_vs_one(A: Floats, y: Ints, strength: float) -> Ints:
    weights, votes = (1 / np.bincount(y)[y]) ** strength, np.zeros((len(A), 4))
    for pair in combinations(range(4), 2):
        votes += np.eye(4)[_scores(A, y, weights * np.isin(y, pair)).argmax(axis=1)]
    return votes.argmax(axis=1)


def _counts(y: Ints, predicted: Ints) -> Ints:
    """The confusion matrix of the test rows."""
    return np.bincount(4 * y + predicted[HALF:], minlength=16).reshape(4, 4)


def _shares(y: Ints, predicted: Ints, axis: int) -> Floats:
    """The test recalls (axis 1) or precisions (axis 0)."""
    counts = _counts(y, predicted)
    return counts.diagonal() / np.maximum(counts.sum(axis=axis), 1)
