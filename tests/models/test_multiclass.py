"""Many classes, the threshold and cross-validation, against scikit-learn and their definitions."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.models.multiclass import solve_many
from margin_gui.models.validation import search, stratified_folds

POINTS = generate("blobs", 122, 0.7, classes=4)
X, Y = POINTS.X, np.array(["d", "a", "c", "b"])[POINTS.class_numbers]
AXIS = np.linspace(-4, 4, 41)
PLACES = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
EXACT = {"solver": "newton-cholesky", "tol": 1e-12}


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("options", [{}, {"kernel": "rbf"}, {"kernel": "poly", "degree": 2}])
def test_rounding_decides_no_tie_among_points_on_a_grid(seed, options):
    """Scores that are equal to nine decimals are equal here."""
    random, axis = np.random.default_rng(seed), np.arange(5)
    points, places = random.integers(0, 5, (9, 2)), np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    two, three = (margin_gui.fit(points, np.arange(9) % k, C=10, multiclass="ovr", **options) for k in (2, 3))
    assert two.auc == pytest.approx(metrics.roc_auc_score(np.arange(9) % 2, two.decision(points).round(9)))
    assert (three.predicted == three.decision(points).round(9).argmax(axis=1)).all()
    for fit in (two, three):
        assert (fit.predicted == fit.predict(points)).all()
        assert (fit.predict_grid(axis, axis).ravel() == fit.predict(places)).all()
    assert three.decision_grid(axis, axis).reshape(-1, 3) == pytest.approx(three.decision(places))


def test_a_hard_margins_support_vectors_are_on_the_threshold_of_1():
    fit = margin_gui.fit(*make_moons(100, noise=0.3, random_state=23), "kernel", C=np.inf, threshold=1)
    assert fit.status == "optimal" and fit.errors == 0


@pytest.mark.parametrize("C", [1e-3, 1, 1e4, np.inf])
@pytest.mark.parametrize(("classes", "size"), [(3, 90), (8, 200), (4, 5000)])
def test_softmax_agrees_with_scikit_learn(classes, size, C):
    points, weights = generate("blobs", size, 0.9, classes=classes), np.random.default_rng(0).lognormal(size=size)
    fit = margin_gui.fit(points.X, points.y, "logistic", C=C, weights=weights)
    peer = LogisticRegression(C=C, **EXACT).fit(points.X, points.y, weights)
    assert fit.status == "optimal"
    assert fit.probability(PLACES) == pytest.approx(peer.predict_proba(PLACES), abs=1e-8)
    assert fit.b.sum() == pytest.approx(0, abs=1e-12)
    loss = metrics.log_loss(points.y, fit.probability(points.X), sample_weight=weights, normalize=False)
    assert fit.objective == pytest.approx(loss if np.isinf(C) else (fit.w**2).sum() / 2 + C * loss)


@pytest.mark.parametrize("C", [1e-12, 1, 1e12])
@pytest.mark.parametrize("change", [[1, 1], [1e6, 1e-3], [1, 0], [0, 0]], ids=str)
@pytest.mark.parametrize("noise", [0, 0.5])
def test_softmax_is_stationary_on_awkward_points(noise, change, C):
    points = generate("blobs", 40, noise, classes=5)
    centred = points.X * change
    fit = margin_gui.fit(centred + 1000, points.y, "logistic", C=C)
    misses = np.eye(5)[points.class_numbers] - fit.probability(centred + 1000)
    assert fit.status == "optimal"
    assert (np.abs(misses.T @ centred - fit.w / C) <= 1e-7 * np.abs(centred).max(axis=0)).all()
    assert misses.sum(axis=0) == pytest.approx(0, abs=1e-7)


def test_without_a_penalty_one_separate_class_leaves_no_optimum():
    moved = X + 50 * (Y == "c")[:, None]
    assert margin_gui.fit(moved, Y, "logistic", C=np.inf).status == "no_finite_optimum"


@pytest.mark.parametrize(
    ("options", "peer"),
    [
        ({"model": "soft"}, OneVsOneClassifier(SVC(kernel="linear", tol=1e-10))),
        ({"model": "soft", "multiclass": "ovr"}, OneVsRestClassifier(SVC(kernel="linear", tol=1e-10))),
        ({"gamma": "scale", "class_weight": "balanced"}, SVC(tol=1e-10, break_ties=True, class_weight="balanced")),
        ({"model": "logistic", "multiclass": "ovr"}, OneVsRestClassifier(LogisticRegression(**EXACT))),
        ({"model": "bayes"}, GaussianNB()),
    ],
)
def test_predictions_agree_with_scikit_learn(options, peer):
    fit, expected = margin_gui.fit(X, Y, **options), peer.fit(X, Y).predict(PLACES)
    assert fit.classes.tolist() == ["a", "b", "c", "d"]
    assert np.array_equal(fit.predict(PLACES), expected)
    assert np.array_equal(fit.predict_grid(AXIS, AXIS).ravel(), expected)
    assert np.array_equal(fit.confusion(False), metrics.confusion_matrix(Y, peer.predict(X)))
    assert len(repr(fit)) < 200
    if fit.has_probability:
        assert fit.probability(PLACES) == pytest.approx(peer.predict_proba(PLACES), abs=1e-7)
    else:
        with pytest.raises(margin_gui.InputError, match="no probabilities"):
            fit.probability(PLACES)


def test_the_places_that_no_class_or_several_claim():
    rest, pairs = (margin_gui.fit(X, Y, "soft", multiclass=way) for way in ("ovr", "ovo"))
    claims = rest.verdict(PLACES).claims
    assert np.array_equal(claims, sum(fit.decision(PLACES) >= 0 for fit in rest.machines.values()))
    assert {0, 1, 2} <= set(claims)
    verdict = pairs.verdict_grid(AXIS, AXIS)
    assert (verdict.votes.sum(axis=0) == 6).all()
    assert np.array_equal(verdict.claims > 1, np.sort(verdict.votes, axis=0)[-2] == verdict.votes.max(axis=0))
    assert (verdict.claims > 1).any()
    assert np.array_equal(pairs.predict_grid(AXIS, AXIS), pairs.classes[verdict.winner])


@pytest.mark.parametrize("model", ["soft", "logistic", "kernel", "bayes"])
def test_an_empty_class_is_never_predicted_and_one_point_is_enough(model):
    points = POINTS.changed(y=np.append(5, POINTS.y[1:]), class_count=6)
    fit = finish(solve_many(points, ModelChoice(model)))
    assert (fit.status, fit.fitted) == ("optimal", (0, 1, 2, 3, 5))
    assert 4 not in fit.predict(100 * PLACES)
    assert np.array_equal(fit.predict_grid(AXIS, AXIS).ravel(), fit.predict(PLACES))
    assert all(own.points is points.machine(machine) for machine, own in fit.machines.items())
    assert finish(solve_many(points.take(points.y == 0), ModelChoice(model))).status == "needs_both_classes"


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        (np.arange(122) % 9, {}, "2 to 8 classes"),
        ([None, *Y[1:]], {}, "none missing"),
        ([np.nan, *POINTS.y[1:]], {}, "none missing"),
        (Y, {"model": "soft", "multiclass": "softmax"}, "logistic"),
        (Y, {"multiclass": "all"}, "ovo, ovr, softmax"),
        (Y, {"threshold": 1}, "two classes"),
        (Y, {"model": "hard"}, "not_separable"),
    ],
)
def test_what_cannot_be_done_is_explained(y, options, cause):
    with pytest.raises(margin_gui.InputError, match=cause):
        margin_gui.fit(X, y, **options).predict(X)


def test_the_threshold_moves_the_predictions_along_the_roc_curve():
    places, y = X.round(), (Y == "a").astype(int)  # many scores tie
    fit = margin_gui.fit(places, y, "logistic")
    roc = fit.measured.roc()
    assert fit.auc == pytest.approx(metrics.roc_auc_score(y, fit.f), abs=1e-14)
    assert roc.average_precision == pytest.approx(metrics.average_precision_score(y, fit.f))
    for threshold in (-1.5, 0.5, fit.f[0]):
        moved, at = fit.at_threshold(threshold), roc.position(threshold)
        counts = moved.measured.confusion(False)
        assert np.array_equal(moved.predicted, fit.f >= threshold)
        assert moved.errors == np.count_nonzero(moved.predicted != y)
        assert (counts.precision, counts.recall) == (roc.precision[at], roc.recall[at])
        assert counts.recall == metrics.recall_score(y, moved.predicted)


@pytest.mark.parametrize("y", [Y, Y < "c"], ids=["four", "two"])
def test_cross_validation_agrees_with_scikit_learn(y):
    grid = {"gamma": [2, 0.1, "scale"], "C": [100, 0.3, 3, 10, 1e3]}
    found = margin_gui.cross_validate(X, y, "kernel", **grid)
    for row, column in np.ndindex(5, 3):
        peer = SVC(C=grid["C"][row], gamma=grid["gamma"][column], tol=1e-8, break_ties=True)
        predicted = cross_val_predict(peer, X, y, cv=PredefinedSplit(found.folds))
        assert found.error[row, column] == np.mean(predicted != y)
    assert found.error[found.best_cell] == found.error.min()
    assert margin_gui.cross_validate(X, y, folds=found.folds + 7, **found.best).error == found.error.min()


def test_among_equal_errors_the_smaller_values_are_best():
    points = generate("separable")
    found = margin_gui.cross_validate(points.X, points.y, C=[100, 10, 1000], gamma=[0.2, 0.1])
    assert (found.error.max(), found.best) == (0, {"C": 10, "gamma": 0.1})


def test_folds_are_stratified_seeded_and_leave_held_out_points_alone():
    points = POINTS.changed(held_out=np.arange(122) < 20)
    folds = stratified_folds(points, 5, seed=1)
    assert np.array_equal(folds < 0, points.held_out)
    assert all(np.ptp(np.bincount(folds[20:][points.y[20:] == k])) <= 1 for k in range(4))
    assert np.array_equal(folds, stratified_folds(points, 5, seed=1))
    assert not np.array_equal(folds, stratified_folds(points, 5, seed=2))
    with pytest.raises(margin_gui.InputError, match="“a” has 31"):
        margin_gui.cross_validate(X, Y, folds=32)

    reports = []
    finish(search(points, ModelChoice("soft"), {"C": [1, 2, 3, 4, 5]}, folds, report=reports.append))
    assert [np.flatnonzero(report.done).tolist() for report in reports[:3]] == [[0], [0, 4], [0, 2, 4]]
