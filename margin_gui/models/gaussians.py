"""A classifier that knows each class's density, and scores a place by Bayes' rule."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Gaussians:
    """p(x | class) = p(x₁ | class) p(x₂ | class), each factor a Gaussian. Row 0 is class +1, and row 1 class −1."""

    priors: Floats  # (2,)
    means: Floats  # (2, 2), by class and coordinate
    variances: Floats  # (2, 2), likewise

    @property
    def norm(self) -> None:
        return None

    @property
    def flat_direction(self) -> tuple[int, int] | None:
        """A class and a coordinate in which it has no spread of its own, though the data has."""
        whole = self.variances.max(axis=0) + np.ptp(self.means, axis=0) ** 2
        flat = np.argwhere(self.variances < 1e-7 * whole)
        return (int(flat[0, 0]), int(flat[0, 1])) if len(flat) else None

    def log_densities(self, point: ArrayLike) -> Floats:
        """log p(xⱼ | class), (2, 2), by class and coordinate."""
        squares = (np.asarray(point, float) - self.means) ** 2
        return -0.5 * (squares / self.variances + np.log(math.tau * self.variances))

    def log_joint(self, point: ArrayLike) -> Floats:
        """log p(class) p(x | class), (2,): the numerators of Bayes' rule. f is the first minus the second."""
        return np.log(self.priors) + self.log_densities(point).sum(axis=1)

    def decision(self, X: Floats) -> Floats:
        """The log-odds of +1."""
        return self._prior_log_odds + self._evidence(X[:, 0], 0) + self._evidence(X[:, 1], 1)

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.add.outer(self._evidence(ys, 1), self._prior_log_odds + self._evidence(xs, 0))

    @property
    def _prior_log_odds(self) -> float:
        return math.log(self.priors[0] / self.priors[1])

    def _evidence(self, values: Floats, axis: int) -> Floats:
        """log p(xⱼ | +1) − log p(xⱼ | −1) along one axis. A constant column gives exactly 0, however far off."""
        means, deviations = self.means[:, axis], np.sqrt(self.variances[:, axis])
        positive, negative = (values - means[0]) / deviations[0], (values - means[1]) / deviations[1]
        return 0.5 * (negative - positive) * (negative + positive) + math.log(deviations[1] / deviations[0])
