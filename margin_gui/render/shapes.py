"""The parts of a mark as Qt draws them: pens, paths and text, and sprites where outlines would be slow."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.figures.marks.primitives import Cloud, Colour, Facets, Shape, Spot, Stroke, Symbol, Text
from margin_gui.figures.marks.text import MIDDLE, label_size, lettering, pieces, text_width
from margin_gui.render.text import fonts

FARTHEST = 1e7  # Qt rasterises in fixed point
_BACKING_ROUNDING = 4
_CORNERS: dict[Shape, list[Spot]] = {
    Shape.DIAMOND: [(0, -1), (1, 0), (0, 1), (-1, 0)],
    Shape.TRIANGLE: [(0, -1), (0.87, 0.5), (-0.87, 0.5)],
    Shape.WEDGE: [(0, 1), (0.87, -0.5), (-0.87, -0.5)],
    Shape.STAR: [
        (reach * math.sin(i * math.pi / 5), -reach * math.cos(i * math.pi / 5)) for i, reach in enumerate([1, 0.48] * 5)
    ],
}


@lru_cache(maxsize=512)
def pen(stroke: Stroke | None, flat_ends: bool = False) -> QPen:
    """Never cosmetic, so that it scales with the figure. Qt draws straight lines with flat ends far quicker."""
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    result = QPen(QColor(stroke.colour), stroke.width)
    result.setJoinStyle(Qt.PenJoinStyle.BevelJoin if stroke.dashes else Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if flat_ends or stroke.dashes else Qt.PenCapStyle.RoundCap)
    if stroke.dashes:
        result.setDashPattern(stroke.dashes)
    return result


@lru_cache(maxsize=512)
def brush(fill: Colour | None) -> QBrush:
    return QBrush(QColor(fill)) if fill else QBrush()


def use(painter: QPainter, stroke: Stroke | None, fill: Colour | None) -> None:
    painter.setPen(pen(stroke))
    painter.setBrush(brush(fill))


def draw_symbols(painter: QPainter, spots: Sequence[Spot], symbol: Symbol) -> None:
    use(painter, symbol.stroke, symbol.fill)
    shape = outline(symbol.shape, symbol.radius)
    for x, y in spots:
        painter.drawPath(shape.translated(x, y))


def draw_text(painter: QPainter, text: Text) -> None:
    x, y = text.spot
    if text.backing:
        width, height = label_size(text.text, text.size, text.bold)
        use(painter, None, text.backing)
        backing = QRectF(x - width / 2, y - height / 2, width, height)
        painter.drawRoundedRect(backing, _BACKING_ROUNDING, _BACKING_ROUNDING)
    painter.setPen(pen(Stroke(text.colour)))
    if text.upward:
        painter.save()
        painter.translate(x, y)
        painter.rotate(-90)
        x = y = 0
    x -= text.anchor * text_width(text.text, text.size, text.bold)
    y += MIDDLE * text.size
    for piece, box in pieces(text.text) if "$" in text.text else [(text.text, None)]:
        if box:
            from margin_gui.render.text.formulas import draw_inline

            draw_inline(painter, piece, text.colour, text.size, (x, y))
            x += box.width * text.size
            continue
        for run, is_maths in fonts.runs(piece):
            painter.setFont(fonts.font(text.size, text.bold, is_maths))
            painter.drawText(QPointF(x, y), run)
            if (is_maths or lettering().serif) and painter.paintEngine().type() == QPaintEngine.Type.Pdf:
                _name_italics(painter, run, x, y)
            x += QFontMetricsF(painter.font()).horizontalAdvance(run) if run != text.text else 0
    if text.upward:
        painter.restore()


def _name_italics(painter: QPainter, run: str, x: float, y: float) -> None:
    """Qt's PDF names no character beyond U+FFFF. An unseen plain letter over each italic lets it be copied."""
    metrics = QFontMetricsF(painter.font())
    painter.save()
    painter.setPen(QColor(0, 0, 0, 0))
    for at, letter in enumerate(run):
        if letter in fonts.UPRIGHT:
            painter.drawText(QPointF(x + metrics.horizontalAdvance(run[:at]), y), fonts.UPRIGHT[letter])
    painter.restore()


def polygon(spots: Sequence[Spot] | Floats) -> QPolygonF:
    """Filled through its memory, since a curve may have thousands of vertices."""
    result = QPolygonF()
    if len(spots):
        vertices = _vertices(result, len(spots))
        np.minimum(np.maximum(spots, -FARTHEST), FARTHEST, out=vertices)  # np.clip is slow to start
    return result


def _vertices(polygon: QPolygonF, count: int) -> Floats:
    """The polygon's own memory, once it has room for so many."""
    polygon.resize(count)
    memory = shiboken6.VoidPtr(polygon.data(), 16 * count, True)  # type: ignore[call-arg, arg-type]
    return np.ndarray((count, 2), buffer=memory)  # type: ignore[arg-type]


def draw_facets(painter: QPainter, facets: Facets) -> None:
    """Through one polygon, since making each costs more than painting it."""
    shape = QPolygonF()
    vertices = _vertices(shape, facets.spots.shape[1]).data.cast("B")
    spots, size = np.asarray(facets.spots, float).tobytes(), len(vertices)
    painter.setPen(pen(None))
    for start, fill in zip(range(0, len(spots), size), facets.fills, strict=True):
        vertices[:] = spots[start : start + size]
        painter.setBrush(brush(fill))
        painter.drawPolygon(shape)  # three times as quick as drawConvexPolygon


