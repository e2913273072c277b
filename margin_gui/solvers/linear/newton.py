"""Newton's method with step halving for logistic regression, in three unknowns θ = (w₁, w₂, b).

The points are centred and turned to their principal axes. Neither changes the problem, and both keep its 3×3 system
well conditioned. Softmax regression takes its steps here too.
"""

from __future__ import annotations

import math
from typing import Protocol

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.geometry.line import Line
from margin_gui.core.steps import Steps
from margin_gui.solvers.linear.rounding import tidy_line, tidy_normal

_USUAL_STEPS = 15
_MAX_BOLD_STEPS = 30
_MAX_STEPS = 300
_MAX_HALVINGS = 60
_TOLERANCE = 1e-6  # on a step's change to any score; the error left after that step is about its square
_GUESS_TOLERANCE = 0.3
_FORETOLD = 1e-10  # the largest next step that is not taken
_SAFE_CHANGE = 0.25  # the curvature changes by at most e^½ along such a step, so the step is sure to descend
_STRETCH = 1.5  # far from the minimum the curvature fades along a step, so Newton's falls short
_STILL_STEEP = 0.05  # the share of the slope that is left after a step that fell short
_OVERSHOOT = 0.3  # and the share that a bold step may turn uphill
_BLOCK = 8192  # points whose arrays stay in the processor's cache
_WORTH_A_GUESS = 4000  # points
_SAMPLE_SHARE = 1 / 16


def solve(X: Floats, y: Floats, weights: Floats, C: float) -> Steps[tuple[Line, Floats, bool]]:
    """The line, each point's γ̂, and whether the minimum was reached."""
    centre = typical_place(X)
    centred = (X - centre).T
    axes = principal_axes(centred)
    signed = np.ones((3, len(y)))  # y(x, 1), so that γ̂ = θ·signed
    np.dot(axes, centred, out=signed[:2])
    signed *= y
    reach, extent = (np.maximum(rows.max(axis=1), -rows.min(axis=1)) for rows in (signed, centred))
    worst_rounding = EPSILON * np.abs(axes).dot(2 * np.abs(centre) + 32 * extent)
    if (reach[:2] <= worst_rounding).any():
        # Along an axis on which the points do not differ, the shortest w has no component.
        rounding = EPSILON * np.abs(axes).dot(2 * np.abs(centre)[:, None] + 16 * np.abs(centred))
        signed[:2][(np.abs(signed[:2]) <= rounding).all(axis=1)] = 0.0
    yield None

    # The best answer with w = 0. It is the best of all where the classes have the same mean.
    of_positives = weights * (y > 0)
    of_negatives = weights - of_positives
    positives, negatives = float(of_positives.sum()), float(of_negatives.sum())
    theta, optimal = np.array((0.0, 0.0, math.log(positives / negatives))), True
    mean_difference = signed[:2].dot(of_positives) / positives + signed[:2].dot(of_negatives) / negatives
    if (np.abs(mean_difference) > worst_rounding).any():
        theta, optimal = yield from minimise(_TwoClasses(signed, weights, np.array((1 / C, 1 / C, 0.0)), reach), theta)

    margins = theta.dot(signed)
    margins[np.abs(margins) <= min(8 * EPSILON * float(np.abs(theta).dot(reach)), 1e-12)] = 0.0
    return tidy_line(tidy_normal(theta[:2].dot(axes), extent), float(theta[2]), centre), margins, optimal


class Smooth(Protocol):
    """A convex objective in θ, whose last axis goes with (x₁, x₂, 1)."""

    reach: Floats  # the largest size of each of those among the points

    def __len__(self) -> int: ...

    def sample(self, rows: Rows) -> Smooth:
        """The same on these points, with the penalty cut in proportion."""

    def value(self, theta: Floats) -> float: ...

    def derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """Minus the gradient, and the Hessian."""

    def step(self, downhill: Floats, hessian: Floats) -> Floats: ...

    def is_flat(self, theta: Floats, downhill: Floats, step: Floats) -> bool:
        """Where classes just touch and C is huge, the objective is so flat that rounding alone drives the steps."""


def minimise(problem: Smooth, theta: Floats) -> Steps[tuple[Floats, bool]]:
    """The minimum, and whether it was reached. Careful steps start afresh where bold ones fail."""
    guess, found = theta, True
    if (n := len(problem)) > _WORTH_A_GUESS:  # A sample's answer saves most of the passes.
        sample = problem.sample(np.random.default_rng(0).integers(n, size=int(n * _SAMPLE_SHARE)))
        guess, found = yield from _descend(sample, theta, _GUESS_TOLERANCE, bold=True)
    if found and (answer := (yield from _descend(problem, guess, _TOLERANCE, bold=True)))[1]:
        return answer
    return (yield from _descend(problem, theta, _TOLERANCE, bold=False))


