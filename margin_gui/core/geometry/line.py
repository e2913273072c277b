"""The hyperplane f(x) = w·x + b = 0."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import EPSILON, Floats, real_copy
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr

MAX_COEFFICIENT = 1e100


@dataclass(frozen=True)
class Line:
    """w = 0 is allowed, because solvers reach it, but it is no line: ask `exists` before any geometry."""

    w1: float
    w2: float
    b: float

    @staticmethod
    def of(w: ArrayLike, b: float) -> Line:
        """Checks the input."""
        try:
            w1, w2 = real_copy(w).tolist()
            line = Line(float(w1), float(w2), float(b))
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(tr("A line needs three numbers: w₁, w₂ and b.")) from error
        if not all(abs(value) <= MAX_COEFFICIENT for value in (line.w1, line.w2, line.b)):
            raise InputError(tr("w₁, w₂ and b must be numbers between −1e100 and 1e100."))
        return line

    @staticmethod
    def through(point: Iterable[float], w: Iterable[float]) -> Line:
        (x1, x2), (w1, w2) = map(float, point), map(float, w)
        return Line(w1, w2, -(w1 * x1 + w2 * x2))

    @property
    def w(self) -> Floats:
        return np.array([self.w1, self.w2])

    @property
    def norm(self) -> float:
        return math.hypot(self.w1, self.w2)

    @property
    def exists(self) -> bool:
        return self.norm > 1 / MAX_COEFFICIENT

    @property
    def angle(self) -> float:
        """The direction of w, in radians from the x₁ axis."""
        return math.atan2(self.w2, self.w1)

    def at(self, point: ArrayLike) -> float:
        return float(self.decision(np.asarray(point, float)[None])[0])

    def decision(self, X: Floats, reach: float | None = None) -> Floats:
        """f for each row of X. A point on the line gets exactly 0, so that rounding never decides its class.

        Giving `reach`, the size of the largest coordinate, saves two passes over X.
        """
        w = self.w
        f = X @ w
        f += self.b
        rounding = 2 * EPSILON
        reach = max(X.max(initial=0), -X.min(initial=0)) if reach is None else reach
        most_rounding = rounding * (abs(self.w1) + abs(self.w2)) * reach
        near = ((f <= most_rounding) & (f >= -most_rounding)).nonzero()[0]
        if len(near):
            f[near[np.abs(f[near]) <= rounding * (np.abs(X[near]) @ np.abs(w))]] = 0.0
        return f

    def rounding_at(self, level: float, extent: ArrayLike) -> float:
        """How far from `level` the f of a point on that level can be, within the two corners of `extent`.

        At level 0 it is nothing, because `decision` gives a point on the line exactly 0.
        """
        return 4 * EPSILON * (self._size(extent) + abs(level)) if level else 0.0

    def noise(self, extent: ArrayLike) -> float:
        """How far apart two scores within `extent` can be that would be equal, but for rounding in w and b too."""
        return min(64 * EPSILON * self._size(extent), 1e-9)  # more, as far from the origin, would hide real leads

    def _size(self, extent: ArrayLike) -> float:
        return float(np.abs(extent).max(axis=0) @ np.abs(self.w)) + abs(self.b)

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.add.outer(self.w2 * ys + self.b, self.w1 * xs)

    def foot(self, point: ArrayLike) -> Floats:
        """x₀, the point of the line that is nearest to `point`."""
        return np.asarray(point, float) - self.at(point) / self.norm * (self.w / self.norm)

    def scaled(self, factor: float) -> Line:
        return Line(self.w1 * factor, self.w2 * factor, self.b * factor)

    def level(self, f: float) -> Line:
        """The parallel on which this line's score is `f`."""
        return Line(self.w1, self.w2, self.b - f)

    def turned(self, angle: float, pivot: Iterable[float]) -> Line:
        """The line through `pivot` whose w has this angle and the present length."""
        direction = np.array([math.cos(angle), math.sin(angle)])
        # cos 90° comes out as 6e-17, which would print as a term of the equation.
        direction[np.abs(direction) < 2 * EPSILON] = 0
        return Line.through(pivot, self.norm * direction)
