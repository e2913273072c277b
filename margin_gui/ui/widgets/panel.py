"""The base of every widget that shows the store's state, and the timer that limits its redraws."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from margin_gui.figures.stage import Stage
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.magnifier import magnify

PANEL_INTERVAL_MS = 30  # the canvas follows every mouse move, and all else every second one
_CANVAS_LEAD_MS = 2
NEXT_MOVE_MS = 20  # a mouse that is still moving reports again within this


class Throttle(QTimer):
    """Runs `work` soon after a request, but no sooner than `interval_ms` after the last time.

    With an interval, the work keeps out of the canvas's way: it takes the pause just after a move has been painted.
    """

    def __init__(self, parent: QObject, work: Callable[[], None], interval_ms: int) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._interval_ms = interval_ms
        self._next_turn = 0.0
        self._is_imminent = False
        self.timeout.connect(self._begin_interval)
        self.timeout.connect(work)

    def request(self) -> None:
        wait = self._next_turn - 1000 * time.monotonic()
        if not self.isActive() or (wait <= 0 and not self._is_imminent):
            self._is_imminent = wait <= 0
            self.start(min(self._interval_ms, _CANVAS_LEAD_MS) if self._is_imminent else int(wait) + NEXT_MOVE_MS)

    def _begin_interval(self) -> None:
        self._next_turn = 1000 * time.monotonic() + self._interval_ms - _CANVAS_LEAD_MS


class Panel(QWidget):
    """`refresh` runs after changes, at most thirty times a second, and never while the panel is hidden."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._refreshes = Throttle(self, self.refresh_if_visible, PANEL_INTERVAL_MS)
        store.changed.connect(self.schedule_refresh)
        store.stage_replaced.connect(self.refresh_if_visible)

    def refresh(self, stage: Stage) -> None:
        raise NotImplementedError

    def schedule_refresh(self) -> None:
        if self.isVisible():
            self._refreshes.request()

    def refresh_now(self) -> None:
        self._refreshes.stop()
        self.refresh(self.store.stage)
        if self.store.magnification != 1:  # the refresh may have made widgets
            magnify(self, self.store.magnification)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_now()

    def refresh_if_visible(self) -> None:
        """The panel may have been hidden since the request, and a refresh can start work."""
        if self.isVisible():
            self.refresh_now()