def _descend(problem: Smooth, theta: Floats, tolerance: float, bold: bool) -> Steps[tuple[Floats, bool]]:
    """A `bold` step may be stretched, and may pass the minimum a little without a check that it descended."""
    is_steep = not np.count_nonzero(theta[..., :2])  # the first step from w = 0 falls short
    (downhill, hessian), last_change = problem.derivatives(theta), 0.0
    for number in range(_MAX_BOLD_STEPS if bold else _MAX_STEPS):
        step = problem.step(downhill, hessian)
        change, fall = max(np.abs(step).dot(problem.reach).flat), float(np.vdot(downhill, step))
        # Near the minimum each step is about the square of the last, so the next one can be foretold.
        if change <= tolerance or (change < 1e-3 and change**3 <= _FORETOLD * last_change**2):
            return theta + step, True
        if not bold and number >= _USUAL_STEPS and problem.is_flat(theta, downhill, step):
            return theta, True
        share, allowed = _STRETCH if bold and is_steep and change > 1 else 1.0, _OVERSHOOT * fall if bold else 0.0
        for _ in range(_MAX_HALVINGS):
            downhill, hessian = problem.derivatives(trial := theta + share * step)
            yield None
            # The objective is convex, so it has fallen if it is still falling. Its value is seldom needed.
            still = float(np.vdot(downhill, step))
            if share * change <= _SAFE_CHANGE or still >= -allowed or problem.value(trial) < problem.value(theta):
                break
            share /= 2
        else:
            break
        theta, last_change, is_steep = trial, share * change, still > _STILL_STEEP * fall
    return theta, False


class _TwoClasses:
    """½ ridge·θ² + Σ s log(1 + e^−γ̂), where `signed` holds each point's y(x₁, x₂, 1)."""

    def __init__(self, signed: Floats, weights: Floats, ridge: Floats, reach: Floats) -> None:
        self._signed, self._weights, self._ridge, self.reach = signed, weights, ridge, reach
        self._penalty = np.diag(ridge + 1e-100)
        starts = range(0, len(weights), _BLOCK)
        self._blocks = [(signed[:, start : start + _BLOCK], weights[start : start + _BLOCK]) for start in starts]

    def __len__(self) -> int:
        return len(self._weights)

    def sample(self, rows: Rows) -> _TwoClasses:
        ridge = self._ridge * (len(rows) / len(self))
        return _TwoClasses(self._signed.take(rows, axis=1), self._weights[rows], ridge, self.reach)

    def value(self, theta: Floats) -> float:
        margins = theta.dot(self._signed)
        losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0.0)  # several times faster than logaddexp
        return float(losses.dot(self._weights) + (self._ridge * theta).dot(theta) / 2)

    def derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        downhill, hessian = -self._ridge * theta, self._penalty
        for block, weights in self._blocks:
            miss = _miss(block, theta)
            pull = miss * weights
            downhill += block @ pull
            hessian = hessian + np.vecdot((block * (pull - pull * miss))[:, None], block)  # here far faster than @
        return downhill, hessian

    def step(self, downhill: Floats, hessian: Floats) -> Floats:
        """By elimination, written out: for three unknowns, numpy takes longer to start than to finish."""
        (a, b, c), (_, d, e), (_, _, f) = hessian.tolist()
        u, v, w = downhill.tolist()
        second = _pivot(d - b * (b / a), d)
        e, v = e - c * (b / a), v - u * (b / a)
        third = _pivot(f - c * (c / a) - e * (e / second), f)
        z = (w - u * (c / a) - v * (e / second)) / third
        y = (v - e * z) / second
        return np.array(((u - b * y - c * z) / a, y, z))

    def is_flat(self, theta: Floats, downhill: Floats, step: Floats) -> bool:
        sizes, miss = np.abs(self._signed), _miss(self._signed, theta)
        uncertainty = self._weights * miss * (1 + (1 - miss) * (np.abs(theta) @ sizes))
        return bool((np.abs(downhill) <= 4 * EPSILON * (sizes @ uncertainty)).all())


def _pivot(left: float, whole: float) -> float:
    """What elimination has left of a diagonal entry. Rounding could leave no curvature at all."""
    return max(left, 0.0) + 4 * EPSILON * whole


def _miss(signed: Floats, theta: Floats) -> Floats:
    """σ(−γ̂), each point's probability of the wrong label."""
    return 1.0 / (1.0 + np.exp(np.minimum(theta @ signed, 700.0)))


def typical_place(X: Floats) -> Floats:
    """The median of a few points. One far outlier would drag the mean away, and the others' digits with it."""
    few = X[:: max(len(X) // 9, 1)]
    few = few if len(few) % 2 else few[1:]  # so that the median of collinear points is one of them
    return np.sort(few, axis=0)[len(few) // 2]


def principal_axes(centred: Floats) -> Floats:
    """The smallest turn that makes Σ x₁x₂ = 0."""
    x1, x2 = centred
    excess, twice_covariance = float(x1.dot(x1) - x2.dot(x2)), 2 * float(x1.dot(x2))
    angle = math.atan2(twice_covariance if excess >= 0 else -twice_covariance, abs(excess)) / 2
    return np.array(((math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))))
