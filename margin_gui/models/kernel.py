"""The kernel SVM: the soft margin in a feature space φ that is known by its inner products K(x, x′) = φ(x)·φ(x′).

It maximises Σ αᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ) with 0 ≤ α ≤ C and Σ αy = 0. Then f(x) = Σ αᵢyᵢK(xᵢ, x) + b.
This file declares the model and proves each answer. The methods are in `kernels/`: start at `working_set.py` for the
RBF kernel, and at `polynomial.py` for the polynomial one.
"""

import math
from dataclasses import replace

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import translatable
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.models import soft
from margin_gui.models.losses import hinge_loss
from margin_gui.models.model import Model, Parameter, penalty
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.solvers.kernel import polynomial, rbf
from margin_gui.solvers.kernel.features import is_unique
from margin_gui.solvers.kernel.monomials import PolynomialKernel
from margin_gui.solvers.kernel.solution import WORST_ROUNDING, KernelClassifier, Solution
from margin_gui.solvers.linear.copies import Copies
from margin_gui.solvers.linear.duality import intercept_interval, movable

MAX_POINTS = 20_000
_BEYOND_PRECISION = translatable(
    "The answer needs more digits than the computer has. Lower C, change γ, or standardise the data."
)
_BEYOND_MEMORY = translatable("Too many points lie on the margins for the memory allowed. Lower γ, or use fewer.")
_ALLOWANCE = 10  # times the estimate of rounding


def solve(points: Points, options: Options) -> Steps[Fit]:
    if options["kernel"] == "linear":
        return (yield from soft.solve(points, options))
    C, gamma = options["C"], options["gamma"]
    copies = Copies.of(points.X, points.y)
    X, y, costs = points.X[copies.first], points.y[copies.first], C * copies.counts
    # The RBF kernel separates any labels on distinct places, and no kernel separates two labels on one.
    if math.isinf(C) and len(Copies.of(X, np.ones(len(y))).first) < len(y):
        return Fit(points, Status.NOT_SEPARABLE)
    yield None

    solution: Solution | None
    try:
        if options["kernel"] == "rbf":
            solution = yield from rbf.solve(X, y, costs, gamma)
        else:
            kernel = PolynomialKernel(gamma, options["degree"], options["coef0"])
            solution = yield from polynomial.solve(X, y, costs, kernel)
    except (np.linalg.LinAlgError, FloatingPointError):
        return Fit(points, Status.STOPPED, reason=_BEYOND_PRECISION)
    except MemoryError:
        return Fit(points, Status.STOPPED, reason=_BEYOND_MEMORY)
    if solution is None:
        return Fit(points, Status.NOT_SEPARABLE)
    return (yield from _checked_answer(points, copies, solution, C))


def _checked_answer(points: Points, copies: Copies, solution: Solution, C: float) -> Steps[Fit]:
    """The fit for a solution on the distinct points. It is `optimal` only if the optimality conditions hold."""
    y, costs, totals = points.y[copies.first], C * copies.counts, np.abs(solution.a)
    rounding = _ALLOWANCE * solution.rounding
    tolerance = min(max(rounding, TOUCHING_TOLERANCE), WORST_ROUNDING)
    low, high = intercept_interval(y - solution.f, y, totals, costs)
    balanced = solution.stationary and abs(solution.a.sum()) <= 1e-9 * totals.sum()
    optimal = balanced and solution.rounding <= WORST_ROUNDING and low - high <= tolerance

    shift = (low + high) / 2 if optimal else 0.0
    f = solution.f + shift
    # Where f hardly varies, as at a tiny C, only a far smaller miss can be called touching.
    touching = np.abs(y - f) <= min(tolerance, rounding + tolerance * np.ptp(f))
    touching |= optimal & (totals > 0) & (totals < costs)
    if optimal:
        f = _tidy(f, y, min(rounding, TOUCHING_TOLERANCE))
    unique = True
    if optimal and solution.features is not None:
        directions = movable(y[touching], totals[touching], costs[touching])
        unique = yield from is_unique(solution.features[touching], *directions)

    bound = totals == costs
    slack = float(costs[bound] @ hinge_loss((y * f)[bound]))
    alpha = np.where(bound[copies.group], C, copies.share(totals))
    support = alpha > 0
    classifier = KernelClassifier(
        solution.score, solution.intercept + shift, solution.norm, points.X[support], (alpha * points.y)[support]
    )
    if abs(classifier.b) <= min(rounding, TOUCHING_TOLERANCE):
        classifier = replace(classifier, intercept=solution.score.offset)
    half_width = (high - low) / 2
    return Fit(
        points,
        Status.OPTIMAL if optimal else Status.STOPPED,
        classifier,
        f[copies.group],
        objective=solution.norm**2 / 2 + slack,
        alpha=alpha,
        touching=touching[copies.group].nonzero()[0],
        at_bound=bound[copies.group].nonzero()[0],
        alpha_is_unique=unique,
        b_interval=(classifier.b - half_width, classifier.b + half_width) if half_width > tolerance else None,
        reason="" if optimal else UNPROVEN if rounding <= WORST_ROUNDING else _BEYOND_PRECISION,
    )


def _tidy(f: Floats, y: Floats, rounding: float) -> Floats:
    """Exactly ±1 on a margin and 0 on the boundary, so that rounding never decides a point's class or slack."""
    return np.where(np.abs(f - y) <= rounding, y, np.where(np.abs(f) <= rounding, 0.0, f))


def _is_polynomial(options: Options) -> bool:
    return options["kernel"] == "poly"


def _problem(options: Options) -> tuple[str, ...]:
    kernels = {"rbf": r"\exp({-}\gamma\|x-z\|^2)", "poly": r"(\gamma\,x\cdot z+\text{coef0})^d", "linear": r"x\cdot z"}
    bounds = r"\alpha_i\ge 0" if math.isinf(options["C"]) else r"0\le\alpha_i\le C"
    return (
        r"\max_\alpha\ {\textstyle\sum}_i\alpha_i"
        r"-\tfrac{1}{2}{\textstyle\sum}_{i,j}\alpha_i\alpha_j y_i y_j K(x_i,x_j)",
        r"\text{s.t.}\ \ " + bounds + r",\ \ {\textstyle\sum}_i\alpha_i y_i=0",
        "K(x,z)=" + kernels[options["kernel"]],
    )


MODEL = Model(
    "kernel",
    translatable("Kernel SVM"),
    solve,
    parameters=(
        Parameter(
            "kernel",
            translatable("Kernel"),
            translatable("How the likeness of two points is measured."),
            "rbf",
            choices=(
                ("rbf", translatable("RBF")),
                ("poly", translatable("Polynomial")),
                ("linear", translatable("Linear")),
            ),
        ),
        penalty(translatable("hard margin")),
        Parameter(
            "gamma",
            "γ",
            translatable("The kernel's scale. A larger γ lets the boundary bend more tightly."),
            0.5,
            limits=(1e-12, 1e12),
            slider=(1e-3, 1e3),
            logarithmic=True,
            applies=lambda options: options["kernel"] != "linear",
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
    ),
    max_points=MAX_POINTS,
    straight=False,
    has_support_vectors=True,
    has_slack=True,
    loss=hinge_loss,
    objective=soft.MODEL.objective,
    problem=_problem,
)
