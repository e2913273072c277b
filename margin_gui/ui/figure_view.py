"""A pyqtgraph view that shows a figure, with one graphics item for each sheet.

pyqtgraph's ViewBox and axes are not used: `figures` lays out the whole picture, so that an export cannot differ.
"""

from __future__ import annotations

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QShowEvent, QSinglePointEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from margin_gui.figures.marks import Figure, Rect, Sheet, Spot
from margin_gui.render.painter import Medium, as_qrect, paint_sheet
from margin_gui.ui.store import Store
from margin_gui.ui.throttle import PANEL_INTERVAL_MS, Throttle


class SheetItem(pg.GraphicsObject):
    """Keeps its own picture of a steady sheet. Qt's item cache would also keep those of every earlier size."""

    def __init__(self) -> None:
        super().__init__()
        self._sheet = Sheet(())
        self._zoom = 1.0
        self._pixels = QRectF()
        self._picture: QPixmap | None = None
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def show_sheet(self, sheet: Sheet, whole: Rect, zoom: float) -> None:
        pixels = QRectF(as_qrect(Rect(*(edge * zoom for edge in sheet.clip or whole))).toAlignedRect())
        if pixels != self._pixels or zoom != self._zoom:
            self.prepareGeometryChange()
        elif sheet.marks is self._sheet.marks:
            return
        self._sheet, self._zoom, self._pixels, self._picture = sheet, zoom, pixels, None
        self.update()

    def boundingRect(self) -> QRectF:
        return self._pixels

    def paint(self, painter: QPainter, *_: object) -> None:
        if not (self._sheet.steady and self._sheet.marks):
            self._paint_marks(painter)
            return
        ratio = painter.device().devicePixelRatioF()
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap((self._pixels.size() * ratio).toSize())
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as keeper:
                keeper.translate(-self._pixels.topLeft())
                self._paint_marks(keeper)
        painter.drawPixmap(self._pixels.topLeft(), self._picture)

    def _paint_marks(self, painter: QPainter) -> None:
        painter.scale(self._zoom, self._zoom)
        paint_sheet(painter, self._sheet, Medium.SCREEN)


class FigureView(pg.GraphicsView):
    """Subclasses say what to `draw`. Changes are merged into one redraw, and a hidden view draws nothing."""

    redraw_interval_ms = PANEL_INTERVAL_MS

    def __init__(self, store: Store, parent: QWidget | None = None) -> None:
        self.zoom = 1.0  # screen pixels to a figure unit
        self._redraws: Throttle | None = None  # pyqtgraph's constructor already resizes
        super().__init__(parent, background=store.stage.theme.ground)
        self.store = store
        self._ground = store.stage.theme.ground
        self._items: list[SheetItem] = []
        self._redraws = Throttle(self, self.redraw, self.redraw_interval_ms)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        store.changed.connect(self.schedule_redraw)

    def draw(self, width: float, height: float) -> Figure:
        raise NotImplementedError

    @property
    def figure_size(self) -> tuple[float, float]:
        return max(self.width(), 1) / self.zoom, max(self.height(), 1) / self.zoom

    def magnify(self, zoom: float) -> None:
        self.zoom = zoom

    def spot_of(self, event: QSinglePointEvent) -> Spot:
        return event.position().x() / self.zoom, event.position().y() / self.zoom

    def schedule_redraw(self) -> None:
        if self._redraws and self.isVisible():
            self._redraws.request()

    def redraw(self) -> None:
        if self._ground != self.store.stage.theme.ground:
            self._ground = self.store.stage.theme.ground
            self.setBackground(self._ground)
        figure = self.draw(*self.figure_size)
        while len(self._items) < len(figure.sheets):
            self._items.append(SheetItem())
            self.addItem(self._items[-1])
        whole = Rect(0, 0, figure.width, figure.height)
        for index, item in enumerate(self._items):
            item.show_sheet(figure.sheets[index] if index < len(figure.sheets) else Sheet(()), whole, self.zoom)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.schedule_redraw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.redraw()
