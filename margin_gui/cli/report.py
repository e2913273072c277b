"""The answer of `fit` for a person to read."""

from collections.abc import Iterator

import numpy as np

from margin_gui.cli.scene_fits import SceneFits
from margin_gui.core.arrays import Rows
from margin_gui.core.equation import write_equation
from margin_gui.core.numbers import short
from margin_gui.models.perceptron import TOO_SLOW, describe_bound
from margin_gui.models.registry import describe
from margin_gui.models.result import Fit, Status

_DIGITS = 6
_MOST_POINTS_SHOWN = 8
_EXPLANATIONS = {
    Status.NEEDS_BOTH_CLASSES: "A fit needs a point of each class.",
    Status.NOT_SEPARABLE: "The model cannot separate these points. Allow errors: --model soft, or a finite --C.",
    Status.NO_FINITE_OPTIMUM: "A line separates the classes, so w grows without end. Give a finite --C.",
}


def as_report(answer: SceneFits) -> str:
    sections = [_section(describe(answer.fit.choice), [*_data_facts(answer), *_fit_facts(answer.fit)])]
    if answer.line:
        sections.append(_section("Your line", list(_fit_facts(answer.line))))
    sections += [_section(f"Pinned: {label}", list(_fit_facts(fit))) for label, fit in answer.pins]
    return "\n\n".join(sections)


def _section(title: str, facts: list[tuple[str, str]]) -> str:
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
