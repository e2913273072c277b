"""The one-class SVM: f as a sum of bumps less ρ, what ν promises, and the dual."""

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.explain.by_model import kernel_svm
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.derivation import Check, derivation, double_sum, gap_entries, kkt_entries
from margin_gui.explain.maths.expression import HALF
from margin_gui.explain.maths.point import Subject
from margin_gui.explain.maths.writing import SUM, Entry, Equality, Formula, Section, equals, remembered, worked
from margin_gui.explain.script import Recipe
from margin_gui.models.kernel.nu import shares
from margin_gui.models.kernel.one_class import OneClassFit
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.solution import KernelClassifier

_VERDICT = """\
outliers = f < -1e-6 * np.abs(f).max()  # A point on the edge is inside, whichever way its f is rounded.
print("outliers:", outliers[~held_out].sum(), "of", (~held_out).sum(), " Margin:", (margin_f[~held_out] < 0).sum())
"""


def _parts(fit: Fit) -> tuple[OneClassFit, KernelClassifier]:
    assert isinstance(fit, OneClassFit) and isinstance(fit.classifier, KernelClassifier)
    return fit, fit.classifier


def _bound(fit: Fit) -> str:
    return "1" if fit.points.point_weights is None else "sᵢ"


def _score(fit: Fit, subject: Subject) -> list[Entry]:
    region = _parts(fit)[1]
    rule, similarities = "Σ αᵢ·K(xᵢ, x) − ρ", region.similarities(subject.x)
    entries = kernel_svm.kernel_sum("f", rule, subject.f, fit, region.coefficients, similarities, "−ρ")
    if subject.f < 0:
        verdict = tr("f < 0, so it is an outlier.")
    else:
        verdict = tr("f > 0, so it is inside the region.") if subject.f else tr("f = 0, so it is on the region's edge.")
    if subject.row is None or fit.alpha is None or not fit.points.unlabelled.is_counted[subject.row]:
        return [*entries, verdict]
    alpha = fit.alpha[subject.row]
    wanted = "≥ 0" if alpha == 0 else "≤ 0" if subject.row in fit.at_bound else "= 0"
    holds = {"≥ 0": subject.f >= 0, "≤ 0": subject.f <= 0, "= 0": subject.f == 0}[wanted]
    return [*entries, Equality("α", f"{equals(alpha)}  ⇒  f {wanted}", "✓" if holds else "✗"), verdict]


@remembered
def _promise(fit: Fit) -> Section:
    counted, (outliers, support) = fit.points.unlabelled.counted, shares(fit)
    total = float(counted.weights.sum())
    entries: list[Entry] = [
        tr("ν lies between the share of outliers and the share of support vectors."),
        *([tr("Here n and each count are sums of weights.")] if counted.is_weighted else []),
        worked(tr("outliers"), "", outliers, lambda n: n(outliers * total) / n(total), remark="≤ ν"),
        worked("ν", "", fit.options["nu"]),
        worked(tr("support vectors"), "", support, lambda n: n(support * total) / n(total), remark="≥ ν"),
    ]
    return Section(tr("What ν promises"), entries)


