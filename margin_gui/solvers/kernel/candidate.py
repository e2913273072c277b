"""The RBF dual, and a trial answer to it with what the optimality conditions say of each point."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.gaussian import Gaussian
from margin_gui.solvers.kernel.lattice import Lattice, break_even
from margin_gui.solvers.kernel.proximal import Dual, lowest_epsilon


@dataclass(frozen=True, eq=False)
class Problem:
    kernel: Gaussian
    X: Floats  # sorted by the first coordinate
    dual: Dual
    scale: float  # no entry of K is larger

    def rounding(self, total_weight: float, b: float) -> float:
        """The error that floating point leaves in Σ weightᵢ Kᵢ + b."""
        return 2 * EPSILON * (self.scale * total_weight + abs(b) + 1)

    def quick_sums(self, weights: Floats) -> Steps[Floats]:
        """K times `weights`, by the lattice where that is quicker."""
        if np.count_nonzero(weights) > self._break_even:
            return self._lattice.sums(weights)
        return (yield from self.kernel.sums(self.X, weights, self.X))

    @cached_property
    def _break_even(self) -> float:
        return break_even(self.kernel, self.X)

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice.of(self.kernel.gamma, self.X)


class Trial:
    """f = Σ weightᵢ K(xᵢ, x) + b. On the way to the optimum, a few weights may stray beyond the bounds of a."""

    def __init__(self, problem: Problem, weights: Floats, scores: Floats, b: float) -> None:
        self.problem, self.weights, self.scores, self.b = problem, weights, scores, b
        dual = problem.dual
        self.a, self.f = dual.clip(weights), scores + b
        self.free, self.strays = dual.is_free(weights), self.a != weights

        alpha = np.abs(self.a)
        self.total_alpha = float(alpha.sum())
        self.largest_alpha = float(alpha.max()) or min(float((dual.high - dual.low).min()), 1 / problem.scale)
        self.rounding = problem.rounding(self.total_alpha, b)

        self.violations = dual.violations(self.a, self.f)
        self.worst = float(self.violations.max())
        self.violators = ((self.violations > 4 * self.rounding) & ~self.free).nonzero()[0]
        self.misplaced = len(self.violators) + int(np.count_nonzero(self.strays))  # these must change sides
        self.free_count = int(np.count_nonzero(self.free))
        self.bound_count = int(np.count_nonzero(self.a)) - self.free_count

    @property
    def lowest_epsilon(self) -> float:
        return lowest_epsilon(self.rounding, self.largest_alpha)

    @property
    def is_nearly_exact(self) -> bool:
        return self.worst < 100 * self.rounding

    @property
    def is_optimal(self) -> bool:
        is_balanced = abs(self.weights.sum()) <= 4 * EPSILON * self.total_alpha
        return not self.misplaced and self.worst <= 2 * self.rounding and is_balanced

    def moved(self, rows: Rows, weights: Floats, b: float) -> Steps[Trial]:
        """With new weights for `rows`. Only the change is summed."""
        all_weights = self.weights.copy()
        all_weights[rows] = weights
        change = yield from self.problem.quick_sums(all_weights - self.weights)
        return Trial(self.problem, all_weights, self.scores + change, b)

    def settled(self, rows: Rows, weights: Floats, b: float) -> Steps[Trial]:
        """Like `moved`, but fit to be the answer: it is summed afresh, and trusts nothing kept along the way."""
        problem, a = self.problem, self.a.copy()
        a[rows] = weights
        a = problem.dual.snapped(a, self.rounding / problem.scale)
        return Trial(problem, a, (yield from problem.kernel.sums(problem.X, a, problem.X)), b)
