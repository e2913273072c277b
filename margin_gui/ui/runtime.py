"""Settings of the whole process that keep the window smooth, small and safe beside its worker threads."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QPixmapCache
from threadpoolctl import threadpool_limits

_COLLECTION_INTERVAL_MS = 500
_FULL_COLLECTION_EVERY = 20
_PIXMAP_CACHE_KB = 1024  # it holds only icons and parts of controls, and never learns that one is out of use
_C_LIBRARY = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


class Runtime(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # A busy worker would otherwise hold the interpreter for 5 ms at a time, and compete for the cores.
        sys.setswitchinterval(0.0002)
        threadpool_limits(1)
        QPixmapCache.setCacheLimit(_PIXMAP_CACHE_KB)
        if configure := getattr(_C_LIBRARY, "mallopt", None):
            configure(_M_ARENA_MAX, 1)  # glibc would give each thread a heap of its own, whose end is never trimmed
        # A collection in a worker would destroy widgets there, and crash. So the GUI thread does them all.
        gc.disable()
        self._ticks = 0
        timer = QTimer(self, interval=_COLLECTION_INTERVAL_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        """A full collection takes longer than a frame has to spare, so it waits until no mouse button is down."""
        self._ticks += 1
        if self._ticks < _FULL_COLLECTION_EVERY or QGuiApplication.mouseButtons():
            gc.collect(1)
        else:
            self._ticks = 0
            release_memory()


def release_memory() -> None:
    gc.collect()
    # By itself glibc frees only the end of its heap, and a long session would grow past 300 MB.
    if trim := getattr(_C_LIBRARY, "malloc_trim", None):
        trim(0)
