"""The hard-margin and the soft-margin SVM: w from the support vectors, their conditions, and the duality gap."""

import math

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.explain.by_model.svm_dual import dual_sections
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.expression import ONE, Expression, Printer
from margin_gui.explain.maths.margins import (
    condition_section,
    duality_section,
    hull_sections,
    margin_section,
    signed_support,
)
from margin_gui.explain.maths.point import LossRule, Subject, line_score
from margin_gui.explain.maths.writing import Section, largest, others, point_name, remembered, summed, the_rest
from margin_gui.explain.script import FIT, Recipe, comparing
from margin_gui.models.result import Fit

HINGE = LossRule("ξ = max(0, 1 − γ̂)", lambda margin: (ONE - margin).at_least_zero())
OBJECTIVE = "norm_squared / 2 + model.C * s[seen] @ np.maximum(0, 1 - margins)"


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    if fit.alpha is not None:
        return Working(answer=[margin_section(fit), *sections_from_alpha(fit), duality_section(fit, fit)])
    # Your line has no α, so it is set beside the solver's.
    solvers = best if best and best.alpha is not None else None
    beside = sections_from_alpha(solvers, in_focus=False) if solvers else []
    return Working(answer=[margin_section(fit), *beside, duality_section(fit, solvers)])


def sections_from_alpha(fit: Fit, in_focus: bool = True) -> list[Section]:
    weights = tr("w from the support vectors") if in_focus else tr("The solver's w")
    conditions = tr("The KKT conditions") if in_focus else tr("The solver's KKT conditions")
    sections = [_weight_section(fit, weights)] if fit.line else []
    return [*sections, condition_section(fit, conditions), *hull_sections(fit)]


@remembered
def _weight_section(fit: Fit, title: str) -> Section:
    """w = Σ αyx, term by term."""
    support, signed = signed_support(fit)
    if not len(support):
        return Section(title, [tr("Every α is 0 so far, and so is w.")])
    X, y = fit.points.X[support], fit.points.y[support]
    vectors = signed[:, None] * X
    shown = largest(np.hypot(*vectors.T))
    rest = [the_rest(vectors, shown)] if len(shown) < len(support) else []

    def terms(n: Printer) -> list[Expression]:
        return [n(abs(signed[i])) * n(y[i]) * n(X[i]) for i in shown] + [n(total) for total in rest]

    remarks = [point_name(row) for row in support[shown]] + [others(len(support) - len(shown))] * len(rest)
    return Section(title, summed("w", "Σ αᵢyᵢxᵢ", fit.w, terms, remarks))


def svc_recipe(fit: Fit) -> Recipe:
    options, remark = {"kernel": "linear", "C": math.inf, **fit.options}, ""
    if options["C"] == math.inf:
        remark = "# SVC has no hard margin, but any C above the largest alpha gives the same answer.\n"
        largest = 1e6 if fit.alpha is None or not fit.alpha.any() else fit.alpha.max()
        options["C"] = float(f"1e{math.ceil(math.log10(largest)) + 1}")
    numbers = {"C": options.pop("C")}
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    fitting = f"{remark}model = SVC(C=C, {arguments}, tol=1e-9, max_iter=10_000_000)\n{FIT}"
    return Recipe("svm", "SVC", fitting, verdict=comparing(OBJECTIVE), numbers=numbers)


HARD = Explanation(line_score, working=_working, dual=dual_sections, recipe=svc_recipe, first_plot="angle")
SOFT = Explanation(
    line_score,
    HINGE,
    _working,
    dual=dual_sections,
    recipe=svc_recipe,
    weighting=(r"_i\,\xi_i", r"_i\,s_i\xi_i"),
    first_plot="loss",
)
