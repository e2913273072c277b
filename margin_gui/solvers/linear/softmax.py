"""Newton's method with step halving for softmax regression, in three unknowns θₖ = (w₁, w₂, b) for each class.

Adding one vector to every θₖ changes no probability. So a step leaves the last class still, and is then moved to
have the sum 0, which is where the penalty is least.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.geometry.hulls import convex_hull
from margin_gui.core.steps import Steps
from margin_gui.solvers.linear.newton import minimise, principal_axes, typical_place

_BLOCK = 2048  # points whose arrays stay in the processor's cache
_SYMMETRIC = np.array([[3, 4, 0], [4, 5, 1], [0, 1, 2]])  # where each product of (x₁, x₂, 1) with itself is kept


@dataclass(frozen=True, eq=False)
class Planes:
    """Class k scores wₖ·x + bₖ. It is worked out from a place among the points, so an offset costs no digits."""

    w: Floats  # (K, 2)
    centre: Floats
    at_centre: Floats  # (K,)

    @property
    def b(self) -> Floats:
        return self.at_centre - self.w @ self.centre

    def scores(self, X: Floats) -> Floats:
        return self.w @ (X - self.centre).T + self.at_centre[:, None]

    def scores_grid(self, xs: Floats, ys: Floats) -> Floats:
        across = np.outer(self.w[:, 0], xs - self.centre[0]) + self.at_centre[:, None]
        return across[:, None, :] + np.outer(self.w[:, 1], ys - self.centre[1])[:, :, None]


def solve(X: Floats, classes: Rows, weights: Floats, C: float) -> Steps[tuple[Planes, float, bool]]:
    """The scores, the objective, and whether its minimum was reached. Every class from 0 up must have a point."""
    centre = typical_place(X)
    centred = (X - centre).T
    axes = principal_axes(centred)
    Z = np.ones((3, len(X)))
    np.dot(axes, centred, out=Z[:2])
    # Along an axis on which the points do not differ, the shortest w has no component.
    rounding = EPSILON * np.abs(axes).dot(2 * np.abs(centre) + 16 * np.abs(centred).max(axis=1))
    Z[:2][np.abs(Z[:2]).max(axis=1) <= rounding] = 0.0

    totals = np.log(np.bincount(classes, weights))
    theta: Floats = np.zeros((len(totals), 3))
    theta[:, 2] = totals - totals.mean()
    problem = _Problem(Z, classes, weights, len(theta), 1 / C)
    theta, optimal = yield from minimise(problem, theta)
    return Planes(theta[:, :2] @ axes, centre, theta[:, 2]), problem.value(theta) * (C if np.inf > C else 1), optimal


class _Problem:
    """½ decay Σ ‖wₖ‖² − Σ s log p(yᵢ | xᵢ), where Z holds each point's (x₁, x₂, 1)."""

    def __init__(self, Z: Floats, classes: Rows, weights: Floats, count: int, decay: float) -> None:
        self._Z, self._classes, self._weights, self._count, self._decay = Z, classes, weights, count, decay
        self._ridge, self.reach = np.array((decay, decay, 0.0)), np.abs(Z).max(axis=1)
        self._tables = _tables(count)
        self._penalty = decay * self._tables.penalty + self._tables.floor
        self._blocks = []
        for start in range(0, len(weights), _BLOCK):
            block = slice(start, start + _BLOCK)
            places, size = Z[:, block], len(classes[block])
            products = np.empty((6, size))
            np.multiply(places, weights[block], out=products[:3])
            np.multiply(products[:2], places[0], out=products[3:5])
            np.multiply(products[1], places[1], out=products[5])
            own = classes[block] * size + np.arange(size)  # each point's own class, in a flattened (K, size) array
            self._blocks.append((places, own, products.T))

    def __len__(self) -> int:
        return len(self._weights)

    def sample(self, rows: Rows) -> "_Problem":
        decay = self._decay * len(rows) / len(self)
        return _Problem(self._Z.take(rows, axis=1), self._classes[rows], self._weights[rows], self._count, decay)

    def value(self, theta: Floats) -> float:
        total = float(np.vdot(self._ridge * theta, theta)) / 2
        for Z, own, products in self._blocks:
            scores = _lowered_scores(theta, Z)
            own_scores, powers = scores.take(own), _exp(scores)
            powers.ravel()[own] = np.expm1(own_scores)  # so that a loss near 0 is exact too
            total += float((np.log1p(powers.sum(axis=0)) - own_scores) @ products[:, 2])
        return total

    def is_flat(self, theta: Floats, downhill: Floats, step: Floats) -> bool:
        return bool(np.vdot(downhill, step) <= EPSILON**1.5 * self.value(theta))

    def derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """Minus the gradient, and the Hessian but for the last class. Neither takes 1 − p, which loses digits."""
        first, second = self._tables.pairs
        downhill, couplings = -self._ridge * theta, np.zeros((len(first), 6))
        for Z, own, products in self._blocks:
            p = _exp(_lowered_scores(theta, Z))
            p /= p.sum(axis=0)
            couplings += (p.take(first, axis=0) * p.take(second, axis=0)).dot(products)
            p.ravel()[own] = 0.0
            p.ravel()[own] = -p.sum(axis=0)
            downhill -= p.dot(products[:, :3])
        return downhill, self._tables.assembly.dot(couplings.ravel()) + self._penalty

    def step(self, downhill: Floats, hessian: Floats) -> Floats:
        """The equations are scaled alike, or elimination would lose a small coordinate beside a large one."""
        scale = hessian.diagonal() ** -0.5
        step = np.linalg.solve(hessian * scale[:, None], downhill[:-1].ravel() * scale)
        return self._tables.centring.dot(step.reshape(-1, 3))


