"""The RBF dual, solved on a few hundred points at a time.

Most α end at 0 or at C, and need no equations. So each pass takes the free points and a batch of those that break the
optimality conditions, solves the dual for them with the rest held still, and then scores every point again. A pass
with m points costs n·m kernel entries and some ten linear systems of size m. K itself is never stored.
"""

from __future__ import annotations

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask, Rows
from margin_gui.core.steps import Steps
from margin_gui.models.kernels import systems
from margin_gui.models.kernels.gaussian import Gaussian
from margin_gui.models.kernels.proximal import Dual, Iterate, lowest_epsilon, minimise
from margin_gui.models.kernels.solution import WORST_ROUNDING

_BATCH = 150
_BYSTANDERS = 10
_MAX_PASSES = 3000
_MAX_FINISHES = 30  # passes that go to full precision
_CORNER = 0.2  # a pass starts with ε·α at this share of the worst violation
_PASS_TOLERANCE = 0.4  # and ends when its own points are down to this share


def rounding_of(a: Floats, b: float, scale: float) -> float:
    """The error that floating point leaves in Σ aᵢKᵢ + b, where no |Kᵢ| is above `scale`."""
    return 2 * EPSILON * (scale * float(np.abs(a).sum()) + abs(b) + 1)


def solve_dual(kernel: Gaussian, X: Floats, dual: Dual, scale: float) -> Steps[tuple[Floats, float]]:
    """a and b, for points that are sorted by their first coordinate. The caller checks the answer."""
    random = np.random.default_rng(0)
    a, scores, b = np.zeros(len(X)), np.zeros(len(X)), 0.0
    first_size = min(float((dual.high - dual.low).min()), 1 / scale)
    is_last, finishes = False, 0
    for _ in range(_MAX_PASSES):
        free = (a > dual.low) & (a < dual.high)
        shortfall = dual.y - scores - b
        violations = np.where(free, np.abs(shortfall), np.where(a == dual.low, shortfall, -shortfall))
        worst, rounding = float(violations.max()), rounding_of(a, b, scale)
        violators = np.flatnonzero((violations > 4 * rounding) & ~free)
        if (is_last and not len(violators)) or finishes == _MAX_FINISHES or rounding > WORST_ROUNDING:
            break
        rows = _choose(violations, free, violators, random)
        is_last = len(rows) == len(a) or not len(violators) or worst < 100 * rounding
        finishes += is_last

        held = a.copy()
        held[rows] = 0
        total = float(np.clip(-held.sum(), dual.low[rows].sum(), dual.high[rows].sum()))
        space = _Subset(kernel, X[rows], scale, total, scale * float(np.abs(held).sum()))
        own = yield from space.scores(a[rows])
        part = Dual(dual.y[rows] - (scores[rows] - own), dual.low[rows], dual.high[rows], total)
        size = float(np.abs(a).max()) or first_size
        epsilon = max(_CORNER * min(worst, 1.0) / size, lowest_epsilon(rounding, size))
        tolerance = 0.0 if is_last else _PASS_TOLERANCE * worst
        iterate, solved = yield from minimise(space, part, Iterate(a[rows], b, own + b), a[rows], epsilon, tolerance)

        moved = solved != a[rows]
        scores += yield from kernel.sums(X[rows[moved]], (solved - a[rows])[moved], X)
        a[rows], b = solved, iterate.b
    return a, b


def _choose(violations: Floats, free: Mask, violators: Rows, random: np.random.Generator) -> Rows:
    """The free points, a batch of the violators, and the few others that are nearest to changing sides."""
    batch = max(_BATCH, int(free.sum()) // 3)
    if len(violators) > batch:
        # The very worst are neighbours, and would all say the same. So draw them, with odds by their violation.
        keys = random.exponential(size=len(violators)) / violations[violators]
        violators = violators[keys.argpartition(batch)[:batch]]
    distances = np.where(free, -1.0, np.abs(violations))
    distances[violators] = -1.0
    count = np.count_nonzero(free) + len(violators) + _BYSTANDERS
    return np.sort(distances.argpartition(count)[:count]) if count < len(free) else np.arange(len(free))


class _Subset:
    """The feature space as the working set sees it. It has no end, so w is held as Σ weightᵢ φ(xᵢ)."""

    def __init__(self, kernel: Gaussian, X: Floats, scale: float, total: float, held_size: float) -> None:
        self._kernel, self._X, self._scale, self._total, self._held_size = kernel, X, scale, total, held_size
        self._K = kernel.matrix(X, X) if len(X) <= systems.DENSE_SIZE else None

    def scores(self, weights: Floats) -> Steps[Floats]:
        """K times `weights`."""
        if self._K is not None:
            return self._K @ weights
        rows = weights.nonzero()[0]
        return (yield from self._kernel.sums(self._X[rows], weights[rows], self._X))

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        weights = a.copy()
        weights[free] = 0
        bound_scores = yield from self.scores(weights)
        wanted, total = (now.f - now.b + epsilon * a - bound_scores)[free], self._total - weights.sum()
        if self._K is not None:
            K = self._K.take(free, axis=0).take(free, axis=1)
            weights[free], shift = systems.solve_dense(K, epsilon, wanted, total)
        else:
            weights[free], shift = yield from systems.solve(self._kernel, self._X[free], epsilon, wanted, total)
        yield None
        b = now.b + shift
        f = (yield from self.scores(weights)) + b
        step_squared = float((weights - now.weights) @ (f - now.f))
        return Iterate(weights, b, f), weights, max(step_squared, 0.0)

    def rounding(self, iterate: Iterate) -> float:
        return rounding_of(iterate.weights, abs(iterate.b) + self._held_size, self._scale)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        return self._scale * float(np.abs(iterate.weights - a).sum()) <= self.rounding(iterate)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        return self.rounding(iterate) > WORST_ROUNDING
