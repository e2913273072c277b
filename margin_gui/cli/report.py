"""What `fit` works out for a scene, as text to read or as JSON."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from margin_gui.core.arrays import Rows
from margin_gui.core.equation import write_equation
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import Pin, Scene
from margin_gui.core.steps import finish
from margin_gui.files.scenes.scene_record import options_record
from margin_gui.files.tables.selection import all_but
from margin_gui.models.fitting import assess, solve
from margin_gui.models.perceptron import TOO_SLOW, describe_bound, radius_and_margin
from margin_gui.models.registry import describe
from margin_gui.models.result import Fit, Status

_DIGITS = 6
_MOST_POINTS_SHOWN = 8
_EXPLANATIONS = {
    Status.NEEDS_BOTH_CLASSES: "A fit needs a point of each class.",
    Status.NOT_SEPARABLE: "The model cannot separate these points. Allow errors: --model soft, or a finite --C.",
    Status.NO_FINITE_OPTIMUM: "A line separates the classes, so w grows without end. Give a finite --C.",
}


@dataclass(frozen=True)
class SceneFits:
    scene: Scene
    fit: Fit
    line: Fit | None  # your line, as the model judges it
    pins: list[tuple[str, Fit]]  # each with its label

    @classmethod
    def of(cls, scene: Scene) -> Self:
        def pinned(pin: Pin) -> tuple[str, Fit]:
            if pin.line:
                return pin.label or tr("Your line"), assess(scene.points, pin.choice, pin.line)
            return pin.label or describe(pin.choice), finish(solve(scene.points, pin.choice))

        fit = finish(solve(scene.points, scene.choice))
        line = assess(scene.points, scene.choice, scene.line) if scene.line else None
        return cls(scene, fit, line, [pinned(pin) for pin in scene.pins])


def as_report(answer: SceneFits) -> str:
    sections = [_section(describe(answer.fit.choice), [*_data_facts(answer), *_fit_facts(answer.fit)])]
    if answer.line:
        sections.append(_section("Your line", _fit_facts(answer.line)))
    sections += [_section(f"Pinned: {label}", _fit_facts(fit)) for label, fit in answer.pins]
    return "\n\n".join(sections)


def _section(title: str, facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join([title, *(f"  {name:19}{value}" for name, value in facts)])


def _data_facts(answer: SceneFits) -> Iterator[tuple[str, str]]:
    points, names = answer.scene.points, answer.scene.names
    held_out = f", with {points.held_out.sum():,} held out" if points.any_held_out else ""
    yield "Points", f"{len(points):,}{held_out}"
    for sign, label, name in (("+1", 1, names.positive), ("−1", -1, names.negative)):
        yield f"Class {sign}", f"{np.count_nonzero(points.y == label):,}" + (f" labelled “{name}”" if name else "")
    yield from ((symbol, name) for symbol, name in (("x₁", names.x1), ("x₂", names.x2)) if name)


def _fit_facts(fit: Fit) -> Iterator[tuple[str, str]]:
    if fit.status != Status.GIVEN:
        explanation = fit.reason or _EXPLANATIONS.get(fit.status)
        yield "Status", f"{fit.status}. {explanation}" if explanation else fit.status
    if fit.reason == TOO_SLOW:
        yield "Novikoff's bound", f"{describe_bound(fit.points)} Add --standardise."
    if fit.line:
        no_line = f"none: w = 0 and b = {short(fit.line.b, _DIGITS)}, so every point gets the same class"
        yield "Line", write_equation(fit.line, fit.points, _DIGITS) if fit.line.exists else no_line
    if fit.b_interval:
        low, high = (short(end, _DIGITS) for end in fit.b_interval)
        yield "b", f"not unique: the middle of {low} to {high}"
    numbers = {"Objective": fit.objective, "Functional margin": fit.functional_margin}
    for name, value in (numbers | {"Geometric margin": fit.margin, "Gap": fit.gap}).items():
        if value is not None:
            yield name, short(value, _DIGITS)
    if fit.errors is not None:
        yield "Errors", f"{fit.errors:,}"
    yield from _support_facts(fit)
    if fit.measured and fit.points.any_held_out:
        for name, held_out in (("Training accuracy", False), ("Test accuracy", True)):
            counts = fit.measured.confusion(held_out)
            cells = ", ".join(f"{count:,} {cell.replace('_', ' ')}" for cell, count in counts._asdict().items())
            yield name, f"{counts.accuracy or 0:.1%} ({cells})"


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
    """docs/command-line.md lists the keys."""
    points, names = answer.scene.points, answer.scene.names
    positive = names.positive or "+1"
    negative = "the rest" if names.negative == all_but(names.positive) else names.negative or "-1"
    result = _whole_fit(answer.fit) | {"n": len(points), "positive": positive, "negative": negative}
    if points.any_held_out:
        result["held_out"] = np.flatnonzero(points.held_out).tolist()
    if answer.line:
        result["line"] = _numbers(answer.line)
    if answer.pins:
        result["pins"] = [{"label": label} | _whole_fit(fit) for label, fit in answer.pins]
    return result


def _whole_fit(fit: Fit) -> dict[str, Any]:
    heading: dict[str, Any] = {"status": fit.status.value, "model": fit.choice.name}
    heading["options"] = options_record(fit.choice)
    if fit.reason == TOO_SLOW:
        radius, margin = radius_and_margin(fit.points.training)
        heading["update_bound"] = {"R": radius, "gamma": margin, "updates": (radius / margin) ** 2}
    return heading | ({"reason": fit.reason} if fit.reason else {}) | _numbers(fit)


def _numbers(fit: Fit) -> dict[str, Any]:
    """What the model or the status does not have is left out. What it has, but is undefined here, is null."""
    names = ("w", "b", "objective", "f", "alpha", "support", "touching", "b_interval")
    result = {name: _plain(value) for name in names if (value := getattr(fit, name)) is not None}
    if fit.alpha is not None:
        result |= {"at_bound": _plain(fit.at_bound), "alpha_is_unique": bool(fit.alpha_is_unique)}
    if measured := fit.measured:
        margins = ("functional_margin",) if measured.norm is None else ("functional_margin", "margin", "gap")
        result |= {name: _plain(getattr(measured, name)) for name in (*margins, "errors")}
        if fit.points.any_held_out:
            for name, held_out in (("training", False), ("test", True)):
                counts = measured.confusion(held_out)
                result[name] = {"n": sum(counts), "accuracy": counts.accuracy, **counts._asdict()}
    return result


def _plain(value: Any) -> Any:
    """Python's own numbers and lists, with no −0, and null for what JSON cannot hold."""
    array = np.asarray(value)
    if array.dtype.kind != "f":
        return array.tolist()
    if np.isfinite(array).all():
        return (array + 0.0).tolist()
    return [number if math.isfinite(number) else None for number in array.tolist()] if array.ndim else None
