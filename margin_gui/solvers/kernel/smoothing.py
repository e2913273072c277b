"""A close guess at regression's dual where K = UᵀU for a few rows U, by Newton's method on a smoothed primal.

A point's loss is, but for a constant, C/2 times |r| summed over the tube's two edges, where r is its miss of the edge.
√(r² + μ²) stands in for |r|, and μ falls with each step. Plain Newton steps would overshoot so sharp a corner. So, as
Chan, Golub and Mulet do, each corner's slope is an unknown of its own, kept within ±1. The slopes then give a.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.proximal import Dual

_MAX_STEPS = 40
_SPRING = 12.0  # the curvature of the loss in the first fit
_FIRST_WIDTH = 0.35  # μ, as a share of that fit's mean miss
_CUT = 0.7  # the share of μ that goes in a step; less where slopes overshoot
_SETTLED = 1.15  # the steepest slope that the last step may ask for
_ON_EDGE = 4  # times μ
_INSIDE = 0.999  # keeps a free aᵢ off its bounds


def guess(U: Floats, dual: Dual) -> Steps[Floats]:
    """a, on a bound for each point that is off its edge. The dual has each column of U twice, and finite bounds."""
    design, penalty = np.ones((len(U) + 1, U.shape[1])), np.eye(len(U) + 1)
    design[:-1], penalty[-1, -1] = U, 0  # f = θ·design, where θ is w and then b
    y, low, high = dual.y.reshape(2, -1), dual.low.reshape(2, -1), dual.high.reshape(2, -1)
    half_costs = (high[0] - low[0]) / 2
    weighted = design * half_costs

    theta = np.linalg.solve(penalty / _SPRING + weighted.dot(design.T), weighted.dot(y[0] + y[1]) / 2)
    misses = y - theta.dot(design)
    usual_miss = float(np.abs(misses).sum()) / misses.size
    width, last_width = _FIRST_WIDTH * usual_miss, usual_miss / misses.size  # about the gap between two misses
    slopes = misses / np.sqrt(misses * misses + width**2)
    for _ in range(_MAX_STEPS):
        smoothed = np.sqrt(misses * misses + width**2)
        pulls = misses / smoothed
        curvatures = (1 - slopes * pulls) / smoothed
        hessian = penalty + (weighted * (curvatures[0] + curvatures[1])).dot(design.T)
        step = np.linalg.solve(hessian, weighted.dot(pulls[0] + pulls[1]) - penalty.dot(theta))
        change = step.dot(design)
        theta, misses, wanted = theta + step, misses - change, pulls - curvatures * change
        slopes, steepest = np.minimum(np.maximum(wanted, -1), 1), float(np.abs(wanted).max())
        if width == last_width and steepest < _SETTLED:
            break
        width = max(width * (1 - _CUT / max(steepest, 1)), last_width)
        yield None
    distances = np.abs(misses)
    is_free = distances <= max(_ON_EDGE * width, distances.min())  # one at least, to give b
    a = np.where(is_free, low + half_costs * (1 + _INSIDE * slopes), np.where(misses > 0, high, low))
    return np.minimum(np.maximum(a[0] + a[1], low), high).ravel()  # at ε = 0 the two edges would share a pull
