"""Labelled points in the plane."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats, Mask, Rows, real_copy
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr

MAX_POINTS = 1_000_000
MAX_COORDINATE = 1e15


@dataclass(frozen=True, eq=False)
class Points:
    """Read-only arrays, so scenes can share them, and `a is b` tells that nothing has changed."""

    X: Floats  # (n, 2), stored by column, so that X[:, 0] and X[:, 1] are contiguous
    y: Floats  # (n,), each +1 or −1
    held_out: Mask  # (n,), the test points, which no solver sees

    @staticmethod
    def of(X: ArrayLike, y: ArrayLike, held_out: ArrayLike | None = None) -> Points:
        """Checks and copies the input."""
        coordinates = as_coordinates(X)
        labels = _as_numbers(y, "y")
        if labels.shape != (len(coordinates),):
            raise InputError(tr("y must hold one label for each of the {n} points.", n=len(coordinates)))
        check_count(len(labels))
        if not ((labels == 1) | (labels == -1)).all():
            raise InputError(tr("Each label must be +1 or −1, not {value}.", value=labels[np.abs(labels) != 1][0]))
        mask = np.zeros(len(labels), bool) if held_out is None else np.array(held_out, bool)
        for array in (coordinates, labels, mask):
            array.flags.writeable = False
        points = Points(coordinates, labels, mask)
        if not points.reach <= MAX_COORDINATE:
            raise InputError(tr("Each coordinate must be a number between −1e15 and 1e15."))
        return points

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Rows | Mask) -> Points:
        return Points.of(self.X[rows], self.y[rows], self.held_out[rows])

    @cached_property
    def any_held_out(self) -> bool:
        return bool(self.held_out.any())

    @property
    def training(self) -> Points:
        """The points that a solver sees."""
        return self._without_held_out if self.any_held_out else self

    @cached_property
    def _without_held_out(self) -> Points:
        return self.take(~self.held_out)

    @cached_property
    def is_positive(self) -> Mask:
        return self.y > 0

    @cached_property
    def positive(self) -> Rows:
        """The training rows of class +1."""
        return np.flatnonzero(self.is_positive & ~self.held_out)

    @cached_property
    def negative(self) -> Rows:
        """The training rows of class −1."""
        return np.flatnonzero(~self.is_positive & ~self.held_out)

    @property
    def has_both_classes(self) -> bool:
        return len(self.positive) > 0 and len(self.negative) > 0

    @cached_property
    def extent(self) -> tuple[Floats, Floats]:
        """The lowest and the highest corner of the points' bounding box."""
        if not len(self):
            return np.zeros(2), np.zeros(2)
        return self.X.min(axis=0), self.X.max(axis=0)

    @cached_property
    def reach(self) -> float:
        """The size of the largest coordinate."""
        return float(np.abs(self.extent).max())

    @cached_property
    def origin(self) -> Floats:
        """The place in the bounding box nearest to (0, 0). Measuring from it removes a common offset exactly."""
        low, high = self.extent
        return np.minimum(np.maximum(low, 0.0), high)

    def centred(self) -> Floats:
        """The coordinates measured from `origin`, (2, n). Not to be written to."""
        return self.X.T - self.origin[:, None] if self.origin.any() else self.X.T


def as_coordinates(X: ArrayLike) -> Floats:
    """A fresh (n, 2) array of floats."""
    coordinates = _as_numbers(X, "X")
    if coordinates.shape == (0,):
        return coordinates.reshape(0, 2)
    if coordinates.ndim != 2 or coordinates.shape[1] != 2:
        raise InputError(tr("The points must have the shape (n, 2), not {shape}.", shape=coordinates.shape))
    return coordinates


def as_finite(values: ArrayLike, name: str) -> Floats:
    numbers = _as_numbers(values, name)
    if not np.isfinite(numbers).all():
        raise InputError(tr("{name} must be an array of numbers.", name=name))
    return numbers


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(tr("Margin holds at most {limit} points.", limit=f"{MAX_POINTS:,}"))


def _as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        return real_copy(values)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(tr("{name} must be an array of numbers.", name=name)) from error


NO_POINTS = Points.of([], [])
