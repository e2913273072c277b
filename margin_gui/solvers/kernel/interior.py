"""A close guess at regression's dual where K = UᵀU for a few rows U, by Mehrotra's interior-point method.

Each aᵢ keeps some room to both of its bounds, and each bound pushes it away. At the optimum, room × push is 0. Newton
steps lower all those products together, and under a dozen tell the free points, however many end on a bound.
"""

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.steps import Steps
from margin_gui.solvers.kernel.proximal import Dual

_MAX_STEPS = 25
_SHORT = 0.99  # of the way to the nearest bound
_GAP = 0.1  # the sum of room × push at the end, as a share of the mean miss times the largest α
_SPRING = 3.0  # the start lets a cross all its room for a miss of 1/3
_FIRST_PUSH = 0.1  # as a share of the start's mean miss


def guess(U: Floats, dual: Dual) -> Steps[Floats]:
    """a, on its bound wherever it is pushed there. The dual has each column of U twice, and finite bounds."""
    design = np.vstack([U, np.ones(U.shape[1])])  # f = θ·design, where θ is w and then b
    penalty = np.diag(np.append(np.ones(len(U)), 0.0))
    y, low, high = dual.y.reshape(2, -1), dual.low.reshape(2, -1), dual.high.reshape(2, -1)

    # Start from a least-squares fit, with every room × push alike. Towards the upper bound both count as negative.
    give = _SPRING * (high - low)
    theta = np.linalg.solve(penalty + (design * give.sum(axis=0)) @ design.T, design @ (give * y).sum(axis=0))
    misses = y - theta @ design
    usual_miss = float(np.abs(misses).sum()) / misses.size
    slight = _FIRST_PUSH * usual_miss
    spread = np.hypot(misses, 2 * slight) + 2 * slight
    push = np.array([spread - misses, -spread - misses]) / 2
    room = slight * (high - low) / push
    imbalance = design @ (low + room[0]).sum(axis=0) - penalty @ theta

    def newton(pulls: Floats) -> tuple[Floats, Floats]:
        """The change in f, and in each room as a share of it."""
        moves = give * pulls
        change = np.linalg.solve(hessian, imbalance + design.dot(moves[0] + moves[1])).dot(design)
        return change, (moves - give * change) / room

    gap = float(np.vdot(room, push))
    for _ in range(_MAX_STEPS):
        stiffness = push / room
        give = 1 / (stiffness[0] + stiffness[1])  # how far each aᵢ moves for a unit of its score
        hessian = penalty + (design * (give[0] + give[1])).dot(design.T)

        # A first try aims every product at 0. How far it gets sets the aim of the second, which is taken.
        _, growth = newton(misses)
        shortfall = 1 - 1 / max(-float(growth.min()), 1 + float(growth.max()))
        aim = shortfall**3 * gap / room.size / room + push * (growth * (growth + 1))
        change, growth = newton(misses + aim[0] + aim[1])
        fading = growth + 1 - aim / push
        share = _SHORT / max(-float(growth.min()), float(fading.max()), _SHORT)
        room, push = room * (share * growth + 1), push * (1 - share * fading)
        misses, imbalance = misses - share * change, (1 - share) * imbalance
        gap, a = float(np.vdot(room, push)), low + room[0]
        if gap <= _GAP * usual_miss * float(a.max()):
            at_low, at_high = fading + growth < 0  # its room shrinks faster than its push
            a = np.where(at_low, low, np.where(at_high, high, a))
            if np.count_nonzero(~(at_low | at_high).all(axis=0)) <= len(U):  # no more can be free at the optimum
                break
        yield None
    return a.ravel()
