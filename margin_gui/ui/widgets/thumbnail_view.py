"""Shows a small figure with rounded corners."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import Theme
from margin_gui.render.images import figure_image


class ThumbnailView(QWidget):
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        super().__init__()
        self.setFixedSize(width, height)
        self.figure: Figure | None = None
        self._ground = theme.ground
        self._brush = QBrush(QColor(theme.ground))

    def show_figure(self, figure: Figure) -> None:
        self.figure, ratio = figure, self.devicePixelRatioF()
        self._brush = QBrush(figure_image(figure, ratio * self.width() / figure.width, self._ground))
        self._brush.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._brush)
            painter.drawRoundedRect(QRectF(self.rect()), 5, 5)
