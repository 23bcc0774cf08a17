"""Each solver finds the minimum that its docstring states."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    Ridge,
    RidgeClassifier,
)
from sklearn.multiclass import OneVsOneClassifier
from sklearn.svm import SVC, LinearSVC

from helpers import (
    MulticlassHinge,
    OneVsOne,
    OneVsRest,
    Softmax,
    gaussian_classes,
    load_blood_cells,
)
from helpers.newton import step
from scripts.objective import objective

SHAPES = {
    "tall": ([150] * 4, 6),
    "wide": ([10] * 3, 80),
    "square": ([10] * 3, 30),
    "imbalanced": ([200, 40, 4], 3),
    "weighted": ([50] * 3, 4),
    "weighted and wide": ([8] * 4, 50),
    "two classes": ([40, 30], 3),
    "many classes": ([6] * 18, 4),
}


@pytest.fixture(params=SHAPES)
def data(request):
    """Training points, labels and weights, and new points to predict."""
    sizes, d = SHAPES[request.param]
    rng = np.random.default_rng(0)
    centers = 5 + rng.normal(size=(len(sizes), d)) * 2 / np.sqrt(d)
    X, y = gaussian_classes(rng, sizes, centers)
    weights = (
        rng.uniform(0.1, 5, len(y)) if "weighted" in request.param else np.ones(len(y))
    )
    return X, y, weights, gaussian_classes(rng, 50, centers)[0]


@pytest.mark.parametrize("alpha", [0.01, 10])
def test_one_vs_rest_is_ridge(data, alpha):
    X, y, weights, new = data
    ours = OneVsRest(alpha).fit(X, y, weights)
    ridge = Ridge(alpha).fit(X, np.eye(y.max() + 1)[y], weights)
    assert_allclose(ours.class_scores(new), ridge.predict(new), atol=1e-8)
    assert_array_equal(
        ours.predict(new), RidgeClassifier(alpha).fit(X, y, weights).predict(new)
    )


def test_unpenalised_one_vs_rest_is_the_shortest_least_squares_fit(data):
    X, y, weights, new = data
    theirs = LinearRegression().fit(X, np.eye(y.max() + 1)[y], weights)
    assert_allclose(
        OneVsRest().fit(X, y, weights).class_scores(new), theirs.predict(new), atol=1e-7
    )


def test_one_vs_one_matches_scikit_learn(data):
    X, y, weights, new = data
    copies = np.ceil(weights).astype(int)  # its wrapper takes weights as copies
    theirs = OneVsOneClassifier(RidgeClassifier(2)).fit(
        X.repeat(copies, 0), y.repeat(copies)
    )
    ours = OneVsOne(2).fit(X, y, copies)
    assert_array_equal(ours.predict(new), theirs.predict(new))
    if y.max() > 1:
        assert_allclose(
            ours.decision_function(new), theirs.decision_function(new), atol=1e-8
        )


@pytest.mark.parametrize("alpha", [0.01, 10])
def test_softmax_matches_logistic_regression(data, alpha):
    X, y, weights, new = data
    # With two classes we penalise w/2 and -w/2, where scikit-learn penalises w.
    C = (2 if y.max() == 1 else 1) / alpha
    # C multiplies the loss, as weights do. Its name differs between versions.
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-9)
    theirs.fit(X, y, C * weights)
    ours = Softmax(alpha).fit(X, y, weights)
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new), atol=1e-5)


@pytest.mark.parametrize("alpha", [0.1, 10])
def test_hinge_is_at_least_as_good_as_crammer_singer(data, alpha):
    X, y, weights, _ = data
    X = X - X.mean(axis=0)  # LinearSVC penalises its intercept, so keep that small
    theirs = LinearSVC(C=1 / alpha, multi_class="crammer_singer", random_state=0)
    with warnings.catch_warnings(action="ignore"):
        theirs.fit(X, y, weights)
    ours = MulticlassHinge(alpha).fit(X, y, weights)
    values = [objective(m, X, y, weights, alpha, hinge=True) for m in (ours, theirs)]
    assert values[0] <= values[1] * (1 + 1e-6)


def test_hinge_on_two_classes_is_the_support_vector_machine():
    X, y = gaussian_classes(sizes=(40, 40, 0))
    theirs = SVC(C=2, kernel="linear", tol=1e-9).fit(X, y)
    assert_allclose(
        MulticlassHinge().fit(X, y).decision_function(X),
        theirs.decision_function(X),
        atol=1e-3,
    )


@given(seed=st.integers(0, 10**6), K=st.integers(2, 5), d=st.integers(1, 4))
def test_unpenalised_hinge_solves_its_linear_programme(seed, K, d):
    rng = np.random.default_rng(seed)
    X, y = gaussian_classes(rng, rng.integers(1, 15, K), rng.normal(size=(K, d)))
    weights, n = rng.uniform(0.1, 3, len(y)), len(y)
    Y, Z = np.eye(K)[y], np.column_stack([np.ones(n), X])
    # One constraint per point and class: score difference - slack <= -margin.
    rows = np.einsum("ikc,ij->ikcj", np.eye(K) - Y[:, None], Z).reshape(n * K, -1)
    free = rows.shape[1]
    exact = linprog(
        np.r_[np.zeros(free), weights],
        np.hstack([rows, -np.eye(n).repeat(K, axis=0)]),
        (Y - 1).ravel(),
        bounds=(None, None),
    )
    ours = objective(
        MulticlassHinge(0).fit(X, y, weights), X, y, weights, 0, hinge=True
    )
    assert ours == pytest.approx(exact.fun, rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("kind", [Softmax, MulticlassHinge])
def test_approximate_steps_reach_the_same_minimum(data, kind, monkeypatch):
    X, y, weights, _ = data
    exact = kind().fit(X, y, weights)
    monkeypatch.setattr(step, "EXACT_WORK", 0)
    rough = kind().fit(X, y, weights)
    a, b = (
        objective(m, X, y, weights, 1, kind is MulticlassHinge) for m in (exact, rough)
    )
    assert a == pytest.approx(b, rel=1e-5)


@pytest.fixture(params=[4, 60])
def many_points(request):
    """Enough to be summed in blocks and sampled, with a class and a feature so rare
    that a sample may miss them. With 60 features, the steps are found by iterating."""
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(5, request.param)) * 2 / np.sqrt(request.param)
    X, y = gaussian_classes(rng, [3000, 3000, 3000, 3000, 4], centers)
    X[:, 0] = 50 * (np.arange(len(y)) % 2500 == 7)
    X[:, 1] = 0.1
    return X + 100, y, rng.integers(1, 4, len(y))


def test_least_squares_on_many_points(many_points):
    X, y, copies = many_points
    ridge = Ridge(2).fit(X, np.eye(5)[y], copies)
    assert_allclose(OneVsRest(2).fit(*many_points).coef_, ridge.coef_, atol=1e-10)
    pairs = OneVsOneClassifier(RidgeClassifier(2))
    pairs.fit(X.repeat(copies, 0), y.repeat(copies))
    expected = np.vstack([pair.coef_ for pair in pairs.estimators_])
    assert_allclose(OneVsOne(2).fit(*many_points).coef_, expected, atol=1e-10)


def test_softmax_on_many_points(many_points):
    X, y, weights = many_points
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-9)
    theirs.fit(X - 100, y, weights)
    best = objective(theirs, X - 100, y, weights, 1, hinge=False)
    ours = objective(Softmax().fit(*many_points), *many_points, 1, hinge=False)
    assert ours == pytest.approx(best, rel=1e-8)


def test_both_joint_fits_beat_scikit_learn_s_objective_on_the_blood_cells():
    cells = load_blood_cells()
    data = cells.X, cells.y, np.ones(700)
    svm = LinearSVC(multi_class="crammer_singer", random_state=0)
    for ours, theirs in (Softmax(), LogisticRegression()), (MulticlassHinge(), svm):
        a, b = (
            objective(m.fit(*data), *data, 1, theirs is svm) for m in (ours, theirs)
        )
        assert a <= b


@pytest.mark.parametrize("seed", range(5))
def test_a_hinge_with_almost_no_penalty_still_finds_the_widest_margin(seed):
    # Once every loss is 0, a smaller penalty changes the objective but not the fit.
    rng = np.random.default_rng(seed)
    X, y = gaussian_classes(rng, 40, 8 * rng.normal(size=(4, 6)))
    weak, weaker = (MulticlassHinge(alpha).fit(X, y).coef_ for alpha in (0.1, 1e-3))
    excess = 1e-3 / 2 * (np.sum(weaker**2) - np.sum(weak**2)) / len(y)
    assert abs(excess) < 1e-10  # the stated accuracy, for an objective near 0


@pytest.mark.parametrize("alpha", [0, 1])
def test_wide_least_squares_with_one_huge_feature(alpha):
    # A feature 1e9 times the others is as good as unpenalised; so is one 1e4 times.
    rng = np.random.default_rng(0)
    X, y = gaussian_classes(rng, 10, rng.normal(size=(3, 60)))
    new = rng.normal(size=(20, 60))
    huge, large = np.r_[1e9, np.ones(59)], np.r_[1e4, np.ones(59)]
    theirs = Ridge(max(alpha, 1e-9), solver="svd").fit(X * large, np.eye(3)[y])
    ours = OneVsRest(alpha).fit(X * huge, y)
    assert_allclose(
        ours.class_scores(new * huge), theirs.predict(new * large), atol=1e-4
    )


def test_nearly_equal_features_keep_their_difference():
    X, y = gaussian_classes()
    close = np.column_stack([X[:, 0], X[:, 0] + 1e-8 * X[:, 1]])
    assert_allclose(
        OneVsRest().fit(close, y).class_scores(close),
        OneVsRest().fit(X, y).class_scores(X),
        atol=1e-5,
    )
