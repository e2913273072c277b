"""Support-vector regression: g as a sum over the support vectors, a point's residual and slack, and the dual."""

import math

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.explain.by_model import kernel_svm
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.derivation import Check, derivation, double_sum, gap_entries, kkt_entries
from margin_gui.explain.maths.expression import HALF
from margin_gui.explain.maths.point import Subject
from margin_gui.explain.maths.writing import SUM, Entry, Equality, Formula, Section, equals, remembered, worked
from margin_gui.explain.script import Recipe
from margin_gui.models.kernel.svr import RegressionFit, on_axis
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.solution import WORST_ROUNDING

_DECISION = "points[:, 1] - model.predict((points - centre) * [1, 0])  # the residual x2 - g(x1)"
_FIT = "model.fit((X[seen] - centre) * [1, 0], X[seen, 1], sample_weight=s[seen])  # The kernel sees x1 alone."
_VERDICT = """\
print("root mean square residual:", np.sqrt(np.mean(f[train] ** 2)), " Margin:", np.sqrt(np.mean(margin_f[train] ** 2)))
"""


def _regression(fit: Fit) -> RegressionFit:
    assert isinstance(fit, RegressionFit)
    return fit


def _is_soft(fit: Fit) -> bool:
    return math.isfinite(fit.options["C"])


def _is_weighted(fit: Fit) -> bool:
    return _is_soft(fit) and fit.points.point_weights is not None


def _score(fit: Fit, subject: Subject) -> list[Entry]:
    (x1, x2), epsilon, g = subject.x, fit.options["epsilon"], _regression(fit).classifier.g
    height, size, similarities = x2 - subject.f, abs(subject.f), g.similarities((x1, 0.0))
    entries = [
        *kernel_svm.kernel_sum("g", "Σ (αᵢ − αᵢ*)·K(xᵢ₁, x₁) + b", height, fit, g.coefficients, similarities),
        worked("r", "x₂ − g", subject.f, lambda n: n(x2) - n(height), remark=tr("the residual")),
        worked("ξ", "max(0, |r| − ε)", max(size - epsilon, 0), lambda n: (n(size) - n(epsilon)).at_least_zero()),
    ]
    if size > epsilon:
        verdict = tr("It is outside the tube.")
    else:
        verdict = (
            tr("It is on the tube's edge.") if size == epsilon else tr("It is inside the tube, and costs nothing.")
        )
    if subject.row is None or fit.alpha is None or not fit.points.unlabelled.is_counted[subject.row]:
        return [*entries, verdict]
    alpha = fit.alpha[subject.row]
    wanted = "≤ ε" if alpha == 0 else "≥ ε" if subject.row in fit.at_bound else "= ε"
    holds = {"≤ ε": size <= epsilon, "≥ ε": size >= epsilon, "= ε": size == epsilon}[wanted]
    return [*entries, Equality("α − α*", f"{equals(alpha)}  ⇒  |r| {wanted}", "✓" if holds else "✗"), verdict]


def _primal(name: str, fit: RegressionFit) -> Entry:
    square, points = fit.classifier.norm**2, fit.points.unlabelled
    if not _is_soft(fit):
        return worked(name, "½‖w‖²", fit.objective, lambda n: HALF * n(square))
    slack, C = float(fit.slack @ (points.weights * points.is_counted)), fit.options["C"]
    rule = "½‖w‖² + C Σ sᵢξᵢ" if _is_weighted(fit) else "½‖w‖² + C Σ ξᵢ"
    return worked(name, rule, fit.objective, lambda n: HALF * n(square) + n(C) * n(slack))


@remembered
def _whole_set(fit: RegressionFit) -> Section:
    outside, count = fit.count_outside(), len(fit.points.training)
    entries = [
        tr("Outside the tube: {outside} of {n}. Only those pay slack.", outside=f"{outside:,}", n=f"{count:,}"),
        _primal(tr("objective"), fit),
        worked(tr("RMS residual"), "√(Σ rᵢ²/n)", fit.root_mean_square()),
    ]
    return Section(tr("The whole set"), entries)


def _lagrangian(fit: Fit) -> list[Entry]:
    s = "s_i" * _is_weighted(fit)
    upper, lower = (r"+\xi_i", r"+\xi_i^*") if _is_soft(fit) else ("", "")
    slack = rf"+C\,{SUM}{s}(\xi_i+\xi_i^*)" if _is_soft(fit) else ""
    return [
        tr("With rᵢ = xᵢ₂ − g(xᵢ₁), the tube's upper edge gets a multiplier αᵢ ≥ 0, and its lower edge αᵢ* ≥ 0."),
        *([tr("The slack above is ξᵢ and that below ξᵢ*, with the multipliers μᵢ and μᵢ*.")] * _is_soft(fit)),
        Formula(rf"L=\tfrac{{1}}{{2}}\|w\|^2{slack}"),
        Formula(rf"\qquad-{SUM}\alpha_i(\varepsilon{upper}-r_i)-{SUM}\alpha_i^*(\varepsilon{lower}+r_i)"),
        *([Formula(rf"\qquad-{SUM}(\mu_i\xi_i+\mu_i^*\xi_i^*)")] * _is_soft(fit)),
    ]


