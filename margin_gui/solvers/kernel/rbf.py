"""The SVM with the RBF kernel."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps, finish
from margin_gui.solvers.kernel import series
from margin_gui.solvers.kernel.candidate import Problem
from margin_gui.solvers.kernel.gaussian import Gaussian
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import WORST_ROUNDING, Score, Solution
from margin_gui.solvers.kernel.working_set import solve_dual


@dataclass(frozen=True, eq=False)
class Bumps(Score):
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
        return self.kernel.similarities(X, point)


def solve(X: Floats, y: Floats, costs: Floats, gamma: float) -> Steps[Solution]:
    """Sorts the points, so that those within the kernel's reach of one another are close in the arrays."""
    X = np.asfortranarray(X)  # by columns, which numpy reduces far quicker
    diameter_squared = float(np.square(np.ptp(X, axis=0)).sum())
    kernel = Gaussian(gamma, lowered=gamma * diameter_squared < 1)
    scale = min(max(gamma * diameter_squared, 1e-200), 1.0)  # of the kernel's entries
    axes = [0, 1] if _neighbours(X[:, 0], kernel.reach) <= _neighbours(X[:, 1], kernel.reach) else [1, 0]
    order = X[:, axes[0]].argsort()
    ordered = X.T[axes].take(order, axis=1).T
    trial = yield from solve_dual(Problem(kernel, ordered, Dual.of(y[order], costs[order]), scale))
    if trial.rounding > WORST_ROUNDING and (solution := (yield from series.solve(X, y, costs, gamma))):
        return solution

    a, f = np.empty(len(X)), np.empty(len(X))
    a[order], f[order] = trial.a, trial.f
    bumps = Bumps(kernel, axes, ordered[trial.a != 0], trial.a[trial.a != 0])
    norm = math.sqrt(max(float(trial.a @ trial.scores), 0.0))
    return Solution(bumps, trial.b, a, f, norm, trial.rounding)


def _neighbours(values: Floats, reach: float) -> int:
    """How many pairs are within reach along one axis. Sorting by the axis with fewer gives the narrower band."""
    ordered = np.sort(values)
    return int(ordered.searchsorted(ordered + reach, "right").sum())
