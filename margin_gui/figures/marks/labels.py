"""Finds room for labels, clear of the points, the lines and one another."""

from __future__ import annotations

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

Edges: TypeAlias = tuple[float, float, float, float]  # a `Rect`, or a plain tuple, which is quicker to make
Habits: TypeAlias = dict[int, tuple[int, float]]  # for each choice in turn: the option that was taken, and its cost
Option: TypeAlias = tuple[Spot, Spot]  # the place of a label or of an arrow, which starts at its first spot


class Crowd:
    """Where the points are, as a table of running sums, so that any rectangle is counted in four look-ups."""

    def __init__(self, area: Rect, spots: Floats) -> None:
        self.area = area
        border = _SPAN + 1
        taken = np.zeros((int(area.height / _CELL) + border, int(area.width / _CELL) + border), np.int32)
        inside = area.covers(spots)
        x, y = (((spots[:, axis][inside] - area[axis]) / _CELL).astype(np.intp) + _POINT_CELLS + 1 for axis in (0, 1))
        taken[y, x] = 1
        self._row_length = taken.shape[1]
        self._sums = taken.cumsum(axis=0).cumsum(axis=1).ravel().data  # a memoryview is quicker to index than an array

    def near(self, left: float, top: float, right: float, bottom: float) -> int:
        """How many cells hold a point that would touch this rectangle, which must lie within the area."""
        x, y, _, _ = self.area
        sums, row_length = self._sums, self._row_length
        west, east = int((left - x) / _CELL), int((right - x) / _CELL) + _SPAN
        north, south = int((top - y) / _CELL) * row_length, (int((bottom - y) / _CELL) + _SPAN) * row_length
        return sums[south + east] - sums[north + east] - sums[south + west] + sums[north + west]


