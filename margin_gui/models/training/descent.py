"""Logistic regression by batch gradient descent, single-point updates and Newton's method, and the perceptron.

Each logistic method is a rule for the next θ. `_descend` follows a rule, and decides when and why the run is over.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import ROUND_DOWN, Context
from itertools import count, islice
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.geometry.separation import Sides, shortest_bridge, weakly_separable
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.steps import finish
from margin_gui.models.linear.perceptron import NEVER_ENDS, TOO_SLOW
from margin_gui.models.losses import sigmoid
from margin_gui.models.result import Status
from margin_gui.models.training.records import (
    MAX_STEPS,
    Ending,
    GradientUpdate,
    Move,
    NewtonUpdate,
    PerceptronUpdate,
    Run,
    Settings,
)
from margin_gui.models.training.surface import Surface
from margin_gui.solvers.linear.rosenblatt import updates

CONVERGED = Ending(Status.OPTIMAL, translatable("The gradient has vanished: the loss is at a minimum."))
GROWS_FOR_EVER = Ending(
    Status.NO_FINITE_OPTIMUM, translatable("A line separates the classes, so ‖w‖ would grow for ever. Add a penalty.")
)
DIVERGED = Ending(Status.STOPPED, translatable("The steps overshoot and do not settle. Lower the rate."))
LEVELLED = Ending(
    Status.STOPPED, translatable("The gradient has vanished. Squared error is not convex: another start may end lower.")
)
STALLED = Ending(
    Status.STOPPED, translatable("The sigmoid is flat at the misclassified points, so squared error has stalled.")
)
JITTERING = Ending(
    Status.STOPPED,
    translatable(
        "Out of steps, with the loss within 0.1% of a minimum. Each point pulls its own way, so the line still jitters."
    ),
)
FALLEN_SHORT = Ending(
    Status.STOPPED,
    translatable("Out of steps before the loss reached a minimum. Standardise the points, or try another rate."),
)
CRAWLED = Ending(
    Status.STOPPED,
    translatable(
        "Out of steps. The loss is a long, narrow valley, and a rate that is safe across it crawls along it. "
        "Standardise the points, or use Newton's method."
    ),
    blames_units=True,
)

USUAL_RATE = 0.1
NEAR = 1.001  # times the minimum, as JITTERING says
STEADY_UPDATES = 2000  # single-point updates at the full rate, before it starts to fall
_RUNAWAY = 1e30
_MAX_NEWTON_STEPS = 500
_LEAST_CURVATURE = 1e-12
_SATURATED = 1e-4

# The change in θ, the rows that were used, and the record of the arithmetic.
_Change: TypeAlias = tuple[Floats, tuple[int, ...], GradientUpdate | NewtonUpdate]
HOPELESS_UPDATES = 60  # on points that no line separates: enough to see that the line never settles
ALL_RIGHT = Ending(Status.OPTIMAL, translatable("Every point is on its own side, so nothing is left to update."))


def batch_rate(points: Points, C: float) -> float:
    m = float(points.weights.sum()) or 1.0
    return _safe_rate(float((points.weights @ np.square(points.X)).sum()) / m, C * m)


def single_rate(points: Points, C: float) -> float:
    farthest = np.abs(points.extent).max(axis=0)
    m = float(points.weights.sum()) or 1.0
    heaviest = float(points.weights.max()) * len(points) / m
    return _safe_rate(float(farthest @ farthest), C * m, heaviest)


def _safe_rate(squared_length: float, Cm: float, weight: float = 1.0) -> float:
    """Neither loss curves by more than ¼ in γ̂, so at points of this ‖x‖² the curvature in θ is at most L. A step at a
    rate below 2/L lowers the loss that it descends. The rate is rounded down to one digit, for checking by hand.
    """
    L = weight * (1 + squared_length) / 4 + 1 / Cm
    return min(USUAL_RATE, float(Context(prec=1, rounding=ROUND_DOWN).create_decimal(1.5 / L)))


def batch(points: Points, C: float, rate: float, settings: Settings) -> Run:
    surface = Surface(points, C, settings.loss)

    def rule(theta: Floats) -> _Change:
        pull = surface.pull(theta)
        return rate * (pull - surface.ridge * theta), (), GradientUpdate(rate, _triple(pull), surface.decay)

    return _descend(surface, settings, rule, 1e-7, MAX_STEPS, held_back=batch_rate(points, C) <= rate < USUAL_RATE)


def single(points: Points, C: float, rate: float, settings: Settings) -> Run:
    """Each pass takes the points in a new seeded order. At a steady rate the line would jitter for ever, so after
    `STEADY_UPDATES` the rate falls as 1/k. A point pulls by its weight over the mean weight.
    """
    surface = Surface(points, C, settings.loss)
    generator = np.random.default_rng(settings.seed)
    turns = enumerate((int(row) for _ in count() for row in generator.permutation(len(points))), start=1)

    def rule(theta: Floats) -> _Change:
        k, row = next(turns)
        eta = rate * min(1.0, STEADY_UPDATES / k)
        y, signed = float(points.y[row]), surface.signed[:, row]
        margin = theta @ signed
        fall = surface.loss.fall(sigmoid(-margin)) * (points.weights[row] * len(points) / surface.m)
        pull, f = fall * signed, y * margin
        update = GradientUpdate(eta, _triple(pull), surface.decay, float(f), float(sigmoid(f)), y * float(fall))
        return eta * (pull - surface.ridge * theta), (row,), update

    whole_passes = MAX_STEPS // len(points) * len(points)  # the jitter mostly cancels over a pass
    held_back = single_rate(points, C) <= rate < USUAL_RATE
    return _descend(surface, settings, rule, 1e-5, whole_passes or MAX_STEPS, held_back, noisy=True)


def newton(points: Points, C: float, rate: float, settings: Settings) -> Run:
    surface = Surface(points, C, settings.loss)
    # Newton's step is the same in any coordinates, and rounding does least harm in standardised ones.
    low, high = points.extent
    basis = np.diag([1.0, *1 / np.where(high > low, np.maximum(high - low, math.sqrt(surface.decay)), 1.0)])
    basis[1:, 0] = -(low + high) / 2 * basis.diagonal()[1:]

    def rule(theta: Floats) -> _Change:
        gradient = surface.gradient(theta)
        curvatures, axes = np.linalg.eigh(surface.hessian(theta, basis=basis))
        if gauss_newton := bool(curvatures[0] < -_LEAST_CURVATURE):
            curvatures, axes = np.linalg.eigh(surface.hessian(theta, gauss_newton, basis))
        standardised = -axes @ (axes.T @ basis @ gradient / np.maximum(curvatures, _LEAST_CURVATURE))
        is_rounding = np.abs(standardised) < 4 * EPSILON * np.abs(standardised).max()
        direction = np.where(is_rounding, 0.0, standardised) @ basis
        damping, ceiling = 1.0, surface.value(theta) * (1 + 1e-12)
        while surface.value(theta + damping * direction) > ceiling and damping > 1e-30:
            damping /= 2
        hessian = tuple(map(_triple, surface.hessian(theta, gauss_newton)))
        update = NewtonUpdate(rate, _triple(gradient), hessian, _triple(direction), damping, gauss_newton)
        return rate * damping * direction, (), update

    return _descend(surface, settings, rule, 1e-10, _MAX_NEWTON_STEPS)


def lowest_loss(points: Points, C: float, settings: Settings, start: Line) -> float:
    """The minimum that Newton's method goes on to from this line."""
    return min(move.loss for move in newton(points, C, 1.0, replace(settings, start=start)))


