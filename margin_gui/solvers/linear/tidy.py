"""Keeps rounding out of a solver's equation: x₁ − 2 = 0, not x₁ + 1e−17 x₂ − 2 = 0."""

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.line import Line

_ROUNDING = 8 * EPSILON


def tidy_normal(w: Floats, reach: Floats) -> Floats:
    """w without a component that matters neither to ‖w‖ nor to f, for points within `reach` along each axis."""
    (w1, w2), (reach1, reach2) = w.tolist(), reach.tolist()
    if abs(w1) <= _ROUNDING * abs(w2) and abs(w1) * reach1 <= _ROUNDING * abs(w2) * reach2:
        w1 = 0.0
    if abs(w2) <= _ROUNDING * abs(w1) and abs(w2) * reach2 <= _ROUNDING * abs(w1) * reach1:
        w2 = 0.0
    return np.array((w1, w2))


def tidy_line(w: Floats, f_at_origin: float, origin: Floats) -> Line:
    """The line with this w that scores `f_at_origin` at `origin`."""
    (w1, w2), (o1, o2) = w.tolist(), origin.tolist()
    b = f_at_origin - (w1 * o1 + w2 * o2)
    return Line(w1, w2, b if abs(b) > _ROUNDING * max(abs(w1 * o1) + abs(w2 * o2), 1.0) else 0.0)
