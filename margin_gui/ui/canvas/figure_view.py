"""A pyqtgraph view that shows a figure. It is painted from the same marks as an export."""

import math
from dataclasses import fields
from typing import Self

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QShowEvent, QSinglePointEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from margin_gui.figures.marks.primitives import Colour, Figure, PaintLayer, Rect, Spot, Text
from margin_gui.render.painter import Medium, as_qrect, paint_layer
from margin_gui.render.shapes import brush
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.panel import PANEL_INTERVAL_MS, Throttle


class ShownLayer:
    """Keeps its own picture of a steady layer. Qt's item cache would also keep those of every earlier size."""

    def __init__(self, layer: PaintLayer, whole: QRect, zoom: float, ground: Colour | None) -> None:
        """With a `ground` the layer is opaque, and its picture is copied instead of blended."""
        self.layer, self.zoom, self.ground = layer, zoom, ground
        self.pixels = as_qrect(Rect(*(edge * zoom for edge in layer.clip))).toAlignedRect() if layer.clip else whole
        self._picture: QPixmap | None = None
        # In a pan no layer is painted twice. Text is smoothed in another way on a clear picture, so it cannot wait.
        self._is_worth_keeping = layer.steady and not ground and any(isinstance(mark, Text) for mark in layer.marks)

    def looks_like(self, other: Self) -> bool:
        same_setting = (self.pixels, self.zoom, self.ground) == (other.pixels, other.zoom, other.ground)
        return same_setting and self.layer.marks is other.layer.marks

    def paint(self, painter: QPainter) -> None:
        if not (self._is_worth_keeping and self.layer.marks):
            self._is_worth_keeping = self.layer.steady
            self._paint_afresh(painter)
            return
        ratio = painter.device().devicePixelRatioF()
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(math.ceil(self.pixels.width() * ratio), math.ceil(self.pixels.height() * ratio))
            self._picture.setDevicePixelRatio(ratio)
            if not self.ground:
                self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as keeper:
                keeper.translate(-self.pixels.topLeft())
                self._paint_afresh(keeper)
        painter.drawPixmap(self.pixels.topLeft(), self._picture)

    def _paint_afresh(self, painter: QPainter) -> None:
        if self.ground:
            painter.fillRect(self.pixels.adjusted(0, 0, 1, 1), brush(self.ground))
        paint_layer(painter, self.layer, Medium.SCREEN, self.zoom)


class FigureView(pg.GraphicsView):
    """Subclasses say what to `draw`. Changes are merged into one redraw, and a hidden view draws nothing."""

    redraw_interval_ms = PANEL_INTERVAL_MS

    def __init__(self, store: Store, parent: QWidget | None = None) -> None:
        self.zoom = 1.0  # screen pixels to a figure unit
        self._redraws: Throttle | None = None  # pyqtgraph's constructor already resizes
        self._inputs: dict[str, object] = {}
        super().__init__(parent, background=None)
        self.store = store
        self._layers: list[ShownLayer] = []
        self._redraws = Throttle(self, self.redraw, self.redraw_interval_ms)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        store.changed.connect(self.follow_store)

    def draw(self, width: float, height: float) -> Figure:
        raise NotImplementedError

    def inputs(self) -> dict[str, object]:
        """What the figure is drawn from. A subclass blanks what it has no use for, and is not redrawn for that."""
        stage = self.store.stage
        found = {field.name: getattr(stage, field.name) for field in fields(stage)}
        return found | {"selection": stage.selection.tobytes(), "size": self.figure_size}

    @property
    def figure_size(self) -> tuple[float, float]:
        return max(self.width(), 1) / self.zoom, max(self.height(), 1) / self.zoom

    def sizeHint(self) -> QSize:
        """It takes the room that is left. Qt's own hint is the present size, with which it would never shrink."""
        return self.minimumSize()

    def magnify(self, zoom: float) -> None:
        self.zoom = zoom
        self.schedule_redraw()

    def spot_of(self, event: QSinglePointEvent) -> Spot:
        return event.position().x() / self.zoom, event.position().y() / self.zoom

    def schedule_redraw(self) -> None:
        if self._redraws and self.isVisible():
            self._redraws.request()

    def redraw(self) -> None:
        self._inputs = self.inputs()
        layers = list(self.draw(*self.figure_size).layers)
        if not layers or layers[0].clip:
            layers.insert(0, PaintLayer(()))  # to carry the ground
        earlier, self._layers = self._layers, []
        for layer in layers:
            new = ShownLayer(layer, self.rect(), self.zoom, None if self._layers else self.store.stage.theme.ground)
            self._layers.append(next(filter(new.looks_like, earlier), new))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        """The figure lies behind any pyqtgraph items, and in the widget's own pixels, as the mouse does."""
        painter.save()
        painter.resetTransform()  # after a quick change of size and back, Qt may have left the scene off centre
        self.paint_figure(painter)
        painter.restore()

    def paint_figure(self, painter: QPainter) -> None:
        for layer in self._layers:
            layer.paint(painter)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._redraws and self.isVisible():
            self.redraw()  # at once, since nothing else paints the ground

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.redraw()

    def follow_store(self) -> None:
        if self.isVisible() and (inputs := self.inputs()) != self._inputs:
            self._inputs = inputs
            self.schedule_redraw()
