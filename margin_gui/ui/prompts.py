"""The questions that must be answered before work goes on. None of them blocks the event loop."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from margin_gui.core.words import tr

Role = QMessageBox.ButtonRole


class Answer(NamedTuple):
    text: str
    role: QMessageBox.ButtonRole  # places the button as the platform does; Escape picks the one that rejects
    then: Callable[[], object] = lambda: None


def ask(parent: QWidget, question: str, detail: str, *answers: Answer) -> QMessageBox:
    """Enter gives the first answer."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Margin", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    box.setStyleSheet("#qt_msgbox_label { font-size: 15px; font-weight: 600; min-width: 380px; }")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = [box.addButton(answer.text, answer.role) for answer in answers]
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for button, answer in zip(buttons, answers, strict=True):
            if button is box.clickedButton():
                answer.then()

    box.finished.connect(answered)
    box.open()
    return box


def pick_file(
    parent: QWidget, title: str, start: Path, kinds: list[str], then: Callable[[Path], object], saving: bool = False
) -> None:
    """When saving, the caller asks about replacing a file, because it alone knows the final name."""
    dialog = QFileDialog(parent, title, str(start.parent if saving else start))
    dialog.setNameFilters(kinds)
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def unless_replacing(parent: QWidget, path: Path, write: Callable[[Path], object]) -> None:
    """Writes at once to a new name, and to the name of an existing file only if the user agrees."""
    if not lexists(path):
        write(path)
        return
    cancel, replace = (
        Answer(tr("Cancel"), Role.RejectRole),
        Answer(tr("Replace"), Role.DestructiveRole, partial(write, path)),
    )
    ask(parent, tr("Replace “{name}”?", name=path.name), tr("A file of that name is already there."), cancel, replace)
