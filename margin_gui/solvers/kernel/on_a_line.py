"""Regression with the RBF kernel. Its points lie on a line, where some tens of features give K to within rounding.

With u = √γ x, e^−(u − v)² = (2/√π) ∫ e^−2(u − t)² e^−2(v − t)² dt. A sum over evenly spaced t gives that integral to
the last digit, so the features are bumps at those t. Then no sum runs over pairs of points.
"""

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel import smoothing
from margin_gui.solvers.kernel.gram import Gram, blocks
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.rbf import RBF
from margin_gui.solvers.kernel.solution import Answer, KernelClassifier, Solution, checked

_SPANS = (1, 40)  # of u. Below, K's digits are in K − 1. Above, a band is quicker
_EXACT = 39.0  # a sum is right to e^−39
_GUESSED = 1e-3  # the error that the guess's coarser features may leave in f
_ROUNDING = 4e-15  # of each entry of K, by the exact features
_WORST_ROUNDING = 1e-8
_FLAT = 1e-6  # a violation at a = 0 that is too slight to steer by
_RUN = 7  # bumps
_OUT_OF_REACH = 20.0  # a bump has fallen to e^−400
_MAX_PIVOTS, _MOST_FREE = 200, 200


class Features:
    """Bumps at evenly spaced t, for points from `left` to `right`. Their products give K to within e^−digits."""

    def __init__(self, gamma: float, left: float, right: float, digits: float) -> None:
        overhang = math.sqrt(digits / 2)
        spacing = math.pi / 2 / overhang
        self._scale, self._middle = math.sqrt(2 * gamma), (left + right) / 2
        self._height = math.sqrt(spacing * math.sqrt(2 / math.pi))
        end = self._scale * (right - left) / 2 + overhang
        self._t = np.arange(-end, end + spacing / 2, spacing)

    def __call__(self, xs: Floats) -> Floats:
        """(features, len(xs))"""
        return self._height * Gram(1.0).matrix(self._t[:, None], self._scale * (xs[:, None] - self._middle))

    def weighted_sum(self, w: Floats, xs: Floats) -> Floats:
        """w·φ(x) with few exponentials: the bumps at t + s, for a run of small s, share the factor e^−(u − t)²."""
        t, s = self._t[::_RUN, None], self._t[:_RUN] - self._t[0]
        u = (self._scale * (xs - self._middle)).clip(self._t[0] - _OUT_OF_REACH, self._t[-1] + _OUT_OF_REACH)
        runs = np.concatenate([self._height * w, np.zeros(-len(w) % _RUN)]).reshape(-1, _RUN)
        within_runs = (runs * np.exp(-s * (2 * t + s))).dot(np.exp(2 * s[:, None] * u))
        total: Floats = (np.exp(-np.square(u - t)) * within_runs).sum(axis=0)
        return total


@dataclass(frozen=True, eq=False)
class FeatureSum(KernelClassifier):
    """f = w·φ(x₁) + b, on the line alone."""

    features: Features

    @np.errstate(over="ignore")
    def _scores(self, X: Floats) -> Floats:
        f = np.full(len(X), self.intercept)
        for rows in blocks(0, len(X), 1024):
            f[rows] += self.features.weighted_sum(self.weights, X[rows, 0])
        return f

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.tile(self._scores(xs[:, None]), (len(ys), 1))


def solve(kernel: RBF, X: Floats, dual: Dual) -> Steps[Answer | None]:
    """X holds the points twice, each time sorted along x₁. None if this way cannot be shown to be exact."""
    count = len(X) // 2
    xs, total_cost = X[:count, 0], float(dual.high.sum())
    if not _SPANS[0] <= math.sqrt(kernel.gamma) * (xs[-1] - xs[0]) <= _SPANS[1] or math.isinf(total_cost):
        return None
    if dual.y[:count].max() <= dual.y[count:].min() + _FLAT:
        return None  # a is 0 or nearly, as in a tube that holds every point, and the sums are short
    digits = min(math.log(max(total_cost, 1) / _GUESSED), _EXACT)
    coarse, exact = (Features(kernel.gamma, xs[0], xs[-1], each) for each in (digits, _EXACT))
    try:
        found = yield from _pivot(exact(xs), dual, (yield from smoothing.guess(coarse(xs), dual)))
    except np.linalg.LinAlgError:
        return None
    if found is None or found[2].rounding > _WORST_ROUNDING:
        return None
    w, b, solution = found
    answer = checked(X, dual, solution, FeatureSum(kernel, w, b, exact))
    return answer if answer.optimal else None


def _pivot(U: Floats, dual: Dual, a: Floats) -> Steps[tuple[Floats, float, Solution] | None]:
    """The active-set method. It moves the free points to their edges, and stops short where an aᵢ meets a bound.

    That point is then held. After a whole step, the point that most breaks the KKT conditions is set free.
    """
    count = U.shape[1]
    up, down = a[:count], a[count:]
    is_free, w = dual.is_free(a), U.dot(up + down)
    rounding = _ROUNDING * (float(np.abs(a).sum()) + 1)
    for _ in range(_MAX_PIVOTS):
        free = is_free.nonzero()[0]
        if not 0 < len(free) <= _MOST_FREE:
            return None
        on_edge, old = U.take(free % count, axis=1), a[free]
        bordered, wanted = np.ones((len(free) + 1,) * 2), np.empty(len(free) + 1)
        bordered[:-1, :-1], bordered[-1, -1] = on_edge.T.dot(on_edge), 0
        bordered.ravel()[: -1 : len(free) + 2] += _ROUNDING  # two free points may share a place
        wanted[:-1], wanted[-1] = dual.y[free] - w.dot(on_edge), -a.sum()
        solved = np.linalg.solve(bordered, wanted)
        move, b = solved[:-1], float(solved[-1])
        move += (wanted[-1] - move.sum()) / len(free)  # or rounding could keep a tiny aᵢ off its bound, and pin b
        ahead = np.where(move > 0, dual.high[free], dual.low[free])
        overshoots = np.abs(move) / (np.abs(ahead - old) + 1e-200)
        first = overshoots.argmax()
        a[free] = old + move / max(overshoots[first], 1)
        if is_blocked := overshoots[first] > 1:
            a[free[first]], is_free[free[first]] = ahead[first], False
        w = U.dot(up + down)
        if not is_blocked:
            f = np.concatenate([w.dot(U) + b] * 2)
            violations = dual.violations(a, f)
            if violations[worst := violations.argmax()] <= rounding:
                return w, b, Solution(dual.snapped(a, math.inf), f, math.sqrt(w.dot(w)), rounding)
            is_free[worst] = True
        yield None
    return None
