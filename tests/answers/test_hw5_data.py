"""Each student's file for homework 5 has its planted cause, and no other."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from helpers import ConfusionMatrix, OneVsRest

make = runpy.run_path(str(Path(__file__).parents[2] / "homework/hw5_data.py"))["make"]


def fit(X, y):
    return OneVsRest(class_weight="balanced").fit(X, y)


@pytest.mark.parametrize("seed", range(40))
def test_one_cause_explains_the_fall(seed):
    table, answers = make(np.random.default_rng(seed))
    assert table.shape == (640, 17)
    assert len(table.to_csv(index=False)) < 40_000
    assert table.groupby("batch")[["stage", "true"]].nunique().max(axis=None) == 1

    study, use = (table[table["stage"] == stage] for stage in ["study", "use"])
    X, y = study.loc[:, "x1":].to_numpy(), study["true"].to_numpy(dtype=str)
    assert (fit(X, y).predict(use.loc[:, "x1":].to_numpy()) == use["predicted"]).all()
    validation = ConfusionMatrix.from_predictions(y, study["predicted"])
    in_use = ConfusionMatrix.from_predictions(use["true"], use["predicted"])

    claimed = table.groupby("predicted")["claimed"].first().to_numpy()
    swapped = answers["cause"] == "swapped axes"
    source = validation.recall if swapped else validation.precision
    assert claimed == pytest.approx(source, abs=0.0051)
    falls = claimed - in_use.precision
    k = "ABCD".index(answers["victim"])
    assert falls[k] > np.delete(falls, k).max() + 0.099

    said, batches = y.copy(), study["batch"].to_numpy()
    for batch in set(batches):
        out = batches == batch
        said[out] = fit(X[~out], y[~out]).predict(X[out])
    weights = (in_use.support / validation.support)[np.searchsorted(list("ABCD"), y)]
    called = said == answers["victim"]
    by_batch = np.mean(y[called] == answers["victim"])
    forecast = np.average(y[called] == answers["victim"], weights=weights[called])
    assert answers["figure"] == pytest.approx(forecast, abs=0.00051)

    at_random = (study["predicted"] == answers["victim"]).to_numpy()
    leaky = np.average(y[at_random] == answers["victim"], weights=weights[at_random])
    for shortcut in [by_batch, leaky, validation.precision[k]]:
        for typed in [shortcut, round(shortcut, 2)]:
            assert abs(typed - answers["figure"]) > 0.006

    explained = {
        "swapped axes": claimed[k] - validation.precision[k],
        "leakage": validation.precision[k] - by_batch,
        "class mix": by_batch - forecast,
        "drift": forecast - in_use.precision[k],
    }
    assert explained.pop(answers["cause"]) > 0.299
    assert max(map(abs, explained.values())) < 0.101
