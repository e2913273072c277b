"""The kernel SVM: the soft margin in a feature space φ that is known by its inner products K(x, x′) = φ(x)·φ(x′).

It maximises Σ αᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ) with 0 ≤ α ≤ C and Σ αy = 0. Then f(x) = Σ αᵢyᵢK(xᵢ, x) + b.
That is a quadratic programme in aᵢ = αᵢyᵢ. Copies of a point enter it once, with their C added up.
"""

import math
from dataclasses import replace

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.linear import soft
from margin_gui.models.losses import hinge_loss
from margin_gui.models.model import KERNEL_SVMS, Model, Parameter, WarmStart, penalty
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.solvers.kernel.features import is_unique
from margin_gui.solvers.kernel.gram import Tables
from margin_gui.solvers.kernel.lifts import LIFTS, Lift, quadratic
from margin_gui.solvers.kernel.polynomial import Polynomial
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.rbf import RBF
from margin_gui.solvers.kernel.solution import Answer

MAX_POINTS = 20_000
KERNEL_LATEX = {
    "rbf": r"\exp({-}\gamma\|x-z\|^2)",
    "poly": r"(\gamma\,x\cdot z+\text{coef0})^d",
    "linear": r"x\cdot z",
    "bowl": r"x\cdot z+\|x\|^2\,\|z\|^2",
    "saddle": r"x\cdot z+x_1x_2\,z_1z_2",
}
_BEYOND_PRECISION = translatable(
    "The answer needs more digits than the computer has. Lower C, change γ, or standardise the data."
)
_BEYOND_MEMORY = translatable("Too many points lie on the margins for the memory allowed. Lower γ, or use fewer.")


def solve(points: Points, options: Options, start: WarmStart | None = None) -> Steps[Fit]:
    """The RBF kernel alone has a use for `start`."""
    if options["kernel"] == "linear":
        return (yield from soft.solve(points, options))
    bounds = points.bounds(options["C"])
    first, group, cancelled = _merged(points, bounds)
    X, y, costs = points.X.take(first, axis=0), points.y[first], np.bincount(group, bounds)
    if np.isinf(cancelled).any():  # no kernel separates two labels on one place
        return Fit(points, Status.NOT_SEPARABLE)

    dual = Dual(y, low=np.minimum(y * costs, 0) - cancelled, high=np.maximum(y * costs, 0) - cancelled)
    guess, tables = (y * np.bincount(group, start.alpha) - cancelled, start.tables) if start else (None, None)
    answer = yield from solve_dual(points, X, dual, options, guess, tables)
    if isinstance(answer, Fit):
        return answer

    totals = np.abs(answer.a + cancelled)
    bound = (totals >= costs) | (answer.a == np.where(y > 0, dual.high, dual.low))
    parts = points.weights if options["C"] < math.inf else np.ones(len(points))  # copies share α by their weights
    at_bound = bound[group]
    alpha = np.where(at_bound, bounds, (totals / np.bincount(group, parts))[group] * parts)
    support = (alpha > 0).nonzero()[0]
    vectors, coefficients = points.X.take(support, axis=0), (alpha * points.y)[support]
    classifier, f = replace(answer.classifier, vectors=vectors, coefficients=coefficients), answer.f[group]
    if cancelled.any():  # their shares, which the solver never saw, help to decide whether an f is 0
        undecided = np.abs(f) <= classifier.rounding
        f[undecided] = classifier.decision(points.X[undecided])
    fit = Fit(
        points,
        Status.OPTIMAL,
        classifier,
        f,
        objective=answer.classifier.norm**2 / 2 + float(costs[bound] @ hinge_loss((y * answer.f)[bound])),
        alpha=alpha,
        touching=answer.touching[group].nonzero()[0],
        at_bound=at_bound.nonzero()[0],
    )
    return (yield from with_proof(fit, answer, dual))


def kernel_of(options: Options) -> RBF | Polynomial:
    if options["kernel"] == "rbf":
        return RBF(options["gamma"])
    if _is_polynomial(options):
        return Polynomial(options["gamma"], options["degree"], options["coef0"])
    return Polynomial(1.0, 1, 0.0) if options["kernel"] == "linear" else LIFTS[options["kernel"]]


def solve_dual(
    points: Points, X: Floats, dual: Dual, options: Options, guess: Floats | None = None, tables: Tables | None = None
) -> Steps[Answer | Fit]:
    """The answer to any model's dual, or else a fit of `points` that says why there is none."""
    kernel = kernel_of(options)
    try:
        answer = yield from kernel.solve(X, dual, guess, tables) if isinstance(kernel, RBF) else kernel.solve(X, dual)
    except (np.linalg.LinAlgError, FloatingPointError):
        return Fit(points, Status.STOPPED, reason=_BEYOND_PRECISION)
    except MemoryError:
        return Fit(points, Status.STOPPED, reason=_BEYOND_MEMORY)
    return answer or Fit(points, Status.NOT_SEPARABLE)


