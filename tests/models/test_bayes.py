import math

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

import margin_gui
from margin_gui.core.generators import GENERATORS, generate

AWKWARD = {
    "a class of one point": ([[0, 0], [1, 2], [3, 1], [5, 5]], [-1, -1, -1, 1]),
    "a constant column": ([[0, 7], [1, 7], [3, 7], [5, 7], [6, 7]], [-1, -1, 1, 1, 1]),
    "a column constant in one class": ([[0, 1], [1, 1], [3, 2], [5, 4]], [-1, -1, 1, 1]),
    "age and salary": ([[45, 3e4], [50, 9e4], [30, 12e4], [22, 2e4], [25, 8e4]], [1, 1, 1, -1, -1]),
}
DATA = {id: (generate(id).X, generate(id).y) for id in GENERATORS} | AWKWARD


@pytest.mark.parametrize("name", DATA)
def test_it_agrees_with_scikit_learn(name):
    X, y = map(np.array, DATA[name])
    fit, peer = margin_gui.fit(X, y, model="bayes"), GaussianNB(var_smoothing=0).fit(X, y)
    peer.var_ += 1e-9 * np.where(np.ptp(X, axis=0) > 0, X.var(axis=0), 1)
    assert fit.status == "optimal"
    assert fit.classifier.priors == pytest.approx(peer.class_prior_[::-1])
    assert fit.classifier.means == pytest.approx(peer.theta_[::-1])
    assert fit.classifier.variances == pytest.approx(peer.var_[::-1], rel=1e-9, abs=0)
    assert fit.f == pytest.approx(peer.predict_joint_log_proba(X) @ [-1, 1], rel=1e-9, abs=1e-9)
    assert fit.errors == np.count_nonzero(peer.predict(X) != y)


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("units", [(1e6, 1e-4), (1e-9, 1), (3, 1e9)])
def test_the_units_of_either_coordinate_change_nothing(name, units):
    X, y = map(np.array, DATA[name])
    assert margin_gui.fit(X * units, y, "bayes").f == pytest.approx(margin_gui.fit(X, y, "bayes").f, rel=1e-6)


def test_a_small_coordinate_is_not_swamped_by_a_large_one():
    random, y = np.random.default_rng(0), np.resize([1, -1], 40)
    prices, rates = random.normal(5e5, 2e5, 40), random.normal(0.04 + 0.01 * y, 0.002)
    assert margin_gui.fit(np.column_stack([prices, rates]), y, "bayes").errors == 0


def test_bayes_rule_worked_by_hand():
    # Class +1 has mean (1, 1) and variances 1; class −1 has mean (4, 0) and variances 4.
    fit = margin_gui.fit([[0, 0], [2, 2], [2, -2], [6, 2]], [1, 1, -1, -1], model="bayes")
    expected = np.array([[-0.5, -0.5], [-0.5 - math.log(2), -math.log(2)]]) - math.log(math.tau) / 2
    assert fit.classifier.log_densities((2, 0)) == pytest.approx(expected)
    assert fit.classifier.log_joint((2, 0)) == pytest.approx(expected.sum(axis=1) - math.log(2))
    assert fit.decision([(2, 0)]) == pytest.approx([math.log(4) - 0.5])
    assert (fit.w, fit.b, fit.margin, fit.alpha) == (None, None, None, None)


def test_the_priors_decide_where_all_points_coincide():
    fit = margin_gui.fit([[0.1, 0.7]] * 4, [1, 1, 1, -1], model="bayes")
    assert fit.decision([(0.1, 0.7), (50, -3)]) == pytest.approx([math.log(3)] * 2)


def test_a_constant_column_says_nothing_however_far_away():
    fit = margin_gui.fit(*AWKWARD["a constant column"], model="bayes")
    on, off = fit.decision([(2, 7), (2, 1e6)])
    assert on == off


def test_the_grid_is_the_decision_at_its_nodes():
    fit = margin_gui.fit(*DATA["circles"], model="bayes")
    xs, ys = np.linspace(-4, 4, 7), np.linspace(-1, 3, 5)
    assert fit.decision_grid(xs, ys).ravel() == pytest.approx(fit.decision([(x, y) for y in ys for x in xs]))
