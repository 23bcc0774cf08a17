"""The matrix and its metrics: awkward labels, scikit-learn, and display."""

import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from helpers import ConfusionMatrix

CASES = json.loads((Path(__file__).parent / "cases/labels.json").read_text("utf-8"))
MESSAGES = {
    "str_against_int": "y_true holds numbers, such as 0, and y_pred holds text.*'0'",
    "labels_of_other_type": "values 0 and 1 in y_true are not in labels",
    "value_outside_labels": r"'z' in y_pred is not in labels \(2 rows\)",
    "nan_in_numbers": "missing value in y_true at position 2",
    "one_hot_as_labels": r"y_true has shape \(4, 3\).*argmax\(axis=1\)",
    "probabilities_as_labels": r"y_pred looks like scores \(0\.1\).*threshold.*argmax",
    "series_index_mismatch": "indexes of y_true and y_pred differ.*pair by position",
}


def build(case, container):
    if "counts" in case:
        return ConfusionMatrix(container(case["counts"]))
    arguments = []
    for name in ("y_true", "y_pred"):
        values = [np.nan if value is None else value for value in case[name]]
        index = case.get("build", {}).get(f"{name}_index")
        arguments.append(pd.Series(values, index) if index else container(values))
    return ConfusionMatrix.from_predictions(*arguments, labels=case.get("labels"))


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_awkward_labels(case, container):
    if "expect_error" in case:
        with pytest.raises(ValueError, match=MESSAGES[case["name"]]):
            build(case, container)
        return
    cm = build(case, container)
    expected = dict(case["expect"])
    assert repr(cm.labels) == repr(expected.pop("labels"))
    for name, value in expected.items():
        how, _, metric = name.partition("_")
        actual = cm.average("f1", how) if metric == "f1" else getattr(cm, name)
        assert_allclose(
            actual, np.array(value, dtype=float), rtol=0, atol=1e-9, err_msg=name
        )


@given(
    pairs=st.lists(
        st.tuples(st.integers(-2, 3), st.integers(-1, 4)), min_size=1, max_size=40
    ),
    as_text=st.booleans(),
)
def test_agrees_with_scikit_learn(pairs, as_text):
    true, predicted = np.array(pairs).astype(str if as_text else int).T
    cm = ConfusionMatrix.from_predictions(true, predicted)
    with warnings.catch_warnings(action="ignore"):
        assert_array_equal(
            cm.counts, metrics.confusion_matrix(true, predicted, labels=cm.labels)
        )
        theirs = metrics.precision_recall_fscore_support(
            true, predicted, labels=cm.labels, zero_division=np.nan
        )
        assert_allclose([cm.precision, cm.recall, cm.f1, cm.support], theirs)
        tables = metrics.multilabel_confusion_matrix(true, predicted, labels=cm.labels)
        assert_array_equal(
            np.transpose([cm.tn, cm.fp, cm.fn, cm.tp]), tables.reshape(-1, 4)
        )
        for how in ("macro", "weighted", "micro"):
            theirs = metrics.precision_recall_fscore_support(
                true, predicted, average=how
            )
            assert_allclose(
                [cm.average(m, how) for m in ("precision", "recall", "f1")], theirs[:3]
            )
        for ours, function in [
            (cm.accuracy, metrics.accuracy_score),
            (cm.balanced_accuracy, metrics.balanced_accuracy_score),
            (cm.kappa, metrics.cohen_kappa_score),
            (np.nan_to_num(cm.mcc), metrics.matthews_corrcoef),
        ]:
            assert_allclose(ours, function(true, predicted), atol=1e-12)


def test_huge_counts_do_not_overflow():
    cm = ConfusionMatrix(np.array([[45, 5], [5, 45]]) * 10**13)
    assert_allclose([cm.kappa, cm.mcc, cm.average("f1")], [0.8, 0.8, 0.9])


@pytest.mark.parametrize(
    ("values", "order"),
    [
        (["s10", "S2", "s1"], ["s1", "S2", "s10"]),
        (["-1", "-2", "0.5", "0.25"], ["-2", "-1", "0.25", "0.5"]),
        (np.array([127, -128] * 200, dtype=np.int8), [-128, 127]),
        (np.array([255, 0], dtype=np.uint8), [0, 255]),
        ([10**15, 3], [3, 10**15]),
        ([True, False], [False, True]),
        (
            pd.Series(pd.Categorical(["hi", "lo"], ["lo", "hi"], ordered=True)),
            ["lo", "hi"],
        ),
    ],
)
def test_label_order(values, order):
    cm = ConfusionMatrix.from_predictions(values, list(values))
    assert (cm.labels, cm.accuracy) == (order, 1)


