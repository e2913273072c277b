"""Enlarges a tree of widgets for presenting. Widgets are written for a zoom of 1, with no scaling code of their own.

Type and padding come from the style sheet, and set sizes, margins and spacings are multiplied here. Only a widget that
paints for itself needs to know, and has a `magnify(zoom)` method.
"""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

_UNLIMITED = 16_000  # pixels
_ZOOM, _USUAL = "zoom", "usual"  # Qt properties: the present zoom, and the measures at a zoom of 1


def magnify(root: QWidget, zoom: float) -> None:
    """Leaves alone whatever is at this zoom already, so it can be called again for widgets that were made since."""
    widgets = [each for each in (root, *root.findChildren(QWidget)) if (each.property(_ZOOM) or 1) != zoom]
    for widget in widgets:
        widget.setProperty(_ZOOM, zoom)
        _scale_limits(widget, zoom)
        if layout := widget.layout():
            _scale_spaces(layout, zoom)
    for widget in widgets:
        if own := getattr(widget, "magnify", None):
            own(zoom)


def _scale_limits(widget: QWidget, zoom: float) -> None:
    if widget.property(_USUAL) is None:
        widget.setProperty(_USUAL, [widget.minimumSize(), widget.maximumSize()])
    least, most = widget.property(_USUAL)
    widget.setMaximumSize(QSize(*(round(side * zoom) if side < _UNLIMITED else side for side in most.toTuple())))
    widget.setMinimumSize(least * zoom)
    if widget.minimumHeight():  # it may be the style sheet's, which has the last word
        widget.style().polish(widget)


def _scale_spaces(layout: QLayout, zoom: float) -> None:
    if layout.property(_USUAL) is None:
        margins = layout.contentsMargins()
        layout.setProperty(_USUAL, [layout.spacing(), margins.left(), margins.top(), margins.right(), margins.bottom()])
    spacing, *sides = (round(length * zoom) for length in layout.property(_USUAL))
    layout.setContentsMargins(*sides)
    if isinstance(layout, QBoxLayout) or spacing > 0:  # a grid with two spacings reports neither
        layout.setSpacing(spacing)
    for inner in layout.children():
        if isinstance(inner, QLayout):
            _scale_spaces(inner, zoom)
