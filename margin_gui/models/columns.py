"""The numbers that a fit gives each point, as the columns of a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import translatable
from margin_gui.core.scene import Layer
from margin_gui.models.losses import hinge_loss, sigmoid
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit


@dataclass(frozen=True, eq=False)
class PointColumn:
    key: str  # plain ASCII, and the same in every language
    symbol: str  # translatable
    hint: str  # translatable
    compute: Callable[[], Floats]

    @cached_property
    def values(self) -> Floats:
        """One for each point, held-out ones too. Nothing is computed until this is read."""
        return self.compute()


def columns(fit: Fit) -> list[PointColumn]:
    """x₁, x₂ and y, and then those of f, γ̂, γ̃, ξ, α, p and loss that this fit has."""
    points, measured, model = fit.points, fit.measured, MODELS[fit.choice.name]
    found = [
        PointColumn("x1", "x₁", translatable("The first coordinate"), lambda: points.X[:, 0]),
        PointColumn("x2", "x₂", translatable("The second coordinate"), lambda: points.X[:, 1]),
        PointColumn("y", "y", translatable("The label, +1 or −1"), lambda: points.y),
    ]
    if measured is None:
        return found

    def add(key: str, symbol: str, hint: str, compute: Callable[[], Floats]) -> None:
        found.append(PointColumn(key, symbol, hint, lambda: np.add(compute(), 0.0)))  # Adding 0 turns −0 into 0.

    add("f", "f", translatable("The score. The point is predicted +1 when f ≥ 0"), lambda: measured.f)
    add("functional_margin", "γ̂", translatable("The functional margin, y f"), lambda: measured.functional_margins)
    if norm := measured.norm:
        hint = translatable("The geometric margin, γ̂ / ‖w‖")
        add("geometric_margin", "γ̃", hint, lambda: measured.functional_margins / norm)
    if Layer.SLACK in model.layers:
        add("slack", "ξ", translatable("The slack, max(0, 1 − γ̂)"), lambda: hinge_loss(measured.functional_margins))
    if (alpha := fit.alpha) is not None:
        add("alpha", "α", translatable("The point's weight in w. Support vectors have α > 0"), lambda: alpha)
    if model.has_probability:
        add("p", "p", translatable("The probability of +1, σ(f)"), lambda: sigmoid(measured.f))
    if loss := model.loss:
        add("loss", translatable("loss"), translatable("The point's loss"), lambda: loss(measured.functional_margins))
    return found
