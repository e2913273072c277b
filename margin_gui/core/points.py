"""Labelled points in the plane."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats, Mask, Rows, group_copies, real_copy
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr

MAX_POINTS = 1_000_000
MAX_COORDINATE = 1e15
MAX_CLASSES = 8
WEIGHT_LIMITS = (1e-12, 1e12)  # of a weight that is not 0

ClassWeight: TypeAlias = Literal["balanced"] | tuple[float, ...] | None


class Machine(NamedTuple):
    """A two-class problem among many classes, by the classes' numbers."""

    positive: int
    negative: int | None = None  # None is all the rest


@dataclass(frozen=True, eq=False)
class Points:
    """Read-only arrays, so scenes can share them, and `a is b` tells that nothing has changed.

    The classes are numbered from 0. With two, class 0 has the label −1 and class 1 the label +1. With more, a label
    is its class's number, and whatever speaks of positive and negative is for the points of a `machine`.
    """

    X: Floats  # (n, 2), stored by column, so that X[:, 0] and X[:, 1] are contiguous
    y: Floats  # (n,), each one of `labels`
    held_out: Mask  # (n,), the test points, which no solver sees
    point_weights: Floats | None = None  # (n,); None is 1 for each
    class_count: int = 2  # a class may have no points
    class_weight: ClassWeight = None  # given ones are in the order of the classes

    def __post_init__(self) -> None:
        for array in (self.X, self.y, self.held_out, self.point_weights):
            if array is not None:
                array.flags.writeable = False

    @staticmethod
    def of(
        X: ArrayLike,
        y: ArrayLike,
        held_out: ArrayLike | None = None,
        point_weights: ArrayLike | None = None,
        class_count: int = 2,
        class_weight: str | Sequence[float] | None = None,
    ) -> Points:
        """Checks and copies the input."""
        coordinates = as_coordinates(X)
        labels = _as_numbers(y, "y")
        if labels.shape != (len(coordinates),):
            raise InputError(tr("y must hold one label for each of the {n} points.", n=len(coordinates)))
        check_count(len(labels))
        _check_labels(labels, class_count)
        mask = np.zeros(len(labels), bool) if held_out is None else np.array(held_out, bool)
        weights = _as_weights(point_weights, len(labels), "weights")
        points = Points(coordinates, labels, mask, weights, class_count, _as_class_weight(class_weight, class_count))
        if not points.reach <= MAX_COORDINATE:
            raise InputError(tr("Each coordinate must be a number between −1e15 and 1e15."))
        return points

    def __len__(self) -> int:
        return len(self.y)

    def changed(self, **fields: Any) -> Points:
        """These points with some of the arguments of `of` replaced, and checked again."""
        return Points.of(**{name: getattr(self, name) for name in self.__dataclass_fields__} | fields)

    def equals(self, other: Points) -> bool:
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in self.__dataclass_fields__)

    def take(self, rows: Rows | Mask) -> Points:
        weights = None if self.point_weights is None else self.point_weights[rows]
        if weights is not None and (weights == 1).all():
            weights = None
        X = np.asfortranarray(self.X[rows])
        return replace(self, X=X, y=self.y[rows], held_out=self.held_out[rows], point_weights=weights)

    @property
    def has_many_classes(self) -> bool:
        return self.class_count > 2

    @property
    def labels(self) -> Rows:
        """The label of each class."""
        return np.arange(self.class_count) if self.has_many_classes else np.array([-1, 1])

    @cached_property
    def class_numbers(self) -> Rows:
        """The class of each point, from 0."""
        return (self.y if self.has_many_classes else self.is_positive).astype(np.intp)

    @cached_property
    def class_sizes(self) -> Rows:
        """How many training points each class has."""
        return np.bincount(self.training.class_numbers, minlength=self.class_count)

    def has_machine(self, machine: Machine) -> bool:
        numbers = range(self.class_count)
        is_known = machine.positive in numbers and machine.negative in (None, *numbers)
        return self.has_many_classes and is_known and machine.positive != machine.negative

    def machine_rows(self, machine: Machine) -> Rows:
        """Where the points of this machine are among these."""
        if machine.negative is None:
            return np.arange(len(self))
        return np.flatnonzero((self.class_numbers == machine.positive) | (self.class_numbers == machine.negative))

    def machine(self, machine: Machine) -> Points:
        """Its ±1 points, the very same object each time. Their own weights take in those of their classes."""
        if machine not in self._machines:
            rows = self.machine_rows(machine)
            y = np.where(self.class_numbers[rows] == machine.positive, 1.0, -1.0)
            weights = self.weights[rows] if self.is_weighted else None
            points = Points(np.asfortranarray(self.X[rows]), y, self.held_out[rows], weights)
            self._machines.setdefault(machine, points)
        return self._machines[machine]

    @cached_property
    def _machines(self) -> dict[Machine, Points]:
        return {}

    @cached_property
    def unlabelled(self) -> Points:
        """As a model that ignores labels sees them: all of class +1, with their own weights alone."""
        return Points(self.X, np.ones(len(self)), self.held_out, self.point_weights)

    @property
    def is_weighted(self) -> bool:
        return self.point_weights is not None or self.class_weight is not None

    @cached_property
    def own_weights(self) -> Floats:
        """Each point's weight, without that of its class."""
        return np.ones(len(self)) if self.point_weights is None else self.point_weights

    @cached_property
    def class_weights(self) -> Floats:
        """Each class's weight. For `balanced`, a training point counts as many times as its own weight says."""
        if self.class_weight != "balanced":
            return np.array(self.class_weight or (1.0,) * self.class_count)
        totals = np.bincount(self.training.class_numbers, self.training.own_weights, self.class_count)
        return np.divide(totals.sum(), np.count_nonzero(totals) * totals, np.ones(len(totals)), where=totals > 0)

    @cached_property
    def weights(self) -> Floats:
        """sᵢ, which the solvers use: each point's own weight times its class's."""
        if self.class_weight is None:
            return self.own_weights
        return self.own_weights * self.class_weights[self.class_numbers]

    def bounds(self, C: float) -> Floats:
        """sᵢC, the most that each α may be. A hard margin has no use for weights."""
        return C * self.weights if self.is_weighted and np.inf > C else np.full(len(self), C)

    @cached_property
    def is_counted(self) -> Mask:
        """The training points with a weight above 0."""
        return ~self.held_out & (self.weights > 0)

    @property
    def counted(self) -> Points:
        """The points that a solver with a use for weights sees."""
        return self._with_weight if self.is_weighted and not self.weights.all() else self.training

    @cached_property
    def _with_weight(self) -> Points:
        return self.take(self.is_counted)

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
    def copies(self) -> tuple[Rows, Rows, Rows]:
        return group_copies(self.X, self.y)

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