def with_proof(fit: Fit, answer: Answer, dual: Dual, unit: float = 1.0) -> Steps[Fit]:
    """Adds what the KKT conditions showed. The fit's scores are `unit` times the answer's."""
    if not (yield from is_unique(answer, dual)):
        fit = replace(fit, alpha_is_unique=False)
    if answer.b_interval and fit.b is not None:
        play = unit * (answer.b_interval[1] - answer.b_interval[0]) / 2
        fit = replace(fit, b_interval=(fit.b - play, fit.b + play))
    if answer.optimal:
        return fit
    return replace(fit, status=Status.STOPPED, reason=_BEYOND_PRECISION if answer.beyond_precision else UNPROVEN)


def _merged(points: Points, bounds: Floats) -> tuple[Rows, Rows, Floats]:
    """A row for each group of copies, each row's group, and the part of a group's a that the other label cancels.

    The solver finds only the rest of a, which may be too small to show beside C.
    """
    first, group, places = points.copies
    if places[-1] + 1 == len(first):  # no place has both labels
        return first, group, np.zeros(len(first))
    y, costs = points.y[first], np.bincount(group, bounds)
    positive, negative = (np.bincount(places, np.where(y == label, costs, 0.0)) for label in (1, -1))
    return first, group, y * np.minimum(positive, negative)[places]


def _is_polynomial(options: Options) -> bool:
    return options["kernel"] == "poly"


def lift_of(options: Options) -> Lift | None:
    """The kernel's feature space, where that has three dimensions. γ must be a number."""
    if (options.get("kernel"), options.get("degree"), options.get("coef0")) == ("poly", 2, 0):
        return quadratic(options["gamma"])
    return LIFTS.get(options.get("kernel", ""))


def kernel_latex(options: Options) -> str:
    return "K(x,z)=" + KERNEL_LATEX[options["kernel"]]


def _problem(options: Options) -> tuple[str, ...]:
    bounds = r"\alpha_i\ge 0" if math.isinf(options["C"]) else r"0\le\alpha_i\le C"
    return (
        r"\max_\alpha\ {\textstyle\sum}_i\alpha_i"
        r"-\tfrac{1}{2}{\textstyle\sum}_{i,j}\alpha_i\alpha_j y_i y_j K(x_i,x_j)",
        r"\text{s.t.}\ \ " + bounds + r",\ \ {\textstyle\sum}_i\alpha_i y_i=0",
        kernel_latex(options),
    )


def parameters_with(*own: Parameter) -> tuple[Parameter, ...]:
    """The choice of kernel, a model's own parameters, and the kernels'."""
    return (
        Parameter(
            "kernel",
            translatable("Kernel"),
            translatable("How the likeness of two points is measured."),
            "rbf",
            choices=(
                ("rbf", translatable("RBF")),
                ("poly", translatable("Polynomial")),
                ("linear", translatable("Linear")),
                ("bowl", translatable("Bowl")),
                ("saddle", translatable("Saddle")),
            ),
        ),
        *own,
        Parameter(
            "gamma",
            "γ",
            translatable("The kernel's scale. A larger γ lets the boundary bend more tightly."),
            0.5,
            limits=(1e-12, 1e12),
            slider=(1e-3, 1e3),
            logarithmic=True,
            word="scale",
            applies=lambda options: options["kernel"] in ("rbf", "poly"),
        ),
        Parameter(
            "degree",
            translatable("Degree"),
            translatable("The power d in (γ x·x′ + coef0)ᵈ."),
            3,
            limits=(1, 10),
            slider=(1, 10),
            whole=True,
            applies=_is_polynomial,
        ),
        # Below 0 the kernel is no inner product: the dual is not concave, and there is no margin to speak of.
        Parameter(
            "coef0",
            "coef0",
            translatable("The constant in (γ x·x′ + coef0)ᵈ. Above 0, it brings in the lower powers too."),
            0.0,
            limits=(0, 1e6),
            slider=(0, 10),
            applies=_is_polynomial,
        ),
    )


MODEL = Model(
    "kernel",
    translatable("Kernel SVM"),
    solve,
    parameters=parameters_with(penalty(translatable("hard margin"))),
    group=KERNEL_SVMS,
    max_points=MAX_POINTS,
    solve_from=solve,
    uses_weights=soft.MODEL.uses_weights,
    layers=(Layer.NORMAL, Layer.MARGINS, Layer.GAP, Layer.SUPPORT, Layer.SLACK),
    key_numbers=("width", "objective"),
    loss=hinge_loss,
    objective=soft.MODEL.objective,
    most_share=soft.MODEL.most_share,
    problem=_problem,
)
