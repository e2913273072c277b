"""The feature space of the polynomial kernel K(x, x′) = (γ x·x′ + coef0)^degree, written out.

On heights and weights K reaches 1e12 at degree 3, and a sum Σ αᵢyᵢK(xᵢ, x) has no digits left for an f near 1. But in
the plane the features are few, at most 66, and with them f is an ordinary polynomial in x − centre.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats


@dataclass(frozen=True)
class PolynomialKernel:
    gamma: float
    degree: int
    coef0: float

    def lifted(self, X: Floats) -> Floats:
        """z = (√γ x₁, √γ x₂, √coef0), so that K = (z·z′)^degree."""
        return np.column_stack([math.sqrt(self.gamma) * X, np.full(len(X), math.sqrt(self.coef0))])

    def powers(self, values: Floats) -> Floats:
        return np.vander(values, self.degree + 1, increasing=True)

    def features(self, X: Floats, centre: Floats) -> Floats:
        """φ, (features, degree + 1, degree + 1): each feature's coefficient of uⁱvʲ, with (u, v) = x − centre.

        By the multinomial theorem the features are the products of `degree` coordinates of z. K does not change when z
        is rotated, and along z's principal axes those products differ in size but no longer resemble one another.
        """
        axes = np.linalg.svd(np.linalg.qr(self.lifted(X), mode="r"))[2]
        at_centre, slopes = axes @ self.lifted(centre[None])[0], math.sqrt(self.gamma) * axes[:, :2]
        one = np.zeros((self.degree + 1, self.degree + 1))
        one[0, 0] = 1
        products: dict[tuple[int, ...], Floats] = {(): one}  # by their factors' axes, in rising order
        for _ in range(self.degree):
            products = {
                (*factors, axis): _times_linear(product, at_centre[axis], slopes[axis])
                for factors, product in products.items()
                for axis in range(max(factors, default=0), 3)
            }
        return np.array([math.sqrt(_orderings(factors)) * product for factors, product in products.items()])


def staircase(rows: Floats, sizes: Floats) -> Floats:
    """The features rotated so that each lacks the leading monomials of those before it. K does not change.

    `rows` holds their coefficients, and `sizes` how large each monomial gets. Far from the origin, two features can
    agree to more digits than a float has. Their difference is lost in their values, but plain in their coefficients.
    """
    rows = rows.copy()
    for done in range(len(rows) - 1):
        rest = rows[done:]
        row, column = divmod(int((np.abs(rest) * sizes).argmax()), len(sizes))
        if not rest[row, column] * sizes[column]:
            break
        rest[[0, row]] = rest[[row, 0]]
        mirror = rest[:, column] / rest[0, column]  # Householder's reflection gathers the column into the first row
        mirror[0] += np.linalg.norm(mirror)
        rest -= np.outer(mirror, mirror @ rest * (2 / (mirror @ mirror)))
        rest[1:, column] = 0
    return rows


def _times_linear(polynomial: Floats, constant: float, slope: Floats) -> Floats:
    product = constant * polynomial
    product[1:] += slope[0] * polynomial[:-1]
    product[:, 1:] += slope[1] * polynomial[:, :-1]
    return product


def _orderings(factors: tuple[int, ...]) -> int:
    return math.factorial(len(factors)) // math.prod(math.factorial(factors.count(axis)) for axis in range(3))
