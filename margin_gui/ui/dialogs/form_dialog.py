"""The frame of a small dialog: its content, a line for trouble, and two buttons."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.ui.widgets.controls import column, label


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
        layout = column(content, self.trouble, buttons, spacing=12)
        layout.setContentsMargins(16, 16, 16, 14)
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
            self.trouble.setText(str(error))
            self.trouble.show()
        else:
            super().accept()
