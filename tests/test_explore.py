"""The explorers' numbers and drawings, and what the chapters say of them."""

import json
import re
from html import unescape

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from sklearn import metrics
from sklearn.linear_model import RidgeClassifier

from course import ROOT
from helpers import ConfusionMatrix, OneVsRest, explore, gaussian_classes
from helpers.explore import clouds, matrices
from helpers.explore.charts import Chart
from helpers.explore.outline import outlines


def tables(html):
    """The numbers in each table. A dash is NaN."""
    found = []
    for table in html.split("<table>")[1:]:
        cells = map(
            unescape, re.findall(r"([^>]*)</td>", re.sub(r"(\d)–", r"\1</td>", table))
        )
        texts = [re.sub("[<>%, ]|/.*", "", c).replace("–", "nan") for c in cells]
        found.append(np.array(texts, float).reshape(table.count('"row"'), -1))
    return found


def saved(chapter, folder=""):
    """The tables of every view of a chapter's explorer, by setting."""
    (path,) = (ROOT / "book" / folder).glob(f"{chapter}-*.ipynb")
    (data,) = [
        json.loads(match[1])
        for cell in nbformat.read(path, 4).cells
        for output in cell.get("outputs", [])
        for html in [output.get("data", {}).get("text/html", "")]
        for match in re.finditer(r"parentElement, (.*)\);", html)
    ]
    return {
        tuple(map(int, key.split(","))): tables("".join(data["lines"][i] for i in view))
        for key, view in data["views"].items()
    }


def test_the_rare_class_agrees_with_scikit_learn():
    model = OneVsRest()
    views = explore.rare_class({"plain": model}, draws=2).views
    X, y = gaussian_classes()
    for i, size in enumerate(clouds.SIZES):
        predicted = RidgeClassifier(0).fit(X[: 80 + size], y[: 80 + size]).predict(X)
        counts, recalls = tables(views[i, 0][1])
        assert (counts[:, :3] == metrics.confusion_matrix(y, predicted)).all()
        expected = metrics.recall_score(y, predicted, average=None)
        assert recalls[:, 0] == pytest.approx(100 * expected, abs=0.05)
    assert not hasattr(model, "coef_")  # the caller's model is left alone


def test_the_threshold_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.random(3000) < 0.3
    p = np.clip(rng.normal(0.35 + 0.3 * y, 0.2), 0, 1).round(
        2
    )  # some are on a threshold
    for (t, i), (_, html) in list(explore.threshold(y, p).views.items())[::7]:
        pi = matrices.PREVALENCES[i]
        weights = 100_000 * np.where(y, pi / y.sum(), (1 - pi) / (~y).sum())
        args = y, p >= matrices.THRESHOLDS[t]
        expected = metrics.confusion_matrix(*args, labels=[1, 0], sample_weight=weights)
        counts, rates = tables(html)
        assert counts == pytest.approx(expected, abs=0.501)
        scores = [metrics.recall_score, metrics.precision_score, metrics.accuracy_score]
        expected = [100 * score(*args, sample_weight=weights) for score in scores]
        assert rates[[0, 2, 3], 0] == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("p", [np.linspace(0.99, 0.01, 201), np.arange(201) < 120])
def test_the_dots_lie_on_their_curves(p):
    views = explore.threshold([0] + [1] * 100 + [0] * 100, p).views
    for _, html in views.values():
        for svg in BeautifulSoup(html, "html.parser").select("svg:has(circle)"):
            line = np.array(svg.select("path")[1]["d"][1:].split(), float).reshape(
                -1, 2
            )
            along = np.linspace(line[:-1], line[1:], 400).reshape(-1, 2)
            dot = np.array([svg.circle["cx"], svg.circle["cy"]], float)
            assert np.linalg.norm(along - dot, axis=1).min() < 1.5


def test_a_method_may_change_its_arguments():
    def untidy(X, y, X_new):
        labels = OneVsRest().fit(X, y).predict(X_new)
        X[:], y[:], X_new[:] = 0, 0, 0
        return labels

    tidy = explore.masking({"a": OneVsRest()}, draws=2)
    assert explore.masking({"a": untidy}, draws=2).views == tidy.views


def test_outcomes_agree_with_scikit_learn():
    y, predicted = np.random.default_rng(0).integers(6, size=(2, 200))
    views = explore.outcomes(ConfusionMatrix.from_predictions(y, predicted)).views
    for k, expected in enumerate(metrics.multilabel_confusion_matrix(y, predicted)):
        assert (tables(views[(k,)][1])[1] == expected[::-1, ::-1]).all()


