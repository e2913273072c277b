"""Qt's pens, brushes and paths for the parts of a mark."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import Colour, Shape, Spot, Stroke, Symbol

FARTHEST = 1e7  # Qt rasterises in fixed point


@lru_cache(maxsize=512)
def pen(stroke: Stroke | None, flat_ends: bool = False) -> QPen:
    """Never cosmetic, so that it scales with the figure. Qt draws straight lines with flat ends far quicker."""
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    result = QPen(QColor(stroke.colour), stroke.width)
    result.setJoinStyle(Qt.PenJoinStyle.BevelJoin if stroke.dashes else Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if flat_ends or stroke.dashes else Qt.PenCapStyle.RoundCap)
    if stroke.dashes:
        result.setDashPattern(stroke.dashes)
    return result


@lru_cache(maxsize=512)
def brush(fill: Colour | None) -> QBrush:
    return QBrush(QColor(fill)) if fill else QBrush()


def use(painter: QPainter, stroke: Stroke | None, fill: Colour | None) -> None:
    painter.setPen(pen(stroke))
    painter.setBrush(brush(fill))


def draw_symbols(painter: QPainter, spots: Sequence[Spot], symbol: Symbol) -> None:
    use(painter, symbol.stroke, symbol.fill)
    shape = outline(symbol.shape, symbol.radius)
    for x, y in spots:
        painter.drawPath(shape.translated(x, y))


def polygon(spots: Sequence[Spot] | Floats) -> QPolygonF:
    if not isinstance(spots, np.ndarray):
        return QPolygonF([QPointF(x, y) for x, y in spots])
    result = QPolygonF()
    if len(spots):
        result.resize(len(spots))
        memory = shiboken6.VoidPtr(result.data(), 16 * len(spots), True)  # type: ignore[call-arg, arg-type]
        vertices = np.ndarray(spots.shape, buffer=memory)  # type: ignore[arg-type]
        np.minimum(np.maximum(spots, -FARTHEST), FARTHEST, out=vertices)  # np.clip is slow to start
    return result


@lru_cache(maxsize=256)
def outline(shape: Shape, radius: float) -> QPainterPath:
    """The shape, centred on (0, 0)."""
    path, r = QPainterPath(), radius
    if shape is Shape.CIRCLE:
        path.addEllipse(QPointF(), r, r)
    elif shape is Shape.SQUARE:
        path.addRect(-r, -r, 2 * r, 2 * r)
    elif shape is Shape.DIAMOND:
        path.addPolygon(polygon([(0, -r), (r, 0), (0, r), (-r, 0)]))
        path.closeSubpath()
    else:
        arms = ((0.74 * r, 0.74 * r), (0.74 * r, -0.74 * r)) if shape is Shape.CROSS else ((r, 0), (0, r))
        for x, y in arms:
            path.addPolygon(polygon([(-x, -y), (x, y)]))
    return path
