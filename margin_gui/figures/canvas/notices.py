"""Why there is no line to draw or nothing to plot, and the way out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import short
from margin_gui.core.points import Machine
from margin_gui.core.scene import ModelChoice, Names
from margin_gui.figures.marks.theme import CLASS_GLYPHS
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.kernel.nu import TOO_LARGE, nearest_workable
from margin_gui.models.kernel.one_class import OneClassFit
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.linear.perceptron import TOO_SLOW, describe_bound
from margin_gui.models.multiclass import AnyFit, MulticlassFit, machines_of
from margin_gui.models.registry import PARAMETERS, weights_note
from margin_gui.models.result import Fit, Status

_NARROWEST_KERNEL = 300  # widths of the kernel across the data; beyond this, one is about a pixel


class Notice(NamedTuple):
    headline: str
    detail: str = ""
    remedy: str = ""  # the words on a button
    choice: ModelChoice | None = None  # what the button switches to
    standardises: bool = False  # a button that does neither solves again
    is_remark: bool = False  # nothing is wrong with the picture, so the card can be closed


def notice_for(stage: Stage) -> Notice | None:
    whole = stage.whole or stage
    two_class = stage.two_class
    if not stage.model.uses_labels:
        notice = _of_unlabelled(stage)
    else:
        notice = _of_two_classes(two_class) if two_class else _of_many_classes(stage)
    if not notice and (note := weights_note(whole.scene.points, whole.scene.choice)):
        return Notice(tr("The weights change nothing here"), note, tr("Close"), is_remark=True)
    return notice


def _on_screen(stage: Stage, hint: str) -> str:
    """An export holds no hint about the mouse."""
    return hint if stage.pointer else ""


def _of_unlabelled(stage: Stage) -> Notice | None:
    fit, choice = stage.best, stage.scene.choice
    if not len(stage.scene.points.training):
        return Notice(tr("No points yet"), _on_screen(stage, tr("Click to add a point. This model ignores labels.")))
    if fit is None:
        return None
    if stage.answer and stage.answer.refusal:
        return Notice(stage.answer.refusal)
    if fit.status is Status.NOT_SEPARABLE:
        headline, detail = (
            tr("No tube of this kernel holds every point"),
            tr("A finite C lets some points lie outside."),
        )
        return Notice(headline, detail, tr("Set C = 1"), _penalised(choice, choice.name))
    if isinstance(fit, OneClassFit) and not fit.objective:
        detail = tr("With this kernel the points have no inside and outside. The RBF kernel draws round them.")
        return Notice(
            tr("w = 0, so there is no region"), detail, tr("Use the RBF kernel"), choice.with_options(kernel="rbf")
        )
    return _unsolved(stage, fit) or _narrow_kernel(fit, choice)


def _impossible_nu(stage: Stage, fit: AnyFit) -> Notice:
    """Among many classes, the button's ν suits every machine."""
    whole = (stage.whole or stage).solved or fit
    nu = nearest_workable(whole.machines.values() if isinstance(whole, MulticlassFit) else [whole])
    asked, is_too_large = short(fit.choice.options["nu"]), fit.reason == TOO_LARGE
    headline = tr("ν = {nu} is too large", nu=asked) if is_too_large else tr("ν = {nu} is too small", nu=asked)
    if nu is None:
        return Notice(headline, tr("{reason} No ν works here: try another kernel.", reason=tr(fit.reason)))
    if nu < fit.choice.options["nu"]:
        detail = tr("{reason} The largest that works is {nu}.", reason=tr(fit.reason), nu=short(nu))
    else:
        detail = tr("{reason} It works from {nu} up.", reason=tr(fit.reason), nu=short(nu))
    return Notice(headline, detail, tr("Set ν = {nu}", nu=short(nu)), stage.scene.choice.with_options(nu=nu))


