"""What the solver of each kernel hands back, and the classifier that is made from it."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats, Rows

# Where rounding leaves a larger error than this in f, no answer is called optimal.
WORST_ROUNDING = 1e-5


class Score(Protocol):
    """Σ αᵢyᵢK(xᵢ, x) less `offset`, in whichever form is exact and quick for its kernel."""

    offset: float

    def at(self, X: Floats) -> Floats: ...

    def on_grid(self, xs: Floats, ys: Floats) -> Floats: ...

    def similarities(self, X: Floats, point: Floats) -> Floats:
        """K(xᵢ, point) for each row of X."""

    def expanded(self) -> dict[tuple[int, int], Fraction] | None:
        return None


def exponents(degree: int) -> tuple[Rows, ...]:
    """Every i and j with i + j up to `degree`, starting with 0 and 0."""
    return np.nonzero(np.add.outer(range(degree + 1), range(degree + 1)) <= degree)


@dataclass(frozen=True, eq=False)
class Products(Score):
    """A score of the form Σ coefficients[i, j] gᵢ(u) gⱼ(v), with (u, v) = x − centre."""

    centre: Floats
    coefficients: Floats
    offset: float

    @abstractmethod
    def terms(self, values: Floats) -> Floats:
        """Each gᵢ at each value, (len(values), len(coefficients))."""

    def at(self, X: Floats) -> Floats:
        u, v = (X - self.centre).T
        return np.vecdot(self.terms(u) @ self.coefficients, self.terms(v))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.terms(ys - self.centre[1]) @ (self.terms(xs - self.centre[0]) @ self.coefficients).T


@dataclass(frozen=True, eq=False)
class Solution:
    """f = score + intercept, with w = Σ aᵢφ(xᵢ)."""

    score: Score
    intercept: float
    a: Floats
    f: Floats
    norm: float
    rounding: float  # the error that floating point leaves in f
    features: Floats | None = None  # the points in feature space, where that has few dimensions
    stationary: bool = True  # whether w = Σ aᵢφ(xᵢ) holds, where w was found apart from a


@dataclass(frozen=True, eq=False)
class KernelClassifier:
    """f(x) = Σ αᵢyᵢK(xᵢ, x) + b. Very far from the points a polynomial overflows, and f is then not finite."""

    score: Score
    intercept: float
    norm: float  # ‖w‖ in feature space
    vectors: Floats  # (s, 2), the support vectors, in the order of `Fit.support`
    coefficients: Floats  # (s,), their αᵢyᵢ

    @property
    def b(self) -> float:
        return self.intercept - self.score.offset

    @np.errstate(over="ignore", invalid="ignore")
    def decision(self, X: Floats) -> Floats:
        return self.score.at(X) + self.intercept

    @np.errstate(over="ignore", invalid="ignore")
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.score.on_grid(xs, ys) + self.intercept

    def similarities(self, point: ArrayLike) -> Floats:
        """Each support vector's K(xᵢ, x)."""
        return self.score.similarities(self.vectors, np.asarray(point, float))

    def shares(self, point: ArrayLike) -> Floats:
        """Each support vector's αᵢyᵢK(xᵢ, x). With b, they add up to f."""
        return self.coefficients * self.similarities(point)

    def expanded(self) -> dict[tuple[int, int], Fraction] | None:
        """A polynomial f exactly, as the coefficient of x₁ⁱx₂ʲ for each (i, j). None for another kernel."""
        terms = self.score.expanded()
        return None if terms is None else terms | {(0, 0): terms[0, 0] + Fraction(self.intercept)}
