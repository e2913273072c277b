"""A line's margins and Gap over the whole set, and its objective."""

import math

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import HALF, Expression, Printer
from margin_gui.explain.maths.writing import Entry, Equality, Section, point_name, worked
from margin_gui.models.result import Fit


def length(n: Printer, norm: float) -> Expression:
    """‖w‖, as a root such as √65 where only that is exact."""
    square = n(norm * norm)
    return square.root() if square.faithful and square.value and not n(norm).faithful else n(norm)


def training_margins(fit: Fit) -> Floats:
    return fit.measured.training_margins if fit.measured else np.empty(0)


def norm_squared(fit: Fit) -> float:
    return (fit.measured.norm or 0.0) ** 2 if fit.measured else 0.0


def penalised(name: str, fit: Fit, symbol: str, total: float) -> Equality:
    """½‖w‖² + C times the points' `total` loss."""
    square, C = norm_squared(fit), fit.choice.options["C"]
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
    if measured.gap is not None and math.isfinite(measured.gap):
        upper, lower = measured.f[measured.nearest]
        rule = "(f(L1) − f(L2))/‖w‖"
        entries.append(worked(tr("Gap"), rule, measured.gap, lambda n: (n(upper) - n(lower)) / length(n, norm)))
    return Section(title, entries)
