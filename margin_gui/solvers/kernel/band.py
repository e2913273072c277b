"""The Cholesky factor of the RBF kernel's matrix, which is a band.

The points are sorted by their first coordinate, so those within the kernel's reach of one another are near the
diagonal. With m points and a band k wide, the factor takes m·k memory and m·k² time.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.blocks import slices
from margin_gui.solvers.kernel.gaussian import Gaussian

_BLOCK = 64
_SMALL_TRIANGLE = 32
_MAX_ENTRIES = 40_000_000  # 320 MB
_WELL_CONDITIONED = 1e-4  # the least pivot at which multiplying by an inverse is as good as solving

Division: TypeAlias = Callable[[Floats], Floats]


class Panel(NamedTuple):
    """A block of U's rows, where K + diag(shifts) = UᵀU."""

    rows: slice
    beyond: slice  # the columns after the block's own, to the edge of the band
    right: Floats  # (rows, beyond)
    by_lower: Division  # divides by the block's triangle in Uᵀ
    by_upper: Division  # and in U


def factorise(kernel: Gaussian, X: Floats, shifts: Floats) -> Steps[list[Panel]]:
    """Raises MemoryError rather than pass the limit."""
    blocks = slices(0, len(X), _BLOCK)
    ends = [kernel.within_reach(X, X[rows]).stop for rows in blocks]
    if _BLOCK * sum(end - rows.start for rows, end in zip(blocks, ends, strict=True)) > _MAX_ENTRIES:
        raise MemoryError
    panels: list[Panel] = []
    above: list[Floats] = []  # the earlier rows of U, from this block's first column on
    for rows, end in zip(blocks, ends, strict=True):
        size, strip = rows.stop - rows.start, kernel.matrix(X[rows], X[rows.start : end])
        strip.ravel()[:: strip.shape[1] + 1] += shifts[rows]
        for earlier in above:
            strip[: earlier.shape[1], : earlier.shape[1]] -= earlier[:, :size].T @ earlier
        by_lower, by_upper = _divisions(np.linalg.cholesky(strip[:, :size].T))
        right = by_lower(strip[:, size:])
        panels.append(Panel(rows, slice(rows.stop, end), right, by_lower, by_upper))
        above = [*(earlier[:, size:] for earlier in above if earlier.shape[1] > size), right]
        yield None
    return panels


def solve(panels: list[Panel], sides: Floats) -> Floats:
    """(UᵀU)⁻¹ sides: forwards through Uᵀ, then backwards through U."""
    values = sides.copy()
    for rows, beyond, right, by_lower, _ in panels:
        values[rows] = solved = by_lower(values[rows])
        values[beyond] -= solved.dot(right)
    for rows, beyond, right, _, by_upper in reversed(panels):
        values[rows] = by_upper(values[rows] - right.dot(values[beyond]))
    return values


def _divisions(lower: Floats) -> tuple[Division, Division]:
    """By a triangle and by its transpose. numpy has no triangular solver, and its general one is slow."""
    if lower.diagonal().min() < _WELL_CONDITIONED:
        return partial(np.linalg.solve, lower), partial(np.linalg.solve, lower.T)
    inverse = _inverted(lower)
    return inverse.dot, inverse.T.dot


def _inverted(lower: Floats) -> Floats:
    """By halves, because matrix products are several times quicker than numpy's `inv`."""
    if len(lower) <= _SMALL_TRIANGLE:
        return np.linalg.inv(lower)
    half, inverse = len(lower) // 2, np.zeros(lower.shape)
    inverse[:half, :half] = top = _inverted(lower[:half, :half])
    inverse[half:, half:] = bottom = _inverted(lower[half:, half:])
    inverse[half:, :half] = -bottom @ (lower[half:, :half] @ top)
    return inverse
