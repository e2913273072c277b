"""The dual of a kernel machine, solved by the proximal method of multipliers with semismooth Newton steps.

It is: min ½ aᵀKa − yᵀa, with low ≤ a ≤ high and Σ a = total. Then f = Ka + b, where b is the sum's multiplier.
For the SVM, y holds the labels and aᵢ = αᵢyᵢ. But y may be any numbers, scaled so that the largest are near 1 or less.

K is singular or nearly so, and that is the whole difficulty. So each round adds (ε/2)‖a − anchor‖², solves that easier
problem, moves the anchor to its answer and lowers ε. The added term vanishes as the anchor comes to rest, so the end
is the exact optimum, and no approximation to it.

Within a round, a is a plain function of the scores: a = clip(anchor + (y − f)/ε). Seen from the primal, the hinge has
had its corner rounded. Newton's method holds the clipped points at their bounds and solves one linear system for the
rest, the free points. Some tens of steps suffice for most problems, whatever n is.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask, Rows
from margin_gui.core.steps import Steps

_MAX_ROUNDS = 200
_MAX_STEPS = 100  # in one round
_QUICK = 2  # a round of so few steps earns a bolder cut in ε
_ROUND_TOLERANCE = 0.1  # a round may end with an error of this share of its progress
_NARROWEST_CORNER = 30  # ε·α is the width of the hinge's rounded corner, and must stay this far above rounding
_SNAP = 1e-12
_ROOMY_CORNER = 1e-3
_TINY_MISS = 1e-5
_PATIENCE = 25  # rounds that may pass without progress
_LARGEST_ALPHA = 1e290  # a few more rounds would overflow


class Iterate(NamedTuple):
    weights: Floats  # whatever describes w in its space
    b: float
    f: Floats  # (n,)

    def towards(self, other: Iterate, share: float) -> Iterate:
        return Iterate(
            self.weights + share * (other.weights - self.weights),
            self.b + share * (other.b - self.b),
            self.f + share * (other.f - self.f),
        )


class Space(Protocol):
    """A kernel's feature space, with the training points in it."""

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        """Where w = Σ aᵢφᵢ and Σ aᵢ = total, if each free aᵢ falls by Δfᵢ/ε. Also that a, and ‖Δw‖²."""

    def rounding(self, iterate: Iterate) -> float:
        """The error that floating point leaves in f."""

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        """Whether w = Σ aᵢφᵢ and Σ aᵢ = total."""

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        """Whether a has grown so that further rounds cannot help."""


@dataclass(frozen=True, eq=False)
class Dual:
    y: Floats  # the score f that each point has if it is free
    low: Floats
    high: Floats  # above `low`
    total: float = 0.0

    @cached_property
    def narrowest(self) -> float:
        """The least room between two bounds: C for an SVM, so ∞ for a hard margin."""
        return float((self.high - self.low).min())

    def part(self, rows: Rows, total: float) -> Dual:
        low, high = self.low[rows], self.high[rows]
        return Dual(self.y[rows], low, high, min(max(total, low.sum()), high.sum()))

    def clip(self, a: Floats) -> Floats:
        return np.minimum(np.maximum(a, self.low), self.high)

    def feasible(self, a: Floats) -> Floats:
        """`a` within its bounds, with what its sum lacks made up by the first points that have room."""
        a = self.clip(a)
        if abs(missing := self.total - float(a.sum())) <= EPSILON * np.abs(a).sum():
            return a
        room = np.minimum(self.high - a if missing > 0 else a - self.low, abs(missing))
        return self.clip(a + np.sign(missing) * np.clip(abs(missing) - (room.cumsum() - room), 0, room))

    def snapped(self, a: Floats, at_most: float) -> Floats:
        """Puts on its bound each aᵢ that only rounding keeps off it, so that touching is not taken for supporting."""
        near = min(at_most, _SNAP * float(np.abs(a).max()))
        nearest = np.where(a - self.low < self.high - a, self.low, self.high)
        return np.where(np.abs(a - nearest) <= near, nearest, a)

    def is_balanced(self, a: Floats, tolerance: float) -> bool:
        return bool(abs(a.sum() - self.total) <= tolerance * np.abs(a).sum())

    def is_free(self, a: Floats) -> Mask:
        return (a > self.low) & (a < self.high)

    def violations(self, a: Floats, f: Floats) -> Floats:
        """How far each point breaks the KKT conditions: f ≥ y if a can rise, f ≤ y if it can fall. Below 0 is safe."""
        shortfall = self.y - f
        return np.where(a == self.low, shortfall, np.where(a == self.high, -shortfall, np.abs(shortfall)))


def lowest_epsilon(rounding: float, largest_alpha: float) -> float:
    return _NARROWEST_CORNER * rounding / largest_alpha


