"""Names the classes and the axes."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Names
from margin_gui.ui.dialogs.form_dialog import FormDialog
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import named


class NamesDialog(FormDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        form = QFormLayout()
        super().__init__(parent, tr("Name the classes and axes"), form, tr("Apply"))
        self._store = store
        self.entries: dict[str, QLineEdit] = {}
        for field, title, unnamed in (
            ("positive", tr("Class ● +1"), "+1"),
            ("negative", tr("Class ✕ −1"), "−1"),
            ("x1", tr("Horizontal axis"), "x₁"),
            ("x2", tr("Vertical axis"), "x₂"),
        ):
            entry = self.entries[field] = named(QLineEdit(getattr(store.scene.names, field)), title)
            entry.setPlaceholderText(unnamed)
            entry.setMinimumWidth(260)
            entry.setMaxLength(max(200, len(entry.text())))
            form.addRow(title, entry)
        self.entries["positive"].setFocus()

    def submit(self) -> None:
        names = Names(**{field: entry.text().strip() for field, entry in self.entries.items()})
        self._store.apply(replace(self._store.scene, names=names))
