"""The numbers that a lesson can quote and test. A name is looked up in these tables, and never evaluated."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.equation import write_equation
from margin_gui.core.geometry.hulls import closest_pair
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.measurement import Confusion
from margin_gui.core.numbers import short
from margin_gui.core.scene import Options
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.softmax import class_vectors
from margin_gui.figures.plots.validation_plot import present_error
from margin_gui.figures.readout import score
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import VALIDATION, Topic, present_values
from margin_gui.figures.training_run import Plan
from margin_gui.lessons.lesson_record import Condition
from margin_gui.models.fitting import mean_loss, weighted_losses
from margin_gui.models.kernel.kernel_svm import lift_of
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.losses import exponential, hinge_loss, log_loss, sigmoid, squared_sigmoid_loss
from margin_gui.models.multiclass import MulticlassFit, Verdict, machines_of
from margin_gui.models.registry import MODELS, PARAMETERS, STRATEGIES, resolved, strategy
from margin_gui.models.result import Fit, in_numbers
from margin_gui.models.svm import duality
from margin_gui.models.validation import Search
from margin_gui.solvers.kernel.solution import KernelClassifier

Value: TypeAlias = float | str | None  # None where the scene has no such thing

PLACEHOLDER = re.compile(r"\[\[([\w.]{1,40})\]\]")


class Place(NamedTuple):
    """The selected point or the probe, as a fit scores it."""

    fit: Fit
    x: Floats
    f: float


def _norm(fit: Fit) -> float | None:
    return fit.measured.norm if fit.measured else None


def _over_norm(value: float, fit: Fit) -> float | None:
    return value / norm if (norm := _norm(fit)) else None


def _foot(place: Place, axis: int) -> float | None:
    line = place.fit.line
    return float(line.foot(place.x)[axis]) if line and line.exists else None


def _options(stage: Stage) -> Options:
    """Machines share the γ that all the points give."""
    return in_numbers(resolved(stage.scene.choice).options, (stage.whole or stage).scene.points)


def _label(stage: Stage) -> float | None:
    return float(stage.scene.points.y[stage.selection[0]]) if len(stage.selection) == 1 else None


def _weakest(stage: Stage) -> str | None:
    """Whether the selected point has the smallest functional margin."""
    fit = stage.focus
    if len(stage.selection) != 1 or not (fit and fit.measured) or len(fit.points) != len(stage.scene.points):
        return None
    return "yes" if fit.measured.functional_margins[stage.selection[0]] == fit.functional_margin else "no"


def _kernel_value(stage: Stage) -> float | None:
    """K(x, x′) of the two selected points."""
    classifier, X = stage.best and stage.best.classifier, stage.scene.points.X[stage.selection]
    return float(classifier.kernel(X, X[1])[0]) if isinstance(classifier, KernelClassifier) and len(X) == 2 else None


def _feature_product(stage: Stage) -> float | None:
    lift, X = stage.best and lift_of(stage.best.options), stage.scene.points.X[stage.selection]
    return lift.product(X[0], X[1]) if lift and len(X) == 2 else None


def step_number(stage: Stage) -> int:
    return int(stage.playback.curves.numbers[-1]) if stage.playback and stage.playback.curves else 0


def _plan(stage: Stage, panel: PanelSettings) -> Plan | None:
    """The training that the page shows, with its defaults."""
    try:
        return Plan.of(stage.two_class or stage, panel.training)
    except InputError:
        return None


def _rate(stage: Stage, panel: PanelSettings) -> float | None:
    plan = _plan(stage, panel)
    return plan.settings.rate if plan and "rate" in plan.method.settings else None


def _percent(stage: Stage) -> float | None:
    share = score(stage).share
    return None if share is None else math.floor(1000 * share + 1e-6) / 10  # never rounded up to 100


def _dual_percent(stage: Stage) -> float | None:
    yours, best = (duality(fit) if fit else None for fit in (stage.of_alpha, stage.best))
    return math.floor(1000 * yours.dual / best.dual + 1e-6) / 10 if yours and best and best.dual > 0 else None


def _alpha(stage: Stage) -> float | None:
    """Of the selected point: yours if you have set any, and else the solver's."""
    fit = stage.of_alpha or stage.best
    if len(stage.selection) != 1 or not fit or fit.alpha is None or fit.n != len(stage.scene.points):
        return None
    return float(fit.alpha[stage.selection[0]])


