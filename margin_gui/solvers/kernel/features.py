"""A feature space that is written out, in at most a few hundred dimensions. The kernel SVM is a linear SVM there."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.proximal import Dual, Iterate, minimise
from margin_gui.solvers.kernel.solution import Answer, KernelClassifier, Solution

_BLOCK = 1024
_DAMPING = 1e-17  # any more would hide the slight curvature that decides f at a far point
_STATIONARY = 1e-9
_HULLS_MEET = 1e-12
_SPENT = 1e-14  # a feature with only this share of its size left is a combination of the others
_UNDERFLOW = 1e-140  # a feature this small has no say in f, and its square would lose digits
_DEPENDENT = 1e-10


@dataclass(frozen=True, eq=False)
class Expansion(KernelClassifier):
    """f = Σ weights[i, j] gᵢ(u) gⱼ(v) + intercept, with (u, v) = x − centre."""

    centre: Floats
    terms: Callable[[Floats], Floats]  # each gᵢ at each value, (len(values), len(weights))

    def _scores(self, X: Floats) -> Floats:
        u, v = (X - self.centre).T
        return np.vecdot(self.terms(u) @ self.weights, self.terms(v)) + self.intercept

    @np.errstate(over="ignore", invalid="ignore")
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.terms(ys - self.centre[1]) @ (self.terms(xs - self.centre[0]) @ self.weights).T + self.intercept


def exponents(degree: int) -> tuple[Rows, ...]:
    """Every i and j with i + j up to `degree`, starting with 0 and 0."""
    return np.nonzero(np.add.outer(range(degree + 1), range(degree + 1)) <= degree)


def solve(
    values: Floats, sizes: Floats, means: Floats, dual: Dual, most_alpha: float = math.inf
) -> Steps[tuple[Floats, float, Solution] | None]:
    """w, b and the solution for the features `values`, (features, n), which come less their `means`.

    None if the dual has no minimum, or none with Σ α up to `most_alpha`.
    """
    Q, M = yield from _orthonormalise(values, sizes)
    fixed = dual.total * means  # the part of w = Σ aᵢφᵢ that no choice of a changes
    space = FeatureSpace(Q, M, replace(dual, y=dual.y - fixed @ values), most_alpha)
    iterate, a = yield from space.minimise()
    if space.is_hopeless(iterate, a):
        return None
    w, a, f = space.M @ iterate.weights + fixed, dual.snapped(a, math.inf), iterate.f + fixed @ values
    norm, stationary = float(np.linalg.norm(w)), space.is_stationary(iterate, a)
    return w, iterate.b, Solution(a, f, norm, space.rounding(iterate), stationary, Q.T)


class FeatureSpace:
    """f = θ·Q + b for orthonormal rows Q, and w = Mθ. However the features' sizes differ, that stays within M."""

    def __init__(self, Q: Floats, M: Floats, dual: Dual, most_alpha: float = math.inf) -> None:
        # The first column carries b. With the cheapest first, the dear ones' rounding stays out of their steps.
        self.design = np.vstack([np.full(Q.shape[1], Q.shape[1] ** -0.5), Q]).T
        self.M = np.column_stack([np.zeros(len(M)), M])
        self._triangle = np.asarray(np.linalg.qr(self.M, mode="r"))  # measures ‖w‖ as M does, in fewer rows
        self._prices = np.hypot.reduce(self.M, axis=0)  # in ‖w‖, of a unit of each θ
        self._peaks = np.abs(self.design).max(axis=0)
        self._dual, self._most_alpha = dual, most_alpha

    def minimise(self) -> Steps[tuple[Iterate, Floats]]:
        n, unknowns = self.design.shape
        largest_variance = float(self._prices[1]) ** -2 / n if unknowns > 1 else 1.0
        epsilon = max(largest_variance, 1 / self._dual.narrowest)
        return minimise(self, self._dual, Iterate(np.zeros(unknowns), 0.0, np.zeros(n)), np.zeros(n), epsilon)

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        on_margin = self.design[free]
        # Huge features cost nothing to use, which can leave a direction with no curvature but the damping's.
        damping = _DAMPING * max(epsilon * float(np.abs(a).max()), self.rounding(now)) * np.eye(len(now.weights))
        # The Hessian is RᵀR. Forming it would square the range of its entries.
        R = np.vstack([math.sqrt(epsilon) * self._triangle, np.sqrt(damping)])
        for first in range(0, len(free), _BLOCK):
            R = np.asarray(np.linalg.qr(np.vstack([on_margin[first : first + _BLOCK], R]), mode="r"))
            yield None
        inverse = np.linalg.inv(R)
        step = inverse @ (epsilon * self._imbalance(now, a) @ inverse)

        a = a.copy()
        a[free] -= on_margin @ step / epsilon
        theta, b = now.weights + step, now.b + step[0] * self._peaks[0]
        theta[0] = 0
        return Iterate(theta, b, self.design @ theta + b), a, float(np.square(self.M @ step).sum())

    def rounding(self, iterate: Iterate) -> float:
        return 4 * EPSILON * (float(np.abs(iterate.weights) @ self._peaks) + abs(iterate.b) + 1)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        """Σ aᵢφᵢ = 0 names a point that lies in the hulls of both classes, which no hard margin can part."""
        if np.abs(a).sum() > self._most_alpha:
            return True
        return math.isinf(self._dual.narrowest) and float(np.abs(a @ self.design).max()) <= _HULLS_MEET * self._size(a)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        rounding_in_w = 16 * EPSILON * np.linalg.norm(np.abs(self.M) @ np.abs(iterate.weights))
        rounding = rounding_in_w * self._prices
        misses = np.abs(self._imbalance(iterate, a)) > _STATIONARY * self._size(a) + rounding
        return not misses.any() and self._dual.is_balanced(a, _STATIONARY)

    def _imbalance(self, iterate: Iterate, a: Floats) -> Floats:
        """Σ aᵢφᵢ − w in terms of θ, with Σ aᵢ − total first. All are 0 at the optimum."""
        imbalance: Floats = a @ self.design - (self.M @ iterate.weights) @ self.M
        imbalance[0] -= self._dual.total * self._peaks[0]
        return imbalance

    def _size(self, a: Floats) -> float:
        return float((np.abs(a) @ np.abs(self.design)).max())


