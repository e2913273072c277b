"""Paints marks with a QPainter. The screen and every kind of file go through here."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.clipping import clipped
from margin_gui.figures.marks.primitives import (
    Box,
    Cloud,
    Facets,
    Figure,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Region,
    Segments,
    Stroke,
    Symbol,
    Symbols,
    Text,
)
from margin_gui.render.shapes import (
    cloud_image,
    cloud_symbol,
    draw_facets,
    draw_sprites,
    draw_symbols,
    draw_text,
    outline,
    pen,
    polygon,
    use,
)
from margin_gui.render.strokes import draw_curves, draw_segments

_RUN = 24  # vertices; Qt's time for a wide, smoothed stroke grows much faster than its length
_MOST_OUTLINES = 64  # an image with more symbols than this uses sprites
_PHASES = 4  # so a sprite in an export is off by an eighth of a pixel at most
_FINEST_CLOUD = 6  # pixels to a figure unit; a cloud's time and memory grow with the square of this


class Medium(Enum):
    SCREEN = auto()  # symbols lie on whole pixels, which keeps them crisp
    RASTER = auto()
    VECTOR = auto()


def paint_figure(painter: QPainter, figure: Figure, medium: Medium) -> None:
    for layer in figure.layers:
        if medium is Medium.VECTOR:  # a clip path would only hide what is out of view, and the file would still hold it
            seen = _part_in_view(painter, layer.clip or Rect(0, 0, figure.width, figure.height))
            layer = layer._replace(marks=list(clipped(layer.marks, seen)) if seen else ())
        paint_layer(painter, layer, medium)


def _part_in_view(painter: QPainter, rect: Rect) -> Rect | None:
    clip = painter.clipBoundingRect()
    return rect.overlap(Rect(clip.left(), clip.top(), clip.right(), clip.bottom())) if painter.hasClipping() else rect


def paint_layer(painter: QPainter, layer: PaintLayer, medium: Medium, zoom: float = 1.0) -> None:
    if not layer.marks:
        return
    painter.save()
    try:
        painter.scale(zoom, zoom)
        if layer.clip:
            painter.setClipRect(as_qrect(layer.clip), Qt.ClipOperation.IntersectClip)
        _paint_marks(painter, layer.marks, medium)
    finally:
        painter.restore()


def as_qrect(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


def _paint_marks(painter: QPainter, marks: Iterable[Mark], medium: Medium) -> None:
    for stroke, run in groupby(marks, _curve_stroke):
        if stroke and medium is Medium.SCREEN:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_curves(painter, [path.spots for path in run if isinstance(path, Path)], stroke)
        else:
            _paint_each(painter, run, medium)


def _curve_stroke(mark: Mark) -> Stroke | None:
    return mark.stroke if isinstance(mark, Path) and not mark.fill and len(mark.spots) > 1 else None


def _paint_each(painter: QPainter, marks: Iterable[Mark], medium: Medium) -> None:
    for mark in marks:
        # Smoothed regions would show their seams.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(mark, Region | Facets))
        match mark:
            case Text():
                draw_text(painter, mark)
            case Path():
                _paint_path(painter, mark, medium)
            case Box():
                use(painter, mark.stroke, mark.fill)
                painter.drawRoundedRect(as_qrect(mark.rect), mark.rounding, mark.rounding)
            case Symbols():
                _paint_symbols(painter, np.reshape(mark.spots, (-1, 2)), mark.symbol, medium)
            case Region():
                _paint_region(painter, mark, medium)
            case Facets():
                draw_facets(painter, mark)
            case Segments() if medium is Medium.SCREEN:
                draw_segments(painter, mark.ends, mark.stroke)
            case Segments():
                painter.setPen(pen(mark.stroke, flat_ends=True))
                painter.drawLines([QLineF(*ends) for ends in mark.ends.reshape(-1, 4).tolist()])
            case Cloud():
                _paint_cloud(painter, mark, medium)


def _paint_path(painter: QPainter, path: Path, medium: Medium) -> None:
    spots, stroke = path.spots, path.stroke
    if medium is Medium.SCREEN and path.fill and stroke and len(spots) > 2:
        # The stroke covers the fill's edge, which then needs no slow smoothing.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        _paint_region(painter, Region([spots], path.fill), medium)
        _paint_marks(painter, [Path(np.vstack([spots, spots[:1]]), stroke)], medium)
        return
    use(painter, stroke, path.fill)
    if path.fill:
        painter.drawPolygon(polygon(spots))
    elif medium is Medium.VECTOR or len(spots) <= _RUN or (stroke and stroke.dashes):
        painter.drawPolyline(polygon(spots))
    else:
        for start in range(0, len(spots) - 1, _RUN):
            painter.drawPolyline(polygon(spots[start : start + _RUN + 1]))


def _paint_region(painter: QPainter, region: Region, medium: Medium) -> None:
    outlines = region.outlines
    use(painter, None, region.fill)
    if medium is Medium.VECTOR:
        path = QPainterPath()
        for spots in outlines:
            path.addPolygon(polygon(spots))
        painter.drawPath(path)
    elif outlines:
        # One tour of them all is far quicker to hand to Qt. It comes back the way it went, which covers no pixel.
        way_back = [spots[:1] for spots in outlines[::-1]]
        painter.drawPolygon(polygon(np.concatenate([*outlines, *way_back])))


def _paint_symbols(painter: QPainter, spots: Floats, symbol: Symbol, medium: Medium) -> None:
    if medium is Medium.SCREEN:
        draw_sprites(painter, spots, symbol, phases=1)
    elif medium is Medium.RASTER and len(spots) > _MOST_OUTLINES:
        draw_sprites(painter, spots, symbol, _PHASES)
    else:
        draw_symbols(painter, spots.tolist(), symbol)


def _paint_cloud(painter: QPainter, cloud: Cloud, medium: Medium) -> None:
    if medium is not Medium.VECTOR:
        image, left, top = cloud_image(cloud, min(painter.deviceTransform().m11(), _FINEST_CLOUD))
        painter.drawImage(QPointF(left, top), image)
        return
    # A point that a later one covers is left out, which bounds the file's size by the figure's.
    cells = np.floor(cloud.spots[::-1] / (1.5 * cloud.radius)) @ (1, 1e6)
    shown = np.sort(len(cells) - 1 - np.unique(cells, return_index=True)[1])
    symbols = [
        cloud_symbol(shape, cloud.radius, colour) for shape, colour in zip(cloud.shapes, cloud.colours, strict=True)
    ]
    for part in np.array_split(shown, max(16, len(shown) // 500)):
        for number, symbol in reversed(list(enumerate(symbols))):
            shape, path = outline(symbol.shape, symbol.radius), QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            for x, y in cloud.spots[part[cloud.classes[part] == number]].tolist():
                path.addPath(shape.translated(x, y))
            use(painter, symbol.stroke, symbol.fill)
            painter.drawPath(path)
