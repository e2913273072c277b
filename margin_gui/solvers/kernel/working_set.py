"""The RBF dual, solved on a few of the points at a time.

Most α end at 0 or at C, and need no equations. So each pass takes the free points and a batch of those that break the
optimality conditions, solves the dual for them with the rest held still, and then scores every point again. A pass
with m points costs n·m kernel entries, and the whole of K is never stored.

At first the passes only guess. Once every point is on its right side, one linear system gives the optimum itself. If
the guesses stop improving before that, the slower but surer proximal method takes over.
"""

from __future__ import annotations

import math

import numpy as np

from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.batches import Chooser
from margin_gui.solvers.kernel.candidate import Problem, Trial
from margin_gui.solvers.kernel.solution import WORST_ROUNDING
from margin_gui.solvers.kernel.splitting import guess
from margin_gui.solvers.kernel.subset import Subset

_PATIENCE = 6  # guesses in a row that may set no record
_WARINESS = 4  # each such guess makes the next this much more cautious, and each record halves the caution
_TRUSTED = 1e-2  # the worst violation at which the sides are worth trusting

_MAX_PASSES = 3000
_MAX_FINISHES = 30  # passes that go to full precision
_ONLY_NOISE = 1e-10  # a violation that a finish does not lessen is left, if it is below this
_CORNER = 0.2  # a pass starts with ε·α at this share of the worst violation
_PASS_TOLERANCE = 0.4  # and ends when its own points are down to this share


def solve_dual(problem: Problem) -> Steps[Trial]:
    """The caller checks the answer, whose scores are freshly summed."""
    chooser, zeros = Chooser(problem), np.zeros(len(problem.X))
    trial = Trial(problem, zeros, zeros, 0.0)
    records, idle, caution = _marks(trial), 0, 1.0
    while idle < _PATIENCE and not trial.is_nearly_exact:
        rows = chooser.working_set(trial, batch=30, bystanders=6)
        guessed = yield from trial.moved(rows, *(yield from guess(Subset(trial, rows), caution)))
        if guessed.rounding > WORST_ROUNDING:  # a guess may overshoot, so it is no proof that the digits run out
            break
        trial = guessed
        if trial.free_count and not trial.misplaced and trial.worst < _TRUSTED:
            trial = yield from _polished(trial)
            if trial.is_optimal:
                return trial
        best = tuple(map(min, records, _marks(trial)))
        idle, caution = (idle + 1, caution * _WARINESS) if best == records else (0, max(caution / 2, 1.0))
        records = best
    return (yield from _sure_passes(trial, chooser))


def _marks(trial: Trial) -> tuple[int, ...]:
    """Three signs of progress, the lower the better. As whole numbers they can set only so many records."""
    return math.frexp(trial.worst / trial.largest_alpha)[1], trial.misplaced, -trial.bound_count


def _polished(trial: Trial) -> Steps[Trial]:
    """Puts the free points exactly on their margins, unless that takes one of them past a bound."""
    rows = trial.free.nonzero()[0]
    subset, everyone = Subset(trial, rows), np.arange(len(rows))
    now = subset.start
    weights, b = yield from subset.step(now, now.weights, everyone, trial.lowest_epsilon, subset.dual.y - now.f)
    return (yield from trial.settled(rows, weights, b)) if subset.dual.is_free(weights).all() else trial


def _sure_passes(trial: Trial, chooser: Chooser) -> Steps[Trial]:
    """Each pass gains on its working set by the proximal method. A finish goes on there to full precision."""
    finishes = 0
    for _ in range(_MAX_PASSES):
        if trial.rounding > WORST_ROUNDING:
            break
        rows = chooser.working_set(trial, batch=150, bystanders=40)
        is_finish = len(rows) == len(trial.a) or not trial.misplaced or trial.is_nearly_exact
        epsilon = max(_CORNER * min(trial.worst, 1.0) / trial.largest_alpha, trial.lowest_epsilon)
        tolerance = 0.0 if is_finish else _PASS_TOLERANCE * trial.worst
        weights, b = yield from Subset(trial, rows).minimise(epsilon, tolerance)
        before = trial.worst
        trial = yield from (trial.settled if is_finish else trial.moved)(rows, weights, b)
        finishes += is_finish
        # A second finish clears away the rounding that the passes have piled up. More would find nothing new.
        is_done = not trial.misplaced or before / 2 < trial.worst < _ONLY_NOISE
        if is_finish and (trial.is_optimal or (finishes > 1 and is_done) or finishes == _MAX_FINISHES):
            return trial
    return (yield from trial.settled(NO_ROWS, np.zeros(0), trial.b))