@lru_cache(maxsize=256)
def outline(shape: Shape, radius: float) -> QPainterPath:
    """The shape, centred on (0, 0)."""
    path, r = QPainterPath(), radius
    if shape is Shape.CIRCLE:
        path.addEllipse(QPointF(), r, r)
    elif shape is Shape.SQUARE:
        path.addRect(-r, -r, 2 * r, 2 * r)
    elif shape in (Shape.HATCH, Shape.MESH):
        path.addRect(-r, -r, 2 * r, 2 * r)
        for flip in (1, -1) if shape is Shape.MESH else (1,):
            for low, high in ((-r, 0), (-r, r), (0, r)):
                path.addPolygon(polygon([(flip * low, high), (flip * high, low)]))
    elif shape is Shape.BARS:
        path.addRect(-r, -r, 2 * r, 2 * r)
        for x in (-r / 3, r / 3):
            path.addPolygon(polygon([(x, -r), (x, r)]))
    elif shape in _CORNERS:
        path.addPolygon(polygon([(r * x, r * y) for x, y in _CORNERS[shape]]))
        path.closeSubpath()
    else:
        arms = ((0.74 * r, 0.74 * r), (0.74 * r, -0.74 * r)) if shape is Shape.CROSS else ((r, 0), (0, r))
        for x, y in arms:
            path.addPolygon(polygon([(-x, -y), (x, y)]))
    return path


def draw_sprites(painter: QPainter, spots: Floats, symbol: Symbol, phases: int) -> None:
    """Copies a picture of the symbol to each spot. There is one for each of `phases` × `phases` parts of a pixel."""
    transform = painter.deviceTransform()
    scale, shift = transform.m11(), (transform.dx(), transform.dy())
    pixels = np.minimum(np.maximum(spots * scale + shift, -FARTHEST), FARTHEST)
    # Halves go up. Rounded to even, they would depend on where a kept layer begins.
    whole, parts = np.divmod(np.floor(phases * pixels + 0.5).astype(int), phases)
    indices = parts.dot((phases, 1)).tolist()
    sprites = {i: _sprite(symbol, scale, (i // phases / phases, i % phases / phases)) for i in {0, *indices}}
    whole -= sprites[0].width() // 2
    painter.save()
    # Qt takes pixels as whole numbers three times as fast as it takes points.
    painter.setWorldTransform(transform.inverted()[0], combine=True)
    for x, y, index in zip(*whole.T.tolist(), indices, strict=True):
        painter.drawImage(x, y, sprites[index])
    painter.restore()


@lru_cache(maxsize=512)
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


def cloud_symbol(shape: Shape, radius: float, colour: Colour) -> Symbol:
    if shape.is_open:
        return Symbol(shape, 1.2 * radius, Stroke(colour, 0.6 * radius))
    is_speck = shape is Shape.CIRCLE and radius < 1.5  # a square looks the same, and takes less of a file
    return Symbol(Shape.SQUARE if is_speck else shape, radius * shape.reach, fill=colour)


def _stencil(shape: Shape, radius: float, dx: Rows, dy: Rows) -> Mask:
    """Which of the pixels at these offsets from its centre a small mark covers."""
    if shape is Shape.CIRCLE:
        return np.hypot(dx, dy) <= radius + 0.25
    if shape.is_open:
        off_arms = np.abs(np.abs(dx) - np.abs(dy)) if shape is Shape.CROSS else 1.4 * np.minimum(np.abs(dx), np.abs(dy))
        return (off_arms <= radius * 0.5) & (np.hypot(dx, dy) <= radius * 1.3 + 0.25)
    path = outline(shape, radius * shape.reach + 0.25)
    return np.array([path.contains(QPointF(x, y)) for x, y in zip(dx.tolist(), dy.tolist(), strict=True)])


def cloud_image(cloud: Cloud, scale: float) -> tuple[QImage, float, float]:
    """The image, at `scale` pixels to a figure unit, and the figure position of its top left corner."""
    radius = cloud.radius * scale
    border = math.ceil(radius)
    columns, rows = ((cloud.spots[:, axis] * scale).astype(np.intp) for axis in (0, 1))
    left, top = int(columns.min()) - border, int(rows.min()) - border
    width, height = int(columns.max()) + border + 1 - left, int(rows.max()) + border + 1 - top
    centres = (rows - top) * width + (columns - left)

    dy, dx = np.mgrid[-border : border + 1, -border : border + 1].reshape(2, -1)
    offsets = [(dy * width + dx)[_stencil(shape, radius, dx, dy)] for shape in cloud.shapes]
    pixels = np.zeros(width * height, np.uint32)
    # In slices, so that no class ends up wholly on top.
    for part in np.array_split(np.arange(len(centres)), 16):
        for number, colour in reversed(list(enumerate(cloud.colours))):
            own = centres[part[cloud.classes[part] == number]]
            pixels[own[:, None] + offsets[number]] = QColor(colour).rgba()
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
    image.setDevicePixelRatio(scale)
    return image, left / scale, top / scale
