"""Files that are being exported in the background. Neither a later export nor closing the window loses one unasked."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMessageBox, QWidget

from margin_gui.core.errors import InputError, list_words
from margin_gui.core.i18n import plural, tr
from margin_gui.core.steps import Steps
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job, Worker
from margin_gui.ui.widgets.prompts import Reply, Role, Then, ask


class Exports:
    def __init__(self, store: Store, parent: QWidget) -> None:
        self._store, self._parent = store, parent
        self._paths: dict[Worker, Path] = {}  # of each worker's latest export
        self._question: QMessageBox | None = None  # open while the window waits to close
        self._when_done: Then = lambda: None

    def start(self, path: Path, title: str, steps: Steps[Any], complete: Callable[[Any], None] | None = None) -> None:
        """`complete` gets the result of `steps`, for work that must be done in the GUI thread."""

        def done(result: Any) -> None:
            try:
                if complete:
                    complete(result)
            except InputError as error:
                self._refuse(error)
                return
            self._store.announce(tr("Exported {file}.", file=path.name))
            if self._question and not self._running():
                self._stay_open()
                self._when_done()

        # Only an export to the same file is replaced: it could end later, and overwrite this one.
        running = self._running()
        workers = (self._store.worker(f"export {number}") for number in count())
        worker = next((each for each in running if running[each] == path), None)
        worker = worker or next(each for each in workers if not each.job)
        self._paths[worker] = path
        worker.submit(Job(title, steps, done, self._refuse, self._stay_open))

    @property
    def jobs(self) -> list[Job]:
        return [worker.job for worker in self._paths if worker.job]

    def ask_to_wait(self, done: Then, given_up: Then) -> None:
        """`done` follows once the exports have ended well. Nothing is stopped yet: the user can still back out."""
        running, self._when_done = self._running(), done
        if not self._question:
            names = list_words([f"“{path.name}”" for path in running.values()])
            self._question = ask(
                self._parent,
                plural(
                    "{files} is still being exported.", "{files} are still being exported.", len(running), files=names
                ),
                tr("Wait, and the window closes by itself. An export that is stopped writes no file."),
                Reply(tr("Keep the window open"), Role.RejectRole),
                Reply(tr("Stop and close"), Role.DestructiveRole, given_up),
            )
            self._question.finished.connect(self._forget_question)

    def _running(self) -> dict[Worker, Path]:
        return {worker: path for worker, path in self._paths.items() if worker.job}

    def _refuse(self, error: InputError) -> None:
        self._stay_open()
        self._store.complain(error)

    def _stay_open(self) -> None:
        if self._question:
            self._question.reject()

    def _forget_question(self) -> None:
        self._question = None
