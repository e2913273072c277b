"""Logistic regression: minimise ½‖w‖² + C Σ log(1 + e^−γ̂ᵢ). With C = ∞, minimise the sum alone.

Newton's method, on points that are centred and turned to their principal axes. Neither changes the problem, and both
keep its 3×3 system well conditioned. It takes about six passes over the points, or three after a sample's answer.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.separation import Sides, weakly_separable
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model, penalty
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.solvers.linear.newton import minimise_log_loss
from margin_gui.solvers.linear.tidy import tidy_line, tidy_normal

_WORTH_A_GUESS = 8000  # points
_SAMPLE_SHARE = 1 / 16


def solve(points: Points, options: Options) -> Steps[Fit]:
    C = options["C"]
    if math.isinf(C) and (yield from weakly_separable(Sides.of(points))):
        return Fit(points, Status.NO_FINITE_OPTIMUM)

    frame = _Frame.of(points)
    signed, reach = frame.signed, frame.reach
    yield None

    # The best answer with w = 0. The gradient there is a multiple of the difference between the classes' means.
    n, positives = len(points), int(np.count_nonzero(points.y > 0))
    theta, optimal = np.array((0.0, 0.0, math.log(positives / (n - positives)))), True
    weighted = signed[:2].sum(axis=1) + signed[:2].dot(points.y) * (1 - 2 * positives / n)
    mean_difference = np.abs(weighted) * (n / (2 * positives * (n - positives)))
    if (mean_difference > frame.rounding).any():
        theta, optimal = yield from _minimise(signed, theta, 1 / C, reach)

    margins = theta.dot(signed)
    margins[np.abs(margins) <= min(8 * EPSILON * float(np.abs(theta).dot(reach)), 1e-12)] = 0.0
    low, high = points.extent
    line = tidy_line(tidy_normal(theta[:2].dot(frame.axes), high - low), float(theta[2]), frame.centre)
    status, reason = (Status.OPTIMAL, "") if optimal else (Status.STOPPED, UNPROVEN)
    return Fit(points, status, line, margins * points.y + 0.0, objective(margins, line.norm, options), reason=reason)


def objective(margins: Floats, norm: float, options: Options) -> float:
    loss = float(log_loss(margins).sum())
    return loss if options["C"] == math.inf else norm * norm / 2 + options["C"] * loss


class _Frame(NamedTuple):
    """The points, centred and turned."""

    centre: Floats
    axes: Floats  # (2, 2), as rows
    signed: Floats  # (3, n), y(x, 1), so that γ̂ = θ·signed
    reach: Floats  # the largest size in each row of `signed`
    rounding: Floats  # the largest error along each axis

    @staticmethod
    def of(points: Points) -> _Frame:
        centre = _typical_place(points.X)
        centred = points.X.T - centre[:, None]
        axes = _principal_axes(centred)
        signed = np.empty((3, len(points)))
        np.dot(axes, centred, out=signed[:2])
        signed[:2] *= points.y
        signed[2] = points.y
        reach = np.maximum(signed.max(axis=1), -signed.min(axis=1))

        def rounding(distances: Floats) -> Floats:
            """Along each axis, for points at these distances, (2, k), from the centre."""
            return np.abs(axes).dot(EPSILON * (2 * np.abs(centre)[:, None] + 16 * distances))

        low, high = points.extent
        worst_rounding = rounding((high - low)[:, None])[:, 0]
        if (reach[:2] <= worst_rounding).any():
            # Along an axis on which the points do not differ, the shortest w has no component.
            signed[:2][(np.abs(signed[:2]) <= rounding(np.abs(centred))).all(axis=1)] = 0.0
        return _Frame(centre, axes, signed, reach, worst_rounding)


def _typical_place(X: Floats) -> Floats:
    """The median of a few points. One far outlier would drag the mean away, and the others' digits with it."""
    few = X[:: max(len(X) // 9, 1)]
    few = few if len(few) % 2 else few[1:]  # so that the median of collinear points is one of them
    return np.sort(few, axis=0)[len(few) // 2]


def _principal_axes(centred: Floats) -> Floats:
    """The smallest turn that makes Σ x₁x₂ = 0."""
    x1, x2 = centred
    excess, twice_covariance = float(x1.dot(x1) - x2.dot(x2)), 2 * float(x1.dot(x2))
    angle = math.atan2(twice_covariance if excess >= 0 else -twice_covariance, abs(excess)) / 2
    return np.array(((math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))))


def _minimise(
    signed: Floats, start: Floats, ridge: float, reach: Floats, rough: bool = False
) -> Steps[tuple[Floats, bool]]:
    """Starts from a sample's answer where the points are many."""
    n = signed.shape[1]
    if n > _WORTH_A_GUESS:
        sample = signed.take(np.random.default_rng(0).integers(n, size=int(n * _SAMPLE_SHARE)), axis=1)
        guess, found = yield from _minimise(sample, start, ridge * _SAMPLE_SHARE, reach, rough=True)
        if found:
            answer = yield from minimise_log_loss(signed, guess, ridge, reach, rough)
            if answer[1]:
                return answer
    return (yield from minimise_log_loss(signed, start, ridge, reach, rough))


def _problem(options: Options) -> tuple[str, ...]:
    penalised = "" if math.isinf(options["C"]) else r"\tfrac{1}{2}\|w\|^2+C\,"
    return (r"\min_{w,b}\ " + penalised + r"{\textstyle\sum}_i\log(1+e^{-y_i(w\cdot x_i+b)})",)


MODEL = Model(
    "logistic",
    translatable("Logistic regression"),
    solve,
    parameters=(penalty(translatable("no penalty")),),
    has_probability=True,
    loss=log_loss,
    objective=objective,
    problem=_problem,
    trainers=("batch", "single", "newton"),
)
