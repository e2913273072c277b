"""A quick guess at the answer on a working set, by the alternating direction method of multipliers (ADMM).

The dual would be easy without its bounds, and the bounds without the dual. So take turns: solve the equations with
each aᵢ tied by a spring to a point within its bounds, clip the result, and add what was clipped to the next pull. The
matrix never changes, so a turn is one product with its inverse. A dozen turns tell well which points are free.
"""

from __future__ import annotations

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.proximal import Iterate
from margin_gui.solvers.kernel.subset import Subset

_TURNS = 12
_OVERSHOOT = 1.6  # any value from 1 to 2 converges, and the higher ones sooner
_STIFFNESS = 0.7
_SOFTEST = 1e-11  # as a share of K's entries
_SOFTENING = 3  # a point far from its bounds is likely to stay free, and needs less of a spring
_HARMLESS = 0.1  # clipping may move f by this share of the worst violation
_DAMPING = 0.02  # ε in the Newton step, as a share of the stiffness


def guess(subset: Subset, caution: float) -> Steps[tuple[Floats, float]]:
    """Weights, of which a few may stray beyond their bounds, and b. A `caution` above 1 stiffens the springs."""
    trial, dual, scale = subset.trial, subset.dual, subset.trial.problem.scale
    start = dual.clip(subset.start.weights)
    room = np.minimum(start - dual.low, dual.high - start)
    typical_room = float(room.sum()) / trial.free_count if trial.free_count else trial.largest_alpha
    # The worst violation should be just enough to carry a typical free point to its bound.
    stiffness = caution * max(_STIFFNESS * trial.worst / typical_room, _SOFTEST * scale)
    now, unclipped = yield from _take_turns(subset, start, stiffness / (1 + room * (_SOFTENING / typical_room)))

    a = dual.clip(unclipped)
    free = (a == unclipped).nonzero()[0]
    if not len(free) or scale * np.abs(now.weights - a).max() <= _HARMLESS * min(trial.worst, 1.0):
        return a, now.b
    # The turns find the sides long before they reach the bounds. One Newton step goes the rest of the way.
    return (yield from subset.step(now, a, free, max(_DAMPING * stiffness, trial.lowest_epsilon), dual.y - now.f))


def _take_turns(subset: Subset, a: Floats, springs: Floats) -> Steps[tuple[Iterate, Floats]]:
    """The last answer to the equations, and a before clipping."""
    dual, start = subset.dual, subset.start
    inverse = yield from subset.system.inverse(springs)
    misses, missing = dual.y - start.f, dual.total - start.weights.sum()
    # A point that rightly rests on a bound starts as far beyond it as its miss would stretch its spring.
    stretched = a + misses / springs
    unclipped = np.where(dual.clip(stretched) == a, stretched, a)
    base, forces = start.weights + missing * inverse.unit, misses - springs * start.weights
    for _ in range(_TURNS):
        a = dual.clip(unclipped)
        pulls = forces + springs * (a + a - unclipped)
        weights = base + inverse.balanced(pulls)
        unclipped += _OVERSHOOT * (weights - a)
        yield None
    f = start.f + pulls - springs * (weights - start.weights)  # by the equations, which spares a product with K
    return Iterate(weights, start.b + inverse.b(pulls, missing), f), unclipped
