"""Asks for the code of a challenge."""

from __future__ import annotations

from PySide6.QtWidgets import QLineEdit, QWidget

from margin_gui.core.i18n import tr
from margin_gui.lessons.puzzles import Code
from margin_gui.ui.challenge.rules import start
from margin_gui.ui.dialogs.form_dialog import FormDialog
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column, label, named


class CodeDialog(FormDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        entry = named(QLineEdit(maxLength=40), tr("Challenge code"))
        entry.setProperty("role", "equation")
        entry.setMinimumWidth(320)
        hint = label(tr("Everyone who enters the same code gets the same puzzles."), "muted")
        super().__init__(parent, tr("Challenge code"), column(entry, hint), tr("Start"))
        self._store, self.entry = store, entry
        entry.setFocus()

    def submit(self) -> None:
        start(self._store, Code.read(self.entry.text()))
