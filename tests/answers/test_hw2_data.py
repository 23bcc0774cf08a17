"""Each student's file for homework 2 has one cause, and the answers that go with it."""

import runpy
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from helpers import ConfusionMatrix

make = runpy.run_path(str(Path(__file__).parents[2] / "homework/hw2_data.py"))["make"]


def scores(true, predicted, K):
    """The honest figure, and what each cause would give (a merger, for each pair)."""
    count = ConfusionMatrix.from_predictions
    cm = count(true, predicted)
    found = {
        ("honest",): cm.balanced_accuracy,
        ("swapped axes",): count(predicted, true).balanced_accuracy,
        ("weighted average",): cm.average("recall", "weighted"),
        ("specificity",): cm.average("specificity"),
    }
    for j, k in combinations(range(K), 2):
        merged = [np.where(labels == k, j, labels) for labels in (true, predicted)]
        found["merged classes", j, k] = count(*merged).balanced_accuracy
    return found


@pytest.mark.parametrize("seed", range(40))
def test_the_table_shows_its_answers(seed):
    table, answers = make(np.random.default_rng(seed))
    assert table.shape == (1800, 4)
    assert len(table.to_csv(index=False)) < 40_000

    insects, codes = np.unique(
        table[["true", "predicted"]].to_numpy(str), return_inverse=True
    )
    errors = {}
    for trap, rows in table.groupby("trap"):
        (reported,) = rows["reported"].unique()
        found = scores(*codes[rows.index].T, len(insects))
        errors[trap] = {name: reported - value for name, value in found.items()}

    for cause in {name[0] for name in found}:
        miss = min(
            max(abs(at_trap[name]) for at_trap in errors.values())
            for name in found
            if name[0] == cause
        )
        assert miss < 0.00051 if cause == answers["cause"] else miss > 0.019

    excess = sorted((at_trap["honest",], trap) for trap, at_trap in errors.items())
    assert excess[0][0] > 0.004
    assert excess[-1][0] - excess[-2][0] > 0.019
    assert excess[-1][1] == answers["victim"]

    pooled = ConfusionMatrix.from_predictions(*codes.T).balanced_accuracy
    assert answers["figure"] == pytest.approx(pooled, abs=0.00051)
