"""Finds room for labels. None is ever put on a point, on another label, or across a line that is not its own."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import untranslated
from margin_gui.figures.marks.primitives import Colour, Mark, Rect, Spot, Text
from margin_gui.figures.marks.text import NORMAL, label_size
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import ScreenLine, between

_CELL = 5
_POINT_CELLS = 2  # how far a point and its ring reach
_REACH = _POINT_CELLS * _CELL
_SPAN = 2 * _POINT_CELLS + 1
_FEW_POINTS = 16
_STANDOFF = 4  # from a label to what it names
_CLEARANCE = _STANDOFF - 0.1  # from a line's name to every other line, so that its own is the nearest
_TURNS = ((1, 0), (0, 1), (0, -1), (0.71, 0.71), (0.71, -0.71))  # each a cosine and a sine
_ARROW_ROOM = 28  # between arrows, for their labels
_STEP = 10  # between the places along a line, so that a label that must give way seems to slide
_LONGEST_SLIDE = 100  # in one frame of a drag

# For each label and arrow, known by its role and its turn in that role: the option taken, and its spot.
LabelPositions: TypeAlias = dict[tuple[str, int], tuple[int, Spot]]
Option: TypeAlias = tuple[Spot, Spot]  # the place of a label or of an arrow, which starts at its first spot


class Label(NamedTuple):
    text: str
    colour: Colour
    places: Iterable[Option]  # each a spot, and the unit direction in which to stand off it; (0, 0) is on top
    size: float = NORMAL
    bold: bool = False
    own: object = None  # the line or curve that it names, as it was given to `Labels`
    role: str = ""  # what it is known by from frame to frame and in a scene file, if its text changes

    @property
    def name(self) -> str:
        return self.role or untranslated(self.text)


class PointDensity:
    """Where the points are, as a table of running sums, so that any rectangle is counted in four look-ups."""

    def __init__(self, area: Rect, spots: Floats) -> None:
        self.area = area
        border = _SPAN + 1
        taken = np.zeros((int(area.height / _CELL) + border, int(area.width / _CELL) + border), np.int32)
        reached = area.grown(_REACH - 0.1)  # a point just outside the plot shows in part
        seen = reached.covers(spots)
        x, y = (((spots[:, axis][seen] - area[axis] + _REACH) / _CELL).astype(np.intp) + 1 for axis in (0, 1))
        taken[y, x] = 1
        self._sums = taken.cumsum(axis=0).cumsum(axis=1)

    def near(self, rect: Rect) -> int:
        """How many cells hold a point that would touch this rectangle, which must lie within the area."""
        x, y, total = self.area.left, self.area.top, self._sums.item
        west, east = int((rect.left - x) / _CELL), int((rect.right - x) / _CELL) + _SPAN
        north, south = int((rect.top - y) / _CELL), int((rect.bottom - y) / _CELL) + _SPAN
        return int(total(south, east) - total(north, east) - total(south, west) + total(north, west))


class _Curve:
    """Straight pieces to keep clear of."""

    def __init__(self, ends: Floats) -> None:
        self._ends = ends
        starts, tips = ends[:, 0].T.copy(), ends[:, 1].T.copy()  # contiguous, for the many comparisons
        self._low, self._high = np.minimum(starts, tips), np.maximum(starts, tips)
        self._extent = Rect(
            *self._low.min(1, initial=math.inf).tolist(), *self._high.max(1, initial=-math.inf).tolist()
        )

    def crosses(self, rect: Rect) -> bool:
        west, north, east, south = self._extent
        if west >= rect.right or east <= rect.left or north >= rect.bottom or south <= rect.top:
            return False
        (left, top), (right, bottom) = self._low, self._high
        near = (left < rect.right) & (right > rect.left) & (top < rect.bottom) & (bottom > rect.top)
        return any(_crosses(a, b, rect) for a, b in self._ends[near.nonzero()[0]].tolist())


def _crosses(a: Spot, b: Spot, rect: Rect) -> bool:
    """A segment misses a rectangle only if an axis, or its own line, separates them."""
    (ax, ay), (bx, by), (left, top, right, bottom) = a, b, rect
    if max(ax, bx) <= left or min(ax, bx) >= right or max(ay, by) <= top or min(ay, by) >= bottom:
        return False
    nx, ny = ay - by, bx - ax
    twice_distance = nx * (left + right - 2 * ax) + ny * (top + bottom - 2 * ay)
    return abs(twice_distance) <= abs(nx) * (right - left) + abs(ny) * (bottom - top)


class Labels:
    """Say what to avoid, then place the labels: first come, first served, each in the first clear place on offer.

    The frames of a drag share their `positions`, so that a label keeps its place for as long as that is clear, and
    then moves to the nearest one that is. It is left out rather than sent far away.
    """

    def __init__(self, density: PointDensity, theme: Theme, positions: LabelPositions | None = None) -> None:
        self.marks: list[Mark] = []
        self._positions = {} if positions is None else positions
        self._uses: Counter[str] = Counter()
        self._area, self._densities = density.area, [density]
        self._backing = faded(theme.ground, 0.86)
        self._taken: list[Rect] = []
        self._lines: list[ScreenLine] = []
        self._segments: list[Option] = []
        self._curves: list[tuple[object, _Curve]] = []

    def avoid_rect(self, rect: Rect) -> None:
        self._taken.append(rect)

    def avoid_points(self, spots: Floats) -> None:
        if len(spots) > _FEW_POINTS:
            self._densities.append(PointDensity(self._area, spots))
        else:
            self._taken += [Rect.around(spot, 2 * _REACH, 2 * _REACH) for spot in spots.tolist()]

    def avoid_line(self, line: ScreenLine) -> None:
        self._lines.append(line)

    def avoid_segment(self, a: Spot, b: Spot) -> None:
        self._segments.append((a, b))

    def avoid_segments(self, ends: Floats) -> None:
        self._curves.append((ends, _Curve(ends)))

    def avoid_curves(self, paths: list[Floats]) -> None:
        if paths:
            starts, ends = np.concatenate([path[:-1] for path in paths]), np.concatenate([path[1:] for path in paths])
            self._curves.append((paths, _Curve(np.stack([starts, ends], axis=1))))

    def is_free(self, rect: Rect) -> bool:
        """Whether it lies within the plot, and hides no point, card or label."""
        is_off_points = self._is_inside(rect) and not any(density.near(rect) for density in self._densities)
        return is_off_points and self.is_vacant(rect)

    def is_vacant(self, rect: Rect) -> bool:
        """The same, but for the points."""
        left, top, right, bottom = rect
        for x0, y0, x1, y1 in self._taken:
            if left < x1 and x0 < right and top < y1 and y0 < bottom:
                return False
        return self._is_inside(rect)

    def _is_inside(self, rect: Rect) -> bool:
        (left, top, right, bottom), (west, north, east, south) = rect, self._area
        return left >= west and right <= east and top >= north and bottom <= south

    def _is_clear(self, rect: Rect, own: object) -> bool:
        return self.is_free(rect) and self.is_off_lines(rect, own)

    def is_off_lines(self, rect: Rect, own: object = None) -> bool:
        (x, y), width, height = rect.centre, rect.width, rect.height
        clearance = 0 if own is None else _CLEARANCE
        for line in self._lines:
            nx, ny, offset, _ = line
            distance = abs(nx * x + ny * y + offset) - (abs(nx) * width + abs(ny) * height) / 2
            if distance < clearance and line is not own:
                return False
        if any(_crosses(a, b, rect) for a, b in self._segments):
            return False
        kept_clear = rect.grown(clearance)
        return not any(curve.crosses(kept_clear) for paths, curve in self._curves if paths is not own)

    def place(self, label: Label) -> Rect | None:
        """None if it has no clear place."""
        width, height = label_size(label.text, label.size, label.bold)

        def moved_off(place: Option) -> Option:
            """The same, from the label's centre."""
            (x, y), (dx, dy) = place
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + _STANDOFF
            return (x + dx * reach, y + dy * reach), (dx, dy)

        def is_clear(place: Option) -> bool:
            return self._is_clear(Rect.around(place[0], width, height), label.own)

        if not (place := self._choose(label.role or label.text, map(moved_off, label.places), is_clear)):
            return None
        return self.put(label, Rect.around(place[0], width, height))

    def put(self, label: Label, rect: Rect) -> Rect:
        """There, whatever it covers."""
        self._taken.append(rect)
        text = Text(rect.centre, label.text, label.colour, label.size, bold=label.bold, backing=self._backing)
        self.marks.append(text)
        return rect

    def place_arrow(self, role: str, arrows: Iterable[Option]) -> Option | None:
        """The first that passes no point and no other arrow."""

        def is_clear(arrow: Option) -> bool:
            pieces = [seen for piece in _pieces(*arrow) if (seen := self._area.overlap(piece))]
            if not all(map(self.is_free, pieces)):
                return False
            return not any(_crosses(a, b, piece.grown(_ARROW_ROOM)) for a, b in self._segments for piece in pieces)

        return self._choose(role, arrows, is_clear)

    def _choose(self, role: str, options: Iterable[Option], is_clear: Callable[[Option], bool]) -> Option | None:
        self._uses[role] += 1  # two lines can both be “f = +1”
        key = role, self._uses[role]
        offered: Iterable[tuple[int, Option]] = enumerate(options)
        if earlier := self._positions.pop(key, None):
            index, spot = earlier
            first = list(islice(offered, index + 1))
            # The ends of a line change places as it turns, and the same option is then far away.
            if index < len(first) and math.dist((usual := first[index][1])[0], spot) < _LONGEST_SLIDE:
                if is_clear(usual):
                    self._positions[key] = index, usual[0]
                    return usual
                spot = usual[0]
            offered = _within_reach([*first, *offered], spot)
        for index, option in offered:
            if is_clear(option):
                self._positions[key] = index, option[0]
                return option
            self._positions.setdefault(key, (index, option[0]))  # it waits here for room
        return None


