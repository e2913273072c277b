"""The column that holds the player while a lesson is played, and the editor while one is written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from margin_gui.ui.appearance import Appearance
from margin_gui.ui.documents.drafting import Drafting
from margin_gui.ui.documents.running_exports import Exports
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer

if TYPE_CHECKING:  # launch does not wait for the lessons' code
    from margin_gui.ui.lessons.editor import Editor
    from margin_gui.ui.lessons.player import Player


class LessonPane(QStackedWidget):
    """Hidden while it has neither."""

    def __init__(
        self, store: Store, trainer: Trainer, drafting: Drafting, exports: Exports, appearance: Appearance
    ) -> None:
        super().__init__()
        self._store, self._trainer, self._appearance = store, trainer, appearance
        self._drafting, self._exports = drafting, exports
        self.player: Player | None = None
        self.editor: Editor | None = None
        self.hide()
        store.changed.connect(self._follow)

    def wanted_height(self, width: int) -> int:
        """Above a page. The editor takes as much as it is given."""
        if self.player and self.currentWidget() is self.player:
            return self.player.wanted_height(width)
        return self.window().height()

    def _follow(self) -> None:
        page = self._page()
        self.setVisible(page is not None)
        if page is not None and page is not self.currentWidget():
            self.addWidget(page)
            self.setCurrentWidget(page)

    def _page(self) -> QWidget | None:
        if playing(self._store):
            from margin_gui.ui.lessons.player import Player

            self.player = self.player or Player(self._store, self._trainer, self._appearance)
            return self.player
        if self._drafting.draft and not (self._store.is_borrowed or self._appearance.presenting):
            from margin_gui.ui.lessons.editor import Editor

            self.editor = self.editor or Editor(self._store, self._trainer, self._drafting, self._exports)
            return self.editor
        return None
