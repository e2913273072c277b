"""The numbers that a fit gives each point, as the columns of a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.losses import hinge_loss, sigmoid
from margin_gui.models.multiclass import AnyFit, MulticlassFit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit

_OWN_WEIGHT = translatable("The point's own weight. Times that of its class, it is s")
_PREDICTED = translatable("The label that is predicted")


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


def columns(fit: AnyFit) -> list[PointColumn]:
    """x₁, x₂ and y, and then those of f, γ̂, γ̃, ξ, α, p and loss that this fit has."""
    if isinstance(fit, MulticlassFit):
        return _own_columns(fit.points) + _class_columns(fit)
    if not MODELS[fit.choice.name].uses_labels:
        return _unlabelled_columns(fit)
    points, measured, model = fit.points, fit.measured, MODELS[fit.choice.name]
    found = _own_columns(points)
    if measured is None:
        return found

    def add(key: str, symbol: str, hint: str, compute: Callable[[], Floats]) -> None:
        found.append(PointColumn(key, symbol, hint, lambda: np.add(compute(), 0.0)))  # Adding 0 turns −0 into 0.

    if fit.threshold:
        add("predicted", "ŷ", _PREDICTED, lambda: np.where(measured.f >= fit.cutoff, 1.0, -1.0))
        add("f", "f", translatable("The score. The point is predicted +1 when f ≥ the threshold"), lambda: measured.f)
    else:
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


def _own_columns(points: Points) -> list[PointColumn]:
    label = translatable("The class") if points.has_many_classes else translatable("The label, +1 or −1")
    found = [
        PointColumn("x1", "x₁", translatable("The first coordinate"), lambda: points.X[:, 0]),
        PointColumn("x2", "x₂", translatable("The second coordinate"), lambda: points.X[:, 1]),
        PointColumn("y", "y", label, lambda: points.y),
    ]
    if points.point_weights is not None:
        found.append(PointColumn("point_weight", translatable("weight"), _OWN_WEIGHT, lambda: points.own_weights))
    return found


def _unlabelled_columns(fit: Fit) -> list[PointColumn]:
    """Labels that tell the points apart are still the user's data, and stay."""
    has_labels = len(fit.points) and np.ptp(fit.points.y) > 0
    found = [column for column in _own_columns(fit.points) if column.key != "y" or has_labels]
    if not isinstance(fit, UnlabelledFit) or (f := fit.f) is None or (alpha := fit.alpha) is None:
        return found
    if isinstance(fit, RegressionFit):
        return [
            *found,
            PointColumn("curve", "g", translatable("The x₂ that the curve predicts"), lambda: fit.predicted),
            PointColumn("residual", "r", translatable("The residual, x₂ − g(x₁)"), lambda: f + 0.0),
            PointColumn("slack", "ξ", translatable("The slack, max(0, |r| − ε)"), lambda: fit.slack),
            PointColumn("alpha", "α − α*", translatable("The point's pull on the curve, up or down"), lambda: alpha),
        ]
    return [
        *found,
        PointColumn("f", "f", translatable("The score. An outlier has f < 0"), lambda: f + 0.0),
        PointColumn("slack", "ξ", translatable("The slack, max(0, −f)"), lambda: fit.slack),
        PointColumn("alpha", "α", translatable("The point's weight in w. Support vectors have α > 0"), lambda: alpha),
    ]


def _class_columns(fit: MulticlassFit) -> list[PointColumn]:
    """The prediction, and for each class its votes or its score, and its probability."""
    if (verdict := fit.own_verdict) is None:
        return []

    def for_each_class(key: str, symbol: str, hint: str, values: Callable[[], Any]) -> list[PointColumn]:
        def column(k: int) -> PointColumn:
            return PointColumn(f"{key}_{k}", symbol + "₀₁₂₃₄₅₆₇"[k], hint, lambda: values()[k] + 0.0)

        return [column(k) for k in fit.fitted]

    found = [PointColumn("predicted", "ŷ", _PREDICTED, lambda: verdict.winner.astype(float))]
    if verdict.is_ovo:
        found += for_each_class("votes", "v", translatable("The pairs that this class wins"), lambda: verdict.votes)
    found += for_each_class("f", "f", translatable("This class's score"), lambda: verdict.scores)
    if fit.has_probability:
        probabilities = cache(lambda: fit.probabilities(verdict))
        found += for_each_class("p", "p", translatable("This class's probability"), probabilities)
    return found