def _orthonormalise(values: Floats, sizes: Floats) -> Steps[tuple[Floats, Floats]]:
    """Gram–Schmidt on the rows of `values`, (features, n), the largest first. `sizes` tells what is only rounding.

    Returns orthonormal rows Q, and the matrix that takes θ to the shortest w with w·values = θ·Q.
    """
    remaining = values.copy()
    ingredients = np.zeros((len(values), 0))  # how much of each pivot went into each row, and left its rounding there
    basis, factors, pivots = [], [], []
    while True:
        lengths = np.sqrt(np.einsum("ij,ij->i", remaining, remaining))
        spent = lengths <= _SPENT * np.sqrt(np.square(sizes) + np.vecdot(ingredients, ingredients)) + _UNDERFLOW
        if spent.all():
            break
        remaining[spent] = lengths[spent] = 0
        pivots.append(int(lengths.argmax()))
        basis.append(remaining[pivots[-1]] / lengths[pivots[-1]])
        factors.append(remaining @ basis[-1])
        remaining -= np.outer(factors[-1], basis[-1])
        remaining[pivots[-1]] = 0
        ingredients = np.column_stack([ingredients, np.zeros(len(values))])
        ingredients[pivots[-1], -1] = sizes[pivots[-1]]
        ingredients -= np.outer(factors[-1] / lengths[pivots[-1]], ingredients[pivots[-1]])
        yield None

    # With values = RᵀQ, w is R's pseudo-inverse times θ. An SVD would lose the small features.
    R = np.reshape(factors, (len(pivots), len(values)))
    inverse = np.linalg.inv(np.triu(R[:, pivots]))
    combinations = inverse @ R
    combinations[:, pivots] = np.eye(len(pivots))
    shortest = combinations.T @ np.linalg.solve(combinations @ combinations.T, inverse)
    return np.reshape(basis, (len(pivots), values.shape[1])), shortest


def is_unique(answer: Answer, dual: Dual) -> Steps[bool]:
    """Whether α is the only one, from the touching points: no change δ that they allow has Σ δᵢ(φᵢ, 1) = 0."""
    if answer.features is None or not answer.optimal:  # the RBF kernel's matrix is never singular
        return True
    features = answer.features[answer.touching]
    can_rise, free = (answer.a < dual.high)[answer.touching], dual.is_free(answer.a)[answer.touching]
    rows = np.column_stack([features, np.full(len(features), np.abs(features).max(initial=0) or 1.0)])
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
    space = FeatureSpace(Q, np.eye(len(Q)), Dual(y, np.where(y < 0, -math.inf, 0.0), np.where(y > 0, math.inf, 0.0)))
    return not space.is_hopeless(*(yield from space.minimise()))
