"""The key numbers of a fit in words, for the side panel and for the canvas when presenting."""

from __future__ import annotations

import math
from typing import NamedTuple

from margin_gui.core.equation import write_equation
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import fixed, short
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status


class Readout(NamedTuple):
    equation: str  # empty where the boundary is no line
    numbers: list[tuple[str, str]]  # each name with its value
    counts: str


class Score(NamedTuple):
    text: str
    share: float | None = None  # of the best margin, from 0 to 1


def read_out(fit: Fit) -> Readout:
    model, measured = MODELS[fit.choice.name], fit.measured
    if measured is None:
        return Readout("", [], "")
    norm, objective = measured.norm, (tr("Objective"), fixed(fit.objective))
    if fit.status is Status.GIVEN:
        numbers = [(tr("Margin γ̃"), fixed(fit.margin)), (tr("Functional γ̂"), fixed(fit.functional_margin))]
        numbers.append((tr("Gap"), fixed(fit.gap)))
    elif model.has_slack or (model.has_support_vectors and not model.straight):
        numbers = [(tr("Width 2/‖w‖"), fixed(2 / norm if norm else None)), objective]
    elif not model.straight:
        trained = len(fit.points.training)
        accuracy, prior = 1 - measured.errors / trained, len(fit.points.positive) / trained
        numbers = [(tr("Accuracy"), f"{short(100 * accuracy, 3)}%"), (tr("Prior p(+1)"), fixed(prior))]
    else:
        numbers = [
            (tr("Margin"), fixed(fit.margin)),
            objective if model.has_probability else (tr("Gap"), fixed(fit.gap)),
        ]
    counts = plural("{n} error", "{n} errors", measured.errors)
    if fit.points.any_held_out:
        counts = tr("{errors} (test: {n})", errors=counts, n=f"{measured.test_errors:,}")
    if fit.support is not None:
        counts = plural(
            "{n} support vector, {errors}", "{n} support vectors, {errors}", len(fit.support), errors=counts
        )
    return Readout(write_equation(fit.line) if fit.line and fit.line.exists else "", numbers, counts)


def uniqueness_remark(fit: Fit) -> str:
    """What about the optimum is not unique, on one line."""
    if not fit.b_interval:
        return "" if fit.alpha_is_unique else tr("α is not unique, though the boundary is")
    for digits in range(3, 8):
        low, high = (short(end, digits) for end in fit.b_interval)
        if low != high:
            break
    if fit.alpha_is_unique:
        return tr("b is not unique: middle of {low} to {high}", low=low, high=high)
    return tr("α and b are not unique: b from {low} to {high}", low=low, high=high)


def score(stage: Stage) -> Score:
    """Your line against the optimum."""
    yours, best = stage.yours, stage.best
    if yours is None or best is None or best.status is not Status.OPTIMAL:
        return Score("")
    if not stage.model.scored_by_margin:
        if yours.objective == math.inf:
            return Score(tr("With C = ∞, every point needs γ̂ ≥ 1."))
        return Score(tr("Objective {yours} (best {best})", yours=fixed(yours.objective), best=fixed(best.objective)))
    if yours.margin is None or not best.margin:
        return Score("")
    if yours.margin <= 0:
        return Score(tr("It does not separate the classes yet"), 0.0)
    share = min(yours.margin / best.margin, 1.0)
    # Only the optimum itself gets 100%.
    return Score(tr("{percent}% of the best margin", percent=min(round(100 * share), 99 + (share > 1 - 1e-6))), share)
