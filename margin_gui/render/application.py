"""Starts Qt, with or without a display, and switches its language."""

import os
import sys
from functools import lru_cache

from PySide6.QtCore import QCoreApplication, QEvent, QLibraryInfo, QLocale, QTranslator, QUrl, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from margin_gui.core.i18n import use_language
from margin_gui.core.resources import RESOURCES
from margin_gui.figures.marks.text import use_font_metrics
from margin_gui.render.text.fonts import formula_box, measure_text

LANGUAGES = {"en": "English", "zh": "简体中文"}
CONTEXT = "Margin"
_installed: list[QTranslator] = []


class Application(QApplication):
    """Keeps the files that macOS asks it to open, which may come before there is a window."""

    file_requested = Signal()

    def __init__(self) -> None:
        self.requested_files: list[QUrl] = []
        # macOS also asks for the files on the command line, and Qt drops those that it knows of. It gets no flags.
        super().__init__([*sys.argv[:1], *(word for word in sys.argv[1:] if not word.startswith("-"))])

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        self.requested_files.append(event.url())
        self.file_requested.emit()
        return True


def start_qt(needs_display: bool) -> QApplication:
    # Only Linux and its kin can lack a display, and the offscreen platform has no fonts on Windows.
    if not needs_display and sys.platform not in ("win32", "darwin") and QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Qt would share each large fill among threads and wait for them, which stalls a frame while the solver has a core.
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"
    application = QApplication.instance() or Application()
    assert isinstance(application, QApplication)
    application.setApplicationName("Margin")
    use_font_metrics(measure_text, formula_box)
    return application


def system_language() -> str:
    preferred = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in preferred if code in LANGUAGES), "en")


def set_language(code: str) -> None:
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if code == "en":
        use_language(code, str)
        return
    for folder, name in (
        (QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath), "qtbase_zh_CN"),
        (str(RESOURCES / "translations"), "lessons_zh_CN"),
        (str(RESOURCES / "translations"), "margin_zh_CN"),
    ):
        translator = QTranslator()
        translator.load(name, folder)
        QCoreApplication.installTranslator(translator)
        _installed.append(translator)
    use_language(code, lru_cache(maxsize=2048)(lambda text: QCoreApplication.translate(CONTEXT, text)))
