"""Finds room for labels, clear of the points, the lines and one another."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import Colour, Mark, Rect, Spot, Text
from margin_gui.figures.marks.text import NORMAL, label_size
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import ScreenLine, between

_CELL = 5
_POINT_CELLS = 2  # how far a point and its ring reach
_SPAN = 2 * _POINT_CELLS + 1
_COST_OF_A_LINE, _COST_OF_POINTS, _COST_OF_A_LABEL, _COST_OF_LEAVING = 1, 4, 20, 100

LabelPositions: TypeAlias = dict[int, tuple[int, float]]  # for each choice in turn: the option taken, and its cost
Option: TypeAlias = tuple[Spot, Spot]  # the place of a label or of an arrow, which starts at its first spot


class PointDensity:
    """Where the points are, as a table of running sums, so that any rectangle is counted in four look-ups."""

    def __init__(self, area: Rect, spots: Floats) -> None:
        self.area = area
        border = _SPAN + 1
        taken = np.zeros((int(area.height / _CELL) + border, int(area.width / _CELL) + border), np.int32)
        inside = area.covers(spots)
        x, y = (((spots[:, axis][inside] - area[axis]) / _CELL).astype(np.intp) + _POINT_CELLS + 1 for axis in (0, 1))
        taken[y, x] = 1
        self._sums = taken.cumsum(axis=0).cumsum(axis=1)

    def near(self, rect: Rect) -> int:
        """How many cells hold a point that would touch this rectangle, which must lie within the area."""
        x, y, total = self.area.left, self.area.top, self._sums.item
        west, east = int((rect.left - x) / _CELL), int((rect.right - x) / _CELL) + _SPAN
        north, south = int((rect.top - y) / _CELL), int((rect.bottom - y) / _CELL) + _SPAN
        return int(total(south, east) - total(north, east) - total(south, west) + total(north, west))


class Labels:
    """Labels are placed first come, first served. Each takes the first free place that it is offered, or the best.

    The frames of a drag share their `positions`, so that a label keeps its place on its line until that place gets
    worse, and then moves to the nearest better one.
    """

    def __init__(self, density: PointDensity, theme: Theme, positions: LabelPositions | None = None) -> None:
        self._positions = {} if positions is None else positions
        self._turns = count()
        self.marks: list[Mark] = []
        self._density = density
        self._backing = faded(theme.ground, 0.86)
        self._taken: list[Rect] = []
        self._lines: list[ScreenLine] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def avoid(self, line: ScreenLine) -> None:
        self._lines.append(line)

    def keep_clear_of_arrow(self, tail: Spot, tip: Spot) -> None:
        self._taken += _pieces(tail, tip, room=2)

    def cost(self, rect: Rect, mind_lines: bool = True) -> float:
        """How bad a place is."""
        left, top, right, bottom = rect
        west, north, east, south = self._density.area
        if left < west or right > east or top < north or bottom > south:
            return _COST_OF_LEAVING
        points = self._density.near(rect)
        cost = _COST_OF_POINTS * (2 - 1 / points) if points else 0.0
        if mind_lines:
            (x, y), width, height = rect.centre, right - left, bottom - top
            for nx, ny, offset, _ in self._lines:
                if 2 * abs(nx * x + ny * y + offset) < abs(nx) * width + abs(ny) * height:
                    cost += _COST_OF_A_LINE
        for other in self._taken:
            if left < other.right and other.left < right and top < other.bottom and other.top < bottom:
                return cost + _COST_OF_A_LABEL
        return cost

    def clearest(self, arrows: Iterable[Option]) -> Option:
        """A later arrow wins by a clear gain only, since the first are the best placed on the line."""

        def cost_of(arrow: Option) -> float:
            return sum(self.cost(piece, mind_lines=False) for piece in _pieces(*arrow, room=6))

        best = self._choose(arrows, cost_of, math.inf, gain=0.6)
        assert best
        return best

    def place(
        self,
        text: str,
        colour: Colour,
        places: Iterable[Option],
        size: float = NORMAL,
        bold: bool = False,
        optional: bool = False,
    ) -> Rect | None:
        """Each place is a spot and the unit direction in which the label stands off it; (0, 0) puts it on top.

        A label that could only cover another one, or leave the plot, is left out. So is an `optional` one on a point.
        """
        width, height = label_size(text, size, bold)

        def rect_at(place: Option) -> Rect:
            (x, y), (dx, dy) = place
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + 4
            return Rect.around((x + dx * reach, y + dy * reach), width, height)

        to_beat = _COST_OF_POINTS if optional else _COST_OF_A_LABEL
        best = self._choose(places, lambda place: self.cost(rect_at(place)), to_beat)
        if not best:
            return None
        rect = rect_at(best)
        self._taken.append(rect)
        self.marks.append(Text(rect.centre, text, colour, size, bold=bold, backing=self._backing))
        return rect

    def _choose(
        self, options: Iterable[Option], cost_of: Callable[[Option], float], to_beat: float, gain: float = 1.0
    ) -> Option | None:
        """The cheapest option below `to_beat`. To replace an earlier one, it must cost less than `gain` times that."""
        turn, offered = next(self._turns), enumerate(options)
        in_order: Iterable[tuple[int, Option]] = offered
        if earlier := self._positions.pop(turn, None):
            index, before = earlier
            in_order = first = list(islice(offered, index + 1))
            if index < len(first):
                usual, bearable = first[index][1], min(1.2 * before + 0.5, to_beat)
                if (cost := cost_of(usual)) < bearable:
                    self._positions[turn] = index, min(cost, before)
                    return usual
                in_order = sorted([*first, *offered], key=lambda each: math.dist(each[1][0], usual[0]))
        best = None
        for index, option in in_order:
            cost = cost_of(option)
            if cost < to_beat:
                best, to_beat, self._positions[turn] = option, gain * cost, (index, cost)
                if cost == 0:
                    break
        return best


def _pieces(tail: Spot, tip: Spot, room: float) -> Iterator[Rect]:
    """Small boxes along an arrow: one box around a slanted arrow would claim far too much."""
    dx, dy = tip[0] - tail[0], tip[1] - tail[1]
    for share in (0.125, 0.375, 0.625, 0.875):
        yield Rect.around(between(tail, tip, share), abs(dx) / 4 + 2 * room, abs(dy) / 4 + 2 * room)


def along(chord: Option, *directions: Spot) -> Iterator[Option]:
    """Places along a line, its ends first."""
    length = max(math.dist(*chord), 1)
    for inset in (22, 44, 70, 104, 150, 210, 290):
        if inset < length * 0.6:
            for spot in (between(*chord, inset / length), between(*chord, 1 - inset / length)):
                for direction in directions:
                    yield spot, direction


def around(spot: Spot, clearance: float = 10) -> Iterator[Option]:
    """Places on all sides of a spot."""
    for dx, dy in ((0.7, -0.7), (0.7, 0.7), (-0.7, -0.7), (-0.7, 0.7), (1, 0), (-1, 0), (0, -1), (0, 1)):
        yield (spot[0] + dx * clearance, spot[1] + dy * clearance), (dx, dy)


def beside(a: Spot, b: Spot, clearances: Iterable[float] = (0, 14, 34)) -> Iterator[Option]:
    """Places on either side of a segment, then beyond its ends."""
    length = math.dist(a, b)
    if length < 1e-6:
        yield from around(a)
        return
    ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    for share in (0.5, 0.25, 0.75):
        for side in (1, -1):
            yield between(a, b, share), (side * uy, -side * ux)
    for clearance in clearances:
        yield (b[0] + ux * clearance, b[1] + uy * clearance), (ux, uy)
        yield (a[0] - ux * clearance, a[1] - uy * clearance), (-ux, -uy)
