"""The SVM with the polynomial kernel, solved as a linear SVM on the kernel's features."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.features import FeatureSpace, orthonormalise
from margin_gui.solvers.kernel.monomials import PolynomialKernel, staircase
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import Products, Solution, exponents

_LARGEST_FEATURE = 1e60


@dataclass(frozen=True, eq=False)
class Polynomial(Products):
    kernel: PolynomialKernel

    def terms(self, values: Floats) -> Floats:
        return self.kernel.powers(values)

    def similarities(self, X: Floats, point: Floats) -> Floats:
        return (self.kernel.gamma * (X @ point) + self.kernel.coef0) ** self.kernel.degree

    def expanded(self) -> dict[tuple[int, int], Fraction]:
        size = range(len(self.coefficients))
        across, up = (  # row k holds the coefficients of (x − centre)ᵏ
            np.array([[math.comb(k, i) * Fraction(-centre) ** max(k - i, 0) for i in size] for k in size])
            for centre in self.centre.tolist()
        )
        terms = across.T @ np.vectorize(Fraction, otypes=[object])(self.coefficients) @ up
        return {(i, j): terms[i, j] for i in size for j in size if terms[i, j] or i == j == 0}


def solve(X: Floats, y: Floats, costs: Floats, kernel: PolynomialKernel) -> Steps[Solution | None]:
    """None if C = ∞ and no polynomial of the kernel parts the classes. A step costs n·d + m·d² with d features."""
    # Both ends of the floats' range are in reach: K itself may overflow, and a hard margin's α may as K varies less.
    length, spread = float(np.abs(kernel.lifted(X)).max()), math.sqrt(kernel.gamma) * float(np.ptp(X, axis=0).max())
    limit, hard = _LARGEST_FEATURE ** (1 / kernel.degree), math.isinf(costs[0])
    if length > limit or (hard and spread < 1 / limit):
        raise FloatingPointError("the kernel's values are out of range")

    centre = X.mean(axis=0)
    i, j = exponents(kernel.degree)
    u, v = (X - centre).T
    monomials = (kernel.powers(u)[:, i] * kernel.powers(v)[:, j]).T
    # b absorbs every constant, so the monomials are used less their means. The first, which is 1, then drops out.
    means, sizes = monomials.mean(axis=1), np.linalg.norm(monomials, axis=1) * (i + j > 0)
    features = staircase(kernel.features(X, centre)[:, i, j], sizes)
    yield None
    Q, M = yield from orthonormalise(features @ (monomials - means[:, None]), np.abs(features) @ sizes)

    space, dual = FeatureSpace(Q, M, hard), Dual.of(y, costs)
    iterate, a = yield from space.minimise(dual)
    if space.is_hopeless(iterate, a):
        return None

    a = dual.snapped(a, math.inf)
    w = space.M @ iterate.weights
    coefficients = np.zeros((kernel.degree + 1, kernel.degree + 1))
    coefficients[i, j] = w @ features
    offset = float(coefficients[i, j] @ means)
    coefficients[0, 0] = -(coefficients[i, j][1:] @ means[1:])  # not less `offset`, which may dwarf it
    score = Polynomial(centre, coefficients, offset, kernel)
    norm, rounding = float(np.linalg.norm(w)), space.rounding(iterate)
    return Solution(score, iterate.b, a, iterate.f, norm, rounding, Q.T, space.is_stationary(iterate, a))
