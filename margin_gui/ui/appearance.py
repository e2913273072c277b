"""The changes that reach the whole window: theme, language and presenting."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from margin_gui.core.i18n import tr
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.render.application import set_language
from margin_gui.ui.state.preferences import preferences
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.style import dress, system_theme


class Appearance(QObject):
    changed = Signal()
    presenting_changed = Signal()
    language_changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.presenting = False
        self.shows_controls = True
        self.theme_name = str(preferences().value("theme", "system"))
        self._apply_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def use_theme(self, name: str) -> None:
        self.theme_name = name
        preferences().setValue("theme", name)
        self._apply_theme()

    def use_language(self, code: str) -> None:
        preferences().setValue("language", code)
        set_language(code)
        self._store.commit()
        self.language_changed.emit()

    def present(self, presenting: bool) -> None:
        """Full screen, with everything enlarged, and without the tools and the tabs."""
        if presenting != self.presenting:
            self.presenting = presenting
            self.presenting_changed.emit()
            self.show_controls(not presenting)
            if presenting and not self._store.is_borrowed:
                self._store.announce(tr("C shows the controls, and Escape stops presenting."))

    def show_controls(self, shown: bool) -> None:
        self.shows_controls = shown
        self.changed.emit()

    def _apply_theme(self) -> None:
        theme = SCREEN_THEMES.get(self.theme_name) or system_theme()
        dress(theme)
        self._store.show(theme=theme)
