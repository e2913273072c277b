"""The soft-margin SVM: minimise ½‖w‖² + C Σ ξᵢ, where ξᵢ = max(0, 1 − γ̂ᵢ).

Its dual asks for 0 ≤ α ≤ C with Σ αy = 0, and each corner of that region gives α = C to some k points of each class.
Sorting finds the corner that suits the present w best, and mixing it in gives a better w, until no corner helps.
"""

import math

import numpy as np

from margin_gui.core.geometry.separation import Sides
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.linear import hard
from margin_gui.models.losses import hinge_loss
from margin_gui.models.model import LINEAR_SVMS, Model, penalty
from margin_gui.models.result import Fit
from margin_gui.models.svm import checked_answer, most_share, svm_objective
from margin_gui.solvers.linear import frank_wolfe


def solve(points: Points, options: Options) -> Steps[Fit]:
    C = options["C"]
    if math.isinf(C):
        return (yield from hard.solve(points, options))
    sides, rows = Sides.of(points), np.concatenate([points.positive, points.negative])
    weights = points.weights[rows] if points.is_weighted else None
    w, shares = yield from frank_wolfe.solve(sides.positive, sides.negative, C, weights)
    alpha = np.empty(len(points))
    alpha[rows] = shares
    alpha *= points.bounds(C)
    return (yield from checked_answer(points, w, alpha, C))


def _problem(options: Options) -> tuple[str, ...]:
    if math.isinf(options["C"]):
        return hard.MODEL.problem(options)
    return (
        r"\min_{w,b,\xi}\ \tfrac{1}{2}\|w\|^2+C\,{\textstyle\sum}_i\,\xi_i",
        r"\text{s.t.}\ \ y_i(w\cdot x_i+b)\ge 1-\xi_i,\ \ \xi_i\ge 0",
    )


MODEL = Model(
    "soft",
    translatable("Soft-margin SVM"),
    solve,
    parameters=(penalty(translatable("hard margin")),),
    uses_weights=lambda options: options["C"] < math.inf,
    group=LINEAR_SVMS,
    straight=True,
    layers=(Layer.MARGINS, Layer.GAP, Layer.SUPPORT, Layer.SLACK, Layer.ALPHA),
    key_numbers=("width", "objective"),
    loss=hinge_loss,
    objective=lambda margins, weights, norm, options: svm_objective(margins, weights, norm, options["C"]),
    most_share=most_share,
    problem=_problem,
    trainers=("smo",),
)
