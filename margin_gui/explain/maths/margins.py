"""A fit over the whole set: its margins and objective, and an SVM's optimality conditions and duality gap."""

import math
from functools import lru_cache

import numpy as np

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.i18n import plural, tr
from margin_gui.core.scene import Layer
from margin_gui.explain.maths.derivation import gap_entries
from margin_gui.explain.maths.expression import HALF, Expression, Printer
from margin_gui.explain.maths.writing import Entry, Equality, Section, equals, largest, point_name, remembered, worked
from margin_gui.models.fitting import weighted_losses, weights_in_use
from margin_gui.models.losses import hinge_loss
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status
from margin_gui.models.svm import duality
from margin_gui.solvers.kernel.solution import WORST_ROUNDING

_MOST_CONDITIONS = 12
_duality = lru_cache(maxsize=1)(duality)


def length(n: Printer, norm: float) -> Expression:
    """‖w‖, as a root such as √65 where only that is exact."""
    square = n(norm * norm)
    return square.root() if square.faithful and square.value and not n(norm).faithful else n(norm)


def training_margins(fit: Fit) -> Floats:
    return fit.measured.training_margins if fit.measured else np.empty(0)


def norm_squared(fit: Fit) -> float:
    return (fit.measured.norm or 0.0) ** 2 if fit.measured else 0.0


def weight_symbol(fit: Fit) -> str:
    """What stands before a point's loss in a sum."""
    return "" if weights_in_use(fit) is None else "sᵢ"


def penalised(name: str, fit: Fit, symbol: str, total: float) -> Equality:
    """½‖w‖² + C times the points' `total` loss."""
    square, C = norm_squared(fit), fit.options["C"]
    return worked(name, f"½‖w‖² + C {symbol}", fit.objective, lambda n: HALF * n(square) + n(C) * n(total))


def margin_section(fit: Fit) -> Section:
    measured, title = fit.measured, tr("The whole set")
    if measured is None or not (norm := measured.norm):
        return Section(title, [tr("With w = 0 there is no line, and so no margin.")])
    row = min(measured.nearest, key=lambda row: measured.functional_margins[row])
    smallest = float(measured.functional_margins[row])
    entries: list[Entry] = [
        worked("γ̂", "min γ̂ᵢ", smallest, remark=point_name(row)),
        worked("γ̃", "γ̂/‖w‖", measured.margin, lambda n: n(smallest) / length(n, norm)),
    ]
    if Layer.SLACK in MODELS[fit.choice.name].layers:  # L1 and L2 are f = ±1, whatever the nearest points
        entries.append(worked("2/‖w‖", "", 2 / norm, lambda n: n(2) / length(n, norm)))
    elif measured.gap is not None and math.isfinite(measured.gap):
        upper, lower = measured.f[measured.nearest]
        rule = "(f(L1) − f(L2))/‖w‖"
        entries.append(worked(tr("Gap"), rule, measured.gap, lambda n: (n(upper) - n(lower)) / length(n, norm)))
    return Section(title, entries)


def condition(fit: Fit, row: int) -> Equality:
    """What α asks of one point's γ̂, and whether that holds."""
    assert fit.alpha is not None and fit.measured is not None
    alpha, margin, bound = fit.alpha[[row]], fit.measured.functional_margins[[row]], _bounds(fit)[[row]]
    if bound[0] == 0:
        return Equality(point_name(row) + ":", "α = sC = 0", tr("no weight, so γ̂ is free"))
    wanted = "≥ 1" if alpha[0] == 0 else "≤ 1" if alpha[0] == bound[0] else "= 1"
    weight = f"α {equals(alpha[0])}"
    if alpha[0] == bound[0]:
        weight = "α = C" if weights_in_use(fit) is None else f"α = sC {equals(bound[0])}"
    holds = _holds(alpha, margin, bound)[0]
    check = "✓" if holds and wanted == "= 1" else f"{'✓' if holds else '✗'} γ̂ {equals(margin[0])}"
    return Equality(point_name(row) + ":", f"{weight}  ⇒  γ̂ {wanted}", check)


