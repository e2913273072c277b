"""The base of every widget that shows the store's state."""

from __future__ import annotations

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from margin_gui.figures.stage import Stage
from margin_gui.ui.store import Store

_REFRESH_INTERVAL_MS = 33


class Panel(QWidget):
    """`refresh` runs after changes, at most thirty times a second, and never while the panel is hidden."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._refreshed = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh_now)
        store.changed.connect(self.schedule_refresh)

    def refresh(self, stage: Stage) -> None:
        raise NotImplementedError

    def schedule_refresh(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            waited = 1000 * (time.monotonic() - self._refreshed)
            self._timer.start(max(0, round(_REFRESH_INTERVAL_MS - waited)))

    def refresh_now(self) -> None:
        self._timer.stop()
        self._refreshed = time.monotonic()
        self.refresh(self.store.stage)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_now()
