"""How well scores f separate labelled points: both margins, the Gap and the errors."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import NO_ROWS, Floats, Mask, Rows
from margin_gui.core.line import Line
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


@dataclass(frozen=True, eq=False)
class Measurement:
    """Arrays cover every point. Summaries leave the held-out points out, and are None where undefined."""

    points: Points
    f: Floats
    norm: float | None  # ‖w‖, for a model that has a w

    @classmethod
    def of(cls, points: Points, line: Line) -> Self:
        return cls(points, line.decision(points.X, points.reach), line.norm if line.exists else 0.0)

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
        """A point is predicted +1 when f ≥ 0."""
        return (self.f >= 0) != self.points.is_positive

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
        cells = 2 * (self.points.y[chosen] < 0) + (self.f[chosen] < 0)
        return Confusion(*np.bincount(cells, minlength=4).tolist())


def measure(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> Measurement:
    """The margins, Gap and errors of the line w·x + b = 0 on points X, (n, 2), with labels y = ±1."""
    return Measurement.of(Points.of(X, y), Line.of(w, b))
