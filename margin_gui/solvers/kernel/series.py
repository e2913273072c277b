"""The SVM with a wide RBF kernel, where α is so large that Σ αᵢyᵢK(xᵢ, x) has no digits left.

With (u, v) = √(2γ) (x − centre), the series of exp gives K the features gᵢ(u) gⱼ(v), where gᵢ(u) = e^(−u²/2) uⁱ/√i!.
At a small γ they shrink fast, so those with i + j up to some degree are enough. Their weights are only about √Σα.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.features import FeatureSpace, orthonormalise
from margin_gui.solvers.kernel.gaussian import Gaussian
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import WORST_ROUNDING, Products, Solution, exponents

_MAX_FEATURES = 2145  # those up to degree 64
_MAX_ENTRIES = 650_000  # points times features
_MOST_ALPHA = 1e17  # beyond this Σ α, rounding in the features moves the optimum itself
_TRUNCATION = 1e-13  # the most that the terms left out may add to f at a point


@dataclass(frozen=True, eq=False)
class Series(Products):
    gamma: float

    def terms(self, values: Floats) -> Floats:
        u = math.sqrt(2 * self.gamma) * values
        ratios = np.divide.outer(u, np.sqrt(np.arange(1, len(self.coefficients))))
        return np.column_stack([np.exp(-u * u / 2), ratios]).cumprod(axis=1)

    def similarities(self, X: Floats, point: Floats) -> Floats:
        return Gaussian(self.gamma).similarities(X, point)


def solve(X: Floats, y: Floats, costs: Floats, gamma: float) -> Steps[Solution | None]:
    """None where the series is too long or the digits run out here too."""
    centre = (X.min(axis=0) + X.max(axis=0)) / 2
    radius_squared = 2 * gamma * float(np.square(X - centre).sum(axis=1).max())
    degree, most_alpha = _truncation(radius_squared, float(costs.sum()), min(_MAX_FEATURES, _MAX_ENTRIES // len(X)))
    if most_alpha * EPSILON < WORST_ROUNDING:  # plain sums reach as far
        return None

    series = Series(centre, np.zeros((degree + 1, degree + 1)), 0.0, gamma)
    i, j = exponents(degree)
    u, v = (X - centre).T
    values = (series.terms(u)[:, i] * series.terms(v)[:, j]).T
    means = values.mean(axis=1)  # b absorbs them
    Q, M = yield from orthonormalise(values - means[:, None], np.linalg.norm(values, axis=1))
    space = FeatureSpace(Q, M, math.isinf(costs[0]), most_alpha)
    dual = Dual.of(y, costs)
    iterate, a = yield from space.minimise(dual)
    if space.is_hopeless(iterate, a) or not space.is_stationary(iterate, a):
        return None

    w = space.M @ iterate.weights
    series.coefficients[i, j] = w
    a, b = dual.snapped(a, math.inf), iterate.b - float(w @ means)
    f = series.at(X) + b
    rounding = space.rounding(iterate) + 2 * EPSILON * (np.abs(w) @ np.abs(values)).max()
    rounding = float(max(rounding, dual.violations(a, f).max()))
    return Solution(series, b, a, f, float(np.linalg.norm(w)), rounding) if rounding <= WORST_ROUNDING / 2 else None


def _truncation(radius_squared: float, total_cost: float, most_features: int) -> tuple[int, float]:
    """The degree at which to end the series for points with u² + v² up to this, and the largest Σ α that it serves."""
    degree, tail = 0, radius_squared  # no entry of K loses more than `tail`
    while tail * min(total_cost, _MOST_ALPHA) > _TRUNCATION and math.comb(degree + 3, 2) <= most_features:
        degree += 1
        tail *= radius_squared / (degree + 1)
    return degree, _TRUNCATION / max(tail, _TRUNCATION / _MOST_ALPHA)
