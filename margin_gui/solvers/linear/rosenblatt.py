"""Rosenblatt's perceptron rule, with a quick search for the next mistake."""

from collections.abc import Iterator

import numpy as np

from margin_gui.core.arrays import EPSILON, Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.steps import Steps

_MAX_WORK = 400_000_000  # in rows scanned; about two seconds
_UPDATE_WORK = 600  # an update takes as long as scanning this many rows
_ONE_BY_ONE = 24  # the next mistake is often so near that an array operation would not pay
_BLOCK = 2048


def updates(X: Floats, y: Floats, start: Line, rate: float) -> Iterator[tuple[int, float, float, float]]:
    """Yields each mistaken row with the w₁, w₂ and b after its update. Ends when every point has γ̂ > 0."""
    columns = (X[:, 0] * y, X[:, 1] * y, y)
    yx1, yx2, labels = (column.data for column in columns)  # memory views, which give plain floats quickly
    # A point that is on the line but for rounding counts as on it, as it would by hand.
    rounding1, rounding2 = (4 * EPSILON * np.abs(X).max(axis=0)).tolist()
    w1, w2, b = start.w1, start.w2, start.b

    def first_mistake(begin: int, end: int) -> int | None:
        zero = abs(w1) * rounding1 + abs(w2) * rounding2
        for row in range(begin, min(begin + _ONE_BY_ONE, end)):
            if w1 * yx1[row] + w2 * yx2[row] + b * labels[row] <= zero:
                return row
        for first in range(begin + _ONE_BY_ONE, end, _BLOCK):
            rows = slice(first, min(first + _BLOCK, end))
            wrong = w1 * columns[0][rows] + w2 * columns[1][rows] + b * y[rows] <= zero
            if wrong[offset := int(wrong.argmax())]:
                return first + offset
        return None

    following = 0
    while (row := first_mistake(following, len(y))) is not None or (row := first_mistake(0, following)) is not None:
        w1, w2, b = w1 + rate * yx1[row], w2 + rate * yx2[row], b + rate * labels[row]
        yield row, w1, w2, b
        following = row + 1


def solve(X: Floats, y: Floats) -> Steps[tuple[Line, bool]]:
    """The last line from zero at rate 1, and whether the rule ended. The limit counts work, so answers repeat."""
    n, work, reported, previous = len(y), 0, 0, 0
    for row, w1, w2, b in updates(X, y, Line(0.0, 0.0, 0.0), 1.0):
        scanned, previous = (row - previous) % n or n, row
        work += scanned + _UPDATE_WORK * (1 if scanned <= _ONE_BY_ONE else 5)
        if work > _MAX_WORK:
            return Line(w1, w2, b), False
        if work - reported > _MAX_WORK / 200:
            reported = work
            yield None
    return Line(w1, w2, b), True