def minimise(
    space: Space, dual: Dual, now: Iterate, anchor: Floats, epsilon: float, tolerance: float = 0.0
) -> Steps[tuple[Iterate, Floats]]:
    """Runs rounds from a = `anchor`, until the violation is below `tolerance` or down to rounding."""
    least, idle, floor = np.inf, 0, 0.0
    for _ in range(_MAX_ROUNDS):
        now, anchor, steps = yield from _round(space, dual, now, anchor, epsilon)
        violation, rounding = float(dual.violations(anchor, now.f).max(initial=0)), space.rounding(now)
        if space.is_hopeless(now, anchor):
            break
        size = float(np.abs(anchor).max()) or 1 / epsilon
        if size > _LARGEST_ALPHA and dual.narrowest == np.inf:
            raise FloatingPointError("α grows without end, and rounding hides whether the hulls meet")
        lowest = max(floor, lowest_epsilon(rounding, size))
        if steps == _MAX_STEPS:
            idle += 1
            # The steps are chasing rounding, or an α far below the largest. A wider corner smooths that over.
            if epsilon <= 100 * lowest or violation <= _TINY_MISS:
                floor = epsilon = 10 * epsilon
        elif violation > max(tolerance, 2 * rounding):
            idle += epsilon <= 2 * lowest and violation > 0.9 * least
            epsilon = max(epsilon / (100 if steps <= _QUICK else 10), lowest)
        elif tolerance or (steps == 1 and space.is_stationary(now, anchor)):
            break
        else:
            # The scores are right, and only a is left to settle. A larger ε magnifies rounding less.
            idle += 1
            epsilon = max(epsilon, min(10 * epsilon, _ROOMY_CORNER / size))
        least = min(least, violation)
        if idle == _PATIENCE:
            break
    return now, anchor


def _round(
    space: Space, dual: Dual, now: Iterate, anchor: Floats, epsilon: float
) -> Steps[tuple[Iterate, Floats, int]]:
    """Newton's method for one anchor and one ε. Returns the iterate, its a, and the number of steps."""
    start = anchor + (dual.y - now.f) / epsilon  # a before clipping
    for steps in range(1, _MAX_STEPS + 1):
        a = dual.clip(start)
        if not (a == start).any():
            # With no free point nothing would determine b. Slide it downhill until one comes free.
            row = _first_to_come_free(dual, start, a)
            shift = float(start[row] - a[row])
            now = Iterate(now.weights, now.b + epsilon * shift, now.f + epsilon * shift)
            start = (start - start[row]) + a[row]
            a = dual.clip(start)
        free = (a == start).nonzero()[0]

        target, target_a, step_squared = yield from space.newton(now, a, free, epsilon)
        end = anchor + (dual.y - target.f) / epsilon
        end[free] = target_a[free]  # the same, but without rounding divided by ε
        # The step was exact, unless on the way a free point passed a bound or a clipped one came free.
        errors = np.abs(target_a - dual.clip(end))
        allowed = max(_ROUND_TOLERANCE * np.abs(target_a - anchor).max(), space.rounding(now) / epsilon)
        if errors.max() <= allowed and errors[free].max() <= _SNAP * np.abs(a).max():
            return target, dual.clip(target_a), steps
        share = _best_share(dual, start, end, free, epsilon, step_squared)
        now, start = now.towards(target, share), start + share * (end - start)
    return now, dual.clip(start), steps


def _first_to_come_free(dual: Dual, start: Floats, a: Floats) -> int:
    """Raising b lowers every a, which is downhill if Σ a is too large."""
    beyond = start - a
    candidates = (beyond > 0) == (a.sum() > dual.total)
    # There is none when Σ a is already as far as it can go, and only rounding says otherwise.
    return int(np.where(candidates | ~candidates.any(), np.abs(beyond), np.inf).argmin())


def _best_share(dual: Dual, start: Floats, end: Floats, free: Rows, epsilon: float, step_squared: float) -> float:
    """The exact line search along a Newton step, on which the unclipped a moves from `start` to `end`.

    The objective's slope is piecewise linear, with a bend wherever a point comes free or is clipped.
    """
    move = end - start
    change = epsilon * move  # −Δf
    curvature = epsilon * step_squared + float(change[free] @ change[free])
    bounds = np.array([dual.low, dual.high])
    side, rows = np.array([(start < dual.low) != (end < dual.low), (start > dual.high) != (end > dual.high)]).nonzero()
    shares = (bounds[side, rows] - start[rows]) / move[rows]
    bends = (1 - 2 * side) * change[rows] * np.abs(change[rows])

    order = shares.argsort()
    knots = np.concatenate([[0.0], shares[order], [1.0]])
    curvatures = np.concatenate([[curvature], bends[order]]).cumsum()
    slopes = (curvatures * (knots[1:] - knots[:-1])).cumsum() - curvature  # at the end of each piece
    piece = int((slopes > 0).argmax())
    return float(knots[piece + 1] - slopes[piece] / curvatures[piece]) if slopes[piece] > 0 else 1.0
