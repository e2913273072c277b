"""Paints a plate, a figure at a time so that it can be stopped."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.core.steps import Steps
from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.page.page_layout import Plate
from margin_gui.render.images import blank_image
from margin_gui.render.painter import Medium, as_qrect, paint_figure


class Print(NamedTuple):
    """A plate, and for a picture of the window the controls that lie under its figures."""

    plate: Plate
    controls: tuple[QImage, Rect] | None = None


def paint_print(painter: QPainter, source: Print, medium: Medium) -> Steps[None]:
    plate = source.plate
    if plate.ground and medium is Medium.VECTOR:
        # With some to spare, because a page is rounded to whole points.
        painter.fillRect(QRectF(0, 0, plate.width * 1.05, plate.height * 1.05), QColor(plate.ground))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if source.controls:
        image, place = source.controls
        painter.drawImage(as_qrect(place), image)
    for figure, place, clip in plate.parts:
        yield None
        painter.save()
        if clip:
            painter.setClipRect(as_qrect(clip))
        painter.translate(place.left, place.top)
        painter.scale(place.width / figure.width, place.width / figure.width)
        paint_figure(painter, figure, medium)
        painter.restore()


def print_image(source: Print, width: int, height: int) -> Steps[QImage]:
    plate = source.plate
    image = blank_image(width, height, plate.ground)
    with QPainter(image) as painter:
        scale = min(width / plate.width, height / plate.height)  # one for both ways, so equal axes stay equal
        painter.scale(scale, scale)
        yield from paint_print(painter, source, Medium.RASTER)
    return image
