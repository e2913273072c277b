"""The part of the plane that the canvas shows."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtWidgets import QGraphicsItem

from margin_gui.core.scene import Bounds, View
from margin_gui.figures.marks.primitives import Rect, Spot
from margin_gui.figures.marks.viewport import Viewport, can_zoom
from margin_gui.render.painter import as_qrect


class CanvasViewBox(pg.ViewBox):
    """Owns the visible range, the aspect lock, pan, zoom and the mapping to data coordinates.

    It lies over the plot and measures in figure units. Margin's marks are laid out for its `viewport`, so any pyqtgraph
    item that is added to it lines up with them.
    """

    moved = Signal(object)  # the new `Bounds`, unless they came from `show_view`

    def __init__(self) -> None:
        super().__init__(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.hide()  # while it is empty, or Qt would paint the old figure once more after each change of range
        self._area = Rect(0, 0, 1, 1)
        self._shown: tuple[object, ...] = ()
        self._is_loading = False
        self.sigRangeChanged.connect(self._report)

    def show_view(self, view: View, area: Rect, zoom: float) -> None:
        """Shows at least the view's bounds in `area`. `zoom` is screen pixels to a figure unit."""
        bounds = view.bounds
        assert bounds
        if self._shown == (wanted := (bounds, view.equal_axes, area, zoom)):
            return
        self._shown, self._area, self._is_loading = wanted, area, True
        self.setScale(zoom)
        self.setGeometry(as_qrect(area).translated((zoom - 1) * area.left, (zoom - 1) * area.top))
        self.setAspectLocked(bool(view.equal_axes))
        self.setRange(xRange=(bounds.left, bounds.right), yRange=(bounds.bottom, bounds.top))
        self._is_loading = False

    def addItem(self, item: QGraphicsItem, ignoreBounds: bool = False) -> None:
        super().addItem(item, ignoreBounds)
        self.show()

    def boundingRect(self) -> QRectF:
        """Items are clipped to this. pyqtgraph's own would shrink by the zoom."""
        return QRectF(self.rect())

    @property
    def viewport(self) -> Viewport:
        xs, ys = self.viewRange()
        return Viewport(self._area, Bounds(*xs, *ys))

    def point(self, spot: Spot) -> Spot:
        """The data coordinates of a place in the figure."""
        point = self.mapToView(QPointF(spot[0] - self._area.left, spot[1] - self._area.top))
        return point.x(), point.y()

    def pan(self, dx: float, dy: float) -> None:
        """Moves the picture by this many figure units."""
        if dx == dy == 0:
            return  # pyqtgraph would shift the range by a rounding error, and not say so
        x_scale, y_scale = self.viewport.scale
        self._resetTarget()  # as pyqtgraph's own mouse does: all that is in view now stays in view after a resize
        self.translateBy((-dx / x_scale, -dy / y_scale))

    def zoom(self, factor: float, about: Spot | None = None) -> None:
        """Enlarges the picture about a place in the figure, or about its middle."""
        if factor != 1 and can_zoom(self.viewport.bounds, factor):  # a sideways scroll gives 1; see `pan`
            self._resetTarget()
            self.scaleBy((1 / factor, 1 / factor), self.point(about) if about else None)

    def _report(self) -> None:
        if not self._is_loading:
            self.moved.emit(self.viewport.bounds)
