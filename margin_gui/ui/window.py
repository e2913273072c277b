"""The main window: its layout, and the changes of theme, language and presenting that reach all of it."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStatusBar

from margin_gui.core.i18n import language, tr
from margin_gui.core.scene import Document
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.render.language import set_language
from margin_gui.ui.actions.menus import Menus
from margin_gui.ui.canvas.banners import Banners
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.challenge.bar import ChallengeBar
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.lessons.lesson_pane import Desk
from margin_gui.ui.lessons.session import follow_language, playing
from margin_gui.ui.pages.drawer import Drawer
from margin_gui.ui.pages.line.side_panel import SidePanel
from margin_gui.ui.state.preferences import preferences
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column, holder, row
from margin_gui.ui.widgets.icons import application_icon
from margin_gui.ui.widgets.status_bar import StatusPanel
from margin_gui.ui.widgets.style import dress, system_theme

_PRESENTED_HEIGHT = 500  # figure units from the top of the screen to the bottom


class Window(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.store: Store = Store(document, self)
        self.presenting: bool = False
        self.shows_controls: bool = True
        self.theme_name: str = str(preferences().value("theme", "system"))
        self._apply_theme()
        self.setWindowIcon(application_icon())
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        self._build()
        self.documents: Documents = Documents(self)
        self.store.changed.connect(self._follow_store)
        self.store.changed.emit()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @property
    def language(self) -> str:
        return language()

    def use_theme(self, name: str) -> None:
        self.theme_name = name
        preferences().setValue("theme", name)
        self._apply_theme()

    def use_language(self, code: str) -> None:
        """The widgets hold no state of their own, so they are simply made again in the new language."""
        preferences().setValue("language", code)
        set_language(code)
        self.store.commit()
        follow_language(self.store)
        for action in self.menus.actions.values():
            self.removeAction(action)
        self.removeToolBar(self.menus.toolbar)
        self.menus.toolbar.deleteLater()
        self._build(self.drawer.height() if self.store.page else self.drawer.open_height)

    def present(self, presenting: bool) -> None:
        """Full screen, with large type, thick lines and the key numbers on the canvas."""
        if presenting != self.presenting:
            self.presenting, self.shows_controls = presenting, not presenting
            state, full = self.windowState(), Qt.WindowState.WindowFullScreen
            self.setWindowState(state | full if presenting else state & ~full)
            # Else hiding the controls would pass the focus, and Space with it, to whichever button comes next.
            player = self.desk.player if presenting and playing(self.store) else None
            (player.next if player else self.canvas).setFocus()
            self._show_chrome()
            if presenting:
                self.store.announce(tr("C shows the controls, and Escape stops presenting."))

    def show_controls(self, shown: bool) -> None:
        self.shows_controls = shown
        self._show_chrome()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.documents.may_close())
        if event.isAccepted():
            self.store.close()

    def _build(self, drawer_height: int = 0) -> None:
        store = self.store
        self.canvas, self.side, self.drawer = Canvas(store), SidePanel(store), Drawer(store)
        self.drawer.open_height = drawer_height
        self.banners = Banners(self.canvas)
        self.challenge_bar = ChallengeBar(self)
        self.desk = Desk(self, holder(column(self.challenge_bar, self.canvas, spacing=0)))
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(self.desk)
        self._splitter.addWidget(self.drawer)
        self._splitter.setStretchFactor(0, 1)
        self._side_area = self.side.scrolling()
        central = holder(row(self._splitter, self._side_area, spacing=0))
        self._splitter.resize(self.size())
        self.setCentralWidget(central)
        self.menus = Menus(self, central)
        self.setMenuBar(self.menus.menu_bar)
        self.addToolBar(self.menus.toolbar)
        self.status = StatusPanel(store)
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        self.statusBar().addPermanentWidget(self.status, 1)
        self._show_chrome()
        self.canvas.setFocus()

    def _show_chrome(self) -> None:
        for part in (self.menuBar(), self.statusBar()):
            part.setVisible(not self.presenting)
        self.menus.toolbar.setVisible(self.shows_controls or not self.presenting)
        self._side_area.setVisible(self.shows_controls)
        self.store.changed.emit()

    def _follow_store(self) -> None:
        self._show_title()
        self._show_drawer()
        self._scale_canvas()

    def _show_drawer(self) -> None:
        self.drawer.follow_store()
        self.drawer.setVisible(not self.presenting or self.store.page is not None)

    def _scale_canvas(self) -> None:
        """Beside a lesson there is no room for the key numbers, and above the drawer little for large type."""
        height = self.screen().size().height() * (0.75 if self.store.page else 1)
        zoom = max(1.15 if self.store.page else 1.3, height / _PRESENTED_HEIGHT) if self.presenting else 1.0
        key_numbers = self.presenting and not playing(self.store)
        if zoom != self.canvas.zoom:
            self.store.magnification = zoom
            self.canvas.magnify(zoom)
        if key_numbers != self.store.stage.key_numbers:
            self.store.show(key_numbers=key_numbers)

    def _apply_theme(self) -> None:
        theme = SCREEN_THEMES.get(self.theme_name) or system_theme()
        dress(theme)
        self.store.show(theme=theme)

    def _show_title(self) -> None:
        history = self.store.history
        name = history.present.origin.name or tr("Untitled")
        # Qt takes [*] for the place of the unsaved mark, and [*][*] for those characters themselves.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Margin")
        if self.isWindowModified() != (history.is_modified and not self.store.is_borrowed):
            self.setWindowModified(not self.isWindowModified())
