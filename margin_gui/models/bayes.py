"""Gaussian naive Bayes: model each class, then ask Bayes' rule which one a point came from."""

import numpy as np

from margin_gui.core.arrays import Rows
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.losses import log_loss
from margin_gui.models.model import Model
from margin_gui.models.result import Fit, Joint, Status

# This share of each coordinate's own variance is added to its variances, so that none is 0 and units do not matter.
SMOOTHING = 1e-9
_SMALLEST_VARIANCE = 1e-200


def solve(points: Points, options: Options) -> Steps[Fit]:
    gaussians = yield from _estimate(points, [points.positive, points.negative])
    return Fit(points, Status.OPTIMAL, gaussians, gaussians.decision(points.X))


def solve_jointly(points: Points, options: Options) -> Steps[Joint]:
    classes = [np.flatnonzero(points.class_numbers == number) for number in np.flatnonzero(points.class_sizes)]
    return Joint(Status.OPTIMAL, (yield from _estimate(points, classes)))


def _estimate(points: Points, classes: list[Rows]) -> Steps[Gaussians]:
    """Maximises Π p(yᵢ) p(xᵢ | yᵢ): each class's share of the weight, its means and its variances. O(n)."""
    # Measured from one of the points, a constant column is exactly 0, and so are its mean and variance.
    origin = points.X[0]
    totals, means, variances = np.empty(len(classes)), np.empty((len(classes), 2)), np.empty((len(classes), 2))
    for k, rows in enumerate(classes):
        members, weights = points.X.T.take(rows, axis=1), points.weights.take(rows)
        members -= origin[:, None]
        totals[k] = weights.sum()
        means[k] = members @ weights / totals[k]
        members -= means[k, :, None]
        variances[k] = np.square(members, out=members) @ weights / totals[k]
        yield k / len(classes)

    priors = totals / totals.sum()
    overall = priors @ (variances + (means - priors @ means) ** 2)
    # A constant column says nothing about the class, whatever common variance it is given.
    smoothing = np.maximum(SMOOTHING * np.where(overall > 0, overall, 1.0), _SMALLEST_VARIANCE)
    return Gaussians(priors, origin + means, variances + smoothing)


MODEL = Model(
    "bayes",
    translatable("Naive Bayes"),
    solve,
    uses_weights=lambda options: True,
    strategies=(),
    solve_jointly=solve_jointly,
    has_probability=True,
    layers=(Layer.PROBABILITY, Layer.ELLIPSES),
    key_numbers=("accuracy", "prior"),
    loss=log_loss,
    problem=lambda options: (
        r"\max\ {\textstyle\prod}_i\,p(y_i)\,p(x_i|y_i)",
        r"p(x|y)=N(x_1;\mu_1,\sigma_1^2)\,N(x_2;\mu_2,\sigma_2^2)",
    ),
)
