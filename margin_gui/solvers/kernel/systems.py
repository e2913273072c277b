"""The linear algebra of the RBF kernel, on the points of one working set.

Every step solves (K + diag(shifts)) a + b = scores with Σ a = total. A small system is solved as it stands. Hundreds of
points are free only when the kernel is narrow beside the data, and then K is a band.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel import band
from margin_gui.solvers.kernel.gaussian import Gaussian

# The most points for which it is quicker to store K, to solve once with it, and to invert it, than to use its band.
_MOST_STORED = 400
_MOST_SOLVED = 250
_MOST_INVERTED = 80
_ABOVE_ROUNDING = 1e-6
_DROPPED = 1e-3  # entries below this share of the shifts hardly turn a step, and a band is narrower without them


class Inverse(NamedTuple):
    """The answer to a system for any scores and any total: a = balanced(scores) + total·unit."""

    balanced: Callable[[Floats], Floats]
    unit: Floats
    unit_b: float

    def b(self, scores: Floats, total: float) -> float:
        return float(self.unit @ scores + total * self.unit_b)  # the system is symmetric, so `unit` serves twice


class System:
    """For points that are sorted by their first coordinate."""

    def __init__(self, kernel: Gaussian, X: Floats) -> None:
        self._kernel, self._X = kernel, X

    def product(self, weights: Floats) -> Steps[Floats]:
        """K times `weights`."""
        if len(self._X) <= _MOST_STORED:
            return self._K @ weights
        return (yield from self._kernel.sums(self._X, weights, self._X))

    def inverse(self, shifts: Floats) -> Steps[Inverse]:
        """For many solves with all the points."""
        if len(self._X) > _MOST_INVERTED and self._has_band(float(shifts.min())):
            return (yield from _band_inverse(self._kernel, self._X, shifts))
        inverse = np.linalg.inv(_bordered(self._K, shifts))
        return Inverse(inverse[:-1, :-1].copy().dot, inverse[-1, :-1], inverse[-1, -1])

    def solve(self, free: Rows, shift: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
        """One solve with the free points alone: a, which is 0 for the others, and b."""
        a, scores = np.zeros(len(scores)), scores[free]
        if len(free) > _MOST_SOLVED and self._has_band(shift):
            inverse = yield from _band_inverse(self._kernel, self._X[free], np.full(len(free), shift))
            a[free] = inverse.balanced(scores) + total * inverse.unit
            return a, inverse.b(scores, total)
        answer = np.linalg.solve(_bordered(self._among(free), shift), np.concatenate([scores, [total]]))
        yield None
        a[free] = answer[:-1]
        return a, float(answer[-1])

    def _has_band(self, shift: float) -> bool:
        """K − 1 has no Cholesky factor. K's will do, while the shift dwarfs the digits that only K − 1 keeps."""
        return not self._kernel.lowered or shift >= _ABOVE_ROUNDING

    @cached_property
    def _K(self) -> Floats:
        return self._kernel.matrix(self._X, self._X)

    def _among(self, rows: Rows) -> Floats:
        if len(self._X) <= _MOST_STORED:
            return self._K.take(rows, axis=0).take(rows, axis=1)
        return self._kernel.matrix(self._X[rows], self._X[rows])


def _band_inverse(kernel: Gaussian, X: Floats, shifts: Floats) -> Steps[Inverse]:
    narrower = Gaussian(kernel.gamma, negligible=max(kernel.negligible, _DROPPED * min(float(shifts.min()), 1.0)))
    panels = yield from band.factorise(narrower, X, shifts)
    for_ones = band.solve(panels, np.ones(len(X)))
    unit = for_ones / for_ones.sum()
    unit_b = kernel.lowered - 1 / for_ones.sum()  # b makes up for the 1 that a lowered kernel lacks
    return Inverse(lambda scores: band.solve(panels, scores - unit.dot(scores)), unit, unit_b)


def _bordered(K: Floats, shifts: Floats | float) -> Floats:
    """K + diag(shifts), with a last column for b and a last row for Σ a."""
    size = len(K)
    matrix = np.ones((size + 1, size + 1))
    matrix[:size, :size] = K
    matrix.ravel()[: -1 : size + 2] += shifts
    matrix[size, size] = 0
    return matrix
