"""Homework 4's diagnosis: why does one-vs-rest least squares lose a class?

Every table has three common classes, two rare ones and a feature in tiny units, so
each cause looks possible. Only the place of one rare class, the victim, decides it.
"""

from itertools import combinations

import numpy as np
import pandas as pd

from helpers.arrays import Floats, Ints

CAUSES = ["penalty", "imbalance", "masking", "overlap"]
SIZES = np.array([20, 20, 170, 170, 170])  # in each part; class 0 is the victim
ALPHA = 100
CURED = 0.85  # the hand-out's test of a cure: every recall is at least this

# The figure, the victim's F1 under balanced weights, bunches up if left to chance.
# So each table must fall between two neighbouring edges, which are picked first.
EDGES = {
    "penalty": [0.08, 0.125, 0.145, 0.165, 0.185, 0.205, 0.25],
    "overlap": [0.08, 0.125, 0.145, 0.165, 0.185, 0.205, 0.25],
    "masking": [0.25, 0.3, 0.35, 0.45, 0.5, 0.55, 0.65],
    "imbalance": [0.55, 0.6, 0.65, 0.7, 0.76],
}


def make(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, str | float]]:
    """One student's table, and its answers."""
    cause = CAUSES[rng.integers(4)]
    y = np.repeat(np.arange(5), SIZES)
    even, balanced = np.ones(len(y)), len(y) / (5 * SIZES[y])
    band = rng.integers(len(EDGES[cause]) - 1)
    low, high = EDGES[cause][band : band + 2]
    while True:
        train, test = simulate(cause, y, rng)
        weighted = fit(train, np.eye(5)[y], balanced, ALPHA, test)
        called = weighted.argmax(axis=1) == 0
        figure = round(float(2 * called[y == 0].sum() / (called.sum() + SIZES[0])), 3)
        if not low <= figure < high:
            continue
        found = recalls(fit(train, np.eye(5)[y], even, ALPHA, test), y)
        changed = {
            "penalty": recalls(fit(train, np.eye(5)[y], even, 0, test), y),
            "imbalance": recalls(weighted, y),
            "masking": recalls(votes(train, y, even, ALPHA, test), y),
        }
        # The cause's own remedy finds every class, and no other remedy comes close.
        clear = all(
            recall.min() >= CURED if name == cause else recall.min() <= 0.5
            for name, recall in changed.items()
        )
        if not (clear and found[0] == 0 and found[1:].min() >= CURED):
            continue
        # All three together fail only where the classes overlap.
        together = recalls(votes(train, y, balanced, 0, test), y).min()
        if together > 0.5 if cause == "overlap" else together < CURED:
            continue
        # Softmax must cure masking too, and must not cure anything else by luck.
        joint = recalls(softmax(train, y, test), y).min()
        if joint >= CURED if cause == "masking" else joint <= 0.6:
            break

    names = rng.permutation(list("ABCDE"))
    features = np.vstack([train, test])[:, rng.permutation(6)]
    table = pd.DataFrame(features, columns=[f"x{j}" for j in range(1, 7)])
    table = table.astype({name: int for name in table if table[name].max() > 1})
    table.insert(0, "label", np.tile(names[y], 2))
    table.insert(0, "part", np.repeat(["train", "test"], len(y)))
    table = table.iloc[rng.permutation(len(table))].reset_index(drop=True)
    return table, {"cause": cause, "victim": str(names[0]), "figure": figure}


def simulate(cause: str, y: Ints, rng: np.random.Generator) -> Floats:
    """The training and the test features, rounded. The last is in tiny units."""
    centres = np.eye(5, 6) * rng.uniform(8, 11, (5, 1))
    if cause == "masking":
        centres[0] = (centres[2] + centres[3]) / 2
    else:
        centres[0] = centres[2]
        centres[0, 0] = 2.5 if cause == "imbalance" else 0
    # One rare class stands out in the tiny feature. Only the victim would depend on it.
    centres[0 if cause == "penalty" else 1, 5] = 8
    X = centres[np.tile(y, 2)] + rng.standard_normal((2 * len(y), 6))
    X[:, :5] = X[:, :5] @ np.linalg.qr(rng.standard_normal((5, 5)))[0]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    X = np.round(rng.uniform(400, 600, 6) + X * [50, 50, 50, 50, 50, 10])
    return (X / [1, 1, 1, 1, 1, 1000]).reshape(2, len(y), 6)


def fit(X: Floats, Y: Floats, weights: Floats, alpha: float, new: Floats) -> Floats:
    """The scores that penalised least squares gives to new points."""
    centre, level = weights @ X / weights.sum(), weights @ Y / weights.sum()
    weighted = weights * (X - centre).T
    W = np.linalg.solve(weighted @ (X - centre) + alpha * np.eye(6), weighted @ Y)
    return (new - centre) @ W + level


def votes(X: Floats, y: Ints, weights: Floats, alpha: float, new: Floats) -> Floats:
    """One-vs-one's votes for new points, with a fraction that settles ties."""
    wins, summed = np.zeros((2, len(new), 5))
    for j, k in combinations(range(5), 2):
        rows = (y == j) | (y == k)
        target = np.where(y[rows] == k, 1.0, -1.0)
        margin = fit(X[rows], target, weights[rows], alpha, new)
        wins[np.arange(len(new)), np.where(margin > 0, k, j)] += 1
        summed[:, [j, k]] += np.outer(margin, [-1, 1])
    return wins + summed / (3 * np.abs(summed).max())


def softmax(X: Floats, y: Ints, new: Floats) -> Floats:
    """The scores that penalised softmax gives to new points, by Newton's method."""
    A = np.column_stack([np.ones(len(X)), X - X.mean(axis=0)])
    penalty = np.tile([1e-6] + [ALPHA] * 6, 5)  # 1e-6 pins down the intercepts' sum
    B = np.zeros((5, 7))
    for _ in range(12):
        S = A @ B.T
        P = np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
        slope = ((P - np.eye(5)[y]).T @ A).ravel() + penalty * B.ravel()
        PA = (P[:, :, None] * A[:, None]).reshape(len(A), -1)
        own = np.kron(np.eye(5), np.ones((7, 7))) * np.tile(PA.T @ A, 5)
        B -= np.linalg.solve(own - PA.T @ PA + np.diag(penalty), slope).reshape(5, 7)
    return (new - X.mean(axis=0)) @ B[:, 1:].T + B[:, 0]


def recalls(scores: Floats, y: Ints) -> Floats:
    """Each class's recall, when the largest score wins."""
    return np.bincount(y, scores.argmax(axis=1) == y) / SIZES
