"""Keeps rounding out of an answer: x₁ − 2 = 0, not x₁ + 1e−17 x₂ − 2 = 0."""

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.line import Line

_ROUNDING = 8 * EPSILON
_NEGLIGIBLE = 1e-12  # as a share of the largest α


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


def tidy_alpha(alpha: Floats, harmless: float, C: Floats) -> Floats:
    """0.1 is not exact in binary, so a tie can leave α = 1e-17 where the decimals that were typed give 0."""
    near_bound = np.minimum(alpha, C - alpha) <= min(harmless, _NEGLIGIBLE * alpha.max())
    return np.where(near_bound, np.where(alpha < C / 2, 0.0, C), alpha)


def is_rounded_zero(w: Floats, alpha: Floats, X: Floats, y: Floats, C: Floats) -> bool:
    """Whether w = Σ αyx is only what rounding left of 0: it is tiny beside its terms, and w = 0 does as well."""
    objective_at_zero = C.sum() - abs(C.dot(y))
    if alpha.sum() - w.dot(w) / 2 < (1 - 1e-12) * objective_at_zero:
        return False
    return bool((np.abs(w) <= 2 * EPSILON * alpha.dot(np.abs(X))).all())
