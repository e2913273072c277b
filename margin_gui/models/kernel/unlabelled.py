"""What one class and regression share: a fit that knows no labels, and the way to it from the dual's answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.points import Points
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.solution import KernelClassifier


@dataclass(frozen=True, eq=False, repr=False)
class UnlabelledFit(Fit):
    """No point is right or wrong, so there are no margins, errors or AUC."""

    @cached_property
    def measured(self) -> None:
        return None

    def at_threshold(self, threshold: float) -> Self:
        """A scene keeps its threshold for the classifiers."""
        return self

    @property
    def slack(self) -> Floats:
        """ξ: how far each point lies outside the region or the tube, in the units of f."""
        raise NotImplementedError

    @cached_property
    def outside(self) -> Mask:
        return self.slack > 0

    def count_outside(self, held_out: bool = False) -> int:
        return int(np.count_nonzero(self.outside & (self.points.held_out == held_out)))


class Copies:
    """Copies of a point enter the dual once, with their weights added up, and share its α by their weights."""

    def __init__(self, points: Points, weights: Floats) -> None:
        first, self.group, _ = points.copies
        self.X, self.weights, self._own = points.X.take(first, axis=0), np.bincount(self.group, weights), weights

    def shared(self, totals: Floats) -> Floats:
        return (totals / self.weights)[self.group] * self._own

    def rows(self, chosen: Mask) -> Rows:
        return chosen[self.group].nonzero()[0]


def in_units(classifier: KernelClassifier, unit: float, X: Floats, alpha: Floats, level: float = 0) -> KernelClassifier:
    """The solver wants scores of about 1, and gets them less `level` and divided by `unit`. This undoes that."""
    scaled = {name: unit * getattr(classifier, name) for name in ("weights", "intercept", "offset", "norm", "rounding")}
    scaled["intercept"] += level
    support = alpha.nonzero()[0]
    return replace(classifier, vectors=X.take(support, axis=0), coefficients=alpha[support], **scaled)
