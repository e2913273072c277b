"""Sequential minimal optimisation: lower ½‖w‖² − Σ α by changing two α at a time, the fewest that keep Σ αy = 0.

The first of the pair is the point that asks for the highest b. The second is the one that, with it, promises the
largest fall, as in LIBSVM. A step costs O(n).
"""

import math

import numpy as np

from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Points
from margin_gui.core.steps import finish
from margin_gui.models.result import Status
from margin_gui.models.training.records import MAX_STEPS, ZERO, Ending, Move, PairUpdate, Run, Settings
from margin_gui.solvers.linear.kkt import intercept_interval, movable
from margin_gui.solvers.linear.rounding import tidy_line

NO_PAIR_LEFT = Ending(Status.OPTIMAL, translatable("No pair breaks the optimality conditions: this is the best line."))
UNBOUNDED = Ending(Status.NOT_SEPARABLE, translatable("No line separates these points, so α would grow for ever."))
OUT_OF_STEPS = Ending(Status.STOPPED, translatable("Stopped at the limit on steps, before reaching the best line."))

_TOLERANCE = 1e-9
_ROUNDING = 1e-12


def smo(points: Points, C: float, rate: float, settings: Settings) -> Run:
    yield Move(ZERO, 0.0)
    if math.isinf(C) and finish(shortest_bridge(Sides.of(points))) is None:
        return UNBOUNDED
    X, y = points.X - points.origin, points.y
    limits = points.bounds(C)
    alpha, w, b = np.zeros(len(y)), np.zeros(2), 0.0
    wanted = y  # y − w·x, the b that would give each point γ̂ = 1

    for _ in range(MAX_STEPS):
        can_rise, can_fall = movable(y, alpha, limits)
        i = int(np.where(can_rise, wanted, -math.inf).argmax())
        conflicts = np.where(can_fall, np.maximum(wanted[i] - wanted, 0.0), 0.0)
        curvatures = np.maximum(((X - X[i]) ** 2).sum(axis=1), 1e-200)
        j = int((conflicts**2 / curvatures).argmax())

        # Each α moves towards one of its bounds, and δ stops where the first of them arrives.
        pair, signs = [i, j], np.array([y[i], -y[j]])
        before, bounds = alpha[pair], np.where(signs > 0, limits[pair], 0.0)
        rooms, best = np.abs(bounds - before), float(conflicts[j] / curvatures[j])
        delta = min(best, float(rooms.min()))
        alpha[pair] = np.where(rooms <= delta * (1 + _ROUNDING), bounds, before + signs * delta)
        update = PairUpdate(
            errors=(float(b - wanted[i]), float(b - wanted[j])),
            curvature=float(((X[i] - X[j]) ** 2).sum()),
            delta=delta,
            clipped=delta < best,
            alpha_before=(float(before[0]), float(before[1])),
            alpha_after=(float(alpha[i]), float(alpha[j])),
        )

        w = w + delta * (X[i] - X[j])
        wanted = y - X @ w
        low, high = intercept_interval(wanted, y, alpha, limits)
        b = (low + high) / 2
        yield Move(tidy_line(w, b, points.origin), float(w @ w / 2 - alpha.sum()), (i, j), update)
        if low - high <= _TOLERANCE:
            return NO_PAIR_LEFT
    return OUT_OF_STEPS
