"""What the optimality conditions of any SVM say about b and about the objective.

A point with α < C must have γ̂ ≥ 1, and a point with α > 0 must have γ̂ ≤ 1.
"""

import math
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.models.losses import hinge_loss
from margin_gui.models.result import Fit

_MARGIN_ROUNDING = 1e-9


class Duality(NamedTuple):
    primal: float  # ½‖w‖² + C Σ ξ, never below the optimum
    dual: float  # Σ α − ½‖w‖², never above it

    @property
    def gap(self) -> float:
        """0 at the optimum, where only rounding would be left."""
        gap = self.primal - self.dual
        return 0.0 if abs(gap) <= 1e-12 * abs(self.dual) else gap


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


def svm_objective(margins: Floats, norm: float, C: float) -> float:
    """½‖w‖² + C Σ ξ. With C = ∞ that is ½‖w‖² where every γ̂ ≥ 1, and ∞ otherwise."""
    if math.isinf(C):
        return norm * norm / 2 if margins.min() >= 1 - _MARGIN_ROUNDING else math.inf
    return norm * norm / 2 + C * float(hinge_loss(margins).sum())


def duality(fit: Fit) -> Duality | None:
    """Both objectives of a fit whose w is Σ αyx. None for a fit without α."""
    if fit.alpha is None or fit.measured is None or (norm := fit.measured.norm) is None:
        return None
    primal = svm_objective(fit.measured.training_margins, norm, fit.choice.options.get("C", math.inf))
    return Duality(primal, float(np.sum(fit.alpha)) - norm * norm / 2)
