"""A classifier that knows each class's density, and scores a place by Bayes' rule."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats

_BLOCK = 8192  # points at a time, so that the temporary arrays stay in the cache


@dataclass(frozen=True, eq=False)
class Gaussians:
    """p(x | class) = p(x₁ | class) p(x₂ | class), each factor a Gaussian.

    Of two classes, row 0 is +1 and row 1 is −1. With more, a row is a class, and `scores` takes the place of f.
    """

    priors: Floats  # (K,)
    means: Floats  # (K, 2), by class and coordinate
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
        """log p(xⱼ | class), (K, 2), by class and coordinate."""
        squares = (np.asarray(point, float) - self.means) ** 2
        return -0.5 * (squares / self.variances + np.log(math.tau * self.variances))

    def log_joint(self, point: ArrayLike) -> Floats:
        """log p(class) p(x | class), (K,): the numerators of Bayes' rule. f is the first minus the second."""
        return np.log(self.priors) + self.log_densities(point).sum(axis=1)

    def scores(self, X: Floats) -> Floats:
        """`log_joint` of each point, (K, m), less a term that all classes share."""
        return np.log(self.priors)[:, None] + self._log_ratios(X[:, 0], 0) + self._log_ratios(X[:, 1], 1)

    def scores_grid(self, xs: Floats, ys: Floats) -> Floats:
        across = np.log(self.priors)[:, None] + self._log_ratios(xs, 0)
        return across[:, None, :] + self._log_ratios(ys, 1)[:, :, None]

    def _log_ratios(self, values: Floats, axis: int) -> Floats:
        """log p(xⱼ | class) less the largest of them, so that a constant column gives exactly 0."""
        means, variances = self.means[:, axis, None], self.variances[:, axis, None]
        logs = -0.5 * ((values - means) ** 2 / variances + np.log(variances))
        return logs - logs.max(axis=0)

    def decision(self, X: Floats) -> Floats:
        """The log-odds of +1."""
        f = np.empty(len(X))
        for start in range(0, len(X), _BLOCK):
            x1, x2 = X[start : start + _BLOCK].T
            f[start : start + _BLOCK] = self._prior_log_odds + self._evidence(x1, 0) + self._evidence(x2, 1)
        return f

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
