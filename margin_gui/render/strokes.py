"""Strokes on the screen, as straight pieces with flat ends. Qt paints those far faster than a stroke's outline."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import shiboken6
from numpy.typing import NDArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from margin_gui.core.arrays import Floats, Mask
from margin_gui.figures.marks.primitives import Shape, Spot, Stroke, Symbol
from margin_gui.figures.marks.theme import faded, opacity_of
from margin_gui.render.shapes import FARTHEST, draw_sprites, pen, polygon

Curves: TypeAlias = Sequence[Sequence[Spot] | Floats]
Vertices: TypeAlias = NDArray[np.complex128]  # x + iy

_LONGEST_DASHED = 50_000  # figure units; a longer curve is mostly out of sight, and Qt skips those dashes
_OVERLAP = 0.25  # pixels by which a piece reaches into the next, so that no seam shows
_SHORTEST = 1.5  # pixels; the overlaps of shorter pieces would thicken the line
_SHARP = 1.0  # radians; a sharper bend is rounded, not mitred
_PHASES = 4


def draw_segments(painter: QPainter, ends: Floats | Sequence[Spot], stroke: Stroke) -> None:
    """On a dense screen a thin, faint line puts all its ink into one pixel, which is several times as quick again."""
    if not len(ends):
        return
    pixels, opacity = stroke.width * painter.deviceTransform().m11(), opacity_of(stroke.colour)
    if stroke.width <= 1 < pixels <= 2 and opacity <= 0.5 and not stroke.dashes:
        stroke = Stroke(faded(stroke.colour, opacity * pixels), 0)
    painter.setPen(pen(stroke, flat_ends=True))
    lines = np.ascontiguousarray(ends, float).reshape(-1, 4).clip(-FARTHEST, FARTHEST)
    painter.drawLines(shiboken6.wrapInstance(lines.ctypes.data, QLineF), len(lines))  # type: ignore[call-overload]


def draw_curves(painter: QPainter, curves: Curves, stroke: Stroke) -> None:
    pixel = 1 / painter.deviceTransform().m11()
    is_opaque = opacity_of(stroke.colour) == 1  # faint pieces would be darker where they overlap
    if stroke.width <= pixel:  # Qt has a quick way of its own
        _draw_whole(painter, curves, stroke)
    elif len(curves) == 1 and len(curves[0]) == 2:
        draw_segments(painter, curves[0], stroke)
        if is_opaque and not stroke.dashes:
            painter.setPen(pen(stroke))
            painter.drawPoints(polygon(curves[0]))
    else:
        _draw_pieces(painter, curves, stroke, pixel, is_opaque)


def _draw_whole(painter: QPainter, curves: Curves, stroke: Stroke) -> None:
    painter.setPen(pen(stroke))
    for curve in curves:
        painter.drawPolyline(polygon(curve))


def _draw_pieces(painter: QPainter, curves: Curves, stroke: Stroke, pixel: float, is_opaque: bool) -> None:
    vertices, is_joined = _thinned(curves, _SHORTEST * pixel)
    if stroke.dashes:
        lengths = np.abs(np.diff(vertices)) * is_joined
        if not lengths.sum() < _LONGEST_DASHED:
            _draw_whole(painter, curves, stroke)
            return
        vertices, is_joined = _dashed(vertices, is_joined, lengths, np.multiply(stroke.dashes, stroke.width))
    is_joined &= vertices[:-1] != vertices[1:]
    starts, ends = vertices[:-1][is_joined], vertices[1:][is_joined]
    if is_opaque and len(starts):
        ways = np.exp(1j * np.angle(ends - starts))
        bends = np.abs(np.angle(ways[1:] / ways[:-1]))
        mitres = stroke.width / 2 * np.tan(bends / 2) + _OVERLAP * pixel
        reach = np.concatenate([[0], mitres * ((ends[:-1] == starts[1:]) & (bends < _SHARP)), [0]])
        if not stroke.dashes:
            tips = np.union1d(starts[reach[:-1] == 0], ends[reach[1:] == 0])
            draw_sprites(painter, _spots(tips), Symbol(Shape.CIRCLE, stroke.width / 2, fill=stroke.colour), _PHASES)
        starts, ends = starts - ways * reach[:-1], ends + ways * reach[1:]
    draw_segments(painter, _spots(np.column_stack([starts, ends])), stroke._replace(dashes=()))


def _spots(vertices: Vertices) -> Floats:
    return vertices.view(float).reshape(-1, 2)


def _thinned(curves: Curves, spacing: float) -> tuple[Vertices, Mask]:
    """The curves end to end, and whether each vertex is joined to the next. Only crowded vertices are left out."""
    vertices = np.concatenate(curves, dtype=float).dot((1, 1j))
    is_last = np.zeros(len(vertices), bool)
    is_last[np.cumsum([*map(len, curves)]) - 1] = True
    steps = np.minimum(np.abs(np.diff(vertices)) / spacing + is_last[:-1], 1)
    is_kept = np.ones(len(vertices), bool)
    is_kept[1:-1] = (np.diff(np.floor(steps.cumsum())) != 0) | (steps[:-1] == 1) | (steps[1:] == 1)
    return vertices[is_kept], ~is_last[is_kept][:-1]


def _dashed(vertices: Vertices, is_joined: Mask, lengths: Floats, pattern: Floats) -> tuple[Vertices, Mask]:
    """The same curves with a vertex at each end of a dash, and not joined across the gaps."""
    period, changes, breaks = pattern.sum(), pattern.cumsum(), np.flatnonzero(~is_joined)
    lengths[breaks] = period - np.diff(lengths.cumsum()[breaks], prepend=0) % period  # each curve starts with a dash
    along = np.concatenate([[0], lengths.cumsum()])
    places = np.union1d(along, (np.arange(0, along[-1], period)[:, None] + changes).clip(max=along[-1]))
    middles = (places[:-1] + places[1:]) / 2
    is_inked = (np.searchsorted(changes, middles % period) % 2 == 0) & (np.diff(places) > 1e-6)
    return np.interp(places, along, vertices), is_inked & is_joined[np.searchsorted(along, middles) - 1]
