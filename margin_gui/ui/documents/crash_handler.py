"""What happens when an exception gets past everything: the work is kept, and the user is told once."""

import platform
import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.prompts import Reply, Role, ask

_MOST_REPORTS = 20


class CrashHandler(QObject):
    _happened = Signal(str)

    def __init__(self, window: QWidget, store: Store, keep_work: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._store, self._keep_work = window, store, keep_work
        self._places: set[object] = set()
        self._box: QMessageBox | None = None
        self._details = ""
        # Queued, because the exception may come from another thread, or from the middle of painting.
        self._happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For sys.excepthook. A fault in painting recurs with each frame, so each place is told of only once."""
        frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        place = (kind, *frames[-1:])
        if place not in self._places and len(self._places) < _MOST_REPORTS:
            self._places.add(place)
            sys.__excepthook__(kind, error, trace)
            self._happened.emit("".join(traceback.format_exception(error)))

    def _tell(self, details: str) -> None:
        if self._box is None:
            self._details = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n"
            self._box = ask(
                self._window,
                tr("Something went wrong in Margin."),
                tr("Your work is still here. If Margin now behaves oddly, save and start it again."),
                Reply(tr("Continue"), Role.RejectRole),
                Reply(tr("Copy the details"), Role.AcceptRole, self._copy),
            )
            self._box.finished.connect(self._forget_box)
        self._details += "\n" + details
        self._box.setDetailedText(self._details)
        self._keep_work()
        self._store.commit()  # The message takes the mouse away from any drag.

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._details)
        self._store.announce(tr("The details are on the clipboard."))

    def _forget_box(self) -> None:
        self._box = None
