"""The RBF kernel's matrix as a band, and the band's Cholesky factor.

The points are sorted by their first coordinate, so those within the kernel's reach of one another are near the
diagonal. With m points and a band k wide, the matrix takes m·k memory and its factor m·k² time.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.blocks import slices
from margin_gui.models.kernels.gaussian import Gaussian

_BLOCK = 64
_MAX_ENTRIES = 40_000_000  # 320 MB, and a solve holds a matrix and a factor
_WELL_CONDITIONED = 1e-8  # the least ε at which multiplying by an inverse is as good as solving


class Panel(NamedTuple):
    """A block of rows, from the diagonal to the edge of the band."""

    rows: slice
    beyond: slice
    square: Floats  # (rows, rows)
    right: Floats  # (rows, beyond)


def panels_of(kernel: Gaussian, X: Floats) -> Steps[list[Panel]]:
    """The upper half of K. Raises MemoryError rather than pass the limit."""
    blocks = slices(0, len(X), _BLOCK)
    ends = [kernel.within_reach(X, X[rows]).stop for rows in blocks]
    if _BLOCK * sum(end - rows.start for rows, end in zip(blocks, ends, strict=True)) > _MAX_ENTRIES:
        raise MemoryError
    panels = []
    for rows, end in zip(blocks, ends, strict=True):
        beyond = slice(rows.stop, end)
        panels.append(Panel(rows, beyond, kernel.matrix(X[rows], X[rows]), kernel.matrix(X[rows], X[beyond])))
        yield None
    return panels


def product(panels: list[Panel], vector: Floats) -> Floats:
    """K times `vector`."""
    total = np.zeros(len(vector))
    for rows, beyond, square, right in panels:
        total[rows] += square @ vector[rows] + right @ vector[beyond]
        total[beyond] += vector[rows] @ right
    return total


@dataclass(frozen=True, eq=False)
class Cholesky:
    """K + εI = UᵀU. numpy has no triangular solver, so each square on U's diagonal is kept with its inverse."""

    panels: list[Panel]
    inverses: list[Floats]
    epsilon: float

    @staticmethod
    def of(kernel: Gaussian, X: Floats, epsilon: float) -> Steps[Cholesky]:
        panels = yield from panels_of(kernel, X)
        factor = Cholesky(panels, [], epsilon)
        for index, (_, _, square, right) in enumerate(panels):
            square.ravel()[:: len(square) + 1] += epsilon
            square[:] = np.linalg.cholesky(square, upper=True)
            factor.inverses.append(np.linalg.inv(square))
            right[:] = factor._divided(index, right)
            for first, later in zip(range(0, right.shape[1], _BLOCK), panels[index + 1 :], strict=False):
                update = right[:, first : first + _BLOCK].T @ right[:, first:]
                size = len(update)
                later.square[:size, :size] -= update[:, :size]
                later.right[:size, : update.shape[1] - size] -= update[:, size:]
            yield None
        return factor

    def forwards(self, sides: Floats) -> Steps[Floats]:
        """U⁻ᵀ sides, in place, for any number of columns."""
        for index, (rows, beyond, _, right) in enumerate(self.panels):
            sides[rows] = self._divided(index, sides[rows])
            sides[beyond] -= right.T @ sides[rows]
            yield None
        return sides

    def backwards(self, side: Floats) -> Floats:
        """U⁻¹ side, in place."""
        for (rows, beyond, _, right), inverse in zip(self.panels[::-1], self.inverses[::-1], strict=True):
            side[rows] = inverse @ (side[rows] - right @ side[beyond])
        return side

    def _divided(self, index: int, sides: Floats) -> Floats:
        inverse = self.inverses[index].T
        answer = inverse @ sides
        if self.epsilon < _WELL_CONDITIONED:
            answer += inverse @ (sides - self.panels[index].square.T @ answer)
        return answer
