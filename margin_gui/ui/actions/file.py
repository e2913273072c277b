"""The File menu, and the clipboard's part of the Edit menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from margin_gui.core.i18n import tr, translatable
from margin_gui.ui.actions.command import Command, Item, Keys, Menu
from margin_gui.ui.actions.export import COPYING, EXPORTING
from margin_gui.ui.state.preferences import clear_recent, recent_files

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def _list_recent(window: Window, menu: QMenu) -> None:
    paths = recent_files()
    names = [path.name for path in paths]
    for path in paths:
        title = path.name if names.count(path.name) == 1 else str(path)
        action = menu.addAction(title.replace("&", "&&"))
        action.triggered.connect(lambda _=False, path=path: window.documents.loading.open(path))
    menu.addSeparator()
    clearing = menu.addAction(tr("Clear the list") if paths else tr("No recent files"))
    clearing.setEnabled(bool(paths))
    clearing.triggered.connect(clear_recent)


def _paste(window: Window) -> None:
    window.documents.loading.take(QGuiApplication.clipboard().mimeData())


CLIPBOARD: list[Item] = [*COPYING, Command("paste", translatable("Paste cells"), _paste, [Keys.Paste])]

MENU = Menu(
    translatable("&File"),
    [
        Command("new", translatable("New"), lambda w: w.documents.loading.new(), [Keys.New]),
        Command("new-window", translatable("New window"), lambda w: w.documents.new_window(), ["Ctrl+Shift+N"]),
        None,
        Command("open", translatable("Open…"), lambda w: w.documents.loading.browse(), [Keys.Open]),
        Menu(translatable("Open recent"), fill=_list_recent),
        Command(
            "import",
            translatable("Import with choices…"),
            lambda w: w.documents.loading.browse(choosing=True),
            ["Ctrl+Shift+O"],
        ),
        Command("recover", translatable("Recover unsaved work…"), lambda w: w.documents.offer_recovery()),
        None,
        Command("save", translatable("Save"), lambda w: w.documents.saving.save(), [Keys.Save]),
        Command(
            "save-as",
            translatable("Save as…"),
            lambda w: w.documents.saving.save(rename=True),
            [Keys.SaveAs, "Ctrl+Shift+S"],
        ),
        None,
        *EXPORTING,
        None,
        Command("quit", translatable("Quit"), lambda w: w.close(), [Keys.Quit, "Ctrl+Q"]),
    ],
)
