"""Enlarges the drawer's pages for presenting."""

from __future__ import annotations

import re

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from margin_gui.ui.figure_view import FigureView
from margin_gui.ui.look import FONT_SIZE
from margin_gui.ui.widgets import SymbolLabel

_BEYOND_CANVAS = 1.3  # the pages' type is smaller than the canvas's, and denser
_LEAST_WINDOW = QSize(1024, 620)  # that holds a page, the canvas and the side panel at their usual size
_UNLIMITED = 16_000
_ROLE_SIZES = {"heading": 14, "yours": 14, "figure": 19}


def page_zoom(magnification: float, window: QSize) -> float:
    if magnification == 1:
        return 1.0
    room = min(window.width() / _LEAST_WINDOW.width(), window.height() / _LEAST_WINDOW.height())
    return max(1.0, round(min(_BEYOND_CANVAS * magnification, room), 2))


def type_sizes(zoom: float) -> str:
    """A style sheet."""
    sizes = {"QWidget": FONT_SIZE} | {f'QLabel[role="{role}"]': size for role, size in _ROLE_SIZES.items()}
    return "".join(f"{kind} {{ font-size: {round(size * zoom)}px; }}" for kind, size in sizes.items() if zoom != 1)


def magnify(page: QWidget, zoom: float) -> None:
    """Scales a new page's figures and set sizes. A widget that draws for itself has a `magnify` method of its own."""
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
        if isinstance(widget, FigureView):
            widget.zoom = zoom
        elif isinstance(widget, SymbolLabel):
            widget.setText(re.sub(r"\d+(?=px)", lambda size: str(round(int(size[0]) * zoom)), widget.text()))
        elif own := getattr(widget, "magnify", None):
            own(zoom)
