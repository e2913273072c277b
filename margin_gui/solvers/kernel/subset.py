"""The RBF dual on a working set, with the other points held still."""

from __future__ import annotations

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.candidate import Trial
from margin_gui.solvers.kernel.proximal import Dual, Iterate, minimise
from margin_gui.solvers.kernel.solution import WORST_ROUNDING
from margin_gui.solvers.kernel.systems import System


class Subset:
    """A `Space` for the proximal method. The feature space has no end, so w is held as Σ weightᵢ φ(xᵢ)."""

    def __init__(self, trial: Trial, rows: Rows) -> None:
        self.trial, self._problem, self._rows = trial, trial.problem, rows
        self.system = System(self._problem.kernel, self._problem.X[rows])
        self.start = Iterate(trial.weights[rows], trial.b, trial.f[rows])
        dual, total = self._problem.dual, float(self.start.weights.sum() - trial.weights.sum())
        low, high = dual.low[rows], dual.high[rows]
        self.dual = Dual(dual.y[rows], low, high, min(max(total, low.sum()), high.sum()))

    def step(self, now: Iterate, a: Floats, free: Rows, epsilon: float, misses: Floats) -> Steps[tuple[Floats, float]]:
        """The weights and b that move the free points' scores by `misses`, while the others go to `a`.

        Only the change is solved for, which keeps errors small. ε holds that change back.
        """
        weights = a.copy()
        weights[free] = now.weights[free]
        wanted = misses - (yield from self.system.product(weights - now.weights))
        change, shift = yield from self.system.solve(free, epsilon, wanted, self.dual.total - weights.sum())
        return weights + change, now.b + shift

    def minimise(self, epsilon: float, tolerance: float) -> Steps[tuple[Floats, float]]:
        """a and b by the proximal method."""
        now, anchor = self.start, self.trial.a[self._rows]
        # The violators would start clipped, and come free a few at a time. Setting them all free is a better start.
        loose = (self.trial.free | (self.trial.violations > 0))[self._rows].nonzero()[0]
        if len(loose):
            now = yield from self._iterate(*(yield from self.step(now, anchor, loose, epsilon, self.dual.y - now.f)))
        now, a = yield from minimise(self, self.dual, now, anchor, epsilon, tolerance)
        return a, now.b

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        weights, b = yield from self.step(now, a, free, epsilon, epsilon * (a - now.weights))
        target = yield from self._iterate(weights, b)
        return target, weights, max(float((weights - now.weights) @ (target.f - now.f)), 0.0)

    def rounding(self, iterate: Iterate) -> float:
        growth = float(np.abs(iterate.weights).sum() - np.abs(self.start.weights).sum())
        return self._problem.rounding(self.trial.total_alpha + max(growth, 0.0), iterate.b)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        return self._problem.scale * float(np.abs(iterate.weights - a).sum()) <= self.rounding(iterate)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        return self.rounding(iterate) > WORST_ROUNDING

    def _iterate(self, weights: Floats, b: float) -> Steps[Iterate]:
        change = yield from self.system.product(weights - self.start.weights)
        return Iterate(weights, b, self.start.f + change + (b - self.start.b))