def _in_percent(share: float | None) -> float | None:
    return None if share is None or math.isnan(share) else round(100 * share, 9)


def _judging(prefix: str, held_out: bool) -> dict[str, Callable[[Fit], Value]]:
    """Of the training or the test points."""

    def count(name: str, fit: Fit) -> Any:
        return getattr(fit.measured.confusion(held_out), name) if fit.measured else None

    def share(name: str, fit: Fit) -> Value:
        return _in_percent(count(name, fit))

    def area(name: str, fit: Fit) -> Value:
        return getattr(roc, name) if fit.measured and (roc := fit.measured.roc(held_out)) else None

    kinds = (
        (count, Confusion._fields),
        (share, ("accuracy", "precision", "recall")),
        (area, ("auc", "average_precision")),
    )
    return {prefix + name: partial(read, name) for read, names in kinds for name in names}


def _of_search(name: str, stage: Stage, panel: PanelSettings) -> Value:
    """Of the open plot's search, once it is complete."""
    study = stage.study
    if not (study and study.is_complete and study.topic == Topic.of(VALIDATION, stage.scene, panel)):
        return None
    found = study.found
    if not isinstance(found, Search) or found.best is None:
        return None
    least = float(np.nanmin(found.error))
    now = present_error(found, present_values(stage.scene, list(found.grid)))
    errors = {"error": now, "least_error": least, "excess": None if now is None else now - least}
    return _in_percent(errors[name]) if name in errors else found.best.get(name)


def _machine(stage: Stage) -> str:
    """Such as "2-0" for a pair, "1-rest", or "all" while none is selected."""
    machine = stage.machine
    return f"{machine.positive}-{'rest' if machine.negative is None else machine.negative}" if machine else "all"


def _at_subject(read: Callable[[MulticlassFit, Verdict, Stage], Value]) -> Callable[[Stage], Value]:
    def value(stage: Stage) -> Value:
        fit = stage.many
        return read(fit, fit.verdict([stage.subject]), stage) if fit and fit.can_predict and stage.subject else None

    return value


def _accuracy(fit: MulticlassFit, held_out: bool) -> float | None:
    counts = fit.confusion(held_out)
    return _in_percent(float(counts.trace() / counts.sum())) if counts.any() else None


