"""The ν-SVM: the kernel SVM, with a share ν of the points in place of the price C.

It minimises ½‖w‖² − νρ + (1/n) Σ ξᵢ with every γ̂ᵢ ≥ ρ − ξᵢ. Divided by ρ, its answer is the kernel SVM's at the C
where Σ α = νnC. No α is above C, so at most νn points are at that bound, and at least νn are support vectors.
Σ α / nC falls as C grows, along straight pieces in 1/C, so a secant search finds that C exactly.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import NamedTuple

import numpy as np

from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.models.kernel import kernel_svm
from margin_gui.models.losses import hinge_loss
from margin_gui.models.model import KERNEL_SVMS, Model, Parameter, WarmStart
from margin_gui.models.result import UNPROVEN, Fit, Status

TOO_LARGE = translatable("Each class must supply half of Σ α, so ν cannot exceed twice the smaller class's share.")
TOO_SMALL = translatable("The classes overlap too much for so few margin errors, and the margin shrinks to nothing.")
_TOLERANCE = 1e-11  # of ν, as a share of it
_STRIDE = 6.0  # the factor between values of C, until the answer lies between two
_MAX_TRIALS = 200


class _Trial(NamedTuple):
    C: float
    fit: Fit
    nu: float  # Σ α / nC, or 0 where C is too large to be solved


def largest_nu(points: Points) -> float:
    """2 min(n₊, n₋)/n, where a point counts as many times as its weight says."""
    totals = np.bincount(points.class_numbers, points.weights)
    return float(2 * totals.min() / totals.sum())


def shares(fit: Fit) -> tuple[float, float]:
    """The shares of the weight that lie either side of ν: of margin errors or outliers, and of support vectors."""
    assert fit.touching is not None
    points = fit.points if fit.measured else fit.points.unlabelled
    weights = points.weights * points.is_counted
    errors = np.setdiff1d(fit.at_bound, fit.touching, assume_unique=True)
    return float(weights[errors].sum() / weights.sum()), float(weights[fit.support].sum() / weights.sum())


def solve(points: Points, options: Options) -> Steps[Fit]:
    most = largest_nu(points)
    if options["nu"] > most * (1 + _TOLERANCE):
        largest = _rounded(most, ROUND_FLOOR)  # It has the smallest hulls, so if these overlap, no ν works.
        works = largest >= NU.limits[0] and (yield from solve(points, {**options, "nu": largest})).classifier
        return Fit(points, Status.IMPOSSIBLE_NU, reason=TOO_LARGE, workable_nu=largest if works else None)

    def attempt(C: float, near: _Trial | None) -> Steps[_Trial]:
        start = WarmStart(near.fit.alpha * (C / near.C)) if near and near.fit.alpha is not None and near.nu else None
        fit = yield from kernel_svm.solve(points, {**options, "C": C}, start)
        total = float(fit.alpha.sum()) if fit.alpha is not None and fit.status is Status.OPTIMAL else 0.0
        return _Trial(C, fit, total / (C * float(points.weights.sum())))

    found = yield from _search(attempt, min(options["nu"], most), 1 / float(points.weights.mean()))
    if not found.nu:
        return found.fit
    if _has_no_margin(found) or found.nu > options["nu"] * (1 + 1e-6):
        least = _rounded(found.nu * (1 + 1e-6), ROUND_CEILING)
        return Fit(points, Status.IMPOSSIBLE_NU, reason=TOO_SMALL, workable_nu=least if least <= most else None)
    if not math.isclose(rho := _middle_margin(found.fit), 1, rel_tol=1e-7):
        found = yield from attempt(found.C / rho, found)
    fit = replace(found.fit, equivalent_C=found.C)
    is_met = math.isclose(found.nu, options["nu"], rel_tol=1e-6)
    return fit if is_met else replace(fit, status=Status.STOPPED, reason=UNPROVEN)


def _search(attempt: Callable[[float, _Trial | None], Steps[_Trial]], nu: float, C: float) -> Steps[_Trial]:
    """The trial that has this ν, or else the one with the least ν above it."""
    above = below = last = None
    for _ in range(_MAX_TRIALS):
        trial = yield from attempt(C, last)
        if abs(trial.nu - nu) <= _TOLERANCE * nu:
            return trial
        if trial.nu > nu and above and not below and _has_stalled(above, trial):
            return trial
        above, below = (trial, below) if trial.nu > nu else (above, trial)
        if not (above and below):
            C = C * _STRIDE if above else C / _STRIDE
        elif (1 + _TOLERANCE if below.nu else 1.5) > below.C / above.C:
            break
        elif last and last.nu and trial.nu and last.nu != trial.nu:
            rho = 1 / trial.C + (nu - trial.nu) * (1 / last.C - 1 / trial.C) / (last.nu - trial.nu)
            C = 1 / rho if 1 / below.C < rho < 1 / above.C else math.sqrt(above.C * below.C)
        else:
            C = math.sqrt(above.C * below.C)
        last = trial
    return above or trial


def _norm(trial: _Trial) -> float:
    return (trial.fit.measured.norm or 0.0) if trial.fit.measured else 0.0


def _has_stalled(earlier: _Trial, later: _Trial) -> bool:
    """Σ α = ‖w‖² + C Σ ξ. Once w is as good as it can get and its part is nothing, a larger C cannot lower ν."""
    is_slight = _norm(later) ** 2 <= 1e-6 * later.nu * later.C * later.fit.points.weights.sum()
    return is_slight and _norm(later) <= (1 + 1e-6) * _norm(earlier)


def _has_no_margin(trial: _Trial) -> bool:
    """w = 0, or only rounding: the reduced hulls meet. Any C would then give this ν."""
    fit = trial.fit
    assert fit.f is not None
    return not _norm(trial) or (len(fit.at_bound) < fit.n and float(np.ptp(fit.f)) <= 1e-9 and abs(fit.f[0]) > 0.5)


def _middle_margin(fit: Fit) -> float:
    """A class with no free support vector leaves its margin some play. This is the mean of the two middles."""
    assert fit.alpha is not None and fit.f is not None
    margins, middles = fit.points.y * fit.f, []
    can_rise = np.ones(fit.n, bool)
    can_rise[fit.at_bound] = False
    for rows in (fit.points.positive, fit.points.negative):
        low, beyond = margins[rows][fit.alpha[rows] > 0].max(), margins[rows][can_rise[rows]]
        middles.append((low + beyond.min()) / 2 if len(beyond) else low)
    return float(sum(middles)) / 2


def _rounded(nu: float, rounding: str) -> float:
    """To three digits, towards the side that works."""
    return float(Context(3, rounding).create_decimal(f"{nu:.12g}"))


def nearest_workable(fits: Iterable[Fit]) -> float | None:
    """One ν for all the machines of many classes: the least of their largest, or else the most of their least."""
    refused = [fit for fit in fits if fit.status is Status.IMPOSSIBLE_NU]
    values = [fit.workable_nu for fit in refused if fit.workable_nu]
    reasons = {fit.reason for fit in refused}
    if len(values) < len(refused) or len(reasons) != 1:
        return None
    return min(values) if reasons == {TOO_LARGE} else max(values)


def _problem(options: Options) -> tuple[str, ...]:
    return (
        r"\min_{w,b,\rho,\xi}\ \tfrac{1}{2}\|w\|^2-\nu\rho+\tfrac{1}{n}{\textstyle\sum}_i\,\xi_i",
        r"\text{s.t.}\ \ y_i(w\cdot\varphi(x_i)+b)\ge\rho-\xi_i,\ \ \xi_i\ge 0",
        kernel_svm.kernel_latex(options),
    )


NU = Parameter(
    "nu",
    "ν",
    translatable("At most this share of the points may break the margin, and at least this share are support vectors."),
    0.5,
    limits=(1e-6, 1),
    slider=(0.01, 1),
    decimals=2,
)

MODEL = Model(
    "nu",
    translatable("ν-SVM"),
    solve,
    parameters=kernel_svm.parameters_with(NU),
    max_points=kernel_svm.MAX_POINTS,
    group=KERNEL_SVMS,
    uses_weights=lambda options: True,
    layers=kernel_svm.MODEL.layers,
    key_numbers=("margin_errors", "supporting"),
    loss=hinge_loss,
    most_share=kernel_svm.MODEL.most_share,
    problem=_problem,
)
