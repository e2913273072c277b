"""What the hard and the soft margin share: their objective, its dual, and the step from w and α to a fit."""

import math
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.models.losses import hinge_loss
from margin_gui.models.result import Fit

_MARGIN_ROUNDING = 1e-9


def svm_objective(margins: Floats, norm: float, C: float) -> float:
    """½‖w‖² + C Σ ξ. With C = ∞ that is ½‖w‖² where every γ̂ ≥ 1, and ∞ otherwise."""
    if math.isinf(C):
        return norm * norm / 2 if margins.min() >= 1 - _MARGIN_ROUNDING else math.inf
    return norm * norm / 2 + C * float(hinge_loss(margins).sum())


class Duality(NamedTuple):
    primal: float  # ½‖w‖² + C Σ ξ, never below the optimum
    dual: float  # Σ α − ½‖w‖², never above it

    @property
    def gap(self) -> float:
        """0 at the optimum, where only rounding would be left."""
        gap = self.primal - self.dual
        return 0.0 if abs(gap) <= 1e-12 * abs(self.dual) else gap


def duality(fit: Fit) -> Duality | None:
    """Both objectives of a fit whose w is Σ αyx. None for a fit without α."""
    if fit.alpha is None or fit.measured is None or (norm := fit.measured.norm) is None:
        return None
    primal = svm_objective(fit.measured.training_margins, norm, fit.choice.options.get("C", math.inf))
    return Duality(primal, float(np.sum(fit.alpha)) - norm * norm / 2)
