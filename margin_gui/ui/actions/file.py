"""The File menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.actions.menus import Command, Keys, Menu, Role
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.documents.loading import Loading
from margin_gui.ui.documents.quick_exports import export_data, has_equation, has_solution
from margin_gui.ui.state.preferences import clear_recent, recent_files
from margin_gui.ui.state.store import Store


def file_menu(store: Store, documents: Documents, parent: QWidget) -> Menu:
    loading, saving = documents.loading, documents.saving

    def data(ending: str, title: str, enabled: Callable[[Store], bool]) -> Command:
        export = partial(export_data, store, parent, documents.exports, f".{ending}")
        return Command(f"export-{ending}", title, export, enabled=partial(enabled, store))

    def has_points(store: Store) -> bool:
        return len(store.scene.points) > 0

    return Menu(
        tr("&File"),
        [
            Command("new", tr("New"), loading.new, [Keys.New]),
            Command("new-window", tr("New window"), documents.new_window, ["Ctrl+Shift+N"]),
            None,
            Command("open", tr("Open…"), loading.browse, [Keys.Open]),
            Menu(tr("Open recent"), fill=partial(_list_recent, loading)),
            Command("import", tr("Import with choices…"), partial(loading.browse, choosing=True), ["Ctrl+Shift+O"]),
            Command("recover", tr("Recover unsaved work…"), documents.offer_recovery),
            None,
            Command("save", tr("Save"), saving.save, [Keys.Save]),
            Command("save-as", tr("Save as…"), partial(saving.save, rename=True), [Keys.SaveAs, "Ctrl+Shift+S"]),
            None,
            Command("export", tr("Export…"), partial(_export_figure, store, parent), ["Ctrl+E"]),
            Menu(
                tr("Export data"),
                [
                    data("csv", tr("Points and their numbers as CSV…"), has_points),
                    data("libsvm", tr("Points as LIBSVM…"), has_points),
                    data("tex", tr("Equation as LaTeX…"), has_equation),
                    data("py", tr("Script for scikit-learn…"), has_solution),
                ],
            ),
            None,
            Command("quit", tr("Quit"), parent.close, [Keys.Quit, "Ctrl+Q"], role=Role.QuitRole),
        ],
    )


def _export_figure(store: Store, parent: QWidget) -> None:
    from margin_gui.ui.dialogs.exporting.export_dialog import ExportDialog  # launch does not wait for it

    ExportDialog(store, parent).open()


def _list_recent(loading: Loading, menu: QMenu) -> None:
    paths = recent_files()
    names = [path.name for path in paths]
    for path in paths:
        title = path.name if names.count(path.name) == 1 else str(path)
        action = menu.addAction(title.replace("&", "&&"))
        action.triggered.connect(lambda _=False, path=path: loading.open(path))
    menu.addSeparator()
    clearing = menu.addAction(tr("Clear the list") if paths else tr("No recent files"))
    clearing.setEnabled(bool(paths))
    clearing.triggered.connect(clear_recent)
