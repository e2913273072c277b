"""What the optimality conditions of any SVM say about b.

A point with α < C must have γ̂ ≥ 1, and a point with α > 0 must have γ̂ ≤ 1.
"""

import math

from margin_gui.core.arrays import Floats, Mask


def movable(y: Floats, alpha: Floats, C: float | Floats) -> tuple[Mask, Mask]:
    """The points whose αy can rise, and those whose αy can fall, with α staying in [0, C]."""
    positive, above_zero, below_bound = y > 0, alpha > 0, alpha < C
    negative = ~positive
    return (positive & below_bound) | (negative & above_zero), (positive & above_zero) | (negative & below_bound)


def intercept_interval(wanted: Floats, y: Floats, alpha: Floats, C: float | Floats) -> tuple[float, float]:
    """The lowest and the highest b that suit α. `wanted` is y − w·x, the b that would give each point γ̂ = 1.

    α is optimal exactly when low ≤ high, and b is unique when they are equal.
    """
    can_rise, can_fall = movable(y, alpha, C)
    low, high = wanted.compress(can_rise).max(initial=-math.inf), wanted.compress(can_fall).min(initial=math.inf)
    return float(low), float(high)
