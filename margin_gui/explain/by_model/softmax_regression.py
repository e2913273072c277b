"""Softmax regression: a score for each class, and probabilities that share one sum."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np

from margin_gui.core.geometry.equation import FLOAT_DIGITS
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Options
from margin_gui.explain.explanation import JointExplanation, Working
from margin_gui.explain.latex import Rounding, fewest_digits, keeps_classes, latex_sum, line_terms, rounded_line
from margin_gui.explain.maths.classes import Place, level_scores, of_class, shares
from margin_gui.explain.maths.expression import HALF, Expression, Printer
from margin_gui.explain.maths.writing import Entry, Equality, Section, remembered, worked
from margin_gui.explain.script import FIT, Recipe, comparing
from margin_gui.models.losses import log_softmax
from margin_gui.models.multiclass import MulticlassFit

LOGISTIC_FITTING = f"""\
# From version 1.10, scikit-learn takes alpha = 1/C in place of C.
penalty = {{"alpha": 1 / C}} if "alpha" in LogisticRegression().get_params() else {{"C": C}}
model = LogisticRegression(**penalty, solver="newton-cholesky", tol=1e-12, max_iter=1000)
{FIT}"""
_TWO_CLASSES = "# Of two classes scikit-learn fits only w = w1 - w0, whose penalty is twice that of w0 and w1.\n"
_LOG_SOFTMAX = """\
def log_softmax(points):
    scores = model.decision_function(points)
    scores = scores if len(classes) > 2 else np.outer(scores, [0, 1])
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)"""
_LARGEST_POWER = 30.0


def _problem(options: Options, is_weighted: bool) -> tuple[str, ...]:
    penalised = "-" if math.isinf(options["C"]) else r"\tfrac{1}{2}{\textstyle\sum}_k\|w_k\|^2-C\,"
    return (
        r"\min_{w,b}\ " + penalised + r"{\textstyle\sum}_i" + r"\,s_i" * is_weighted + r"\log p(y_i|x_i)",
        r"p(k|x)=e^{f_k}/{\textstyle\sum}_j\,e^{f_j}",
        r"f_k=w_k\cdot x+b_k,\ \ {\textstyle\sum}_k\,b_k=0",
    )


def _lines(fit: MulticlassFit) -> dict[int, Line]:
    assert fit.w is not None and fit.b is not None
    return {k: Line(w1, w2, b) for k, (w1, w2), b in zip(fit.fitted, fit.w.tolist(), fit.b.tolist(), strict=True)}


def _place(fit: MulticlassFit, place: Place, names: Sequence[str]) -> list[Entry]:
    (x1, x2), scores = place.x, place.scores

    def score(k: int, line: Line) -> Equality:
        def arithmetic(n: Printer) -> Expression:
            return n(line.w1) * n(x1) + n(line.w2) * n(x2) + n(line.b)

        return worked(of_class("f", k), "", scores[k], arithmetic, remark=names[k])

    entries: list[Entry] = [score(k, line) for k, line in _lines(fit).items()]
    power = "e^{f}"
    if abs(scores.max()) > _LARGEST_POWER:
        entries.append(tr("Taking the largest f from each changes no probability, and keeps the powers small."))
        scores, power = scores - scores.max(), "e^{f − max f}"
    powers = np.exp(scores)
    total = worked("Z", f"Σ {power}", powers.sum(), lambda n: reduce(add, (n(scores[k]).exp() for k in fit.fitted)))
    entries += [total, *shares(fit, place, names, power.replace("{f", "{f{k}") + "/Z", powers)]
    if place.row is not None and (own := fit.points.class_numbers[place.row]) in fit.fitted:
        entries.append(worked(tr("loss"), f"−log {of_class('p', own)}", 0.0 - log_softmax(scores)[own]))
    return entries + level_scores(place, fit.fitted)


def _working(fit: MulticlassFit, names: Sequence[str]) -> Working:
    entries: list[Entry] = []
    for k, line in _lines(fit).items():
        entries += [worked(of_class("w", k), "", line.w, remark=names[k]), worked(of_class("b", k), "", line.b)]
    return Working(answer=[Section(tr("Each class's w and b"), entries), _objective_section(fit)])


@remembered
def _objective_section(fit: MulticlassFit) -> Section:
    assert fit.own_verdict and fit.w is not None
    points, C, rows = fit.points, fit.choice.options["C"], np.flatnonzero(fit.points.is_counted)
    losses = -log_softmax(fit.own_verdict.scores)[points.class_numbers[rows], rows]
    total, m, square = float(losses @ points.weights[rows]), points.weights[rows].sum(), np.square(fit.w).sum()
    summed = "Σ sᵢℓᵢ" if points.is_weighted else "Σ ℓᵢ"
    entries: list[Entry] = [Equality("ℓᵢ", "= −log p(yᵢ|xᵢ)"), worked(summed, "", total, remark=tr("total loss"))]
    if points.is_weighted:
        entries.append(worked("m", "Σ sᵢ", m, remark=tr("total weight")))
    entries.append(worked("J", f"{summed}/m", total / m, lambda n: n(total) / n(m), remark=tr("cross-entropy")))
    if math.isfinite(C):
        rule = f"½ Σ ‖wₖ‖² + C {summed}"
        entries.append(worked(tr("objective"), rule, fit.objective, lambda n: HALF * n(square) + n(C) * n(total)))
    return Section(tr("The objective"), entries)


def _latex(fit: MulticlassFit) -> list[str]:
    lines = _lines(fit).values()

    def are_enough(rounded: Rounding) -> bool:
        return keeps_classes(fit, np.array([rounded_line(line, rounded).decision(fit.points.X) for line in lines]))

    digits = fewest_digits(are_enough) or FLOAT_DIGITS
    return [latex_sum(line_terms(line), digits) for line in lines]


def _recipe(fit: MulticlassFit) -> Recipe:
    assert fit.w is not None
    C, objective = fit.choice.options["C"], "-s[seen] @ margins"
    fitting, norm_squared = LOGISTIC_FITTING, "(model.coef_**2).sum()"
    if len(fit.fitted) == 2:
        fitting, norm_squared = f"{_TWO_CLASSES}C *= 2\n{fitting}\nC /= 2", f"{norm_squared} / 2"
    if math.isfinite(C):
        objective = "norm_squared / 2 - C * s[seen] @ margins"
    own = "f[seen, np.searchsorted(classes, y[seen])]  # log p of each point's own class"
    return Recipe(
        "linear_model",
        "LogisticRegression",
        f"C = {C if math.isfinite(C) else 'np.inf'}\n{fitting}\n\n\n{_LOG_SOFTMAX}",
        decision="log_softmax(points - centre)",
        verdict=comparing(objective, norm_squared, "margin_norm_squared", own),
        numbers={"margin_norm_squared": float(np.square(fit.w).sum())},
    )


EXPLANATION = JointExplanation(_place, _working, _problem, _latex, _recipe)
