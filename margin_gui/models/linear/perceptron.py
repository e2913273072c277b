"""The perceptron: go through the rows in turn, and wherever γ̂ ≤ 0 add ηyx to w and ηy to b.

As a model it starts from zero with η = 1. By Novikoff's theorem it ends on any separable points within (R/γ)² updates.
That can be billions on two points, so the work is limited.
"""

from functools import lru_cache

import numpy as np

from margin_gui.core.geometry.separation import Sides, distance_from_origin, shortest_bridge
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.losses import perceptron_loss
from margin_gui.models.model import Model
from margin_gui.models.result import Fit, Status
from margin_gui.solvers.linear import rosenblatt

NEVER_ENDS = translatable("No line separates these points, so the perceptron would never stop.")
TOO_SLOW = translatable(
    "The perceptron ran out of updates: the margin is tiny beside the points' distance from the origin. "
    "Try standardising the data."
)


def solve(points: Points, options: Options) -> Steps[Fit]:
    if (yield from shortest_bridge(Sides.of(points))) is None:
        return Fit(points, Status.NOT_SEPARABLE, reason=NEVER_ENDS)
    line, ended = yield from rosenblatt.solve(points.X, points.y)
    status, reason = (Status.OPTIMAL, "") if ended else (Status.STOPPED, TOO_SLOW)
    f = line.decision(points.X)
    return Fit(points, status, line, f, float(perceptron_loss(points.y * f).sum()), reason=reason)


@lru_cache(maxsize=1)  # the canvas asks on every frame
def radius_and_margin(points: Points) -> tuple[float, float]:
    """Novikoff's R and γ for separable points. Each x is extended to (x, 1), so b counts in the norm of w."""
    signed = np.column_stack([points.X, np.ones(len(points))]) * points.y[:, None]
    return float(np.linalg.norm(signed, axis=1).max()), distance_from_origin(signed)


def describe_bound(points: Points) -> str:
    radius, margin = radius_and_margin(points.training)
    return tr(
        "From zero, these points may need up to (R/γ)² = ({radius}/{margin})² ≈ {bound} updates.",
        radius=short(radius),
        margin=short(margin),
        bound=short((radius / margin) ** 2, 2),
    )


MODEL = Model(
    "perceptron",
    translatable("Perceptron"),
    solve,
    strategies=("ovr", "ovo"),
    straight=True,
    layers=(Layer.MARGINS, Layer.GAP, Layer.DISTANCES),
    key_numbers=("margin", "gap"),
    loss=perceptron_loss,
    objective=lambda margins, weights, norm, options: float(perceptron_loss(margins).sum()),
    problem=lambda options: (r"y_i(w\cdot x_i+b)>0", r"\hat\gamma_i\le 0:\ \ w\gets w+y_i x_i,\ \ b\gets b+y_i"),
    trainers=("perceptron",),
)
