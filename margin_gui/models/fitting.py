"""Runs a model on points: the checks and the bookkeeping that every solver would otherwise repeat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps, finish
from margin_gui.models.registry import MODELS, PARAMETERS, choose, resolved
from margin_gui.models.result import Fit, Status

_DEFAULT = ModelChoice()


def fit(X: ArrayLike, y: ArrayLike, model: str | None = None, **options: Any) -> Fit:
    """Fits a model to points X, (n, 2), with labels y = ±1. Read the result's `status` first.

    The models are hard, soft, logistic, kernel, perceptron and bayes; the options C, kernel, gamma, degree and coef0.
    With no model named, the options choose it, and with no options it is the hard margin.
    Bad input raises `InputError`, a `ValueError`.
    """
    return finish(solve(Points.of(X, y), asked_for(model, options)))


def asked_for(model: str | None, options: Mapping[str, Any], present: ModelChoice = _DEFAULT) -> ModelChoice:
    """The choice that a caller means by these options, laid over the `present` one.

    Where no model is named, it is the present one if that has them all, or else the first in the menu that does. A
    kernel that is not named is chosen in the same way.
    """
    options = choose(present.name if model is None else model, **options).options

    def lacking(name: str) -> list[str]:
        own = [parameter.name for parameter in MODELS[name].parameters]
        return [key for key in options if key not in own]

    if model is None:
        model = min((present.name, *MODELS), key=lambda name: len(lacking(name)))
    if unknown := lacking(model):
        key = unknown[0]
        owners = ", ".join(name for name in MODELS if key not in lacking(name))
        message = translatable("The model {model} has no option {key}. Leave it out, or choose from: {choices}.")
        raise InputError(tr(message, model=model, key=key, choices=owners))

    choice = ModelChoice(model, {**present.options, **options})
    unnamed = [parameter for parameter in MODELS[model].parameters if parameter.name not in options]
    variants = [choice.with_options(**{p.name: value}) for p in unnamed for value, _ in p.choices]
    for variant in (choice, *variants):
        if all(PARAMETERS[key].applies(resolved(variant).options) for key in options):
            return variant
    return choice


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
        message = translatable("{model} takes at most {limit} points, and there are {n}.")
        raise InputError(tr(message, model=tr(title), limit=f"{limit:,}", n=f"{len(points.training):,}"))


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