@pytest.mark.parametrize(
    ("true", "message"),
    [
        (["a", None], "missing value in y_true at position 1"),
        (["a", np.nan], "missing value in y_true at position 1"),
        (["a", " "], "missing value in y_true at position 1"),
        (
            pd.array(["a", None], dtype="string"),
            "missing value in y_true at position 1",
        ),
        (np.ma.array([1, 2], mask=[0, 1]), "missing value in y_true at position 1"),
        (["a", 1], "holds numbers, such as 1, and y_true holds text"),
        (["a ", "b"], "'a' and 'a ' look like the same class"),
        (["1", "1.0"], "'1' and '1.0' look like the same class"),
        (["a"], "1 and 2 rows"),
        ([], "y_true is empty"),
        ("ab", "must be a list or array"),
        ([["a"], ["a", "b"]], "one label per sample"),
        ([b"a", b"b"], "whole numbers or text"),
        (np.arange(100_000), "100,000 different values"),
    ],
)
def test_bad_labels(true, message):
    with pytest.raises(ValueError, match=message):
        ConfusionMatrix.from_predictions(true, ["a", "b"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, 2, 3], [4, 5, 6]],), r"shape \(2, 3\)"),
        (([[1, -2], [3, 4]],), "not -2"),
        (([[0.9, 0.1], [0, 1]],), "not 0.9"),
        (([[np.nan]],), "not nan"),
        (([[0, 0], [0, 0]],), "no samples"),
        ((np.eye(2), ["a"]), "1 labels for 2 classes"),
        ((np.eye(2), ["a", "a"]), "'a' more than once"),
        ((np.eye(2), ["a", "b"], ["b", "a"]), "names would swap"),
        ((np.eye(2), None, {"0": "x"}), "none of the labels"),
        ((pd.crosstab(*np.array([list("ab")] * 2), margins=True),), "margins=True"),
        ((np.eye(2), None, ["x"]), "1 names for 2 classes"),
        (
            (pd.crosstab(np.array([0, 1]), np.array([1, 2])),),
            "same classes in one order",
        ),
    ],
)
def test_bad_counts(arguments, message):
    with pytest.raises(ValueError, match=message):
        ConfusionMatrix(*arguments)


def test_unknown_choices():
    cm = ConfusionMatrix(np.eye(2))
    for call in (
        lambda: cm.average("auc"),
        lambda: cm.average("f1", "mean"),
        lambda: cm.normalized("all"),
    ):
        with pytest.raises(ValueError, match="must be one of"):
            call()


def test_names_by_label():
    for names in ({1: "b", 0: "a"}, pd.Series({1: "b", 0: "a"})):
        assert ConfusionMatrix(np.eye(2), names=names).names == ["a", "b"]


def test_a_crosstab_brings_its_labels():
    true, predicted = np.array(list("aabb")), np.array(list("abbb"))
    cm = ConfusionMatrix(pd.crosstab(true, predicted))
    assert (cm.labels, cm.counts.tolist()) == (["a", "b"], [[1, 1], [0, 2]])


def test_specificity_averages_leave_out_an_absent_class():
    cm = ConfusionMatrix([[3, 1, 0], [2, 2, 0], [0, 0, 0]])
    for how in ("macro", "weighted", "micro"):
        assert cm.average("specificity", how) == 0.625


def test_undefined_values_are_dashes_with_reasons():
    report = str(ConfusionMatrix([[8, 0], [2, 0]], names=["well", "ill"]).report())
    assert "– Class ill has no precision: it is never predicted." in report
    assert report.splitlines()[3].split()[:3] == ["ill", "–", "0.0%"]
    assert "nan" not in report.lower()


def test_text_is_aligned_for_wide_characters():
    lines = str(ConfusionMatrix([[120, 1], [0, 7]], ["猫", "狐狸"])).splitlines()[1:]
    assert len({len(line.encode("gb18030")) for line in lines}) == 1


def test_html_is_accessible_and_labels_stay_text():
    cm = ConfusionMatrix([[1, 0], [1, 0]], ["<b>x</b>", "<script>"])
    assert "Rows: true class. Columns: predicted class." in cm._repr_html_()
    for html in (cm._repr_html_(), cm.report()._repr_html_()):
        assert '<th scope="row">&lt;b&gt;x&lt;/b&gt;</th>' in html
        assert "<script>" not in html


@pytest.mark.parametrize("kind", [int, np.uint8, np.int8, float, str, object])
@pytest.mark.parametrize("rare", [-128, 1, 3, 127])
def test_one_label_in_thousands_is_counted(kind, rare):
    y_true, y_pred = np.random.default_rng(0).choice([0, 2], (2, 9000))
    y_true[1] = rare
    pair = y_true.astype(kind), y_pred.astype(kind)
    cm = ConfusionMatrix.from_predictions(*pair)
    assert cm.total == 9000
    for j, k in np.ndindex(3, 3):
        found = (pair[0] == cm.labels[j]) & (pair[1] == cm.labels[k])
        assert cm.counts[j, k] == found.sum()


def test_every_value_of_a_small_integer_type_can_be_a_label():
    y = np.arange(-128, 128, dtype=np.int8)
    assert ConfusionMatrix.from_predictions(y, y).labels == y.tolist()
