"""Reduced convex hulls: the weighted means of some points in which no point's share passes its limit."""

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Rows


def reduced_hull(X: Floats, limits: Floats) -> Floats:
    """The corners, (k, 2) and counter-clockwise, of all Σ λᵢxᵢ with Σ λ = 1 and 0 ≤ λ ≤ `limits`.

    The limits must total 1 or more.
    Each round looks straight out from every edge found so far. Either a corner lies beyond it, or it is a true edge.
    That is two sorts for each corner, and there are a few corners for each point.
    """
    origin = X[0]
    X, limits = X - origin, np.minimum(limits, 1)
    rounding = 8 * EPSILON * len(X) * np.abs(X).max(axis=0)
    # The farthest left may be the middle of an upright edge, so ties go by x₂.
    upward = np.lexsort((X[:, 1], X[:, 0]))
    corners = _filled(X, limits, np.array([upward, upward[::-1]]))
    if (np.abs(corners[0] - corners[1]) <= rounding).all():
        return origin + corners[:1]
    is_open = np.ones(2, bool)  # of the edge from each corner to the next
    while len(edges := np.flatnonzero(is_open)):
        along = corners[(edges + 1) % len(corners)] - corners[edges]
        outward = np.column_stack([along[:, 1], -along[:, 0]])
        farthest = _filled(X, limits, np.argsort(-outward @ X.T, axis=1))
        is_beyond = ((farthest - corners[edges]) * outward).sum(axis=1) > np.abs(outward) @ rounding
        is_open[edges] = is_beyond
        corners = np.insert(corners, edges[is_beyond] + 1, farthest[is_beyond], axis=0)
        is_open = np.insert(is_open, edges[is_beyond] + 1, True)
    return origin + corners


def _filled(X: Floats, limits: Floats, orders: Rows) -> Floats:
    """For each order of the points, the mean in which each in turn takes all the share that it may."""
    totals = np.minimum(limits[orders].cumsum(axis=1), 1)
    shares = np.diff(totals, axis=1, prepend=0)
    return np.column_stack([(shares * coordinate[orders]).sum(axis=1) for coordinate in X.T])
