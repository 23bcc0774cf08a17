"""Homework 2: six insect traps, and balanced accuracies that are something else."""

from itertools import combinations

import numpy as np
import pandas as pd

from helpers.arrays import Floats, Ints

# The range of the rare classes' typical recall. The more a cause flatters, the worse
# its classifier, so that the size of the reported figures says little about the cause.
CAUSES = {
    "swapped axes": (0.5, 0.75),
    "weighted average": (0.45, 0.75),
    "specificity": (0.3, 0.5),
    "merged classes": (0.6, 0.8),
}
INSECTS = ["bee", "fly", "moth", "wasp"]
TRAPS = ["A", "B", "C", "D", "E", "F"]
K, PHOTOS, MARGIN = len(INSECTS), 300, 0.02


def simulate(rng: np.random.Generator, skill: float) -> Ints:
    """One matrix per trap. Class 0 is common, and absorbs many of the others."""
    matrices = []
    for _ in TRAPS:
        sizes = 15 + rng.multinomial(PHOTOS - 15 * K, rng.dirichlet([18, 2, 2, 2]))
        recall = np.append(rng.uniform(0.94, 1), skill + rng.uniform(-0.2, 0.15, K - 1))
        leaks = rng.dirichlet([12, 1, 1, 1], K) * (1 - np.eye(K))
        leaks *= ((1 - recall) / leaks.sum(axis=1))[:, None]
        matrices.append(rng.multinomial(sizes, np.diag(recall) + leaks))
    return np.array(matrices)


def macro_recall(counts: Ints) -> Floats:
    return (counts.diagonal(axis1=-2, axis2=-1) / counts.sum(axis=-1)).mean(axis=-1)


def slips(counts: Ints) -> dict[str, list[Floats]]:
    """What each cause would report at each trap. A merger may be of any pair."""
    tp = counts.diagonal(axis1=1, axis2=2)
    fp, negatives = counts.sum(axis=1) - tp, PHOTOS - counts.sum(axis=2)
    merged = []
    for j, k in combinations(range(K), 2):
        member = np.eye(K, dtype=int)
        member[k] = member[j]
        member = np.delete(member, k, axis=1)
        merged.append(macro_recall(member.T @ counts @ member))
    return {
        "swapped axes": [macro_recall(counts.transpose(0, 2, 1))],
        "weighted average": [tp.sum(axis=1) / PHOTOS],
        "specificity": [(1 - fp / negatives).mean(axis=1)],
        "merged classes": merged,
    }


def make(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, str | float]]:
    """One student's table, a row for each photograph, and its answers."""
    cause = str(rng.choice(list(CAUSES)))
    while True:
        counts = simulate(rng, rng.uniform(*CAUSES[cause]))
        if not counts.sum(axis=1).all():  # swapping the axes would give a 0/0
            continue
        rivals = slips(counts)
        reported = max(rivals.pop(cause), key=np.sum).round(3)
        excess = reported - macro_recall(counts)
        least, *_, second, most = np.sort(excess)
        misses = [abs(reported - r).max() for each in rivals.values() for r in each]
        if least > 0.005 and min(most - second, *misses) > MARGIN:
            break

    traps, insects = rng.permutation(TRAPS), rng.permutation(INSECTS)
    cells = rng.permutation(np.repeat(np.arange(counts.size), counts.ravel()))
    trap, true, predicted = np.unravel_index(cells, counts.shape)
    table = pd.DataFrame(
        {
            "trap": traps[trap],
            "true": insects[true],
            "predicted": insects[predicted],
            "reported": reported[trap],
        }
    )
    victim = str(traps[excess.argmax()])
    figure = round(float(macro_recall(counts.sum(axis=0))), 3)
    return table, {"cause": cause, "victim": victim, "figure": figure}
