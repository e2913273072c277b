"""Logistic regression: the likelihood, the cross-entropy, and the other notation of textbooks."""

import math
from dataclasses import replace
from functools import reduce
from operator import mul

import numpy as np

from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.explain.by_model import softmax_regression
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.expression import ONE, Expression, Printer, printed
from margin_gui.explain.maths.margins import margin_section, norm_squared, penalised
from margin_gui.explain.maths.point import LOG_LOSS, Subject, line_score
from margin_gui.explain.maths.writing import Entry, Equality, Section, largest, remembered, the_rest, worked
from margin_gui.explain.script import Recipe, comparing
from margin_gui.models.fitting import weighted_losses, weights_in_use
from margin_gui.models.losses import log_loss, sigmoid
from margin_gui.models.result import Fit

_SMALLEST_LOG = -600.0
_EXPONENT_DIGITS = 9
_MOST_FACTORS = 7


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    assert fit.line
    notations = [_label_section(subject), _theta_section(fit.line, subject)]
    return Working(answer=[_likelihood_section(fit), *notations, margin_section(fit)])


@remembered
def _likelihood_section(fit: Fit) -> Section:
    losses, weights = weighted_losses(fit, log_loss), weights_in_use(fit)
    total, count, shown = float(losses.sum()), len(losses), largest(losses, _MOST_FACTORS)
    m = count if weights is None else float(weights.sum())
    likelihood, summed = ("Π σ(γ̂ᵢ)", "Σ ℓᵢ") if weights is None else ("Π σ(γ̂ᵢ)^{sᵢ}", "Σ sᵢℓᵢ")
    entries: list[Entry]
    if -total < _SMALLEST_LOG:
        entries = [Equality("L", f"= {likelihood} ≈ {printed(-total, _EXPONENT_DIGITS).exp().text}")]
    else:
        logs = [*losses[shown], *([the_rest(losses, shown)] if len(shown) < count else [])]

        def product(n: Printer) -> Expression:
            factors = reduce(mul, (n(math.exp(-loss)) for loss in logs))
            return replace(factors, faithful=False)  # even a factor that prints as 1 is a little less

        remark = tr("the last factor is {n} points together", n=f"{count - len(shown):,}") if len(shown) < count else ""
        entries = [worked("L", likelihood, math.exp(-total), product, remark=remark)]
    entries.append(worked(summed, "−log L", total, remark=tr("total loss")))
    if weights is not None:
        entries.append(worked("m", "Σ sᵢ", m, remark=tr("total weight")))
    if m:
        entries.append(worked("J", f"{summed}/m", total / m, lambda n: n(total) / n(m), remark=tr("cross-entropy")))
    if m and math.isfinite(C := fit.choice.options["C"]):
        mean = total / m + norm_squared(fit) / (2 * C * m)
        entries += [
            tr("With the penalty:"),
            penalised(tr("objective"), fit, summed, total),
            worked("F", "J + ‖w‖²/(2·C·m)", mean, remark=tr("cross-entropy + penalty")),
        ]
    return Section(tr("Likelihood and cross-entropy"), entries)


def _label_section(subject: Subject | None) -> Section:
    """The labels ±1 beside 0 and 1."""
    entries: list[Entry] = [
        Equality("y = +1", "⇔ t = 1", "ℓ = −log p"),
        Equality("y = −1", "⇔ t = 0", "ℓ = −log(1 − p)"),
    ]
    stages = []
    if subject and abs(subject.f) < 20:  # beyond that, p cannot be told from 0 or 1 in print
        p = float(sigmoid(np.array(subject.f)))
        stages.append(lambda n: -(n(p) if subject.y > 0 else ONE - n(p)).log())
    loss = float(log_loss(np.array(subject.margin))) if subject else math.nan
    entries.append(worked("ℓ", "−[t log p + (1 − t) log(1 − p)]", loss, *stages))
    return Section(tr("Labels ±1, or 1 and 0"), entries)


def _theta_section(line: Line, subject: Subject | None) -> Section:
    """b as the weight of a constant coordinate."""
    theta = (line.b, line.w1, line.w2)
    entries = [worked("θ", "(b, w₁, w₂)", theta)]
    if subject is None:
        entries.append(Equality("f", "= θ·(1, x₁, x₂)"))
    else:
        x1, x2 = subject.x

        def product(n: Printer) -> Expression:
            return n(line.b) * ONE + n(line.w1) * n(x1) + n(line.w2) * n(x2)

        entries.append(worked("f", "θ·(1, x₁, x₂)", subject.f, product))
    return Section(tr("b folded into θ"), entries)


def _recipe(fit: Fit) -> Recipe:
    C, objective = fit.choice.options["C"], "s[seen] @ np.logaddexp(0, -margins)"
    if math.isfinite(C):
        objective = f"norm_squared / 2 + C * {objective}"
    fitting = f"C = {C if math.isfinite(C) else 'np.inf'}\n{softmax_regression.LOGISTIC_FITTING}"
    return Recipe("linear_model", "LogisticRegression", fitting, verdict=comparing(objective))


EXPLANATION = Explanation(
    line_score,
    LOG_LOSS,
    _working,
    recipe=_recipe,
    weighting=(r"_i\log", r"_i\,s_i\log"),
    joint=softmax_regression.EXPLANATION,
)
