"""Cuts marks down to a rectangle, so that a vector file holds nothing that its picture does not show."""

from collections.abc import Iterable, Iterator
from typing import assert_never

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import (
    Box,
    Cloud,
    Facets,
    Mark,
    Path,
    Rect,
    Region,
    Segments,
    Stroke,
    Symbols,
    Text,
)
from margin_gui.figures.marks.text import label_size


def clipped(marks: Iterable[Mark], rect: Rect) -> Iterator[Mark]:
    """The marks that leave ink in `rect`. Lines and areas end at its edge; symbols and words stay whole."""
    for mark in marks:
        match mark:
            case Path():
                yield from _path(mark, rect)
            case Segments():
                yield mark._replace(ends=_segments(mark.ends, _with_room_for(mark.stroke, rect)))
            case Region():
                outlines = (_polygon(_as_array(outline), rect) for outline in mark.outlines)
                yield mark._replace(outlines=[outline for outline in outlines if len(outline)])
            case Facets():
                pieces = (_polygon(spots, rect) for spots in mark.spots)
                yield from (
                    Facets(piece[None], [fill]) for piece, fill in zip(pieces, mark.fills, strict=True) if len(piece)
                )
            case Symbols():
                spots, reach = _as_array(mark.spots), _with_room_for(mark.symbol.stroke, rect)
                yield mark._replace(spots=spots[reach.grown(mark.symbol.radius).covers(spots)])
            case Cloud():
                seen = rect.grown(mark.radius).covers(mark.spots)
                yield mark._replace(spots=mark.spots[seen], classes=mark.classes[seen])
            case Box():
                # The cut sides and their round corners fall just out of sight.
                if part := mark.rect.overlap(_with_room_for(mark.stroke, rect).grown(mark.rounding)):
                    yield mark._replace(rect=part)
            case Text():
                if _extent(mark).overlap(rect):
                    yield mark
            case _:
                assert_never(mark)


def _as_array(spots: ArrayLike) -> Floats:
    return np.asarray(spots, float).reshape(-1, 2)


def _with_room_for(stroke: Stroke | None, rect: Rect) -> Rect:
    return rect.grown(stroke.width / 2) if stroke else rect


def _extent(text: Text) -> Rect:
    (x, y), (width, height) = text.spot, label_size(text.text, text.size, text.bold)
    shift = (0.5 - text.anchor) * width
    return Rect.around((x, y - shift), height, width) if text.upward else Rect.around((x + shift, y), width, height)


def _path(path: Path, rect: Rect) -> Iterator[Path]:
    spots, rect = _as_array(path.spots), _with_room_for(path.stroke, rect)
    if rect.covers(spots).all():
        yield path
        return
    if path.fill:  # apart from its outline, which must not run along the cut
        if len(inside := _polygon(spots, rect)):
            yield Path(inside, fill=path.fill)
        spots = np.vstack([spots, spots[:1]])
    if path.stroke and len(ends := _segments(np.stack([spots[:-1], spots[1:]], axis=1), rect)):
        breaks = np.flatnonzero((ends[1:, 0] != ends[:-1, 1]).any(axis=1)) + 1
        for run in np.split(ends, breaks):
            yield Path(np.vstack([run[:1, 0], run[:, 1]]), path.stroke)


def _sides(rect: Rect) -> list[tuple[int, float, int]]:
    """For each side: its axis, its place on that axis, and the sign of the way in."""
    return [(0, rect.left, 1), (1, rect.top, 1), (0, rect.right, -1), (1, rect.bottom, -1)]


def _segments(ends: Floats, rect: Rect) -> Floats:
    """The parts within `rect` of (k, 2, 2) segments, in order."""
    ends = ends.astype(float)
    for axis, edge, inward in _sides(rect):
        inside = inward * (ends[:, :, axis] - edge) >= 0
        rows, outer = np.nonzero(~inside & inside[:, ::-1])
        ends[rows, outer] = _crossings(ends[rows, 0], ends[rows, 1], axis, edge)
        ends = ends[inside.any(axis=1)]
    return ends


def _polygon(vertices: Floats, rect: Rect) -> Floats:
    """The part within `rect`, by the method of Sutherland and Hodgman. It ends where it began."""
    for axis, edge, inward in _sides(rect):
        inside = inward * (vertices[:, axis] - edge) >= 0
        if not inside.all():
            crosses, following = inside != np.roll(inside, -1), np.roll(vertices, -1, axis=0)
            following[crosses] = _crossings(vertices[crosses], following[crosses], axis, edge)
            vertices = np.stack([vertices, following], axis=1)[np.column_stack([inside, crosses])]
    return vertices if np.array_equal(vertices[:1], vertices[-1:]) else np.vstack([vertices, vertices[:1]])


def _crossings(a: Floats, b: Floats, axis: int, edge: float) -> Floats:
    """Where each segment from `a` to `b` meets a side. As a weighted mean, it is accurate however far one end is."""
    to_a, to_b = np.abs(a[:, [axis]] - edge), np.abs(b[:, [axis]] - edge)
    crossings: Floats = (a * to_b + b * to_a) / (to_a + to_b)
    crossings[:, axis] = edge
    return crossings
