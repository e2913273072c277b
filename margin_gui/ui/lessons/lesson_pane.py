"""The canvas, with a column beside it while a lesson is played or written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from margin_gui.ui.lessons import session
from margin_gui.ui.widgets.controls import row

if TYPE_CHECKING:
    from margin_gui.ui.lessons.editor import Editor
    from margin_gui.ui.lessons.player import Player
    from margin_gui.ui.window import Window

_NARROWEST = 300
_LEAST_SHARE, _MOST_SHARE = 0.34, 0.5
_CANVAS_SHAPE = 1.4  # a low canvas gains little from more width than this times its height


class Desk(QWidget):
    def __init__(self, window: Window, canvas: QWidget) -> None:
        super().__init__()
        self._window, self._store = window, window.store
        self.player: Player | None = None
        self.editor: Editor | None = None
        self.column = QWidget()
        self._pages = QStackedLayout(self.column)
        self.setLayout(row(self.column, canvas, spacing=0))
        self.setMinimumSize(2 * _NARROWEST + 40, 200)  # or the column's present width would keep the window wide
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._store.changed.connect(self._follow_store)
        self._follow_store()

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.width() - _CANVAS_SHAPE * self.height()
        least = max(_NARROWEST, _LEAST_SHARE * self.width())
        self.column.setFixedWidth(round(min(max(spare, least), _MOST_SHARE * self.width())))

    def _follow_store(self) -> None:
        page = self._page()
        self.column.setVisible(page is not None)
        if page is not None and page is not self._pages.currentWidget():
            self._pages.addWidget(page)
            self._pages.setCurrentWidget(page)

    def _page(self) -> QWidget | None:
        store = self._store
        if session.playing(store):
            from margin_gui.ui.lessons.player import Player

            self.player = self.player or Player(self._window)
            return self.player
        if store.panel_settings.get("draft") and not (store.is_borrowed or self._window.presenting):
            from margin_gui.ui.lessons.editor import Editor

            self.editor = self.editor or Editor(self._window)
            return self.editor
        return None
