"""Whether a line separates two sets of points, and where their convex hulls come closest.

Neither hull is built. The vectors p − q, from a point q of one hull to a point p of the other, fill a convex polygon
that holds the origin exactly when the hulls meet. One pass over the points finds the corner of that polygon that
lies lowest along any direction, and a few such corners settle each question.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.simplex import Corner, Mix
from margin_gui.core.points import Points
from margin_gui.core.steps import Steps

_BITS = 256  # a coordinate times 2²⁵⁶ is a whole number
_SMALLEST_DISTANCE = 1e-50


@dataclass(frozen=True, eq=False)
class Sides:
    """Two sets of points, measured from an origin near them so that a large offset costs no digits."""

    positive: Floats  # (2, n₊)
    negative: Floats  # (2, n₋)
    origin: Floats

    @staticmethod
    def of(points: Points) -> Sides:
        """The training points of each class, in the order of `points.positive` and `points.negative`."""
        origin = points.training.origin
        positive, negative = (points.X.T.take(rows, axis=1) for rows in (points.positive, points.negative))
        if origin.any():
            positive -= origin[:, None]
            negative -= origin[:, None]
        return Sides(positive, negative, origin)

    def facing(self, u1: float, u2: float) -> tuple[int, int]:
        """The positive point that lies lowest along u, and the negative one that lies highest."""
        u = np.array((u1, u2))
        return int(u.dot(self.positive).argmin()), int(u.dot(self.negative).argmax())

    def rounding(self, u1: float, u2: float, pair: tuple[int, int]) -> float:
        """How far the rounding of their coordinates may have moved a pair of points apart along u."""
        (p1, p2), (q1, q2) = self.positive[:, pair[0]].tolist(), self.negative[:, pair[1]].tolist()
        o1, o2 = self.origin.tolist()
        size1, size2 = abs(o1) + abs(p1) + abs(q1), abs(o2) + abs(p2) + abs(q2)
        return 2 * EPSILON * (abs(u1) * size1 + abs(u2) * size2)


@dataclass(frozen=True)
class Bridge:
    """The shortest way from the negative hull to the positive one. Each end mixes the points of one or two pairs."""

    pairs: list[tuple[int, int]]  # a column of `Sides.positive` and one of `Sides.negative`
    shares: list[float]
    w: tuple[float, float]  # along the bridge, and so long that w·x rises by 2 from end to end


def shortest_bridge(sides: Sides) -> Steps[Bridge | None]:
    """None where the hulls meet, or miss each other by rounding alone.

    This is the method of Gilbert, Johnson and Keerthi: keep the point nearest to the origin among a few corners, and
    add the corner that lies lowest along it. It takes about five passes over the points.
    """

    def lowest_corner(u1: float, u2: float) -> Corner:
        pair = sides.facing(u1, u2)
        (p1, p2), (q1, q2) = sides.positive[:, pair[0]].tolist(), sides.negative[:, pair[1]].tolist()
        return Corner(_whole(p1) - _whole(q1), _whole(p2) - _whole(q2), 0, pair)

    mix = Mix.of((lowest_corner(*(sides.positive[:, 0] - sides.negative[:, 0])),), (1,))
    while True:
        unit = mix.total << _BITS
        v1, v2 = mix.g1 / unit, mix.g2 / unit
        if math.hypot(v1, v2) < _SMALLEST_DISTANCE:
            return None
        corner = lowest_corner(v1, v2)
        if not mix.gains_from(corner):
            break
        mix = mix.joined_by(corner)
        yield None

    pairs, shares = [corner.rows for corner in mix.corners], [weight / mix.total for weight in mix.weights]
    if v1 * v1 + v2 * v2 <= sum(s * sides.rounding(v1, v2, pair) for s, pair in zip(shares, pairs, strict=True)):
        return None
    squared = mix.g1 * mix.g1 + mix.g2 * mix.g2
    return Bridge(pairs, shares, (2 * unit * mix.g1 / squared, 2 * unit * mix.g2 / squared))


def weakly_separable(sides: Sides) -> Steps[bool]:
    """Whether some line has no point on its wrong side, and at least one point off it.

    A normal u fails when some p − q points against it. That vector rules out half of all normals, and the two at
    right angles to it, the edge of what is left, are tried next.
    """
    untried = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
    counterexamples: list[tuple[float, float, tuple[int, int]]] = []

    def difference(u1: float, u2: float) -> tuple[float, float, tuple[int, int]]:
        pair = sides.facing(u1, u2)
        d1, d2 = (sides.positive[:, pair[0]] - sides.negative[:, pair[1]]).tolist()
        return d1, d2, pair

    def is_against(u1: float, u2: float, d1: float, d2: float, pair: tuple[int, int]) -> bool:
        return u1 * d1 + u2 * d2 < -2 * sides.rounding(u1, u2, pair)

    while untried:
        u1, u2 = untried.pop()
        if any(is_against(u1, u2, *counterexample) for counterexample in counterexamples):
            continue
        d1, d2, pair = difference(u1, u2)
        if is_against(u1, u2, d1, d2, pair):
            counterexamples.append((d1, d2, pair))
            untried += [(-d2, d1), (d2, -d1)]
        elif is_against(-u1, -u2, *difference(-u1, -u2)):  # else every point lies on the line
            return True
        yield None
    return False


def distance_from_origin(vectors: Floats) -> float:
    """To the convex hull of vectors in space, (n, 3), which must not hold the origin. It is Gilbert, Johnson and
    Keerthi's method again, in fractions: the distance can be far smaller than the vectors' rounding.
    """

    def foot(first: Floats, *others: Floats) -> Floats:
        """The place nearest to the origin on the line or plane through these corners, by Gram–Schmidt."""
        if not others:
            return first
        edge, *edges = (other - first for other in others)
        first, *edges = (v - edge * (v @ edge) / (edge @ edge or 1) for v in (first, *edges))
        return foot(first, *(first + other for other in edges))

    corners: list[Floats] = []
    nearest = vectors[0] * 0
    while True:
        new = np.array([Fraction(value) for value in vectors[(vectors @ nearest.astype(float)).argmin()]])
        if corners and new @ nearest >= nearest @ nearest:
            return math.sqrt(nearest @ nearest)
        feet = [foot(new, *others) for count in range(3) for others in combinations(corners, count)]
        corners.append(new)
        nearest = max((p for p in feet if all(c @ p >= p @ p for c in corners)), key=lambda p: p @ p)


def _whole(coordinate: float) -> int:
    return int(math.ldexp(coordinate, _BITS))
