"""Shows the picture that an export would make."""

from __future__ import annotations

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from margin_gui.core.i18n import tr

_CHECK = 8  # pixels across a square of the pattern that stands for transparency


class ExportPreview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setAccessibleName(tr("Preview"))
        self.setMinimumSize(420, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def pixels_for(self, width: float, height: float) -> tuple[int, int]:
        """For a figure of this shape to fill the preview."""
        size = self._fitted(QSizeF(width, height)) * self.devicePixelRatio()
        return max(round(size.width()), 1), max(round(size.height()), 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image is None:
            return
        place = QRectF()
        place.setSize(self._fitted(QSizeF(self.image.size())))
        place.moveCenter(QRectF(self.rect()).center())
        frame = place.toRect()
        checks = QBrush(QColor("#e8e8e8"), Qt.BrushStyle.Dense4Pattern)
        checks.setTransform(QTransform.fromScale(_CHECK, _CHECK))
        with QPainter(self) as painter:
            painter.fillRect(frame, "white")
            painter.fillRect(frame, checks)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, self.image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(frame.adjusted(-1, -1, 0, 0))

    def _fitted(self, shape: QSizeF) -> QSizeF:
        return shape.scaled(self.width() - 4, self.height() - 4, Qt.AspectRatioMode.KeepAspectRatio)
