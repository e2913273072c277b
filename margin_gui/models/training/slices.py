"""The loss over two parameters of the line, with the third held."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.line import Line
from margin_gui.core.points import Points
from margin_gui.models.training.surface import LOSSES

MOST_POINTS = 300


class Terrain:
    """F of `surface` for many lines at once. Above `MOST_POINTS`, the mean loss is that of a seeded sample."""

    def __init__(self, points: Points, C: float) -> None:
        training = points.training
        self.m = len(training)
        self.C = C
        self.decay = 1 / (C * self.m)
        self.mean, spread = training.X.mean(axis=0), training.X.std(axis=0)
        self.spread = np.where(spread > 1e-30, spread, spread.max() if spread.max() > 1e-30 else 1.0)
        rows = np.random.default_rng(0).choice(self.m, min(self.m, MOST_POINTS), replace=False)
        self._signed = np.vstack([training.X[rows].T, np.ones(len(rows))]) * training.y[rows]

    def heights(self, lines: Floats, loss: str) -> Floats:
        """`lines` is (k, 3): w₁, w₂ and b."""
        parts = np.array_split(lines, 1 + len(lines) * self._signed.shape[1] // 16_000)  # each stays in the cache
        mean_loss = np.concatenate([LOSSES[loss].value(part @ self._signed).mean(axis=1) for part in parts])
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
