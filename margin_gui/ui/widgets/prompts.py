"""The questions that must be answered before work goes on. None of them blocks the event loop."""

from collections.abc import Callable, Sequence
from functools import partial
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.state.preferences import preferences, recent_folder
from margin_gui.ui.state.store import Store

Role = QMessageBox.ButtonRole
Then = Callable[[], object]
_EXPORT_FOLDER = "export/folder"


class Reply(NamedTuple):
    text: str
    role: QMessageBox.ButtonRole  # places the button as the platform does; Escape picks the one that rejects
    then: Then = lambda: None


def ask(parent: QWidget, question: str, detail: str, *replies: Reply) -> QMessageBox:
    """Enter gives the first reply."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Margin", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    box.setStyleSheet("#qt_msgbox_label { font-size: 15px; font-weight: 600; min-width: 380px; }")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = [box.addButton(reply.text, reply.role) for reply in replies]
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for button, reply in zip(buttons, replies, strict=True):
            if button is box.clickedButton():
                reply.then()

    box.finished.connect(answered)
    box.open()
    return box


def pick_file(parent: QWidget, title: str, folder: Path, kinds: list[str], then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setNameFilters(kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, then)


def pick_target(
    parent: QWidget, title: str, start: Path, endings: Sequence[str], write: Callable[[Path], object], kind: str = ""
) -> None:
    """A name with none of `endings` gets the first added, not swapped in, so that a table is never the target."""

    def picked(path: Path) -> None:
        if path.suffix.lower() not in endings:
            path = path.with_name(path.name + endings[0])
        if lexists(path):
            question, detail = tr("Replace “{name}”?", name=path.name), tr("A file of that name is already there.")
            replace = Reply(tr("Replace"), Role.DestructiveRole, partial(write, path))
            ask(parent, question, detail, Reply(tr("Cancel"), Role.RejectRole), replace)
        else:
            write(path)

    dialog = QFileDialog(parent, title, str(start.parent))
    dialog.setNameFilter(f"{kind} (*{endings[0]})" if kind else f"*{endings[0]}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Qt does not know the final name
    dialog.selectFile(start.name)
    _open(dialog, picked)


def path_named(name: str, suffix: str) -> Path:
    """In the folder last used, and without the characters that some system forbids."""
    return recent_folder() / ("".join(" " if letter in '\\/:*?"<>|' else letter for letter in name) + suffix)


def ask_destination(parent: QWidget, store: Store, endings: Sequence[str], then: Callable[[Path], object]) -> None:
    """The first of `endings` is added to a name that has none of them."""

    def picked(path: Path) -> None:
        preferences().setValue(_EXPORT_FOLDER, str(path.parent))
        then(path)

    # Not the bare name of the open file, which a CSV would offer to replace.
    stem = Path(store.history.present.origin.name).stem
    folder = Path(str(preferences().value(_EXPORT_FOLDER, recent_folder())))
    start = folder / f"{stem}{'-' if stem else ''}margin{endings[0]}"
    pick_target(parent, tr("Export"), start, endings, picked)


def _open(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()
