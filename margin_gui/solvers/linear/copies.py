"""Copies: points with the same place and the same label. They count as one point, and share its α equally."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats, Rows


@dataclass(frozen=True, eq=False)
class Copies:
    first: Rows  # (groups,), a row for each distinct point
    group: Rows  # (n,), the group of each row
    counts: Rows  # (groups,)

    @staticmethod
    def of(X: Floats, y: Floats) -> Copies:
        """O(n log n)."""
        order = np.lexsort((X[:, 1], X[:, 0], y))
        ordered, labels = X[order], y[order]
        starts = np.ones(len(y), bool)
        starts[1:] = (ordered[1:] != ordered[:-1]).any(axis=1) | (labels[1:] != labels[:-1])
        group = np.empty(len(y), np.intp)
        group[order] = starts.cumsum() - 1
        return Copies(order[starts], group, np.bincount(group))

    def share(self, totals: Floats) -> Floats:
        """Each row's equal part of its group's total."""
        return (totals / self.counts)[self.group]
