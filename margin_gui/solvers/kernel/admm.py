"""A quick guess at which points are free, by the alternating direction method of multipliers (ADMM).

The dual would be easy without its bounds, and the bounds without the dual. So take turns: solve the equations with
each aᵢ tied by a spring to a point within its bounds, clip the result, and add what was clipped to the next pull. The
matrix never changes, so one factorisation serves every turn.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.gram import Solver
from margin_gui.solvers.kernel.proximal import Dual, Iterate

_TURNS = 16
_FEW = 130  # for so few points the factorisation is cheap beside the turns, so it pays to start again sooner
_TURNS_FOR_FEW = 12
_OVERSHOOT = 1.6  # any value from 1 to 2 converges, and the higher ones sooner


def take_turns(solve: Solver, springs: Floats, dual: Dual, start: Iterate) -> Steps[tuple[Iterate, Floats]]:
    """The last answer to the equations, whose matrix is K + diag(springs), and a before clipping."""
    a, misses, missing = dual.clip(start.weights), dual.y - start.f, dual.total - start.weights.sum()
    # A point that rightly rests on a bound starts as far beyond it as its miss would stretch its spring.
    stretched = a + misses / springs
    unclipped = np.where(dual.clip(stretched) == a, stretched, a)
    for _ in range(_TURNS if len(a) > _FEW else _TURNS_FOR_FEW):
        a = dual.clip(unclipped)
        moved = a - start.weights
        pulls = misses + springs * (moved + a - unclipped)
        change, shift = solve(pulls, missing)
        unclipped += _OVERSHOOT * (change - moved)
        if len(a) > _FEW:
            yield None
    f = start.f + pulls - springs * change  # by the equations, which spares a product with K
    return Iterate(start.weights + change, start.b + shift, f), unclipped
