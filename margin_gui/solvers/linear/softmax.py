"""Newton's method with step halving for softmax regression, in three unknowns θₖ = (w₁, w₂, b) for each class.

Adding one vector to every θₖ changes no probability. So a step leaves the last class still, and is then moved to
have the sum 0, which is where the penalty is least.
"""

from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.geometry.hulls import convex_hull
from margin_gui.core.steps import Steps
from margin_gui.solvers.linear.newton import principal_axes, typical_place

_USUAL_STEPS = 30
_MAX_STEPS = 300
_MAX_HALVINGS = 60
_TOLERANCE = 1e-6  # on a step's change to any score; the error left after that step is about its square
_FORETOLD = 1e-10  # the largest next step that is not taken
_SAFE_CHANGE = 0.25  # so small a step is sure to descend
_BLOCK = 2048  # points whose arrays stay in the processor's cache
_WORTH_A_GUESS = 4000  # points
_SAMPLE_SHARE = 1 / 16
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
    theta = np.zeros((len(totals), 3))
    theta[:, 2] = totals - totals.mean()
    problem = _Problem(Z, classes, weights, len(theta), 1 / C)
    optimal = False
    if len(X) > _WORTH_A_GUESS:  # A sample's answer saves most of the passes.
        rows = np.random.default_rng(0).integers(len(X), size=int(len(X) * _SAMPLE_SHARE))
        sample = _Problem(Z.take(rows, axis=1), classes[rows], weights[rows], len(theta), _SAMPLE_SHARE / C)
        guess, found = yield from sample.minimise(theta, _USUAL_STEPS, 1e-1)
        if found:
            guess, optimal = yield from problem.minimise(guess, _USUAL_STEPS, _TOLERANCE)
    if not optimal:
        guess, optimal = yield from problem.minimise(theta, _MAX_STEPS, _TOLERANCE)
    return Planes(guess[:, :2] @ axes, centre, guess[:, 2]), problem.value(guess) * (C if np.inf > C else 1), optimal


class _Problem:
    """½ decay Σ ‖wₖ‖² − Σ s log p(yᵢ | xᵢ), where Z holds each point's (x₁, x₂, 1)."""

    def __init__(self, Z: Floats, classes: Rows, weights: Floats, count: int, decay: float) -> None:
        self._Z, self._weights, self._ridge = Z, weights, np.array((decay, decay, 0.0))
        self._is_own = classes == np.arange(count)[:, None]
        self._products = np.empty((6, len(weights)))
        np.multiply(Z, weights, out=self._products[:3])
        np.multiply(self._products[:2], Z[0], out=self._products[3:5])
        np.multiply(self._products[1], Z[1], out=self._products[5])
        self._blocks = [slice(start, start + _BLOCK) for start in range(0, len(weights), _BLOCK)]
        self._pairs = np.nonzero(np.arange(count)[:, None] < np.arange(count))
        centring = (np.eye(count) - 1 / count)[:, None, :, None]
        self._penalty = (centring * np.diag(self._ridge)[:, None]).reshape(3 * count, 3 * count)

    def value(self, theta: Floats) -> float:
        total = float((self._ridge * theta * theta).sum() / 2)
        for block in self._blocks:
            scores, is_own = theta @ self._Z[:, block], self._is_own[:, block]
            scores -= scores.max(axis=0)
            own = (scores * is_own).sum(axis=0)
            others = (np.exp(np.maximum(scores, -300, out=scores), out=scores) * ~is_own).sum(axis=0)
            total += float((np.log1p(others + np.expm1(own)) - own) @ self._weights[block])  # exact near 0 too
        return total

    def minimise(self, theta: Floats, limit: int, tolerance: float) -> Steps[tuple[Floats, bool]]:
        reach = np.abs(self._Z).max(axis=1)
        (downhill, hessian), last_change = self._derivatives(theta), 0.0
        for number in range(limit):
            step = _newton_step(downhill, hessian)
            change = float((np.abs(step) @ reach).max())
            # Near the minimum each step is about the square of the last, so the next one can be foretold.
            if change <= tolerance or (change < 1e-3 and change**3 <= _FORETOLD * last_change**2):
                return theta + step, True
            # Where classes just touch and C is huge, the objective is so flat that rounding alone drives the steps.
            if number >= _USUAL_STEPS and np.vdot(downhill, step) <= EPSILON**1.5 * self.value(theta):
                return theta, True
            for _ in range(_MAX_HALVINGS):
                downhill, hessian = self._derivatives(trial := theta + step)
                yield None
                # The objective is convex, so it has fallen if it is still falling. Its value is seldom needed.
                if change <= _SAFE_CHANGE or np.vdot(downhill, step) >= 0 or self.value(trial) < self.value(theta):
                    break
                step, change = step / 2, change / 2
            else:
                break
            theta, last_change = trial, change
        return theta, False

    def _derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """Minus the gradient, and the Hessian. Neither takes 1 − p, which has no digits where p is near 1."""
        count, (first, second) = len(theta), self._pairs
        downhill, couplings = -self._ridge * theta, np.zeros((len(first), 6))
        for block in self._blocks:
            p, is_own, products = theta @ self._Z[:, block], self._is_own[:, block], self._products[:, block]
            p -= p.max(axis=0)
            np.exp(np.maximum(p, -300, out=p), out=p)
            p *= 1 / p.sum(axis=0)
            couplings += (p[first] * p[second]) @ products.T
            p *= ~is_own
            downhill += (is_own * p.sum(axis=0) - p) @ products[:3].T

        blocks = np.zeros((count, count, 6))
        blocks[first, second] = blocks[second, first] = -couplings
        blocks.reshape(-1, 6)[:: count + 1] = -blocks.sum(axis=1)
        return downhill, blocks[:, :, _SYMMETRIC].transpose(0, 2, 1, 3).reshape(3 * count, -1) + self._penalty


def _newton_step(downhill: Floats, hessian: Floats) -> Floats:
    """The equations are scaled alike, and their diagonal is raised by its rounding, which can leave no curvature."""
    scale = (hessian.diagonal()[:-3] + 1e-100) ** -0.5
    scaled = hessian[:-3, :-3] * scale * scale[:, None]
    scaled.flat[:: len(scale) + 1] = 1 + 16 * EPSILON
    step = np.zeros(downhill.shape)
    step.flat[:-3] = scale * np.linalg.solve(scaled, scale * downhill[:-1].ravel())
    return step - step.sum(axis=0) / len(step)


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
