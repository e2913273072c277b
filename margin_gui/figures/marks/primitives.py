"""The few things that can be drawn. Positions are in figure units (pixels at 100%), from the top left."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeAlias

from margin_gui.core.arrays import Floats, Mask, Rows

Colour: TypeAlias = str  # "#rrggbb" or "#aarrggbb"
Spot: TypeAlias = tuple[float, float]

DASHED = (4.5, 3.0)
DOTTED = (1.2, 2.2)


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(centre: Spot, width: float, height: float) -> Rect:
        x, y = centre
        return Rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @staticmethod
    def spanning(a: Spot, b: Spot) -> Rect:
        return Rect(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Spot:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Spot]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    def grown(self, by: float) -> Rect:
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlap(self, other: Rect) -> Rect | None:
        left, top = max(self.left, other.left), max(self.top, other.top)
        part = Rect(left, top, min(self.right, other.right), min(self.bottom, other.bottom))
        return part if part.width >= 0 and part.height >= 0 else None

    def contains(self, spot: Spot) -> bool:
        return self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom

    def nearest(self, spot: Spot) -> Spot:
        """The closest spot within the rectangle."""
        return min(max(spot[0], self.left), self.right), min(max(spot[1], self.top), self.bottom)

    def moved_into(self, outer: Rect) -> Rect:
        """By the shortest way. One that is too large keeps its top left corner inside."""
        dx = max(min(0, outer.right - self.right), outer.left - self.left)
        dy = max(min(0, outer.bottom - self.bottom), outer.top - self.top)
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def covers(self, spots: Floats) -> Mask:
        x, y = spots[:, 0], spots[:, 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.top) & (y <= self.bottom)


class Stroke(NamedTuple):
    colour: Colour
    width: float = 1.0
    dashes: tuple[float, ...] = ()  # in widths


class Shape(Enum):
    CIRCLE = "circle"
    CROSS = "cross"
    SQUARE = "square"
    DIAMOND = "diamond"
    PLUS = "plus"
    TRIANGLE = "triangle"
    WEDGE = "wedge"  # a triangle on its tip
    STAR = "star"
    HATCH = "hatch"  # a square with slanting lines
    MESH = "mesh"  # the same, slanting both ways
    BARS = "bars"  # the same, upright

    @property
    def is_open(self) -> bool:
        """Whether it is only strokes."""
        return self in (Shape.CROSS, Shape.PLUS)

    @property
    def reach(self) -> float:
        """The radius at which it looks as heavy as a circle of radius 1."""
        return {"triangle": 1.32, "wedge": 1.32, "square": 0.88, "diamond": 1.22, "star": 1.38}.get(self.value, 1)


class Symbol(NamedTuple):
    shape: Shape
    radius: float
    stroke: Stroke | None = None
    fill: Colour | None = None


class Path(NamedTuple):
    """Joined straight pieces. A filled path is closed."""

    spots: Sequence[Spot] | Floats
    stroke: Stroke | None = None
    fill: Colour | None = None


class Segments(NamedTuple):
    ends: Floats  # (k, 2, 2)
    stroke: Stroke


class Region(NamedTuple):
    """A flat tint inside an odd number of these outlines. Where there are several, each must end where it began.

    Regions that share an edge leave no seam.
    """

    outlines: Sequence[Sequence[Spot] | Floats]
    fill: Colour


class Facets(NamedTuple):
    """Small polygons that make up a surface, the later over the earlier. Neighbours leave no seam."""

    spots: Floats  # (k, corners, 2)
    fills: Sequence[Colour]


class Symbols(NamedTuple):
    spots: Sequence[Spot] | Floats
    symbol: Symbol


class Cloud(NamedTuple):
    """Too many points to draw one by one: the smallest marks of their classes, the later over the earlier."""

    spots: Floats
    classes: Rows  # for each spot, its place among `colours` and `shapes`
    radius: float
    colours: Sequence[Colour]  # opaque
    shapes: Sequence[Shape]


class Box(NamedTuple):
    rect: Rect
    fill: Colour | None = None
    stroke: Stroke | None = None
    rounding: float = 0.0


class Text(NamedTuple):
    """Text on one line, plain but for its $…$ formulas, centred on `spot` from top to bottom."""

    spot: Spot
    text: str
    colour: Colour
    size: float = 14.0
    anchor: float = 0.5  # the share of its width that lies before `spot`
    bold: bool = False
    upward: bool = False
    backing: Colour | None = None  # a rounded patch behind it, for a centred label that stands over other marks


Mark: TypeAlias = Path | Segments | Region | Facets | Symbols | Cloud | Box | Text


class PaintLayer(NamedTuple):
    """One layer of a figure. The screen keeps a picture of a `steady` one while `marks` is the same object."""

    marks: Sequence[Mark]
    clip: Rect | None = None
    steady: bool = False


class Grip(NamedTuple):
    """Where a note or an automatic label has been drawn, so that it can be taken hold of."""

    owner: int | str  # a note's place among the notes, or a label's name
    rect: Rect
    words: str = ""  # a label's automatic ones
    arrow: tuple[Spot, Spot] | None = None  # a note's, from tail to tip


@dataclass(frozen=True)
class Figure:
    width: float
    height: float
    layers: Sequence[PaintLayer]  # from the back to the front; the ground is not among them
    grips: Sequence[Grip] = field(default=(), kw_only=True)


def arrow(tail: Spot, tip: Spot, stroke: Stroke, both_ends: bool = False) -> list[Mark]:
    length = math.dist(tail, tip)
    if length < 1:
        return []
    ux, uy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    size = min(5 + 2.6 * stroke.width, length / (2.4 if both_ends else 1.2))

    def head(at: Spot, reach: float) -> tuple[Spot, Path]:
        x, y = at[0] - ux * reach, at[1] - uy * reach
        wing_x, wing_y = -uy * reach * 0.42, ux * reach * 0.42
        return (x, y), Path([at, (x + wing_x, y + wing_y), (x - wing_x, y - wing_y)], fill=stroke.colour)

    end, front = head(tip, size)
    if not both_ends:
        return [Path([tail, end], stroke), front]
    start, back = head(tail, -size)
    return [Path([start, end], stroke), front, back]
