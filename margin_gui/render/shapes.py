"""Qt's pens, brushes, paths and text for the parts of a mark."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import Colour, Shape, Spot, Stroke, Symbol, Text
from margin_gui.figures.marks.text import label_size
from margin_gui.render.text import fonts

FARTHEST = 1e7  # Qt rasterises in fixed point
_BACKING_ROUNDING = 4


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


def draw_text(painter: QPainter, text: Text) -> None:
    x, y = text.spot
    if text.backing:
        width, height = label_size(text.text, text.size, text.bold)
        use(painter, None, text.backing)
        backing = QRectF(x - width / 2, y - height / 2, width, height)
        painter.drawRoundedRect(backing, _BACKING_ROUNDING, _BACKING_ROUNDING)
    painter.setPen(pen(Stroke(text.colour)))
    if text.upward:
        painter.save()
        painter.translate(x, y)
        painter.rotate(-90)
        x = y = 0
    x -= text.anchor * fonts.measure_text(text.text, text.size, text.bold)
    y += 0.35 * text.size  # from the middle of a digit down to the baseline
    pieces = fonts.runs(text.text)
    for piece, is_maths in pieces:
        painter.setFont(fonts.font(text.size, text.bold, is_maths))
        painter.drawText(QPointF(x, y), piece)
        x += QFontMetricsF(painter.font()).horizontalAdvance(piece) if len(pieces) > 1 else 0
    if text.upward:
        painter.restore()


def polygon(spots: Sequence[Spot] | Floats) -> QPolygonF:
    """Filled through its memory, since a curve may have thousands of vertices."""
    result = QPolygonF()
    if len(spots):
        result.resize(len(spots))
        memory = shiboken6.VoidPtr(result.data(), 16 * len(spots), True)  # type: ignore[call-arg, arg-type]
        vertices = np.ndarray((len(spots), 2), buffer=memory)  # type: ignore[arg-type]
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
