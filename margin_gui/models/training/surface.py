"""The function that logistic training descends, with θ = (b, w₁, w₂) and m points:

    F(θ) = (1/m) Σ loss(γ̂ᵢ) + ‖w‖² / (2Cm)

With cross-entropy this is the model's objective divided by Cm, so the two have the same minimum. With C = ∞ it is the
plain mean loss. With weights, the mean is a weighted one, and m is their sum.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.models.losses import log_loss, sigmoid, squared_sigmoid_loss

MOST_POINTS = 300


@dataclass(frozen=True)
class Loss:
    """The derivatives are by γ̂, and are written in q = σ(−γ̂) = |t − p|, the probability of the wrong label."""

    title: str  # translatable
    penalised_title: str  # translatable
    value: Callable[[Floats], Floats]  # from γ̂
    fall: Callable[[Floats], Floats]  # minus the slope
    curvature: Callable[[Floats], Floats]
    upward_curvature: Callable[[Floats], Floats]  # the Gauss–Newton part, which is never negative
    convex: bool

    def title_at(self, C: float) -> str:
        """What F is with this C; translatable."""
        return self.penalised_title if math.isfinite(C) else self.title


LOSSES = {
    "cross_entropy": Loss(
        translatable("Cross-entropy"),
        translatable("Cross-entropy + penalty"),
        log_loss,
        fall=lambda q: q,
        curvature=lambda q: q * (1 - q),
        upward_curvature=lambda q: q * (1 - q),
        convex=True,
    ),
    "squared_error": Loss(
        translatable("Squared error"),
        translatable("Squared error + penalty"),
        squared_sigmoid_loss,
        fall=lambda q: 2 * q * q * (1 - q),
        curvature=lambda q: 2 * q * q * (1 - q) * (2 - 3 * q),
        upward_curvature=lambda q: 2 * (q * (1 - q)) ** 2,
        convex=False,
    ),
}


class Surface:
    """F for these training points. Each method costs O(m)."""

    def __init__(self, points: Points, C: float, loss: str) -> None:
        self.points, self.C, self.loss = points, C, LOSSES[loss]
        self.weights, self.m = points.weights, float(points.weights.sum())
        self.signed = np.vstack([np.ones(len(points)), points.X.T]) * points.y  # y(1, x₁, x₂), so that γ̂ = θ·signed
        self._sizes = np.abs(self.signed)
        self._mean_sizes = self._sizes @ self.weights / self.m
        self.decay = 1 / (C * self.m)
        self.ridge = np.array([0.0, self.decay, self.decay])

    def value(self, theta: Floats) -> float:
        return float(
            (self.loss.value(theta @ self.signed) * self.weights).sum() / self.m + (self.ridge * theta) @ theta / 2
        )

    def miss(self, theta: Floats) -> Floats:
        """q for each point."""
        return sigmoid(-theta @ self.signed)

    def pull(self, theta: Floats) -> Floats:
        """Minus the gradient of the mean loss: the mean of (t − p)(1, x₁, x₂), for cross-entropy."""
        fall = self.loss.fall(self.miss(theta)) * self.weights
        total = self.signed @ fall
        # Terms that cancel leave 0, not the 1e-17 of their rounding, which the next step would carry into θ.
        return np.where(np.abs(total) > 2 * EPSILON * (self._sizes @ fall), total, 0.0) / self.m

    def gradient(self, theta: Floats) -> Floats:
        return self.ridge * theta - self.pull(theta)

    def is_level(self, theta: Floats, tolerance: float) -> bool:
        """Each part of the gradient is measured against the mean size of its coordinate."""
        return bool((np.abs(self.gradient(theta)) <= tolerance * self._mean_sizes + 1e-300).all())

    def hessian(self, theta: Floats, gauss_newton: bool = False, basis: Floats | None = None) -> Floats:
        """With a `basis`, the Hessian for the coordinates u in θ = u·basis."""
        curvature = (self.loss.upward_curvature if gauss_newton else self.loss.curvature)(self.miss(theta))
        basis = np.eye(3) if basis is None else basis
        signed = basis @ self.signed
        return (signed * (curvature * self.weights)) @ signed.T / self.m + (basis * self.ridge) @ basis.T


class Terrain:
    """F for many lines at once. Above `MOST_POINTS`, the mean loss is that of a seeded sample."""

    def __init__(self, points: Points, C: float) -> None:
        training = (
            points.counted if len(points.counted) else points.training.changed(point_weights=None, class_weight=None)
        )
        self.m = float(training.weights.sum())
        self.C = C
        self.decay = 1 / (C * self.m)
        self.mean, spread = training.X.mean(axis=0), training.X.std(axis=0)
        self.spread = np.where(spread > 1e-30, spread, spread.max() if spread.max() > 1e-30 else 1.0)
        rows = np.random.default_rng(0).choice(len(training), min(len(training), MOST_POINTS), replace=False)
        self._shares = training.weights[rows] / training.weights[rows].sum()
        self._signed = np.vstack([training.X[rows].T, np.ones(len(rows))]) * training.y[rows]

    def heights(self, lines: Floats, loss: str) -> Floats:
        """`lines` is (k, 3): w₁, w₂ and b."""
        parts = np.array_split(lines, 1 + len(lines) * self._signed.shape[1] // 16_000)  # each stays in the cache
        mean_loss = np.concatenate([LOSSES[loss].value(part @ self._signed) @ self._shares for part in parts])
        return mean_loss + self.decay * (lines[:, :2] ** 2).sum(axis=1) / 2


@dataclass(frozen=True)
class Slice:
    """A plane of lines. Over w₁ and w₂ it holds f at the points' mean rather than b, which is f at (0, 0): for
    points far from there, holding b would leave a valley too thin to see.
    """

    axes: tuple[int, int]  # positions in (w₁, w₂, b)
    pivot: tuple[float, float]
    held: float

    @classmethod
    def through(cls, line: Line, axes: tuple[int, int], mean: Floats) -> Self:
        if 2 in axes:
            return cls(axes, (0.0, 0.0), line.w2 if 0 in axes else line.w1)
        # Rounded, so that a line that was moved within the slice gives the very same slice.
        return cls(axes, (float(mean[0]), float(mean[1])), round(line.at(mean), 9))

    def lines(self, places: Floats) -> Floats:
        lines = np.full((len(places), 3), self.held)
        lines[:, self.axes] = places
        lines[:, 2] -= lines[:, :2] @ self.pivot
        return lines
