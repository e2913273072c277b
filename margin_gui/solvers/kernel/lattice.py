"""Sums of the RBF kernel over many points at once, by way of a lattice.

Along one axis, exp(−γ(x − x′)²) is the integral over t of a narrower bump on x times another on x′. Bumps are so smooth
that a sum over evenly spaced t gives that integral to the last digit. So the weights are spread over a lattice and
read back from it, in two matrix products and with no exp for each pair of points.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.solvers.kernel.gaussian import Gaussian

# In units of the kernel's width, 1/√γ. Each leaves an error below 1e-16.
_SPACING = 0.25
_BORDER = 3.0
_MAX_ENTRIES = 8_000_000  # 64 MB
_NODES_A_CENTRE = 50  # so many nodes cost as much as one more centre of a plain sum
_NOTHING = 1e-50  # products of anything less would turn slow, as they near the smallest float


@dataclass(frozen=True, eq=False)
class Lattice:
    across: Floats  # (n, columns): each point's bump at each column of the lattice
    up: Floats  # (n, rows)

    @staticmethod
    def of(gamma: float, X: Floats) -> Lattice:
        axes = (X - X.min(axis=0)).T * math.sqrt(gamma)
        return Lattice(*(_bumps(values) for values in axes))

    def sums(self, weights: Floats) -> Floats:
        """Σ weightᵢ K(xᵢ, x) for each of the points x."""
        used = weights.nonzero()[0]
        on_nodes = (self.across[used].T * weights[used]) @ self.up[used]
        return np.vecdot(self.across @ on_nodes, self.up) * (4 * _SPACING**2 / math.pi)


def break_even(kernel: Gaussian, X: Floats) -> float:
    """The number of centres from which a lattice is quicker than a plain sum, or ∞ where none should be made."""
    columns, rows = ((np.ptp(X, axis=0) * math.sqrt(kernel.gamma) + 2 * _BORDER) / _SPACING).tolist()
    if kernel.lowered or len(X) * (columns + rows) > _MAX_ENTRIES:
        return math.inf
    return (columns + rows) / 2 + columns * rows / _NODES_A_CENTRE


def _bumps(values: Floats) -> Floats:
    nodes = np.arange(-_BORDER, values.max() + _BORDER + _SPACING, _SPACING)
    return Gaussian(2.0).matrix(values[:, None], nodes[:, None]).clip(_NOTHING, 1.0)
