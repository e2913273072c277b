"""Runs a model on points: the checks and the bookkeeping that every solver would otherwise repeat."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps, finish
from margin_gui.models.registry import MODELS, choose, resolved
from margin_gui.models.result import Fit, Status


def fit(X: ArrayLike, y: ArrayLike, model: str = "hard", **options: Any) -> Fit:
    """Fits a model to points X, (n, 2), with labels y = ±1. Read the result's `status` first.

    The models are hard, soft, logistic, kernel, perceptron and bayes; the options C, kernel, gamma, degree and coef0.
    Bad input raises `InputError`, a `ValueError`.
    """
    return finish(solve(Points.of(X, y), choose(model, **options)))


def solve(points: Points, choice: ModelChoice) -> Steps[Fit]:
    """Fits the training points. The result's arrays and rows refer to all of `points`."""
    model, choice = MODELS[choice.name], resolved(choice)
    if not points.has_both_classes:
        return Fit(points, Status.NEEDS_BOTH_CLASSES, choice=choice)
    check_size(points, model.title, model.max_points)
    result = replace((yield from model.solve(points.training, choice.options)), choice=choice)
    return _with_held_out(result, points) if points.any_held_out else result


def check_size(points: Points, title: str, limit: int) -> None:
    if len(points.training) > limit:
        message = tr(
            "{model} takes at most {limit} points, and there are {n}.",
            model=tr(title),
            limit=f"{limit:,}",
            n=f"{len(points.training):,}",
        )
        raise InputError(message)


@dataclass(frozen=True, eq=False)
class _Assessment(Fit):
    """Its objective costs several passes over the points and the canvas never needs it, so it waits to be asked."""

    def __post_init__(self) -> None:
        del vars(self)["objective"]  # which would hide the property

    @cached_property  # type: ignore[misc]
    def objective(self) -> float | None:
        objective = MODELS[self.choice.name].objective
        if not (objective and self.line and self.measured and len(self.points.training)):
            return None
        return objective(self.measured.training_margins, self.line.norm, self.choice.options)


def assess(points: Points, choice: ModelChoice, line: Line) -> Fit:
    """A given line as the model would judge it. Nothing is solved."""
    return _Assessment(points, Status.GIVEN, line, Measurement.of(points, line).f, choice=resolved(choice))


def _with_held_out(result: Fit, points: Points) -> Fit:
    rows = np.flatnonzero(~points.held_out)
    f = alpha = None
    if result.classifier is not None and result.f is not None:
        f = np.empty(len(points))
        f[rows] = result.f
        f[points.held_out] = result.classifier.decision(points.X[points.held_out])
    if result.alpha is not None:
        alpha = np.zeros(len(points))
        alpha[rows] = result.alpha
    touching = None if result.touching is None else rows[result.touching]
    return replace(result, points=points, f=f, alpha=alpha, touching=touching, at_bound=rows[result.at_bound])
