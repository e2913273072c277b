"""Paints a line of text, in the typefaces that `fonts` chooses."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from margin_gui.figures.marks.primitives import Stroke, Text
from margin_gui.figures.marks.text import label_size
from margin_gui.render.shapes import pen, use
from margin_gui.render.text import fonts

_BACKING_ROUNDING = 4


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
