"""Every student's file for homework 1 has its planted cause, and no other."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from helpers import OneVsRest, best_rule

make = runpy.run_path(str(Path(__file__).parents[2] / "homework/hw1_data.py"))["make"]


@pytest.mark.parametrize("seed", range(40))
def test_the_table_supports_its_answers(seed):
    table, answers = make(np.random.default_rng(seed))
    assert len(table.to_csv(index=False)) < 40_000
    columns = ["x1", "x2", "x3"]
    train, test = table[table.split == "train"], table[table.split == "test"]
    means = train.groupby("true")[columns].mean()
    refitted = OneVsRest().fit(train[columns], train.true).predict(test[columns])
    nearest = means.index.to_numpy()[best_rule(test[columns], centers=means)]
    theirs, refit, best = (
        (test.true == said).groupby(test.true).mean()
        for said in (test.predicted, refitted, nearest)
    )

    victim = answers["victim"]
    assert theirs[victim] < theirs.drop(victim).min() - 0.09
    assert answers["figure"] == pytest.approx(np.mean(test.true == nearest))
    printed = np.mean(test.true == test.predicted)
    assert abs(answers["figure"] - printed) > 0.012  # so copying it earns nothing

    if answers["cause"] == "no intercept":
        X, Y = train[columns].to_numpy(), train.true.str.get_dummies().to_numpy()
        scores = test[columns].to_numpy() @ np.linalg.solve(X.T @ X, X.T @ Y)
        assert (test.predicted == means.index[scores.argmax(axis=1)]).all()
        assert refit[victim] > theirs[victim] + 0.2
        assert refit.mean() > theirs.mean() + 0.05
    else:
        assert (test.predicted == refitted).all()

    # Both sides stay well clear of the hand-out's margin of 0.05.
    if answers["cause"] == "masking":
        assert best[victim] > refit[victim] + 0.29
        assert best.mean() > refit.mean() + 0.07
    else:
        assert (best - refit).abs().max() < 0.09
        assert abs(best.mean() - refit.mean()) < 0.025
