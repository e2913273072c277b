"""The dual for the RBF kernel, solved on a working set of points at a time.

Most aᵢ end at a bound, and need no equations. So each pass takes the free points and a batch of those that break the
KKT conditions, solves the dual for them with the rest held still, and then scores every point again. The first passes
only guess, by ADMM. The proximal method takes over once every point is on its right side, or the guesses stall.
"""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel import admm
from margin_gui.solvers.kernel.gram import Gram
from margin_gui.solvers.kernel.proximal import Dual, Iterate, lowest_epsilon, minimise
from margin_gui.solvers.kernel.solution import WORST_ROUNDING

_PATIENCE = 6  # guesses in a row that may set no record
_NEARLY_SORTED = 25  # misplaced points, after a guess, that the next is likely to put right
_MAX_PASSES = 3000
_MAX_FINISHES = 30  # passes that go to full precision
_ONLY_NOISE = 1e-10  # a violation that a finish does not lessen is left, if it is below this
_CELL = 0.6  # in units of the kernel's width, 1/√γ
_GROWTH = 0.15  # a batch grows by this for each support vector so far
FEW = 200  # points for which even one fit is quicker with the whole of K, and a start worked out from it
_LIKELY = 24  # points of each class
_MOST_FREED = 2000  # shrinking a start takes each of its points off its bound, and so into the next pass's equations
_MOST_BOUND = 1500  # of those at the bound only so many count, or a pass's equations would cost more than they save


def solve(gram: Gram, X: Floats, dual: Dual, start: Floats) -> Steps[Trial]:
    """`start` is any guess at a. The caller checks the answer."""
    chooser = Chooser(X, math.sqrt(gram.gamma) / _CELL, dual)
    start = dual.snapped(dual.feasible(start), math.inf)
    scores = yield from gram.sums(X, start, X)
    share = _best_share(dual, start, scores)
    start, scores = share * start, share * scores
    trial = Trial(gram, X, dual, start, _first_b(dual, start, scores), scores)
    if trial.is_optimal:
        return trial
    records, idle, caution, is_last = trial.marks, 0, 1.0, False
    while idle < _PATIENCE and not (trial.is_nearly_exact or trial.is_sorted_out):
        subproblem = Subproblem(trial, chooser.working_set(trial, batch=20 if len(X) <= FEW else 30))
        guess = yield from subproblem.applied(*(yield from subproblem.guess(caution, is_last)), afresh=is_last)
        if is_last and guess.is_optimal and guess.rounding <= WORST_ROUNDING:
            return guess
        if guess.rounding > WORST_ROUNDING:  # a guess may overshoot, so it is no proof that the digits run out
            break
        best = tuple(map(min, records, guess.marks))
        idle, caution = (idle + 1, 4 * caution) if best == records else (0, max(caution / 2, 1.0))
        trial, records = guess, best
        # An answer needs its scores summed afresh, which is too costly to risk for many points.
        is_last = len(X) <= FEW and caution == 1 and trial.misplaced <= _NEARLY_SORTED

    finishes = 0
    for _ in range(_MAX_PASSES):
        before, rows = trial, chooser.working_set(trial, batch=150)
        is_finish = len(rows) == len(X) or trial.is_nearly_exact or not trial.misplaced
        subproblem = Subproblem(trial, rows)
        # ε·α, the hinge's rounded corner, starts within the worst violation. Only a finish goes on far below that.
        epsilon = 0.0 if trial.is_sorted_out else 0.2 * min(trial.worst, 1.0) / trial.largest_alpha
        a, b = yield from subproblem.minimise(epsilon, tolerance=0.0 if is_finish else 0.4 * trial.worst)
        trial = yield from subproblem.applied(a, b, afresh=is_finish)
        finishes += is_finish
        # A second finish clears away the rounding that the passes have piled up. More would find nothing new.
        is_stuck = finishes > 1 and (not trial.misplaced or before.worst / 2 < trial.worst < _ONLY_NOISE)
        is_done = is_finish and (trial.is_optimal or is_stuck or finishes == _MAX_FINISHES)
        if is_done or trial.rounding > WORST_ROUNDING:
            break
    return trial


def likely_start(gram: Gram, X: Floats, dual: Dual) -> Steps[Floats]:
    """Equal α for the points where their own class least outweighs the other. It takes a product with all of K."""
    signs = np.where(dual.high > 0, 1.0, -1.0)
    order = (signs * (yield from gram.sums(X, signs, X))).argsort()
    rising, falling = order[signs[order] > 0], order[signs[order] < 0]
    count, start = min(len(rising), len(falling), _LIKELY), np.zeros(len(X))
    start[rising[:count]], start[falling[:count]] = 1.0, -1.0
    return start * min(dual.narrowest, 1 / gram.scale)


def _best_share(dual: Dual, start: Floats, scores: Floats) -> float:
    """A start may overshoot, as one scaled up from a smaller C does. The dual is least at this share of it."""
    gain, curvature = float(dual.y.dot(start)), float(scores.dot(start))
    can_shrink = not dual.total and np.count_nonzero(start) <= _MOST_FREED and dual.low.max() <= 0 <= dual.high.min()
    return gain / curvature if can_shrink and 0 < gain < 0.99 * curvature else 1.0


