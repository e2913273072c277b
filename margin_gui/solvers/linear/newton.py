"""Newton's method for the log loss, in three unknowns θ = (w₁, w₂, b)."""

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.steps import Steps
from margin_gui.models.losses import log_loss, sigmoid

_USUAL_STEPS = 15
_MAX_STEPS = 300
_MAX_HALVINGS = 60
_TOLERANCE = 1e-6  # on a step's change to any γ̂; the error left after that step is about its square
_SAFE_CHANGE = 0.5  # the curvature changes by at most e^½ along such a step, so the step is sure to descend
_BLOCK = 8192  # points whose arrays stay in the processor's cache


def minimise_log_loss(
    signed: Floats, theta: Floats, ridge: float, reach: Floats, rough: bool = False
) -> Steps[tuple[Floats, bool]]:
    """Minimises ½ ridge ‖w‖² + Σ log(1 + e^−γ̂) from `theta`, where γ̂ = θ·signed. Also tells whether it got there.

    `signed` is (3, n), and `reach` holds the largest size in each of its rows. A step costs O(n). A `rough` answer
    is only a starting point, so it is accepted, or given up on, sooner.
    """
    ridges = np.array((ridge, ridge, 0.0))

    def value(at: Floats) -> float:
        return float(log_loss(at.dot(signed)).sum() + (ridges * at).dot(at) / 2)

    tolerance, most_steps = (0.1, 2 * _USUAL_STEPS) if rough else (_TOLERANCE, _MAX_STEPS)
    downhill, hessian = _derivatives(signed, theta, ridges)
    for number in range(most_steps):
        step = _newton_step(hessian, downhill, ridge)
        change = float(np.abs(step).dot(reach))
        if change <= tolerance:
            return theta + step, True
        if number >= _USUAL_STEPS and _is_rounding(downhill, signed, theta):
            return theta, True
        for _ in range(_MAX_HALVINGS):
            trial = theta + step
            downhill, hessian = _derivatives(signed, trial, ridges)
            # The objective is convex, so it has fallen if it is still falling. Its value is seldom needed.
            if change <= _SAFE_CHANGE or downhill.dot(step) >= 0 or value(trial) < value(theta):
                break
            step, change = step / 2, change / 2
            yield None
        else:
            return theta, False
        theta = trial
        yield None
    return theta, False


def _is_rounding(downhill: Floats, signed: Floats, theta: Floats) -> bool:
    """Where the classes just touch and C is huge, the objective is so flat that rounding alone drives the steps."""
    sizes, miss = np.abs(signed), sigmoid(-theta @ signed)
    uncertainty = miss * (1 + (1 - miss) * (np.abs(theta) @ sizes))
    return bool((np.abs(downhill) <= 4 * EPSILON * (sizes @ uncertainty)).all())


def _derivatives(signed: Floats, theta: Floats, ridges: Floats) -> tuple[Floats, Floats]:
    """Minus the objective's gradient, and the Hessian of the summed loss."""
    downhill, hessian = -ridges * theta, np.zeros((3, 3))
    for start in range(0, signed.shape[1], _BLOCK):
        block = signed[:, start : start + _BLOCK]
        miss = sigmoid(-theta @ block)  # the probability of the wrong label
        downhill += block @ miss
        hessian += np.vecdot((block * (miss - miss * miss))[:, None], block)  # at this shape, far faster than @
    return downhill, hessian


def _newton_step(hessian: Floats, downhill: Floats, ridge: float) -> Floats:
    """Gaussian elimination, written out because a library call costs more than a small problem's whole step."""
    (h11, h12, h13), (_, h22, h23), (_, _, h33) = hessian.tolist()
    g1, g2, g3 = downhill.tolist()

    def pivot(value: float, before: float) -> float:
        return max(value, EPSILON * before, 1e-100)  # rounding can leave no curvature at all

    p3 = pivot(h33, h33)
    l1, l2 = h13 / p3, h23 / p3
    p2 = pivot(h22 - l2 * h23 + ridge, h22)
    cross = h12 - l1 * h23
    p1 = pivot(h11 - l1 * h13 - cross * cross / p2 + ridge, h11)
    g1, g2 = g1 - l1 * g3, g2 - l2 * g3
    s1 = (g1 - cross / p2 * g2) / p1
    s2 = (g2 - cross * s1) / p2
    return np.array((s1, s2, g3 / p3 - l1 * s1 - l2 * s2))
