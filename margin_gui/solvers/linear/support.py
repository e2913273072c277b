"""From a linear SVM's w and α to its whole answer: b, the kinds of support vector, and the proof of optimality."""

from itertools import product

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.points import Points
from margin_gui.core.steps import Steps
from margin_gui.models.losses import hinge_loss
from margin_gui.models.result import UNPROVEN, Fit, Status
from margin_gui.solvers.linear.copies import Copies
from margin_gui.solvers.linear.duality import intercept_interval, movable
from margin_gui.solvers.linear.tidy import tidy_line, tidy_normal

_DUST = 1e-12  # as a share of the largest α
_BALANCE_TOLERANCE = 1e-9


def checked_answer(points: Points, w: Floats, alpha: Floats, C: float) -> Steps[Fit]:
    """The fit for this w and α, (n,), which is edited in place. It is `optimal` only if the conditions hold. O(n)."""
    y, centred = points.y, points.centred()
    support = (alpha != 0).nonzero()[0]  # a mask is searched far faster than floats
    support_points, support_alpha = centred.take(support, axis=1), alpha[support]
    sizes = np.abs(support_points)
    terms, reach, total = sizes.dot(support_alpha), sizes.max(axis=1), float(support_alpha.sum())

    offset_rounding = _data_rounding(points, total)
    # w = Σ αyx and Σ αy = 0.
    signed = support_alpha * y[support]
    balanced = abs(signed.sum()) <= _BALANCE_TOLERANCE * total and bool(
        (np.abs(support_points.dot(signed) - w) <= _BALANCE_TOLERANCE * terms + offset_rounding).all()
    )
    # A component that is more than the rounding of its own sum stays, however little it matters to f.
    w = np.where(np.abs(w) <= 8 * EPSILON * terms + offset_rounding, tidy_normal(w, reach), w)
    spread = float(np.abs(w).dot(reach))  # of f over the support vectors
    # The α with which the farthest support vector would move f by its whole spread, or at w = 0 rival all the others.
    telling = spread / reach.max() / reach.sum() if spread else terms.sum() / (reach.sum() or 1.0)
    _sweep_dust(alpha, support, TOUCHING_TOLERANCE * telling, C)
    yield None

    # At a tiny C, b is within rounding of the larger class's label. Measuring b from that label keeps its digits.
    label = 1.0 if len(points.positive) > len(points.negative) else -1.0
    # Arrays of length n are reused in place, since fresh memory costs more than the arithmetic.
    f, wanted = w.dot(centred), y - label
    wanted -= f
    low, high = intercept_interval(wanted, y, alpha, C)
    middle = (low + high) / 2
    rounding = 16 * EPSILON * (spread + abs(middle))
    tolerance = rounding + TOUCHING_TOLERANCE * min(spread, 1.0) + float(np.abs(w).dot(_data_rounding(points, 1.0)))

    wanted -= middle
    misses = np.abs(wanted, out=wanted)
    touching = (misses <= tolerance).nonzero()[0]
    f += middle + label
    on_the_line = touching[misses[touching] <= rounding + max(low - high, 0.0)]
    f[on_the_line] = y[on_the_line]
    f[np.abs(f, out=misses) <= min(rounding, TOUCHING_TOLERANCE)] = 0.0
    yield None

    alpha_is_unique = yield from _share_among_copies(points, alpha, touching, C)
    at_bound = (alpha == C).nonzero()[0]
    line = tidy_line(w, middle + label, points.origin)
    slack = C * float(hinge_loss(y[at_bound] * f[at_bound]).sum()) if len(at_bound) else 0.0
    optimal = balanced and low - high <= tolerance
    half_width = (high - low) / 2
    return Fit(
        points,
        Status.OPTIMAL if optimal else Status.STOPPED,
        line,
        f,
        objective=float(w.dot(w)) / 2 + slack,
        alpha=alpha,
        touching=touching,
        at_bound=at_bound,
        alpha_is_unique=alpha_is_unique,
        b_interval=(line.b - half_width, line.b + half_width) if half_width > tolerance else None,
        reason="" if optimal else UNPROVEN,
    )


def _data_rounding(points: Points, weight: float) -> Floats:
    """What a large offset has already cost the coordinates, in a sum of points with this much weight."""
    return np.abs(points.origin) * (2 * EPSILON * weight)


def _sweep_dust(alpha: Floats, support: Rows, harmless: float, C: float) -> None:
    """0.1 is not exact in binary, so a tie can leave α = 1e-17 where the decimals that were typed give 0."""
    values = alpha[support]
    dust = np.minimum(values, C - values) <= min(harmless, _DUST * values.max())
    alpha[support[dust]] = np.where(values[dust] < C / 2, 0.0, C)


def _share_among_copies(points: Points, alpha: Floats, touching: Rows, C: float) -> Steps[bool]:
    """Evens α out among copies, and tells whether that leaves it unique. Only touching points have any choice."""
    X, y, shares = points.X[touching], points.y[touching], alpha[touching]
    if len(y) > 3 or len({tuple(x) for x in X.tolist()}) < len(y):
        copies = Copies.of(X, y)
        yield None
        means = np.bincount(copies.group, shares) / copies.counts
        means[np.bincount(copies.group, shares < C) == 0] = C
        alpha[touching] = means[copies.group]
        X, y, shares = X[copies.first], y[copies.first], means
    if len(y) <= 3 and len(set(y.tolist())) == 2:
        return True  # the usual case: two or three points that are not on one line
    return (yield from _is_unique(X - points.origin, y, shares, C, points.origin))


def _is_unique(X: Floats, y: Floats, alpha: Floats, C: float, origin: Floats) -> Steps[bool]:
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
