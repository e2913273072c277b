"""The soft-margin SVM: minimise ½‖w‖² + C Σ ξᵢ, where ξᵢ = max(0, 1 − γ̂ᵢ).

Its dual asks for 0 ≤ α ≤ C with Σ αy = 0. Each corner of that region gives α = C to some k points of each class and 0
to the rest. For a given w, sorting finds the best corner: pair off the two classes from their worst points on, for as
long as a pair is too close for both to have γ̂ ≥ 1. The solver mixes that corner with those that it has, which gives
a new w, until no corner helps. The mixing is exact, so the answer is too. It takes some 3 log₂ n sorts.
"""

import math

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.separation import Sides
from margin_gui.core.geometry.simplex import Mix
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.models import hard
from margin_gui.models.losses import hinge_loss
from margin_gui.models.model import Model, penalty
from margin_gui.models.result import Fit
from margin_gui.solvers.linear.duality import svm_objective
from margin_gui.solvers.linear.pairing import Pairing
from margin_gui.solvers.linear.support import checked_answer

_WORTH_A_GUESS = 5000  # points


def solve(points: Points, options: Options) -> Steps[Fit]:
    C = options["C"]
    if math.isinf(C):
        return (yield from hard.solve(points, options))
    sides = Sides.of(points)
    pairing = Pairing.of(sides.positive, sides.negative, C)
    yield None
    mix = yield from _best_mix(pairing)
    yield None
    alpha = np.empty(len(points))
    alpha[np.concatenate([points.positive, points.negative])] = C * pairing.shares(mix)
    w = np.array(pairing.normal(mix))
    if _is_rounding(w, alpha, points, C):
        w[:] = 0.0
    return (yield from checked_answer(points, w, alpha, C))


def _best_mix(pairing: Pairing) -> Steps[Mix]:
    """With many points, a sample tells roughly where the margin lies, and only a band around it needs sorting."""
    mix = Mix.of((pairing.best_corner(0.0, 0.0),), (1,))
    yield None
    n = len(pairing)
    if n > _WORTH_A_GUESS:
        sample = pairing.sample(share=2 * n ** (-1 / 3))
        guess = sample.normal((yield from _best_mix(sample)))
        width = round(n ** (2 / 3))
        while 8 * width < n:
            band = pairing.band(*guess, width)
            yield None
            mix = yield from _improved(mix, band)
            if not mix.gains_from(pairing.best_corner(*pairing.normal(mix))):
                return mix
            width *= 4
            yield None
    return (yield from _improved(mix, pairing))


def _improved(mix: Mix, pairing: Pairing) -> Steps[Mix]:
    """Each round raises the dual objective, so no mix comes twice and the loop ends."""
    while mix.gains_from(corner := pairing.best_corner(*pairing.normal(mix))):
        mix = mix.joined_by(corner)
        yield None
    return mix


def _is_rounding(w: Floats, alpha: Floats, points: Points, C: float) -> bool:
    """Whether w = Σ αyx is only what rounding left of 0: it is tiny beside its terms, and w = 0 does as well."""
    objective_at_zero = 2 * C * min(len(points.positive), len(points.negative))
    if alpha.sum() - w.dot(w) / 2 < (1 - 1e-12) * objective_at_zero:
        return False
    return bool((np.abs(w) <= 2 * EPSILON * alpha.dot(np.abs(points.X))).all())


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
    has_support_vectors=True,
    has_slack=True,
    loss=hinge_loss,
    objective=lambda margins, norm, options: svm_objective(margins, norm, options["C"]),
    problem=_problem,
    trainers=("smo",),
)
