"""Starts Qt, with or without a display."""

import os
import sys

from PySide6.QtWidgets import QApplication

from margin_gui.figures.marks.text import use_font_metrics
from margin_gui.render.text.fonts import measure_text


def start_qt(needs_display: bool) -> QApplication:
    # Only Linux and its kin can lack a display, and the offscreen platform has no fonts on Windows.
    if not needs_display and sys.platform not in ("win32", "darwin") and QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Qt would share each large fill among threads and wait for them, which stalls a frame while the solver has a core.
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"
    application = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(application, QApplication)
    application.setApplicationName("Margin")
    use_font_metrics(measure_text)
    return application
