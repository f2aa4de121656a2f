from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from lexcomp import LexcompError, SegmentSVM
from lexcomp.methods import hinge
from lexcomp.methods.baseline import fuse
from lexcomp.methods.svm import couple, platt


def problem(n, features, classes):
    return make_classification(
        n, features, n_informative=8, n_classes=classes, n_clusters_per_class=1, random_state=0
    )


@pytest.mark.parametrize(("n", "features"), [(3000, 20), (400, 100)])
@pytest.mark.parametrize("C", [0.01, 0.1, 10])
def test_newton_reaches_the_objective_of_smo(n, features, C):
    X, y = problem(n, features, 2)
    X = (X - X.mean(0)) / np.ptp(X, axis=0)

    def objective(w, b):
        return w @ w / 2 + C * np.maximum(0, 1 - (2 * y - 1) * (X @ w + b)).sum()

    pair = X[y == 1], X[y == 0]
    ours, (exact,) = hinge.by_newton(*pair, C), hinge.by_smo(pair, C)
    assert objective(*ours) < 1.03 * objective(*exact)


@pytest.mark.parametrize("C", [0.01, 10])
def test_newton_stops_early_and_within_its_tolerance(C, monkeypatch):
    X, y = problem(1000, 20, 2)
    X, steps, solve = (X - X.mean(0)) / np.ptp(X, axis=0), [], np.linalg.solve
    monkeypatch.setattr(np.linalg, "solve", lambda *a: steps.append(1) or solve(*a))
    monkeypatch.setattr(hinge, "TOLERANCE", 1e-3)

    def objective(w, b):
        return w @ w / 2 + C * np.maximum(0, 1 - (2 * y - 1) * (X @ w + b)).sum()

    pair = X[y == 1], X[y == 0]
    ours, (exact,) = hinge.by_newton(*pair, C), hinge.by_smo(pair, C)
    assert objective(*ours) < 1.002 * objective(*exact) and len(steps) < 25


def test_newton_converges_when_the_classes_lie_far_apart_and_rows_repeat(monkeypatch):
    rng, steps, solve = np.random.default_rng(0), [], np.linalg.solve
    first, second = (rng.normal(side * (np.arange(60) < 9), 0.4, (40, 60)) / 4 for side in (1, -1))
    monkeypatch.setattr(np.linalg, "solve", lambda *a: steps.append(1) or solve(*a))
    w, _ = hinge.by_newton(np.tile(first, (200, 1)), np.tile(second, (200, 1)), 0.1)
    exact = hinge.by_smo([first, second], 200 * 0.1)[0][0]
    assert w @ w < 1.03 * exact @ exact and len(steps) < hinge.MAX_STEPS / 2


@pytest.mark.parametrize("classes", [2, 4])
def test_smo_gives_each_pair_the_plane_of_a_linear_svm(classes):
    X, y = problem(120, 30, classes)
    planes = hinge.by_smo([X[y == k] for k in range(classes)], 0.1)
    for (i, j), (w, b) in zip(combinations(range(classes), 2), planes, strict=True):
        rows = np.isin(y, [i, j])
        peer = SVC(C=0.1, kernel="linear").fit(X[rows], y[rows] == i)
        np.testing.assert_allclose(X @ w + b, peer.decision_function(X), atol=0.02)


def test_agrees_with_libsvm_on_scaled_inputs():
    X, y = problem(6000, 20, 4)
    X = X * np.logspace(-2, 3, 20) + 50
    peer = make_pipeline(MinMaxScaler(), SVC(C=0.1, kernel="linear")).fit(X[:3000], y[:3000])
    ours = SegmentSVM().fit(X[:3000], y[:3000])
    assert (ours.predict(X[3000:]) == peer.predict(X[3000:])).mean() > 0.93
    assert ours.score(X[3000:], y[3000:]) > peer.score(X[3000:], y[3000:]) - 0.005


def test_platt_is_logistic_regression_on_a_large_sample():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=5000)
    positive = rng.random(5000) < 1 / (1 + np.exp(-2 * margins - 0.5))
    peer = LogisticRegression(C=1e6).fit(margins[:, None], positive)
    assert platt(margins, positive) == pytest.approx(
        [peer.coef_[0, 0], peer.intercept_[0]], abs=0.02
    )


def test_coupling_recovers_a_consistent_distribution():
    p = np.array([0.5, 0.3, 0.15, 0.05])
    i, j = np.triu_indices(4, 1)
    np.testing.assert_allclose(couple((p[i] / (p[i] + p[j]))[None], 4)[0], p)


@pytest.mark.parametrize("rows", [2, 2000])
def test_separable_and_constant_columns(rows):
    X = np.column_stack([np.arange(rows) % 2, np.full(rows, 7.0)])
    before, y = X.copy(), np.array(["b", "a"])[np.arange(rows) % 2]
    model = SegmentSVM().fit(X, y)
    assert list(model.classes_) == ["a", "b"] and (model.predict(X) == y).all()
    assert np.array_equal(X, before)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_passes_scikit_learns_own_checks():
    results = check_estimator(SegmentSVM(), on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_one_class_is_refused():
    with pytest.raises(LexcompError, match="two classes"):
        SegmentSVM().fit(np.eye(3), ["a"] * 3)


def test_platt_softens_its_targets_when_the_classes_separate():
    slope, offset = platt(np.array([1.0, 1.0, 1.0, -1.0]), np.array([True, True, True, False]))
    assert expit([offset + slope, offset - slope]) == pytest.approx([4 / 5, 1 / 3], abs=1e-3)


def test_the_fusion_rules_give_probabilities_and_the_sum_breaks_a_tie():
    p = np.array([[0.6, 0.4], [0.1, 0.9]])
    assert fuse(p, "sum") == pytest.approx([0.35, 0.65])
    assert fuse(p, "product") == pytest.approx([1 / 7, 6 / 7])
    assert fuse(p, "majority") == pytest.approx([0.5, 0.5]) and fuse(p, "majority").argmax() == 1


def test_the_three_fusion_rules_can_disagree():
    p = np.array([[0.4, 0.3, 0.3]] * 3 + [[0.001, 0.9, 0.099]] * 2 + [[0.2, 1e-6, 0.8]])
    assert [fuse(p, rule).argmax() for rule in ("majority", "sum", "product")] == [0, 1, 2]
