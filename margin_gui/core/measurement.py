"""How well scores f separate labelled points: both margins, the Gap, the errors and the ROC curve."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import NO_ROWS, Floats, Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import MAX_COEFFICIENT, Line
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points

TOUCHING_TOLERANCE = 1e-9


class Confusion(NamedTuple):
    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int

    @property
    def accuracy(self) -> float | None:
        return (self.true_positives + self.true_negatives) / sum(self) if sum(self) else None

    @property
    def precision(self) -> float | None:
        """Of the points predicted +1, the share that are."""
        predicted = self.true_positives + self.false_positives
        return self.true_positives / predicted if predicted else None

    @property
    def recall(self) -> float | None:
        """Of the +1 points, the share that are found."""
        positives = self.true_positives + self.false_negatives
        return self.true_positives / positives if positives else None


@dataclass(frozen=True, eq=False)
class Roc:
    """The counts at every threshold that matters, from ∞, where nothing is predicted +1, down to the lowest f."""

    thresholds: Floats
    true_positives: Rows
    false_positives: Rows

    @classmethod
    def of(cls, f: Floats, is_positive: Mask, noise: float = 0.0) -> Self:
        """Scores that differ by `noise` alone are equal, and change sides together."""
        order = np.argsort(-f)
        f = f[order]
        # A tiny score, as far from every support vector, has all its digits.
        is_apart = f[:-1] - f[1:] > np.minimum(noise, TOUCHING_TOLERANCE * np.abs(f[1:]))
        ends = np.flatnonzero(np.append(is_apart, True))
        found = is_positive[order].cumsum()[ends]
        return cls(np.append(np.inf, f[ends]), np.append(0, found), np.append(0, ends + 1 - found))

    @property
    def recall(self) -> Floats:
        """The true positive rate."""
        return self.true_positives / self.true_positives[-1]

    @property
    def false_positive_rate(self) -> Floats:
        return self.false_positives / self.false_positives[-1]

    @property
    def precision(self) -> Floats:
        """Taken as 1 where nothing is predicted +1."""
        return np.append(1.0, self.true_positives[1:] / (self.true_positives + self.false_positives)[1:])

    @property
    def auc(self) -> float:
        """The chance that a +1 point scores above a −1 point, with a tie counting a half."""
        twice_won = np.diff(self.false_positives) @ (self.true_positives[1:] + self.true_positives[:-1])
        return float(twice_won / (2 * self.true_positives[-1] * self.false_positives[-1]))

    @property
    def average_precision(self) -> float:
        """The area under the steps of the precision-recall curve."""
        return float(np.diff(self.recall) @ self.precision[1:])

    def position(self, threshold: float) -> int:
        """Which place on the curves this threshold gives."""
        return int(np.count_nonzero(self.thresholds[1:] >= threshold))


@dataclass(frozen=True, eq=False)
class Measurement:
    """Arrays cover every point. Summaries leave the held-out points out, and are None where undefined."""

    points: Points
    f: Floats
    norm: float | None  # ‖w‖, for a model that has a w
    threshold: float = 0.0  # it moves the predictions, and no margin
    rounding: float = 0.0  # an f that is only this much below the threshold is on it
    noise: float = 0.0  # two scores that are only this far apart tie

    @classmethod
    def of(cls, points: Points, line: Line, threshold: float = 0.0) -> Self:
        rounding = line.rounding_at(threshold, points.extent) if threshold and len(points) else 0.0
        f, norm = line.decision(points.X, points.reach), line.norm if line.exists else 0.0
        return cls(points, f, norm, threshold, rounding, line.noise(points.extent))

    @property
    def cutoff(self) -> float:
        """The lowest f that is predicted +1."""
        return self.threshold - self.rounding

    @cached_property
    def functional_margins(self) -> Floats:
        """γ̂ᵢ = yᵢ f(xᵢ)."""
        return self.points.y * self.f

    @property
    def training_margins(self) -> Floats:
        """The γ̂ᵢ that an objective counts: those of the points that are not held out."""
        return self.functional_margins[~self.points.held_out] if self.points.any_held_out else self.functional_margins

    @cached_property
    def _f_by_class(self) -> tuple[Floats, Floats]:
        return self.f.take(self.points.positive), self.f.take(self.points.negative)

    @cached_property
    def nearest_positive(self) -> int | None:
        """The row that L1 passes through: the +1 point with the lowest f."""
        rows = self.points.positive
        return int(rows[self._f_by_class[0].argmin()]) if len(rows) else None

    @cached_property
    def nearest_negative(self) -> int | None:
        """The row that L2 passes through: the −1 point with the highest f."""
        rows = self.points.negative
        return int(rows[self._f_by_class[1].argmax()]) if len(rows) else None

    @property
    def nearest(self) -> list[int]:
        return [row for row in (self.nearest_positive, self.nearest_negative) if row is not None]

    @property
    def functional_margin(self) -> float | None:
        return min((float(self.points.y[row] * self.f[row]) + 0.0 for row in self.nearest), default=None)

    @property
    def margin(self) -> float | None:
        """The geometric margin, negative when a point is on the wrong side."""
        smallest = self.functional_margin
        return smallest / self.norm if smallest is not None and self.norm else None

    @property
    def gap(self) -> float | None:
        """The distance from L2 to L1, negative when the classes overlap along w."""
        if self.nearest_positive is None or self.nearest_negative is None or not self.norm:
            return None
        return float(self.f[self.nearest_positive] - self.f[self.nearest_negative]) / self.norm

    @cached_property
    def touching(self) -> Rows:
        """The rows that lie on L1 or L2."""
        if not self.nearest or not self.norm:
            return NO_ROWS
        levels = [float(self.f[row]) for row in self.nearest]
        tolerance = TOUCHING_TOLERANCE * max(map(abs, levels)) + 1e-15 * self.norm * self.points.reach
        positive_f, negative_f = self._f_by_class
        on_l1 = self.points.positive.compress(positive_f <= levels[0] + tolerance)
        on_l2 = self.points.negative.compress(negative_f >= levels[-1] - tolerance)
        return np.sort(np.concatenate([on_l1, on_l2]))

    @cached_property
    def wrong(self) -> Mask:
        """A point is predicted +1 when f ≥ the threshold."""
        return (self.f >= self.cutoff) != self.points.is_positive

    def short_of(self, margin: float) -> Mask:
        """The training points whose γ̂ is less than this."""
        return (self.functional_margins < margin) & ~self.points.held_out

    @cached_property
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong & ~self.points.held_out))

    @property
    def test_errors(self) -> int:
        return int(np.count_nonzero(self.wrong & self.points.held_out))

    def confusion(self, held_out: bool) -> Confusion:
        chosen = self.points.held_out == held_out
        cells = 2 * (self.points.y[chosen] < 0) + (self.f[chosen] < self.cutoff)
        return Confusion(*np.bincount(cells, minlength=4).tolist())

    def roc(self, held_out: bool = False) -> Roc | None:
        """Of the training or the test points, each counted once whatever its weight. None without both classes."""
        chosen = self.points.held_out == held_out
        is_positive = self.points.is_positive[chosen]
        return Roc.of(self.f[chosen], is_positive, self.noise) if is_positive.any() and not is_positive.all() else None


def checked_threshold(threshold: object, points: Points) -> float:
    if not isinstance(threshold, Real) or not abs(cast(float, threshold)) <= MAX_COEFFICIENT:
        raise InputError(tr("The threshold must be a number between −1e100 and 1e100."))
    if threshold and points.has_many_classes:
        raise InputError(tr("A threshold is for two classes, and there are {n}.", n=points.class_count))
    return float(threshold) + 0.0


def measure(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> Measurement:
    """The margins, Gap and errors of the line w·x + b = 0 on points X, (n, 2), with labels y = ±1."""
    return Measurement.of(Points.of(X, y), Line.of(w, b))
