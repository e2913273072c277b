"""The linear algebra of a Newton step with the RBF kernel, on the points of one working set.

A step solves (K + εI) a + b = scores with Σ a = total, on the points that are free. A small system is solved as it
stands. Hundreds of points are free only when the kernel is narrow beside the data, and then K is a band.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Protocol

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.models.kernels import band
from margin_gui.models.kernels.gaussian import Gaussian

_DENSE_SIZE = 400
_MOST_CHANGES = 200  # to the free points, before a new factor is the quicker way
_DROPPED = 1e-3  # entries below this share of ε hardly turn a step, and a factor is narrower without them
_STRAY = 1e-2  # the error that a step may have in f, as a share of ε·a


class System(Protocol):
    def product(self, weights: Floats) -> Floats:
        """K times `weights`."""

    def solve(self, free: Rows, epsilon: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
        """a, which is 0 but for the free points, and b."""


def system_of(kernel: Gaussian, X: Floats) -> Steps[System]:
    """For points that are sorted by their first coordinate."""
    if len(X) <= _DENSE_SIZE or kernel.lowered:
        return Dense(kernel.matrix(X, X))
    return Banded(kernel, X, (yield from band.panels_of(kernel, X)))


class Dense:
    def __init__(self, K: Floats) -> None:
        self._K = K

    def product(self, weights: Floats) -> Floats:
        return self._K @ weights

    def solve(self, free: Rows, epsilon: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
        matrix = _bordered(self._K.take(free, axis=0).take(free, axis=1), epsilon)
        answer = np.linalg.solve(matrix, np.concatenate([scores[free], [total]]))
        yield None
        a = np.zeros(len(scores))
        a[free] = answer[:-1]
        return a, float(answer[-1])


class Banded:
    """From one step to the next only a few points change sides, so one factor serves many steps.

    The factor is of the points that were free when it was made, the base. Each change since then is one more unknown:
    the a of a point that has come free, or the force that holds a clipped one at 0. Eliminating the base leaves a
    small system in the changes and b.
    """

    def __init__(self, kernel: Gaussian, X: Floats, panels: list[band.Panel]) -> None:
        self._kernel, self._X, self._panels = kernel, X, panels
        self._in_base = np.zeros(len(X), bool)
        self._factor: band.Cholesky | None = None
        self._couplings: dict[int, Floats] = {}  # for each change, U⁻ᵀ times its column in the base's equations

    def product(self, weights: Floats) -> Floats:
        return band.product(self._panels, weights)

    def solve(self, free: Rows, epsilon: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
        is_free = np.zeros(len(scores), bool)
        is_free[free] = True
        changes = self._couplings.keys() | (is_free != self._in_base).nonzero()[0].tolist()
        if self._factor is None or self._factor.epsilon != epsilon or len(changes) > _MOST_CHANGES:
            self._in_base, self._factor, self._couplings = is_free, None, {}  # None frees its memory for the next
            narrower = replace(self._kernel, negligible=max(self._kernel.negligible, _DROPPED * min(epsilon, 1.0)))
            self._factor = yield from band.Cholesky.of(narrower, self._X[free], epsilon)
        left, joined = (self._in_base & ~is_free).nonzero()[0], (is_free & ~self._in_base).nonzero()[0]
        Z, for_scores = yield from self._eliminated(self._factor, left.tolist(), joined.tolist(), scores)

        matrix, wanted, others = -(Z @ Z.T), -(Z @ for_scores), slice(len(left), None)
        matrix[others, others] += _bordered(self._kernel.matrix(self._X[joined], self._X[joined]), epsilon)
        wanted[others] += np.concatenate([scores[joined], [total]])
        answer = np.linalg.solve(matrix, wanted)

        a = np.zeros(len(scores))
        a[self._in_base] = self._factor.backwards(for_scores - answer @ Z)
        if np.abs(a[left]).max(initial=0) > _STRAY * epsilon * np.abs(a).max():
            self._factor = None  # the base is so nearly singular that its clipped points cannot be held at 0
            return (yield from self.solve(free, epsilon, scores, total))
        a[left], a[joined] = 0.0, answer[len(left) : -1]
        return a, float(answer[-1])

    def _eliminated(
        self, factor: band.Cholesky, left: list[int], joined: list[int], scores: Floats
    ) -> Steps[tuple[Floats, Floats]]:
        """U⁻ᵀ times the column of each change and of b, as rows; and U⁻ᵀ times the scores."""
        base = self._in_base.nonzero()[0]
        new_left, new_joined = ([row for row in rows if row not in self._couplings] for rows in (left, joined))
        held, near = np.equal.outer(base, new_left), self._kernel.matrix(self._X[base], self._X[new_joined])
        columns = np.column_stack([held, near, np.ones(len(base)), scores[base]])
        *couplings, for_b, for_scores = (yield from factor.forwards(columns)).T.copy()
        self._couplings.update(zip(new_left + new_joined, couplings, strict=True))
        return np.array([*(self._couplings[row] for row in left + joined), for_b]), for_scores


def _bordered(K: Floats, epsilon: float) -> Floats:
    """K + εI, with a last column for b and a last row for Σ a."""
    size = len(K)
    matrix = np.ones((size + 1, size + 1))
    matrix[:size, :size] = K
    matrix.ravel()[:: size + 2] += epsilon
    matrix[size, size] = 0
    return matrix
