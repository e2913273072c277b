"""Paints marks with a QPainter. The screen and every kind of file go through here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPainterPath

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks import (
    Box,
    Cloud,
    Figure,
    Mark,
    Path,
    Rect,
    Region,
    Segments,
    Shape,
    Sheet,
    Spot,
    Stroke,
    Symbol,
    Symbols,
    Text,
)
from margin_gui.render import fonts
from margin_gui.render.clouds import cloud_image
from margin_gui.render.shapes import FARTHEST, brush, outline, pen, polygon

_ANTIALIASING = QPainter.RenderHint.Antialiasing
_LONG_LINE = 150  # figure units
_RUN = 24  # vertices; Qt's time for a wide, smoothed stroke grows much faster than its length
_WORTH_STAMPING = 64  # symbols
_FINEST_CLOUD = 6  # pixels to a figure unit; a cloud's time and memory grow with the square of this


class Medium(Enum):
    SCREEN = auto()  # symbols are stamped on whole pixels, for speed
    RASTER = auto()
    VECTOR = auto()


def paint_figure(painter: QPainter, figure: Figure, medium: Medium) -> None:
    for sheet in figure.sheets:
        paint_sheet(painter, sheet, medium)


def paint_sheet(painter: QPainter, sheet: Sheet, medium: Medium, zoom: float = 1.0) -> None:
    if not sheet.marks:
        return
    painter.save()
    try:
        painter.scale(zoom, zoom)
        if sheet.clip:
            painter.setClipRect(as_qrect(sheet.clip), Qt.ClipOperation.IntersectClip)
        MarkPainter(painter, medium).paint(sheet.marks)
    finally:
        painter.restore()


def as_qrect(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


class MarkPainter:
    def __init__(self, painter: QPainter, medium: Medium) -> None:
        self._painter = painter
        self._medium = medium
        self._scale = painter.deviceTransform().m11()

    def paint(self, marks: Iterable[Mark]) -> None:
        is_smooth = self._painter.testRenderHint(_ANTIALIASING)
        for mark in marks:
            if is_smooth == isinstance(mark, Region):  # smoothed regions would show their seams
                is_smooth = not is_smooth
                self._painter.setRenderHint(_ANTIALIASING, is_smooth)
            match mark:
                case Text():
                    self._text(mark)
                case Path():
                    self._path(mark)
                case Box():
                    self._use(mark.stroke, mark.fill)
                    self._painter.drawRoundedRect(as_qrect(mark.rect), mark.rounding, mark.rounding)
                case Symbols():
                    self._symbols(mark.spots, mark.symbol)
                case Region():
                    self._region(mark)
                case Segments():
                    self._painter.setPen(pen(mark.stroke, flat_ends=True))
                    self._painter.drawLines([QLineF(*ends) for ends in mark.ends.reshape(-1, 4).tolist()])
                case Cloud():
                    self._cloud(mark)

    def _use(self, stroke: Stroke | None, fill: str | None) -> None:
        self._painter.setPen(pen(stroke))
        self._painter.setBrush(brush(fill))

    def _path(self, path: Path) -> None:
        spots, stroke = path.spots, path.stroke
        if len(spots) == 2 and math.dist(*spots) > _LONG_LINE:
            self._painter.setPen(pen(stroke, flat_ends=True))
            self._painter.drawLine(QLineF(*[min(max(at, -FARTHEST), FARTHEST) for end in spots for at in end]))
            return
        self._use(stroke, path.fill)
        if path.fill:
            self._painter.drawPolygon(polygon(spots))
        elif self._medium is Medium.VECTOR or len(spots) <= _RUN or (stroke and stroke.dashes):
            self._painter.drawPolyline(polygon(spots))
        else:
            for start in range(0, len(spots) - 1, _RUN):
                self._painter.drawPolyline(polygon(spots[start : start + _RUN + 1]))

    def _region(self, region: Region) -> None:
        path = QPainterPath()
        for spots in region.outlines:
            path.addPolygon(polygon(spots))
            path.closeSubpath()
        self._painter.fillPath(path, brush(region.fill))

    def _text(self, text: Text) -> None:
        painter = self._painter
        painter.setPen(pen(Stroke(text.colour)))
        x, y = text.spot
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

    def _symbols(self, spots: Sequence[Spot] | Floats, symbol: Symbol) -> None:
        pairs = spots.tolist() if isinstance(spots, np.ndarray) else spots
        if self._medium is Medium.SCREEN:
            stamp, draw = _screen_stamp(symbol, self._scale), self._painter.drawImage
            half = stamp.width() / 2 / self._scale
            for x, y in pairs:
                draw(QPointF(x - half, y - half), stamp)
        elif self._medium is Medium.RASTER and len(pairs) > _WORTH_STAMPING:
            self._stamp_finely(np.asarray(spots), symbol)
        else:
            self._use(symbol.stroke, symbol.fill)
            shape = outline(symbol.shape, symbol.radius)
            for x, y in pairs:
                self._painter.drawPath(shape.translated(x, y))

    def _stamp_finely(self, spots: Floats, symbol: Symbol) -> None:
        """There is a stamp for each quarter of a pixel across and down, so a symbol is off by an eighth at most."""
        scale, transform = self._scale, self._painter.deviceTransform()
        shift = transform.dx(), transform.dy()
        whole, quarters = np.divmod(np.rint(4 * (spots * scale + shift)).astype(int), 4)
        stamps = [[_stamp(symbol, scale, (across / 4, down / 4)) for down in range(4)] for across in range(4)]
        corners = (whole - stamps[0][0].width() // 2 - shift) / scale
        for (x, y), (across, down) in zip(corners.tolist(), quarters.tolist(), strict=True):
            self._painter.drawImage(QPointF(x, y), stamps[across][down])

    def _cloud(self, cloud: Cloud) -> None:
        if self._medium is not Medium.VECTOR:
            image, left, top = cloud_image(cloud, min(self._scale, _FINEST_CLOUD))
            self._painter.drawImage(QPointF(left, top), image)
            return
        # A point that a later one covers is left out, which bounds the file's size by the figure's.
        cells = np.floor(cloud.spots[::-1] / (1.5 * cloud.radius)) @ (1, 1e6)
        shown = np.sort(len(cells) - 1 - np.unique(cells, return_index=True)[1])
        dot = Symbol(Shape.SQUARE if cloud.radius < 1.5 else Shape.CIRCLE, cloud.radius, fill=cloud.positive)
        cross = Symbol(Shape.CROSS, 1.2 * cloud.radius, Stroke(cloud.negative, 0.6 * cloud.radius))
        for part in np.array_split(shown, max(16, len(shown) // 500)):
            for symbol, is_positive in ((dot, True), (cross, False)):
                shape, path = outline(symbol.shape, symbol.radius), QPainterPath()
                path.setFillRule(Qt.FillRule.WindingFill)
                for x, y in cloud.spots[part[cloud.is_positive[part] == is_positive]].tolist():
                    path.addPath(shape.translated(x, y))
                self._use(symbol.stroke, symbol.fill)
                self._painter.drawPath(path)


def _stamp(symbol: Symbol, scale: float, off_centre: Spot = (0, 0)) -> QImage:
    """`off_centre` is in pixels, and less than one."""
    side = 2 * math.ceil((symbol.radius + (symbol.stroke.width if symbol.stroke else 0) + 1) * scale + 1)
    centre = (side / 2 + off_centre[0]) / scale, (side / 2 + off_centre[1]) / scale
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        MarkPainter(painter, Medium.RASTER).paint([Symbols([centre], symbol)])
    return image


_screen_stamp = lru_cache(maxsize=256)(_stamp)