class _Tables(NamedTuple):
    """What depends only on the number of classes."""

    pairs: tuple[Rows, ...]  # the classes j < k
    assembly: Floats  # takes each pair's six sums Σ s pⱼpₖ zzᵀ to the loss's Hessian
    penalty: Floats  # the Hessian of ½ Σ ‖wₖ‖²
    floor: Floats  # keeps the Hessian's diagonal above 0
    centring: Floats  # takes a step that leaves the last class still to one with the sum 0


@cache
def _tables(count: int) -> _Tables:
    first, second = pairs = np.triu_indices(count, 1)
    size, identity = 3 * (count - 1), np.eye(count)
    differences, centring = (identity[first] - identity[second])[:, :-1], (identity - 1 / count)[:, :-1]
    assembly = np.einsum("pj,pk,abq->jakbpq", differences, differences, np.eye(6)[_SYMMETRIC]).reshape(size, size, -1)
    assembly[range(size), range(size)] *= 1 + 16 * EPSILON  # rounding could otherwise leave no curvature
    return _Tables(pairs, assembly, np.kron(centring[:-1], np.diag((1, 1, 0))), 1e-100 * np.eye(size), centring)


def _lowered_scores(theta: Floats, Z: Floats) -> Floats:
    """Less each point's highest, so that no power overflows."""
    scores = theta @ Z
    scores -= scores.max(axis=0)
    return scores


def _exp(scores: Floats) -> Floats:
    """In place. Powers near the smallest float would be slow."""
    return np.exp(np.maximum(scores, -300.0, out=scores), out=scores)


def has_no_minimum(X: Floats, classes: Rows) -> Steps[bool]:
    """Without a penalty: whether some θ puts no point's own class behind another, and somewhere ahead.

    More of that θ always does better. It is a linear programme on the corners of the classes' hulls.
    """
    from scipy.optimize import linprog

    count, spread = classes.max() + 1, np.ptp(X, axis=0)
    X, identity = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1.0), np.eye(count)
    leads = []
    for own in range(count):
        members = X[classes == own]
        corners = members[convex_hull(members)]
        rivals = identity[own] - np.delete(identity, own, axis=0)
        leads.append(np.kron(rivals, np.column_stack([corners, np.ones(len(corners))])))
        yield None
    A = np.vstack(leads)
    total = A.sum(axis=0)  # of all the leads, which can reach 1 if it can pass 0
    limits = np.append(np.zeros(len(A)), 1.0)
    return bool(linprog(-total, np.vstack([-A, total]), limits, bounds=(None, None)).fun < -0.5)