# These are of all the classes. The others are of the selected machine, if there is one.
OF_CLASSES: dict[str, Callable[[Stage], Value]] = {
    "classes": lambda stage: stage.scene.points.class_count,
    "multiclass": lambda stage: (strategy(stage.scene.choice) or None) if stage.scene.points.has_many_classes else None,
    "machines": lambda stage: len(machines_of(stage.scene.points, stage.scene.choice)),
    "machine": _machine,
    "predicted": _at_subject(lambda fit, verdict, stage: stage.scene.class_names[verdict.winner[0]]),
    "claims": _at_subject(lambda fit, verdict, stage: int(verdict.claims[0])),
    "top_p": _at_subject(
        lambda fit, verdict, stage: float(fit.probabilities(verdict).max()) if fit.has_probability else None
    ),
}
# The quantities of a fit that one of many classes has too.
OF_MANY: dict[str, Callable[[MulticlassFit], Value]] = {
    "errors": lambda fit: fit.errors,
    "test_errors": lambda fit: int((tested := fit.confusion(held_out=True)).sum() - tested.trace()),
    "accuracy": lambda fit: _accuracy(fit, held_out=False),
    "test_accuracy": lambda fit: _accuracy(fit, held_out=True),
    "objective": lambda fit: fit.objective,
    "support": lambda fit: None if fit.support is None else len(fit.support),
}
_NEEDING_TWO_CLASSES = ("positives", "negatives", "separable")
OF_SCENE: dict[str, Callable[[Stage], Value]] = {
    "n": lambda stage: len(stage.scene.points.training),
    "positives": lambda stage: len(stage.scene.points.positive),
    "negatives": lambda stage: len(stage.scene.points.negative),
    "held_out": lambda stage: int(stage.scene.points.held_out.sum()),
    "model": lambda stage: stage.scene.choice.name,
    "C": lambda stage: resolved(stage.scene.choice).options.get("C"),
    "gamma": lambda stage: _options(stage).get("gamma"),
    "nu": lambda stage: resolved(stage.scene.choice).options.get("nu"),
    "epsilon": lambda stage: resolved(stage.scene.choice).options.get("epsilon"),
    "threshold": lambda stage: stage.scene.threshold,
    "kernel": lambda stage: resolved(stage.scene.choice).options.get("kernel"),
    "spread_x1": lambda stage: float(stage.scene.points.X[:, 0].std()) if len(stage.scene.points) else None,
    "spread_x2": lambda stage: float(stage.scene.points.X[:, 1].std()) if len(stage.scene.points) else None,
    "x1": lambda stage: stage.subject[0] if stage.subject else None,
    "x2": lambda stage: stage.subject[1] if stage.subject else None,
    "y": _label,
    "weakest": _weakest,
    "selected": lambda stage: len(stage.selection),
    "separable": lambda stage: "yes" if closest_pair(stage.scene.points) else "no",
    "K": _kernel_value,
    "phi_dot_phi": _feature_product,
    "lift": lambda stage: stage.view.camera.lift,
    "elevation": lambda stage: 0.0 if stage.view.camera.edge_on else stage.view.camera.elevation,
    "edge_on": lambda stage: "yes" if stage.view.camera.edge_on else "no",
    "step": step_number,
    "percent_of_best": _percent,
    "percent_of_dual": _dual_percent,
    "alpha": _alpha,
    "status": lambda stage: stage.best.status.value if stage.best else None,
}
OF_FIT: dict[str, Callable[[Fit], Value]] = {
    "equation": lambda fit: (
        write_equation(fit.line, fit.points, level=fit.threshold) if fit.line and fit.line.exists else None
    ),
    "w1": lambda fit: fit.line.w1 if fit.line else None,
    "w2": lambda fit: fit.line.w2 if fit.line else None,
    "angle": lambda fit: math.degrees(fit.line.angle) if fit.line and fit.line.exists else None,
    "offset": lambda fit: _over_norm(-fit.line.b, fit) if fit.line else None,
    "b": lambda fit: fit.b,
    "norm": _norm,
    "width": lambda fit: _over_norm(2, fit),
    "functional_margin": lambda fit: fit.functional_margin,
    "margin": lambda fit: fit.margin,
    "gap": lambda fit: fit.gap,
    "errors": lambda fit: fit.errors,
    **_judging("", held_out=False),
    **_judging("test_", held_out=True),
    "test_errors": lambda fit: fit.measured.test_errors if fit.measured else None,
    "objective": lambda fit: fit.objective,
    "support": lambda fit: None if fit.support is None else len(fit.support),
    "primal": lambda fit: both.primal if (both := duality(fit)) else None,
    "dual": lambda fit: both.dual if (both := duality(fit)) else None,
    "duality_gap": lambda fit: both.gap if (both := duality(fit)) else None,
    "margin_errors": lambda fit: int(fit.measured.short_of(1 - 1e-9).sum()) if fit.measured else None,
    "equivalent_C": lambda fit: fit.equivalent_C,
    "outside": lambda fit: fit.count_outside() if isinstance(fit, UnlabelledFit) else None,
    "rms_residual": lambda fit: fit.root_mean_square() if isinstance(fit, RegressionFit) else None,
    "at_bound": lambda fit: len(fit.at_bound),
    "slack": lambda fit: float(weighted_losses(fit, hinge_loss).sum()),
    "likelihood": lambda fit: math.exp(-weighted_losses(fit, log_loss).sum()),
    "cross_entropy": lambda fit: mean_loss(fit, log_loss),
    "squared_error": lambda fit: mean_loss(fit, squared_sigmoid_loss),
}
OF_PLACE: dict[str, Callable[[Place], Value]] = {
    "f": lambda place: place.f,
    "residual": lambda place: place.f if isinstance(place.fit, RegressionFit) else None,
    "p": lambda place: float(sigmoid(np.array(place.f))),
    "q": lambda place: float(sigmoid(np.array(-place.f))),
    "odds": lambda place: exponential(place.f),
    "tanh": lambda place: math.tanh(place.f),
    "distance": lambda place: _over_norm(place.f, place.fit),
    "foot_x1": lambda place: _foot(place, 0),
    "foot_x2": lambda place: _foot(place, 1),
}
OF_PANEL: dict[str, Callable[[Stage, PanelSettings], Value]] = {
    "method": lambda stage, panel: plan.method.name if (plan := _plan(stage, panel)) else None,
    "rate": _rate,
    "folds": lambda stage, panel: panel.folds,
    "fold": lambda stage, panel: panel.fold,
    **{f"cv_{name}": partial(_of_search, name) for name in ("error", "least_error", "excess", "C", "gamma")},
    "theta0_share": lambda stage, panel: abs(class_vectors(Line(1, 0, 0), panel)[0].w),
}
_WITHOUT_LABELS = {"b", "objective", "support", "at_bound", "outside", "rms_residual", "f", "residual"}
_FITS: dict[str, Callable[[Stage], Fit | None]] = {
    "": lambda stage: stage.focus,
    "your.": lambda stage: stage.yours,
    "best.": lambda stage: stage.best,
    "alpha.": lambda stage: stage.of_alpha,
}
NAMES = {*OF_CLASSES, *OF_SCENE, *OF_PANEL} | {whose + name for whose in _FITS for name in (*OF_FIT, *OF_PLACE)}
# Those that the editor offers and a task can list as its numbers, each with its translatable title.
TITLES = {
    "errors": translatable("Errors"),
    "test_errors": translatable("Held-out errors"),
    "threshold": translatable("Threshold"),
    "accuracy": translatable("Accuracy, %"),
    "precision": translatable("Precision, %"),
    "recall": translatable("Recall, %"),
    "false_negatives": translatable("Missed +1 points"),
    "false_positives": translatable("False alarms"),
    "auc": "AUC",
    "cv_error": translatable("Validation error, %"),
    "cv_least_error": translatable("Least error, %"),
    "margin": translatable("Margin γ̃"),
    "functional_margin": translatable("Functional γ̂"),
    "percent_of_best": translatable("% of the best margin"),
    "gap": translatable("Gap"),
    "width": translatable("Width 2/‖w‖"),
    "support": translatable("Support vectors"),
    "margin_errors": translatable("Margin errors"),
    "outside": translatable("Points outside"),
    "rms_residual": translatable("RMS residual"),
    "slack": translatable("Total slack"),
    "objective": translatable("Objective"),
    "dual": translatable("Dual"),
    "percent_of_dual": translatable("% of the best dual"),
    "alpha": translatable("α of the point"),
    "likelihood": translatable("Likelihood"),
    "cross_entropy": translatable("Cross-entropy"),
    "squared_error": translatable("Squared error"),
    "norm": "‖w‖",
    "w1": "w₁",
    "w2": "w₂",
    "b": "b",
    "angle": translatable("Angle"),
    "offset": translatable("Offset"),
    "model": translatable("Model"),
    "multiclass": translatable("Strategy"),
    "kernel": translatable("Kernel"),
    "C": "C",
    "gamma": "γ",
    "K": "K(x, x′)",
    "phi_dot_phi": "φ(x)·φ(x′)",
    "nu": "ν",
    "epsilon": "ε",
    "separable": translatable("Separable"),
    "n": translatable("Training points"),
    "f": translatable("Score f of the point"),
    "residual": translatable("Residual of the point"),
    "p": translatable("Probability p of the point"),
    "distance": translatable("Distance of the point"),
    "y": translatable("Label of the point"),
    "step": translatable("Step of training"),
    "rate": translatable("Learning rate"),
}
_MOST_DECIMALS = 6


