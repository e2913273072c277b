"""Solves (K + εI) a + b = scores with Σ a = total, for the RBF kernel: the linear system of a Newton step.

A small system is solved as it stands. Thousands of points are free only when the kernel is narrow beside the data.
Then K is a band, since the points are sorted by their first coordinate, and a Cholesky factor stays within the band.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.blocks import slices
from margin_gui.models.kernels.gaussian import Gaussian

DENSE_SIZE = 1000
_BLOCK = 128
_MAX_BAND_ENTRIES = 70_000_000  # 560 MB


def solve_dense(K: Floats, epsilon: float, scores: Floats, total: float) -> tuple[Floats, float]:
    size = len(K)
    system = np.ones((size + 1, size + 1))
    system[:size, :size] = K
    system.ravel()[:: size + 2] += epsilon
    system[size, size] = 0
    answer = np.linalg.solve(system, np.concatenate([scores, [total]]))
    return answer[:size], float(answer[size])


def solve(kernel: Gaussian, X: Floats, epsilon: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
    """Returns a and b. A band of width k costs len(X)·k² time and len(X)·k memory, and is refused beyond a limit."""
    if len(X) <= DENSE_SIZE or kernel.lowered:
        return solve_dense(kernel.matrix(X, X), epsilon, scores, total)

    blocks = slices(0, len(X), _BLOCK)
    starts = [kernel.within_reach(X, X[block]).start // _BLOCK * _BLOCK for block in blocks]
    entries = _BLOCK * sum(block.stop - start for block, start in zip(blocks, starts, strict=True))
    if entries > _MAX_BAND_ENTRIES:
        raise MemoryError
    panels = yield from _band_factor(kernel, X, epsilon, blocks, starts)
    sides = np.column_stack([scores, np.ones(len(X))])
    for_scores, for_b = (yield from _substitute(panels, blocks, starts, sides)).T
    b = (for_scores.sum() - total) / for_b.sum()
    return for_scores - b * for_b, float(b)


def _band_factor(
    kernel: Gaussian, X: Floats, epsilon: float, blocks: list[slice], starts: list[int]
) -> Steps[list[Floats]]:
    """Cholesky's L, as a panel for each block of rows, from its first column in the band to the diagonal."""
    panels: list[Floats] = []
    for block, start in zip(blocks, starts, strict=True):
        panel = kernel.matrix(X[block], X[start : block.stop])
        for index in range(start // _BLOCK, len(panels)):
            done = blocks[index].start - start
            above = panels[index][:, start - starts[index] :]
            remainder = panel[:, done : done + _BLOCK] - panel[:, :done] @ above[:, :done].T
            panel[:, done : done + _BLOCK] = np.linalg.solve(above[:, done:], remainder.T).T
            yield None
        left, diagonal = np.hsplit(panel, [block.start - start])
        diagonal[:] = np.linalg.cholesky(diagonal + epsilon * np.eye(len(panel)) - left @ left.T)
        panels.append(panel)
    return panels


def _substitute(panels: list[Floats], blocks: list[slice], starts: list[int], sides: Floats) -> Steps[Floats]:
    """Solves L Lᵀ x = sides in place, forwards and then backwards."""
    rows = [
        (block, slice(start, block.start), panel[:, : block.start - start], panel[:, block.start - start :])
        for panel, block, start in zip(panels, blocks, starts, strict=True)
    ]
    for block, before, left, diagonal in rows:
        sides[block] = np.linalg.solve(diagonal, sides[block] - left @ sides[before])
        yield None
    for block, before, left, diagonal in reversed(rows):
        sides[block] = np.linalg.solve(diagonal.T, sides[block])
        sides[before] -= left.T @ sides[block]
        yield None
    return sides
