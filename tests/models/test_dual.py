import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import seven_points
from margin_gui.core.geometry.reduced_hulls import reduced_hull
from margin_gui.core.points import Points
from margin_gui.core.scene import Document, Scene
from margin_gui.core.steps import finish
from margin_gui.files.scenes.scene_record import from_record, to_record
from margin_gui.models.fitting import solve
from margin_gui.models.multipliers import (
    alpha_bounds,
    class_means,
    fit_of_alpha,
    most_share,
    obstacle,
    set_alpha,
    your_alpha,
)
from margin_gui.models.registry import choose
from margin_gui.models.svm import duality

SEVEN = seven_points()


def overlapping(seed, n=24, weighted=False):
    random, y = np.random.default_rng(seed), np.resize([1, -1], n)
    X = random.normal(size=(n, 2)) + 0.7 * y[:, None]
    return Points.of(X.round() if seed % 2 else X, y, point_weights=random.integers(0, 4, n) if weighted else None)


@pytest.mark.parametrize("seed", range(12))
def test_a_reduced_hull_reaches_as_far_as_a_linear_programme(seed):
    random, X = np.random.default_rng(seed), overlapping(seed).X * [1, seed % 4 != 3]
    limits = random.integers(0, 4, len(X)) if seed % 3 else np.ones(len(X))
    limits = limits / limits.sum() * (1, 1.3, 4, 40)[seed // 3]
    corners = reduced_hull(X, limits)
    edges = np.roll(corners, -1, axis=0) - corners
    for way in [*random.normal(size=(8, 2)), *(edges @ [[0, -1], [1, 0]])[::4]]:
        best = linprog(-X @ way, A_eq=np.ones((1, len(X))), b_eq=[1], bounds=[(0, limit) for limit in limits])
        assert (corners @ way).max() == pytest.approx(-best.fun, abs=1e-7)
    following = np.roll(edges, -1, axis=0)
    assert (edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0] >= -1e-12).all()


def nearest(polygon, point):
    edges = np.roll(polygon, -1, axis=0) - polygon
    shares = (((point - polygon) * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-300)).clip(0, 1)
    return np.hypot(*(polygon + shares[:, None] * edges - point).T).min()


@pytest.mark.parametrize("seed", range(6))
def test_the_reduced_hulls_part_as_c_falls_and_their_closest_pair_gives_w(seed):
    points, distances = overlapping(seed, weighted=seed > 2), []
    for C in (10, 0.3, 0.02):
        fit = finish(solve(points, choose("soft", C=C)))
        limits, (u, v) = most_share(fit) * points.weights, class_means(fit)
        a, b = (reduced_hull(points.X[rows], limits[rows]) for rows in (points.positive, points.negative))
        distances.append(min(*(nearest(a, corner) for corner in b), *(nearest(b, corner) for corner in a)))
        assert math.dist(u, v) == pytest.approx(distances[-1])
        assert fit.w == pytest.approx(fit.alpha.sum() / 2 * (u - v))
    assert distances[0] < distances[2]


def test_the_other_class_follows_by_the_stated_rule():
    scene = set_alpha(SEVEN, 4, 1)
    assert scene.alpha == (0.25, 0.25, 0.25, 0.25, 1, 0, 0)
    scene = set_alpha(scene, 3, 1.25)
    assert scene.alpha == (0.25, 0.25, 0.25, 1.25, 2, 0, 0)
    soft = replace(SEVEN, choice=choose("soft", C=1), alpha=(0, 0, 0.25, 0.75, 1, 0, 0))
    assert set_alpha(soft, 5, 0.5).alpha == (0, 0, 0.5, 1, 1, 0.5, 0)
    assert set_alpha(soft, 0, 9).alpha == (1, 0, 0.25, 0.75, 1, 0.5, 0.5)
    full = replace(soft, alpha=(1, 1, 0.5, 0, 1, 1, 0.5))
    assert set_alpha(full, 3, 1).alpha == (1, 1, 0.5, 0.5, 1, 1, 1)


@pytest.mark.parametrize("seed", range(6))
def test_alpha_stays_feasible_and_below_the_optimum_under_any_edit(seed):
    random, scene = np.random.default_rng(seed), Scene(overlapping(seed, 10, seed > 2), choose("soft", C=1))
    changes = [
        lambda rows: edits.flip_labels(scene, rows),
        lambda rows: edits.delete_points(scene, rows),
        lambda rows: edits.add_points(scene, random.normal(size=(2, 2)), [1, -1]),
        lambda rows: edits.set_weights(scene, rows, random.integers(0, 3)),
        lambda rows: edits.hold_out(scene, 0.2, int(rows[0])),
        lambda rows: replace(scene, choice=choose("soft", C=random.choice([0.1, 1, 5]))),
    ]
    for _ in range(30):
        scene = random.choice(changes)(random.integers(len(scene.points), size=1))
        if obstacle(scene):
            continue
        for each in (scene, scene := set_alpha(scene, random.integers(len(scene.points)), random.uniform(0, 2))):
            alpha = your_alpha(each)
            assert ((alpha >= 0) & (alpha <= alpha_bounds(each.points, each.choice))).all()
            assert alpha @ each.points.y == pytest.approx(0, abs=1e-10)
        best, (primal, dual) = finish(solve(scene.points, scene.choice)), duality(fit_of_alpha(scene))
        assert best.objective is None or dual - 1e-9 <= best.objective <= primal + 1e-9


@pytest.mark.parametrize("seed", range(6))
def test_the_solvers_alpha_gives_the_solvers_line(seed):
    points, choice = overlapping(seed, weighted=seed > 2), choose("soft", C=(0.01, 1, 20)[seed % 3])
    best = finish(solve(points, choice))
    yours = fit_of_alpha(Scene(points, choice, alpha=tuple(best.alpha)))
    assert (*yours.w, yours.b) == pytest.approx((*best.w, best.b), abs=1e-9)


def test_alpha_is_saved_and_checked():
    scene = set_alpha(SEVEN, 4, 1 / 3)
    record = to_record(Document(scene))
    assert from_record(record).scene.alpha == scene.alpha
    for alpha in ((1.0,), (-1.0,) * 7, (math.inf,) * 7):
        record.alpha = alpha
        with pytest.raises(InputError, match="alpha must hold"):
            from_record(record)


def test_alpha_goes_when_the_scene_outgrows_it():
    scene = set_alpha(SEVEN, 4, 1)
    assert len(edits.add_points(scene, np.zeros((33, 2)), 1).alpha) == 40
    grown = edits.add_points(scene, np.zeros((34, 2)), 1)
    assert grown.alpha is edits.clear(scene).alpha is edits.add_class(scene).alpha is None
    assert "at most 40" in obstacle(grown)


@pytest.mark.parametrize("seed", range(6))
def test_no_other_b_has_less_slack(seed):
    scene = set_alpha(Scene(overlapping(seed, 9, seed > 2), choose("soft", C=1)), 0, 0.4)
    fit, (X, y, weights) = fit_of_alpha(scene), (scene.points.X, scene.points.y, scene.points.weights)
    slacks = [np.maximum(0, 1 - y * (X @ fit.w + b)) @ weights for b in (fit.b, *np.linspace(-4, 4, 801))]
    assert slacks[0] <= min(slacks) + 1e-12


def test_the_linear_nu_svm_bounds_each_share_by_two_over_nu_n():
    fit = finish(solve(overlapping(0), choose("nu", kernel="linear", nu=0.75)))
    assert most_share(fit) == pytest.approx(2 / (0.75 * 24))
