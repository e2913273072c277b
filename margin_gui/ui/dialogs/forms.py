"""The small dialogs, and their frame: some content, a line for trouble, and two buttons."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QLineEdit, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Names
from margin_gui.lessons.puzzles import Code
from margin_gui.ui.state.challenge import Challenge
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column, label, named, show_or_hide


class FormDialog(QDialog):
    """It closes once `submit` has gone through. An `InputError` from that is told in place."""

    def __init__(self, parent: QWidget, title: str, content: QLayout, action: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.trouble = label(role="trouble", wrap=True)
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.confirm = buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = column(content, self.trouble, buttons, spacing=12, margins=(16, 16, 16, 14))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.confirm.setDefault(True)
        self.trouble.hide()

    def submit(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit()
        except InputError as error:
            show_or_hide(self.trouble, str(error))
        else:
            super().accept()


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
        texts = {field: entry.text().strip() for field, entry in self.entries.items()}
        names = Names(**texts, classes=self._store.scene.names.classes)
        self._store.apply(replace(self._store.scene, names=names))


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
        Challenge(self._store, Code.read(self.entry.text())).start()
