"""Seeded problems for the linear solvers, and checks on their answers that share no code with them."""

import math

import clarabel
import numpy as np
from scipy import sparse

EPSILON = np.finfo(float).eps
SEVEN_X = np.array([[1, 1], [2, 1], [3, 1], [4, 1], [5, 2], [3, 4], [5, 5]], float)
SEVEN_Y = np.array([-1, -1, -1, -1, 1, 1, 1], float)
SHAPES = ("clouds", "apart", "grid", "grid_apart", "decimals", "copies", "collinear", "noise", "lopsided")


def problem(shape, seed, n=None):
    """Points of about unit size, of both classes."""
    random = np.random.default_rng(seed)
    n = n or int(random.choice([2, 3, 5, 8, 20, 60]))
    y = np.where(random.random(n) < (0.05 if shape == "lopsided" else 0.5), 1.0, -1.0)
    y[:2] = 1, -1
    shift = {"apart": 4, "grid_apart": 3, "noise": 0}.get(shape, 1)
    X = random.normal(size=(n, 2)) + shift * y[:, None] * random.normal(size=2)
    if shape in ("grid", "grid_apart"):
        X = np.round(X)
    elif shape == "decimals":
        X = np.round(X) * 0.1 + 0.7
    elif shape == "copies":
        X = X[random.integers(max(n // 3, 2), size=n)]
    elif shape == "collinear":
        X = np.outer(np.round(2 * X[:, 0]), random.integers(-2, 3, size=2)) + random.integers(-3, 4, size=2)
    return X, y


def stretched(X, seed):
    """The points at a scale from 1e-6 to 1e6 for each axis, or at an offset up to 1e9; and a C from 1e-4 to 1e6."""
    random = np.random.default_rng(seed)
    C = 10.0 ** random.integers(-4, 7)
    if seed % 3 == 0:
        return X * 100 + 10.0 ** random.integers(3, 10) * random.uniform(-1, 1, 2), C
    return X * 10.0 ** random.integers(-6, 7, size=seed % 3), C


def clouds(n, seed=0):
    """Two overlapping clouds."""
    y = np.resize([1.0, -1.0], n)
    return np.random.default_rng(seed).normal(size=(n, 2)) + 0.6 * y[:, None], y


def assert_svm_optimal(X, y, fit, C=math.inf):
    """The Karush–Kuhn–Tucker conditions, each to within the rounding of its own terms."""
    assert fit.status == "optimal"
    alpha, margins, centred = fit.alpha, y * fit.f, X - X[0]
    assert alpha.min() >= 0 and alpha.max() <= C
    assert abs(alpha @ y) <= 1e-10 * alpha.sum()
    assert (np.abs((alpha * y) @ centred - fit.w) <= alpha @ (1e-10 * np.abs(centred) + 8 * EPSILON * np.abs(X))).all()
    tolerance = 1e-9 + 64 * EPSILON * np.abs(fit.w) @ np.abs(X).max(axis=0)
    assert np.abs(X @ fit.w + fit.b - fit.f).max() <= tolerance
    assert (margins[alpha < C] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    assert set(np.flatnonzero((alpha > 0) & (alpha < C))) <= set(fit.touching)


def assert_logistic_optimal(X, y, fit, C):
    """The gradient vanishes, to within the rounding of its terms."""
    assert fit.status == "optimal"
    miss, centred = np.exp(-np.logaddexp(0, y * fit.f)), X - X[0]
    assert abs(miss @ y) <= 1e-8 * miss.sum()
    sizes = miss @ (1e-8 * np.abs(centred) + 256 * EPSILON * np.abs(X).max(axis=0)) + 1e-8 * fit.line.norm / C
    assert (np.abs((miss * y) @ centred - fit.w / C) <= sizes).all()
    assert np.abs(X @ fit.w + fit.b - fit.f).max() <= 1e-9 + 64 * EPSILON * np.abs(fit.w) @ np.abs(X).max(axis=0)


def clarabel_minimum(quadratic, linear, rows, limits, equalities=0):
    """min ½ Σ quadratic·v² + linear·v with rows·v ≤ limits, the first rows with equality. None if infeasible."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(equalities), clarabel.NonnegativeConeT(len(limits) - equalities)]
    P, A = sparse.csc_matrix(np.diag(quadratic)), sparse.csc_matrix(rows)
    solution = clarabel.DefaultSolver(P, np.asarray(linear, float), A, limits, cones, settings).solve()
    return None if "Infeasible" in str(solution.status) else solution.obj_val


def signed_rows(X, y):
    return np.column_stack([X, np.ones(len(y))]) * y[:, None]


def clarabel_svm_objective(X, y, C=math.inf):
    n, signed = len(y), signed_rows(X, y)
    if math.isinf(C):
        return clarabel_minimum([1.0, 1, 0], np.zeros(3), -signed, -np.ones(n))
    rows = np.block([[-signed, -np.eye(n)], [np.zeros((n, 3)), -np.eye(n)]])
    return clarabel_minimum(
        np.r_[1, 1, np.zeros(n + 1)], np.r_[0, 0, 0, np.full(n, C)], rows, np.r_[-np.ones(n), np.zeros(n)]
    )


def clarabel_weakly_separable(X, y):
    """The largest Σ γ̂ with every γ̂ in [0, 1] is 0, or else at least 1."""
    n, signed = len(y), signed_rows(X, y)
    rows, limits = np.vstack([-signed, signed]), np.r_[np.zeros(n), np.ones(n)]
    return clarabel_minimum(np.zeros(3), -signed.sum(axis=0), rows, limits) < -0.5


def clarabel_alpha_range(X, y, fit, C):
    """How far a random mix of the α can move while w stays as it is, with the copies of a point taken together."""
    table, group = np.unique(np.column_stack([X, y])[fit.touching], axis=0, return_inverse=True)
    if not len(table):
        return 0.0
    alpha, bounds = np.bincount(group, fit.alpha[fit.touching]), np.bincount(group) * min(C, 1e6)
    identity, mix = np.eye(len(table)), np.random.default_rng(0).normal(size=len(table))
    rows = np.vstack([signed_rows(table[:, :2], table[:, 2]).T, -identity, identity])
    limits = np.r_[0, 0, 0, alpha, np.minimum(bounds - alpha, 10 * fit.alpha.max())] / fit.alpha.max()
    ends = [clarabel_minimum(np.zeros(len(table)), sign * mix, rows, limits, equalities=3) for sign in (1, -1)]
    return -sum(ends)
