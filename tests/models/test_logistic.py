"""Logistic regression and the loss functions."""

import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import margin_gui
from margin_gui.models import losses
from tests.models.problems import (
    SEVEN_X,
    SEVEN_Y,
    SHAPES,
    assert_logistic_optimal,
    clarabel_weakly_separable,
    clouds,
    problem,
    stretched,
)


@pytest.mark.parametrize("shape", SHAPES)
def test_is_optimal_at_any_scale_offset_and_penalty(shape):
    for seed in range(60):
        plain, y = problem(shape, seed)
        X, C = stretched(plain, seed)
        assert_logistic_optimal(X, y, margin_gui.fit(X, y, "logistic", C=C), C)


@pytest.mark.parametrize("shape", SHAPES)
def test_has_a_finite_optimum_unless_a_line_separates_the_classes_weakly(shape):
    for seed in range(40):
        plain, y = problem(shape, seed)
        X, _ = stretched(plain, seed)
        fit = margin_gui.fit(X, y, "logistic", C=math.inf)
        if clarabel_weakly_separable(plain, y):
            assert fit.status == "no_finite_optimum"
        else:
            assert_logistic_optimal(X, y, fit, math.inf)


@pytest.mark.parametrize(("n", "C"), [(50, 0.1), (50, 100), (20_000, 1)])
def test_agrees_with_scikit_learn(n, C):
    X, y = clouds(n)
    fit, peer = margin_gui.fit(X, y, "logistic", C=C), LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
    assert fit.f == pytest.approx(peer.fit(X, y).decision_function(X), abs=1e-8)


@pytest.mark.parametrize("seed", [130, 170])
def test_classes_that_touch_on_axes_of_very_different_scales(seed):
    X, y = problem("grid_apart", seed)
    assert margin_gui.fit(X * [1e-10, 1e10], y, "logistic", C=1000).status == "optimal"


def test_a_class_too_rare_for_the_sample():
    X, y = clouds(20_000)
    y[2:] = -1
    assert_logistic_optimal(X, y, margin_gui.fit(X, y, "logistic"), 1)


@pytest.mark.parametrize("distance", [1e6, 1e12, 1e15])
def test_a_far_point_on_its_own_side_changes_nothing(distance):
    X, y = clouds(30)
    fit = margin_gui.fit([*X, [distance, distance]], [*y, 1], "logistic")
    assert fit.status == "optimal"
    assert fit.f[:30] == pytest.approx(margin_gui.fit(X, y, "logistic").f, abs=1e-9)


def test_w_is_exactly_zero_when_the_classes_share_their_mean():
    fit = margin_gui.fit([[0.1, 0.2], [0.7, 0.6], [0.4, 0.4]], [1, 1, -1], "logistic", C=math.inf)
    assert fit.w.tolist() == [0, 0]
    assert fit.b == pytest.approx(math.log(2))
    assert fit.objective == pytest.approx(-2 * math.log(2 / 3) - math.log(1 / 3))


def test_raising_c_turns_the_line_towards_the_svm():
    margins = [margin_gui.fit(SEVEN_X, SEVEN_Y, "logistic", C=C).margin for C in (10, 1e4, 1e12)]
    assert margins == sorted(margins)
    assert margins[-1] == pytest.approx(math.sqrt(0.5), rel=0.02)


def test_losses_at_known_values():
    margins = np.array([-1e300, -math.log(3), 0, 2, 1e300])
    assert losses.sigmoid(margins)[:3] == pytest.approx([0, 0.25, 0.5])
    assert losses.hinge_loss(margins) == pytest.approx([1e300, 1 + math.log(3), 1, 0, 0])
    assert losses.log_loss(margins) == pytest.approx([1e300, math.log(4), math.log(2), math.log1p(math.exp(-2)), 0])
    assert losses.zero_one_loss(margins).tolist() == [1, 1, 1, 0, 0]
    assert losses.squared_sigmoid_loss(margins)[[0, 1, 2, 4]] == pytest.approx([1, 9 / 16, 1 / 4, 0])
    assert losses.perceptron_loss(margins) == pytest.approx([1e300, math.log(3), 0, 0, 0])


def test_logit_undoes_the_sigmoid():
    f = np.linspace(-20, 15, 36)
    assert losses.logit(losses.sigmoid(f)) == pytest.approx(f, abs=1e-8)
    assert losses.logit(np.array([0.0, 1.0])).tolist() == [-math.inf, math.inf]
