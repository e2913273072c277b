"""Gaussian naive Bayes: model each class, then ask Bayes' rule which one a point came from."""

import numpy as np

from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model
from margin_gui.models.result import Fit, Status

# This share of each coordinate's own variance is added to its variances, so that none is 0 and units do not matter.
SMOOTHING = 1e-9
_SMALLEST_VARIANCE = 1e-200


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
    # A constant column says nothing about the class, whatever common variance it is given.
    smoothing = np.maximum(SMOOTHING * np.where(overall > 0, overall, 1.0), _SMALLEST_VARIANCE)
    gaussians = Gaussians(priors, origin + means, variances + smoothing)
    return Fit(points, Status.OPTIMAL, gaussians, gaussians.decision(points.X))


MODEL = Model(
    "bayes",
    translatable("Naive Bayes"),
    solve,
    has_probability=True,
    layers=(Layer.PROBABILITY, Layer.ELLIPSES),
    key_numbers=("accuracy", "prior"),
    loss=log_loss,
    problem=lambda options: (
        r"\max\ {\textstyle\prod}_i\,p(y_i)\,p(x_i|y_i)",
        r"p(x|y)=N(x_1;\mu_1,\sigma_1^2)\,N(x_2;\mu_2,\sigma_2^2)",
    ),
)
