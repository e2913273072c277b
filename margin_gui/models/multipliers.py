"""The dual by hand: your own α for a linear SVM, kept feasible, and the line that they make.

Feasible means 0 ≤ αᵢ ≤ sᵢC, and Σ αy = 0: the α of the two classes add up to the same total.
"""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.geometry.reduced_hulls import reduced_hull
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import MAX_ALPHA, MAX_ALPHA_POINTS, Layer, ModelChoice, Scene
from margin_gui.models.registry import MODELS, resolved
from margin_gui.models.result import Fit, Status
from margin_gui.models.svm import duality

MAX_REDUCED_POINTS = 1000  # the work grows with the square of their number

_ROUNDING = 1e-12


def obstacle(scene: Scene) -> str:
    """Why α cannot be set by hand in this scene. Empty if it can."""
    if Layer.ALPHA not in MODELS[scene.choice.name].layers:
        return tr("You can set α by hand for the hard-margin and the soft-margin SVM.")
    if scene.points.has_many_classes:
        return tr("You can set α by hand for two classes only.")
    if len(scene.points) > MAX_ALPHA_POINTS:
        return tr("You can set α by hand for at most {limit} points.", limit=MAX_ALPHA_POINTS)
    return "" if scene.points.has_both_classes else tr("α needs a training point of each class.")


def alpha_bounds(points: Points, choice: ModelChoice) -> Floats:
    """sᵢC. A held-out point has no α."""
    return np.where(points.held_out, 0.0, points.bounds(resolved(choice).options.get("C", math.inf)))


def your_alpha(scene: Scene) -> Floats:
    """The scene's α, cut to the present bounds, and with the heavier class scaled down to the other's total.

    The scene keeps what was set, so lowering C and raising it again loses nothing.
    """
    points = scene.points
    alpha = np.minimum(scene.alpha or 0.0, alpha_bounds(points, scene.choice))
    lighter, heavier = sorted((points.is_positive, ~points.is_positive), key=lambda side: alpha[side].sum())
    if not math.isclose(alpha[lighter].sum(), alpha[heavier].sum(), rel_tol=_ROUNDING):
        alpha[heavier] *= alpha[lighter].sum() / alpha[heavier].sum()
    return alpha


def set_alpha(scene: Scene, row: int, value: float) -> Scene:
    """The other class follows, to keep Σ αy = 0. The value stops at its bound, or where that class can take no more."""
    if not 0 <= value <= MAX_ALPHA:
        raise InputError(tr("α must be a number from 0 to {limit}.", limit=short(MAX_ALPHA)))
    alpha, bounds = your_alpha(scene), np.minimum(alpha_bounds(scene.points, scene.choice), MAX_ALPHA)
    other = scene.points.y != scene.points.y[row]
    alpha[row] = 0
    classmates = alpha[~other].sum()
    alpha[row] = max(min(value, bounds[row], bounds[other].sum() - classmates), 0)
    alpha[other] = _scaled_to(classmates + alpha[row], alpha[other], bounds[other])
    return replace(scene, alpha=tuple(alpha.tolist()))


def _scaled_to(total: float, alpha: Floats, bounds: Floats) -> Floats:
    """All grow or shrink by one factor, and each stops at its bound. If only zeros are left, they share equally."""
    is_full = bounds == 0
    while not is_full.all():
        parts = np.where(is_full, 0.0, alpha)
        parts = parts if parts.any() else 1.0 * ~is_full
        rest = total - bounds[is_full].sum()
        scaled = parts / parts.sum() * (rest if rest > _ROUNDING * total else 0)
        if not (reaching := ~is_full & (scaled >= bounds * (1 - _ROUNDING))).any():
            return np.where(is_full, bounds, scaled)
        is_full |= reaching
    return bounds


def fit_of_alpha(scene: Scene) -> Fit:
    """w = Σ αyx. The dual has no b, so the line gets the best one for that w."""
    points, y = scene.points, scene.points.y
    alpha, bounds, X = your_alpha(scene), alpha_bounds(points, scene.choice), points.centred()
    w = X @ (alpha * y)
    w[np.abs(w) <= _ROUNDING * (np.abs(X) @ alpha)] = 0
    b = _best_bias(y - w @ X, y, bounds)
    line = Line(float(w[0]), float(w[1]), b - float(w @ points.origin))
    at_bound = np.flatnonzero((alpha > 0) & (alpha == bounds))
    fit = Fit(points, Status.GIVEN, line, w @ X + b, alpha=alpha, at_bound=at_bound, choice=resolved(scene.choice))
    both = duality(fit)
    return replace(fit, objective=both.primal if both else None)


def _best_bias(wanted: Floats, y: Floats, bounds: Floats) -> float:
    """The b with the least slack, or the middle of several. Each point has `wanted` the b that gives it γ̂ = 1."""
    wanted, y, bounds = wanted[bounds > 0], y[bounds > 0], bounds[bounds > 0]
    if not ((y > 0).any() and (y < 0).any()):
        return float(np.sign(y.sum()))  # one class has no weight, and w is 0
    if np.isinf(bounds).any():
        return float(wanted[y > 0].max() + wanted[y < 0].min()) / 2
    # The slack falls at first with the +1 class's whole weight, and its slope rises by each point's as b passes it.
    order, total = np.argsort(wanted), bounds[y > 0].sum()
    ends = np.searchsorted(bounds[order].cumsum(), total * (1 + np.array([-_ROUNDING, _ROUNDING])))
    return float(wanted[order].take(ends, mode="clip").mean())


def class_means(fit: Fit) -> tuple[Floats, Floats] | None:
    """u and v, the means of the +1 and the −1 points weighted by α. None while every α is 0."""
    assert fit.alpha is not None
    alpha, sides = fit.alpha, (fit.points.is_positive, ~fit.points.is_positive)

    def mean(side: Mask) -> Floats:
        return alpha[side] / alpha[side].sum() @ fit.points.X[side]

    return (mean(sides[0]), mean(sides[1])) if all(alpha[side].any() for side in sides) else None


def most_share(fit: Fit) -> float | None:
    """The largest share of its class's mean that a point of weight 1 may have. None where that holds no point back."""
    if not (fit.line and fit.alpha is not None and (of_model := MODELS[fit.choice.name].most_share)):
        return None
    if not (class_means(fit) and math.isfinite(share := of_model(fit))):
        return None
    return share if share * fit.points.weights[~fit.points.held_out].min() < 1 else None


def reduced_hulls(fit: Fit) -> list[Floats]:
    """Where u and v can lie. Empty if those are the whole hulls, or the points are too many."""
    share = most_share(fit)
    return _reduced_hulls(fit.points, share) if share and len(fit.points.training) <= MAX_REDUCED_POINTS else []


@lru_cache(maxsize=4)  # the solver's worker fills it, and may be a fit or two ahead of the canvas
def _reduced_hulls(points: Points, share: float) -> list[Floats]:
    return [reduced_hull(points.X[rows], share * points.weights[rows]) for rows in (points.positive, points.negative)]
