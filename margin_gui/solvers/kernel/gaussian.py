"""The RBF kernel K(x, x′) = exp(−γ‖x − x′‖²), evaluated in tiles that fit the processor's cache."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.blocks import slices

_TILE = 1 << 16  # entries
_TILE_CENTRES = 16
_TILES_A_STEP = 64
_GRID_TILE = 1 << 17
_UNDERFLOW = 300.0  # exp and products turn slow as they near the smallest float


@dataclass(frozen=True)
class Gaussian:
    """Where all the points are close, K is almost 1 and its digits are in K − 1. Then `lowered` works with that.

    It changes no sum Σ aᵢK(xᵢ, x), because Σ aᵢ = 0.
    """

    gamma: float
    lowered: bool = False
    negligible: float = 1e-18  # lost in rounding beside 1

    @cached_property
    def reach(self) -> float:
        """The distance beyond which an entry counts as 0."""
        return math.inf if self.lowered else math.sqrt(-math.log(self.negligible) / self.gamma)

    def matrix(self, A: Floats, B: Floats) -> Floats:
        """(len(A), len(B)), for points with any number of coordinates."""
        return self._entries(_minuends(A), _subtrahends(B))

    def similarities(self, X: Floats, point: Floats) -> Floats:
        """K itself, to be shown: never lowered, and without the floor that keeps `matrix` quick."""
        return np.exp(-self.gamma * np.square(X - point).sum(axis=1))

    def within_reach(self, X: Floats, others: Floats) -> slice:
        """The rows of X that `others` can reach. Both are sorted by their first coordinate."""
        return slice(
            int(X[:, 0].searchsorted(others[0, 0] - self.reach, "left")),
            int(X[:, 0].searchsorted(others[-1, 0] + self.reach, "right")),
        )

    def sums(self, centres: Floats, weights: Floats, X: Floats) -> Steps[Floats]:
        """Σ weightᵢ K(centreᵢ, x) for each x. Both sets are sorted by their first coordinate."""
        used = weights.nonzero()[0]
        centres, weights, total = centres[used], weights[used], np.zeros(len(X))
        left, right = _minuends(centres), _subtrahends(X)
        for count, (columns, rows) in enumerate(self._tiles(centres, X)):
            total[rows] += weights[columns] @ self._entries(left[:, columns], right[:, :, rows])
            if count % _TILES_A_STEP == 0:
                yield None
        return total

    def grid_sums(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same on a grid. K(c, x) = K(c₁, x₁) K(c₂, x₂), so the whole grid is one matrix product."""
        total = np.zeros((len(ys), len(xs)))
        for part in slices(0, len(centres), max(_GRID_TILE // max(len(xs), len(ys), 1), 64)):
            across = self.matrix(centres[part, :1], xs[:, None])
            up = self.matrix(centres[part, 1:], ys[:, None])
            total += (up.T * weights[part]) @ across
            if self.lowered:  # (1 + u)(1 + v) − 1 = uv + u + v
                total += np.add.outer(weights[part] @ up, weights[part] @ across)
        return total

    def _entries(self, minuends: Floats, subtrahends: Floats) -> Floats:
        # Differences, not ‖a‖² + ‖b‖² − 2a·b, which loses every digit far from the origin. As the matrix product
        # (a, 1)·(1, −b) they are just as exact as by subtraction, and several times quicker.
        squares = minuends @ subtrahends
        np.square(squares, out=squares)
        exponent: Floats = squares[0]
        for axis in range(1, len(squares)):
            exponent += squares[axis]
        exponent *= -self.gamma
        if self.lowered:
            return np.expm1(exponent, out=exponent)
        return np.exp(exponent.clip(-_UNDERFLOW, 0.0, out=exponent), out=exponent)

    def _tiles(self, centres: Floats, X: Floats) -> Iterator[tuple[slice, slice]]:
        for columns in slices(0, len(centres), max(_TILE_CENTRES, _TILE // max(len(X), 1))):
            near = self.within_reach(X, centres[columns])
            for rows in slices(near.start, near.stop, _TILE // (columns.stop - columns.start)):
                yield columns, rows


def _minuends(A: Floats) -> Floats:
    """(axes, len(A), 2): for each coordinate a, the row (a, 1)."""
    pairs = np.empty((A.shape[1], len(A), 2))
    pairs[:, :, 0], pairs[:, :, 1] = A.T, 1
    return pairs


def _subtrahends(B: Floats) -> Floats:
    """(axes, 2, len(B)): for each coordinate b, the column (1, −b)."""
    pairs = np.empty((B.shape[1], 2, len(B)))
    pairs[:, 0], pairs[:, 1] = 1, -B.T
    return pairs
