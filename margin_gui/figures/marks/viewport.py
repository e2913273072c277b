"""The mapping between the plane and a rectangle of a figure."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import MAX_COORDINATE, Points
from margin_gui.core.scene import Bounds, Scene, View
from margin_gui.figures.marks.primitives import Rect, Spot

EMPTY_BOUNDS = Bounds(-0.5, 6.5, -0.5, 6.5)
MOST_UNEQUAL_RANGES = 8  # beyond this ratio, equal axes would squeeze the points into a strip
_PADDING = 0.2
_ROOM_FOR_A_POINT = 24  # figure units
_NARROWEST_SPAN = 1e-12  # as a share of the distance from 0; less has too few floats across the screen


@dataclass(frozen=True)
class Viewport:
    area: Rect
    bounds: Bounds

    @staticmethod
    def showing(area: Rect, least: Bounds, equal_axes: bool) -> Viewport:
        """For a figure without a ViewBox: all of `least`, widened in one direction if the axes are to be equal."""
        if not equal_axes:
            return Viewport(area, least)
        width, height, ratio = least.right - least.left, least.top - least.bottom, area.width / area.height
        dx, dy = max(0.5 * (height * ratio - width), 0), max(0.5 * (width / ratio - height), 0)
        return Viewport(area, Bounds(least.left - dx, least.right + dx, least.bottom - dy, least.top + dy))

    @cached_property
    def scale(self) -> Spot:
        """Figure units for one unit of each axis. The second is negative, because figures count downwards."""
        area, bounds = self.area, self.bounds
        return area.width / (bounds.right - bounds.left), area.height / (bounds.bottom - bounds.top)

    def spot(self, point: Sequence[float] | Floats) -> Spot:
        return (
            self.area.left + (float(point[0]) - self.bounds.left) * self.scale[0],
            self.area.top + (float(point[1]) - self.bounds.top) * self.scale[1],
        )

    def spots(self, points: Floats) -> Floats:
        spots = points - (self.bounds.left, self.bounds.top)
        spots *= self.scale
        spots += (self.area.left, self.area.top)
        return spots

    def point(self, spot: Spot) -> Spot:
        return (
            self.bounds.left + (spot[0] - self.area.left) / self.scale[0],
            self.bounds.top + (spot[1] - self.area.top) / self.scale[1],
        )

    def bounds_of(self, rect: Rect) -> Bounds:
        """The part of the plane that a rectangle of the figure shows."""
        (left, top), (right, bottom) = self.point(rect[:2]), self.point(rect[2:])
        return Bounds(float(left), float(right), float(bottom), float(top))

    def project(self, line: Line) -> ScreenLine:
        a, c = line.w1 / self.scale[0], line.w2 / self.scale[1]
        steepness = math.hypot(a, c)
        x, y = self.area.centre
        x1, x2 = self.point((x, y))
        f = line.w1 * x1 + line.w2 * x2 + line.b
        return ScreenLine(a / steepness, c / steepness, (f - a * x - c * y) / steepness, steepness)


class ScreenLine(NamedTuple):
    """A line in figure units: (nx, ny) is its unit normal, towards f > 0."""

    nx: float
    ny: float
    offset: float
    steepness: float  # the change of f over one figure unit

    def distance(self, spot: Spot) -> float:
        return self.nx * spot[0] + self.ny * spot[1] + self.offset

    def level(self, f: float) -> ScreenLine:
        return ScreenLine(self.nx, self.ny, self.offset - f / self.steepness, self.steepness)

    def flipped(self) -> ScreenLine:
        return ScreenLine(-self.nx, -self.ny, -self.offset, self.steepness)

    def chord(self, area: Rect) -> tuple[Spot, Spot] | None:
        """The part within `area`, upper end first. Qt draws the dashes of an unclipped line solid at a high zoom."""
        crossings = self.cut(area.corners).crossings
        if len(crossings) < 2:
            return None
        first, second = crossings[:2]
        return (first, second) if (first[1], -first[0]) <= (second[1], -second[0]) else (second, first)

    def cut(self, polygon: list[Spot]) -> Cut:
        """Splits a convex polygon in two."""
        nx, ny, offset, _ = self
        cut = Cut([], [], [])
        start, before = None, 0.0
        for end in polygon[-1:] + polygon:
            after = nx * end[0] + ny * end[1] + offset
            if start:
                if (before >= 0) != (after >= 0):
                    crossing = between(start, end, before / (before - after))
                    for part in cut:
                        part.append(crossing)
                (cut.above if after >= 0 else cut.below).append(end)
            start, before = end, after
        return cut


class Cut(NamedTuple):
    below: list[Spot]  # the part where f < 0
    above: list[Spot]
    crossings: list[Spot]


def between(a: Spot, b: Spot, share: float) -> Spot:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def nearest_between(a: Spot, b: Spot, spot: Spot) -> Spot:
    """The closest spot of a segment."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((spot[0] - a[0]) * dx + (spot[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return between(a, b, min(max(share, 0), 1))