def _of_many_classes(stage: Stage) -> Notice | None:
    points, names, fit = stage.scene.points, stage.scene.class_names, stage.many
    if not len(points):
        return Notice(tr("No points yet"), _on_screen(stage, tr("Choose a class, and click to add a point of it.")))
    empty = ", ".join(f"{CLASS_GLYPHS[k]} {names[k][:40]}" for k, size in enumerate(points.class_sizes) if not size)
    if np.count_nonzero(points.class_sizes) < 2:
        return Notice(tr("A boundary needs two classes"), tr("Add a point of the class {name}.", name=empty))
    if fit is None:
        return None
    if machine := troubled_machine(fit):
        # That machine's own notice, under its name.
        own = replace(stage, scene=replace(stage.scene, line=None), view=replace(stage.view, machine=machine))
        if own.two_class and (notice := _of_two_classes(own.two_class)):
            first = names[machine.positive][:40]
            second = tr("the rest") if machine.negative is None else names[machine.negative][:40]
            headline = tr("{first} against {second}: {trouble}", first=first, second=second, trouble=notice.headline)
            return notice._replace(headline=headline)
    if notice := _unsolved(stage, fit):
        return notice
    if empty:
        return Notice(tr("No training points in {classes}", classes=empty), tr("Such a class is never predicted."))
    if unseen := [names[number][:40] for number in range(points.class_count) if number not in fit.fitted]:
        return Notice(tr("No weight in {classes}", classes=", ".join(unseen)), tr("Such a class is never predicted."))
    return _thin_class(fit, stage.scene.names, [names[number][:40] for number in fit.fitted])


def troubled_machine(fit: MulticlassFit) -> Machine | None:
    """The first of those that kept the fit from being optimal."""
    troubled = (machine for machine, own in fit.machines.items() if own.status is fit.status is not Status.OPTIMAL)
    return next(troubled, None)


def _of_two_classes(stage: Stage) -> Notice | None:
    points = stage.scene.points
    if not len(points):
        return Notice(
            tr("No points yet"), _on_screen(stage, tr("Click to add a ● point, and right-click to add a ✕ point."))
        )
    if not points.has_both_classes:
        missing = "✕ −1" if len(points.positive) else "● +1"
        return Notice(tr("A boundary needs both classes"), tr("Add a point of the class {name}.", name=missing))
    if stage.yours and stage.yours.line and not stage.yours.line.exists:
        return Notice(tr("w = 0, so there is no line"), _constant_score(stage.yours))
    if stage.playback:
        return _short_run(stage.playback)
    fit = stage.best
    if fit is None:
        return None
    if notice := _unsolved(stage, fit):
        return notice
    if fit.line and not fit.line.exists:
        detail = tr("No line does better than none. {score}", score=_constant_score(fit))
        return Notice(tr("The optimum is w = 0, so there is no line"), detail)
    return _thin_class(fit, stage.scene.names, ("+1", "−1")) or _narrow_kernel(fit, stage.scene.choice)


def _unsolved(stage: Stage, fit: AnyFit) -> Notice | None:
    choice = stage.scene.choice
    if stage.answer and stage.answer.refusal:
        if not fit.points.is_counted.any():  # no other model would help
            return Notice(stage.answer.refusal)
        return Notice(stage.answer.refusal, "", tr("Use the soft margin"), _penalised(choice, "soft"))
    if fit.status is Status.NEEDS_BOTH_CLASSES and fit.reason:
        return Notice(tr("A boundary needs two classes"), tr(fit.reason))
    if fit.status is Status.IMPOSSIBLE_NU:
        return _impossible_nu(stage, fit)
    if fit.status is Status.NOT_SEPARABLE and stage.model.straight:
        detail = tr("The convex hulls of the two classes overlap. A soft margin lets some points cross.")
        headline = tr("No line separates these points")
        return Notice(headline, detail, tr("Use the soft margin"), _penalised(choice, "soft"))
    if fit.status is Status.NOT_SEPARABLE:
        headline, detail = tr("This kernel cannot separate these points"), tr("A finite C lets some points cross.")
        return Notice(headline, detail, tr("Set C = 1"), _penalised(choice, choice.name))
    if fit.status is Status.NO_FINITE_OPTIMUM:
        detail = tr("A line separates the classes, so without a penalty the likelihood keeps rising as ‖w‖ grows.")
        return Notice(tr("There is no finite optimum"), detail, tr("Set C = 1"), _penalised(choice, choice.name))
    if fit.status is Status.STOPPED and not fit.reason:
        return Notice(tr("Stopped before the answer was found"), "", tr("Solve again"))
    if fit.reason == TOO_SLOW:
        detail = f"{describe_bound(fit.points)} {tr(fit.reason)}"
        return Notice(tr("Stopped before the answer was found"), detail, tr("Standardise"), standardises=True)
    if fit.status is Status.STOPPED:
        return Notice(tr("Stopped before the answer was found"), tr(fit.reason))
    return None


