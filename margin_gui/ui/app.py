"""Starts the window."""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document, Scene
from margin_gui.render.display import check_qt

if TYPE_CHECKING:
    from margin_gui.files.tables.choices import ImportChoices


def run_window(
    path: Path | None, choices: ImportChoices, adjust: Callable[[Document], Document], language: str | None
) -> int:
    """`adjust` applies the command line's flags to whatever is opened first."""
    check_qt(needs_display=True)
    from margin_gui.render.application import start_qt
    from margin_gui.render.language import LANGUAGES, set_language, system_language
    from margin_gui.ui.documents.crash_handler import CrashHandler
    from margin_gui.ui.runtime import Runtime
    from margin_gui.ui.state.preferences import preferences
    from margin_gui.ui.window import Window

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
    window.documents.start(path, choices, adjust)
    gc.freeze()  # so that later collections have little to look through
    try:
        return application.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.store.close()
        window.remember_layout()
        window.documents.finish()
