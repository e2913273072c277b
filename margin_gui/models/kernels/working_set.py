"""The RBF dual, solved on a few hundred points at a time.

Most α end at 0 or at C, and need no equations. So each pass takes the free points and a batch of those that break the
optimality conditions, solves the dual for them with the rest held still, and then scores every point again. A pass
with m points costs n·m kernel entries and some ten Newton steps. The whole of K is never stored.
"""

from __future__ import annotations

import math

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask, Rows
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.gaussian import Gaussian
from margin_gui.models.kernels.proximal import Dual, Iterate, lowest_epsilon, minimise
from margin_gui.models.kernels.solution import WORST_ROUNDING
from margin_gui.models.kernels.systems import System, system_of

_BATCH = 150
_BYSTANDERS = 40
_CELL = 0.7  # in units of the kernel's width, 1/√γ
_WORTH_A_PLACE = 0.01  # the share of the worst violation that a cell's leader must have
_MAX_PASSES = 3000
_MAX_FINISHES = 30  # passes that go to full precision
_CORNER = 0.2  # a pass starts with ε·α at this share of the worst violation
_PASS_TOLERANCE = 0.4  # and ends when its own points are down to this share
_STIFF = 1e-3  # with ε above this share of K's entries, a Newton step cannot fly far


def rounding_of(a: Floats, b: float, scale: float) -> float:
    """The error that floating point leaves in Σ aᵢKᵢ + b, where no |Kᵢ| is above `scale`."""
    return 2 * EPSILON * (scale * float(np.abs(a).sum()) + abs(b) + 1)


def solve_dual(kernel: Gaussian, X: Floats, dual: Dual, scale: float) -> Steps[tuple[Floats, float]]:
    """a and b, for points that are sorted by their first coordinate. The caller checks the answer."""
    chooser = _Chooser(X, dual.y, kernel.gamma)
    a, scores, b = np.zeros(len(X)), np.zeros(len(X)), 0.0
    first_size = min(float((dual.high - dual.low).min()), 1 / scale)
    is_last, finishes = False, 0
    for _ in range(_MAX_PASSES):
        free, violations = dual.is_free(a), dual.violations(a, scores + b)
        worst, rounding = float(violations.max()), rounding_of(a, b, scale)
        violators = np.flatnonzero((violations > 4 * rounding) & ~free)
        if (is_last and not len(violators)) or finishes == _MAX_FINISHES or rounding > WORST_ROUNDING:
            break
        rows = chooser.working_set(violations, free, violators)
        is_last = len(rows) == len(a) or not len(violators) or worst < 100 * rounding
        finishes += is_last

        size = float(np.abs(a).max()) or first_size
        epsilon = max(_CORNER * min(worst, 1.0) / size, lowest_epsilon(rounding, size))
        tolerance = 0.0 if is_last else _PASS_TOLERANCE * worst
        subset = _Subset((yield from system_of(kernel, X[rows])), scale, dual, a, scores, rows)
        solved, b = yield from subset.minimise(b, epsilon, tolerance)
        del subset  # its band may be hundreds of MB

        moved = solved != a[rows]
        scores += yield from kernel.sums(X[rows[moved]], (solved - a[rows])[moved], X)
        a[rows] = solved
    return a, b


class _Chooser:
    """The very worst violators are neighbours, and would all say the same. So a batch is spread over the plane."""

    def __init__(self, X: Floats, y: Floats, gamma: float) -> None:
        self._random = np.random.default_rng(0)
        across, up = np.floor((X - X.min(axis=0)) * (math.sqrt(gamma) / _CELL)).T
        self._cells = np.unique(y * (1 + up + across * (up.max() + 1)), return_inverse=True)[1]  # for each class

    def working_set(self, violations: Floats, free: Mask, violators: Rows) -> Rows:
        """The free points, a batch of the violators, and the few others that are nearest to changing sides."""
        if len(violators) > _BATCH:
            violators = violators[self._batch(violations[violators], self._cells[violators])]
        distances = np.where(free, -1.0, np.abs(violations))
        distances[violators] = -1.0
        count = np.count_nonzero(free) + len(violators) + _BYSTANDERS
        return np.sort(distances.argpartition(count)[:count]) if count < len(free) else np.arange(len(free))

    def _batch(self, violations: Floats, cells: Rows) -> Rows:
        """The worst of each cell, made up to a full batch by drawing others with odds by their violation."""
        draws = self._random.exponential(size=len(violations))
        merits, best = violations * (1 + 1e-3 * draws), np.zeros(len(self._cells))  # the draws break ties
        np.maximum.at(best, cells, merits)
        leads = (merits == best[cells]) & (merits > _WORTH_A_PLACE * merits.max())
        count = max(_BATCH, int(np.count_nonzero(leads)))
        return np.where(leads, 0.0, draws / violations).argpartition(count - 1)[:count]


class _Subset:
    """The dual for `rows`, with the rest held still. The feature space has no end, so w is held as Σ weightᵢ φ(xᵢ)."""

    def __init__(self, system: System, scale: float, dual: Dual, a: Floats, scores: Floats, rows: Rows) -> None:
        held, low, high = a.copy(), dual.low[rows], dual.high[rows]
        held[rows] = 0
        total = float(min(max(-held.sum(), low.sum()), high.sum()))
        self._system, self._scale, self._held_size = system, scale, scale * float(np.abs(held).sum())
        self._anchor, self._scores = a[rows], system.product(a[rows])
        self._dual = Dual(dual.y[rows] - (scores[rows] - self._scores), low, high, total)

    def minimise(self, b: float, epsilon: float, tolerance: float) -> Steps[tuple[Floats, float]]:
        """The new a of these rows, and b."""
        now = Iterate(self._anchor, b, self._scores + b)
        if epsilon > _STIFF * self._scale:
            # The newcomers would start clipped, and come free a few at a time. Ignoring the bounds is a better start.
            unclipped = self._anchor + (self._dual.y - now.f) / epsilon
            now, _, _ = yield from self.newton(now, unclipped, np.arange(len(unclipped)), epsilon)
        now, a = yield from minimise(self, self._dual, now, self._anchor, epsilon, tolerance)
        return a, now.b

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        # The clipped points go to their bounds. Only the change to the rest is solved for, which keeps errors small.
        weights = a.copy()
        weights[free] = now.weights[free]
        wanted = epsilon * (a - weights) - self._system.product(weights - now.weights)
        change, shift = yield from self._system.solve(free, epsilon, wanted, self._dual.total - weights.sum())
        weights += change
        b = now.b + shift
        f = self._system.product(weights) + b
        step_squared = float((weights - now.weights) @ (f - now.f))
        return Iterate(weights, b, f), weights, max(step_squared, 0.0)

    def rounding(self, iterate: Iterate) -> float:
        return rounding_of(iterate.weights, abs(iterate.b) + self._held_size, self._scale)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        return self._scale * float(np.abs(iterate.weights - a).sum()) <= self.rounding(iterate)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        return self.rounding(iterate) > WORST_ROUNDING
