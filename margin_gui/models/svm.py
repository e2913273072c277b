"""What the hard and the soft margin share: their objective, its dual, and the step from w and α to a fit."""

import math
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.points import Points
from margin_gui.core.steps import Steps
from margin_gui.models.losses import hinge_loss
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.solvers.linear import kkt

_MARGIN_ROUNDING = 1e-9


def svm_objective(margins: Floats, weights: Floats, norm: float, C: float) -> float:
    """½‖w‖² + C Σ sξ. With C = ∞ that is ½‖w‖² where every γ̂ ≥ 1, and ∞ otherwise."""
    if math.isinf(C):
        return norm * norm / 2 if margins.min() >= 1 - _MARGIN_ROUNDING else math.inf
    return norm * norm / 2 + C * float(hinge_loss(margins).dot(weights))


def checked_answer(points: Points, w: Floats, alpha: Floats, C: float) -> Steps[Fit]:
    """The fit for this w and α, which is edited in place. It is `optimal` only if the KKT conditions hold."""
    X, y, origin, bounds = points.X, points.y, points.origin, points.bounds(C)
    optimal, line, f, touching, b_interval = kkt.check(X, y, origin, w, alpha, bounds)
    yield None
    alpha[touching], is_unique = yield from kkt.share_among_copies(
        X[touching], y[touching], origin, alpha[touching], bounds[touching]
    )
    at_bound = np.flatnonzero(alpha == bounds)
    slack = float(hinge_loss(y[at_bound] * f[at_bound]).dot(bounds[at_bound]))
    return Fit(
        points,
        Status.OPTIMAL if optimal else Status.STOPPED,
        line,
        f,
        objective=float(line.w.dot(line.w)) / 2 + slack,
        alpha=alpha,
        touching=touching,
        at_bound=at_bound,
        alpha_is_unique=is_unique,
        b_interval=b_interval,
        reason="" if optimal else UNPROVEN,
    )


def most_share(fit: Fit) -> float:
    """No α passes C, and each class has half of Σ α."""
    assert fit.alpha is not None
    return float(2 * fit.options["C"] / fit.alpha.sum())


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
    primal = svm_objective(
        fit.measured.training_margins, fit.points.training.weights, norm, fit.options.get("C", math.inf)
    )
    return Duality(primal, float(np.sum(fit.alpha)) - norm * norm / 2)
