"""The controls of the export dialog. They show one `Export`, and each changes its own part of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QGridLayout, QLineEdit, QTabWidget, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.page.export_options import (
    CANVAS,
    DPI_LIMITS,
    FONT_SIZE_LIMITS,
    MARK_SIZE_LIMITS,
    MOST_TITLE_LETTERS,
    PER_INCH,
    PRESETS,
    SCREEN_DPI,
    SPACE,
    WINDOW,
    Export,
    Format,
    Framing,
    Ground,
    Size,
)
from margin_gui.figures.page.page_layout import films, usually_hidden
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import LAYER_TITLES, Stage
from margin_gui.ui.dialogs.exporting.style_tabs import FrameTab, StyleTab, Tab, choice, show_choice
from margin_gui.ui.widgets.controls import holder, label, named, row

SCREEN, _CUSTOM = "screen", "custom"
_DECIMALS = {"px": 0, "mm": 1, "cm": 2, "in": 2}
_LAYER_COLUMNS = 3


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, stage: Stage, export: Export, preset: str, on_screen: Callable[[str], Size]) -> None:
        """`on_screen` gives the size that a subject has in the window."""
        super().__init__()
        self._stage, self._on_screen = stage, on_screen
        self.export, self.preset = export, preset
        self._films = {} if stage.concealed else films(stage)
        self._make_controls()
        self._form = form = QFormLayout(self, verticalSpacing=8)
        form.setContentsMargins(0, 0, 0, 0)
        sides = row(self.across, label("×"), self.down, self.unit, spacing=4)
        sides.setStretch(0, 1)
        sides.setStretch(2, 1)
        for title, control in (
            (tr("Format"), self.format),
            (tr("Show"), self.subject),
            (tr("Show"), self.film),
            (tr("Title"), self.title),
        ):
            form.addRow(title, named(control, title))
        self._page = Tab()
        for title, part in (
            (tr("Size"), self.presets),
            ("", holder(sides)),
            (tr("Scale"), self.scale),
            (tr("Resolution"), self.dpi),
            (tr("Type size"), self.font_size),
            (tr("Points and lines"), self.mark_size),
            (tr("Background"), self.ground),
            ("", self.grey),
            ("", self.embed),
        ):
            self._page.add(title, part)
        self.frame_tab, self.style_tab = FrameTab(stage, self._change), StyleTab(stage, self._change)
        self.tabs = QTabWidget(documentMode=True)
        for tab, title in ((self._page, tr("Page")), (self.frame_tab, tr("Axes")), (self.style_tab, tr("Style"))):
            self.tabs.addTab(tab, title)
        form.addRow(self.tabs)
        self._choose_preset(preset)

    def _make_controls(self) -> None:
        formats = {Format.PNG: tr("PNG picture"), Format.SVG: tr("SVG vector"), Format.PDF: tr("PDF vector")}
        self.format = choice(formats | {Format.GIF: tr("GIF animation")}, self._choose_format)
        plots = {id: tr(plot.title) for id, plot in PLOTS.items()}
        self.subject = choice({CANVAS: tr("The canvas"), WINDOW: tr("The whole window"), **plots}, self._choose_subject)
        self.film = choice(self._films, lambda name: self._change(film=name))
        self.title = QLineEdit(self.export.title, maxLength=MOST_TITLE_LETTERS, placeholderText=tr("None"))
        self.title.textEdited.connect(lambda text: self._change(title=text))
        presets = {name: tr(title) for name, (title, _) in PRESETS.items()}
        self.presets = choice({SCREEN: tr("As on screen"), **presets, _CUSTOM: tr("Custom")}, self._pick_preset)
        self.across = named(_number(0, 99_999, partial(self._type_side, "width")), tr("Width"))
        self.down = named(_number(0, 99_999, partial(self._type_side, "height")), tr("Height"))
        self.down.setSpecialValueText(tr("To fit"))
        self.unit = named(choice({unit: unit for unit in PER_INCH}, lambda unit: self._resize(unit=unit)), tr("Unit"))
        self.scale = _number(0.25, 100, lambda scale: self._resize(dpi=scale * SCREEN_DPI), "×", 0.5, 2)
        self.dpi = _number(*DPI_LIMITS, lambda dpi: self._resize(dpi=dpi), " dpi", 50)
        least, most = (100 * limit for limit in MARK_SIZE_LIMITS)
        self.mark_size = _number(least, most, lambda percent: self._resize(mark_size=percent / 100), "%", 10)
        self.font_size = _number(*FONT_SIZE_LIMITS, lambda points: self._resize(font_size=points), " pt")
        grounds = {Ground.WHITE: tr("White"), Ground.TRANSPARENT: tr("Transparent"), Ground.THEME: tr("As the theme")}
        self.ground = choice(grounds, lambda name: self._change(ground=Ground(name)))
        self.grey, self.embed = QCheckBox(tr("Grey print")), QCheckBox(tr("Include the scene, to reopen it"))
        self.grey.clicked.connect(lambda on: self._change(grey=on))
        self.embed.clicked.connect(lambda on: self._change(embed_scene=on))
        self.embed.setToolTip(tr("The PNG holds the points, and opens as a scene when it is dropped on the window."))

        self.layers: dict[Layer, QCheckBox] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        scene = self._stage.scene
        is_empty = {Layer.PINS: not scene.pins, Layer.ALPHA: scene.alpha is None}
        for number, layer in enumerate(each for each in Layer if self._stage.offers(each) and not is_empty.get(each)):
            box = self.layers[layer] = QCheckBox(tr(LAYER_TITLES[layer]))
            box.clicked.connect(self._take_layers)
            grid.addWidget(box, *divmod(number, _LAYER_COLUMNS))
        self.layer_grid = named(holder(grid), tr("Layers"))

    def _change(self, **changes: Any) -> None:
        """Drops the options that the format cannot have."""
        export = replace(self.export, **changes)
        if export.format is Format.GIF:
            ground = Ground.WHITE if export.ground is Ground.TRANSPARENT else export.ground
            film = SPACE if export.subject == SPACE and self._films else export.film
            export = replace(
                export, subject=CANVAS, film=film, ground=ground, size=replace(export.size, free_height=False)
            )
        else:
            export = replace(export, film="")
        self.export = replace(export, embed_scene=export.embed_scene and export.format is Format.PNG)
        self._show()
        self.changed.emit()

    def _resize(self, **changes: Any) -> None:
        if "unit" not in changes:
            self.preset = _CUSTOM
        self._change(size=replace(self.export.size, **changes))

    def _type_side(self, side: str, length: float) -> None:
        size = self.export.size
        if side == "height":  # 0 leaves it to the figure
            self._resize(height=length / PER_INCH[size.unit] or size.height, free_height=not length)
            return
        width = length / PER_INCH[size.unit] or size.width  # no type can be sized for a width of 0
        self._resize(width=width, height=size.height * width / size.width if size.free_height else size.height)

    def _choose_format(self, name: str) -> None:
        self.export = replace(self.export, format=Format(name))
        self._choose_preset(self.preset)

    def _choose_subject(self, subject: str) -> None:
        self.export = replace(self.export, subject=subject)
        self._choose_preset(self.preset)

    def _pick_preset(self, name: str) -> None:
        if name == "column":  # it has no room for an empty part of the plane
            self.export = replace(self.export, framing=Framing.DATA)
        self._choose_preset(name)

    def _choose_preset(self, name: str) -> None:
        self.preset = name
        if name == _CUSTOM:
            self._change()
            return
        subject = CANVAS if self.export.format is Format.GIF else self.export.subject
        size = self._on_screen(subject) if name == SCREEN else PRESETS[name][1]
        self._change(size=size.suiting(self.export.format))

    def _take_layers(self) -> None:
        others = self._stage.view.hidden - self.layers.keys()
        self._change(hidden=frozenset(others | {layer for layer, box in self.layers.items() if not box.isChecked()}))

    def _show(self) -> None:
        export, size, form = self.export, self.export.size, self._form
        is_gif, has_pixels = export.format is Format.GIF, export.has_pixels
        for box, value in (
            (self.format, export.format),
            (self.subject, export.subject),
            (self.film, export.film),
            (self.presets, self.preset),
            (self.unit, size.unit),
            (self.ground, export.ground),
        ):
            show_choice(box, value)
        for field, number, decimals in (
            (self.across, size.width * PER_INCH[size.unit], _DECIMALS[size.unit]),
            (self.down, 0 if size.free_height else size.height * PER_INCH[size.unit], _DECIMALS[size.unit]),
            (self.scale, size.dpi / SCREEN_DPI, 2),
            (self.dpi, size.dpi, 0),
            (self.font_size, size.type_size, 1),
            (self.mark_size, 100 * size.mark_size, 0),
        ):
            with QSignalBlocker(field):
                field.setDecimals(decimals)
                field.setValue(number)
        form.setRowVisible(self.subject, not is_gif)
        form.setRowVisible(self.film, is_gif and bool(self._films))
        page = self._page.rows
        page.setRowVisible(self.scale, has_pixels and size.unit == "px")
        page.setRowVisible(self.dpi, has_pixels and size.unit != "px")
        page.setRowVisible(self.font_size, export.subject != WINDOW)
        page.setRowVisible(self.mark_size, export.subject != WINDOW)
        page.setRowVisible(self.embed, export.format is Format.PNG and not self._stage.concealed)
        self.ground.model().item(self.ground.findData(str(Ground.TRANSPARENT))).setEnabled(not is_gif)  # type: ignore[attr-defined]
        self.frame_tab.show_export(export)
        self.style_tab.show_export(export)
        self.grey.setChecked(export.grey)
        self.embed.setChecked(export.embed_scene)
        hidden = usually_hidden(self._stage, export) if export.hidden is None else export.hidden
        for layer, check in self.layers.items():
            check.setChecked(layer not in hidden)
        self.enable_layers()

    def enable_layers(self) -> None:
        """They stand apart from the other controls, under the preview."""
        self.layer_grid.setEnabled(self.isEnabled() and self.export.subject in (CANVAS, WINDOW, SPACE))


def _number(
    low: float, high: float, typed: Callable[[float], object], suffix: str = "", step: float = 1, decimals: int = 0
) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=suffix, decimals=decimals, minimum=low, maximum=high, singleStep=step)
    field.setKeyboardTracking(False)
    field.setMinimumSize(70, 26)
    field.valueChanged.connect(lambda value: typed(value))
    return field
