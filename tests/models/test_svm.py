"""The hard and the soft margin."""

import math
from dataclasses import replace

import numpy as np
import pytest

import margin_gui
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.steps import finish
from margin_gui.models.fitting import assess, solve
from margin_gui.models.registry import choose
from margin_gui.models.svm import checked_answer, duality
from tests.models.problems import (
    SEVEN_X,
    SEVEN_Y,
    SHAPES,
    assert_svm_optimal,
    clarabel_alpha_range,
    clarabel_svm_objective,
    clouds,
    problem,
    stretched,
)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("C", [0.01, 1, 100, math.inf])
def test_agrees_with_clarabel(shape, C):
    for seed in range(12):
        X, y = problem(shape, seed)
        fit, best = margin_gui.fit(X, y, "soft", C=C), clarabel_svm_objective(X, y, C)
        if best is None:
            assert fit.status == "not_separable"
            continue
        assert_svm_optimal(X, y, fit, C)
        assert fit.objective == pytest.approx(best, rel=1e-5)
        assert fit.alpha_is_unique == (clarabel_alpha_range(X, y, fit, C) < 1e-6)
        assert abs(duality(fit).gap) <= 1e-10 * best


@pytest.mark.parametrize("shape", SHAPES)
def test_is_optimal_at_any_scale_offset_and_penalty(shape):
    for seed in range(60):
        plain, y = problem(shape, seed)
        X, C = stretched(plain, seed)
        assert_svm_optimal(X, y, margin_gui.fit(X, y, "soft", C=C), C)
        hard = margin_gui.fit(X, y, "hard")
        assert hard.status == margin_gui.fit(plain, y, "hard").status
        if hard.status != "not_separable":
            assert_svm_optimal(X, y, hard)


@pytest.mark.parametrize("shape", SHAPES)
def test_w_is_the_sum_of_its_terms_on_each_axis_however_they_differ(shape):
    for seed in range(10):
        plain, y = problem(shape, seed)
        for X in (plain * [1e-10, 1e10], np.vstack([plain[:-1], [1e9, 3]])):
            assert_svm_optimal(X, y, margin_gui.fit(X, y, "soft"), 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_many_points_are_solved_as_exactly_as_few(shape):
    X, y = problem(shape, 1, n=12_000)
    assert_svm_optimal(X, y, margin_gui.fit(X, y, "soft", C=3), 3)


@pytest.mark.parametrize("model", ["hard", "soft"])
@pytest.mark.parametrize("scale", [1, 0.1, 0.3, 1e-3])
def test_touching_is_not_supporting_even_in_decimals(model, scale):
    options = {"C": 10 / scale**2} if model == "soft" else {}
    fit = margin_gui.fit(SEVEN_X * scale, SEVEN_Y, model, **options)
    assert fit.support.tolist() == [3, 4]
    assert fit.touching.tolist() == [3, 4, 5]
    assert fit.alpha_is_unique


def test_a_tiny_alpha_is_kept_where_it_matters():
    X = np.array([[1, 1], [2, -2], [1, -1], [0, 0], [1, -1]]) * 1e6
    y = np.array([1, 1, -1, -1, 1.0])
    fit = margin_gui.fit(X, y, "soft", C=10)
    assert_svm_optimal(X, y, fit, 10)
    assert 0 < fit.alpha[3] < 1e-11


def test_says_when_b_is_not_unique():
    fit = margin_gui.fit([[2, 0], [0, 0]], [1, -1], "soft", C=0.1)
    assert fit.b_interval == pytest.approx((-1, 0.6))
    assert fit.at_bound.tolist() == [0, 1]
    assert margin_gui.fit([[2, 0], [0, 0]], [1, -1], "soft", C=1).b_interval is None


def test_copies_at_the_margin_share_alpha():
    fit = margin_gui.fit([[2, 0]] * 3 + [[0, 0]], [1, 1, 1, -1], "soft", C=0.3)
    assert fit.alpha == pytest.approx([0.1, 0.1, 0.1, 0.3])
    assert fit.at_bound.tolist() == [3]


@pytest.mark.parametrize("C", [1e-4, 1, 1e6])
def test_w_is_exactly_zero_for_xor_in_decimals(C):
    fit = margin_gui.fit([[0.1, 0.2], [0.7, 0.6], [0.3, 0.7], [0.5, 0.1]], [1, 1, -1, -1], "soft", C=C)
    assert (fit.status, fit.line, fit.margin) == ("optimal", Line(0, 0, 0), None)


def test_hulls_that_miss_by_rounding_alone_are_not_separable():
    assert margin_gui.fit([[0.1, 0.3], [0.3, 0.9], [0.2, 0.6]], [1, 1, -1], "hard").status == "not_separable"
    assert margin_gui.fit([[0.1, 0.3], [0.3, 0.9], [0.2, 0.6 + 1e-12]], [1, 1, -1], "hard").status == "optimal"


@pytest.mark.parametrize(
    ("w", "alpha"),
    [([1, 1], [0, 0, 0, 2, 2, 0, 0]), ([1, 1], [0, 0, 0, 1, 0, 0, 0]), ([1, 0.5], [0, 0, 0.5, 0, 0.5, 0, 0])],
)
def test_a_wrong_answer_is_not_called_optimal(w, alpha):
    points = Points.of(SEVEN_X, SEVEN_Y)
    fit = finish(checked_answer(points, np.array(w, float), np.array(alpha, float), math.inf))
    assert fit.status == "stopped" and fit.reason


def test_held_out_points_have_no_say():
    points = Points.of([*SEVEN_X, [5, 5]], [*SEVEN_Y, -1], [False] * 7 + [True])
    fit = finish(solve(points, choose("soft", C=5)))
    assert fit.line == Line(1, 1, -6)
    assert duality(fit) == pytest.approx((1, 1))


def test_a_given_line_gets_an_objective():
    points = Points.of(SEVEN_X, SEVEN_Y)
    assert assess(points, choose("soft", C=2), Line(1, 2, -6)).objective == 2.5 + 2 * 1
    assert assess(points, choose("soft", C="inf"), Line(4, 7, -28)).objective == pytest.approx(32.5)
    assert assess(points, choose("soft", C="inf"), Line(1, 2, -6)).objective == math.inf


def test_the_duality_gap_opens_away_from_the_optimum():
    fit = margin_gui.fit(*clouds(30), "soft")
    assert duality(fit).gap == 0
    assert duality(replace(fit, f=fit.f + 0.5)).gap > 0.1
    assert duality(margin_gui.fit(*clouds(30), "logistic")) is None