def distortion_note() -> str:
    return tr("Unequal axes: angles are distorted")


def _short_run(playback: Playback) -> Notice | None:
    """At the last step of a run that ended short: how short, and why."""
    ending = playback.curves.ending if playback.curves else None
    if not (ending and ending.shortfall):
        return None
    remedy = tr("Standardise") if ending.blames_units else ""
    return Notice(ending.shortfall(), tr(ending.reason), remedy, standardises=ending.blames_units)


def _thin_class(fit: AnyFit, names: Names, classes: Sequence[str]) -> Notice | None:
    """`classes` names the rows of the fit's Gaussians."""
    if not fit.gaussians or not (flat := fit.gaussians.flat_direction):
        return None
    row, axis = flat
    name = (names.x1 or "x₁", names.x2 or "x₂")[axis][:40]
    headline = tr("Class {label} has no spread in {axis}", label=classes[row], axis=name)
    return Notice(headline, tr("Its Gaussian is so thin that it claims next to nothing, until its points differ."))


def _narrow_kernel(fit: Fit, choice: ModelChoice) -> Notice | None:
    """Unscaled data makes each point an island too small to see."""
    options, points = fit.options, fit.points.training
    if options.get("kernel") != "rbf" or fit.support is None or len(fit.support) < len(points):
        return None
    X = points.X[:, :1] if isinstance(fit, RegressionFit) else points.X
    if options["gamma"] * float(np.ptp(X, axis=0).max()) ** 2 < _NARROWEST_KERNEL**2:
        return None
    gamma = max(float(f"{1 / X.var(axis=0).sum():.2g}"), PARAMETERS["gamma"].limits[0])
    detail = tr("No point reaches another, so each one's bump is only a speck. Standardising also helps.")
    widened = choice.with_options(gamma=gamma)
    return Notice(tr("The kernel is too narrow for these units"), detail, tr("Widen the kernel"), widened)


def _constant_score(fit: Fit) -> str:
    return tr(
        "f = b everywhere, and every point is predicted {label}.", label="+1" if (fit.b or 0) >= fit.threshold else "−1"
    )


def _penalised(choice: ModelChoice, name: str) -> ModelChoice:
    """This model with a finite C."""
    switched = replace(choice, name=name)
    return switched.with_options(C=1.0) if choice.options.get("C") == math.inf else switched


class NeedsMachine(InputError):
    """A plot of two classes was to be exported from a scene of many."""


class NothingToPlot(Exception):
    def __init__(self, sentence: str, better_model: str = "", machine: Machine | None = None) -> None:
        super().__init__(sentence)
        self.better_model, self.machine = better_model, machine

    def for_export(self) -> InputError:
        return (NeedsMachine if self.machine else InputError)(str(self))


def scores_of(stage: Stage) -> Measurement:
    """The scores of the fit to explain."""
    fit = require_two_classes(stage).focus
    if fit and fit.measured and fit.n:
        return fit.measured
    raise lack_of_a_fit(stage)


def lack_of_a_fit(stage: Stage) -> NothingToPlot:
    if notice := notice_for(stage):
        return NothingToPlot(tr("There is nothing to plot. {reason}", reason=notice.headline))
    return NothingToPlot(tr("Place your line to see this plot.") if stage.concealed else tr("Solving…"))


def require_labels(stage: Stage) -> None:
    if not stage.model.uses_labels:
        title = tr(stage.model.title)
        raise NothingToPlot(tr("This plot is of a classifier, and {model} ignores labels.", model=title))


def require_two_classes(stage: Stage) -> Stage:
    """The stage itself, or that of the selected machine."""
    if stage.two_class:
        return stage.two_class
    if machines := machines_of(stage.scene.points, stage.scene.choice):
        raise NothingToPlot(tr("This plot is of two classes. Choose a machine to see it."), machine=machines[0])
    raise NothingToPlot(tr("This plot is of two classes, and this model fits all the classes at once."))


def require_own(plot: str, stage: Stage) -> None:
    if plot not in stage.model.own_plots:
        sentence = tr("{model} has no such plot. It explains logistic regression.", model=tr(stage.model.title))
        raise NothingToPlot(sentence, "logistic")


def require_revealed(stage: Stage) -> None:
    if stage.concealed:
        raise NothingToPlot(tr("This plot would give the answer away, so it waits until the answer is revealed."))
