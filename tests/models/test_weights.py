"""Weights, against copies of the points, the KKT conditions and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.models.fitting import assess, solve
from margin_gui.models.svm import duality
from margin_gui.models.training.recording import Recording

POINTS = generate("overlapping", 60, balance=0.3)
X, Y = POINTS.X, POINTS.y
WHOLE, UNEVEN = np.random.default_rng(0).integers(4, size=60), np.random.default_rng(0).lognormal(size=60)
MODELS = [
    {"model": "soft", "C": 0.3},
    {"model": "logistic"},
    {"model": "logistic", "C": np.inf},
    {"model": "kernel", "gamma": "scale"},
    {"model": "kernel", "degree": 2, "coef0": 1},
    {"model": "bayes"},
]


@pytest.mark.parametrize("options", MODELS, ids=str)
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_a_whole_weight_equals_copies(options, class_weight):
    weighted = margin_gui.fit(X, Y, weights=WHOLE, class_weight=class_weight, **options)
    copied = margin_gui.fit(X.repeat(WHOLE, axis=0), Y.repeat(WHOLE), class_weight=class_weight, **options)
    assert weighted.status == copied.status == "optimal"
    assert weighted.f == pytest.approx(copied.decision(X), abs=1e-8)
    assert (weighted.objective or 0) == pytest.approx(copied.objective or 0, rel=1e-9)


@pytest.mark.parametrize("seed", range(120))
def test_the_soft_margin_meets_the_kkt_conditions(seed):
    random = np.random.default_rng(seed)
    n, C = random.choice([3, 8, 40, 300]), 10.0 ** random.integers(-4, 6)
    y = np.append([1, -1], random.choice([-1, 1], n - 2))
    places = random.integers(4, size=(n, 2)) if seed % 2 else random.normal(size=(n, 2)) + y[:, None]
    own = [random.lognormal(0, 2, n), random.integers(1, 4, n), random.integers(1, 9, n) / 10, None][seed // 2 % 4]
    fit = margin_gui.fit(places, y, "soft", C=C, weights=own, class_weight="balanced" if seed % 3 else {1: 3})
    alpha, margins, bounds = fit.alpha, y * fit.f, C * fit.points.weights
    assert fit.status == "optimal"
    assert ((alpha >= 0) & (alpha <= bounds)).all()
    assert [*(alpha * y) @ places, alpha @ y] == pytest.approx([*fit.w, 0], abs=1e-11 * alpha.sum())
    assert (margins[alpha < bounds] >= 1 - 1e-9).all()
    assert (margins[alpha > 0] <= 1 + 1e-9).all()
    assert duality(fit).dual == pytest.approx(fit.objective, rel=1e-8)
    assert duality(fit).primal == pytest.approx(fit.objective, rel=1e-8)


@pytest.mark.parametrize(
    ("model", "peer"),
    [
        ("soft", SVC(kernel="linear", tol=1e-10)),
        ("kernel", SVC(gamma=0.5, tol=1e-10)),
        ("logistic", LogisticRegression(solver="newton-cholesky", tol=1e-12)),
    ],
)
def test_scikit_learn_agrees(model, peer):
    fit = margin_gui.fit(X, Y, model, weights=UNEVEN, class_weight={1: 2.5})
    assert fit.f == pytest.approx(peer.fit(X, Y, UNEVEN * np.where(Y > 0, 2.5, 1)).decision_function(X), abs=1e-4)
    balanced = peer.set_params(class_weight="balanced").fit(X, Y).decision_function(X)
    assert margin_gui.fit(X, Y, model, class_weight="balanced").f == pytest.approx(balanced, abs=1e-4)


@pytest.mark.parametrize("C", [1e-6, 100])
def test_weights_whose_sums_tie_only_in_decimals_are_still_solved(C):
    for seed in range(150):
        random = np.random.default_rng(seed)
        y, weights = np.append([1, -1], random.choice([-1, 1], 8)), random.integers(1, 4, 10) / 10
        assert margin_gui.fit(random.normal(size=(10, 2)) / 50, y, C=C, weights=weights).status == "optimal"


def test_bayes_agrees_with_scikit_learn():
    expected = GaussianNB().fit(X, Y, UNEVEN).predict_proba(X)
    assert margin_gui.fit(X, Y, "bayes", weights=UNEVEN).probability(X) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("model", ["hard", "perceptron"])
def test_a_model_with_no_use_for_weights_says_so(model):
    points = generate("separable", 60)
    with pytest.warns(UserWarning, match="no use for weights"):
        fit = margin_gui.fit(points.X, points.y, model, weights=WHOLE)
    assert np.array_equal(fit.f, margin_gui.fit(points.X, points.y, model).f)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"weights": 0 * Y}, "Every weight is 0"),
        ({"weights": Y}, "not -1"),
        ({"weights": Y * np.nan}, "not nan"),
        ({"weights": [1]}, "60 numbers"),
        ({"class_weight": "even"}, "balanced"),
        ({"class_weight": {2: 1}}, "no class “2”"),
        ({"class_weight": {1: -2}}, "not -2"),
    ],
)
def test_bad_weights_are_refused(arguments, cause):
    with pytest.raises(margin_gui.InputError, match=cause):
        margin_gui.fit(X, Y, "soft", **arguments)


def test_a_class_without_weight_is_no_class():
    fit = margin_gui.fit(X, Y, "soft", class_weight={1: 0})
    assert (fit.status, "weight above 0" in fit.reason) == ("needs_both_classes", True)


@pytest.mark.parametrize(
    ("model", "method"), [("soft", "smo"), ("logistic", "newton"), ("logistic", "batch"), ("logistic", "single")]
)
def test_training_and_your_line_are_judged_by_the_weighted_objective(model, method):
    points, choice = POINTS.changed(point_weights=WHOLE, held_out=np.arange(60) < 5), ModelChoice(model)
    best, run = finish(solve(points, choice)), Recording(points, choice, method)
    assert assess(points, choice, best.line).objective == pytest.approx(best.objective)
    assert run.fit(6000).objective == pytest.approx(best.objective, rel=2e-2 if method == "single" else 1e-7)
    if model == "logistic":
        assert run.step(3).loss == pytest.approx(run.fit(3).objective / WHOLE[5:].sum())
