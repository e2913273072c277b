"""Asks where an export is to go."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from margin_gui.core.words import tr
from margin_gui.ui.preferences import preferences
from margin_gui.ui.store import Store

_FOLDER = "export/folder"


def ask_destination(parent: QWidget, store: Store, ending: str, chosen: Callable[[Path], object]) -> None:
    folder = str(preferences().value(_FOLDER, Path.cwd()))
    dialog = QFileDialog(parent, tr("Export"), folder, f"*{ending}")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending)
    # Not the bare name of the open file, which a CSV would offer to overwrite.
    stem = Path(store.history.present.origin.name).stem
    dialog.selectFile(f"{stem}-margin{ending}" if stem else f"margin{ending}")

    def choose(name: str) -> None:
        preferences().setValue(_FOLDER, str(Path(name).parent))
        chosen(Path(name))

    dialog.fileSelected.connect(choose)
    dialog.open()