def _conditions(fit: RegressionFit) -> list[Entry]:
    assert fit.alpha is not None and fit.f is not None
    points, alpha, epsilon = fit.points.unlabelled, fit.alpha, fit.options["epsilon"]
    bounds = np.where(points.held_out, 0, points.bounds(fit.options["C"]))
    tolerance = WORST_ROUNDING * max(float(np.ptp(points.X[:, 1])), epsilon)
    is_idle = (alpha != 0) & (np.sign(alpha) * fit.f < epsilon - tolerance)
    is_weak = (np.abs(alpha) < bounds) & (fit.slack > tolerance)
    is_balanced = bool(abs(alpha.sum()) <= 1e-8 * np.abs(alpha).sum())
    entries = kkt_entries(
        Check("w = Σ (αᵢ − αᵢ*)φ(xᵢ₁),  Σ (αᵢ − αᵢ*) = 0", is_balanced),
        Check("|rᵢ| ≤ ε + ξᵢ", True, "ξᵢ = max(0, |rᵢ| − ε)")
        if _is_soft(fit)
        else Check("|rᵢ| ≤ ε", not is_weak.any()),
        Check("αᵢ, αᵢ* ≥ 0", bool((np.abs(alpha) <= bounds).all()), f"max {equals(np.abs(alpha).max())}"),
        Check("αᵢ > 0 ⇒ rᵢ ≥ ε,  αᵢ* > 0 ⇒ rᵢ ≤ −ε", not (is_idle | is_weak).any()),
    )
    return [*entries, tr("So a point inside the tube has α = α* = 0, and no say in the curve.")]


def _dual(given: Fit) -> list[Section]:
    fit = _regression(given)
    assert fit.alpha is not None and fit.objective is not None
    g, alpha, epsilon, x2 = fit.classifier.g, fit.alpha, fit.options["epsilon"], fit.points.X[:, 1]
    bound, square = "s_iC" if _is_weighted(fit) else "C", g.norm**2
    up, down, size = float(alpha[alpha > 0].sum()), float(np.abs(alpha[alpha < 0]).sum()), float(np.abs(alpha).sum())
    pull = float(alpha @ (x2 - x2.mean()))  # the mean changes nothing but rounding
    value = pull - epsilon * size - square / 2
    derivatives: list[Entry] = [
        Formula(rf"\partial L/\partial w=0\ \Rightarrow\ w={SUM}(\alpha_i-\alpha_i^*)\varphi(x_{{i1}})"),
        Formula(rf"\partial L/\partial b=0\ \Rightarrow\ {SUM}\alpha_i={SUM}\alpha_i^*"),
        worked("Σ αᵢ", "", up, remark=tr("pulls up")),
        worked("Σ αᵢ*", "", down, remark=tr("pulls down")),
        *([Formula(rf"\partial L/\partial\xi_i=0\ \Rightarrow\ \alpha_i+\mu_i={bound}")] * _is_soft(fit)),
    ]
    bounds = rf"0\le\alpha_i,\alpha_i^*\le {bound}" if _is_soft(fit) else r"\alpha_i,\alpha_i^*\ge 0"
    rule = "Σ aᵢxᵢ₂ − ε Σ |aᵢ| − ½‖w‖²"
    dual: list[Entry] = [
        tr("Write aᵢ = αᵢ − αᵢ*. At the optimum, one of the two is 0."),
        Formula(rf"\max\ {SUM}a_i x_{{i2}}-\varepsilon\,{SUM}(\alpha_i+\alpha_i^*)"),
        Formula(r"\qquad-\tfrac{1}{2}{\textstyle\sum}_{i,j}\,a_i a_j K(x_{i1},x_{j1})"),
        Formula(rf"\text{{s.t.}}\ \ {bounds},\ \ {SUM}a_i=0"),
        *double_sum("‖w‖²", "ΣΣ aᵢaⱼ K(xᵢ₁, xⱼ₁)", g.coefficients, lambda: kernel_svm.gram(g), square),
        worked(tr("dual"), rule, value, lambda n: n(pull) - n(epsilon) * n(size) - HALF * n(square)),
    ]
    gap = [_primal(tr("primal"), fit), *gap_entries(fit.objective, value)]
    return derivation(_lagrangian(fit), derivatives, dual, _conditions(fit), gap)


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    return Working(answer=[_whole_set(fit)])


def _latex(fit: Fit) -> str:
    assert fit.f is not None
    # The digits must keep the residuals, which may be tiny beside x₂.
    sizes = np.full(fit.n, float(np.abs(fit.f).max()) or float(np.abs(fit.points.X[:, 1]).max()))
    g, X = _regression(fit).classifier.g, on_axis(fit.points.X[:, 0])
    right, kernel = kernel_svm.sum_latex(g, X, sizes, r"(\alpha_i - \alpha_i^*)", of_x1=True)
    return f"x_2 = {right}{kernel}"


def _recipe(fit: Fit) -> Recipe:
    assert fit.alpha is not None
    remark = "" if _is_soft(fit) else "# SVR needs a finite C, and any above the largest alpha gives the same answer.\n"
    C = fit.options["C"] if _is_soft(fit) else 10 * float(np.abs(fit.alpha).max()) or 1.0
    fitting = remark + kernel_svm.estimator("SVR", fit, C=C) + _FIT
    return Recipe("svm", "SVR", fitting, kernel_svm.inputs(fit), _DECISION, _VERDICT)


EXPLANATION = Explanation(
    _score,
    working=_working,
    curve_latex=_latex,
    recipe=_recipe,
    dual=_dual,
    weighting=(r"_i\,\xi_i", r"_i\,s_i\xi_i"),
    first_plot="space",
)