def column_names(X: object) -> tuple[str, str]:
    """Those of a data frame of two columns. Empty where there are none, or only numbers."""
    names = [name if isinstance(name, str) else "" for name in getattr(X, "columns", ())]
    return (names[0], names[1]) if len(names) == 2 else ("", "")


def as_finite(values: ArrayLike, name: str) -> Floats:
    numbers = _as_numbers(values, name)
    if not np.isfinite(numbers).all():
        raise InputError(tr("{name} must be an array of numbers.", name=name))
    return numbers


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(tr("Margin holds at most {limit} points.", limit=f"{MAX_POINTS:,}"))


def check_class_count(count: int) -> None:
    if not 2 <= count <= MAX_CLASSES:
        raise InputError(tr("Margin takes 2 to {limit} classes, not {n}.", limit=MAX_CLASSES, n=f"{count:,}"))


def is_weight(values: Floats) -> Mask:
    low, high = WEIGHT_LIMITS
    return (values == 0) | ((values >= low) & (values <= high))


def _check_labels(labels: Floats, class_count: int) -> None:
    check_class_count(class_count)
    if class_count == 2:
        if not ((labels == 1) | (labels == -1)).all():
            raise InputError(tr("Each label must be +1 or −1, not {value}.", value=labels[np.abs(labels) != 1][0]))
    elif len(wrong := labels[labels != np.rint(labels).clip(0, class_count - 1)]):
        message = tr(
            "Each label must be a class's number, 0 to {last}, not {value}.", last=class_count - 1, value=wrong[0]
        )
        raise InputError(message)


def _as_weights(values: ArrayLike | None, count: int, name: str) -> Floats | None:
    """None where each is 1."""
    if values is None:
        return None
    weights = _as_numbers(values, name) + 0.0
    if weights.shape != (count,):
        raise InputError(tr("{name} must hold {n} numbers.", name=name, n=count))
    if len(wrong := weights[~is_weight(weights)]):
        raise InputError(tr("A weight must be 0, or positive from 1e-12 to 1e12, not {value}.", value=f"{wrong[0]:g}"))
    return None if (weights == 1).all() else weights


def _as_class_weight(value: str | Sequence[float] | None, count: int) -> ClassWeight:
    if isinstance(value, str):
        if value != "balanced":
            raise InputError(tr("class_weight must be “balanced”, or give the classes their weights."))
        return "balanced"
    weights = _as_weights(value, count, "class_weight")
    return None if weights is None else tuple(weights.tolist())


def _as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        return real_copy(values)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(tr("{name} must be an array of numbers.", name=name)) from error


NO_POINTS = Points.of([], [])
