"""Mehrotra's interior-point method for the soft margin, with any number d of feature columns.

It keeps every α strictly inside (0, C) and follows the central path, on which α·surplus = (C − α)·ξ = μ for each
point, down towards μ = 0. That takes 10 to 30 steps at any n, and a step costs O(nd²). The iterates only approach the
optimum, so the caller reads off which α are heading for 0 or C and finishes exactly.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats

_MAX_STEPS = 100
_TO_THE_EDGE = 0.995  # the share of the way to the nearest bound that a step may go


class Iterate(NamedTuple):
    w: Floats  # (d,)
    b: float
    alpha: Floats  # (n,), and so are the next three
    room: Floats  # C − α
    surplus: Floats  # max(0, γ̂ − 1) in the limit
    slack: Floats  # ξ in the limit
    gap: float  # the duality gap as a share of Σ α; meaningful once `infeasibility` is small
    infeasibility: float  # the share of the starting point's error in the linear conditions that is left


def interior_point(features: Floats, y: Floats, C: float | Floats) -> Iterator[Iterate]:
    """Yields ever better answers to min ½‖w‖² + Σ Cᵢξᵢ, until the caller has enough or rounding stops progress.

    `features` is (n, d), best centred. C is finite, and one for all points or one for each.
    """
    n, d = features.shape
    signed = np.column_stack([features, np.ones(n)]) * y[:, None]  # γ̂ = signed·θ, with θ = (w, b)
    penalised = np.append(np.ones(d), 0.0)
    theta = np.zeros(d + 1)
    duals = np.full((2, n), 0.5) * C  # α and C − α
    multipliers = np.ones((2, n))  # surplus and ξ
    infeasibility = 1.0

    for _ in range(_MAX_STEPS):
        products = duals * multipliers
        try:
            system = _NewtonSystem(signed, penalised, theta, duals, multipliers)
            # A trial step straight for μ = 0 shows how far μ can fall, and what the linear model leaves out.
            _, d_duals, d_multipliers, length = system.step(-products)
            reachable = np.vdot(duals + length * d_duals, multipliers + length * d_multipliers) / products.sum()
            target = reachable**3 * products.mean()
            d_theta, d_duals, d_multipliers, length = system.step(target - products - d_duals * d_multipliers)
        except np.linalg.LinAlgError:
            return
        length *= _TO_THE_EDGE
        theta, duals = theta + length * d_theta, duals + length * d_duals
        multipliers = multipliers + length * d_multipliers
        infeasibility *= 1 - length
        gap = float(np.vdot(duals, multipliers) / duals[0].sum())
        yield Iterate(
            theta[:d], float(theta[d]), duals[0], duals[1], multipliers[0], multipliers[1], gap, infeasibility
        )
        if not gap > EPSILON:
            return


class _NewtonSystem:
    """The optimality conditions, linearised, with all but θ eliminated: d + 1 equations."""

    def __init__(self, signed: Floats, penalised: Floats, theta: Floats, duals: Floats, multipliers: Floats) -> None:
        self.signed, self.duals, self.multipliers = signed, duals, multipliers
        self.weights = 1 / (multipliers / duals).sum(axis=0)
        rooted = signed * np.sqrt(self.weights)[:, None]
        self.matrix = rooted.T @ rooted + np.diag(penalised)
        self.w_error = duals[0] @ signed - penalised * theta  # w = Σ αyx and Σ αy = 0
        self.margin_error = 1 + multipliers[0] - multipliers[1] - signed @ theta  # γ̂ = 1 + surplus − ξ

    def step(self, wanted: Floats) -> tuple[Floats, Floats, Floats, float]:
        """The step that changes the products by `wanted`, and how much of it keeps everything positive."""
        pulls = wanted / self.duals
        pull = self.weights * (self.margin_error + pulls[0] - pulls[1])
        d_theta = np.linalg.solve(self.matrix, self.w_error + pull @ self.signed)
        d_alpha = pull - self.weights * (self.signed @ d_theta)
        d_duals = np.array([d_alpha, -d_alpha])
        d_multipliers = pulls - self.multipliers * d_duals / self.duals
        steepest = -min((d_duals / self.duals).min(), (d_multipliers / self.multipliers).min())
        return d_theta, d_duals, d_multipliers, 1 / max(float(steepest), 1.0)
