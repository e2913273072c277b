"""A progress bar that shows only for long work."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from margin_gui.core.i18n import tr
from margin_gui.ui.state.worker import Job

_INTERVAL_MS = 100


class JobProgress(QProgressBar):
    """A job sends no word of its progress, so while one runs this calls `look_again`, which is to `show_job`."""

    def __init__(self, look_again: Callable[[], None], width: int = 140) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(tr("Progress"))
        self.setFixedWidth(width)
        self.hide()
        self._ticking = QTimer(self, singleShot=True, interval=_INTERVAL_MS)
        self._ticking.timeout.connect(look_again)

    def show_job(self, job: Job | None) -> None:
        self.setVisible(job is not None and job.is_long)
        if job:
            self.setMaximum(0 if job.progress is None else 100)
            self.setValue(round(100 * (job.progress or 0)))
            self._ticking.start()