def words_for(name: str) -> dict[str, str]:
    """The values of a quantity that is a word, each with its translatable title. A number has none."""
    if name == "model":
        return {model.name: model.title for model in MODELS.values()}
    if name == "multiclass":
        return STRATEGIES
    if name in ("separable", "weakest", "edge_on"):
        return {"yes": translatable("Yes"), "no": translatable("No")}
    return dict(PARAMETERS[name].choices) if name in PARAMETERS else {}


def quantity(name: str, stage: Stage, panel: PanelSettings) -> Value:
    if name in OF_PANEL:
        return OF_PANEL[name](stage, panel)
    if name in OF_CLASSES:
        return OF_CLASSES[name](stage)
    stage = stage.two_class or stage
    if name in OF_SCENE:
        return None if name in _NEEDING_TWO_CLASSES and stage.two_class is None else OF_SCENE[name](stage)
    whose, dot, name = name.rpartition(".")
    if stage.many and stage.many.can_predict and whose in ("", "best") and name in OF_MANY:
        return OF_MANY[name](stage.many)
    fit = _FITS[whose + dot](stage)
    if fit is None or (fit.measured is None and not (isinstance(fit, UnlabelledFit) and name in _WITHOUT_LABELS)):
        return None
    if name in OF_FIT:
        return OF_FIT[name](fit)
    if stage.subject is None:
        return None
    x = np.array(stage.subject)
    return OF_PLACE[name](Place(fit, x, float(fit.decision([x])[0])))


