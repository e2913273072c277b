"""The RBF kernel K(x, x′) = exp(−γ‖x − x′‖²)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats, Mask
from margin_gui.core.steps import Steps, finish
from margin_gui.solvers.kernel import decomposition, features
from margin_gui.solvers.kernel.gram import Gram, Layout, Tables, blocks
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.solution import WORST_ROUNDING, Answer, KernelClassifier, Solution, checked

_FAINT = 1e-8  # the share of Σ α below which the bumps at a place are summed by their logarithms
_SMALLEST = 1e-270  # a smaller f is not told exactly
_MAX_FEATURES = 2145  # those of the series up to degree 64
_MAX_ENTRIES = 650_000  # points times features
_MOST_ALPHA = 1e17  # beyond this Σ α, rounding in the features moves the optimum itself
_TRUNCATION = 1e-13  # the most that the terms left out may add to f at a point


@dataclass(frozen=True)
class RBF:
    gamma: float

    def __call__(self, X: Floats, point: Floats) -> Floats:
        return np.exp(-self.gamma * np.square(X - point).sum(axis=1))

    def solve(self, X: Floats, dual: Dual, start: Floats | None = None, tables: Tables | None = None) -> Steps[Answer]:
        """`start` is a guess at a, such as the answer for a nearby C. `tables` is shared by fits of these points."""
        (gram, order, ordered), source = yield from self._layouts(X, tables)
        ordered_dual = dual.part(order, dual.total)
        if start is not None:
            start = start[order]
        elif len(X) <= decomposition.FEW:
            start = yield from decomposition.likely_start(source.gram, source.X, ordered_dual)
        else:
            start = np.zeros(len(X))
        found = yield from decomposition.solve(source.gram, source.X, ordered_dual, start)
        if found.rounding > WORST_ROUNDING and (answer := (yield from self._by_series(X, dual))):
            return answer

        rank, support = order.argsort(), found.a.nonzero()[0]
        offset = gram.lowered * dual.total  # what each score lacks, with K − 1 in place of K
        norm = math.sqrt(max(float(found.a @ (found.scores + offset)), 0.0))
        bumps = Bumps(self, found.a[support], found.b, gram, ordered.take(support, axis=0), offset=offset)
        return checked(X, dual, Solution(found.a[rank], found.f[rank], norm, found.rounding), bumps)

    def _layouts(self, X: Floats, tables: Tables | None) -> Steps[tuple[Layout, Layout]]:
        """The classifier's and the solver's. Only the solver's has a table, so that no answer keeps one alive."""
        if tables is None:
            if len(X) > decomposition.FEW:
                return (layout := Layout.of(X, self.gamma)), layout
            tables = {}
        if self.gamma not in tables:
            tables.clear()
            tables[self.gamma] = (layout := Layout.of(X, self.gamma)), (yield from layout.tabulated())
        return tables[self.gamma]

    def _by_series(self, X: Floats, dual: Dual) -> Steps[Answer | None]:
        """For a kernel so wide, and α so large, that Σ aᵢK(xᵢ, x) has no digits left. None if this fails too.

        With (u, v) = √(2γ) (x − centre), Taylor's series of exp gives K the features gᵢ(u) gⱼ(v), where
        gᵢ(u) = e^(−u²/2) uⁱ/√i!. They shrink fast, so a few degrees are enough, and their weights are only about √Σα.
        """
        centre = (X.min(axis=0) + X.max(axis=0)) / 2
        radius_squared = 2 * self.gamma * float(np.square(X - centre).sum(axis=1).max())
        total_alpha = min(float((dual.high - dual.low).sum()), _MOST_ALPHA)
        most_features = min(_MAX_FEATURES, _MAX_ENTRIES // len(X))
        degree, tail = 0, radius_squared  # no entry of K loses more than `tail`
        while tail * total_alpha > _TRUNCATION and math.comb(degree + 3, 2) <= most_features:
            degree += 1
            tail *= radius_squared / (degree + 1)
        most_alpha = _TRUNCATION / max(tail, _TRUNCATION / _MOST_ALPHA)
        if most_alpha * EPSILON < WORST_ROUNDING:  # plain sums reach as far
            return None

        def terms(values: Floats) -> Floats:
            u = math.sqrt(2 * self.gamma) * values
            ratios = np.divide.outer(u, np.sqrt(np.arange(1, degree + 1)))
            return np.column_stack([np.exp(-u * u / 2), ratios]).cumprod(axis=1)

        i, j = features.exponents(degree)
        u, v = (X - centre).T
        values = (terms(u)[:, i] * terms(v)[:, j]).T
        means, sizes = values.mean(axis=1), np.linalg.norm(values, axis=1)
        if not (found := (yield from features.solve(values - means[:, None], sizes, means, dual, most_alpha))):
            return None
        (w, b, solution), weights = found, np.zeros((degree + 1, degree + 1))
        weights[i, j] = w
        series = features.Expansion(self, weights, b - float(w @ means), centre, terms)
        f = series.decision(X)
        rounding = solution.rounding + 2 * EPSILON * (np.abs(w) @ np.abs(values)).max()
        rounding = float(max(rounding, dual.violations(solution.a, f).max()))
        if not solution.stationary or rounding > WORST_ROUNDING / 2:
            return None
        return checked(X, dual, solution._replace(f=f, rounding=rounding, features=None), series)


@dataclass(frozen=True, eq=False)
class Bumps(KernelClassifier):
    """A Gaussian bump on each support vector. Far from them all f is b, and if b = 0 the nearest give its sign."""

    gram: Gram
    centres: Floats  # sorted along the axis of `gram`

    def _scores(self, X: Floats) -> Floats:
        order = X[:, self.gram.axis].argsort()
        ordered, scores = X.take(order, axis=0), np.empty(len(X))
        f = finish(self.gram.sums(self.centres, self.weights, ordered)) + self.intercept
        if not self.b:
            sizes = finish(self.gram.sums(self.centres, np.abs(self.weights), ordered))
            faint = self._is_faint(sizes)
            f[faint] = self._far_scores(ordered[faint])
        scores[order] = f
        return scores

    @np.errstate(over="ignore", invalid="ignore")
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        f = self._grid_sums(self.weights, xs, ys)
        f += self.intercept
        if not self.b:
            rows, columns = self._is_faint(self._grid_sums(np.abs(self.weights), xs, ys)).nonzero()
            f[rows, columns] = self._far_scores(np.column_stack([xs[columns], ys[rows]]))
        return f

    def _grid_sums(self, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """K(c, x) = K(c₁, x₁) K(c₂, x₂), so a whole grid is one matrix product."""

        def part(some: slice) -> Floats:
            across = self.gram.matrix(self.centres[some, :1], xs[:, None])
            up = self.gram.matrix(self.centres[some, 1:], ys[:, None])
            total = (up.T * weights[some]) @ across
            if self.gram.lowered:  # (1 + u)(1 + v) − 1 = uv + u + v
                total += np.add.outer(weights[some] @ up, weights[some] @ across)
            return total

        return reduce(iadd, map(part, blocks(0, max(len(weights), 1), 256)))

    def _is_faint(self, sizes: Floats) -> Mask:
        """From Σ αᵢK(xᵢ, x). A lowered sum lacks Σ α."""
        return sizes < (_FAINT - self.gram.lowered) * np.abs(self.weights).sum()

    def _far_scores(self, X: Floats) -> Floats:
        """The rising bumps less the falling ones. Where that underflows, a tiny multiple of the log of their ratio.

        That has the sign of f, and crosses 0 evenly, so a contour through a grid of such values is the true boundary.
        """
        rising, falling = self._log_sums(self.weights, X), self._log_sums(-self.weights, X)
        f = np.exp(rising) - np.exp(falling)
        return np.where(np.abs(f) > _SMALLEST, f, _SMALLEST * ((rising - falling) / 1e30).clip(-1, 1))

    def _log_sums(self, weights: Floats, X: Floats) -> Floats:
        """log Σ weightᵢ K(centreᵢ, x) over the positive weights."""
        centres, weights, logs = self.centres[weights > 0], weights[weights > 0], np.full(len(X), -np.inf)
        for rows in blocks(0, len(X) if len(weights) else 0, max(64, 10_000 // max(len(weights), 1))):
            # Only the centres that are about as near as the nearest can count.
            distances = np.hypot(*(centres - X[rows.start]).T)
            near = distances <= distances.min() + 2 * np.hypot(*np.ptp(X[rows], axis=0)) + self.gram.reach
            exponents = self.gram.exponents(centres[near], X[rows])
            largest = exponents.max(axis=0)
            logs[rows] = largest + np.log(weights[near] @ np.exp((exponents - largest).clip(-300, 0)))
        return logs
