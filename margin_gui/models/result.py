"""What a solver returns. "Not separable" and its kin are results, not exceptions."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import NO_ROWS, Floats, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import Points, as_coordinates, as_finite
from margin_gui.core.scene import ModelChoice
from margin_gui.models.gaussians import Gaussians

UNPROVEN = translatable("Rounding kept the solver from proving this answer the best. Try standardising the data.")


class Status(StrEnum):
    OPTIMAL = "optimal"
    NEEDS_BOTH_CLASSES = "needs_both_classes"
    NOT_SEPARABLE = "not_separable"
    NO_FINITE_OPTIMUM = "no_finite_optimum"
    STOPPED = "stopped"
    GIVEN = "given"  # a line that was set by hand or by a step of training, and only measured


class Classifier(Protocol):
    """Anything that scores the plane. A `Line` is one."""

    @property
    def norm(self) -> float | None:
        """‖w‖, in the kernel's feature space if need be; None for a model without a w."""

    def decision(self, X: Floats) -> Floats: ...

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Fit:
    """A model's answer for `points`. What the model or the status does not have is None."""

    points: Points
    status: Status
    classifier: Classifier | None = None
    f: Floats | None = None  # solvers fill this in from centred data, which is more exact than w·x + b
    objective: float | None = None
    alpha: Floats | None = None
    touching: Rows | None = None  # the rows with γ̂ = 1, whatever their α
    at_bound: Rows = field(default_factory=lambda: NO_ROWS)  # the rows with α = C
    alpha_is_unique: bool = True
    b_interval: tuple[float, float] | None = None  # where b is not unique; b is its middle
    reason: str = ""  # why it stopped: a `translatable` sentence
    choice: ModelChoice = field(default_factory=ModelChoice)  # the model, with exactly its own options

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def line(self) -> Line | None:
        return self.classifier if isinstance(self.classifier, Line) else None

    @property
    def gaussians(self) -> Gaussians | None:
        """Each class's density, where the model learns one."""
        return self.classifier if isinstance(self.classifier, Gaussians) else None

    @property
    def w(self) -> Floats | None:
        return self.line.w if self.line else None

    @property
    def b(self) -> float | None:
        return getattr(self.classifier, "b", None)

    @cached_property
    def support(self) -> Rows | None:
        return None if self.alpha is None else np.flatnonzero(self.alpha > 0)

    @cached_property
    def measured(self) -> Measurement | None:
        if self.f is None or self.classifier is None:
            return None
        is_no_line = self.line is not None and not self.line.exists
        return Measurement(self.points, self.f, 0.0 if is_no_line else self.classifier.norm)

    @property
    def functional_margin(self) -> float | None:
        return self.measured.functional_margin if self.measured else None

    @property
    def margin(self) -> float | None:
        return self.measured.margin if self.measured else None

    @property
    def gap(self) -> float | None:
        return self.measured.gap if self.measured else None

    @property
    def errors(self) -> int | None:
        return self.measured.errors if self.measured else None

    def decision(self, points: ArrayLike) -> Floats:
        """f at each of `points`, (m, 2). For logistic regression and naive Bayes, f is the log-odds of +1."""
        return self._answer().decision(as_coordinates(as_finite(points, "points")))

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f on a grid, with the shape (len(ys), len(xs))."""
        return self._answer().decision_grid(as_finite(xs, "xs").ravel(), as_finite(ys, "ys").ravel())

    def _answer(self) -> Classifier:
        if self.classifier is None:
            raise InputError(tr("This fit has no decision function: its status is {status}.", status=self.status))
        return self.classifier
