"""Logistic regression: minimise ½‖w‖² + C Σ log(1 + e^−γ̂ᵢ). With C = ∞, minimise the sum alone.

The objective is smooth and convex, so Newton's method finds its minimum in about six passes over the points. Without a
penalty there is no minimum where a line separates the classes, because a longer w always does better.
"""

import math

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.separation import Sides, weakly_separable
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model, penalty
from margin_gui.models.result import UNPROVEN, Fit, Joint, Status
from margin_gui.solvers.linear import newton, softmax


def solve(points: Points, options: Options) -> Steps[Fit]:
    C = options["C"]
    if math.isinf(C) and (yield from weakly_separable(Sides.of(points))):
        return Fit(points, Status.NO_FINITE_OPTIMUM)
    line, margins, optimal = yield from newton.solve(points.X, points.y, points.weights, C)
    status, reason = (Status.OPTIMAL, "") if optimal else (Status.STOPPED, UNPROVEN)
    return Fit(
        points,
        status,
        line,
        margins * points.y + 0.0,
        objective(margins, points.weights, line.norm, options),
        reason=reason,
    )


def solve_softmax(points: Points, options: Options) -> Steps[Joint]:
    """Minimises ½ Σ ‖wₖ‖² + C Σ −s log p(yᵢ | xᵢ), with Σ bₖ = 0."""
    C, numbers = options["C"], (np.cumsum(points.class_sizes > 0) - 1)[points.class_numbers]
    if math.isinf(C) and (yield from softmax.has_no_minimum(points.X, numbers)):
        return Joint(Status.NO_FINITE_OPTIMUM)
    scorer, value, optimal = yield from softmax.solve(points.X, numbers, points.weights, C)
    return Joint(Status.OPTIMAL if optimal else Status.STOPPED, scorer, value, "" if optimal else UNPROVEN)


def objective(margins: Floats, weights: Floats, norm: float, options: Options) -> float:
    loss = float(log_loss(margins).dot(weights))
    return loss if options["C"] == math.inf else norm * norm / 2 + options["C"] * loss


def _problem(options: Options) -> tuple[str, ...]:
    penalised = "" if math.isinf(options["C"]) else r"\tfrac{1}{2}\|w\|^2+C\,"
    return (r"\min_{w,b}\ " + penalised + r"{\textstyle\sum}_i\log(1+e^{-y_i(w\cdot x_i+b)})",)


MODEL = Model(
    "logistic",
    translatable("Logistic regression"),
    solve,
    parameters=(penalty(translatable("no penalty")),),
    uses_weights=lambda options: True,
    strategies=("softmax", "ovr", "ovo"),
    solve_jointly=solve_softmax,
    straight=True,
    has_probability=True,
    layers=(Layer.PROBABILITY,),
    key_numbers=("margin", "objective"),
    own_plots=("landscape", "softmax"),
    loss=log_loss,
    objective=objective,
    problem=_problem,
    trainers=("batch", "single", "newton"),
)
