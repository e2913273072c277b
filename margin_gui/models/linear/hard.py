"""The hard-margin SVM: minimise ½‖w‖² with every γ̂ᵢ ≥ 1.

The best line cuts the shortest bridge between the two classes' convex hulls in half, at a right angle. Each end of the
bridge is a weighted mean of points, and those weights, scaled, are the α. The cost is a few passes over the points.
"""

import math

import numpy as np

from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.model import LINEAR_SVMS, Model
from margin_gui.models.result import Fit, Status
from margin_gui.models.svm import checked_answer, svm_objective


def solve(points: Points, options: Options) -> Steps[Fit]:
    bridge = yield from shortest_bridge(Sides.of(points))
    if bridge is None:
        return Fit(points, Status.NOT_SEPARABLE)
    w1, w2 = bridge.w
    class_total = (w1 * w1 + w2 * w2) / 2  # Σ α = ‖w‖², half of it from each class
    alpha = np.zeros(len(points))
    for (positive, negative), share in zip(bridge.pairs, bridge.shares, strict=True):
        alpha[points.positive[positive]] += share * class_total
        alpha[points.negative[negative]] += share * class_total
    return (yield from checked_answer(points, np.array(bridge.w), alpha, math.inf))


MODEL = Model(
    "hard",
    translatable("Hard-margin SVM"),
    solve,
    group=LINEAR_SVMS,
    straight=True,
    scored_by_margin=True,
    layers=(Layer.MARGINS, Layer.GAP, Layer.DISTANCES, Layer.SUPPORT, Layer.ALPHA),
    key_numbers=("margin", "gap"),
    objective=lambda margins, weights, norm, options: svm_objective(margins, weights, norm, math.inf),
    problem=lambda options: (r"\min_{w,b}\ \tfrac{1}{2}\|w\|^2", r"\text{s.t.}\ \ y_i(w\cdot x_i+b)\ge 1"),
    trainers=("smo",),
)
