"""A thread that runs one generator of steps at a time, and holds at most one more.

It ends when it has had nothing to do for a while, and starts again with the next job: Qt opens every font anew for each
thread that sets text, and keeps them and their glyphs until that thread ends.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from margin_gui.core.errors import InputError
from margin_gui.core.steps import Steps

_LONG_WORK = 0.3  # seconds, after which a job gets a progress bar and a Stop button
_LINGER = 2.0  # seconds


@dataclass(eq=False)
class Job:
    """The callbacks run in the GUI thread, and never once the job is cancelled."""

    title: str  # for the status bar, such as "Solving…"
    steps: Steps[Any]
    done: Callable[[Any], object]
    refused: Callable[[InputError], None]
    stopped: Callable[[], None] = lambda: None  # by the user, with the Stop button
    progress: float | None = None
    cancelled: bool = False
    submitted: float = field(default_factory=time.monotonic)

    @property
    def is_long(self) -> bool:
        return time.monotonic() - self.submitted > _LONG_WORK


class Worker(QThread):
    activity_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._condition = threading.Condition()
        self._pending: Job | None = None
        self._running: Job | None = None
        self._outcomes: deque[tuple[Job, Any]] = deque()
        self._undelivered: list[Job] = []  # known to the GUI thread alone
        self._closing = False
        self._takes_jobs = False  # unlike `isRunning`, false as soon as the thread has decided to end
        self._ended.connect(self._deliver)

    @property
    def job(self) -> Job | None:
        """The oldest job whose result is still awaited."""
        return self._undelivered[0] if self._undelivered else None

    def submit(self, job: Job, interrupt: bool = True) -> None:
        """Replaces the waiting job. Without `interrupt`, the running one may finish first and is delivered."""
        with self._condition:
            if self._closing:
                return
            self._drop([old for old in self._undelivered if interrupt or old is self._pending])
            self._pending = job
            self._undelivered.append(job)
            self._condition.notify_all()
            had_ended, self._takes_jobs = not self._takes_jobs, True
        if had_ended:
            self.wait()
            self.start()
        self.activity_changed.emit()

    def skip_to_newest(self) -> None:
        self._drop(self._undelivered[:-1])

    def cancel(self) -> None:
        self._drop(self._undelivered[:])
        self.activity_changed.emit()

    def stop(self) -> None:
        """The user's cancel, which the newest job is told of."""
        newest = self._undelivered[-1:]
        self.cancel()
        for job in newest:
            job.stopped()

    def deliver_within(self, seconds: float) -> None:
        """Waits a moment for the work to end, so that its result can be part of the same frame."""
        with self._condition:
            self._condition.wait_for(lambda: not (self._pending or self._running), seconds)
        self._deliver()

    def close(self) -> None:
        """Quitting with a running QThread aborts the program."""
        self.cancel()
        with self._condition:
            self._closing = True
            self._condition.notify_all()
        self.wait()

    def run(self) -> None:
        while job := self._next_job():
            outcome = self._advance(job)
            with self._condition:
                self._running = None
                self._outcomes.append((job, outcome))
                self._condition.notify_all()
            del job, outcome  # an idle thread should keep no result alive
            self._ended.emit()

    def _next_job(self) -> Job | None:
        with self._condition:
            self._condition.wait_for(lambda: self._pending or self._closing, _LINGER)
            self._running, self._pending = self._pending, None
            self._takes_jobs = self._running is not None
            return None if self._closing else self._running

    @staticmethod
    def _advance(job: Job) -> Any:
        try:
            while not job.cancelled:
                job.progress = next(job.steps)
            job.steps.close()
        except StopIteration as end:
            return end.value
        except Exception as error:
            return error
        return None

    def _drop(self, jobs: list[Job]) -> None:
        for job in jobs:
            job.cancelled = True
            self._undelivered.remove(job)

    def _deliver(self) -> None:
        while self._outcomes:
            job, outcome = self._outcomes.popleft()
            if job.cancelled:
                continue
            self._undelivered.remove(job)
            self.activity_changed.emit()
            if isinstance(outcome, InputError):
                job.refused(outcome)
            elif isinstance(outcome, Exception):
                job.stopped()
                raise outcome
            else:
                job.done(outcome)
