"""Paints a page, a figure at a time so that it can be stopped."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.core.steps import Steps
from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.marks.text import lettered
from margin_gui.figures.page.page_layout import PageLayout
from margin_gui.render.images import blank_image
from margin_gui.render.painter import Medium, as_qrect, paint_figure


class PageContent(NamedTuple):
    """A page, and for a picture of the window the controls that lie under its figures."""

    layout: PageLayout
    controls: tuple[QImage, Rect] | None = None


def paint_page(painter: QPainter, source: PageContent, medium: Medium) -> Steps[None]:
    layout = source.layout
    if layout.ground and medium is Medium.VECTOR:
        # With some to spare, because a page is rounded to whole points.
        painter.fillRect(QRectF(0, 0, layout.width * 1.05, layout.height * 1.05), QColor(layout.ground))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if source.controls:
        image, place = source.controls
        painter.drawImage(as_qrect(place), image)
    for figure, place, clip in layout.parts:
        yield None
        painter.save()
        if clip:
            painter.setClipRect(as_qrect(clip))
        scale = min(place.width / figure.width, place.height / figure.height)
        painter.translate(place.centre[0] - scale * figure.width / 2, place.top)
        painter.scale(scale, scale)
        with lettered(layout.lettering):
            paint_figure(painter, figure, medium)
        painter.restore()


def page_image(source: PageContent, width: int, height: int) -> Steps[QImage]:
    layout = source.layout
    image = blank_image(width, height, layout.ground)
    with QPainter(image) as painter:
        scale = min(width / layout.width, height / layout.height)  # one for both ways, so equal axes stay equal
        painter.scale(scale, scale)
        yield from paint_page(painter, source, Medium.RASTER)
    return image
