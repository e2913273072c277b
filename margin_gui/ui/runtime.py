"""Settings of the whole process that keep the window smooth and safe beside its worker threads."""

from __future__ import annotations

import gc
import sys

from PySide6.QtCore import QObject, QTimer
from threadpoolctl import threadpool_limits

_COLLECTION_INTERVAL_MS = 500
_FULL_COLLECTION_EVERY = 20


class Runtime(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # A busy worker would otherwise hold the interpreter for 5 ms at a time, and compete for the cores.
        sys.setswitchinterval(0.0002)
        threadpool_limits(1)
        # A collection in a worker would destroy widgets there, and crash. So the GUI thread does them all.
        gc.disable()
        self._ticks = 0
        timer = QTimer(self, interval=_COLLECTION_INTERVAL_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._ticks += 1
        gc.collect(2 if self._ticks % _FULL_COLLECTION_EVERY == 0 else 1)
