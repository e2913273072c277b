"""Keeps an answer coming for whatever the scene now asks."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Answer, Question, abandoned, answer
from margin_gui.ui.state.worker import Job, Worker

PATIENCE_MS = 120  # an answer that is behind for longer than this is no longer shown as one
_WORTH_WAITING = 0.006  # seconds


class Solving(QObject):
    changed = Signal()

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.answer: Answer | None = None
        self.outdated = False
        self._worker = worker
        self._question: Question | None = None
        self._computed: Answer | None = None  # the worker's latest, which may not have arrived yet
        self._duration = 0.0
        self._drag_changed_the_problem = False
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._mark_outdated)

    @property
    def is_current(self) -> bool:
        """The one place that checks whether the answer is the scene's."""
        if self.answer is None or self._question is None:
            return False
        return self.answer.fit.points is self._question.points and self.answer.fit.choice == self._question.choices[0]

    def ask(self, question: Question, dragging: bool) -> None:
        """In a drag the running solve may finish: cancelling it would show nothing until the hand stops."""
        before, self._question = self._question, question
        if question == before:
            return
        same_problem = before is not None and (before.points, before.choices) == (question.points, question.choices)
        self._drag_changed_the_problem |= dragging and not same_problem
        job = Job(tr("Solving…"), self._steps(question), self._receive, self._refused, self._abandon)
        self._worker.submit(job, interrupt=not (dragging or same_problem))
        if self.is_current:
            self.outdated = False
        elif not self._patience.isActive():
            self._patience.start()
        wait = _WORTH_WAITING / 2 if same_problem else _WORTH_WAITING  # in a pan, only the edges wait for new curves
        if self._duration < wait:
            self._duration = _WORTH_WAITING
            self._worker.deliver_within(wait)

    def end_drag(self) -> None:
        """A solve that began earlier in the drag is now of no use, unless the drag only moved the view."""
        if self._drag_changed_the_problem:
            self._worker.skip_to_newest()
        self._drag_changed_the_problem = False

    def forget(self) -> None:
        """The next question is about other data altogether, or is to be tried again."""
        self.answer = self._question = None
        self.outdated = False

    def _steps(self, question: Question) -> Steps[Answer]:
        started = time.perf_counter()
        self._computed = yield from answer(question, self._computed)
        self._duration = time.perf_counter() - started
        return self._computed

    def _receive(self, received: Answer) -> None:
        self.answer = received
        self.outdated = not self.is_current and self._duration * 1000 > PATIENCE_MS
        if self.is_current:
            self._patience.stop()
        else:
            self._patience.start()
        self.changed.emit()

    def _refused(self, error: InputError) -> None:
        self._abandon()
        raise error

    def _abandon(self) -> None:
        if self._question:
            self._receive(abandoned(self._question, self.answer))

    def _mark_outdated(self) -> None:
        if not self.is_current:
            self.outdated = True
            self.changed.emit()
