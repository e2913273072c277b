"""Keeps a recovery copy up with one piece of the user's own work: the scene, or the lesson being written."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from margin_gui.core.errors import InputError
from margin_gui.core.steps import finish
from margin_gui.core.words import tr
from margin_gui.ui.history import Work
from margin_gui.ui.recovery_copy import RecoveryCopy, Unsaved
from margin_gui.ui.store import Store
from margin_gui.ui.worker import Job

_DELAY_MS = 400
_MOST_POINTS_FOLLOWING_THE_VIEW = 20_000  # a larger scene is not written again for a pan or a zoom


class Recovery(QObject):
    def __init__(self, store: Store, worker: str, unsaved: Callable[[], Unsaved | None]) -> None:
        super().__init__(store)
        self._store, self._worker = store, store.worker(worker)
        self.unsaved = unsaved
        self._copy = RecoveryCopy()
        self._asked: Unsaved | None = None  # what the copy holds, or will once the worker is done
        self._is_interrupted = False
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._keep_unless_dragging)

    def start(self) -> None:
        self._store.changed.connect(self._follow)

    def keep(self) -> None:
        work = self.unsaved()
        if self._is_interrupted or not _alike(work, self._asked):
            self._asked, self._is_interrupted = work, False
            job = Job(tr("Backing up…"), self._copy.write(work), self._kept, self._warn, self._interrupt)
            self._worker.submit(job, interrupt=False)

    def take_over(self, copy: RecoveryCopy, work: Unsaved) -> None:
        """The recovered work's file becomes this window's copy, so there is no moment without one."""
        old, self._copy, self._asked = self._copy, copy, work
        self._worker.submit(Job(tr("Backing up…"), old.write(None), self._kept, self._warn))

    def finish(self, unsaved: Unsaved | None) -> None:
        """After the workers have ended. Work that was neither saved nor given up stays for the next start."""
        self._timer.stop()
        finish(self._copy.write(unsaved))
        self._copy.release()

    def _follow(self) -> None:
        if not self._store.is_dragging:
            if not self._timer.isActive():
                self._timer.start()
        elif self._worker.job:
            self._worker.cancel()
            self._interrupt()

    def _keep_unless_dragging(self) -> None:
        if not self._store.is_dragging:
            self.keep()

    def _interrupt(self) -> None:
        self._is_interrupted = True

    def _kept(self, _: None) -> None:
        self._has_warned = False

    def _warn(self, error: InputError) -> None:
        self._interrupt()
        if not self._has_warned:
            self._has_warned = True
            self._store.complain(InputError(tr("Your work has no recovery copy, so save it soon. {why}", why=error)))


def _alike(a: Unsaved | None, b: Unsaved | None) -> bool:
    if isinstance(a, Work) and isinstance(b, Work) and len(a.document.scene.points) > _MOST_POINTS_FOLLOWING_THE_VIEW:
        return (a.document.scene, a.origin) == (b.document.scene, b.origin)
    return a == b
