"""The export dialog's tabs for the frame and the style. Each shows an `Export` and asks for changes to it."""

from collections.abc import Callable, Mapping
from dataclasses import astuple
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.scene import Bounds
from margin_gui.figures.marks.primitives import Shape
from margin_gui.figures.marks.theme import CLASS_GLYPHS, CLASS_SHAPES
from margin_gui.figures.page.export_options import CANVAS, WINDOW, Export, Framing, named_colour
from margin_gui.figures.page.framing import export_view
from margin_gui.figures.stage import Stage
from margin_gui.ui.widgets.controls import holder, label, named, row, set_items, show_or_hide

_EXACT = "exact"
_SWATCH = 14


def choice(titles: Mapping[Any, str], chosen: Callable[[str], object]) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, str(value))
    box.activated.connect(lambda index: chosen(box.itemData(index)))
    return box


def show_choice(box: QComboBox, value: object) -> None:
    with QSignalBlocker(box):
        box.setCurrentIndex(max(box.findData(str(value)), 0))


class Tab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self, verticalSpacing=8)
        self.rows.setContentsMargins(0, 10, 0, 0)

    def add(self, title: str, control: QWidget) -> None:
        self.rows.addRow(title, named(control, title) if title else control)


class FrameTab(Tab):
    def __init__(self, stage: Stage, change: Callable[..., None]) -> None:
        super().__init__()
        self._stage, self._change = stage, change
        titles = {
            Framing.VIEW: tr("As on screen"),
            Framing.DATA: tr("Close around the data"),
            _EXACT: tr("Exact limits"),
        }
        self.framing = choice(titles, self._choose)
        self.edges = [named(QLineEdit(), name) for name in (tr("Left"), tr("Right"), tr("Bottom"), tr("Top"))]
        for edge in self.edges:
            edge.editingFinished.connect(self._take_edges)
        self.equal, self.axes = QCheckBox(tr("Equal axes")), QCheckBox(tr("Draw the axes"))
        self.equal.clicked.connect(lambda on: change(equal_axes=on))
        self.axes.clicked.connect(lambda on: change(axes=on))
        self.trouble = label(role="trouble", wrap=True)
        self.add(tr("Limits"), self.framing)
        self._pairs = [holder(row(self.edges[at], label("…"), self.edges[at + 1])) for at in (0, 2)]
        self.add("x₁", self._pairs[0])
        self.add("x₂", self._pairs[1])
        for control in (self.equal, self.axes, self.trouble):
            self.add("", control)

    def show_export(self, export: Export) -> None:
        view = export_view(self._stage, export)
        assert view.bounds is not None
        self._bounds = view.bounds
        self.setEnabled(export.subject == CANVAS)
        show_choice(self.framing, _EXACT if export.bounds else export.framing)
        for edge, value in zip(self.edges, astuple(view.bounds), strict=True):
            edge.setText(short(value, 12))
        for pair in self._pairs:
            self.rows.setRowVisible(pair, export.bounds is not None)
        self.equal.setChecked(bool(view.equal_axes))
        self.axes.setChecked(export.axes)
        show_or_hide(self.trouble, "")

    def _choose(self, name: str) -> None:
        if name != _EXACT:
            self._change(framing=Framing(name), bounds=None)
            return
        left, right, bottom, top = astuple(self._bounds)
        self._change(bounds=Bounds(*_rounded(left, right), *_rounded(bottom, top)))

    def _take_edges(self) -> None:
        if not any(edge.isModified() for edge in self.edges):
            return
        try:
            self._change(bounds=Bounds(*(parse_number(edge.text()) for edge in self.edges)))
        except InputError as error:
            show_or_hide(self.trouble, str(error))


def _rounded(low: float, high: float) -> tuple[float, float]:
    """To about a hundredth of the span between them."""
    digits = 1 - int(f"{high - low:e}".partition("e")[2])
    return round(low, digits), round(high, digits)


class StyleTab(Tab):
    def __init__(self, stage: Stage, change: Callable[..., None]) -> None:
        super().__init__()
        self._stage, self._change = stage, change
        self.textbook = QCheckBox(tr("Plain, as in a textbook"))
        self.textbook.clicked.connect(lambda on: change(textbook=on, serif=on, hidden=None))
        faces = {False: tr("Sans serif"), True: tr("Serif, to match LaTeX")}
        self.face = choice(faces, lambda serif: change(serif=serif == "True"))
        self.classes = QComboBox()
        set_items(self.classes, [(name[:30], str(number)) for number, name in enumerate(stage.scene.class_names)])
        self.classes.activated.connect(lambda _: self.show_export(self._export))
        self.colour = QLineEdit()
        self.colour.setToolTip(tr("A name such as navy, or a code such as #0072b2"))
        self.colour.editingFinished.connect(self._take_colour)
        self._swatch = label()
        self.shape = choice(
            dict(zip((shape.value for shape in CLASS_SHAPES), CLASS_GLYPHS, strict=True)), self._take_shape
        )
        self.trouble = label(role="trouble", wrap=True)
        self.add("", self.textbook)
        self.add(tr("Typeface"), self.face)
        self.add(tr("Class"), self.classes)
        self.add(tr("Colour"), holder(row(named(self.colour, tr("Colour")), self._swatch)))
        self.add(tr("Shape"), self.shape)
        self.add("", self.trouble)

    def show_export(self, export: Export) -> None:
        self._export, self._theme = export, export.theme(self._stage.theme)
        number = self.classes.currentIndex()
        self.setEnabled(export.subject != WINDOW)
        self.textbook.setChecked(export.textbook)
        show_choice(self.face, export.serif)
        show_choice(self.shape, self._theme.shapes[number].value)
        self.colour.setText(self._theme.classes[number])
        self.colour.setEnabled(not export.grey)
        swatch = QPixmap(_SWATCH, _SWATCH)
        swatch.fill(QColor(self._theme.classes[number]))
        self._swatch.setPixmap(swatch)
        show_or_hide(self.trouble, "")

    def _take_colour(self) -> None:
        if not self.colour.isModified():
            return
        try:
            self._change(colours=self._with(self._theme.classes, named_colour(self.colour.text())))
        except InputError as error:
            show_or_hide(self.trouble, str(error))

    def _take_shape(self, name: str) -> None:
        self._change(shapes=self._with(self._theme.shapes, Shape(name)))

    def _with(self, present: tuple[Any, ...], own: object) -> tuple[Any, ...]:
        """Those of the scene's classes, with the chosen one's replaced."""
        return tuple(own if at == self.classes.currentIndex() else present[at] for at in range(self.classes.count()))
