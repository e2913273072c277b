"""The base of every widget that shows the store's state."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from margin_gui.figures.stage import Stage
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.throttle import PANEL_INTERVAL_MS, Throttle


class Panel(QWidget):
    """`refresh` runs after changes, at most thirty times a second, and never while the panel is hidden."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._refreshes = Throttle(self, self._refresh_if_visible, PANEL_INTERVAL_MS)
        store.changed.connect(self.schedule_refresh)
        store.swapped.connect(self._refresh_if_visible)

    def refresh(self, stage: Stage) -> None:
        raise NotImplementedError

    def schedule_refresh(self) -> None:
        if self.isVisible():
            self._refreshes.request()

    def refresh_now(self) -> None:
        self._refreshes.stop()
        self.refresh(self.store.stage)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_now()

    def _refresh_if_visible(self) -> None:
        """The panel may have been hidden since the request, and a refresh can start work."""
        if self.isVisible():
            self.refresh_now()