def written(name: str, stage: Stage, panel: PanelSettings) -> str:
    value = quantity(name, stage, panel)
    if isinstance(value, str):
        return value
    if name.rpartition(".")[2] in ("p", "q") and value is not None and (smaller := min(value, 1 - value)) > 0:
        decimals = 2 - math.floor(math.log10(smaller))  # the same for both, so that they add up to 1
        if decimals <= _MOST_DECIMALS:
            return f"{value:.{decimals}f}".rstrip("0")
    return short(value, 4 if abs(value or 0) >= 1 else 3)


def filled(text: str, stage: Stage | None, panel: PanelSettings) -> str:
    """Each [[name]] becomes its value, or "…" until that is computed. Anything else stays as it was written."""

    def value(match: re.Match[str]) -> str:
        if match[1] not in NAMES:
            return match[0]
        if stage is None or (match[1].startswith("cv_") and not (stage.study and stage.study.is_complete)):
            return "…"
        return written(match[1], stage, panel)

    return PLACEHOLDER.sub(value, text)


def check_goal(goal: Iterable[Condition]) -> None:
    for condition in goal:
        if condition.of not in NAMES:
            raise InputError(tr("“{name}” is no quantity that a goal can test.", name=condition.of[:40]))
        if (condition.equals is None) == (condition.min is None and condition.max is None):
            raise InputError(tr("A goal needs either “is”, or one or both of “min” and “max”."))


def is_met(goal: Iterable[Condition], stage: Stage, panel: PanelSettings) -> bool:
    return all(_holds(condition, _measured(condition, stage, panel)) for condition in goal)


def _measured(condition: Condition, stage: Stage, panel: PanelSettings) -> Value:
    if condition.point is None:
        return quantity(condition.of, stage, panel)
    if not 0 <= condition.point < len(stage.scene.points):
        return None
    return quantity(condition.of, replace(stage, selection=np.array([condition.point])), panel)


def _holds(condition: Condition, value: Value) -> bool:
    if value is None or isinstance(value, str) or condition.equals is not None:
        return value is not None and value == condition.equals
    return (condition.min is None or value >= condition.min) and (condition.max is None or value <= condition.max)
