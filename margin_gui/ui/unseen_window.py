"""A window that is built only to be drawn, for the command line."""

from PySide6.QtCore import QEvent, QLoggingCategory, Qt, QThread
from PySide6.QtWidgets import QApplication

from margin_gui.core.errors import InputError
from margin_gui.core.scene import Document
from margin_gui.core.steps import finish
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.page.page_layout import PageFrame, answered
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.render.formats.page_painter import PageContent
from margin_gui.ui.dialogs.exporting.window_picture import window_picture
from margin_gui.ui.pages.drawer import PAGES
from margin_gui.ui.runtime import Runtime
from margin_gui.ui.window import Window


def unseen_window_picture(stage: Stage, export: Export, settings: PanelSettings, page: str | None) -> PageContent:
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