def _first_b(dual: Dual, a: Floats, scores: Floats) -> float:
    """What suits the free points on average. With none, the middle of what the others ask for."""
    misses, free = dual.y - scores, dual.is_free(a)
    if count := np.count_nonzero(free):
        return float(misses.dot(free) / count)
    asked = misses[a < dual.high], misses[a > dual.low]
    return float(asked[0].max() + asked[1].min()) / 2 if all(map(len, asked)) else 0.0


class Trial:
    """f = K·weights + b, and what the KKT conditions say of it. A guess may leave some weights astray of the bounds."""

    def __init__(self, gram: Gram, X: Floats, dual: Dual, weights: Floats, b: float, scores: Floats) -> None:
        self.gram, self.X, self.dual, self.weights, self.b, self.scores = gram, X, dual, weights, b, scores
        self.a, self.f = dual.clip(weights), scores + b
        self.free, self.astray = dual.is_free(weights), self.a != weights
        self.free_count = int(np.count_nonzero(self.free))
        self.bound_count = int(np.count_nonzero(self.a)) - self.free_count
        alpha = np.abs(self.a)
        self.total_alpha = float(alpha.sum())
        self.largest_alpha = float(alpha.max()) or min(dual.narrowest, 1 / gram.scale)
        self.rounding = gram.rounding(self.total_alpha, b)

        self.violations = dual.violations(self.a, self.f)
        self.worst = float(self.violations.max())
        self.violators = ((self.violations > 4 * self.rounding) & ~self.free).nonzero()[0]
        self.misplaced = len(self.violators) + int(np.count_nonzero(self.astray))  # these must change sides
        # Three signs of progress, the lower the better. As whole numbers they can set only so many records.
        self.marks: tuple[int, ...] = (
            math.frexp(self.worst / self.largest_alpha)[1],
            self.misplaced,
            -self.bound_count,
        )
        is_close = self.worst < min(1e-2, 0.1 * gram.scale * self.largest_alpha)  # at a small C, f hardly varies
        self.is_sorted_out = self.free_count > 0 and not self.misplaced and is_close
        self.is_nearly_exact = self.worst < 100 * self.rounding
        is_exact = not self.misplaced and self.worst <= 2 * self.rounding
        self.is_optimal = is_exact and dual.is_balanced(weights, 4 * EPSILON)


class Chooser:
    """The very worst violators are neighbours, and would all say the same. So a batch is spread over square cells."""

    def __init__(self, X: Floats, density: float, dual: Dual) -> None:
        """`density` is the number of cells to a unit of length."""
        self._X, self._density, self._dual = X[:, :2], density, dual

    @cached_property
    def _random(self) -> np.random.Generator:
        return np.random.default_rng(0)

    @cached_property
    def _cells(self) -> Rows:
        across, up = np.floor((self._X - self._X.min(axis=0)) * self._density).T
        names = 2 * (up + across * (up.max() + 1)) + (self._dual.high > 0)
        return np.sort(names).searchsorted(names)

    def working_set(self, trial: Trial, batch: int) -> Rows:
        """The points that are free or astray, a batch of the violators, and a few others that are nearly so."""
        chosen, others = trial.violators, batch // 4
        batch += int(_GROWTH * (trial.free_count + min(trial.bound_count, _MOST_BOUND)))
        if len(self._X) <= FEW:  # so few have few neighbours, and the worst will do
            merits = trial.violations.copy()
            merits[kept := (trial.free | trial.astray).nonzero()[0]] = math.inf
            left_out = max(len(merits) - len(kept) - min(len(chosen), batch) - others, 0)
            return (merits >= np.partition(merits, left_out)[left_out]).nonzero()[0]
        if len(chosen) > batch:  # the worst of each cell, and others drawn with odds by their violation
            cells, draws = self._cells[chosen], self._random.standard_exponential(len(chosen))
            merits, best = trial.violations[chosen] * (1 + 1e-3 * draws), np.zeros(len(self._cells))
            np.maximum.at(best, cells, merits)
            leads = (merits == best[cells]) & (merits > 0.03 * merits.max())
            count = max(batch, int(np.count_nonzero(leads)))
            chosen = chosen[np.where(leads, 0.0, draws / merits).argpartition(count - 1)[:count]]
        distances = np.abs(trial.violations)
        distances[trial.free | trial.astray] = distances[chosen] = -1.0
        count = min(int(np.count_nonzero(distances < 0)) + others, len(distances))
        return np.sort(distances.argpartition(count - 1)[:count])