def _dual(given: Fit) -> list[Section]:
    fit, region = _parts(given)
    assert fit.alpha is not None and fit.f is not None
    points, nu, alpha, square = fit.points.unlabelled, fit.options["nu"], fit.alpha, region.norm**2
    weights = points.weights * points.is_counted
    total, slack, s = float(weights.sum()), float(weights @ fit.slack), "s_i" * points.is_weighted
    primal = square / 2 - nu * total * fit.rho + slack
    lagrangian: list[Entry] = [
        tr("Give each constraint w·φ(xᵢ) ≥ ρ − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0."),
        Formula(rf"L=\tfrac{{1}}{{2}}\|w\|^2-\nu n\rho+{SUM}{s}\xi_i-{SUM}\mu_i\xi_i"),
        Formula(rf"\qquad-{SUM}\alpha_i[w\cdot\varphi(x_i)-\rho+\xi_i]"),
    ]
    derivatives: list[Entry] = [
        Formula(rf"\partial L/\partial w=0\ \Rightarrow\ w={SUM}\alpha_i\varphi(x_i)"),
        Formula(rf"\partial L/\partial\rho=0\ \Rightarrow\ {SUM}\alpha_i=\nu n"),
        worked("Σ αᵢ", "νn", float(alpha.sum()), lambda n: n(nu) * n(total)),
        Formula(rf"\partial L/\partial\xi_i=0\ \Rightarrow\ \alpha_i+\mu_i={s or 1}"),
    ]
    dual: list[Entry] = [
        Formula(r"\max_\alpha\ {-}\tfrac{1}{2}{\textstyle\sum}_{i,j}\,\alpha_i\alpha_j K(x_i,x_j)"),
        Formula(rf"\text{{s.t.}}\ \ 0\le\alpha_i\le {s or 1},\ \ {SUM}\alpha_i=\nu n"),
        *double_sum("‖w‖²", "ΣΣ αᵢαⱼ K(xᵢ, xⱼ)", region.coefficients, lambda: kernel_svm.gram(region), square),
        worked(tr("dual"), "−½‖w‖²", -square / 2, lambda n: -HALF * n(square)),
    ]
    is_slack = not ((alpha > 0) & (fit.f > 0)).any() and not ((alpha < weights) & (fit.f < 0)).any()
    has_total = bool(np.isclose(alpha.sum(), nu * total, rtol=1e-8, atol=0))
    kkt = kkt_entries(
        Check(f"w = Σ αᵢφ(xᵢ),  Σ αᵢ = νn,  αᵢ + μᵢ = {_bound(fit)}", has_total),
        Check("f(xᵢ) ≥ −ξᵢ,  ξᵢ ≥ 0", True, "ξᵢ = max(0, −f(xᵢ))"),
        Check("αᵢ ≥ 0,  μᵢ ≥ 0", bool(((alpha >= 0) & (alpha <= weights)).all()), f"max α {equals(alpha.max())}"),
        Check("αᵢ(f(xᵢ) + ξᵢ) = 0,  μᵢξᵢ = 0", is_slack),
    )
    meaning = tr(
        "So a point inside has α = 0, and an outlier has α = {bound}. As Σ α = νn, at most νn are outliers.",
        bound=_bound(fit),
    )
    rule = "½‖w‖² − νnρ + Σ sᵢξᵢ" if points.is_weighted else "½‖w‖² − νnρ + Σ ξᵢ"
    value = worked(tr("primal"), rule, primal, lambda n: HALF * n(square) - n(nu * total) * n(fit.rho) + n(slack))
    gap = gap_entries(primal, -square / 2, size=nu * total * float(np.abs(fit.f + fit.rho).max()))
    return derivation(lagrangian, derivatives, dual, [*kkt, meaning], [value, *gap])


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    return Working([_promise(fit)])


def _latex(fit: Fit) -> str:
    assert fit.f is not None
    clear = (fit.f != 0) | (not fit.f.any())  # no number of digits keeps a point exactly on the edge
    left, kernel = kernel_svm.sum_latex(_parts(fit)[1], fit.points.X[clear], fit.f[clear], r"\alpha_i")
    return f"{left} = 0{kernel}"


def _recipe(fit: Fit) -> Recipe:
    fitting = kernel_svm.estimator("OneClassSVM", fit) + "model.fit(X[seen] - centre, sample_weight=s[seen])"
    return Recipe("svm", "OneClassSVM", fitting, kernel_svm.inputs(fit), verdict=_VERDICT)


EXPLANATION = Explanation(
    _score,
    working=_working,
    curve_latex=_latex,
    recipe=_recipe,
    dual=_dual,
    weighting=(r"_i\,\xi_i", r"_i\,s_i\xi_i"),
    first_plot="space",
)
