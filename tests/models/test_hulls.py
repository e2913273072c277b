"""Convex hulls, their overlap and their closest pair."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull

import margin_gui
from margin_gui.core.geometry.hulls import closest_pair, convex_hull, hull_overlap
from margin_gui.core.points import Points
from tests.models.problems import SEVEN_X, SEVEN_Y, problem

SQUARE = [[0, 0], [2, 0], [2, 2], [0, 2]]


def hull(X):
    X = np.array(X, float).reshape(-1, 2)
    return X[convex_hull(X)]


@pytest.mark.parametrize(
    ("X", "corners"),
    [
        ([], []),
        ([[1, 2]] * 3, [[1, 2]]),
        ([[3, 3], [1, 1], [2, 2], [3, 3]], [[1, 1], [3, 3]]),
        ([[0, 2], [0, 0], [0, 1]] * 1000, [[0, 0], [0, 2]]),
        ([[1, 1], [2, 2], [1, 0], [2, 1], *SQUARE], SQUARE),
    ],
)
def test_degenerate_hulls(X, corners):
    assert hull(X).tolist() == corners


@pytest.mark.parametrize("shape", ["clouds", "grid", "copies"])
@pytest.mark.parametrize("n", [30, 5000])
def test_hull_agrees_with_qhull(shape, n):
    X, _ = problem(shape, 0, n)
    expected = X[ConvexHull(X).vertices].tolist()
    start = expected.index(min(expected))
    assert hull(X).tolist() == expected[start:] + expected[:start]


@pytest.mark.parametrize(
    ("other", "shared"),
    [
        ([[1, 1], [3, 1], [3, 3], [1, 3]], [[1, 1], [2, 1], [2, 2], [1, 2]]),
        ([[2, 1], [3, 1], [3, 3], [2, 3]], [[2, 1], [2, 2]]),
        ([[1, 3], [3, 1], [3, 3]], [[2, 2]]),
        ([[1, -1], [1, 5]], [[1, 0], [1, 2]]),
        ([[-1, 0], [3, 2]], [[0, 0.5], [2, 1.5]]),
        ([[1, 1]], [[1, 1]]),
        ([[3, 3], [4, 3]], []),
        ([], []),
    ],
)
def test_overlap_with_a_square(other, shared):
    assert hull_overlap(hull(SQUARE), hull(other)).tolist() == shared
    assert hull_overlap(hull(other), hull(SQUARE)).tolist() == shared


@pytest.mark.parametrize("shape", ["clouds", "grid", "decimals", "collinear", "copies"])
def test_hulls_either_overlap_or_have_a_closest_pair(shape):
    for seed in range(40):
        X, y = problem(shape, seed)
        hulls = hull(X[y > 0]), hull(X[y < 0])
        shared, pair = hull_overlap(*hulls), closest_pair(Points.of(X, y))
        assert (pair is None) == (len(shared) > 0)
        if pair is not None:
            assert np.linalg.norm(pair[0] - pair[1]) == pytest.approx(margin_gui.fit(X, y, "hard").gap)
        elif len(shared) > 2 and shape == "clouds":
            probes = np.random.default_rng(seed).normal(size=(300, 2))
            assert (inside(shared, probes) == (inside(hulls[0], probes) & inside(hulls[1], probes))).all()


def inside(polygon, probes):
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, probes[:, None] - polygon
    return (edges[:, 0] * offsets[..., 1] >= edges[:, 1] * offsets[..., 0]).all(axis=1)


def test_closest_pair():
    assert np.array(closest_pair(Points.of(SEVEN_X, SEVEN_Y))).tolist() == [[5, 2], [4, 1]]
    assert np.array(closest_pair(Points.of([[3, 1], [3, -1], [1, 0]], [1, 1, -1]))).tolist() == [[3, 0], [1, 0]]
    assert closest_pair(Points.of([[3, 1]], [1])) is None
