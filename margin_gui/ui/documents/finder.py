"""Opens the files that macOS hands over: from Finder, or dropped on the icon in the Dock."""

from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtWidgets import QApplication

from margin_gui.render.application import Application
from margin_gui.ui.documents.loading import Loading

_GATHERING_MS = 100  # files that are opened together arrive one by one


class FinderFiles(QObject):
    """They are taken as a drop on the window is, once any dialog has been answered."""

    def __init__(self, application: Application, loading: Loading) -> None:
        super().__init__(application)
        self._files, self._loading = application.requested_files, loading
        self._timer = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._timer.timeout.connect(self._open)
        application.file_requested.connect(self._timer.start)
        if self._files:
            self._timer.start()

    def _open(self) -> None:
        if QApplication.activeModalWidget():
            self._timer.start()
            return
        content = QMimeData()
        content.setUrls(self._files)
        self._files.clear()
        self._loading.take(content)
