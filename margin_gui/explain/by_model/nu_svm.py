"""The ν-SVM: what ν promises, and the C that makes it a kernel SVM, whose explanation then serves."""

from dataclasses import replace
from functools import lru_cache

from margin_gui.core.i18n import tr
from margin_gui.core.scene import ModelChoice
from margin_gui.explain.by_model import kernel_svm
from margin_gui.explain.by_model.svm_dual import dual_sections
from margin_gui.explain.explanation import Working
from margin_gui.explain.maths.derivation import derivation
from margin_gui.explain.maths.point import Subject
from margin_gui.explain.maths.writing import SUM, Entry, Formula, Section, remembered, worked
from margin_gui.explain.script import FIT, Recipe
from margin_gui.models.kernel.nu import largest_nu, shares
from margin_gui.models.result import Fit


@lru_cache(maxsize=1)
def as_kernel_svm(fit: Fit) -> Fit:
    options = {name: value for name, value in fit.options.items() if name != "nu"}
    return replace(fit, choice=ModelChoice("kernel", options), equivalent_C=None)


@remembered
def _promise(fit: Fit) -> Section:
    counted, (errors, support) = fit.points.counted, shares(fit)
    total, most = float(counted.weights.sum()), largest_nu(counted)
    entries: list[Entry] = [
        tr("ν lies between the share of margin errors, which have γ̂ < 1, and the share of support vectors."),
        *([tr("Here n and each count are sums of weights.")] if counted.is_weighted else []),
        worked(tr("margin errors"), "", errors, lambda n: n(errors * total) / n(total), remark="≤ ν"),
        worked("ν", "", fit.options["nu"]),
        worked(tr("support vectors"), "", support, lambda n: n(support * total) / n(total), remark="≥ ν"),
        worked(tr("largest ν"), "2 min(n₊, n₋)/n", most, lambda n: n(2) * n(most * total / 2) / n(total)),
    ]
    return Section(tr("What ν promises"), entries)


def _scaling(fit: Fit) -> list[Entry]:
    assert fit.alpha is not None
    C, total, alphas = fit.options["C"], float(fit.points.counted.weights.sum()), float(fit.alpha.sum())
    rho = 1 / (total * C)
    return [
        tr("Here w, b, ξ and α are divided by ρ, so that the margins are f = ±1. That is the kernel SVM with this C."),
        worked("ρ", "", rho),
        worked("C", "1/(nρ)", C, lambda n: n(1) / (n(total) * n(rho))),
        worked("ν", "Σ αᵢ/(nC)", fit.options["nu"], lambda n: n(alphas) / (n(total) * n(C))),
    ]


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    same = as_kernel_svm(fit)
    problem = [_promise(fit), Section(tr("From ν to C"), _scaling(fit))]
    return Working(problem, kernel_svm.EXPLANATION.working(same, same, subject).answer)


def _dual(fit: Fit) -> list[Section]:
    s = "s_i" if fit.points.is_weighted else ""
    *_, scaled, conditions, gap = dual_sections(as_kernel_svm(fit))
    lagrangian: list[Entry] = [
        tr("Give each constraint γ̂ᵢ ≥ ρ − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0."),
        Formula(rf"L=\tfrac{{1}}{{2}}\|w\|^2-\nu\rho+\tfrac{{1}}{{n}}{SUM}{s}\xi_i-{SUM}\mu_i\xi_i"),
        Formula(rf"\qquad-{SUM}\alpha_i[y_i(w\cdot\varphi(x_i)+b)-\rho+\xi_i]"),
    ]
    derivatives: list[Entry] = [
        Formula(rf"\partial L/\partial w=0\ \Rightarrow\ w={SUM}\alpha_i y_i\varphi(x_i)"),
        Formula(rf"\partial L/\partial b=0\ \Rightarrow\ {SUM}\alpha_i y_i=0"),
        Formula(rf"\partial L/\partial\rho=0\ \Rightarrow\ {SUM}\alpha_i=\nu"),
        Formula(rf"\partial L/\partial\xi_i=0\ \Rightarrow\ \alpha_i+\mu_i={s or 1}/n"),
    ]
    dual: list[Entry] = [
        Formula(r"\min_\alpha\ \tfrac{1}{2}{\textstyle\sum}_{i,j}\,\alpha_i\alpha_j y_i y_j K(x_i,x_j)"),
        Formula(rf"\text{{s.t.}}\ \ 0\le\alpha_i\le {s or 1}/n,\ \ {SUM}\alpha_i y_i=0,\ \ {SUM}\alpha_i=\nu"),
        *_scaling(fit),
        scaled.entries[-1],  # the value of that SVM's dual
    ]
    return derivation(lagrangian, derivatives, dual, conditions.entries, gap.entries)


def _recipe(fit: Fit) -> Recipe:
    same = kernel_svm.EXPLANATION.recipe
    assert same
    recipe = same(as_kernel_svm(fit))
    fitting = kernel_svm.estimator("NuSVC", fit) + FIT
    if fit.points.is_weighted:
        remark = "# With weights NuSVC can fail, so this is the same classifier by the C that Margin found.\n"
        return recipe._replace(fitting=remark + recipe.fitting)
    return recipe._replace(estimator="NuSVC", fitting=fitting, verdict=recipe.verdict.replace("model.C", "C"))


EXPLANATION = replace(
    kernel_svm.EXPLANATION, working=_working, dual=_dual, recipe=_recipe, weighting=(r"_i\,\xi_i", r"_i\,s_i\xi_i")
)