class Subproblem:
    """The dual on one working set, as a `Space` for the proximal method. w is held as Σ weightᵢ φ(xᵢ)."""

    def __init__(self, trial: Trial, rows: Rows) -> None:
        self._trial, self._rows, self._gram, self._X = trial, rows, trial.gram, trial.X.take(rows, axis=0)
        self._start = Iterate(trial.weights[rows], trial.b, trial.f[rows])
        self._dual = trial.dual.part(rows, trial.dual.total + float(self._start.weights.sum() - trial.weights.sum()))
        self._lowest_epsilon = lowest_epsilon(trial.rounding, trial.largest_alpha)

    def guess(self, caution: float, is_last: bool) -> Steps[tuple[Floats, float]]:
        """Weights and b by ADMM. A `caution` above 1 stiffens its springs. A last guess aims at the exact answer."""
        trial, dual = self._trial, self._dual
        a = trial.a[self._rows]
        room = np.minimum(a - dual.low, dual.high - a)
        typical_room = float(room.sum()) / trial.free_count if trial.free_count else trial.largest_alpha
        # The worst violation should be about enough to carry a typical free point to its bound.
        stiffness = caution * max(0.7 * trial.worst / typical_room, 1e-11 * self._gram.scale)
        springs = stiffness / (1 + 3 / typical_room * room)  # a point far from its bounds is likely to stay free
        solve = yield from self._gram.solver(self._X, springs, once=False)
        now, unclipped = yield from admm.take_turns(solve, springs, dual, self._start)
        a = dual.clip(unclipped)
        if not len(free := (a == unclipped).nonzero()[0]):
            return dual.feasible(a), now.b  # a later working set may have no room to mend Σ a
        # The turns find the sides long before they reach the bounds. One Newton step goes the rest of the way.
        epsilon = max(0.0 if is_last else stiffness / 50, self._lowest_epsilon)
        return (yield from self._step(now, a, free, epsilon, dual.y - now.f))

    def minimise(self, epsilon: float, tolerance: float) -> Steps[tuple[Floats, float]]:
        trial, now, epsilon = self._trial, self._start, max(epsilon, self._lowest_epsilon)
        anchor, loose = trial.a[self._rows], (trial.free | (trial.violations > 0))[self._rows].nonzero()[0]
        if len(loose):  # Else the violators would start clipped, and come free only a few at a time.
            weights, b = yield from self._step(now, anchor, loose, epsilon, self._dual.y - now.f)
            if trial.is_sorted_out and not trial.is_nearly_exact and self._dual.is_free(weights)[loose].all():
                return weights, b  # That one step has put every free point on its margin.
            now = yield from self._scored(weights, b)
        now, a = yield from minimise(self, self._dual, now, anchor, epsilon, tolerance)
        return a, now.b

    def applied(self, weights: Floats, b: float, afresh: bool = False) -> Steps[Trial]:
        """The next trial. Only the change is summed, unless it is to be an answer, which trusts no earlier sum."""
        gram, X, dual, before = self._gram, self._trial.X, self._trial.dual, self._trial.weights
        after = before.copy()
        after[self._rows] = weights
        if afresh:
            after = dual.snapped(after, self._trial.rounding / gram.scale)
            return Trial(gram, X, dual, after, b, (yield from gram.sums(X, after, X)))
        return Trial(gram, X, dual, after, b, self._trial.scores + (yield from gram.sums(X, after - before, X)))

    def newton(self, now: Iterate, a: Floats, free: Rows, epsilon: float) -> Steps[tuple[Iterate, Floats, float]]:
        weights, b = yield from self._step(now, a, free, epsilon, epsilon * (a - now.weights))
        target = yield from self._scored(weights, b)
        return target, weights, max(float((weights - now.weights) @ (target.f - now.f)), 0.0)

    def rounding(self, iterate: Iterate) -> float:
        growth = float(np.abs(iterate.weights).sum() - np.abs(self._start.weights).sum())
        return self._gram.rounding(self._trial.total_alpha + max(growth, 0.0), iterate.b)

    def is_stationary(self, iterate: Iterate, a: Floats) -> bool:
        return self._gram.scale * float(np.abs(iterate.weights - a).sum()) <= self.rounding(iterate)

    def is_hopeless(self, iterate: Iterate, a: Floats) -> bool:
        return self.rounding(iterate) > WORST_ROUNDING

    def _scored(self, weights: Floats, b: float) -> Steps[Iterate]:
        change = yield from self._gram.sums(self._X, weights - self._start.weights, self._X)
        return Iterate(weights, b, self._start.f + change + (b - self._start.b))

    def _step(self, now: Iterate, a: Floats, free: Rows, epsilon: float, misses: Floats) -> Steps[tuple[Floats, float]]:
        """The weights and b that move the free points' scores by `misses`, while the others go to `a`.

        Only the change is solved for, which keeps errors small. ε holds that change back.
        """
        weights, X = a.copy(), self._X.take(free, axis=0)
        weights[free] = held = now.weights[free]
        wanted = misses[free] - (yield from self._gram.sums(self._X, weights - now.weights, X))
        solve = yield from self._gram.solver(X, epsilon, once=True)
        change, shift = solve(wanted, self._dual.total - weights.sum())
        weights[free] = held + change
        return weights, now.b + shift
