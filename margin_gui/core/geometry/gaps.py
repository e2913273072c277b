"""The Gap for every direction of w. Only the corners of the two hulls can decide it."""

import math

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.hulls import closest_pair, convex_hull
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points


class _Hull:
    def __init__(self, X: Floats) -> None:
        corners = X[convex_hull(X)]
        dx, dy = (np.roll(corners, -1, axis=0) - corners).T
        normals = np.arctan2(-dx, dy)  # outward, of the edge that leaves each corner
        order = np.argsort(normals)
        self.corners, self.normals = corners[order], normals[order]

    def farthest(self, angles: Floats) -> Floats:
        """A corner is the farthest for all directions between the normals of its two edges."""
        return self.corners[np.searchsorted(self.normals, wrapped_angle(angles)) % len(self.corners)]


class Gaps:
    """For training points of both classes. Angles are those of w, in radians; each costs O(log n)."""

    def __init__(self, points: Points) -> None:
        # Mirrored, so that its farthest corner is the +1 point with the lowest f.
        self._positive = _Hull(-points.X[points.positive])
        self._negative = _Hull(points.X[points.negative])

    def at(self, angles: Floats) -> Floats:
        dx, dy = (-self._positive.farthest(angles) - self._negative.farthest(angles)).T
        return dx * np.cos(angles) + dy * np.sin(angles)

    def widest(self) -> float:
        """The angle of the peak: along the hulls' closest pair, or where they overlap, normal to an edge."""
        positive, negative = -self._positive.corners, self._negative.corners
        labels = np.repeat([1, -1], [len(positive), len(negative)])
        if pair := closest_pair(Points.of(np.vstack([positive, negative]), labels)):
            dx, dy = pair[0] - pair[1]
            return math.atan2(dy, dx)
        normals = np.concatenate([self._positive.normals, self._negative.normals])
        return float(normals[self.at(normals).argmax()])

    def centred(self, angle: float, norm: float) -> Line:
        """The line halfway between L1 and L2, whose margin is half the Gap."""
        angles = np.array([angle])
        middle = (self._negative.farthest(angles) - self._positive.farthest(angles))[0] / 2
        return Line(norm, 0, 0).turned(angle, middle)


def wrapped_angle(angles: Floats) -> Floats:
    return np.arctan2(np.sin(angles), np.cos(angles))
