"""The fully corrective Frank–Wolfe method on the soft margin's dual. It takes some 3 log₂ n sorts.

For a given w, the best corner of the dual pairs off the two classes from their worst points on, for as long as a pair
is too close for both to have γ̂ ≥ 1. Each round takes the best mix of that corner and those in hand. Corners are summed
and mixed in whole numbers, so the answer is exact.

A corner gives α = C to k points of each class. Its vector is g = Σ yx over them, so that w = Cg, and its height 2k / C
makes the objective of a `Mix` the dual objective Σ α − ½‖w‖², divided by C².

With weights, a corner takes the same weight k from each class, so one point may be in it only in part.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from margin_gui.core.arrays import NO_ROWS, Floats, Rows
from margin_gui.core.geometry.simplex import Corner, Mix
from margin_gui.core.steps import Steps

_NO_PAIRS = Corner(0, 0, 0, ())
_SMALLEST_EXPONENT = -400
_ROUNDING = 1e-13  # of a sum of weights, as a share of it
_WORTH_A_GUESS = 5000  # points


def solve(positive: Floats, negative: Floats, C: float, weights: Floats | None = None) -> Steps[tuple[Floats, Floats]]:
    """From each class's points, (2, n₊) and (2, n₋), to w and each point's α as a share of its bound, in that order."""
    if weights is not None:
        weighted = _WeightedDual(positive, negative, C, weights)
        mix = yield from _improved(Mix.of((weighted.best_corner(0.0, 0.0),), (1,)), weighted)
        return np.array(weighted.normal(mix)), weighted.shares(mix)
    dual = _Dual.of(positive, negative, C)
    mix = yield from _best_mix(dual)
    return np.array(dual.normal(mix)), dual.shares(mix)


def _improved(mix: Mix, dual: _Dual | _WeightedDual) -> Steps[Mix]:
    """Each round raises the dual objective, so no mix comes twice and the loop ends."""
    while mix.gains_from(corner := dual.best_corner(*dual.normal(mix))):
        mix = mix.joined_by(corner)
        yield None
    return mix


def _best_mix(dual: _Dual) -> Steps[Mix]:
    """With many points, a sample tells roughly where the margin lies, and only the points near it need sorting."""
    yield None
    mix, n = Mix.of((dual.best_corner(0.0, 0.0),), (1,)), len(dual.rows)
    if n > _WORTH_A_GUESS:
        sample = dual.sample(share=2 * n ** (-1 / 3))
        guess = sample.normal((yield from _best_mix(sample)))
        width = round(n ** (2 / 3))
        while 8 * width < n:
            mix = yield from _improved(mix, dual.shrunk(*guess, width))
            if not mix.gains_from(dual.best_corner(*dual.normal(mix))):
                return mix
            width *= 4
            yield None
    return (yield from _improved(mix, dual))


def _digit_width(count: int) -> int:
    return 52 - count.bit_length()


def _digits(scaled: Floats, width: int) -> Floats:
    """The whole parts of these rows, and below them the next `width` binary places."""
    high = np.rint(scaled)
    return np.concatenate([high, np.rint((scaled - high) * 2.0**width)])


@dataclass(frozen=True, eq=False)
class _Dual:
    """The dual on the points that are still in play, those of class +1 first."""

    signed: Floats  # (2, n), each point's yx
    positives: int
    C: float
    digits: Floats  # (4, n), yx as a high and a low whole number for each axis: small enough for floats to add exactly
    shifts: tuple[int, ...]  # the binary place of each digit within a corner's g
    bits: int  # a corner's g is counted in units of 2^−bits
    pair_height: int
    rows: Rows  # where these points are among all the points
    settled: Corner = _NO_PAIRS  # the pairs that are out of play, and in every corner

    @staticmethod
    def of(positive: Floats, negative: Floats, C: float) -> _Dual:
        signed = np.concatenate([positive, -negative], axis=1)
        n = signed.shape[1]
        width = _digit_width(n)
        e1, e2 = (max(math.frexp(size)[1], _SMALLEST_EXPONENT) for size in np.abs(signed).max(axis=1).tolist())
        digits = _digits(signed * np.array(((2.0 ** (width - e1),), (2.0 ** (width - e2),))), width)

        # The unit must be fine enough for the lowest digit, and for 2 / C.
        bits = max(2 * width - min(e1, e2), 60)
        shifts = (bits + e1 - width, bits + e2 - width, bits + e1 - 2 * width, bits + e2 - 2 * width)
        numerator, denominator = C.as_integer_ratio()
        pair_height = (2 * denominator << 2 * bits) // numerator
        return _Dual(signed, positive.shape[1], C, digits, shifts, bits, pair_height, np.arange(n))

    def best_corner(self, w1: float, w2: float) -> Corner:
        """The corner whose points have the most slack under this w, whatever b is. O(n log n)."""
        scores = np.array((w1, w2)).dot(self.signed)
        positive, negative, too_close = self._ranked(scores)
        if not too_close:
            return self.corner(NO_ROWS)
        is_chosen = scores <= negative[too_close - 1]
        is_chosen[: self.positives] = scores[: self.positives] <= positive[too_close - 1]
        if len(chosen := is_chosen.nonzero()[0]) > 2 * too_close:  # Ties need the order itself, which is slower.
            chosen = np.concatenate([side[:too_close] for side in self._orders(scores)])
        return self.corner(chosen)

    def normal(self, mix: Mix) -> tuple[float, float]:
        """w = Cg, rounded once."""
        numerator, denominator = self.C.as_integer_ratio()
        unit = mix.total * denominator << self.bits
        return mix.g1 * numerator / unit, mix.g2 * numerator / unit

    def shares(self, mix: Mix) -> Floats:
        """α / C for each point. It is exactly 1 for a point that is in every corner."""
        membership = np.zeros(len(self.rows), np.uint8)
        weights = [0]  # for each set of corners, as a binary number
        for corner, weight in zip(mix.corners, mix.weights, strict=True):
            membership[np.concatenate(corner.rows)] += len(weights)
            weights += [other + weight for other in weights]
        return np.array([weight / mix.total for weight in weights]).take(membership)

    def sample(self, share: float) -> _Dual:
        """A smaller problem with about the same w."""
        generator = np.random.default_rng(0)
        positive, negative = (
            side.take(generator.integers(side.shape[1], size=math.ceil(share * side.shape[1])), axis=1)
            for side in np.hsplit(self.signed, [self.positives])
        )
        return _Dual.of(positive, -negative, self.C / share)

    def shrunk(self, w1: float, w2: float, width: int) -> _Dual:
        """Keeps `width` points of each class on either side of this w's margin, and settles the rest as they lie."""
        scores = np.array((w1, w2)).dot(self.signed)
        (positive, negative), too_close = self._orders(scores), self._ranked(scores)[2]
        start, end = max(too_close - width, 0), too_close + width
        kept = np.concatenate((positive[start:end], negative[start:end]))
        return replace(
            self,
            signed=self.signed.take(kept, axis=1),
            positives=len(positive[start:end]),
            digits=self.digits.take(kept, axis=1),
            rows=kept,
            settled=self.corner(np.concatenate((positive[:start], negative[:start]))),
        )

    def _orders(self, scores: Floats) -> tuple[Rows, Rows]:
        """Each class's rows, from its worst point on."""
        return scores[: self.positives].argsort(), scores[self.positives :].argsort() + self.positives

    def _ranked(self, scores: Floats) -> tuple[Floats, Floats, int]:
        """Each class's scores from the worst on, and how many of the pairs in that order have γ̂₊ + γ̂₋ < 2."""
        positive, negative = np.sort(scores[: self.positives]), np.sort(scores[self.positives :])
        pairs = min(len(positive), len(negative))
        return positive, negative, int((positive[:pairs] + negative[:pairs]).searchsorted(2.0))

    def corner(self, chosen: Rows) -> Corner:
        marks = np.zeros(len(self.rows))
        marks[chosen] = 1.0
        high1, high2, low1, low2 = self.digits.dot(marks).tolist()
        settled, shifts = self.settled, self.shifts
        return Corner(
            settled.g1 + (int(high1) << shifts[0]) + (int(low1) << shifts[2]),
            settled.g2 + (int(high2) << shifts[1]) + (int(low2) << shifts[3]),
            settled.height + len(chosen) // 2 * self.pair_height,
            (*settled.rows, self.rows.take(chosen)),
        )


