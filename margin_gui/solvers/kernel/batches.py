"""Which points the next pass of the RBF solver works on."""

from __future__ import annotations

import math

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.solvers.kernel.candidate import Problem, Trial

_CELL = 0.6  # in units of the kernel's width, 1/√γ
_WORTH_A_PLACE = 0.03  # the share of the worst violation that a cell's leader must have
_GROWTH = 0.15  # a batch grows by this for each support vector so far
_MOST_BOUND = 1500  # of those at the bound only so many count, or a pass's equations would cost more than they save


class Chooser:
    """The very worst violators are neighbours, and would all say the same. So a batch is spread over the plane."""

    def __init__(self, problem: Problem) -> None:
        X, y = problem.X, problem.dual.y
        self._random = np.random.default_rng(0)
        across, up = np.floor((X - X.min(axis=0)) * (math.sqrt(problem.kernel.gamma) / _CELL)).T
        self._cells = np.unique(y * (1 + up + across * (up.max() + 1)), return_inverse=True)[1]  # for each class

    def working_set(self, trial: Trial, batch: int, bystanders: int) -> Rows:
        """The free points and the strays, a batch of the violators, and the others that are nearest to a margin."""
        violators = trial.violators
        batch += int(_GROWTH * (trial.free_count + min(trial.bound_count, _MOST_BOUND)))
        if len(violators) > batch:
            violators = violators[self._batch(trial.violations[violators], self._cells[violators], batch)]
        distances = np.abs(trial.violations)
        distances[trial.free | trial.strays] = distances[violators] = -1.0
        count = min(int(np.count_nonzero(distances < 0)) + bystanders, len(distances))
        return np.sort(distances.argpartition(count - 1)[:count])

    def _batch(self, violations: Floats, cells: Rows, size: int) -> Rows:
        """The worst of each cell, made up to `size` by drawing others with odds by their violation."""
        draws = self._random.standard_exponential(len(violations))
        merits, best = violations * (1 + 1e-3 * draws), np.zeros(len(self._cells))  # the draws break ties
        np.maximum.at(best, cells, merits)
        leads = (merits == best[cells]) & (merits > _WORTH_A_PLACE * merits.max())
        count = max(size, int(np.count_nonzero(leads)))
        return np.where(leads, 0.0, draws / violations).argpartition(count - 1)[:count]
