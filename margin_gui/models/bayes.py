"""Gaussian naive Bayes: model each class, then ask Bayes' rule which one a point came from."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.core.words import translatable
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model
from margin_gui.models.result import Fit, Status

# This share of the data's largest variance is added to every variance, as in scikit-learn, so that none is 0.
SMOOTHING = 1e-9
_SMALLEST_VARIANCE = 1e-200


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


def solve(points: Points, options: Options) -> Steps[Fit]:
    """Maximises Π p(yᵢ) p(xᵢ | yᵢ): each class's share of the points, its means and its variances. O(n)."""
    # Measured from one of the points, a constant column is exactly 0, and so are its mean and variance.
    origin = points.X[0]
    columns = (points.X - origin).T
    classes = [columns.take(rows, axis=1) for rows in (points.positive, points.negative)]
    priors = np.array([members.shape[1] for members in classes]) / len(points)
    means = np.array([members.mean(axis=1) for members in classes])
    variances = np.array([members.var(axis=1) for members in classes])
    yield 0.5

    overall = priors @ (variances + (means - priors @ means) ** 2)
    # Where all the points coincide, any common variance gives the same answer: the priors decide.
    smoothing = max(SMOOTHING * overall.max(), _SMALLEST_VARIANCE) if overall.any() else 1.0
    gaussians = Gaussians(priors, origin + means, variances + smoothing)
    return Fit(points, Status.OPTIMAL, gaussians, gaussians.decision(points.X))


MODEL = Model(
    "bayes",
    translatable("Naive Bayes"),
    solve,
    straight=False,
    has_probability=True,
    loss=log_loss,
    problem=lambda options: (
        r"\max\ {\textstyle\prod}_i\,p(y_i)\,p(x_i|y_i)",
        r"p(x|y)=N(x_1;\mu_1,\sigma_1^2)\,N(x_2;\mu_2,\sigma_2^2)",
    ),
)
