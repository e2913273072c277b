"""What the solver hands back, the proof that it is optimal, and the classifier that is made from it."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import EPSILON, Floats, Mask
from margin_gui.solvers.kernel.proximal import Dual

WORST_ROUNDING = 1e-5  # where rounding leaves a larger error than this in f, no answer is called optimal
_TOLERANCE = 1e-9
_ALLOWANCE = 10  # times the estimate of rounding


class Solution(NamedTuple):
    a: Floats
    f: Floats
    norm: float
    rounding: float  # the error that floating point leaves in f
    stationary: bool = True  # whether w = Σ aᵢφ(xᵢ) holds, where w was found apart from a
    features: Floats | None = None  # the points in feature space, where that has few dimensions


@dataclass(frozen=True, eq=False)
class KernelClassifier(ABC):
    """f(x) = Σ αᵢyᵢK(xᵢ, x) + b. Each subclass holds f in the form that is exact and quick for its kernel."""

    kernel: Callable[[Floats, Floats], Floats]  # K(xᵢ, x) for each row xᵢ and one point x
    weights: Floats  # of that form's terms
    intercept: float  # and its constant, b + offset
    _: KW_ONLY
    offset: float = 0.0
    # `checked` fills in the rest.
    vectors: Floats = field(default_factory=lambda: np.empty((0, 2)))  # the support vectors
    coefficients: Floats = field(default_factory=lambda: np.empty(0))  # their αᵢyᵢ
    norm: float = 0.0  # ‖w‖ in feature space
    rounding: float = 0.0

    @property
    def b(self) -> float:
        return self.intercept - self.offset

    @np.errstate(over="ignore", invalid="ignore")
    def decision(self, X: Floats) -> Floats:
        """Exactly 0 where the shares cancel, so that rounding never decides a point's class."""
        f = self._scores(X)
        for row in (np.abs(f) <= self.rounding).nonzero()[0]:
            # With b = 0, a small f may be a sum of small shares, and then it is no rounding.
            if self.b or abs(f[row]) <= _ALLOWANCE * EPSILON * np.abs(self.shares(X[row])).sum():
                f[row] = 0
        return f

    @abstractmethod
    def _scores(self, X: Floats) -> Floats: ...

    @abstractmethod
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats: ...

    def similarities(self, point: ArrayLike) -> Floats:
        """Each support vector's K(xᵢ, x)."""
        return self.kernel(self.vectors, np.asarray(point, float))

    def shares(self, point: ArrayLike) -> Floats:
        """Each support vector's αᵢyᵢK(xᵢ, x). With b, they add up to f."""
        return self.coefficients * self.similarities(point)

    def expanded(self) -> dict[tuple[int, int], Fraction] | None:
        """A polynomial f exactly, as the coefficient of x₁ⁱx₂ʲ for each (i, j). None for another kernel."""
        return None


class Answer(NamedTuple):
    classifier: KernelClassifier
    a: Floats
    f: Floats
    touching: Mask  # the points with f = y, whatever their a
    b_interval: tuple[float, float] | None  # where b is not unique
    optimal: bool
    beyond_precision: bool
    features: Floats | None


def checked(X: Floats, dual: Dual, solution: Solution, classifier: KernelClassifier) -> Answer:
    """Tests the KKT conditions, and puts b in the middle of the values that meet them."""
    a, y, rounding = solution.a, dual.y, _ALLOWANCE * solution.rounding
    tolerance, noise = min(max(rounding, _TOLERANCE), WORST_ROUNDING), min(rounding, _TOLERANCE)
    misses = y - solution.f
    low, high = misses[a < dual.high].max(initial=-np.inf), misses[a > dual.low].min(initial=np.inf)
    balanced = solution.stationary and dual.is_balanced(a, _TOLERANCE)
    optimal = bool(balanced and solution.rounding <= WORST_ROUNDING and low - high <= tolerance)

    ends = [float(end) for end in (low, high) if math.isfinite(end)]
    shift = sum(ends) / len(ends) if optimal else 0.0
    intercept, support = classifier.intercept + shift, a.nonzero()[0]
    if abs(intercept - classifier.offset) <= noise:  # b = 0, as by symmetry. Far away, noise would outweigh each share.
        intercept = classifier.offset
    classifier = replace(
        classifier,
        intercept=intercept,
        vectors=X.take(support, axis=0),
        coefficients=a[support],
        norm=solution.norm,
        rounding=noise,
    )
    f = solution.f + shift
    # Where f hardly varies, as at a tiny C, only a far smaller miss can be called touching.
    distances, is_free = np.abs(y - f), dual.is_free(a)
    touching = distances <= min(tolerance, rounding + tolerance * (f.max() - f.min()))
    if optimal:
        touching, f = touching | is_free, np.where((distances <= noise) | is_free, y, f)
    if (undecided := np.abs(f) <= max(rounding, WORST_ROUNDING)).any():
        f[undecided] = classifier.decision(X[undecided])
    if not f.any() and not dual.total:  # so w = 0, and its weights are only rounding
        classifier = replace(classifier, weights=0 * classifier.weights, intercept=0.0, offset=0.0)

    half_width = float(high - low) / 2
    b_interval = (classifier.b - half_width, classifier.b + half_width) if half_width > tolerance else None
    return Answer(classifier, a, f, touching, b_interval, optimal, rounding > WORST_ROUNDING, solution.features)
