"""A figure as a picture in memory."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

import png
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.figures.marks.primitives import Colour, Figure
from margin_gui.render.painter import Medium, paint_figure

if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

_STRIP = 16  # rows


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


def png_bytes(image: QImage, info: PngInfo | None = None) -> bytes:
    """Through pypng, because Qt and Pillow try every filter on each row, which doubles the time of an export."""
    writer = png.Writer(
        image.width(),
        image.height(),
        greyscale=False,
        alpha=image.hasAlphaChannel(),
        compression=3,
        x_pixels_per_unit=image.dotsPerMeterX(),
        y_pixels_per_unit=image.dotsPerMeterY(),
        unit_is_meter=True,
    )
    stream = io.BytesIO()
    writer.write_packed(stream, _packed_rows(image))
    if not info:
        return stream.getvalue()
    header, *rest = png.Reader(bytes=stream.getvalue()).chunks()
    stream = io.BytesIO()
    png.write_chunks(stream, [header, *(chunk[:2] for chunk in info.chunks), *rest])
    return stream.getvalue()


def _packed_rows(image: QImage) -> Iterator[memoryview]:
    """A strip at a time, so that a large picture is never held twice."""
    width, has_alpha = image.width(), image.hasAlphaChannel()
    for top in range(0, image.height(), _STRIP):
        strip = image.copy(0, top, width, min(_STRIP, image.height() - top))
        strip.convertTo(QImage.Format.Format_RGBA8888 if has_alpha else QImage.Format.Format_RGB888)
        pixels = memoryview(strip.constBits())
        for start in range(0, len(pixels), strip.bytesPerLine()):
            yield pixels[start : start + width * (3 + has_alpha)]
