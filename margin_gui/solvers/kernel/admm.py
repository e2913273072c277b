"""A quick guess at which points are free, by the alternating direction method of multipliers (ADMM).

The dual would be easy without its bounds, and the bounds without the dual. So take turns: solve the equations with
each aᵢ tied by a spring to a point within its bounds, clip the result, and add what was clipped to the next pull. The
matrix never changes, so one factorisation serves every turn.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.gram import Inverse, Solver
from margin_gui.solvers.kernel.proximal import Dual, Iterate

_TURNS = 12
_TURNS_BY_MATRIX = 16
_OVERSHOOT = 1.6  # any value from 1 to 2 converges, and the higher ones sooner


def take_turns(solve: Solver, springs: Floats, dual: Dual, start: Iterate) -> Steps[tuple[Iterate, Floats]]:
    """The last answer to the equations, whose matrix is K + diag(springs), and a before clipping."""
    misses, missing = dual.y - start.f, dual.total - float(start.weights.sum())
    low, high = dual.low - start.weights, dual.high - start.weights  # here a is measured from the start
    a = np.minimum(np.maximum(low, 0.0), high)
    # A point that rightly rests on a bound starts as far beyond it as its miss would stretch its spring.
    stretched = a + misses / springs
    unclipped, turns = np.where(np.minimum(np.maximum(stretched, low), high) == a, stretched, a), _TURNS
    if isinstance(solve, Inverse):  # For so few points the calls cost more than the sums.
        turn, state = _as_matrix(solve, springs, misses, missing), np.concatenate((unclipped, a, (1.0,)))
        unclipped, a, turns = state[: len(a)], state[len(a) : -1], 1
        for _ in range(_TURNS_BY_MATRIX):
            np.minimum(np.maximum(unclipped, low), high, out=a)
            unclipped[:] = state.dot(turn)
    for _ in range(turns):
        a = np.minimum(np.maximum(unclipped, low), high)
        pulls = misses + springs * (a + a - unclipped)
        change, shift = solve(pulls, missing)
        unclipped += _OVERSHOOT * (change - a)
        yield None
    f = start.f + pulls - springs * change  # by the equations, which spares a product with K
    return Iterate(start.weights + change, start.b + shift, f), start.weights + unclipped


def _as_matrix(solve: Inverse, springs: Floats, misses: Floats, missing: float) -> Floats:
    """After its clip a turn is linear: the row (unclipped, a, 1) times this matrix is the next `unclipped`."""
    count = len(springs)
    turn = np.empty((2 * count + 1, count))
    of_unclipped, of_a = turn[:count], turn[count:-1]
    np.multiply(solve.matrix[:-1, :-1].T, -_OVERSHOOT * springs[:, None], out=of_unclipped)
    np.multiply(of_unclipped, -2.0, out=of_a)
    of_unclipped.ravel()[:: count + 1] += 1.0
    of_a.ravel()[:: count + 1] -= _OVERSHOOT
    turn[-1] = _OVERSHOOT * solve(misses, missing)[0]
    return turn
