"""Convex hulls: their corners, the part that two of them share, and where two of them come closest."""

from itertools import product

import numpy as np

from margin_gui.core.arrays import EPSILON, NO_ROWS, Floats, Mask, Rows
from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.points import Points
from margin_gui.core.steps import finish

_MIN_POINTS_TO_FILTER = 2000
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def convex_hull(X: Floats) -> Rows:
    """The rows of X, (n, 2), that are corners of its hull, counter-clockwise from the leftmost. O(n log n).

    Collinear points give two rows, and copies of one point give one.
    """
    if not len(X):
        return NO_ROWS
    rows = _outer_rows(X) if len(X) > _MIN_POINTS_TO_FILTER else np.arange(len(X))
    rows = rows[np.lexsort((X[rows, 1], X[rows, 0]))]
    ordered = X[rows]
    if (ordered[0] == ordered[-1]).all():
        return rows[:1]
    # Half a turn makes the upper chain a lower one.
    return np.concatenate([rows[_lower_chain(ordered)[:-1]], rows[::-1][_lower_chain(-ordered[::-1])[:-1]]])


def closest_pair(points: Points) -> tuple[Floats, Floats] | None:
    """The nearest points of the +1 and the −1 hull of the training points. None where they meet, or one is empty."""
    if not points.has_both_classes:
        return None
    bridge = finish(shortest_bridge(Sides.of(points)))
    if bridge is None:
        return None
    shares, (positive, negative) = np.array(bridge.shares), np.transpose(bridge.pairs)
    return shares @ points.X[points.positive[positive]], shares @ points.X[points.negative[negative]]


def hull_overlap(polygon_a: Floats, polygon_b: Floats) -> Floats:
    """The corners, (k, 2) and counter-clockwise, of what two convex polygons share: perhaps a segment, a point or
    nothing. The polygons are given by their corners, and may be segments or points too. O(n log n).
    """
    if not len(polygon_a) or not len(polygon_b):
        return np.empty((0, 2))
    a, b = np.asarray(polygon_a, float), np.asarray(polygon_b, float)
    rounding = 4 * EPSILON * np.abs(np.vstack([a, b])).max(axis=0)
    chains_a, chains_b = _floor_and_roof(a), _floor_and_roof(b)
    found = [a[_inside(a, *chains_b, rounding)], b[_inside(b, *chains_a, rounding)]]
    found += [_crossings(first, second) for first, second in product(chains_a, chains_b)]
    # An upright edge belongs to neither chain, so its crossings are found apart.
    for own, other_chains, own_chains in ((a, chains_b, chains_a), (b, chains_a, chains_b)):
        ends = np.array([own[:, 0].min(), own[:, 0].max()])
        cuts = np.vstack([np.column_stack([ends, _height(chain, ends)]) for chain in other_chains])
        found.append(cuts[_inside(cuts, *own_chains, rounding) & _inside(cuts, *other_chains, rounding)])
    shared = np.vstack(found)
    corners = shared[convex_hull(shared)]
    distinct = (np.abs(corners - np.roll(corners, 1, axis=0)) > 4 * rounding).any(axis=1)
    return corners[distinct] if distinct.any() else corners[:1]


def _outer_rows(X: Floats) -> Rows:
    """Leaves out the points inside the polygon of eight extreme points: nearly all, for most data."""
    x1, x2 = X[:, 0] - X[0, 0], X[:, 1] - X[0, 1]
    width, height = np.ptp(x1), np.ptp(x2)
    extremes = [int((u1 * (height or 1) * x1 + u2 * (width or 1) * x2).argmax()) for u1, u2 in _COMPASS]
    outer = np.zeros(len(X), bool)
    outer[extremes] = True
    for start, end in zip(extremes, np.roll(extremes, -1), strict=True):
        outer |= (x1[end] - x1[start]) * (x2 - x2[start]) < (x2[end] - x2[start]) * (x1 - x1[start])
    # Where the extremes are collinear, the ends of that line may be among the rest.
    for end in (x1 == x1.min(), x1 == x1.max()):
        rows = np.flatnonzero(end)
        outer[rows[[x2[rows].argmin(), x2[rows].argmax()]]] = True
    return np.flatnonzero(outer)


def _lower_chain(ordered: Floats) -> Rows:
    """Quickhull on points sorted from left to right: each round splits every edge at the point deepest below it."""
    x1, x2 = np.ascontiguousarray(ordered.T)
    chain, below = np.array([0, len(x1) - 1]), np.arange(1, len(x1) - 1)
    while True:
        edge = np.searchsorted(chain, below)
        start, end = chain[edge - 1], chain[edge]
        depth = (x2[end] - x2[start]) * (x1[below] - x1[start]) - (x1[end] - x1[start]) * (x2[below] - x2[start])
        kept = depth > 0
        below, edge, depth = below[kept], edge[kept], depth[kept]
        if not len(below):
            return chain
        deepest = np.zeros(len(chain))
        np.maximum.at(deepest, edge, depth)
        tied = np.flatnonzero(depth == deepest[edge])
        first = tied[np.diff(edge[tied], prepend=-1) > 0]
        chain = np.insert(chain, edge[first], below[first])


def _floor_and_roof(polygon: Floats) -> tuple[Floats, Floats]:
    """The lower and the upper boundary, each from left to right and without an upright edge."""

    def floor(corners: Floats) -> Floats:
        ordered = corners[np.lexsort(corners.T[::-1])]
        chain = ordered[_lower_chain(ordered)]
        return chain[np.diff(chain[:, 0], prepend=-np.inf) > 0]

    return floor(polygon), -floor(-polygon)[::-1]


def _height(chain: Floats, xs: Floats) -> Floats:
    return np.interp(xs, chain[:, 0], chain[:, 1])


def _inside(X: Floats, floor: Floats, roof: Floats, rounding: Floats) -> Mask:
    x1, x2 = X.T
    nearby = np.add.outer([-rounding[0], 0, rounding[0]], x1)
    within = (nearby[2] >= floor[0, 0]) & (nearby[0] <= floor[-1, 0])
    above_floor = x2 + rounding[1] >= _height(floor, nearby).min(axis=0)
    return within & above_floor & (x2 - rounding[1] <= _height(roof, nearby).max(axis=0))


def _crossings(first: Floats, second: Floats) -> Floats:
    xs = np.union1d(first[:, 0], second[:, 0])
    xs = xs[(xs >= max(first[0, 0], second[0, 0])) & (xs <= min(first[-1, 0], second[-1, 0]))]
    path = np.column_stack([xs, _height(first, xs)])
    lead = path[:, 1] - _height(second, xs)
    before = np.flatnonzero(np.sign(lead[:-1]) != np.sign(lead[1:]))
    share = lead[before] / (lead[before] - lead[before + 1])
    return path[before] + share[:, None] * (path[before + 1] - path[before])