class _WeightedDual:
    """The corners where each α has its own bound. A corner's `rows` holds the share of each point that is in it."""

    def __init__(self, positive: Floats, negative: Floats, C: float, weights: Floats) -> None:
        self._positives, self._weights = positive.shape[1], weights
        self._signed = np.concatenate([positive, -negative], axis=1)
        self._sums = _Dual.of(positive * weights[: self._positives], negative * weights[self._positives :], C)
        self._width = _digit_width(len(weights))
        exponent = math.frexp(weights.max())[1]
        self._weight_digits = _digits(weights[None] * 2.0 ** (self._width - exponent), self._width)
        self._unit = Fraction(2) ** (exponent - 2 * self._width)

    def best_corner(self, w1: float, w2: float) -> Corner:
        scores = np.array((w1, w2)).dot(self._signed)
        sides = scores[: self._positives].argsort(), scores[self._positives :].argsort() + self._positives
        positive, negative = (self._weights[side].cumsum() for side in sides)
        # For each +1 point, the weight of the −1 points that are too close to it for both to have γ̂ ≥ 1.
        too_close = np.append(0.0, negative)[scores[sides[1]].searchsorted(2 - scores[sides[0]])]
        taken, shares = np.minimum(positive, too_close).max(), np.zeros(len(scores))
        if not taken:
            return Corner(0, 0, 0, shares)

        ends = [int(totals.searchsorted(taken)) + 1 for totals in (positive, negative)]
        chosen = [side[:end] for side, end in zip(sides, ends, strict=True)]
        # 0.1 + 0.2 is not quite 0.3. At a small C even that much weight counts, so the lighter side makes it up.
        short = int(self._total(chosen[1]) < self._total(chosen[0]))
        if abs(positive[ends[0] - 1] - negative[ends[1] - 1]) <= _ROUNDING * taken:
            chosen[short] = sides[short][: ends[short] + 1]
        lighter, heavier = sorted(map(self._total, chosen))
        last = max(chosen, key=self._total)[-1:]
        excess = Fraction(heavier - lighter, self._total(last) or 1)  # the share of that point that is left out
        rows = np.concatenate(chosen)
        whole, part = self._sums.corner(rows), self._sums.corner(last)
        shares[rows], shares[last] = 1.0, max(float(1 - excess), 0.0)
        height = round(lighter * self._unit * self._sums.pair_height)
        return Corner(whole.g1 - round(excess * part.g1), whole.g2 - round(excess * part.g2), height, shares)

    def normal(self, mix: Mix) -> tuple[float, float]:
        return self._sums.normal(mix)

    def shares(self, mix: Mix) -> Floats:
        parts = np.array([corner.rows for corner in mix.corners])
        mixed = np.array([weight / mix.total for weight in mix.weights]) @ parts
        is_whole, is_absent = (parts >= 1 - _ROUNDING).all(axis=0), (parts <= _ROUNDING).all(axis=0)
        is_absent &= mixed * self._weights <= _ROUNDING * (mixed @ self._weights)
        return np.where(is_whole, 1.0, np.where(is_absent, 0.0, np.minimum(mixed, 1.0)))

    def _total(self, rows: Rows) -> int:
        """The weight of these points, in whole units."""
        high, low = self._weight_digits.take(rows, axis=1).sum(axis=1).tolist()
        return (int(high) << self._width) + int(low)
