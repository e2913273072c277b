"""A figure as a picture in memory."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.figures.marks import Colour, Figure
from margin_gui.render.painter import Medium, paint_figure


def figure_image(figure: Figure, scale: float, ground: Colour | None) -> QImage:
    """`scale` pixels to a figure unit. Without a `ground` it is transparent."""
    width, height = round(figure.width * scale), round(figure.height * scale)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(ground or "transparent"))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_figure(painter, figure, Medium.RASTER)
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
