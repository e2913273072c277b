"""Solves (K + εI) a + b = scores with Σ a = total, for the RBF kernel: the linear system of a Newton step.

A small system is solved as it stands. A large one has one of two structures. If the kernel is wide beside the spacing
of the points, K has low rank. If it is narrow, K is a band, since the points are sorted by their first coordinate.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.models.kernels.gaussian import Gaussian, slices

_DENSE_SIZE = 600
_BLOCK = 128
_MAX_RANK = 900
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
    """Raises `LinAlgError` if the system is beyond the memory allowed or the precision of floats."""
    if len(X) <= _DENSE_SIZE:
        return solve_dense(kernel.matrix(X, X), epsilon, scores, total)

    blocks = slices(0, len(X), _BLOCK)
    starts = [kernel.within_reach(X, X[block]).start // _BLOCK * _BLOCK for block in blocks]
    entries = _BLOCK * sum(block.stop - start for block, start in zip(blocks, starts, strict=True))
    # Low rank costs n·rank², and the band n·width², so the width says how long low rank is worth trying.
    most = _MAX_RANK if kernel.lowered else min(entries // len(X) // 3, _MAX_RANK)
    # Distances from one point make a positive matrix of K and of K − 1 alike. See `_low_rank_factor`.
    first = kernel.matrix(X[:1], X)[0]
    factor = yield from _low_rank_factor(kernel, X, first, epsilon, most)
    if factor is not None:
        a, b = yield from _solve_low_rank(factor, epsilon, scores - total * first, total)
        return a, b - float((first - first[0]) @ a)
    if entries > _MAX_BAND_ENTRIES:
        raise np.linalg.LinAlgError("the band does not fit in memory")
    panels = yield from _band_factor(kernel, X, epsilon, blocks, starts)
    sides = np.column_stack([scores, np.ones(len(X))])
    for_scores, for_b = (yield from _substitute(panels, blocks, starts, sides)).T
    b = (for_scores.sum() - total) / for_b.sum()
    return for_scores - b * for_b, float(b)


def _low_rank_factor(kernel: Gaussian, X: Floats, first: Floats, epsilon: float, most: int) -> Steps[Floats | None]:
    """Pivoted Cholesky: G, (rank, n), whose columns have the inner products of φᵢ − φ₀. None past `most` rows."""
    factor = np.empty((most, len(X)))
    unexplained = 2 * (first[0] - first)
    tolerance = max(1e-3 * epsilon / len(X), 1e-14 * unexplained.max())
    for rank in range(most):
        pivot = int(unexplained.argmax())
        if unexplained[pivot] <= tolerance:
            return factor[:rank]
        row = kernel.matrix(X[pivot : pivot + 1], X)[0] - first + (first[0] - first[pivot])
        factor[rank] = (row - factor[:rank, pivot] @ factor[:rank]) / np.sqrt(unexplained[pivot])
        unexplained -= factor[rank] ** 2
        unexplained[pivot] = 0
        yield None
    return None


def _solve_low_rank(factor: Floats, epsilon: float, scores: Floats, total: float) -> Steps[tuple[Floats, float]]:
    """With w = Ga, this is ridge regression of the scores on G, and a is its residual over ε."""
    mean = factor.mean(axis=1)
    factor -= mean[:, None]
    normal = epsilon * np.eye(len(factor))
    for part in slices(0, len(scores), 4 * _BLOCK):
        normal += factor[:, part] @ factor[:, part].T
        yield None
    a = np.full(len(scores), total / len(scores))
    # Dividing by ε magnifies rounding, so solve again for what is left over.
    for _ in range(3):
        w = factor @ a + total * mean
        left = scores - w @ factor - epsilon * a
        b = float(left.mean())
        left -= b
        correction = (left - np.linalg.solve(normal, factor @ left) @ factor) / epsilon
        a += correction - correction.mean()
        yield None
    return a, b - float(mean @ w)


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
        (block, slice(start, block.start), *np.hsplit(panel, [block.start - start]))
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
