"""Support-vector regression: a curve g that predicts x₂ from x₁. Labels are ignored.

It minimises ½‖w‖² + C Σ max(0, |x₂ − g(x₁)| − ε), so a point within the tube g ± ε costs nothing. In the dual each
point comes twice: its α pulls the tube's upper edge up, and its α* pulls the lower edge down. Then
g(x₁) = Σ (αᵢ − αᵢ*) K(xᵢ₁, x₁) + b.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points, as_finite
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.kernel import kernel_svm
from margin_gui.models.kernel.unlabelled import Copies, UnlabelledFit, in_units
from margin_gui.models.model import WITHOUT_LABELS, Model, Parameter, penalty
from margin_gui.models.result import Fit, Status, summary
from margin_gui.solvers.kernel import on_a_line
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.rbf import RBF
from margin_gui.solvers.kernel.solution import KernelClassifier

_CANCELLED = 1e-12  # at ε = 0 a point's α and α* may both be above 0, and differ by rounding alone


def on_axis(xs: Floats) -> Floats:
    """The kernels take points of the plane, and regression gives them (x₁, 0)."""
    return np.array([xs, np.zeros(len(xs))]).T


@dataclass(frozen=True, eq=False)
class Curve:
    """Its score f is the residual x₂ − g(x₁), so the curve is f = 0 and the edges of the tube are f = ±ε."""

    g: KernelClassifier

    @property
    def norm(self) -> float:
        return self.g.norm

    @property
    def b(self) -> float:
        return self.g.b

    def heights(self, xs: Floats) -> Floats:
        return self.g.decision_grid(xs, np.zeros(1))[0]

    def decision(self, X: Floats) -> Floats:
        return X[:, 1] - self.g.decision(on_axis(X[:, 0]))

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.subtract.outer(ys, self.heights(xs))


@dataclass(frozen=True, eq=False, repr=False)
class RegressionFit(UnlabelledFit):
    """`alpha` holds α − α*, which is negative for a point below the curve. What it predicts is x₂."""

    classifier: Curve

    def __repr__(self) -> str:
        return summary(self, "b", "objective")

    @property
    def classes(self) -> NDArray[Any]:
        return np.empty(0)

    @property
    def slack(self) -> Floats:
        assert self.f is not None
        return np.maximum(np.abs(self.f) - self.options["epsilon"], 0.0)

    @property
    def predicted(self) -> Floats:
        assert self.f is not None
        return self.points.X[:, 1] - self.f

    def root_mean_square(self, held_out: bool = False) -> float | None:
        """Of the residuals of the training or the test points, each counted once whatever its weight."""
        assert self.f is not None
        residuals = self.f[self.points.held_out == held_out]
        return float(np.sqrt(np.square(residuals).mean())) if len(residuals) else None

    def curve(self, xs: ArrayLike) -> Floats:
        values = as_finite(xs, "xs")
        return self.classifier.g.decision(on_axis(values.ravel())).reshape(values.shape)

    def predict(self, points: ArrayLike) -> Floats:
        return self.curve(self._places(points)[:, 0])

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        return np.tile(self.curve(xs).ravel(), (as_finite(ys, "ys").size, 1))


def solve(points: Points, options: Options) -> Steps[Fit]:
    epsilon, bounds = options["epsilon"], points.bounds(options["C"])
    is_hard = options["C"] == np.inf
    copies = Copies(points, np.ones(len(points)) if is_hard else points.weights)
    x1, x2 = copies.X.T
    if is_hard and _is_too_steep(x1, x2, epsilon):
        return Fit(points, Status.NOT_SEPARABLE)
    lowest, highest = float(x2.min()), float(x2.max())
    level, unit = (lowest + highest) / 2, max((highest - lowest) / 2, epsilon, 1e-100)
    costs, zeros = options["C"] * copies.weights / unit, np.zeros(len(x1))
    targets = np.concatenate([x2 - level - epsilon, x2 - level + epsilon]) / unit
    dual = Dual(targets, low=np.concatenate([zeros, -costs]), high=np.concatenate([costs, zeros]))
    X = on_axis(np.concatenate([x1, x1]))
    quick = (yield from on_a_line.solve(RBF(options["gamma"]), X, dual)) if options["kernel"] == "rbf" else None
    answer = quick or (yield from kernel_svm.solve_dual(points, X, dual, options))
    if isinstance(answer, Fit):
        return answer

    up, down = answer.a.reshape(2, -1)
    pulls = np.where(np.abs(up + down) > _CANCELLED * up, up + down, 0.0)
    bound = np.abs(pulls) == costs
    alpha = np.where(bound[copies.group], np.copysign(bounds, pulls[copies.group]), copies.shared(unit * pulls))
    g = in_units(answer.classifier, unit, on_axis(points.X[:, 0]), alpha, level)
    on_upper, on_lower = answer.touching.reshape(2, -1)
    residuals = x2 - level - unit * answer.f[: len(x1)]
    residuals[on_lower], residuals[on_upper] = 0 - epsilon, epsilon
    slack = np.maximum(np.abs(residuals[bound]) - epsilon, 0)
    fit = RegressionFit(
        points,
        Status.OPTIMAL,
        Curve(g),
        residuals[copies.group],
        objective=g.norm**2 / 2 + unit * float(costs[bound] @ slack),
        alpha=alpha,
        touching=copies.rows(on_upper | on_lower),
        at_bound=copies.rows(bound),
    )
    return (yield from kernel_svm.with_proof(fit, answer, dual, unit))


def _is_too_steep(x1: Floats, x2: Floats, epsilon: float) -> bool:
    """Whether two points share an x₁ and no tube holds both. The points come sorted by x₁, and then by x₂."""
    lowest = x2[x1.searchsorted(x1)]
    return bool((x2 - lowest > 2 * epsilon * (1 + 1e-9)).any())


def _problem(options: Options) -> tuple[str, ...]:
    residual = r"|x_{i2}-g(x_{i1})|"
    if options["C"] == np.inf:
        lines = r"\min_{w,b}\ \tfrac{1}{2}\|w\|^2", rf"\text{{s.t.}}\ \ {residual}\le\varepsilon"
    else:
        lines = (
            r"\min_{w,b,\xi}\ \tfrac{1}{2}\|w\|^2+C\,{\textstyle\sum}_i\,\xi_i",
            rf"\text{{s.t.}}\ \ {residual}\le\varepsilon+\xi_i,\ \ \xi_i\ge 0",
        )
    return *lines, r"g(x_1)=w\cdot\varphi(x)+b,\ \ x=(x_1,0)", kernel_svm.kernel_latex(options)


EPSILON = Parameter(
    "epsilon",
    "ε",
    translatable("Half the height of the tube, in the units of x₂. A point inside the tube costs nothing."),
    0.1,
    limits=(0, 1e15),
    slider=(1e-2, 10),
    logarithmic=True,
)

MODEL = Model(
    "svr",
    translatable("Support-vector regression"),
    solve,
    parameters=kernel_svm.parameters_with(penalty(translatable("no slack")), EPSILON),
    max_points=kernel_svm.MAX_POINTS,
    group=WITHOUT_LABELS,
    uses_labels=False,
    uses_weights=lambda options: options["C"] < np.inf,
    strategies=(),
    layers=(Layer.TUBE, Layer.SUPPORT, Layer.SLACK),
    problem=_problem,
)