def framed(view: View, points: Points) -> View:
    """The view with whatever it left open decided by the points, and so too bounds that are too narrow to draw."""
    if view.bounds is not None and _is_too_narrow(view.bounds):
        view = replace(view, bounds=None)
    if view.bounds is not None and view.equal_axes is not None:
        return view
    low, high = points.extent
    shorter, longer = np.sort(high - low).tolist()
    equal = view.equal_axes
    if equal is None:
        equal = len(points) < 3 or shorter == 0 or longer <= MOST_UNEQUAL_RANGES * shorter
    return replace(view, bounds=view.bounds or _bounds_around(points), equal_axes=equal)


def holding_all_seen(view: View, viewport: Viewport, scene: Scene) -> View:
    """The same picture, from bounds that hold its points, probe, line and notes, for a figure of any shape.

    Equal axes show more than the bounds in one direction, and things may have been put there.
    """
    assert view.bounds is not None
    others: list[Spot | Floats] = [view.probe] if view.probe else []
    others += scene.places
    if scene.line and scene.line.exists:
        others.append(scene.line.foot(viewport.point(viewport.area.centre)))
    seen = viewport.spots(np.vstack([scene.points.X, *others]))
    seen = seen[viewport.area.covers(seen)]
    bounds = view.bounds
    least = Rect(*viewport.spot((bounds.left, bounds.top)), *viewport.spot((bounds.right, bounds.bottom)))
    if least.covers(seen).all():
        return view
    area = viewport.area
    needed = 2 * (np.abs(seen - area.centre).max(axis=0) + _ROOM_FOR_A_POINT)
    held = Rect.around(area.centre, *np.clip(needed, (least.width, least.height), (area.width, area.height)))
    return replace(view, bounds=viewport.bounds_of(held))


def _bounds_around(points: Points) -> Bounds:
    if not len(points):
        return EMPTY_BOUNDS
    low, high = points.extent
    fallback = float((high - low).max()) or 4.0
    edges: list[float] = []
    for start, end in zip(low.tolist(), high.tolist(), strict=True):
        reach = max((0.5 + _PADDING) * (end - start or fallback), _least_span(start, end))
        edges += [(start + end) / 2 - reach, (start + end) / 2 + reach]
    return Bounds(*edges)


def can_zoom(bounds: Bounds, factor: float) -> bool:
    """Whether both spans would stay within what can be drawn."""
    spans = ((bounds.left, bounds.right), (bounds.bottom, bounds.top))
    if factor > 1:
        return all((high - low) / factor >= _least_span(low, high) / 2 for low, high in spans)
    return all((high - low) / factor <= 100 * MAX_COORDINATE for low, high in spans)


def is_drawable(bounds: Bounds) -> bool:
    return all(abs(edge) <= 100 * MAX_COORDINATE for edge in vars(bounds).values()) and not _is_too_narrow(bounds)


def _is_too_narrow(bounds: Bounds) -> bool:
    """Far narrower than zooming can make them, so that no view that a user has reached is given up."""
    spans = ((bounds.left, bounds.right), (bounds.bottom, bounds.top))
    return any(high - low < _least_span(low, high) / 100 for low, high in spans)


def _least_span(low: float, high: float) -> float:
    return max(_NARROWEST_SPAN * max(abs(low), abs(high)), 1e-30)
