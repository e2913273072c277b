"""Keeps recovery copies up with one kind of the user's own work: the scenes, or the lesson being written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import starmap, zip_longest

from PySide6.QtCore import QObject, QTimer, SignalInstance

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps, finish
from margin_gui.ui.documents.recovery_copy import RecoveryCopy, Unsaved
from margin_gui.ui.state.history import Work
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job

_DELAY_MS = 400
_MOST_POINTS_FOLLOWING_THE_VIEW = 20_000  # a larger scene is not written again for a pan or a zoom


@dataclass
class _Slot:
    copy: RecoveryCopy = field(default_factory=RecoveryCopy)
    holds: Unsaved | None = None


class Recovery(QObject):
    """`unsaved` lists the work with the newest first. Each piece has a copy, which is written only when it changes."""

    def __init__(self, store: Store, worker: str, unsaved: Callable[[], Sequence[Unsaved]]) -> None:
        super().__init__(store)
        self._store, self._worker = store, store.worker(worker)
        self.unsaved = unsaved
        self._slots: list[_Slot] = []  # the oldest work first, so that new work moves nothing
        self._asked: Sequence[Unsaved] | None = ()  # what the copies hold, or will; None after an interruption
        self._failures = 0  # in a row
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._keep_unless_dragging)

    def start(self, changed: SignalInstance) -> None:
        """`changed` tells of changes to the work."""
        changed.connect(self._follow)

    def keep(self) -> None:
        works = self.unsaved()
        if self._asked is None or not all(starmap(_alike, zip_longest(works, self._asked))):
            self._asked = works
            job = Job(tr("Backing up…"), self._write(works), self._kept, self._failed, self._interrupt)
            self._worker.submit(job, interrupt=False)

    def take_over(self, copy: RecoveryCopy, work: Unsaved) -> None:
        """The recovered work's file becomes this window's copy, so there is no moment without one."""
        self._slots.insert(0, _Slot(copy.adopted(), work))
        self._interrupt()
        self.keep()

    def finish(self, unsaved: Sequence[Unsaved]) -> None:
        """After the workers have ended. Work that was neither saved nor given up stays for the next start."""
        self._timer.stop()
        finish(self._write(unsaved))
        for slot in self._slots:
            slot.copy.release()

    def _write(self, works: Sequence[Unsaved]) -> Steps[None]:
        self._slots += [_Slot() for _ in range(len(works) - len(self._slots))]
        return _bring_up_to_date(list(zip_longest(self._slots, reversed(works))))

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
        self._asked = None

    def _kept(self, _: None) -> None:
        self._failures = 0

    def _failed(self, error: InputError) -> None:
        self._interrupt()
        self._failures += 1
        if self._failures == 1:  # on Windows, a virus scanner that reads the old copy blocks its replacement
            self._timer.start()
        elif self._failures == 2:
            self._store.complain(InputError(tr("Your work has no recovery copy, so save it soon. {why}", why=error)))


def _bring_up_to_date(pairs: list[tuple[_Slot, Unsaved | None]]) -> Steps[None]:
    for slot, work in pairs:
        if not _alike(work, slot.holds):
            yield from slot.copy.write(work)
            slot.holds = work


def _alike(a: Unsaved | None, b: Unsaved | None) -> bool:
    if isinstance(a, Work) and isinstance(b, Work) and len(a.document.scene.points) > _MOST_POINTS_FOLLOWING_THE_VIEW:
        return (a.document.scene, a.origin) == (b.document.scene, b.origin)
    return a == b
