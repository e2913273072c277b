"""The dual of the hard-margin, soft-margin and kernel SVM with a fit's own numbers, and the working of your own α."""

import math

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.explain.maths.derivation import Check, derivation, double_sum, gap_entries, kkt_entries
from margin_gui.explain.maths.expression import HALF
from margin_gui.explain.maths.margins import norm_squared, primal_entry
from margin_gui.explain.maths.writing import SUM, Entry, Formula, Section, equals, point_name, worked
from margin_gui.models.multipliers import class_means
from margin_gui.models.result import Fit
from margin_gui.models.svm import duality
from margin_gui.solvers.kernel.solution import WORST_ROUNDING, KernelClassifier


class _Dual:
    """A fit's α, and the symbols that suit its problem."""

    def __init__(self, fit: Fit) -> None:
        both = duality(fit)
        assert both and fit.alpha is not None and fit.measured is not None
        self.fit, self.alpha, self.values = fit, fit.alpha, both
        self.margins = fit.measured.functional_margins
        self.C = fit.options.get("C", math.inf)
        self.bounds = np.where(fit.points.held_out, 0.0, fit.points.bounds(self.C))
        self.is_soft = math.isfinite(self.C)
        self.is_weighted = self.is_soft and fit.points.is_weighted
        self.kernel = fit.classifier.kernel if isinstance(fit.classifier, KernelClassifier) else None
        self.bound = "sᵢC" if self.is_weighted else "C"
        self.stationary = "w = Σ αᵢyᵢφ(xᵢ)" if self.kernel else "w = Σ αᵢyᵢxᵢ"
        self.latex_bound = "s_iC" if self.is_weighted else "C"
        self.latex_x = r"\varphi(x_i)" if self.kernel else "x_i"
        self.totals = [float(self.alpha[side].sum()) for side in (fit.points.is_positive, ~fit.points.is_positive)]
        self.is_balanced = math.isclose(self.totals[0], self.totals[1], rel_tol=1e-9)

    def lagrangian(self) -> list[Entry]:
        margin = rf"y_i(w\cdot {self.latex_x}+b)"
        entries: list[Entry] = [tr("φ(x) is the point in the kernel's feature space.")] if self.kernel else []
        if not self.is_soft:
            return [
                *entries,
                tr("Give each constraint γ̂ᵢ ≥ 1 a multiplier αᵢ ≥ 0: the price of breaking it."),
                Formula(rf"L=\tfrac{{1}}{{2}}\|w\|^2-{SUM}\alpha_i[{margin}-1]"),
            ]
        weight = "s_i" if self.is_weighted else ""
        return [
            *entries,
            tr("Give each constraint γ̂ᵢ ≥ 1 − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0."),
            Formula(rf"L=\tfrac{{1}}{{2}}\|w\|^2+C\,{SUM}{weight}\xi_i-{SUM}\mu_i\xi_i"),
            Formula(rf"\qquad-{SUM}\alpha_i[{margin}-1+\xi_i]"),
        ]

    def derivatives(self) -> list[Entry]:
        positive, negative = self.totals
        balance = 0 if self.is_balanced else positive - negative
        entries: list[Entry] = [
            Formula(rf"\partial L/\partial w=0\ \Rightarrow\ w={SUM}\alpha_i y_i {self.latex_x}"),
            *self.weights(),
            Formula(rf"\partial L/\partial b=0\ \Rightarrow\ {SUM}\alpha_i y_i=0"),
            worked("Σ αᵢyᵢ", "", balance, lambda n: n(positive) - n(negative), remark=tr("the classes weigh the same")),
        ]
        if self.is_soft:
            entries.append(Formula(rf"\partial L/\partial\xi_i=0\ \Rightarrow\ \alpha_i+\mu_i={self.latex_bound}"))
            entries.append(tr("Since μᵢ ≥ 0, no α can pass {bound}.", bound=self.bound))
        return entries

    def weights(self) -> list[Entry]:
        """w from the two classes' weighted means."""
        if self.kernel or not (means := class_means(self.fit)):
            return []
        (u, v), total = means, self.totals[0]
        return [
            worked("A", "", total, remark=tr("each class's total α")),
            worked("u", "", u, remark=tr("mean of +1, weighted by α")),
            worked("v", "", v, remark=tr("mean of −1, weighted by α")),
            worked("w", "A (u − v)", self.fit.w, lambda n: n(total) * (n(u) - n(v))),
        ]

    def problem(self) -> list[Entry]:
        product = "K(x_i,x_j)" if self.kernel else r"\,x_i\cdot x_j"
        bounds = rf"0\le\alpha_i\le {self.latex_bound}" if self.is_soft else r"\alpha_i\ge 0"
        support = np.flatnonzero(self.alpha)
        X, signed = self.fit.points.X[support], (self.alpha * self.fit.points.y)[support]

        def gram() -> Floats:
            return np.array([self.kernel(X, x) for x in X]) if self.kernel else X @ X.T

        rule = "ΣΣ (αᵢyᵢ)(αⱼyⱼ) " + ("K(xᵢ, xⱼ)" if self.kernel else "(xᵢ·xⱼ)")
        double = rf"{{\textstyle\sum}}_{{i,j}}\,\alpha_i\alpha_j y_i y_j {product}"
        return [
            tr("Only α is left, and the points appear only in inner products."),
            Formula(rf"\max_\alpha\ {SUM}\alpha_i-\tfrac{{1}}{{2}}{double}"),
            Formula(rf"\text{{s.t.}}\ \ {bounds},\ \ {SUM}\alpha_i y_i=0"),
            *double_sum("‖w‖²", rule, signed, gram, norm_squared(self.fit)),
            self.dual(),
        ]

    def dual(self) -> Entry:
        total, square = sum(self.totals), norm_squared(self.fit)
        return worked(tr("dual"), "Σ αᵢ − ½‖w‖²", self.values.dual, lambda n: n(total) - HALF * n(square))

    def conditions(self) -> list[Entry]:
        alpha, margins = self.alpha, self.margins
        largest, is_allowed = f"max α {equals(alpha.max())}", bool(((alpha >= 0) & (alpha <= self.bounds)).all())
        stationary = f"{self.stationary},  Σ αᵢyᵢ = 0"
        smallest = float(margins[~self.fit.points.held_out].min())
        # With ξ = max(0, 1 − γ̂), a point that has slack must have μ = 0.
        breaches = np.where(alpha > 0, margins - 1, 0) if self.is_soft else np.where(alpha > 0, np.abs(margins - 1), 0)
        if self.is_soft:
            breaches = np.maximum(breaches, np.where(alpha < self.bounds, 1 - margins, 0))
        worst = int(breaches.argmax())
        is_slack = bool(breaches[worst] <= WORST_ROUNDING)
        culprit = "" if is_slack else f"{point_name(worst)}: α {equals(alpha[worst])}, γ̂ {equals(margins[worst])}"
        if self.is_soft:
            return kkt_entries(
                Check(f"{stationary},  αᵢ + μᵢ = {self.bound}", self.is_balanced),
                Check("γ̂ᵢ ≥ 1 − ξᵢ,  ξᵢ ≥ 0", True, "ξᵢ = max(0, 1 − γ̂ᵢ)"),
                Check("αᵢ ≥ 0,  μᵢ ≥ 0", is_allowed, largest),
                Check("αᵢ(γ̂ᵢ − 1 + ξᵢ) = 0,  μᵢξᵢ = 0", is_slack, culprit),
            )
        return kkt_entries(
            Check(stationary, self.is_balanced),
            Check("γ̂ᵢ ≥ 1", smallest >= 1 - WORST_ROUNDING, f"min γ̂ {equals(smallest)}"),
            Check("αᵢ ≥ 0", is_allowed, f"min α {equals(alpha.min())}"),
            Check("αᵢ(γ̂ᵢ − 1) = 0", is_slack, culprit),
        )

    def consequences(self) -> list[Entry]:
        """What complementary slackness says of the points, and b from one that is on its margin."""
        free = np.flatnonzero((self.alpha > 0) & (self.alpha < self.bounds))
        counts = {"zero": f"{np.count_nonzero((self.alpha == 0) & (self.bounds > 0)):,}", "free": f"{len(free):,}"}
        if self.is_soft:
            sentence = tr(
                "So α = 0 means γ̂ ≥ 1 ({zero} here), 0 < α < {bound} means γ̂ = 1 ({free}), "
                "and α = {bound} means γ̂ ≤ 1 ({full}).",
                bound=self.bound,
                full=f"{len(self.fit.at_bound):,}",
                **counts,
            )
        else:
            sentence = tr("So a point either has α = 0 ({zero} here), or α > 0 and γ̂ = 1 ({free}).", **counts)
        free = free[np.abs(self.margins[free] - 1) <= WORST_ROUNDING]  # all of them, unless the solver stopped
        if not len(free) or (b := self.fit.b) is None or self.fit.f is None:
            return [sentence]
        row = int(free[0])
        y, score = self.fit.points.y[row], self.fit.f[row] - b
        rule = "yⱼ − Σ αᵢyᵢK(xᵢ, xⱼ)" if self.kernel else "yⱼ − w·xⱼ"
        remark = tr("from {name}, which has γ̂ = 1", name=point_name(row))
        return [sentence, worked("b", rule, b, lambda n: n(y) - n(score), remark=remark)]

    def gap(self) -> list[Entry]:
        primal = self.fit.objective
        assert primal is not None
        return [primal_entry(self.fit), *(gap_entries(primal, self.values.dual) if math.isfinite(primal) else [])]


def dual_sections(fit: Fit) -> list[Section]:
    dual = _Dual(fit)
    bound = tr("No dual value is above any primal value, so where the two are equal, both are optimal.")
    kkt = [*dual.conditions(), *dual.consequences()]
    return derivation(dual.lagrangian(), dual.derivatives(), dual.problem(), kkt, [bound, *dual.gap()])


def alpha_sections(fit: Fit) -> list[Section]:
    """For your own α."""
    dual = _Dual(fit)
    line = [*dual.weights(), worked("b", "", fit.b, remark=tr("the best for this w"))]
    return [
        Section(tr("The line of your α"), line if class_means(fit) else [tr("Every α is 0 so far, and so is w.")]),
        Section(tr("The KKT conditions"), dual.conditions()),
        Section(tr("The duality gap"), [dual.dual(), *dual.gap()]),
    ]