def _descend(
    surface: Surface,
    settings: Settings,
    rule: Callable[[Floats], _Change],
    tolerance: float,
    limit: int,
    held_back: bool = False,  # the points allow only a small rate
    noisy: bool = False,  # the loss rises now and then even at a good rate
) -> Run:
    points, line = surface.points, settings.start
    theta = np.array([line.b, line.w1, line.w2])
    loss = first_loss = surface.value(theta)
    yield Move(line, loss)
    endless = surface.decay == 0 and finish(weakly_separable(Sides.of(points.counted)))
    runaway, last_rise = max(_RUNAWAY, 10 * np.abs(theta).max()), 0
    for number in range(1, limit + 1):
        if surface.is_level(theta, tolerance):
            return _at_rest(surface, theta, endless)
        change, rows, update = rule(theta)
        theta = theta + change
        if np.abs(theta).max() > runaway:
            return DIVERGED
        previous, loss = loss, surface.value(theta)
        if loss > previous * (1 + 1e-9) and not noisy:
            last_rise = number
        b, w1, w2 = theta.tolist()
        line = Line(w1, w2, b)
        yield Move(line, loss, rows, update)
    if last_rise > 0.9 * limit or loss > 2 * first_loss:
        return DIVERGED
    if endless:
        return CRAWLED if held_back and surface.miss(theta)[points.is_counted].max() > 0.5 else GROWS_FOR_EVER
    if noisy and loss <= NEAR * lowest_loss(points, surface.C, settings, line):
        return JITTERING
    return CRAWLED if held_back else FALLEN_SHORT


def _at_rest(surface: Surface, theta: Floats, endless: bool) -> Ending:
    """A gradient also vanishes where there is no minimum: far out, where the sigmoid is flat."""
    miss = surface.miss(theta)[surface.points.is_counted]
    if miss.max() > 1 - _SATURATED and surface.loss.fall(miss).max() < _SATURATED:
        return STALLED
    if endless:
        return GROWS_FOR_EVER
    return CONVERGED if surface.loss.convex else LEVELLED


def _triple(values: Floats) -> tuple[float, float, float]:
    first, second, third = (values + 0.0).tolist()
    return first, second, third


def perceptron(points: Points, C: float, rate: float, settings: Settings) -> Run:
    """It is scored by its errors. Its own loss is 0 at w = 0, and shrinks with ‖w‖ however wrong the line is."""

    def errors(line: Line) -> float:
        return float(np.count_nonzero((line.decision(points.X) >= 0) != (points.y > 0)))

    line = settings.start
    yield Move(line, errors(line))
    if finish(shortest_bridge(Sides.of(points))) is None:
        limit, unfinished = HOPELESS_UPDATES, Ending(Status.NOT_SEPARABLE, NEVER_ENDS)
    else:
        limit, unfinished = MAX_STEPS, Ending(Status.STOPPED, TOO_SLOW, blames_units=True)
    mistakes = updates(points.X, points.y, line, rate)
    for row, w1, w2, b in islice(mistakes, limit):
        update, line = PerceptronUpdate(rate, line.at(points.X[row])), Line(w1, w2, b)
        yield Move(line, errors(line), (row,), update)
    return unfinished if next(mistakes, None) else ALL_RIGHT
