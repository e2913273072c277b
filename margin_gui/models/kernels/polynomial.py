"""The SVM with the polynomial kernel, solved as a linear SVM on the kernel's features."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.features import FeatureSpace, orthonormalise
from margin_gui.models.kernels.monomials import PolynomialKernel
from margin_gui.models.kernels.proximal import Dual
from margin_gui.models.kernels.solution import Products, Solution

_LARGEST_FEATURE = 1e60


@dataclass(frozen=True, eq=False)
class Polynomial(Products):
    kernel: PolynomialKernel

    def terms(self, values: Floats) -> Floats:
        return self.kernel.powers(values)

    def similarities(self, X: Floats, point: Floats) -> Floats:
        return (self.kernel.gamma * (X @ point) + self.kernel.coef0) ** self.kernel.degree


def solve(X: Floats, y: Floats, costs: Floats, kernel: PolynomialKernel) -> Steps[Solution | None]:
    """None if C = ∞ and no polynomial of the kernel parts the classes. A step costs n·d + m·d² with d features."""
    # Both ends of the floats' range are in reach: K itself may overflow, and a hard margin's α may as K varies less.
    length, spread = float(np.abs(kernel.lifted(X)).max()), math.sqrt(kernel.gamma) * float(np.ptp(X, axis=0).max())
    limit, hard = _LARGEST_FEATURE ** (1 / kernel.degree), math.isinf(costs[0])
    if length > limit or (hard and spread < 1 / limit):
        raise FloatingPointError("the kernel's values are out of range")

    centre = X.mean(axis=0)
    features = kernel.features(X, centre)
    # b absorbs every constant, so the features are used less their means.
    at_centre = features[:, 0, 0].copy()
    features[:, 0, 0] = 0
    i, j = np.abs(features).max(axis=0).nonzero()
    monomials = (kernel.powers(X[:, 0] - centre[0])[:, i] * kernel.powers(X[:, 1] - centre[1])[:, j]).T
    values = features[:, i, j] @ monomials
    features[:, 0, 0] = -values.mean(axis=1)
    values += features[:, 0, :1]
    yield None
    Q, M = yield from orthonormalise(values, np.abs(features[:, i, j]) @ np.linalg.norm(monomials, axis=1))

    space, dual = FeatureSpace(Q, M, hard), Dual.of(y, costs)
    iterate, a = yield from space.minimise(dual)
    if space.is_hopeless(iterate, a):
        return None

    a = dual.snapped(a, math.inf)
    w = space.M @ iterate.weights
    score = Polynomial(centre, np.tensordot(w, features, 1), float(w @ (at_centre - features[:, 0, 0])), kernel)
    norm, rounding = float(np.linalg.norm(w)), space.rounding(iterate)
    return Solution(score, iterate.b, a, iterate.f, norm, rounding, Q.T, space.is_stationary(iterate, a))
