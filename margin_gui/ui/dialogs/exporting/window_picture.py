"""A picture of the whole window: Qt draws the controls, and the plots are painted anew, as in any export."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.page.page_layout import PageFrame, PlacedFigure, styled
from margin_gui.figures.stage import Stage
from margin_gui.render.formats.page_painter import PageContent
from margin_gui.render.images import blank_image
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.style import dress


def window_picture(window: QWidget, store: Store, stage: Stage, export: Export, pixels_across: int) -> PageContent:
    """`stage` has its answer. The window shows it only within this call, so the screen never does."""
    frame, stage = PageFrame(stage, export), styled(stage, export)
    room = frame.room
    zoom = min(room.width / window.width(), room.height / window.height())
    whole = Rect.around(room.centre, zoom * window.width(), zoom * window.height())

    def placed(rect: QRect) -> Rect:
        left, top = whole.left + zoom * rect.x(), whole.top + zoom * rect.y()
        return Rect(left, top, left + zoom * rect.width(), top + zoom * rect.height())

    scale = zoom * pixels_across / room.width
    controls = blank_image(round(scale * window.width()), round(scale * window.height()), stage.theme.surface)
    controls.setDevicePixelRatio(scale)
    parts = []
    dress(stage.theme)
    try:
        with store.showing(stage):
            window.render(controls)
            with QPainter(controls) as painter:
                for view in window.findChildren(FigureView):
                    if view.isVisible() and view.window() is window:
                        corner = view.mapTo(window, QPoint())
                        seen = view.viewport().visibleRegion().boundingRect().translated(corner)
                        painter.fillRect(seen, QColor(stage.theme.ground))
                        figure = view.draw(*view.figure_size)
                        size = QSize(round(figure.width * view.zoom), round(figure.height * view.zoom))
                        parts.append(PlacedFigure(figure, placed(QRect(corner, size)), placed(seen)))
    finally:
        dress(store.stage.theme)
    return PageContent(frame.holding(*parts), (controls, whole))
