"""The one-class SVM: the region where the points are dense. Labels are ignored.

In feature space it parts the points from the origin by the widest margin, and gives up a share ν of them. The dual
minimises ½ Σ Σ αᵢαⱼK(xᵢ, xⱼ) with 0 ≤ α ≤ 1 and Σ α = νn. Then f(x) = Σ αᵢK(xᵢ, x) − ρ is positive inside.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.kernel import kernel_svm, nu
from margin_gui.models.kernel.unlabelled import Copies, UnlabelledFit, in_units
from margin_gui.models.model import WITHOUT_LABELS, Model
from margin_gui.models.result import Fit, Status, summary
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import Answer, KernelClassifier

_NO_W = 1e-14  # a ρ below this share of f's usual size is only rounding


@dataclass(frozen=True, eq=False, repr=False)
class OneClassFit(UnlabelledFit):
    """It predicts +1 inside the region and on its edge, and −1 for an outlier."""

    def __repr__(self) -> str:
        return summary(self, "rho")

    @property
    def classes(self) -> NDArray[Any]:
        return np.array([-1, 1])

    @property
    def rho(self) -> float:
        return 0.0 - (self.b or 0.0)

    @property
    def slack(self) -> Floats:
        assert self.f is not None
        return np.maximum(0.0 - self.f, 0.0)


def solve(points: Points, options: Options) -> Steps[Fit]:
    copies = Copies(points, points.weights)
    X, total = copies.X, options["nu"] * float(copies.weights.sum())
    unit = total * _variation(X, options)
    dual = Dual(np.zeros(len(X)), low=np.zeros(len(X)), high=copies.weights / unit, total=total / unit)
    answer = yield from kernel_svm.solve_dual(points, X, dual, options, _outermost(X, dual))
    if isinstance(answer, Fit):
        return answer

    bound = answer.a == dual.high
    alpha = np.where(bound[copies.group], points.weights, copies.shared(unit * answer.a))
    region = in_units(_region(answer, X, dual), unit, points.X, alpha)
    touching = answer.touching | (not region.norm)
    fit = OneClassFit(
        points,
        Status.OPTIMAL,
        region,
        unit * np.where(touching, 0.0, answer.f)[copies.group],
        objective=region.norm**2 / 2,
        alpha=alpha,
        touching=copies.rows(touching),
        at_bound=copies.rows(bound),
    )
    return (yield from kernel_svm.with_proof(fit, answer, dual, unit))


def _region(answer: Answer, X: Floats, dual: Dual) -> KernelClassifier:
    region = answer.classifier
    # A true w has ‖w‖² ≤ ρ Σ α.
    is_rounding = answer.touching.all() or -region.b * dual.total < region.norm**2 / 2
    if is_rounding and region.norm**2 <= _NO_W * dual.total:  # the points surround the origin
        return replace(region, weights=0 * region.weights, intercept=0.0, offset=0.0, norm=0.0)
    # A point on the edge is inside, whichever way its score is rounded.
    rounding = 2 * float(np.abs(region.decision(X[answer.touching])).max(initial=0))
    return replace(region, rounding=max(region.rounding, rounding))


@np.errstate(over="ignore", invalid="ignore")
def _variation(X: Floats, options: Options) -> float:
    """About how much K varies over the points."""
    values = kernel_svm.kernel_of(options)(X, X[np.square(X).sum(axis=1).argmax()])
    variation = float(np.ptp(values) or values.max())
    return variation if 1e-100 < variation < 1e200 else 1.0


def _outermost(X: Floats, dual: Dual) -> Floats:
    """A first guess at α: the points that are farthest from the mean are the outliers."""
    order = np.square(X - X.mean(axis=0)).sum(axis=1).argsort()[::-1]
    return dual.part(order, dual.total).feasible(np.zeros(len(X)))[order.argsort()]


def _problem(options: Options) -> tuple[str, ...]:
    return (
        r"\min_{w,\rho,\xi}\ \tfrac{1}{2}\|w\|^2-\nu n\rho+{\textstyle\sum}_i\,\xi_i",
        r"\text{s.t.}\ \ w\cdot\varphi(x_i)\ge\rho-\xi_i,\ \ \xi_i\ge 0",
        kernel_svm.kernel_latex(options),
    )


MODEL = Model(
    "one-class",
    translatable("One-class SVM"),
    solve,
    parameters=kernel_svm.parameters_with(nu.NU),
    max_points=kernel_svm.MAX_POINTS,
    group=WITHOUT_LABELS,
    uses_labels=False,
    uses_weights=lambda options: True,
    strategies=(),
    layers=(Layer.REGION, Layer.SUPPORT, Layer.OUTLIERS),
    problem=_problem,
)
