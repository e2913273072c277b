"""The perceptron: go through the rows in turn, and wherever γ̂ ≤ 0 add ηyx to w and ηy to b.

As a model it starts from zero with η = 1. It ends on any separable points, but only after up to (R / margin)² updates
for points within R of the origin, so the work is limited.
"""

from collections.abc import Generator

import numpy as np

from margin_gui.core.arrays import EPSILON
from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.i18n import translatable
from margin_gui.core.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import Options
from margin_gui.core.steps import Steps
from margin_gui.models.losses import perceptron_loss
from margin_gui.models.model import Model
from margin_gui.models.result import Fit, Status

NEVER_ENDS = translatable("No line separates these points, so the perceptron would never stop.")
TOO_SLOW = translatable(
    "The perceptron ran out of updates: the margin is tiny beside the points' distance from the origin. "
    "Try standardising the data."
)

_MAX_WORK = 400_000_000  # in rows scanned; about two seconds
_UPDATE_WORK = 600  # an update takes as long as scanning this many rows
_ONE_BY_ONE = 24  # the next mistake is often so near that an array operation would not pay
_FIRST_BLOCK = 1024


def updates(points: Points, start: Line, rate: float) -> Generator[tuple[int, float, float, float], None, None]:
    """Yields each mistaken row with the w₁, w₂ and b after its update. Ends when every point has γ̂ > 0."""
    n, (low, high) = len(points), points.extent
    columns = (points.X[:, 0] * points.y, points.X[:, 1] * points.y, points.y)
    yx1, yx2, y = (column.data for column in columns)  # memory views, which give plain floats quickly
    # A point that is on the line but for rounding counts as on it, as it would by hand.
    rounding1, rounding2 = (4 * EPSILON * np.maximum(-low, high)).tolist()
    w1, w2, b = start.w1, start.w2, start.b

    def first_mistake(begin: int, end: int) -> int | None:
        zero = abs(w1) * rounding1 + abs(w2) * rounding2
        for row in range(begin, min(begin + _ONE_BY_ONE, end)):
            if w1 * yx1[row] + w2 * yx2[row] + b * y[row] <= zero:
                return row
        begin, size = begin + _ONE_BY_ONE, _FIRST_BLOCK
        while begin < end:
            rows = slice(begin, min(begin + size, end))
            wrong = w1 * columns[0][rows] + w2 * columns[1][rows] + b * columns[2][rows] <= zero
            if wrong[offset := int(wrong.argmax())]:
                return begin + offset
            begin, size = begin + size, min(2 * size, 16 * _FIRST_BLOCK)
        return None

    following = 0
    while (row := first_mistake(following, n)) is not None or (row := first_mistake(0, following)) is not None:
        w1, w2, b = w1 + rate * yx1[row], w2 + rate * yx2[row], b + rate * y[row]
        yield row, w1, w2, b
        following = row + 1


def solve(points: Points, options: Options) -> Steps[Fit]:
    if (yield from shortest_bridge(Sides.of(points))) is None:
        return Fit(points, Status.NOT_SEPARABLE, reason=NEVER_ENDS)
    n, work, reported, previous = len(points), 0, 0, 0
    status, reason, latest = Status.OPTIMAL, "", [0.0, 0.0, 0.0]
    for row, *latest in updates(points, Line(0.0, 0.0, 0.0), 1.0):  # noqa: B007
        scanned, previous = (row - previous) % n or n, row
        work += scanned + _UPDATE_WORK * (1 if scanned <= _ONE_BY_ONE else 5)
        if work > _MAX_WORK:
            status, reason = Status.STOPPED, TOO_SLOW
            break
        if work - reported > _MAX_WORK / 200:
            reported = work
            yield None
    line = Line(*latest)
    f = line.decision(points.X)
    return Fit(points, status, line, f, float(perceptron_loss(points.y * f).sum()), reason=reason)


MODEL = Model(
    "perceptron",
    translatable("Perceptron"),
    solve,
    loss=perceptron_loss,
    objective=lambda margins, norm, options: float(perceptron_loss(margins).sum()),
    problem=lambda options: (r"y_i(w\cdot x_i+b)>0", r"\hat\gamma_i\le 0:\ \ w\gets w+y_i x_i,\ \ b\gets b+y_i"),
    trainers=("perceptron",),
)
