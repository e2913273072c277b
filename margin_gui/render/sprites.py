"""Symbols and labels as small pictures, which are far quicker to copy than to draw. `scale` is pixels to a unit."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import Spot, Symbol, Text
from margin_gui.figures.marks.text import label_size
from margin_gui.render.shapes import draw_symbols
from margin_gui.render.text.lettering import draw_text


def stamp_label(painter: QPainter, label: Text, scale: float) -> None:
    _put(painter, label.spot, _label_stamp(label[1:], scale), scale)


def stamp_few(painter: QPainter, spots: Sequence[Spot], symbol: Symbol, scale: float) -> None:
    stamp = _symbol_stamp(symbol, scale)
    for spot in spots:
        _put(painter, spot, stamp, scale)


def stamp_many(painter: QPainter, spots: Floats, symbol: Symbol, phases: int) -> None:
    """Each pixel is divided into `phases` across and down, with a stamp for each part."""
    transform = painter.deviceTransform()
    scale, shift = transform.m11(), (transform.dx(), transform.dy())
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


def _put(painter: QPainter, centre: Spot, stamp: QImage, scale: float) -> None:
    painter.drawImage(QPointF(centre[0] - stamp.width() / 2 / scale, centre[1] - stamp.height() / 2 / scale), stamp)


def _symbol_image(symbol: Symbol, scale: float, off_centre: Spot = (0, 0)) -> QImage:
    """`off_centre` is in pixels, and less than one."""
    side = 2 * math.ceil((symbol.radius + (symbol.stroke.width if symbol.stroke else 0) + 1) * scale + 1)
    centre = (side / 2 + off_centre[0]) / scale, (side / 2 + off_centre[1]) / scale
    return _image(side, side, scale, lambda painter: draw_symbols(painter, [centre], symbol))


_symbol_stamp = lru_cache(maxsize=256)(_symbol_image)


@lru_cache(maxsize=32)
def _label_stamp(all_but_spot: tuple[Any, ...], scale: float) -> QImage:
    label = Text((0, 0), *all_but_spot)
    width, height = (math.ceil(side * scale) for side in label_size(label.text, label.size, label.bold))
    centred = label._replace(spot=(width / 2 / scale, height / 2 / scale))
    return _image(width, height, scale, lambda painter: draw_text(painter, centred))


def _image(width: int, height: int, scale: float, draw: Callable[[QPainter], None]) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return image.copy()  # which sheds the paint engine, several times the size of a stamp
