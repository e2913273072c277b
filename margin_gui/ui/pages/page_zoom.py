"""Enlarges the drawer's pages for presenting."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from margin_gui.ui.widgets.style import FONT_SIZE, label_sizes

_BEYOND_CANVAS = 1.3  # the pages' type is smaller than the canvas's, and denser
_LEAST_WINDOW = QSize(1024, 620)  # that holds a page, the canvas and the side panel at their usual size
_UNLIMITED = 16_000


def page_zoom(magnification: float, window: QSize) -> float:
    if magnification == 1:
        return 1.0
    room = min(window.width() / _LEAST_WINDOW.width(), window.height() / _LEAST_WINDOW.height())
    return max(1.0, round(min(_BEYOND_CANVAS * magnification, room), 2))


def type_sizes(zoom: float) -> str:
    """A style sheet."""
    return "" if zoom == 1 else f"QWidget {{ font-size: {round(FONT_SIZE * zoom)}px; }}{label_sizes(zoom)}"


def magnify(page: QWidget, zoom: float) -> None:
    """Scales a new page's set sizes. A widget that draws for itself has a `magnify` method of its own."""
    if zoom == 1:
        return
    widgets = [page, *page.findChildren(QWidget)]
    for widget in widgets:
        least, most = widget.minimumSize(), widget.maximumSize()
        widget.setMaximumSize(
            *(round(side * zoom) if side < _UNLIMITED else side for side in (most.width(), most.height()))
        )
        widget.setMinimumSize(least * zoom)
    for widget in widgets:
        if own := getattr(widget, "magnify", None):
            own(zoom)
