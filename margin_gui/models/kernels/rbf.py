"""The SVM with the RBF kernel. Its feature space has no end, so w is held as a weight for each point."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.steps import Steps, finish
from margin_gui.models.kernels import systems
from margin_gui.models.kernels.gaussian import Gaussian
from margin_gui.models.kernels.proximal import Dual, Iterate, minimise
from margin_gui.models.kernels.solution import WORST_ROUNDING, Solution

_STORED_SIZE = 500  # up to here, all of K is computed once
_SAMPLED_SIZE = 250  # above here, the answer for a sample gives the start
_THINNING = 4
_SAMPLE_TOLERANCE = 0.05


@dataclass(frozen=True, eq=False)
class Bumps:
    """A Gaussian bump on each support vector."""

    kernel: Gaussian
    axes: list[int]  # the order of the coordinates in `centres`, which are sorted by the first
    centres: Floats
    weights: Floats
    offset: float = 0.0

    def at(self, X: Floats) -> Floats:
        order = X[:, self.axes[0]].argsort()
        f = np.empty(len(X))
        f[order] = finish(self.kernel.sums(self.centres, self.weights, X[order][:, self.axes]))
        return f

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.kernel.grid_sums(self.centres[:, self.axes], self.weights, xs, ys)

    def similarities(self, X: Floats, point: Floats) -> Floats:
        return Gaussian(self.kernel.gamma).matrix(point[None], X)[0]


class _Space:
    """w = Σ weightᵢ φ(xᵢ), for points that are sorted by their first coordinate."""

    def __init__(self, kernel: Gaussian, X: Floats, scale: float) -> None:
        self.kernel, self.X, self.scale = kernel, np.asfortranarray(X), scale
        self._K = kernel.matrix(X, X) if len(X) <= _STORED_SIZE else None
        # Few points reach or leave a bound in one step, so the bound points' part of f is kept up to date.
        self._bound, self._bound_f = np.zeros(len(X)), np.zeros(len(X))

    def scores(self, weights: Floats) -> Steps[Floats]:
        """K times `weights`."""
        if self._K is not None:
            return self._K @ weights
        rows = weights.nonzero()[0]
        return (yield from self.kernel.sums(self.X[rows], weights[rows], self.X))

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        bound = a.copy()
        bound[free] = 0
        self._bound_f += yield from self.scores(bound - self._bound)
        self._bound = bound

        wanted = (now.f - now.b + epsilon * a - self._bound_f)[free]
        weights = np.zeros(len(a))
        if self._K is not None:
            weights[free], b = systems.solve_dense(self._K[free][:, free], epsilon, wanted, -bound.sum())
        else:
            weights[free], b = yield from systems.solve(self.kernel, self.X[free], epsilon, wanted, -bound.sum())
        b += now.b
        f = (yield from self.scores(weights)) + self._bound_f + b
        weights += bound
        step_squared = float((weights - now.weights) @ (f - now.f))
        return Iterate(weights, b, f), weights, max(step_squared, 0.0)

    def rounding(self, iterate: Iterate) -> float:
        return 2 * EPSILON * (self.scale * float(np.abs(iterate.weights).sum()) + abs(iterate.b) + 1)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        return self.scale * float(np.abs(iterate.weights - a).sum()) <= self.rounding(iterate)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        return self.rounding(iterate) > WORST_ROUNDING


def solve(X: Floats, y: Floats, costs: Floats, gamma: float) -> Steps[Solution]:
    """A Newton step with m free points costs n·m kernel entries and one system of size m."""
    diameter_squared = float(np.square(np.ptp(X, axis=0)).sum())
    kernel = Gaussian(gamma, lowered=gamma * diameter_squared < 1)
    scale = min(max(gamma * diameter_squared, 1e-200), 1.0)  # of the kernel's entries
    axes = [0, 1] if _neighbours(X[:, 0], kernel.reach) <= _neighbours(X[:, 1], kernel.reach) else [1, 0]
    order = X[:, axes[0]].argsort()
    space = _Space(kernel, X[order][:, axes], scale)
    iterate, a = yield from _from_coarse_to_fine(space, y[order], costs[order], tolerance=0.0)

    # The scores are summed afresh, so that the check of optimality trusts nothing that was kept along the way.
    rounding = space.rounding(iterate)
    a = Dual.of(y[order], costs[order]).snapped(a, rounding / scale)
    scores = yield from space.scores(a)
    bumps = Bumps(kernel, axes, space.X[a != 0], a[a != 0])
    norm = math.sqrt(max(float(a @ scores), 0.0))
    back = order.argsort()
    return Solution(bumps, iterate.b, a[back], scores[back] + iterate.b, norm, rounding)


def _neighbours(values: Floats, reach: float) -> int:
    """How many pairs are within reach along one axis. Sorting by the axis with fewer gives the narrower band."""
    ordered = np.sort(values)
    return int(ordered.searchsorted(ordered + reach, "right").sum())


def _from_coarse_to_fine(space: _Space, y: Floats, costs: Floats, tolerance: float) -> Steps[tuple[Iterate, Floats]]:
    """From f = 0 every point is free at first. From a sample's answer, only those near the margins are."""
    start = Iterate(np.zeros(len(y)), 0.0, np.zeros(len(y)))
    epsilon = max(0.1 * space.scale, 1 / costs.min())
    if len(y) > _SAMPLED_SIZE:
        rows, thinned = _sample(y, costs)
        coarse = _Space(space.kernel, space.X[rows], space.scale)
        rough, a = yield from _from_coarse_to_fine(coarse, y[rows], thinned, _SAMPLE_TOLERANCE)
        start.weights[rows] = rough.weights
        start = Iterate(start.weights, rough.b, (yield from space.scores(start.weights)) + rough.b)
        epsilon = 0.3 / min(float(np.abs(a).max()), costs.min())
    return (yield from minimise(space, Dual.of(y, costs), start, epsilon, tolerance))


def _sample(y: Floats, costs: Floats) -> tuple[Rows, Floats]:
    """Every fourth point of each class, each bearing the costs of those that it stands for."""
    borne = np.zeros(len(y))
    for label in (1, -1):
        rows = np.flatnonzero(y == label)
        borne[rows[::_THINNING]] = np.add.reduceat(costs[rows], np.arange(0, len(rows), _THINNING))
    return borne.nonzero()[0], borne[borne > 0]
