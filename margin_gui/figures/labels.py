"""Finds room for labels, clear of the points, the lines and one another."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks import Box, Colour, Mark, Rect, Spot, Text
from margin_gui.figures.text import LINE_HEIGHT, NORMAL, text_width
from margin_gui.figures.theme import Theme, faded
from margin_gui.figures.viewport import ScreenLine, between

_CELL = 6
_POINT_ROOM = 9
_COST_OF_A_LINE, _COST_OF_POINTS, _COST_OF_A_LABEL, _COST_OF_LEAVING = 1, 4, 20, 100


class Crowd:
    """Where the points are, as a table of running sums, so that any rectangle is counted in four look-ups."""

    def __init__(self, area: Rect, spots: Floats) -> None:
        self.area = area
        self._columns, self._rows = int(area.width // _CELL) + 1, int(area.height // _CELL) + 1
        cells = ((spots[area.covers(spots)] - (area.left, area.top)) / _CELL).astype(np.intp)
        taken = np.zeros((self._rows + 1, self._columns + 1), np.int32)
        taken[cells[:, 1] + 1, cells[:, 0] + 1] = 1
        self._sum = taken.cumsum(axis=0).cumsum(axis=1).item

    def within(self, rect: Rect) -> int:
        area, total = self.area, self._sum
        left = min(max(int((rect.left - area.left) / _CELL), 0), self._columns)
        right = min(max(int((rect.right - area.left) / _CELL) + 1, 0), self._columns)
        top = min(max(int((rect.top - area.top) / _CELL), 0), self._rows)
        bottom = min(max(int((rect.bottom - area.top) / _CELL) + 1, 0), self._rows)
        return total(bottom, right) - total(top, right) - total(bottom, left) + total(top, left)


class Labels:
    """Labels are placed first come, first served. Each takes the first free place that it is offered, or the best."""

    def __init__(self, crowd: Crowd, theme: Theme) -> None:
        self.marks: list[Mark] = []
        self._crowd = crowd
        self._backing = faded(theme.ground, 0.72)
        self._taken: list[Rect] = []
        self._lines: list[ScreenLine] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def avoid(self, line: ScreenLine) -> None:
        self._lines.append(line)

    def cost(self, rect: Rect, mind_lines: bool = True) -> float:
        left, top, right, bottom = rect
        area = self._crowd.area
        if left < area.left or right > area.right or top < area.top or bottom > area.bottom:
            return _COST_OF_LEAVING
        points = self._crowd.within(rect.grown(_POINT_ROOM))
        cost = _COST_OF_POINTS * (2 - 1 / points) if points else 0.0
        for other_left, other_top, other_right, other_bottom in self._taken:
            if left < other_right and other_left < right and top < other_bottom and other_top < bottom:
                cost += _COST_OF_A_LABEL
        if mind_lines:
            x, y, half_width, half_height = (left + right) / 2, (top + bottom) / 2, rect.width / 2, rect.height / 2
            for nx, ny, offset, _ in self._lines:
                if abs(nx * x + ny * y + offset) < abs(nx) * half_width + abs(ny) * half_height:
                    cost += _COST_OF_A_LINE
        return cost

    def place(
        self,
        text: str,
        colour: Colour,
        places: Iterable[tuple[Spot, Spot]],
        size: float = NORMAL,
        bold: bool = False,
    ) -> None:
        """Each place is a spot and the unit direction in which the label stands off it; (0, 0) puts it on top.

        A label that could only cover another one, or leave the plot, is left out.
        """
        width, height = text_width(text, size, bold) + 6, size * LINE_HEIGHT
        best, least = None, float(_COST_OF_A_LABEL)
        for (x, y), (dx, dy) in places:
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + 4
            rect = Rect.around((x + dx * reach, y + dy * reach), width, height)
            cost = self.cost(rect, mind_lines=bool(dx or dy))
            if cost < least:
                best, least = rect, cost
                if cost == 0:
                    break
        if best:
            self._taken.append(best)
            self.marks += [Box(best, self._backing, rounding=4), Text(best.centre, text, colour, size, bold=bold)]


def along(chord: tuple[Spot, Spot], *directions: Spot) -> Iterator[tuple[Spot, Spot]]:
    """Places along a line, its ends first."""
    length = max(math.dist(*chord), 1)
    for inset in (22, 44, 70, 104, 150, 210, 290):
        if inset < length * 0.6:
            for share in (inset / length, 1 - inset / length):
                for direction in directions:
                    yield between(*chord, share), direction


def around(spot: Spot, clearance: float = 10) -> Iterator[tuple[Spot, Spot]]:
    """Places on all sides of a spot."""
    for dx, dy in ((0.7, -0.7), (0.7, 0.7), (-0.7, -0.7), (-0.7, 0.7), (1, 0), (-1, 0), (0, -1), (0, 1)):
        yield (spot[0] + dx * clearance, spot[1] + dy * clearance), (dx, dy)


def beside(a: Spot, b: Spot) -> Iterator[tuple[Spot, Spot]]:
    """Places on either side of a segment, then beyond its ends."""
    length = math.dist(a, b)
    if length < 1e-6:
        yield from around(a)
        return
    ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    for share in (0.5, 0.25, 0.75):
        for side in (1, -1):
            yield between(a, b, share), (side * uy, -side * ux)
    for clearance in (0, 14):
        yield (b[0] + ux * clearance, b[1] + uy * clearance), (ux, uy)
        yield (a[0] - ux * clearance, a[1] - uy * clearance), (-ux, -uy)