def _within_reach(options: list[tuple[int, Option]], spot: Spot) -> Iterator[tuple[int, Option]]:
    """The numbered option nearest to `spot`, and those a slide away from it, the nearer first."""
    options.sort(key=lambda each: math.dist(each[1][0], spot))
    return (each for each in options if math.dist(each[1][0], options[0][1][0]) < _LONGEST_SLIDE)


def _pieces(tail: Spot, tip: Spot) -> Iterator[Rect]:
    """Small boxes along an arrow: one box around a slanted arrow would claim far too much."""
    width, height = abs(tip[0] - tail[0]) / 4 + 2, abs(tip[1] - tail[1]) / 4 + 2
    for share in (0.125, 0.375, 0.625, 0.875):
        yield Rect.around(between(tail, tip, share), width, height)


def along(chord: Option, *directions: Spot) -> Iterator[Option]:
    """Places along a line, its ends first."""
    length = max(math.dist(*chord), 1)
    for inset in range(22, int(length / 2) + _STEP // 2, _STEP):
        for spot in (between(*chord, inset / length), between(*chord, 1 - inset / length)):
            for direction in directions:
                yield spot, direction


def around(spot: Spot, clearance: float = 10) -> Iterator[Option]:
    """Places on all sides of a spot, the closest first."""
    for distance in (clearance, clearance + 8, clearance + 18):
        for dx, dy in ((0.7, -0.7), (0.7, 0.7), (-0.7, -0.7), (-0.7, 0.7), (1, 0), (-1, 0), (0, -1), (0, 1)):
            yield (spot[0] + dx * distance, spot[1] + dy * distance), (dx, dy)


def at_tip(tail: Spot, tip: Spot) -> Iterator[Option]:
    """Places about the tip of an arrow, and beside its shaft. One by the tail would be on the wrong side of a line."""
    length = math.dist(tail, tip) or 1
    ux, uy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    for distance in (0, 7, 14, 26, 38):
        for cos, sin in _TURNS:
            x, y = ux * cos - uy * sin, ux * sin + uy * cos
            yield (tip[0] + distance * x, tip[1] + distance * y), (x, y)
        for back in (distance + 8, distance + 14):
            for side in (1, -1):
                yield between(tip, tail, min(back / length, 0.5)), (side * uy, -side * ux)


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
