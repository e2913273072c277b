"""The dual where K = UᵀU for a few rows U: Mehrotra's interior-point method, and then the proximal one to finish.

Each aᵢ keeps some room to both of its bounds, and each bound pushes it away. At the optimum, room × push is 0. Newton
steps lower all those products together, and about a dozen suffice however many points end on a bound.
"""

from __future__ import annotations

import math

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.features import FeatureSpace
from margin_gui.solvers.kernel.proximal import Dual, Iterate, minimise

_MAX_STEPS = 40
_CLOSE = 1e-10  # the mean of room × push, as a share of the largest α
_CORNER = 1e-6  # ε·α at which the proximal method takes over
_SHORT = 0.995  # of the way to the nearest bound


def solve(U: Floats, places: Rows, dual: Dual) -> Steps[Floats]:
    """a, which the caller checks. `places` gives each point's column of U. Every bound must be finite."""
    centred = U - U.mean(axis=1, keepdims=True)
    w, b, a = yield from _guess(centred, places, dual)
    sizes = np.linalg.norm(centred, axis=1)
    space = FeatureSpace((centred / sizes[:, None]).take(places, axis=1), np.diag(1 / sizes), dual)
    start = Iterate(np.append(0.0, w * sizes), b, (w @ centred)[places] + b)
    anchor = dual.clip(a + dual.y - start.f)  # on its bound, if a point is pushed against it
    _, a = yield from minimise(space, dual, start, anchor, _CORNER / _size(anchor, dual))
    return dual.snapped(a, math.inf)


def _guess(U: Floats, places: Rows, dual: Dual) -> Steps[tuple[Floats, float, Floats]]:
    """w, b and a, with every aᵢ still a little inside its bounds."""
    design, width = np.vstack([U, np.ones(U.shape[1])]), dual.high - dual.low
    penalty = np.diag(np.append(np.ones(len(U)), 0.0))  # on w, and not on b
    theta = np.zeros(len(design))  # w, then b
    room = np.array([width, width]) / 2  # down to the lower bound, and up to the higher
    push = np.array([np.maximum(-dual.y, 0), np.maximum(dual.y, 0)]) + 1
    for _ in range(_MAX_STEPS):
        a, mean = dual.low + room[0], float(np.vdot(room, push)) / room.size
        if mean <= _CLOSE * _size(a, dual):
            break
        stiffness = push / room
        give = 1 / (stiffness[0] + stiffness[1])  # how far each aᵢ moves for a unit of its score
        scaled = design * np.sqrt(np.bincount(places, give))
        hessian = penalty + scaled @ scaled.T
        misses = dual.y - (theta @ design)[places]
        imbalance = design @ np.bincount(places, a) - penalty @ theta
        imbalance[-1] -= dual.total

        # The first try aims every product at 0. How far it gets sets the aim of the second, which is taken.
        aim = np.zeros(room.shape)
        for is_first in (True, False):
            pulls = misses + aim[0] - aim[1]
            step = np.linalg.solve(hessian, imbalance + design @ np.bincount(places, give * pulls))
            move = give * (pulls - (step @ design)[places])
            more_room = np.array([move, -move])
            more_push = aim - push - stiffness * more_room
            share = _SHORT / max(-(more_room / room).min(), -(more_push / push).min(), _SHORT)
            next_room, next_push = room + share * more_room, push + share * more_push
            if is_first:
                kept = float(np.vdot(next_room, next_push)) / room.size / mean
                aim = (kept**3 * mean - more_room * more_push) / room
        theta, room, push = theta + share * step, next_room, next_push
        yield None
    return theta[:-1], float(theta[-1]), dual.low + room[0]


def _size(a: Floats, dual: Dual) -> float:
    """The largest α, or a usual one where all are near 0."""
    return max(float(np.abs(a).max()), min(dual.narrowest, 1.0))
