"""The polynomial kernel K(x, x′) = (γ x·x′ + coef0)^degree, with its features written out.

On heights and weights K reaches 1e12 at degree 3, and a sum Σ αᵢyᵢK(xᵢ, x) has no digits left for an f near 1. But in
the plane the features are few, at most 66, and with them f is an ordinary polynomial in x − centre.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel import features
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import Answer, checked

_LARGEST_FEATURE = 1e60


@dataclass(frozen=True)
class Polynomial:
    gamma: float
    degree: int
    coef0: float

    def __call__(self, X: Floats, point: Floats) -> Floats:
        return (self.gamma * (X @ point) + self.coef0) ** self.degree

    def solve(self, X: Floats, dual: Dual) -> Steps[Answer | None]:
        """None if the dual has no minimum: C = ∞, and no polynomial of the kernel parts the classes."""
        # Both ends of the floats' range are in reach: K may overflow, and a hard margin's α may as K varies less.
        limit, spread = _LARGEST_FEATURE ** (1 / self.degree), math.sqrt(self.gamma) * float(np.ptp(X, axis=0).max())
        if np.abs(self._lifted(X)).max() > limit or (math.isinf(dual.narrowest) and spread < 1 / limit):
            raise FloatingPointError("the kernel's values are out of range")

        centre = X.mean(axis=0)
        i, j = features.exponents(self.degree)
        u, v = (X - centre).T
        monomials = (self._powers(u)[:, i] * self._powers(v)[:, j]).T
        # b absorbs every constant, so the monomials are used less their means. The first, which is 1, then drops out.
        means, sizes = monomials.mean(axis=1), np.linalg.norm(monomials, axis=1) * (i + j > 0)
        rows = _staircase(self._features(X, centre)[:, i, j], sizes)
        found = yield from features.solve(rows @ (monomials - means[:, None]), np.abs(rows) @ sizes, rows @ means, dual)
        if found is None:
            return None

        (w, b, solution), weights = found, np.zeros((self.degree + 1, self.degree + 1))
        weights[i, j] = w @ rows
        offset = float(weights[i, j] @ means)
        weights[0, 0] = -(weights[i, j][1:] @ means[1:])  # not less `offset`, which may dwarf it
        return checked(X, dual, solution, Monomials(self, weights, b, centre, self._powers, offset=offset))

    def _lifted(self, X: Floats) -> Floats:
        """z = (√γ x₁, √γ x₂, √coef0), so that K = (z·z′)^degree."""
        return np.column_stack([math.sqrt(self.gamma) * X, np.full(len(X), math.sqrt(self.coef0))])

    def _powers(self, values: Floats) -> Floats:
        return np.vander(values, self.degree + 1, increasing=True)

    def _features(self, X: Floats, centre: Floats) -> Floats:
        """φ, (features, degree + 1, degree + 1): each feature's coefficient of uⁱvʲ, with (u, v) = x − centre.

        By the multinomial theorem the features are the products of `degree` coordinates of z. K does not change when z
        is rotated, and along z's principal axes those products differ in size but no longer resemble one another.
        """
        axes = np.linalg.svd(np.linalg.qr(self._lifted(X), mode="r"))[2]
        at_centre, slopes = axes @ self._lifted(centre[None])[0], math.sqrt(self.gamma) * axes[:, :2]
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


class Monomials(features.Expansion):
    def expanded(self) -> dict[tuple[int, int], Fraction]:
        size = range(len(self.weights))
        across, up = (  # row k holds the coefficients of (x − centre)ᵏ
            np.array([[math.comb(k, i) * Fraction(-centre) ** max(k - i, 0) for i in size] for k in size])
            for centre in self.centre.tolist()
        )
        terms = across.T @ np.vectorize(Fraction, otypes=[object])(self.weights) @ up
        terms[0, 0] += Fraction(self.intercept)
        return {(i, j): terms[i, j] for i in size for j in size if terms[i, j] or i == j == 0}


def _staircase(rows: Floats, sizes: Floats) -> Floats:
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
