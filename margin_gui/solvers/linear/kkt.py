"""The Karush–Kuhn–Tucker conditions of a linear SVM: from w and α they give b, and prove the answer optimal."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask, Rows, group_copies
from margin_gui.core.geometry.line import Line
from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.steps import Steps
from margin_gui.solvers.linear.rounding import is_rounded_zero, tidy_alpha, tidy_line, tidy_normal

_BALANCE_TOLERANCE = 1e-9


def movable(y: Floats, alpha: Floats, C: float | Floats) -> tuple[Mask, Mask]:
    """The points whose αy can rise, and those whose αy can fall, with α staying in [0, C]."""
    positive, above_zero, below_bound = y > 0, alpha > 0, alpha < C
    negative = ~positive
    return (positive & below_bound) | (negative & above_zero), (positive & above_zero) | (negative & below_bound)


def intercept_interval(wanted: Floats, y: Floats, alpha: Floats, C: float | Floats) -> tuple[float, float]:
    """The lowest and the highest b that suit α. `wanted` is y − w·x, the b that would give each point γ̂ = 1.

    A point with α < C must have γ̂ ≥ 1, and a point with α > 0 must have γ̂ ≤ 1.
    α is optimal exactly when low ≤ high, and b is unique when they are equal.
    """
    can_rise, can_fall = movable(y, alpha, C)
    low, high = wanted.compress(can_rise).max(initial=-math.inf), wanted.compress(can_fall).min(initial=math.inf)
    return float(low), float(high)


class Checked(NamedTuple):
    optimal: bool
    line: Line
    f: Floats
    touching: Rows
    b_interval: tuple[float, float] | None


def check(X: Floats, y: Floats, origin: Floats, w: Floats, alpha: Floats, C: Floats) -> Checked:
    """Each condition must hold to within the rounding of its own terms, measured from `origin`. Tidies α in place.

    C holds each point's bound on α.
    """
    is_soft = math.isfinite(C[0])
    if is_soft and is_rounded_zero(w, alpha, X, y, C):
        w = np.zeros(2)
    centred, support = (X - origin if origin.any() else X).T, np.flatnonzero(alpha > 0)
    vectors, weights = centred.take(support, axis=1), alpha[support]
    sizes, signed = np.abs(vectors), weights * y[support]
    terms, reach, total = sizes.dot(weights), sizes.max(axis=1), float(weights.sum())
    lost = 2 * EPSILON * np.abs(origin)  # what a large offset has already cost each coordinate

    # Stationarity: w = Σ αyx and Σ αy = 0.
    is_sum = (np.abs(vectors.dot(signed) - w) <= _BALANCE_TOLERANCE * terms + lost * total).all()
    stationary = bool(is_sum and abs(signed.sum()) <= _BALANCE_TOLERANCE * total)

    # A component that is more than the rounding of its own sum stays, however little it matters to f.
    w = np.where(np.abs(w) <= 8 * EPSILON * terms + lost * total, tidy_normal(w, reach), w)
    spread = float(np.abs(w).dot(reach))  # of f over the support vectors
    # The α with which the farthest support vector would move f by its whole spread, or at w = 0 rival all the others.
    telling = spread / reach.max() / reach.sum() if spread else terms.sum() / (reach.sum() or 1.0)
    alpha[support] = tidy_alpha(weights, TOUCHING_TOLERANCE * telling, C[support])

    # Complementary slackness: one b must suit every α.
    # At a tiny C, b is within rounding of the larger class's label. Measuring b from that label keeps its digits.
    label, scores = 1.0 if (C.dot(y) if is_soft else y.sum()) > 0 else -1.0, w.dot(centred)
    wanted = y - label - scores
    low, high = intercept_interval(wanted, y, alpha, C)
    middle, half_width = (low + high) / 2, (high - low) / 2
    rounding = 16 * EPSILON * (spread + abs(middle))
    tolerance = rounding + TOUCHING_TOLERANCE * min(spread, 1.0) + float(np.abs(w).dot(lost))

    # f is exactly ±1 on a margin and 0 on the line, so that rounding never decides a point's slack or class.
    misses = np.abs(wanted - middle)
    f, touching = scores + (middle + label), (misses <= tolerance).nonzero()[0]
    exact = touching[misses[touching] <= rounding + max(low - high, 0.0)]
    f[exact] = y[exact]
    f[np.abs(f) <= min(rounding, TOUCHING_TOLERANCE)] = 0.0
    line = tidy_line(w, middle + label, origin)
    interval = (line.b - half_width, line.b + half_width) if half_width > tolerance else None
    return Checked(stationary and low - high <= tolerance, line, f, touching, interval)


def share_among_copies(X: Floats, y: Floats, origin: Floats, alpha: Floats, C: Floats) -> Steps[tuple[Floats, bool]]:
    """For the touching points, which alone have a choice: α shared among copies by weight, and whether it is unique."""
    first, group, _ = group_copies(X, y)
    parts = C / C[first][group] if np.isfinite(C).all() else np.ones(len(C))
    means = (np.bincount(group, alpha) / np.bincount(group, parts))[group] * parts
    alpha = np.where(np.bincount(group, alpha < C)[group] == 0, C, means)
    X, y = X[first], y[first]
    if len(y) <= 3 and len(set(y.tolist())) == 2:  # the usual case: two or three points that are not on one line
        return alpha, True
    return alpha, (yield from _is_unique(X - origin, y, alpha[first], C[first], origin))


def _is_unique(X: Floats, y: Floats, alpha: Floats, C: Floats, origin: Floats) -> Steps[bool]:
    """Another α has the same w exactly when the points whose αy it raises and those whose αy it lowers have a common
    weighted mean: when their hulls meet. A free point may join either group.
    """
    can_rise, can_fall = movable(y, alpha, C)
    free = (can_rise & can_fall).nonzero()[0]
    if len(free) > 3:
        return False  # Radon: any four points of the plane split into two groups whose hulls meet
    for choice in product((False, True), repeat=len(free)):
        can_rise[free] = choice
        if 0 < np.count_nonzero(can_rise) < len(y):
            bridge = yield from shortest_bridge(Sides(X[can_rise].T, X[~can_rise].T, origin))
            if bridge is None:
                return False
    return True
