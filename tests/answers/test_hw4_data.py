"""Homework 4's tables have the planted cause and no other, judged with the helpers."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from helpers import ConfusionMatrix, OneVsOne, OneVsRest, Softmax

make = runpy.run_path(str(Path(__file__).parents[2] / "homework/hw4_data.py"))["make"]


@pytest.mark.parametrize("seed", range(40))
def test_only_the_planted_cause_is_there(seed):
    table, answers = make(np.random.default_rng(seed))
    X, y = table.filter(like="x").to_numpy(), table["label"].to_numpy(str)
    train = (table["part"] == "train").to_numpy()

    def matrix(model):
        predicted = model.fit(X[train], y[train]).predict(X[~train])
        return ConfusionMatrix.from_predictions(y[~train], predicted)

    def recalls(model):
        return matrix(model).recall

    found = recalls(OneVsRest(100))
    assert "ABCDE"[found.argmin()] == answers["victim"]
    assert found.min() == 0 and np.sort(found)[1] >= 0.85

    remedies = {
        "penalty": OneVsRest(0),
        "imbalance": OneVsRest(100, "balanced"),
        "masking": OneVsOne(100),
    }
    for cause, model in remedies.items():
        worst = recalls(model).min()
        assert worst >= 0.85 if cause == answers["cause"] else worst <= 0.5
    together = recalls(OneVsOne(0, "balanced")).min()
    assert together <= 0.5 if answers["cause"] == "overlap" else together >= 0.85
    joint = recalls(Softmax(100)).min()
    assert joint >= 0.85 if answers["cause"] == "masking" else joint <= 0.6

    f1 = matrix(remedies["imbalance"]).f1[found.argmin()]
    assert answers["figure"] == pytest.approx(f1, abs=6e-4)
    assert f1 > 0.05  # without the weights it is 0, which must not pass

    # Class sizes, units and the file's size are alike whatever the cause.
    for rows in train, ~train:
        sizes = np.unique(y[rows], return_counts=True)[1]
        assert sorted(sizes) == [20, 20, 170, 170, 170]
    assert np.sort(X.std(axis=0)) == pytest.approx([0.01] + [50] * 5, rel=0.01)
    assert len(table.to_csv(index=False)) < 40_000