class Labels:
    """Labels are placed first come, first served. Each takes the first free place that it is offered, or the best.

    The frames of a drag share their `habits`, so that a label rides along in its place until that gets worse,
    and then moves to the nearest better one.
    """

    def __init__(self, crowd: Crowd, theme: Theme, habits: Habits | None = None) -> None:
        self._habits = {} if habits is None else habits
        self._turns = count()
        self.marks: list[Mark] = []
        self._crowd = crowd
        self._backing = faded(theme.ground, 0.86)
        self._taken: list[Edges] = []
        self._lines: list[ScreenLine] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def avoid(self, line: ScreenLine) -> None:
        self._lines.append(line)

    def keep_clear_of_arrow(self, tail: Spot, tip: Spot) -> None:
        self._taken += _pieces(tail, tip, room=2)

    def cost(self, rect: Edges, mind_lines: bool = True, enough: float = math.inf) -> float:
        """How bad a place is. Counting stops at `enough`: this runs a hundred times for a picture."""
        left, top, right, bottom = rect
        west, north, east, south = self._crowd.area
        if left < west or right > east or top < north or bottom > south:
            return _COST_OF_LEAVING
        points = self._crowd.near(left, top, right, bottom)
        cost = _COST_OF_POINTS * (2 - 1 / points) if points else 0.0
        if mind_lines and cost < enough:
            x, y, width, height = left + right, top + bottom, right - left, bottom - top
            for nx, ny, offset, _ in self._lines:
                if abs(nx * x + ny * y + 2 * offset) < abs(nx) * width + abs(ny) * height:
                    cost += _COST_OF_A_LINE
                    if cost >= enough:
                        break
        if cost < enough:
            for other_left, other_top, other_right, other_bottom in self._taken:
                if left < other_right and other_left < right and top < other_bottom and other_top < bottom:
                    return cost + _COST_OF_A_LABEL
        return cost

    def clearest(self, arrows: Iterable[tuple[Spot, Spot]]) -> tuple[Spot, Spot]:
        """A later arrow wins by a clear gain only, since the first are the best placed on the line."""

        def cost_of(arrow: tuple[Spot, Spot], enough: float) -> float:
            cost = 0.0
            for piece in _pieces(*arrow, room=6):
                cost += self.cost(piece, False, enough - cost)
                if cost >= enough:
                    break
            return cost

        best = self._choose(arrows, cost_of, math.inf, gain=0.6)
        assert best
        return best

    def place(
        self,
        text: str,
        colour: Colour,
        places: Iterable[tuple[Spot, Spot]],
        size: float = NORMAL,
        bold: bool = False,
        optional: bool = False,
    ) -> Rect | None:
        """Each place is a spot and the unit direction in which the label stands off it; (0, 0) puts it on top.

        A label that could only cover another one, or leave the plot, is left out. So is an `optional` one on a point.
        """
        width, height = label_size(text, size, bold)

        def edges(place: tuple[Spot, Spot]) -> Edges:
            (x, y), (dx, dy) = place
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + 4
            left, top = x + dx * reach - width / 2, y + dy * reach - height / 2
            return left, top, left + width, top + height

        def cost_of(place: tuple[Spot, Spot], enough: float) -> float:
            return self.cost(edges(place), True, enough)

        best = self._choose(places, cost_of, _COST_OF_POINTS if optional else _COST_OF_A_LABEL)
        if not best:
            return None
        rect = Rect(*edges(best))
        self._taken.append(rect)
        self.marks.append(Text(rect.centre, text, colour, size, bold=bold, backing=self._backing))
        return rect

    def _choose(
        self, options: Iterable[Option], cost_of: Callable[[Option, float], float], to_beat: float, gain: float = 1.0
    ) -> Option | None:
        """The cheapest option below `to_beat`. To replace an earlier one, it must cost less than `gain` times that."""
        turn, offered = next(self._turns), enumerate(options)
        in_order: Iterable[tuple[int, Option]] = offered
        if habit := self._habits.pop(turn, None):
            index, before = habit
            in_order = first = list(islice(offered, index + 1))
            if index < len(first):
                usual, bearable = first[index][1], min(1.2 * before + 0.5, to_beat)
                if (cost := cost_of(usual, bearable)) < bearable:
                    self._habits[turn] = index, min(cost, before)
                    return usual
                in_order = sorted([*first, *offered], key=lambda each: math.dist(each[1][0], usual[0]))
        best = None
        for index, option in in_order:
            cost = cost_of(option, to_beat)
            if cost < to_beat:
                best, to_beat, self._habits[turn] = option, gain * cost, (index, cost)
                if cost == 0:
                    break
        return best


def _pieces(tail: Spot, tip: Spot, room: float) -> Iterator[Edges]:
    """Small boxes along an arrow: one box around a slanted arrow would claim far too much."""
    dx, dy = tip[0] - tail[0], tip[1] - tail[1]
    half_width, half_height = abs(dx) / 8 + room, abs(dy) / 8 + room
    for share in (0.125, 0.875, 0.375, 0.625):
        x, y = tail[0] + dx * share, tail[1] + dy * share
        yield x - half_width, y - half_height, x + half_width, y + half_height


def along(chord: tuple[Spot, Spot], *directions: Spot) -> Iterator[tuple[Spot, Spot]]:
    """Places along a line, its ends first."""
    length = max(math.dist(*chord), 1)
    for inset in (22, 44, 70, 104, 150, 210, 290):
        if inset < length * 0.6:
            for spot in (between(*chord, inset / length), between(*chord, 1 - inset / length)):
                for direction in directions:
                    yield spot, direction


def around(spot: Spot, clearance: float = 10) -> Iterator[tuple[Spot, Spot]]:
    """Places on all sides of a spot."""
    for dx, dy in ((0.7, -0.7), (0.7, 0.7), (-0.7, -0.7), (-0.7, 0.7), (1, 0), (-1, 0), (0, -1), (0, 1)):
        yield (spot[0] + dx * clearance, spot[1] + dy * clearance), (dx, dy)


def beside(a: Spot, b: Spot, clearances: Iterable[float] = (0, 14, 34)) -> Iterator[tuple[Spot, Spot]]:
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
