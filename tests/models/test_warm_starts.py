"""A start, a table of kernel values or a low-rank factor may save time, and never changes the answer."""

import numpy as np
import pytest

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.models.fitting import solve
from margin_gui.models.model import WarmStart
from margin_gui.solvers.kernel import gram
from margin_gui.solvers.linear import newton


@pytest.mark.parametrize("size", [60, 700])
@pytest.mark.parametrize("gamma", [0.001, 0.3, 30])
@pytest.mark.parametrize("share", [0, 0.5, 1, 100])
def test_any_start_leads_to_the_same_fit(size, gamma, share):
    points, choice = generate("unbalanced", size), ModelChoice("kernel", {"C": 10, "gamma": gamma})
    cold = finish(solve(points, choice))
    warm = finish(solve(points, choice, WarmStart(np.full(size, 10.0 * share), {})))
    assert warm.status == cold.status == "optimal"
    assert warm.f == pytest.approx(cold.f, abs=1e-8)


@pytest.mark.parametrize(("shape", "classes"), [("unbalanced", None), ("moons", None), ("blobs", 3)])
def test_a_search_from_a_tiny_C_counts_the_errors_of_separate_fits(shape, classes):
    points = generate(shape, 90, classes=classes)
    X, y, weights = points.X, points.y, np.resize([1, 0, 2.5, 1], 90)
    grid = {"C": [0.003, 0.03, 0.3, 3, 300], "gamma": [0.05, 5]}
    search = margin_gui.cross_validate(X, y, "kernel", folds=3, weights=weights, **grid)
    for *cell, fold in np.ndindex(search.fold_errors.shape):
        seen = search.folds != fold
        fit = margin_gui.fit(X[seen], y[seen], weights=weights[seen], **search.options(cell))
        assert search.fold_errors[*cell, fold] == np.mean(fit.predict(X[~seen]) != y[~seen])


@pytest.mark.parametrize("size", [150, 900])
@pytest.mark.parametrize("gamma", [0.3, 30])
def test_a_table_gives_the_sums_of_the_kernel(size, gamma):
    random = np.random.default_rng(0)
    table, _, X = finish(gram.Layout.of(random.normal(size=(size, 2)), gamma).tabulated())
    K = np.exp(-gamma * np.square(X[:, None, :2] - X[:, :2]).sum(axis=2))
    weights, some, every = random.normal(size=size) * (random.random(size) < 0.6), slice(5, None, 3), slice(None)
    for centres, places in ((every, every), (some, every), (every, some), (some, some)):
        sums = finish(table.sums(X[centres], weights[centres], X[places]))
        assert sums == pytest.approx(weights[centres] @ K[centres, places], abs=1e-12)


@pytest.mark.parametrize("scale", [0.4, 1])
def test_a_wide_kernel_is_solved_without_room_for_its_matrix(monkeypatch, scale):
    random = np.random.default_rng(0)
    X, scores = np.sort(random.uniform(0, 4, (1000, 2)), axis=0), random.normal(size=1000)
    K = np.exp(-0.01 * np.square(X[:, None] - X).sum(axis=2)) - (scale < 1)
    monkeypatch.setattr(gram, "_MAX_ENTRIES", 100_000)
    a, b = finish(gram.Gram(0.01, scale=scale).solver(X, np.full(1000, 0.01), once=False))(scores, 3.0)
    assert a.sum() == pytest.approx(3.0)
    assert np.linalg.norm(K @ a + 0.01 * a + b - scores) < 0.1 * np.linalg.norm(0.01 * a)


@pytest.mark.parametrize(("shape", "size"), [("moons", 100), ("blobs", 100), ("blobs", 5000)])
def test_careful_newton_steps_take_over_from_bold_ones(monkeypatch, shape, size):
    points = generate(shape, size)
    bold = margin_gui.fit(points.X, points.y, "logistic")
    monkeypatch.setattr(newton, "_MAX_BOLD_STEPS", 1)
    careful = margin_gui.fit(points.X, points.y, "logistic")
    assert careful.status == bold.status == "optimal"
    assert careful.w == pytest.approx(bold.w, abs=1e-9)
