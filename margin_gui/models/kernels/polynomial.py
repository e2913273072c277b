"""The SVM with the polynomial kernel, solved as a linear SVM on the kernel's features."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask, Rows
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.blocks import slices
from margin_gui.models.kernels.monomials import PolynomialKernel, orthonormalise
from margin_gui.models.kernels.proximal import Dual, Iterate, minimise
from margin_gui.models.kernels.solution import Solution

_LARGEST_FEATURE = 1e60
_BLOCK = 1024
_DAMPING = 1e-13
_STATIONARY = 1e-9
_HULLS_MEET = 1e-12
_DEPENDENT = 1e-10


@dataclass(frozen=True, eq=False)
class Polynomial:
    """Σ coefficients[i, j] uⁱvʲ, with (u, v) = x − centre."""

    kernel: PolynomialKernel
    centre: Floats
    coefficients: Floats
    offset: float

    def at(self, X: Floats) -> Floats:
        u, v = (X - self.centre).T
        return np.einsum("ij,ij->i", self.kernel.powers(u) @ self.coefficients, self.kernel.powers(v))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        across, up = self.kernel.powers(xs - self.centre[0]), self.kernel.powers(ys - self.centre[1])
        return up @ (across @ self.coefficients).T

    def similarities(self, X: Floats, point: Floats) -> Floats:
        return (self.kernel.gamma * (X @ point) + self.kernel.coef0) ** self.kernel.degree


class _Space:
    """f = θ·Q + b for orthonormal rows Q, and w = Mθ. However the features' sizes differ, that stays within M."""

    def __init__(self, Q: Floats, M: Floats, hard: bool) -> None:
        self.design = np.vstack([Q, np.full(Q.shape[1], Q.shape[1] ** -0.5)]).T  # the last column carries b
        self.M = np.column_stack([M, np.zeros(len(M))])
        self._peaks = np.abs(self.design).max(axis=0)
        self._hard = hard

    def minimise(self, dual: Dual) -> Steps[tuple[Iterate, Floats]]:
        n, unknowns = self.design.shape
        largest_variance = 1 / (n * float(np.square(self.M[:, 0]).sum())) if unknowns > 1 else 1.0
        epsilon = max(largest_variance, 1 / float((dual.high - dual.low).min()))
        return minimise(self, dual, Iterate(np.zeros(unknowns), 0.0, np.zeros(n)), np.zeros(n), epsilon)

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        on_margin = self.design[free]
        # Huge features cost nothing to use, which can leave a direction with no curvature but the damping's.
        damping = _DAMPING * max(epsilon * float(np.abs(a).max()), self.rounding(now)) * np.eye(len(now.weights))
        # The Hessian is RᵀR. Forming it would square the range of its entries.
        R = np.vstack([math.sqrt(epsilon) * self.M, np.sqrt(damping)])
        for part in slices(0, len(free), _BLOCK):
            R = np.asarray(np.linalg.qr(np.vstack([on_margin[part], R]), mode="r"))
            yield None
        inverse = np.linalg.inv(R)
        step = inverse @ (epsilon * self._imbalance(now, a) @ inverse)

        a = a.copy()
        a[free] -= on_margin @ step / epsilon
        theta, b = now.weights + step, now.b + step[-1] * self._peaks[-1]
        theta[-1] = 0
        return Iterate(theta, b, self.design @ theta + b), a, float(np.square(self.M @ step).sum())

    def rounding(self, iterate: Iterate) -> float:
        return 4 * EPSILON * (float(np.abs(iterate.weights) @ self._peaks) + abs(iterate.b) + 1)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        """Σ aᵢφᵢ = 0 names a point that lies in the hulls of both classes, which no hard margin can part."""
        return self._hard and float(np.abs(a @ self.design).max()) <= _HULLS_MEET * self._size(a)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        rounding = 16 * EPSILON * (np.abs(self.M) @ np.abs(iterate.weights)) @ np.abs(self.M)
        return bool((np.abs(self._imbalance(iterate, a)) <= _STATIONARY * self._size(a) + rounding).all())

    def _imbalance(self, iterate: Iterate, a: Floats) -> Floats:
        """Σ aᵢφᵢ − w in terms of θ, and last Σ aᵢ. All are 0 at the optimum."""
        return a @ self.design - (self.M @ iterate.weights) @ self.M

    def _size(self, a: Floats) -> float:
        return float((np.abs(a) @ np.abs(self.design)).max())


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

    space, dual = _Space(Q, M, hard), Dual.of(y, costs)
    iterate, a = yield from space.minimise(dual)
    if space.is_hopeless(iterate, a):
        return None

    a = dual.snapped(a, math.inf)
    w = space.M @ iterate.weights
    score = Polynomial(kernel, centre, np.tensordot(w, features, 1), float(w @ (at_centre - features[:, 0, 0])))
    norm, rounding = float(np.linalg.norm(w)), space.rounding(iterate)
    return Solution(score, iterate.b, a, iterate.f, norm, rounding, Q.T, space.is_stationary(iterate, a))


def is_unique(features: Floats, can_rise: Mask, can_fall: Mask) -> Steps[bool]:
    """Whether α is the only one, from the touching points: no change δ that they allow has Σ δᵢ(φᵢ, 1) = 0."""
    rows = np.column_stack([features, np.full(len(features), np.abs(features).max(initial=0) or 1.0)])
    free = can_rise & can_fall
    if np.count_nonzero(free) > rows.shape[1]:
        return False
    negligible = _DEPENDENT * float(np.abs(rows).max(initial=0))
    _, lengths, spanned = np.linalg.svd(rows[free], full_matrices=False)
    if (lengths <= negligible).any() or free.all():
        return bool((lengths > negligible).all())

    # The free points cancel whatever lies in their span. The others go one way only, so what is left of them cancels
    # just if its hull holds 0, which is when no hard margin parts it from its mirror image.
    left = rows[~free] * np.where(can_rise[~free], 1.0, -1.0)[:, None]
    left -= left @ spanned.T @ spanned
    basis, lengths, _ = np.linalg.svd(np.vstack([left, -left]), full_matrices=False)
    Q, y = basis.T[lengths > negligible], np.repeat([1.0, -1.0], len(left))
    space = _Space(Q, np.eye(len(Q)), hard=True)
    return not space.is_hopeless(*(yield from space.minimise(Dual.of(y, np.full(len(y), math.inf)))))
