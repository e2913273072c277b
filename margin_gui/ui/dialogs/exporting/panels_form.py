"""The export dialog's tab for a figure of several panels."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.page.page_layout import styled
from margin_gui.figures.page.panel_grid import (
    CLASS_WEIGHT,
    EXAMPLE,
    FILE,
    MODEL,
    MOST_PANELS,
    MULTICLASS,
    STANDARDISE,
    SUBJECT,
    THRESHOLD,
    Panel,
    PanelGrid,
    Variation,
    listed_texts,
    named_values,
)
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.files.opening import open_file
from margin_gui.models.registry import resolved
from margin_gui.ui.dialogs.exporting.style_tabs import Tab
from margin_gui.ui.state.preferences import recent_folder
from margin_gui.ui.widgets.controls import button, holder, named, row
from margin_gui.ui.widgets.prompts import pick_file

_FIRST_VALUES = {
    "C": "0.01, 0.1, 1, 100",
    "gamma": "0.1, 1, 10",
    "degree": "2, 3, 5",
    "coef0": "0, 1",
    "nu": "0.1, 0.3, 0.6",
    "epsilon": "0.05, 0.2, 0.5",
    "kernel": "linear, poly, rbf",
    MODEL: "soft, logistic, kernel",
    THRESHOLD: "-1, 0, 1",
    SUBJECT: "canvas, roc",
    EXAMPLE: "moons, circles, xor",
}


class VariationRow:
    """What differs from panel to panel, and its values."""

    def __init__(self, form: "PanelsForm", stage: Stage, title: str, nothing: str) -> None:
        self._form, self._stage = form, stage
        self.name = QComboBox()
        for name, words in {"": nothing, **_variables(stage)}.items():
            self.name.addItem(words, name)
        self.values = named(QLineEdit(), tr("Values, with commas between them"))
        self.add = button(tr("Add…"), self._ask_for_file)
        self.add.setAutoDefault(False)
        self.entry = holder(row(self.values, self.add))
        form.add(title, self.name)
        form.add("", self.entry)
        self.name.activated.connect(self._suggest_values)
        self.values.textEdited.connect(lambda: form.changed.emit())

    @property
    def chosen(self) -> str:
        return str(self.name.currentData())

    def _suggest_values(self) -> None:
        name, words = self.chosen, named_values(self.chosen)
        own = {FILE: [tr("This scene")], MULTICLASS: self._stage.model.strategies}
        self.values.setText(_FIRST_VALUES.get(name) or _joined(own.get(name, words)))
        self.values.setToolTip(tr("Choose from: {choices}.", choices=", ".join(words)) if words else "")
        self._form.changed.emit()

    def _ask_for_file(self) -> None:
        def add(path: Path) -> None:
            self.values.setText(_joined([*listed_texts(self.values.text()), str(path)]))
            self._form.changed.emit()

        pick_file(self._form, tr("Add a scene or a table"), recent_folder(), ["*"], add)


class PanelsForm(Tab):
    changed = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.across = VariationRow(self, stage, tr("Vary"), tr("Nothing: one panel"))
        self.down = VariationRow(self, stage, tr("And in rows"), tr("Nothing else"))
        self.titles = QLineEdit(placeholderText=tr("Automatic"))
        self.titles.setToolTip(tr("One for each panel, with commas between them"))
        self.columns = QSpinBox(maximum=MOST_PANELS)
        self.columns.setSpecialValueText(tr("Automatic"))
        self.columns.setMinimumHeight(26)
        self.letters = QCheckBox(tr("Letters: (a), (b), …"))
        self.letters.setChecked(True)
        self.add(tr("Titles"), self.titles)
        self.add(tr("Side by side"), self.columns)
        self.add("", self.letters)
        for signal in (self.titles.textEdited, self.columns.valueChanged, self.letters.clicked):
            signal.connect(lambda: self.changed.emit())
        self.changed.connect(self._show)
        self._show()

    @property
    def is_used(self) -> bool:
        return bool(self.across.chosen)

    def grid(self) -> PanelGrid:
        """Refuses values that cannot be read."""
        variations = [
            Variation.read(line.chosen, line.values.text()) for line in (self.across, self.down) if line.chosen
        ]
        columns = None if self.down.chosen else self.columns.value() or None
        return PanelGrid(variations, listed_texts(self.titles.text()), columns, self.letters.isChecked())

    def _show(self) -> None:
        for part in (self.down.name, self.titles, self.letters):
            self.rows.setRowVisible(part, self.is_used)
        for line in (self.across, self.down):
            self.rows.setRowVisible(line.entry, self.is_used and bool(line.chosen))
            line.add.setVisible(line.chosen == FILE)
        self.rows.setRowVisible(self.columns, self.is_used and not self.down.chosen)


def grid_panels(grid: PanelGrid, stage: Stage, export: Export, settings: PanelSettings) -> Steps[list[Panel]]:
    """Every panel has the layers that are ticked."""
    stage, opened = replace(stage, view=styled(stage, export).view), {}
    for name, values in grid.variations:
        for value in values if name in (FILE, EXAMPLE) else ():
            opened[value] = yield from _other_stage(stage, name, value)
    return grid.panels(stage, export, settings, opened)


def _other_stage(stage: Stage, name: str, value: str) -> Steps[Stage]:
    """An example or a file, with its own model."""
    if name == EXAMPLE:
        other = Stage(EXAMPLES[value].scene())
    elif value == tr("This scene"):
        return stage
    else:
        document = (yield from open_file(Path(value))).document
        other = Stage(document.scene, document.view)
    return replace(other, theme=stage.theme, view=replace(other.view, hidden=stage.view.hidden))


def _variables(stage: Stage) -> dict[str, str]:
    """Those that would change this scene's picture, with their titles."""
    model, options = stage.model, resolved(stage.scene.choice).options
    own = [parameter for parameter in model.parameters if parameter.applies(options)]
    found = {parameter.name: tr(parameter.symbol) for parameter in own} | {MODEL: tr("Model")}
    if stage.scene.points.has_many_classes and model.uses_labels and model.strategies:
        found[MULTICLASS] = tr("Strategy")
    if model.uses_labels and model.uses_weights(options):
        found[CLASS_WEIGHT] = tr("Class weights")
    if model.uses_labels and not stage.scene.points.has_many_classes:
        found[THRESHOLD] = tr("Threshold")
    others = {STANDARDISE: tr("Standardise"), SUBJECT: tr("Canvas and plots"), EXAMPLE: tr("Examples")}
    return found | others | {FILE: tr("Scenes")}


def _joined(texts: Iterable[str]) -> str:
    """As `listed_texts` reads them."""
    return ", ".join('"{}"'.format(text.replace('"', '""')) if {",", '"'} & set(text) else text for text in texts)
