"""Points as pixels, which is far quicker than drawing each one's outline."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from margin_gui.core.arrays import Floats
from margin_gui.figures.marks.primitives import Cloud, Spot, Symbol
from margin_gui.render.shapes import FARTHEST, draw_symbols


def draw_sprites(painter: QPainter, spots: Floats, symbol: Symbol, phases: int) -> None:
    """Copies a picture of the symbol to each spot. There is one for each of `phases` × `phases` parts of a pixel."""
    transform = painter.deviceTransform()
    scale, shift = transform.m11(), (transform.dx(), transform.dy())
    pixels = (spots * scale + shift).clip(-FARTHEST, FARTHEST)
    whole, parts = np.divmod(np.rint(phases * pixels).astype(int), phases)
    sprites = [_sprite(symbol, scale, (x / phases, y / phases)) for x in range(phases) for y in range(phases)]
    whole -= sprites[0].width() // 2
    painter.save()
    # Qt takes pixels as whole numbers three times as fast as it takes points.
    painter.setWorldTransform(transform.inverted()[0], combine=True)
    for x, y, index in zip(*whole.T.tolist(), parts.dot((phases, 1)).tolist(), strict=True):
        painter.drawImage(x, y, sprites[index])
    painter.restore()


@lru_cache(maxsize=64)
def _sprite(symbol: Symbol, scale: float, off_centre: Spot) -> QImage:
    """`scale` is pixels to a figure unit. `off_centre` is in pixels, and less than one."""
    side = 2 * math.ceil((symbol.radius + (symbol.stroke.width if symbol.stroke else 0) + 1) * scale + 1)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2 + off_centre[0], side / 2 + off_centre[1])
        painter.scale(scale, scale)
        draw_symbols(painter, [(0, 0)], symbol)
    return image.copy()  # without its paint engine, which is several times its size


def cloud_image(cloud: Cloud, scale: float) -> tuple[QImage, float, float]:
    """The image, at `scale` pixels to a figure unit, and the figure position of its top left corner."""
    radius = cloud.radius * scale
    border = math.ceil(radius)
    columns, rows = ((cloud.spots[:, axis] * scale).astype(np.intp) for axis in (0, 1))
    left, top = int(columns.min()) - border, int(rows.min()) - border
    width, height = int(columns.max()) + border + 1 - left, int(rows.max()) + border + 1 - top
    centres, is_positive = (rows - top) * width + (columns - left), cloud.is_positive

    dy, dx = np.mgrid[-border : border + 1, -border : border + 1].reshape(2, -1)
    dot = np.hypot(dx, dy) <= radius + 0.25
    cross = (np.abs(np.abs(dx) - np.abs(dy)) <= radius * 0.5) & (np.hypot(dx, dy) <= radius * 1.3 + 0.25)
    pixels = np.zeros(width * height, np.uint32)
    # In slices, so that neither class ends up wholly on top.
    for part in np.array_split(np.arange(len(centres)), 16):
        for stencil, colour, chosen in ((dot, cloud.positive, True), (cross, cloud.negative, False)):
            own = centres[part[is_positive[part] == chosen]]
            pixels[own[:, None] + (dy * width + dx)[stencil]] = QColor(colour).rgba()
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
    image.setDevicePixelRatio(scale)
    return image, left / scale, top / scale
