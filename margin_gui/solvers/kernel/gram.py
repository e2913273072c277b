"""The RBF kernel's matrix K: products with it, and linear systems in it. One fit never stores the whole of a large K.

The points come sorted along one axis, so those within the kernel's reach of one another are near the diagonal.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows
from margin_gui.core.steps import Steps

_TILE = 1 << 16  # entries that fit the processor's cache
_UNDERFLOW = 300.0  # exp and products turn slow as they near the smallest float
_MOST_INVERTED, _MOST_ELIMINATED = 110, 200  # points for which a system is quicker solved whole than by its band
_BLOCK = 48
_POINTS_PER_PATCH = 10  # a patch, a square of the kernel's width, adds about 3 to the rank
_LEFT_OUT = 0.1  # the most that a low rank may leave out of K, as a share of the shifts
_SHORT_ROW = 400  # entries of a table's row that are quicker copied whole than in part
_MAX_ENTRIES = 40_000_000  # 320 MB
_DROPPED = 1e-2  # entries below this share of the shifts hardly turn a step, and a band is narrower without them
_LEAST_LEFT_OUT = 1e-11  # for each point; below it Woodbury's identity has too few digits
_HUGE = 1e60  # beside any inverse that has a digit left
_WELL_CONDITIONED = 1e-4  # the least pivot at which multiplying by an inverse is as good as solving

Division: TypeAlias = Callable[[Floats], Floats]
Solver: TypeAlias = Callable[[Floats, float], tuple[Floats, float]]


def blocks(start: int, stop: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, stop)) for first in range(start, stop, size)]


@dataclass(frozen=True)
class Gram:
    """Where all the points are close, K is almost 1 and its digits are in K − 1. Then the matrix is `lowered` to that.

    Only b notices: it takes in Σ aᵢ.
    """

    gamma: float
    axis: int = 0  # along which the points are sorted
    scale: float = 1.0  # no entry is larger
    negligible: float = 1e-18  # lost in rounding beside 1

    @property
    def lowered(self) -> bool:
        return self.scale < 1

    @cached_property
    def reach(self) -> float:
        """The distance beyond which an entry counts as 0."""
        return math.inf if self.lowered else math.sqrt(-math.log(self.negligible) / self.gamma)

    def rounding(self, total_weight: float, b: float) -> float:
        """The error that floating point leaves in Σ weightᵢ Kᵢ + b."""
        return 2 * EPSILON * (self.scale * total_weight + abs(b) + 1)

    def exponents(self, A: Floats, B: Floats) -> Floats:
        """−γ‖a − b‖² by differences, because ‖a‖² + ‖b‖² − 2a·b loses every digit far from the origin."""
        # As the matrix product (a, 1)·(1, −b) they are just as exact as by subtraction, and several times quicker.
        left, right = np.ones((A.shape[1], len(A), 2)), np.ones((B.shape[1], 2, len(B)))
        left[:, :, 0], right[:, 1] = A.T, -B.T
        squares = left @ right
        total, *others = np.square(squares, out=squares)
        for other in others:
            total += other
        return np.multiply(total, -self.gamma, out=total)

    def matrix(self, A: Floats, B: Floats) -> Floats:
        exponents = self.exponents(A, B)
        exponents.clip(-_UNDERFLOW, 0.0, out=exponents)
        return np.expm1(exponents, out=exponents) if self.lowered else np.exp(exponents, out=exponents)

    def within_reach(self, X: Floats, others: Floats) -> tuple[int, int]:
        """The first row of X that `others` can reach, and the first beyond them."""
        along, low, high = X[:, self.axis], others[0, self.axis] - self.reach, others[-1, self.axis] + self.reach
        return int(along.searchsorted(low, "left")), int(along.searchsorted(high, "right"))

    def sums(self, centres: Floats, weights: Floats, X: Floats) -> Steps[Floats]:
        """Σ weightᵢ K(centreᵢ, x) for each x."""
        used = weights.nonzero()[0]
        centres, weights, total = centres.take(used, axis=0), weights[used], np.zeros(len(X))
        for some in blocks(0, len(used), max(16, _TILE // max(len(X), 1))):
            for rows in blocks(*self.within_reach(X, centres[some]), _TILE // (some.stop - some.start)):
                total[rows] += weights[some] @ self.matrix(centres[some], X[rows])
            yield None
        return total

    def solver(self, X: Floats, shifts: Floats | float, once: bool) -> Steps[Solver]:
        """Takes scores and a total to the a and b with (K + diag(shifts)) a + b = scores and Σ a = total.

        An inverse is the quickest for many scores, and elimination the most exact for those that come `once`.
        """
        if len(X) > (_MOST_ELIMINATED if once else _MOST_INVERTED):
            shifts = np.full(len(X), shifts)
            if solver := (yield from _low_rank_solver(self, X, shifts)):
                return solver
            if not self.lowered:  # K − 1 has no Cholesky factor
                negligible = max(self.negligible, _DROPPED * min(float(shifts.min()), 1.0))
                return (yield from _band_solver(replace(self, negligible=negligible), X, shifts))
        if len(X) ** 2 > _MAX_ENTRIES:
            raise MemoryError
        bordered = np.empty((len(X) + 1, len(X) + 1))
        bordered[:-1, :-1], bordered[-1], bordered[:, -1], bordered[-1, -1] = self.matrix(X, X), 1.0, 1.0, 0.0
        bordered.ravel()[: -1 : len(X) + 2] += shifts
        yield None
        if once:
            return partial(_eliminate, bordered)
        return Inverse(np.linalg.inv(bordered))


def _eliminate(bordered: Floats, scores: Floats, total: float) -> tuple[Floats, float]:
    answer = np.linalg.solve(bordered, np.concatenate((scores, (total,))))
    return answer[:-1], float(answer[-1])


@dataclass(frozen=True, eq=False)
class Inverse:
    """A `Solver` that is written out. Its last row gives b, and its last column takes the total."""

    matrix: Floats

    def __call__(self, scores: Floats, total: float) -> tuple[Floats, float]:
        answer = self.matrix.dot(np.concatenate((scores, (total,))))
        return answer[:-1], float(answer[-1])


@dataclass(frozen=True)
class _Tabulated(Gram):
    """Looks its values up. A point has a third coordinate, which is its row in the table."""

    table: Floats = field(kw_only=True, compare=False)
    points: Floats = field(kw_only=True, compare=False)  # one for each row

    def matrix(self, A: Floats, B: Floats) -> Floats:
        rows, columns = A[:, 2].astype(np.intp), B[:, 2].astype(np.intp)
        if len(self.table) <= _SHORT_ROW or not len(columns):
            return self.table.take(rows, axis=0).take(columns, axis=1)
        return self.table[rows, columns[0] : columns[-1] + 1].take(columns - columns[0], axis=1)

    def sums(self, centres: Floats, weights: Floats, X: Floats) -> Steps[Floats]:
        size = len(self.table)
        if size <= _SHORT_ROW:
            is_whole = len(centres) == size
            total = self.table.dot(weights if is_whole else np.bincount(centres[:, 2].astype(np.intp), weights, size))
        else:
            used, total = weights.nonzero()[0], np.zeros(size)
            centres, weights = centres.take(used, axis=0), weights[used]
            rows = centres[:, 2].astype(np.intp)
            for some in blocks(0, len(rows), _TILE // size + 1):
                near = slice(*self.within_reach(self.points, centres[some]))
                total[near] += weights[some].dot(self.table[rows[some], near])
            yield None
        return total if len(X) == size else total.take(X[:, 2].astype(np.intp))


class Layout(NamedTuple):
    """Some points in the order that their `Gram` needs."""

    gram: Gram
    order: Rows
    X: Floats

    @staticmethod
    def of(X: Floats, gamma: float) -> Layout:
        ordered = np.sort(X.T)
        diameter_squared = float(np.square(ordered[:, -1] - ordered[:, 0]).sum())
        gram = Gram(gamma, scale=min(max(gamma * diameter_squared, 1e-200), 1.0))
        # The axis along which fewer pairs are within reach gives the narrower band.
        pairs = [along.searchsorted(along + gram.reach, "right").sum() for along in ordered]
        axis = int(pairs[1] < pairs[0])
        order = X[:, axis].argsort()
        return Layout(Gram(gamma, axis, gram.scale), order, X.T.take(order, axis=1).T)

    def tabulated(self) -> Steps[Layout]:
        """With a `Gram` that holds the whole of K, and the points as it takes them."""
        gram, order, X = self
        table = np.zeros((len(X), len(X)))
        for rows in blocks(0, len(X), _BLOCK * 2):
            near = slice(rows.start, gram.within_reach(X, X[rows])[1])
            table[rows, near] = values = gram.matrix(X[rows], X[near])
            table[rows.stop : near.stop, rows] = values[:, len(values) :].T
            yield None
        X = np.array([*X.T, np.arange(len(X))]).T.copy()
        return Layout(_Tabulated(gram.gamma, gram.axis, gram.scale, table=table, points=X), order, X)


Tables: TypeAlias = dict[float, tuple[Layout, Layout]]  # for the latest γ alone: as it is, and tabulated


def _band_solver(gram: Gram, X: Floats, shifts: Floats) -> Steps[Solver]:
    """By the Cholesky factor UᵀU. Hundreds of points are free only when the kernel is narrow, and then K is a band.

    LAPACK's own band solver could not be stopped on the way. Raises MemoryError rather than pass the limit.
    """
    spans = [(rows, gram.within_reach(X, X[rows])[1]) for rows in blocks(0, len(X), _BLOCK)]
    if _BLOCK * sum(end - rows.start for rows, end in spans) > _MAX_ENTRIES:
        raise MemoryError
    panels, values = [], np.empty(len(X))
    above: list[Floats] = []  # the earlier rows of U, from this block's first column on
    for rows, end in spans:
        size, strip = rows.stop - rows.start, gram.matrix(X[rows], X[rows.start : end])
        strip.flat[:: end - rows.start + 1] += shifts[rows]
        for earlier in above:
            strip[: earlier.shape[1], : earlier.shape[1]] -= earlier[:, :size].T @ earlier
        forwards, backwards = _divisions_by_factor(strip[:, :size].T)
        right = forwards(strip[:, size:])
        panels.append((values[rows], values[rows.stop : end], right, forwards, backwards))
        above = [*(earlier[:, size:] for earlier in above if earlier.shape[1] > size), right]
        yield None

    def divide(given: Floats) -> Floats:
        values[:] = given
        for own, beyond, right, forwards, _ in panels:
            own[:] = forwards(own)
            beyond -= own.dot(right)
        for own, beyond, right, _, backwards in reversed(panels):
            own[:] = backwards(own - right.dot(beyond))
        return values.copy()

    return _with_total(divide, len(X))


def _divisions_by_factor(A: Floats) -> tuple[Division, Division]:
    """By L and by Lᵀ, where A = LLᵀ.

    numpy cannot invert a triangle as such. But the factor of [[A, I], [I, a huge diagonal]] has L⁻ᵀ below L.
    """
    size = len(A)
    extended = np.zeros((2 * size, 2 * size))
    extended[:size, :size], bottom = A, extended[size:].ravel()
    bottom[:: 2 * size + 1], bottom[size :: 2 * size + 1] = 1.0, _HUGE
    factor = np.linalg.cholesky(extended)
    lower, inverse = factor[:size, :size], factor[size:, :size].copy()
    if lower.diagonal().min() >= _WELL_CONDITIONED:
        return partial(np.matmul, inverse.T), inverse.dot
    return partial(np.linalg.solve, lower), partial(np.linalg.solve, lower.T)


def _low_rank(gram: Gram, X: Floats, most: int, allowed: float) -> Steps[Floats | None]:
    """Rows U with UᵀU close to K, by Cholesky's method with the largest pivot first. None if `most` are too few.

    The diagonal of what is left out, which bounds the rest of it, adds up to `allowed` at most.
    """
    U, left = np.empty((most, len(X))), np.ones(len(X))
    for rank in range(most):
        if left.sum() <= allowed:
            return U[:rank]
        pivot = int(left.argmax())
        row = gram.matrix(X[pivot : pivot + 1], X)[0] + gram.lowered - U[:rank, pivot].dot(U[:rank])
        U[rank] = row = row / math.sqrt(left[pivot])
        left -= row * row
        yield None
    return None


def _low_rank_solver(gram: Gram, X: Floats, shifts: Floats) -> Steps[Solver | None]:
    """Where the kernel is wide, K is close to UᵀU for a few rows U, and Woodbury's identity needs only those."""
    patches = float(math.prod(1 + np.ptp(along) * math.sqrt(gram.gamma) for along in X.T[:2]))
    allowed = _LEFT_OUT * float(shifts.min())
    if _POINTS_PER_PATCH * patches > len(X) or allowed < _LEAST_LEFT_OUT * len(X):
        return None
    U = yield from _low_rank(gram, X, min(len(X) // 3, _MAX_ENTRIES // 2 // len(X)), allowed)
    if U is None:
        return None
    scaled = U / shifts
    W = np.linalg.inv(np.linalg.cholesky(np.eye(len(U)) + scaled @ U.T)) @ scaled
    return _with_total(lambda values: values / shifts - W.dot(values).dot(W), len(X), gram.lowered)


def _with_total(divide: Division, count: int, lowered: bool = False) -> Solver:
    """From a division by K + diag(shifts)."""
    for_ones = divide(np.ones(count))
    sum_for_ones = float(for_ones.sum())

    def solve(scores: Floats, total: float) -> tuple[Floats, float]:
        b = (float(for_ones.dot(scores)) - total) / sum_for_ones
        a = divide(scores - b)
        missing = (total - float(a.sum())) / sum_for_ones  # by rounding
        return a + missing * for_ones, b - missing + lowered * total

    return solve
