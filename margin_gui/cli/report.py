"""What `fit` works out for a scene, as text to read or as JSON."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from margin_gui.core.arrays import Rows
from margin_gui.core.geometry.equation import write_equation
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.points import Machine
from margin_gui.core.scene import ModelChoice, Names, Pin, Scene, all_but
from margin_gui.core.steps import finish
from margin_gui.files.scenes.scene_record import options_record
from margin_gui.models.fitting import assess
from margin_gui.models.kernel.nu import nearest_workable
from margin_gui.models.kernel.one_class import OneClassFit
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.linear.perceptron import TOO_SLOW, describe_bound, radius_and_margin
from margin_gui.models.multiclass import AnyFit, MulticlassFit, solve_any
from margin_gui.models.registry import MODELS, STRATEGIES, describe, uses_weights
from margin_gui.models.result import Fit, Status, in_numbers
from margin_gui.models.validation import Search, require_labels, search, stratified_folds

_DIGITS = 6
_MOST_POINTS_SHOWN = 8
_EXPLANATIONS = {
    Status.NEEDS_BOTH_CLASSES: "A fit needs a point of each class.",
    Status.NEEDS_POINTS: "A fit needs a training point.",
    Status.NOT_SEPARABLE: "The model cannot separate these points. Allow errors: --model soft, or a finite --C.",
    Status.NO_FINITE_OPTIMUM: "A line separates the classes, so w grows without end. Give a finite --C.",
}


@dataclass(frozen=True)
class SceneFits:
    scene: Scene
    fit: AnyFit
    line: Fit | None  # your line, as the model judges it
    pins: list[tuple[str, AnyFit]]  # each with its label
    validation: Search | None = None

    @classmethod
    def of(cls, scene: Scene, folds: int | None = None, seed: int = 0) -> Self:
        """Among many classes a line belongs to one machine, so it is left out."""
        points, has_lines = scene.points, not scene.points.has_many_classes
        has_your_line = has_lines and MODELS[scene.choice.name].uses_labels

        def fitted(choice: ModelChoice) -> AnyFit:
            fit = finish(solve_any(points, choice))
            return fit.at_threshold(scene.threshold) if isinstance(fit, Fit) else fit

        def judged(choice: ModelChoice, line: Line) -> Fit:
            return assess(points, choice, line).at_threshold(scene.threshold)

        def pinned(pin: Pin) -> tuple[str, AnyFit]:
            if pin.line:
                return pin.label or tr("Your line"), judged(pin.choice, pin.line)
            return pin.label or describe(pin.choice), fitted(pin.choice)

        validation = None
        if folds is not None:
            require_labels(scene.choice)
            numbers = stratified_folds(points, folds, seed, scene.class_names)
            validation = finish(search(points, scene.choice, {}, numbers, scene.threshold))
        line = judged(scene.choice, scene.line) if scene.line and has_your_line else None
        pins = [pinned(pin) for pin in scene.pins if has_lines or not pin.line]
        return cls(scene, fitted(scene.choice), line, pins, validation)


def as_report(answer: SceneFits) -> str:
    scene, fit = answer.scene, answer.fit

    def facts(fit: AnyFit) -> Iterator[tuple[str, str]]:
        return _fit_facts(fit) if isinstance(fit, Fit) else _multiclass_facts(fit, scene.class_names)

    sections = [_section(describe(fit.choice), [*_data_facts(answer), *facts(fit)])]
    for machine, own in fit.machines.items() if isinstance(fit, MulticlassFit) else ():
        positive, negative = _sides(machine, scene.class_names)
        sections.append(_section(f"Machine: {positive} (+1) against {negative} (−1)", _fit_facts(own)))
    if answer.validation:
        sections.append(_section("Cross-validation", _validation_facts(answer.validation)))
    if answer.line:
        sections.append(_section("Your line", _fit_facts(answer.line)))
    sections += [_section(f"Pinned: {label}", facts(fit)) for label, fit in answer.pins]
    return "\n\n".join(sections)


def _sides(machine: Machine, names: Sequence[str]) -> tuple[str, str]:
    return names[machine.positive], "the rest" if machine.negative is None else names[machine.negative]


def _section(title: str, facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join([title, *(f"  {name:19}{value}" for name, value in facts)])


def _data_facts(answer: SceneFits) -> Iterator[tuple[str, str]]:
    points, names = answer.scene.points, answer.scene.names
    held_out = f", with {points.held_out.sum():,} held out" if points.any_held_out else ""
    yield "Points", f"{len(points):,}{held_out}"
    numbers = range(points.class_count) if points.has_many_classes else (1, 0)
    for number in numbers if MODELS[answer.fit.choice.name].uses_labels else ():
        symbol, name = Names().shown(points.class_count)[number], names.given(points.class_count)[number]
        fact = f"{np.count_nonzero(points.class_numbers == number):,}" + (f" labelled “{name}”" if name else "")
        weight = f", weight {short(points.class_weights[number], _DIGITS)}" if points.class_weight else ""
        yield f"Class {symbol}", fact + weight
    if points.point_weights is not None and len(points):
        low, high = (short(end, _DIGITS) for end in (points.point_weights.min(), points.point_weights.max()))
        yield "Point weights", f"from {low} to {high}"
    yield from ((symbol, name) for symbol, name in (("x₁", names.x1), ("x₂", names.x2)) if name)
    if answer.fit.choice.options.get("gamma") == "scale":
        yield "γ", short(in_numbers(answer.fit.choice.options, points)["gamma"], _DIGITS)


def _status(fit: AnyFit) -> tuple[str, str]:
    explanation = fit.reason or _EXPLANATIONS.get(fit.status)
    if fit.status is Status.NOT_SEPARABLE and not MODELS[fit.choice.name].uses_labels:
        explanation = "No tube of this kernel holds every point. Give a finite --C, or a larger --epsilon."
    if fit.status is Status.IMPOSSIBLE_NU:
        nu = _workable_nu(fit)
        explanation = f"{explanation} " + (f"The nearest that works is --nu {nu}." if nu else "No ν works here.")
    return "Status", f"{fit.status}. {explanation}" if explanation else fit.status


def _workable_nu(fit: AnyFit) -> float | None:
    return nearest_workable(fit.machines.values() if isinstance(fit, MulticlassFit) else [fit])


def _multiclass_facts(fit: MulticlassFit, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    if fit.multiclass:
        yield "Many classes", STRATEGIES[fit.multiclass]
    yield _status(fit)
    if fit.fitted and (absent := [name for number, name in enumerate(names) if number not in fit.fitted]):
        yield "Never predicted", f"{', '.join(absent)}: no training point with a weight above 0"
    if fit.w is not None and fit.b is not None and fit.objective is not None:
        for number, w, b in zip(fit.fitted, fit.w, fit.b, strict=True):
            w1, w2, bias = (short(value, _DIGITS) for value in (*w, b))
            yield "Score", f"{names[number]}: w = ({w1}, {w2}), b = {bias}"
        yield "Objective", short(fit.objective, _DIGITS)
    if not fit.can_predict:
        return
    yield "Errors", f"{fit.errors:,}"
    for title, held_out in (("Training accuracy", False), ("Test accuracy", True))[: 1 + fit.points.any_held_out]:
        counts = fit.confusion(held_out)
        yield title, f"{counts.trace() / counts.sum():.1%} (a row is the true class, and a column the predicted)"
        width = len(str(counts.max()))
        for name, row in zip(names, counts.tolist(), strict=True):
            yield "", "  ".join([*(f"{count:{width}}" for count in row), name])


def _validation_facts(found: Search) -> Iterator[tuple[str, str]]:
    def share(value: float) -> str:
        return "no fit" if math.isnan(value) else f"{value:.1%}"

    yield "Folds", str(len(found.fold_errors))
    yield "Error", "none: the model has no fit for some fold" if np.isnan(found.error) else share(float(found.error))
    yield "In each fold", ", ".join(map(share, found.fold_errors))


def _fit_facts(fit: Fit) -> Iterator[tuple[str, str]]:
    if fit.status != Status.GIVEN:
        yield _status(fit)
    if fit.reason == TOO_SLOW:
        yield "Novikoff's bound", f"{describe_bound(fit.points)} Add --standardise."
    if fit.line:
        no_line = f"none: w = 0 and b = {short(fit.line.b, _DIGITS)}, so every point gets the same class"
        yield "Line", write_equation(fit.line, fit.points, _DIGITS, fit.threshold) if fit.line.exists else no_line
    if fit.b_interval:
        low, high = (short(end, _DIGITS) for end in fit.b_interval)
        yield "b", f"not unique: the middle of {low} to {high}"
    numbers = {"Equivalent C": fit.equivalent_C, "Objective": fit.objective, "Functional margin": fit.functional_margin}
    for name, value in (numbers | {"Geometric margin": fit.margin, "Gap": fit.gap}).items():
        if value is not None:
            yield name, short(value, _DIGITS)
    if fit.threshold:
        yield "Threshold", f"+1 where f ≥ {short(fit.threshold, _DIGITS)}"
    if fit.errors is not None:
        yield "Errors", f"{fit.errors:,}"
    if (auc := fit.auc) is not None:
        yield "AUC", short(auc, _DIGITS)
    if isinstance(fit, UnlabelledFit):
        yield from _unlabelled_facts(fit)
    yield from _support_facts(fit)
    if fit.measured and fit.points.any_held_out:
        for name, held_out in (("Training accuracy", False), ("Test accuracy", True)):
            counts = fit.measured.confusion(held_out)
            cells = ", ".join(f"{count:,} {cell.replace('_', ' ')}" for cell, count in counts._asdict().items())
            yield name, f"{counts.accuracy or 0:.1%} ({cells})"


def _unlabelled_facts(fit: UnlabelledFit) -> Iterator[tuple[str, str]]:
    def with_test(value: Callable[[bool], str]) -> str:
        return value(False) + (f" (test: {value(True)})" if fit.points.any_held_out else "")

    outside = with_test(lambda held_out: f"{fit.count_outside(held_out):,}")
    if isinstance(fit, RegressionFit):
        yield "RMS residual", with_test(lambda held_out: short(fit.root_mean_square(held_out), _DIGITS))
        yield "Outside the tube", outside
    elif isinstance(fit, OneClassFit):
        yield "ρ", short(fit.rho, _DIGITS)
        yield "Outliers", outside


def _support_facts(fit: Fit) -> Iterator[tuple[str, str]]:
    if fit.support is None:
        return
    yield "Support vectors", _listed(fit, fit.support)
    if len(fit.at_bound):
        yield "  at the bound", _listed(fit, fit.at_bound)
    if fit.touching is not None and len(idle := fit.touching[~np.isin(fit.touching, fit.support)]):
        yield "Merely touching", _listed(fit, idle)
    if not fit.alpha_is_unique:
        yield "α", "not unique: other weights give the same answer"


def _listed(fit: Fit, rows: Rows) -> str:
    if not 0 < len(rows) <= _MOST_POINTS_SHOWN:
        return f"{len(rows):,}"
    places = (f"({short(x1, _DIGITS)}, {short(x2, _DIGITS)})" for x1, x2 in fit.points.X[rows].tolist())
    return f"{len(rows)}: {' '.join(places)}"


def as_json(answer: SceneFits) -> dict[str, Any]:
    """docs/reference/command-line.md lists the keys."""
    points, names = answer.scene.points, answer.scene.names
    classes = list(answer.scene.class_names)
    result: dict[str, Any] = {"n": len(points)}
    uses_labels = MODELS[answer.fit.choice.name].uses_labels
    if not points.has_many_classes:
        negative = "the rest" if names.negative == all_but(names.positive) else names.negative or "-1"
        classes = [negative, names.positive or "+1"]
        result |= {"positive": classes[1], "negative": negative} if uses_labels else {}

    def whole(fit: AnyFit) -> dict[str, Any]:
        found = _whole_fit(fit) if isinstance(fit, Fit) else _multiclass_fit(fit, classes)
        if isinstance(fit, UnlabelledFit):
            found["predicted"] = _plain(fit.predicted)
        elif fit.predicted is not None:
            found["predicted"] = [classes[number] for number in points.labels.searchsorted(fit.predicted).tolist()]
        return found

    result = whole(answer.fit) | result | ({"classes": classes} if uses_labels else {})
    points = points if uses_labels else points.unlabelled
    if points.is_weighted:
        result |= {"weights": _plain(points.weights), "uses_weights": uses_weights(answer.fit.choice)}
    if answer.scene.threshold and uses_labels:
        result["threshold"] = answer.scene.threshold
    if points.any_held_out:
        result["held_out"] = np.flatnonzero(points.held_out).tolist()
    if found := answer.validation:
        errors = {name: _plain(getattr(found, name)) for name in ("error", "fold_errors", "training_error")}
        result["cross_validation"] = {"folds": len(found.fold_errors), **errors, "fold": _plain(found.folds)}
    if answer.line:
        result["line"] = _numbers(answer.line)
    if answer.pins:
        result["pins"] = [{"label": label} | whole(fit) for label, fit in answer.pins]
    return result


def _heading(fit: AnyFit) -> dict[str, Any]:
    heading: dict[str, Any] = {
        "status": fit.status.value,
        "model": fit.choice.name,
        "options": options_record(fit.choice),
    }
    if fit.choice.options.get("gamma") == "scale":
        heading["gamma"] = in_numbers(fit.choice.options, fit.points)["gamma"]
    if fit.status is Status.IMPOSSIBLE_NU:
        heading["workable_nu"] = _workable_nu(fit)
    return heading | ({"reason": fit.reason} if fit.reason else {})


def _multiclass_fit(fit: MulticlassFit, names: Sequence[str]) -> dict[str, Any]:
    present = {name: getattr(fit, name) for name in ("multiclass", "objective", "errors", "support")}
    result = _heading(fit) | {name: _plain(value) for name, value in present.items() if value is not None}
    for name, values in (("w", fit.w), ("b", fit.b)):
        if values is not None:
            by_class = dict(zip(fit.fitted, _plain(values), strict=True))
            result[name] = [by_class.get(number) for number in range(len(names))]
    for name, held_out in (("training", False), ("test", True))[: (1 + fit.points.any_held_out) * fit.can_predict]:
        counts = fit.confusion(held_out)
        result[name] = {"n": int(counts.sum()), "accuracy": counts.trace() / counts.sum(), "confusion": counts.tolist()}
    for machine, own in fit.machines.items():
        positive, negative = _sides(machine, names)
        sides = {"positive": positive, "negative": negative, "rows": _plain(fit.points.machine_rows(machine))}
        result.setdefault("machines", []).append(sides | _whole_fit(own))
    return result


def _whole_fit(fit: Fit) -> dict[str, Any]:
    heading = _heading(fit)
    if fit.reason == TOO_SLOW:
        radius, margin = radius_and_margin(fit.points.training)
        heading["update_bound"] = {"R": radius, "gamma": margin, "updates": (radius / margin) ** 2}
    return heading | _numbers(fit)


def _numbers(fit: Fit) -> dict[str, Any]:
    """What the model or the status does not have is left out. What it has, but is undefined here, is null."""
    names = ("w", "b", "objective", "f", "alpha", "support", "touching", "b_interval", "equivalent_C")
    result = {name: _plain(value) for name in names if (value := getattr(fit, name)) is not None}
    if fit.alpha is not None:
        result |= {"at_bound": _plain(fit.at_bound), "alpha_is_unique": bool(fit.alpha_is_unique)}
    if isinstance(fit, OneClassFit):
        result |= {"rho": fit.rho, "outliers": _plain(np.flatnonzero(fit.outside))}
    if isinstance(fit, RegressionFit):
        result["residuals"] = result.pop("f")
        result |= {"outside": _plain(np.flatnonzero(fit.outside)), "rms_residual": fit.root_mean_square()}
        result |= {"test_rms_residual": fit.root_mean_square(held_out=True)} if fit.points.any_held_out else {}
    if measured := fit.measured:
        margins = ("functional_margin",) if measured.norm is None else ("functional_margin", "margin", "gap")
        result |= {name: _plain(getattr(measured, name)) for name in (*margins, "errors")}
        result["auc"] = fit.auc
        if fit.points.any_held_out:
            for name, held_out in (("training", False), ("test", True)):
                counts = measured.confusion(held_out)
                result[name] = {"n": sum(counts), "accuracy": counts.accuracy, **counts._asdict()}
                result[name]["auc"] = roc.auc if (roc := measured.roc(held_out)) else None
    return result


def _plain(value: Any) -> Any:
    """Python's own numbers and lists, with no −0, and null for what JSON cannot hold."""
    array = np.asarray(value)
    if array.dtype.kind != "f":
        return array.tolist()
    if np.isfinite(array).all():
        return (array + 0.0).tolist()
    return [number if math.isfinite(number) else None for number in array.tolist()] if array.ndim else None