@given(st.integers(0, 10_000))
def test_outlines_enclose_the_region(seed):
    grid = np.indices((60, 80))[::-1].reshape(2, -1).T + 0.5
    rng = np.random.default_rng(seed)
    depth = np.linalg.norm(grid - rng.uniform(0, 70, 2), axis=1) - rng.uniform(15, 30)
    ring = 5 - np.abs(depth)
    loops = outlines((ring > 0).reshape(60, 80))
    crossings = sum(Path(loop).contains_points(grid).astype(int) for loop in loops)
    assert ((crossings % 2 == 1) == (ring > 0))[np.abs(ring) > 2.3].all()


def test_points_are_drawn_where_their_region_is():
    chart = Chart.around(gaussian_classes()[0])
    pixels = np.indices((chart.height, chart.width))[::-1].reshape(2, -1).T + 0.5
    assert chart.pixels(chart.grid()) == pytest.approx(pixels)
    across, up = (chart.high - chart.low) / [chart.width, chart.height]
    assert across == pytest.approx(up)


def test_names_stay_text():
    names = ["</script><b>x", "<!--<script>", 'a"\nb', "<svg aria-label="]
    html = explore.outcomes(ConfusionMatrix(np.eye(4, dtype=int), names))._repr_html_()
    page = BeautifulSoup(html, "html.parser")
    assert len(page.select("script")) == 1 and not page.select("b, svg, img")
    assert [th.get_text() for th in page.select("[data-pick] th")][:2] == names[:2]
    assert "<script" not in page.script.string and "<!--" not in page.script.string


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explore.masking([OneVsRest()]), "must be a dict"),
        (lambda: explore.masking({"a": OneVsRest}), r"like OneVsRest\(\)"),
        (lambda: explore.masking({"a": lambda X, y: y}), r"\(X, y, X_new\)"),
        (
            lambda: explore.masking({"a": lambda X, y, new: None}),
            "(?s)one label.*120°.*: a",
        ),
        (lambda: explore.masking({"a": OneVsRest()}, draws=0), "above 0"),
        (lambda: explore.outcomes([[1, 0], [0, 1]]), "ConfusionMatrix"),
        (lambda: explore.outcomes(ConfusionMatrix(np.eye(21))), "not 21"),
        (lambda: explore.threshold(["a", "b"], [0.1, 0.2]), "both 0s and 1s"),
        (lambda: explore.threshold([1, 1], [0.1, 0.2]), "both 0s and 1s"),
        (lambda: explore.threshold([0, 1], [-1.5, 0.2]), "from 0 to 1"),
        (lambda: explore.threshold([0, 1], [np.nan, 0.2]), "from 0 to 1"),
        (lambda: explore.threshold([0, 1], [[0.9, 0.1], [0.2, 0.8]]), "one number"),
        (lambda: explore.threshold([0, 1, 1], [0.1, 0.2]), "3"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize("chapter", ["03", "04", "05", "09"])
def test_both_editions_show_the_same_numbers(chapter):
    np.testing.assert_equal(saved(chapter, "zh"), saved(chapter))


# The prose check cannot see into an explorer, so the answers under each are held here.


def test_what_chapter_3_says():
    shares = np.array([view[2][:, 1] for view in saved("03").values()])
    assert shares[:, 2].argmax() == shares[:, 1].argmin() == 4  # the lynx


def test_what_chapter_4_says():
    views = saved("04")
    fresh = {key: view[1][:, 1] for key, view in views.items()}
    two, eight, forty = map(clouds.SIZES.index, (2, 8, 40))
    assert fresh[two, 0][2] < 1
    assert 0 < fresh[eight, 1][2] - fresh[two, 1][2] < 5 and fresh[two, 1][2] > 70
    widths = [np.ptp(views[size, 1][1][2, 2:]) for size in (two, eight)]
    assert widths[0] > 1.5 * widths[1]
    assert all((fresh[forty, r] == fresh[forty, 0]).all() for r in (1, 2, 3, 5))
    change = fresh[forty, 4] - fresh[forty, 0]
    assert np.sign(change).tolist() == [-1, -1, 1] and change.sum() < 0


def test_what_chapter_5_says():
    fresh = {key: view[1][1, 1] for key, view in saved("05").items()}
    start, half, end = (fresh[clouds.ANGLES.index(a), 0] for a in (120, 60, 0))
    assert 85 < half < 95 and half - end > 5 * (start - half)
    assert all(recall > 98 for (_, method), recall in fresh.items() if method)


def test_what_chapter_9_says():
    i = matrices.PREVALENCES.index(0.01)
    views = saved("09")
    rates = np.array([views[t, i][1][:, 0] for t in range(len(matrices.THRESHOLDS))])
    recall, _, precision, accuracy = rates.T
    true = precision > 50
    assert true.any() and min(np.array(matrices.THRESHOLDS)[true]) > 0.95
    assert (recall[true] < 50).all() and (accuracy[true] >= 99).all()
    assert recall[-1] == 0 and accuracy[-1] >= 99