@remembered
def condition_section(fit: Fit, title: str) -> Section:
    """Each point's condition: the broken ones first, then the support vectors, then those nearest to the margin."""
    assert fit.alpha is not None
    rows, margins = np.flatnonzero(~fit.points.held_out), training_margins(fit)
    broken = ~_holds(fit.alpha[rows], margins, _bounds(fit)[rows])
    shown = largest(4 * broken + 2 * (fit.alpha[rows] > 0) + 1 / (1 + np.abs(margins - 1).round(6)), _MOST_CONDITIONS)
    if failures := int(broken.sum()):
        verdict = plural("{n} point breaks its condition.", "{n} points break their conditions.", failures)
    else:
        verdict = tr("All {n} points meet their conditions.", n=f"{len(rows):,}")
    entries: list[Entry] = [verdict, *(condition(fit, row) for row in rows[shown])]
    if hidden := len(rows) - len(shown):
        entries.append(tr("Select any of the other {n} to see its own.", n=f"{hidden:,}"))
    return Section(title, entries)


def primal_entry(fit: Fit) -> Entry:
    if math.isfinite(_penalty(fit)):
        return penalised(tr("primal"), fit, f"Σ {weight_symbol(fit)}ξᵢ", float(weighted_losses(fit, hinge_loss).sum()))
    if fit.objective == math.inf:
        return tr("This line is not allowed: every point needs γ̂ ≥ 1.")
    return worked(tr("primal"), "½‖w‖²", fit.objective, lambda n: HALF * n(norm_squared(fit)))


@remembered
def duality_section(fit: Fit, weighted: Fit | None) -> Section:
    """The objective of `fit` against the bound that the α of `weighted` gives."""
    primal = fit.objective
    assert primal is not None
    entries = [primal_entry(fit)]
    if weighted is None or (both := _duality(weighted)) is None:
        return Section(tr("The objective"), entries)
    dual, total, square = both.dual, float(np.abs(signed_support(weighted)[1]).sum()), norm_squared(weighted)
    remark = "" if weighted is fit else tr("the solver's")
    entries.append(worked(tr("dual"), "Σ αᵢ − ½‖w‖²", dual, lambda n: n(total) - HALF * n(square), remark=remark))
    if weighted.points is not fit.points or weighted.choice != fit.choice:
        entries.append(Equality(tr("duality gap"), "= …"))  # in a drag, the solver is a moment behind
    elif math.isfinite(primal):
        entries += gap_entries(primal, dual)
    return Section(tr("The duality gap"), entries)


def hull_sections(fit: Fit) -> list[Section]:
    """For a hard margin, each class's mean weighted by α is its hull's end of the closest pair."""
    if fit.status is not Status.OPTIMAL or math.isfinite(_penalty(fit)) or fit.line is None:
        return []
    (support, signed), norm = signed_support(fit), fit.line.norm
    X = fit.points.X[support]
    positive, negative = (np.average(X[side], axis=0, weights=signed[side]) for side in (signed > 0, signed < 0))
    entries = [
        worked("u", "", positive, remark=tr("on the +1 hull")),
        worked("v", "", negative, remark=tr("on the −1 hull")),
        worked("‖u − v‖", "2/‖w‖", 2 / norm, lambda n: n(2) / length(n, norm)),
    ]
    return [Section(tr("The hulls' closest pair"), entries)]


def _penalty(fit: Fit) -> float:
    return fit.options.get("C", math.inf)


@lru_cache(maxsize=1)
def _bounds(fit: Fit) -> Floats:
    return fit.points.bounds(_penalty(fit))


def signed_support(fit: Fit) -> tuple[Rows, Floats]:
    """The support vectors' rows, and their αy."""
    assert fit.alpha is not None and fit.support is not None
    return fit.support, fit.alpha[fit.support] * fit.points.y[fit.support]


def _holds(alpha: Floats, margins: Floats, bounds: Floats) -> Mask:
    return ((alpha == bounds) | (margins >= 1 - WORST_ROUNDING)) & ((alpha == 0) | (margins <= 1 + WORST_ROUNDING))
