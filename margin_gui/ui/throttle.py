"""Merges many requests for a redraw into few."""

from __future__ import annotations

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

PANEL_INTERVAL_MS = 33  # the canvas follows every move of the hand, and all else thirty times a second


class Throttle(QTimer):
    """Runs `work` as soon as the event loop is free, but no sooner than `interval_ms` after the last time."""

    def __init__(self, parent: QObject, work: Callable[[], None], interval_ms: int) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._interval_ms = interval_ms
        self._next_turn = 0.0
        self.timeout.connect(work)

    def request(self) -> None:
        if not self.isActive():
            now = 1000 * time.monotonic()
            wait = max(0.0, self._next_turn - now)
            self._next_turn = now + wait + self._interval_ms
            self.start(int(wait))
