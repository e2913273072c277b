"""Newton's method with step halving for logistic regression, in three unknowns θ = (w₁, w₂, b).

The points are centred and turned to their principal axes. Neither changes the problem, and both keep its 3×3 system
well conditioned.
"""

import math

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.line import Line
from margin_gui.core.steps import Steps
from margin_gui.solvers.linear.rounding import tidy_line, tidy_normal

_USUAL_STEPS = 15
_MAX_STEPS = 300
_MAX_HALVINGS = 60
_TOLERANCE = 1e-6  # on a step's change to any γ̂; the error left after that step is about its square
_SAFE_CHANGE = 0.5  # the curvature changes by at most e^½ along such a step, so the step is sure to descend
_RAISED_DIAGONAL = 1 + 4 * EPSILON * np.eye(3)
_BLOCK = 8192  # points whose arrays stay in the processor's cache
_WORTH_A_GUESS = 8000  # points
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
        theta, optimal = yield from _from_a_guess(signed, weights, theta, np.array((1 / C, 1 / C, 0.0)), reach)

    margins = theta.dot(signed)
    margins[np.abs(margins) <= min(8 * EPSILON * float(np.abs(theta).dot(reach)), 1e-12)] = 0.0
    return tidy_line(tidy_normal(theta[:2].dot(axes), extent), float(theta[2]), centre), margins, optimal


def _from_a_guess(
    signed: Floats, weights: Floats, theta: Floats, ridge: Floats, reach: Floats
) -> Steps[tuple[Floats, bool]]:
    """Where the points are many, a sample's answer saves half of the passes."""
    n = signed.shape[1]
    if n > _WORTH_A_GUESS:
        rows = np.random.default_rng(0).integers(n, size=int(n * _SAMPLE_SHARE))
        sample = signed.take(rows, axis=1), weights[rows]
        guess, found = yield from _minimise(*sample, theta, ridge * _SAMPLE_SHARE, reach, 2 * _USUAL_STEPS)
        if found and (answer := (yield from _minimise(signed, weights, guess, ridge, reach, _MAX_STEPS)))[1]:
            return answer
    return (yield from _minimise(signed, weights, theta, ridge, reach, _MAX_STEPS))


def _minimise(
    signed: Floats, weights: Floats, theta: Floats, ridge: Floats, reach: Floats, limit: int
) -> Steps[tuple[Floats, bool]]:
    """Minimises ½ ridge·θ² + Σ s log(1 + e^−γ̂). `reach` holds the largest size in each row of `signed`."""

    def value(at: Floats) -> float:
        margins = at.dot(signed)
        losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0.0)  # several times faster than logaddexp
        return float(losses.dot(weights) + (ridge * at).dot(at) / 2)

    downhill, hessian = _derivatives(signed, weights, theta, ridge)
    # Rounding can leave no curvature at all, so the diagonal is raised by as much. The equations are scaled alike, or
    # elimination would lose a small coordinate beside a large one.
    scale = (hessian.diagonal() + ridge + 1e-100) ** -0.5
    factors, penalty = scale[:, None] * _RAISED_DIAGONAL, np.diag(scale * (ridge + 1e-100))
    for number in range(limit):
        step = np.linalg.solve(hessian * factors + penalty, downhill * scale)
        change = float(np.abs(step).dot(reach))
        if change <= _TOLERANCE:
            return theta + step, True
        if number >= _USUAL_STEPS and _is_rounding(downhill, signed, weights, theta):
            return theta, True
        for _ in range(_MAX_HALVINGS):
            trial = theta + step
            downhill, hessian = _derivatives(signed, weights, trial, ridge)
            yield None
            # The objective is convex, so it has fallen if it is still falling. Its value is seldom needed.
            if change <= _SAFE_CHANGE or downhill.dot(step) >= 0 or value(trial) < value(theta):
                break
            step, change = step / 2, change / 2
        else:
            return theta, False
        theta = trial
    return theta, False


def _miss(signed: Floats, theta: Floats) -> Floats:
    """σ(−γ̂), each point's probability of the wrong label."""
    return 1 / (1 + np.exp(np.minimum(theta @ signed, 700)))


def _derivatives(signed: Floats, weights: Floats, theta: Floats, ridge: Floats) -> tuple[Floats, Floats]:
    """Minus the objective's gradient, and the Hessian of the summed loss."""
    downhill, hessian = -ridge * theta, np.zeros((3, 3))
    for start in range(0, signed.shape[1], _BLOCK):
        block = signed[:, start : start + _BLOCK]
        miss = _miss(block, theta)
        pull = miss * weights[start : start + _BLOCK]
        downhill += block @ pull
        hessian += np.vecdot((block * (pull - pull * miss))[:, None], block)  # at this shape, far faster than @
    return downhill, hessian


def _is_rounding(downhill: Floats, signed: Floats, weights: Floats, theta: Floats) -> bool:
    """Where the classes just touch and C is huge, the objective is so flat that rounding alone drives the steps."""
    sizes, miss = np.abs(signed), _miss(signed, theta)
    uncertainty = weights * miss * (1 + (1 - miss) * (np.abs(theta) @ sizes))
    return bool((np.abs(downhill) <= 4 * EPSILON * (sizes @ uncertainty)).all())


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
