"""Paints marks with a QPainter. The screen and every kind of file go through here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any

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
from margin_gui.figures.text import label_size
from margin_gui.render import fonts
from margin_gui.render.clouds import cloud_image
from margin_gui.render.shapes import FARTHEST, brush, outline, pen, polygon

_ANTIALIASING = QPainter.RenderHint.Antialiasing
_LONG_LINE = 150  # figure units
_RUN = 24  # vertices; Qt's time for a wide, smoothed stroke grows much faster than its length
_WORTH_STAMPING = 64  # symbols
_PHASES = 4  # so a stamp in an export is off by an eighth of a pixel at most
_FINEST_CLOUD = 6  # pixels to a figure unit; a cloud's time and memory grow with the square of this


class Medium(Enum):
    SCREEN = auto()  # symbols and labels are stamped on whole pixels, for speed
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
                case Text() if mark.backing:
                    self._label(mark)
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
        outlines = region.outlines
        self._use(None, region.fill)
        if len(outlines) == 1:
            self._painter.drawPolygon(polygon(outlines[0]))
        elif self._medium is Medium.VECTOR:
            path = QPainterPath()
            for spots in outlines:
                path.addPolygon(polygon(spots))
            self._painter.drawPath(path)
        elif outlines:
            # One tour of them all is far quicker to hand to Qt. It comes back the way it went, which covers no pixel.
            way_back = [spots[:1] for spots in outlines[::-1]]
            self._painter.drawPolygon(polygon(np.concatenate([*outlines, *way_back])))

    def _label(self, label: Text) -> None:
        if self._medium is Medium.SCREEN:
            self._stamp_one(label.spot, _label_stamp(label[1:], self._scale))
        else:
            backing = Rect.around(label.spot, *label_size(label.text, label.size, label.bold))
            self.paint([Box(backing, label.backing, rounding=4), label._replace(backing=None)])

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
        if self._medium is not Medium.VECTOR and len(spots) > _WORTH_STAMPING:
            self._stamp_many(np.asarray(spots), symbol, 1 if self._medium is Medium.SCREEN else _PHASES)
            return
        pairs = spots.tolist() if isinstance(spots, np.ndarray) else spots
        if self._medium is Medium.SCREEN:
            for spot in pairs:
                self._stamp_one(spot, _symbol_stamp(symbol, self._scale))
        else:
            self._use(symbol.stroke, symbol.fill)
            shape = outline(symbol.shape, symbol.radius)
            for x, y in pairs:
                self._painter.drawPath(shape.translated(x, y))

    def _stamp_one(self, centre: Spot, stamp: QImage) -> None:
        half_width, half_height = stamp.width() / 2 / self._scale, stamp.height() / 2 / self._scale
        self._painter.drawImage(QPointF(centre[0] - half_width, centre[1] - half_height), stamp)

    def _stamp_many(self, spots: Floats, symbol: Symbol, phases: int) -> None:
        """Each pixel is divided into `phases` across and down, with a stamp for each part."""
        painter, scale, transform = self._painter, self._scale, self._painter.deviceTransform()
        shift = transform.dx(), transform.dy()
        whole, parts = np.divmod(np.rint(phases * (spots * scale + shift)).astype(int), phases)
        stamps = [_symbol_image(symbol, scale, (x / phases, y / phases)) for x in range(phases) for y in range(phases)]
        for stamp in stamps:
            stamp.setDevicePixelRatio(1)
        whole -= stamps[0].width() // 2
        painter.save()
        # Qt takes pixels as whole numbers three times as fast as it takes points.
        painter.setWorldTransform(transform.inverted()[0], combine=True)
        for x, y, index in zip(*whole.T.tolist(), parts.dot((phases, 1)).tolist(), strict=True):
            painter.drawImage(x, y, stamps[index])
        painter.restore()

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


def _symbol_image(symbol: Symbol, scale: float, off_centre: Spot = (0, 0)) -> QImage:
    """`off_centre` is in pixels, and less than one."""
    side = 2 * math.ceil((symbol.radius + (symbol.stroke.width if symbol.stroke else 0) + 1) * scale + 1)
    centre = (side / 2 + off_centre[0]) / scale, (side / 2 + off_centre[1]) / scale
    return _image_of(Symbols([centre], symbol), side, side, scale)


_symbol_stamp = lru_cache(maxsize=256)(_symbol_image)


@lru_cache(maxsize=32)
def _label_stamp(all_but_spot: tuple[Any, ...], scale: float) -> QImage:
    label = Text((0, 0), *all_but_spot)
    width, height = (math.ceil(side * scale) for side in label_size(label.text, label.size, label.bold))
    return _image_of(label._replace(spot=(width / 2 / scale, height / 2 / scale)), width, height, scale)


def _image_of(mark: Mark, width: int, height: int, scale: float) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        MarkPainter(painter, Medium.RASTER).paint([mark])
    return image.copy()  # which sheds the paint engine, several times the size of a stamp
