"""What a task lets the student change. One list of names gives the task its controls, and judges the work."""

import math
from collections.abc import Collection
from dataclasses import astuple, replace

import numpy as np
from msgspec import UNSET

from margin_gui.core import edits
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.lessons.lesson_record import Task
from margin_gui.models.registry import PARAMETERS, resolved, strategy

OF_POINTS = {
    "points": translatable("Any point"),
    "positions": translatable("Positions"),
    "labels": translatable("Labels"),
    "weights": translatable("Weights"),
    "class_weight": translatable("Class weights"),
    "standardise": translatable("Standardise"),
    "score": translatable("Probe’s score"),  # only a control: the probe is always free
    "camera": translatable("Space view"),  # likewise
}
OF_LINE = {
    "equation": translatable("Equation"),
    "angle": translatable("Angle"),
    "offset": translatable("Offset"),
    "scale": translatable("Scale"),
    "w1": "w₁",
    "w2": "w₂",
    "b": "b",
    "sides": translatable("Flip sides"),
    "centre": translatable("Centre"),
    "normalise": translatable("Normalise"),
}
OF_DUAL = {"alpha": translatable("Your α")}
OF_TRAINING = {"training": translatable("Training"), "rate": translatable("Learning rate")}

_POINTS_CHANGED = translatable("Keep the points as they were. Undo, or press ↺.")
_MODEL_CHANGED = translatable("Keep the model as it was. Undo, or press ↺.")
_LINE_CHANGED = translatable("That move is not allowed here. Undo, or press ↺.")
BREACHES = (_POINTS_CHANGED, _MODEL_CHANGED, _LINE_CHANGED)
_TOLERANCE = 1e-3  # an equation that is typed back in has lost some digits


def of_model() -> dict[str, str]:
    choices = {
        "model": translatable("Model"),
        "multiclass": translatable("Strategy"),
        "machine": translatable("Machine"),
        "threshold": translatable("Threshold"),
    }
    return choices | {name: parameter.symbol for name, parameter in PARAMETERS.items()}


def all_freedoms() -> dict[str, str]:
    """Each name with its translatable title."""
    return OF_POINTS | OF_LINE | OF_DUAL | of_model() | OF_TRAINING


def controls_of(task: Task) -> tuple[str, ...]:
    """A task that allows anything gets the controls that its solution would need."""
    if task.may_change is not None or not (solution := task.solution):
        return task.may_change or ()
    needed = {
        "standardise": solution.standardise,
        **dict.fromkeys(("equation", "angle", "offset", "scale"), solution.line),
        "weights": solution.weights is not None,
        "class_weight": solution.class_weight is not UNSET,
        "alpha": solution.alpha,
        "camera": solution.camera,
        "model": solution.model,
        "multiclass": solution.multiclass,
        "threshold": solution.threshold is not None,
        "machine": solution.machine is not UNSET,
        **dict.fromkeys(solution.options, True),
        "training": solution.training_step is not None,
        "rate": "rate" in solution.panel,
    }
    return tuple(name for name, is_needed in needed.items() if is_needed)


def is_about_the_line(task: Task) -> bool:
    return not OF_LINE.keys().isdisjoint(task.may_change or ())


def breach(task: Task, given: Scene, scene: Scene) -> str:
    """What has been changed that the task does not allow, in words. Empty if nothing has."""
    if task.may_change is None:
        return ""
    free = set(task.may_change)
    if "standardise" in free and not _points_allowed(free, given.points, scene.points):
        given = edits.standardise(given)
    if not _points_allowed(free, given.points, scene.points):
        return tr(_POINTS_CHANGED)
    if not _model_allowed(free, given.choice, scene.choice) or (
        scene.threshold != given.threshold and "threshold" not in free
    ):
        return tr(_MODEL_CHANGED)
    return "" if _line_allowed(free, given.line, scene.line) else tr(_LINE_CHANGED)


def _points_allowed(free: Collection[str], given: Points, points: Points) -> bool:
    return "points" in free or (
        np.array_equal(given.held_out, points.held_out)
        and ("positions" in free or np.array_equal(given.X, points.X))
        and ("labels" in free or np.array_equal(given.y, points.y))
        and ("weights" in free or np.array_equal(given.own_weights, points.own_weights))
        and ("class_weight" in free or given.class_weight == points.class_weight)
        and given.class_count == points.class_count
    )


def _model_allowed(free: Collection[str], given: ModelChoice, choice: ModelChoice) -> bool:
    before, now = resolved(replace(given, name=choice.name)).options, resolved(choice).options
    changed = [name for name in now if now[name] != before[name]] + ["model"] * (choice.name != given.name)
    if choice.name == given.name and strategy(choice) != strategy(given):
        changed.append("multiclass")
    return all(name in free for name in changed)


def _line_allowed(free: set[str], given: Line | None, line: Line | None) -> bool:
    if given is None or line is None:  # without your line, the goal would be measured on the solver's
        return given is None and (line is None or not free.isdisjoint(OF_LINE))
    given = replace(given, **{name: getattr(line, name) for name in ("w1", "w2", "b") if name in free})
    if "equation" in free or astuple(given) == astuple(line):
        return True
    if not (given.exists and line.exists):
        return False
    if "sides" in free and given.w @ line.w < 0:
        given = given.scaled(-1)
    is_turned = abs(math.remainder(given.angle - line.angle, math.tau)) > _TOLERANCE
    is_shifted = not math.isclose(given.b / given.norm, line.b / line.norm, rel_tol=_TOLERANCE)
    is_scaled = not math.isclose(given.norm, line.norm, rel_tol=_TOLERANCE)
    return not (
        (is_turned and "angle" not in free)
        or (is_shifted and free.isdisjoint(("angle", "offset", "centre")))  # turning about a handle shifts it too
        or (is_scaled and free.isdisjoint(("scale", "normalise")))
    )
