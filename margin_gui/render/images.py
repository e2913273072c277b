"""A figure as a picture in memory."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.figures.marks import Colour, Figure
from margin_gui.render.painter import Medium, paint_figure


def blank_image(width: int, height: int, ground: Colour | None) -> QImage:
    """Without a `ground` it is transparent."""
    image = QImage(width, height, QImage.Format.Format_RGB32 if ground else QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(ground or "transparent"))
    return image


def figure_image(figure: Figure, scale: float, ground: Colour | None) -> QImage:
    """`scale` pixels to a figure unit."""
    image = blank_image(round(figure.width * scale), round(figure.height * scale), ground)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_figure(painter, figure, Medium.RASTER)
    return image


def memory_file() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def png_bytes(image: QImage) -> bytes:
    buffer = memory_file()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return contents(buffer)
