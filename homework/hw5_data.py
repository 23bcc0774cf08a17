"""Homework 5: a simulated model that did well in validation and badly in use."""

import numpy as np
import pandas as pd

from helpers.arrays import Floats, Ints

# In the order of the steps that lead from the claimed precision to the one in use.
CAUSES = ["swapped axes", "leakage", "class mix", "drift"]
K, FEATURES = 4, 12
BATCHES = [2, 3, 5, 6]  # how many of the study's batches each class has
STUDY = 320  # rows, in batches of 20; as many again come from use, in batches of 4
# Each class's batches in use, its distance from the origin, and the SD of a batch's
# offsets. The mix changes in every file, so that a change alone proves nothing.
SETTINGS = {
    "swapped axes": ([10, 26, 24, 20], [2.2, 1.1, 1.1, 1.1], 0.1),
    "leakage": ([10, 20, 26, 24], [1.5, 3.0, 3.0, 3.0], 1.5),
    "class mix": ([18, 30, 28, 4], [2.3, 2.3, 2.3, 2.3], 0.1),
    "drift": ([8, 24, 28, 20], [2.3, 2.3, 2.3, 2.3], 0.1),
}


def make(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, str | float]]:
    """One student's table and its answers."""
    cause = int(rng.integers(len(CAUSES)))
    while True:
        X, y, batch = simulate(CAUSES[cause], rng)
        at_random = out_of_fold(X[:STUDY], y[:STUDY], rng.permutation(STUDY) % 5)
        in_use = predict(X[:STUDY], y[:STUDY], X[STUDY:])
        validation, use = matrix(y[:STUDY], at_random), matrix(y[STUDY:], in_use)
        swapped = CAUSES[cause] == "swapped axes"
        claimed = precision(validation.T if swapped else validation).round(2)
        falls = claimed - precision(use)
        runner_up, victim = np.argsort(falls)[-2:]
        stands_out = falls[victim] > max(0.3, falls[runner_up] + 0.1)
        if not (stands_out and 0.75 <= claimed[victim] <= 0.95):
            continue

        honest = matrix(y[:STUDY], out_of_fold(X[:STUDY], y[:STUDY], batch[:STUDY]))
        to_new_mix = (use.sum(axis=1) / honest.sum(axis=1))[:, None]
        remixed = honest * to_new_mix
        chain = np.array([claimed, *map(precision, [validation, honest, remixed, use])])
        steps = -np.diff(chain[:, victim])
        alone = steps[cause] > 0.3 and np.abs(np.delete(steps, cause)).max() < 0.1
        # Skipping either step of the forecast, or both, must give a wrong figure, even
        # when rounded to two decimals. A figure near 0 could be guessed.
        skipped = [honest, validation * to_new_mix, validation]
        shortcuts = np.array([precision(counts)[victim] for counts in skipped])
        figure = chain[3, victim]
        if alone and figure > 0.02 and np.abs(shortcuts - figure).min() > 0.012:
            break

    names, predicted = rng.permutation(list("ABCD")), np.r_[at_random, in_use]
    columns = {
        "stage": np.repeat(["study", "use"], STUDY),
        "batch": rng.permutation(batch.max() + 1)[batch] + 1,
        "true": names[y],
        "predicted": names[predicted],
        "claimed": claimed[predicted],
    }
    columns |= {f"x{j + 1}": X[:, j] for j in range(FEATURES)}
    table = pd.DataFrame(columns).iloc[rng.permutation(len(y))]
    return table.reset_index(drop=True), {
        "cause": CAUSES[cause],
        "victim": str(names[victim]),
        "figure": round(float(figure), 3),
    }


def simulate(cause: str, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Measurements, classes and batches: the study's rows, then those from use."""
    later, apart, offset = SETTINGS[cause]
    kind = np.r_[np.repeat(range(K), BATCHES), np.repeat(range(K), later)]
    batch = np.repeat(range(len(kind)), [20] * sum(BATCHES) + [4] * sum(later))
    y = kind[batch]

    directions = np.linalg.qr(rng.normal(size=(FEATURES, K)))[0].T
    centers = np.array(apart)[:, None] * directions
    X = centers[y] + rng.normal(size=(len(y), FEATURES))
    X += offset * rng.normal(size=(len(kind), FEATURES))[batch]
    if cause == "drift":
        X[STUDY:] += 0.9 * centers[rng.integers(1, K)]
    X = 50 + 10 * (X - X.mean(axis=0)) / X.std(axis=0)
    return X.round().astype(np.int64), y, batch


def predict(X: Ints, y: Ints, X_new: Ints) -> Ints:
    """One-vs-rest least squares with balanced weights."""
    A = np.column_stack([np.ones(len(X)), X])
    weighted = A.T / np.bincount(y)[y]
    B = np.linalg.solve(weighted @ A, weighted @ np.eye(K)[y])
    return (B[0] + X_new @ B[1:]).argmax(axis=1)


def out_of_fold(X: Ints, y: Ints, fold: Ints) -> Ints:
    predicted = np.empty_like(y)
    for f in np.unique(fold):
        out = fold == f
        predicted[out] = predict(X[~out], y[~out], X[out])
    return predicted


def matrix(y: Ints, predicted: Ints) -> Floats:
    return np.eye(K)[y].T @ np.eye(K)[predicted]


def precision(counts: Floats) -> Floats:
    """NaN, which fails every test above, for a class that is never predicted."""
    with np.errstate(invalid="ignore"):
        return counts.diagonal() / counts.sum(axis=0)
