"""The many fits behind one plot: a sweep of a parameter, or a search by cross-validation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.core.steps import Steps, at_progress
from margin_gui.figures.answer import Answer
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.models.model import Parameter
from margin_gui.models.multiclass import AnyFit, solve_any
from margin_gui.models.registry import MODELS, PARAMETERS, resolved
from margin_gui.models.result import Fit, Status, in_numbers
from margin_gui.models.validation import Search, fold_points, search, stratified_folds

SWEEP, VALIDATION = "sweep", "validation"
_FEWEST_VALUES = 6
_MOST_POINTS_KEPT = 4_000_000  # over all the frames of a film, each of which holds a few numbers for every point
_MAP_OF_C = (1e-2, 1e3)
_REACH_OF_GAMMA = 100  # either way from γ = scale


def sweepable(choice: ModelChoice) -> list[Parameter]:
    options = resolved(choice).options
    parameters = MODELS[choice.name].parameters if MODELS[choice.name].uses_labels else ()  # a sweep counts errors
    return [p for p in parameters if p.logarithmic and p.name in options and p.applies(options)]


def varied(plot: str, choice: ModelChoice, settings: PanelSettings) -> tuple[str, ...]:
    """The parameter that is chosen, if the model has it. Else a sweep takes its first, and a search two."""
    names = tuple(parameter.name for parameter in sweepable(choice))
    return (settings.parameter,) if settings.parameter in names else names[: 1 if plot == SWEEP else 2]


def present_values(scene: Scene, names: Sequence[str]) -> list[float]:
    options = in_numbers(resolved(scene.choice).options, scene.points)
    return [float(options[name]) for name in names]


def swept_values(parameter: Parameter, points: Points) -> list[float]:
    """Four to each power of ten of its slider. Very many points get fewer."""
    return _spaced(*parameter.slider, 4, max(_FEWEST_VALUES, _MOST_POINTS_KEPT // max(len(points), 1)))


def _spaced(low: float, high: float, per_decade: int, most: float = math.inf) -> list[float]:
    count = min(round(per_decade * math.log10(high / low)) + 1, most)
    return [float(f"{exact:.2g}") for exact in np.geomspace(low, high, int(count))]


def require_classes(points: Points) -> None:
    if np.count_nonzero(points.class_sizes) < 2:
        raise InputError(tr("This needs training points of at least two classes."))


class Reading(NamedTuple):
    """What a sweep keeps of a fit. NaN is a number that it does not have."""

    error: float = math.nan  # the share of the training points
    test_error: float = math.nan
    margin: float = math.nan  # the geometric margin, of a model without support vectors
    width: float = math.nan  # 2/‖w‖, of an SVM
    support: float = math.nan

    @classmethod
    def of(cls, fit: AnyFit | None) -> Self:
        judged = fit.measured if isinstance(fit, Fit) else fit
        if fit is None or judged is None or judged.wrong is None or fit.status is not Status.OPTIMAL:
            return cls()
        wrong, held_out, margin, width = judged.wrong, fit.points.held_out, None, math.nan
        if isinstance(fit, Fit) and fit.measured and fit.measured.norm:
            if fit.support is None:
                margin = fit.margin
            else:
                width = 2 / fit.measured.norm
        return cls(
            float(wrong[~held_out].mean()),
            float(wrong[held_out].mean()) if held_out.any() else math.nan,
            math.nan if margin is None else margin,
            width,
            math.nan if fit.support is None else len(fit.support),
        )


class Sweep(NamedTuple):
    parameter: Parameter
    values: list[float]
    readings: list[Reading]

    def column(self, name: str) -> Floats:
        return np.array([getattr(reading, name) for reading in self.readings], float)


class Topic(NamedTuple):
    """What a study depends on. The present values of its parameters are not in it, so trying one repeats nothing."""

    plot: str
    parameters: tuple[str, ...]
    choice: ModelChoice
    points: Points
    threshold: float
    folds: tuple[int, int] | None  # their number and their seed

    @classmethod
    def of(cls, plot: str, scene: Scene, settings: PanelSettings) -> Self:
        names = varied(plot, scene.choice, settings)
        choice = resolved(scene.choice).with_options(**dict.fromkeys(names))
        folds = (settings.folds, settings.fold_seed) if plot == VALIDATION else None
        return cls(plot, names, choice, scene.points, scene.threshold, folds)


@dataclass(frozen=True, eq=False)
class Study:
    topic: Topic
    found: Sweep | Search | None = None  # a search is shown while it fills in
    trouble: str = ""  # why nothing was found
    is_stopped: bool = False  # by the user
    is_complete: bool = False


def study(topic: Topic, class_names: Sequence[str], report: Callable[[Search], None] | None = None) -> Steps[Study]:
    """`report` gets a search as it fills in."""
    points = topic.points
    require_classes(points)
    if topic.folds:
        folds = stratified_folds(points, *topic.folds, class_names)
        grid = {name: _searched_values(name, topic) for name in topic.parameters}
        found = yield from search(points, topic.choice, grid, folds, topic.threshold, report=report)
        return Study(topic, found, is_complete=True)

    parameter = PARAMETERS[topic.parameters[0]]
    values, readings = swept_values(parameter, points), []
    for number, value in enumerate(values):
        steps = solve_any(points, topic.choice.with_options(**{parameter.name: value}))
        fit = yield from at_progress(steps, number / len(values))
        readings.append(Reading.of(fit.at_threshold(topic.threshold) if isinstance(fit, Fit) else fit))
    return Study(topic, Sweep(parameter, values, readings), is_complete=True)


def _searched_values(name: str, topic: Topic) -> list[float]:
    """Two to each power of ten. Those of γ follow the spread of the points, so that any units will do."""
    parameter, is_map = PARAMETERS[name], len(topic.parameters) > 1
    if name != "gamma":
        return _spaced(*(_MAP_OF_C if is_map and name == "C" else parameter.slider), 2)
    reach, (least, most) = _REACH_OF_GAMMA * (1 if is_map else 10), parameter.limits
    scale = 10.0 ** math.ceil(math.log10(in_numbers({name: "scale"}, topic.points)[name]))
    centre = min(max(scale, least * reach), most / reach)
    return _spaced(centre / reach, centre * reach, 2)


@dataclass(frozen=True, eq=False)
class Fold:
    """One fold on the canvas: its points, and the model that is fitted without them."""

    number: int  # from 1
    whole: Points
    rows: Rows  # of those
    scene: Scene  # the training points, with these held out
    answer: Answer | None = None

    @classmethod
    def of(cls, scene: Scene, settings: PanelSettings) -> Self:
        folds = stratified_folds(scene.points, settings.folds, settings.fold_seed, scene.class_names)
        points, rows = fold_points(scene.points, folds, settings.fold - 1), np.flatnonzero(folds == settings.fold - 1)
        return cls(settings.fold, scene.points, rows, replace(scene, points=points, pins=(), notes=()))

    @property
    def errors(self) -> int | None:
        """Among its own points."""
        fit = self.answer.fit if self.answer else None
        judged = fit.at_threshold(self.scene.threshold).measured if isinstance(fit, Fit) else fit
        if judged is None or judged.wrong is None:
            return None
        return int(np.count_nonzero(judged.wrong & self.scene.points.held_out))
