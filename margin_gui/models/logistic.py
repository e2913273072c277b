"""Logistic regression: minimise ½‖w‖² + C Σ log(1 + e^−γ̂ᵢ). With C = ∞, minimise the sum alone.

Newton's method, on points that are centred and turned to their principal axes. Neither changes the problem, and both
keep its 3×3 system well conditioned. It takes about six passes over the points, or three after a sample's answer.
"""

import math

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.separation import Sides, weakly_separable
from margin_gui.core.steps import Steps
from margin_gui.core.words import translatable
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model, penalty
from margin_gui.models.newton import minimise_log_loss
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.models.tidy import tidy_line, tidy_normal

_WORTH_A_GUESS = 8000  # points
_SAMPLE_SHARE = 1 / 16


def solve(points: Points, options: Options) -> Steps[Fit]:
    C = options["C"]
    if math.isinf(C) and (yield from weakly_separable(Sides.of(points))):
        return Fit(points, Status.NO_FINITE_OPTIMUM)

    n, (low, high) = len(points), points.extent
    centred = points.X.T - points.origin[:, None]
    mean = centred.sum(axis=1) / n
    centred -= mean[:, None]
    axes = _principal_axes(centred)
    signed = np.empty((3, n))  # y(x, 1), so that γ̂ = θ·signed
    np.dot(axes, centred, out=signed[:2])
    signed[:2] *= points.y
    signed[2] = points.y
    reach = np.abs(signed).max(axis=1)
    rounding = np.abs(axes).dot(2 * EPSILON * np.maximum(-low, high) + 8 * EPSILON * (high - low))
    # Along an axis on which the points do not differ, the shortest w has no component.
    flat = reach[:2] <= rounding
    if flat.any():
        signed[:2][flat] = 0.0
    yield None

    theta, optimal = np.array((0.0, 0.0, math.log(len(points.positive) / len(points.negative)))), True
    # The gradient at w = 0 is a multiple of the difference between the classes' means.
    if (np.abs(signed[:2].sum(axis=1)) > rounding * min(len(points.positive), len(points.negative))).any():
        theta, optimal = yield from _minimise(signed, theta, 1 / C, reach)

    margins = theta.dot(signed)
    margins[np.abs(margins) <= min(8 * EPSILON * float(np.abs(theta).dot(reach)), 1e-12)] = 0.0
    w = tidy_normal(theta[:2].dot(axes), high - low)
    line = tidy_line(w, float(theta[2] - w.dot(mean)), points.origin)
    status, reason = (Status.OPTIMAL, "") if optimal else (Status.STOPPED, UNPROVEN)
    return Fit(points, status, line, margins * points.y + 0.0, objective(margins, line.norm, options), reason=reason)


def objective(margins: Floats, norm: float, options: Options) -> float:
    loss = float(log_loss(margins).sum())
    return loss if options["C"] == math.inf else norm * norm / 2 + options["C"] * loss


def _principal_axes(centred: Floats) -> Floats:
    """The smallest turn that leaves the two coordinates uncorrelated."""
    x1, x2 = centred
    excess, twice_covariance = float(x1.dot(x1) - x2.dot(x2)), 2 * float(x1.dot(x2))
    angle = math.atan2(twice_covariance if excess >= 0 else -twice_covariance, abs(excess)) / 2
    return np.array(((math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))))


def _minimise(signed: Floats, start: Floats, ridge: float, reach: Floats) -> Steps[tuple[Floats, bool]]:
    n = signed.shape[1]
    if n > _WORTH_A_GUESS:
        sample = signed.take(np.random.default_rng(0).integers(n, size=int(n * _SAMPLE_SHARE)), axis=1)
        guess, found = yield from _minimise(sample, start, ridge * _SAMPLE_SHARE, reach)
        if found:
            answer = yield from minimise_log_loss(signed, guess, ridge, reach)
            if answer[1]:
                return answer
    return (yield from minimise_log_loss(signed, start, ridge, reach))


MODEL = Model(
    "logistic",
    translatable("Logistic regression"),
    solve,
    parameters=(penalty(translatable("no penalty")),),
    has_probability=True,
    loss=log_loss,
    objective=objective,
    trainers=("batch", "single", "newton"),
)
