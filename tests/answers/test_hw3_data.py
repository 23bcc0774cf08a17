"""Every student's file for homework 3 shows its planted cause, and no other."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from helpers import ConfusionMatrix, OneVsOne, OneVsRest

make = runpy.run_path(str(Path(__file__).parents[2] / "homework/hw3_data.py"))["make"]


@pytest.mark.parametrize("seed", range(40))
def test_the_table_alone_gives_the_answers(seed):
    table, answers = make(np.random.default_rng(seed))
    train, test = (table[table["split"] == part] for part in ("train", "test"))
    features = ["x1", "x2", "x3", "x4"]

    def recalls(model):
        predicted = model.fit(train[features], train["true"]).predict(test[features])
        return ConfusionMatrix.from_predictions(test["true"], predicted).recall

    cm = ConfusionMatrix.from_predictions(test["true"], test["predicted"])
    reported = table.groupby("true")["reported"].first().to_numpy()
    rare = cm.support.argmin()
    assert len(table) == 1000 and len(table.to_csv(index=False)) < 40_000
    assert train["true"].value_counts().to_dict() == dict(test["true"].value_counts())
    assert np.delete(cm.support, rare).min() > 2 * cm.support[rare]
    assert reported[rare] <= 0.55 and np.delete(reported, rare).min() >= 0.7

    # The hand-out draws the line at 0.75. No file comes near it.
    right = np.allclose(reported, cm.recall, atol=0.006)
    swapped = np.allclose(reported, cm.precision, atol=0.006)
    weighted = recalls(OneVsRest(class_weight="balanced"))
    pairwise = [recalls(OneVsOne(class_weight=w)).min() for w in (None, "balanced")]
    found = {
        "swapped axes": swapped and cm.recall.min() >= 0.8,
        "imbalance": right and weighted.min() >= 0.85,
        "masking": right and weighted[rare] <= 0.6 and min(pairwise) >= 0.85,
        "overlap": right and weighted[rare] <= 0.6 and max(pairwise) <= 0.6,
    }
    assert [cause for cause in found if found[cause]] == [answers["cause"]]

    wrong = test[test["true"] != test["predicted"]]
    name = cm.labels[rare]
    others = [
        *wrong["predicted"][wrong["true"] == name],
        *wrong["true"][wrong["predicted"] == name],
    ]
    rival = answers["rival"]
    assert all(others.count(rival) > others.count(c) for c in "ABCD" if c != rival)
    assert answers["figure"] == pytest.approx(weighted[rare], abs=0.001)
