"""Starts the window, or builds one only to be drawn, for the command line."""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLoggingCategory, Qt, QThread
from PySide6.QtWidgets import QApplication

from margin_gui.core.errors import InputError
from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document, Scene
from margin_gui.core.steps import finish
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.render.display import check_qt
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.runtime import Runtime
from margin_gui.ui.window import Window

if TYPE_CHECKING:
    from margin_gui.files.tables.table import ImportChoices
    from margin_gui.render.formats.page_painter import PageContent


def run_window(
    path: Path | None,
    choices: ImportChoices,
    adjust: Callable[[Document], Document],
    language: str | None,
    hand_back: Callable[[Scene], None] | None = None,
) -> int:
    """`adjust` applies the command line's flags to whatever is opened first. `hand_back` gets the scene at the end."""
    check_qt(needs_display=True)
    from margin_gui.render.application import LANGUAGES, Application, set_language, start_qt, system_language
    from margin_gui.ui.documents.crash_handler import CrashHandler
    from margin_gui.ui.documents.finder import FinderFiles
    from margin_gui.ui.state.preferences import preferences

    application = start_qt(needs_display=True)
    Runtime(application)
    remembered = str(preferences().value("language"))
    set_language(language or (remembered if remembered in LANGUAGES else system_language()))
    window = Window(Document(Scene()) if path else adjust(Document(seven_points())))
    # As a KeyboardInterrupt, Ctrl+C in the terminal would only break off whichever slot was running.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = CrashHandler(window, window.store, window.documents.keep_work).report
    window.restore_layout()
    window.show()
    window.documents.hands_back = hand_back is not None
    window.documents.start(path, choices, adjust)
    if isinstance(application, Application):
        FinderFiles(application, window.documents.loading)
    gc.freeze()  # so that later collections have little to look through
    try:
        return application.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.store.close()
        if hand_back:
            hand_back(window.store.own_work[0].present.scene)
        window.remember_layout()
        window.documents.finish()


def unseen_window_picture(stage: Stage, export: Export, settings: PanelSettings, page: str | None) -> PageContent:
    from margin_gui.figures.page.page_layout import PageFrame, answered
    from margin_gui.ui.dialogs.exporting.window_picture import window_picture

    if page and page not in PAGES:
        raise InputError(f"--panel must be one of: {', '.join(PAGES)}.")
    # The offscreen platform warns of each thing that it cannot do for a window.
    QLoggingCategory.setFilterRules("default.warning=false")
    room = PageFrame(stage, export).room
    window = Window(Document(stage.scene, stage.view))
    store = window.store
    try:
        Runtime(window)
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.show()
        window.resize(round(room.width), round(room.height))
        QApplication.processEvents()
        store.show(**{name: getattr(stage, name) for name in ("theme", "selection", "playback", "concealed")})
        store.use_panel(settings)
        store.open_page(page)
        QApplication.processEvents()
        while not store.is_idle:
            QThread.msleep(2)
            QApplication.processEvents()
        return window_picture(
            window, store, finish(answered(store.stage, *store.canvas_size)), export, export.size.pixels[0]
        )
    finally:
        store.close()
        QLoggingCategory.setFilterRules("")
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
