"""Feature spaces of three dimensions, which can be drawn. The kernel is K(x, x′) = φ(x)·φ(x′) with φ written out."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.solvers.kernel.polynomial import Polynomial
from margin_gui.solvers.kernel.solution import KernelClassifier

Feature = dict[tuple[int, int], float]  # the coefficient of x₁ⁱx₂ʲ for each (i, j)


@dataclass(frozen=True)
class Lift(Polynomial):
    """Its features are polynomials of degree 2 at most, so the polynomial kernel's solver serves it."""

    gamma: float = 1.0
    degree: int = 2
    coef0: float = 0.0
    names: tuple[str, ...] = ()  # of the three coordinates
    features: tuple[Feature, ...] = field(default=(), hash=False)  # no two share a monomial

    def __call__(self, X: Floats, point: Floats) -> Floats:
        return self.phi(X) @ self.phi(point)

    def phi(self, X: Floats) -> Floats:
        """(…, 2) to (…, 3)."""
        x1, x2 = X[..., 0], X[..., 1]
        return np.stack([sum(c * x1**i * x2**j for (i, j), c in each.items()) for each in self.features], axis=-1)

    def product(self, x: Floats, other: Floats) -> float:
        """φ(x)·φ(x′), exactly 0 where its terms cancel but for rounding."""
        terms = self.phi(x) * self.phi(other)
        return float(terms.sum()) if abs(terms.sum()) > 4 * EPSILON * np.abs(terms).sum() else 0.0

    def plane(self, classifier: KernelClassifier) -> tuple[Floats, float]:
        """The w and b of f = w·φ(x) + b. They are read off f itself, because Σ αyφ can lose every digit."""
        terms = classifier.expanded() or {}
        leading = (next(iter(each.items())) for each in self.features)
        return np.array([float(terms.get(powers, 0)) / c for powers, c in leading]), float(terms.get((0, 0), 0))

    def _features(self, X: Floats, centre: Floats) -> Floats:
        across, up = (np.array([[1, 0, 0], [c, 1, 0], [c * c, 2 * c, 1]]) for c in centre)  # row k is (centre + u)ᵏ
        return np.array([sum(c * np.outer(across[i], up[j]) for (i, j), c in each.items()) for each in self.features])


_X1, _X2 = {(1, 0): 1.0}, {(0, 1): 1.0}
LIFTS = {
    "bowl": Lift(names=("x₁", "x₂", "x₁² + x₂²"), features=(_X1, _X2, {(2, 0): 1.0, (0, 2): 1.0})),
    "saddle": Lift(names=("x₁", "x₂", "x₁x₂"), features=(_X1, _X2, {(1, 1): 1.0})),
}


def quadratic(gamma: float) -> Lift:
    """The features of (γ x·x′)²."""
    names = ("x₁²", "√2 x₁x₂", "x₂²") if gamma == 1 else ("γx₁²", "√2 γx₁x₂", "γx₂²")
    return Lift(gamma, names=names, features=({(2, 0): gamma}, {(1, 1): math.sqrt(2) * gamma}, {(0, 2): gamma}))
