"""Runs a model on points: the checks and the bookkeeping that every solver would otherwise repeat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps
from margin_gui.models.model import WarmStart
from margin_gui.models.registry import MODELS, PARAMETERS, choose, resolved, uses_weights, with_strategy
from margin_gui.models.result import Fit, Status, in_numbers

NEEDS_TWO_CLASSES = translatable("This needs two classes. Choose a pair, or one class against the rest.")
WEIGHTLESS = translatable("A fit needs two classes that have a point with a weight above 0.")
_DEFAULT = ModelChoice()


def asked_for(model: str | None, options: Mapping[str, Any], present: ModelChoice = _DEFAULT) -> ModelChoice:
    """The choice that a caller means by these options, laid over the `present` one.

    Where no model is named, it is the present one if that has them all, or else the first of `MODELS` that does. A
    kernel that is not named is chosen in the same way.
    """
    options = dict(options)
    if (multiclass := options.pop("multiclass", None)) is not None:
        if model is None and multiclass == "softmax":
            model = next(name for name in (present.name, *MODELS) if multiclass in MODELS[name].strategies)
        return with_strategy(asked_for(model, options, present), multiclass)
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

    choice = ModelChoice(model, {**present.options, **options}, present.multiclass if model == present.name else "")
    unnamed = [parameter for parameter in MODELS[model].parameters if parameter.name not in options]
    for change in ({}, *({p.name: value} for p in unnamed for value, _ in p.choices)):
        in_force = {**resolved(choice).options, **change}
        if all(PARAMETERS[key].applies(in_force) for key in options):
            return choice.with_options(**change)
    return choice


def solve(points: Points, choice: ModelChoice, start: WarmStart | None = None) -> Steps[Fit]:
    """Fits the training points of two classes. The result's arrays and rows refer to all of `points`."""
    model, choice = MODELS[choice.name], resolved(choice)
    if not model.uses_labels:
        return replace((yield from _solve_unlabelled(points.unlabelled, choice)), points=points, choice=choice)
    if points.has_many_classes:
        raise InputError(tr(NEEDS_TWO_CLASSES))
    if not points.has_both_classes:
        return Fit(points, Status.NEEDS_BOTH_CLASSES, choice=choice)
    seen = seen_by(points, choice)
    if not seen.has_both_classes:
        return Fit(points, Status.NEEDS_BOTH_CLASSES, reason=WEIGHTLESS, choice=choice)
    check_size(points, model.title, model.max_points)

    options = in_numbers(choice.options, points)
    is_seen = ~points.held_out if len(seen) == len(points.training) else points.is_counted
    if start and model.solve_from:
        result = yield from model.solve_from(seen, options, start._replace(alpha=start.alpha[is_seen]))
    else:
        result = yield from model.solve(seen, options)
    unseen = {} if seen is points else _for_all_points(result, points, is_seen)
    return replace(result, choice=choice, has_probability=model.has_probability, **unseen)


def _solve_unlabelled(points: Points, choice: ModelChoice) -> Steps[Fit]:
    model, seen = MODELS[choice.name], seen_by(points, choice)
    if not len(seen):
        return Fit(points, Status.NEEDS_POINTS)
    check_size(points, model.title, model.max_points)
    result = yield from model.solve(seen, in_numbers(choice.options, points))
    return result if seen is points else replace(result, **_for_all_points(result, points, points.is_counted))


def seen_by(points: Points, choice: ModelChoice) -> Points:
    """The points that the model's solver gets."""
    if not (points.is_weighted and uses_weights(choice)):
        return points.training
    if len(points.training) and not len(points.counted):
        raise InputError(tr("Every weight is 0, so there is nothing to fit. Give some points a weight above 0."))
    return points.counted


def weights_in_use(fit: Fit) -> Floats | None:
    """The training points' sᵢ, or None where there are none or the model has no use for them."""
    return fit.points.training.weights if fit.points.is_weighted and uses_weights(fit.choice) else None


def weighted_losses(fit: Fit, loss: Callable[[Floats], Floats]) -> Floats:
    """Each training point's loss as the model counts it: times its weight, if it uses weights."""
    assert fit.measured
    losses, weights = loss(fit.measured.training_margins), weights_in_use(fit)
    return losses if weights is None else weights * losses


def mean_loss(fit: Fit, loss: Callable[[Floats], Floats]) -> float | None:
    """By the points' weights whatever the model, so that fits compare. None where they have no weight at all."""
    assert fit.measured
    weights = fit.points.training.weights
    return float(np.average(loss(fit.measured.training_margins), weights=weights)) if weights.any() else None


def check_threshold(choice: ModelChoice, threshold: float) -> None:
    if threshold and not (model := MODELS[choice.name]).uses_labels:
        raise InputError(tr("A threshold parts two classes, and {model} ignores labels.", model=tr(model.title)))


def check_size(points: Points, title: str, limit: int) -> None:
    if len(points.training) > limit:
        message = translatable("{model} takes at most {limit} points, and there are {n}.")
        raise InputError(tr(message, model=tr(title), limit=f"{limit:,}", n=f"{len(points.training):,}"))


@dataclass(frozen=True, eq=False, repr=False)
class _Assessment(Fit):
    """Its objective costs several passes over the points and the canvas never needs it, so it waits to be asked."""

    def __post_init__(self) -> None:
        del vars(self)["objective"]  # which would hide the property

    @cached_property  # type: ignore[misc]
    def objective(self) -> float | None:
        objective = MODELS[self.choice.name].objective
        if not (objective and self.line and self.measured and len(self.points.training)):
            return None
        return objective(
            self.measured.training_margins, self.points.training.weights, self.line.norm, self.choice.options
        )


def assess(points: Points, choice: ModelChoice, line: Line) -> Fit:
    """A given line as the model would judge it. Nothing is solved."""
    return _Assessment(points, Status.GIVEN, line, Measurement.of(points, line).f, choice=resolved(choice))


def _for_all_points(result: Fit, points: Points, is_seen: Mask) -> dict[str, Any]:
    """The fields of a fit that change when the points it did not see are put back."""
    rows, unseen = is_seen.nonzero()[0], (~is_seen).nonzero()[0]
    f = alpha = None
    if result.classifier is not None and result.f is not None:
        f = np.empty(len(points))
        f[rows] = result.f
        f[unseen] = result.classifier.decision(points.X.take(unseen, axis=0))
    if result.alpha is not None:
        alpha = np.zeros(len(points))
        alpha[rows] = result.alpha
    touching = None if result.touching is None else rows[result.touching]
    return {"points": points, "f": f, "alpha": alpha, "touching": touching, "at_bound": rows[result.at_bound]}
