"""The main window. It makes the parts, hands each what it needs, and lays them out."""

from dataclasses import asdict

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QSplitter, QStatusBar, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document
from margin_gui.ui.actions.edit import data_menu, edit_menu
from margin_gui.ui.actions.file import file_menu
from margin_gui.ui.actions.help import help_menu
from margin_gui.ui.actions.lessons import lessons_menu
from margin_gui.ui.actions.menus import Menu, Menus
from margin_gui.ui.actions.view import view_menu
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.banners import Banners
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.challenge.bar import ChallengeBar
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.lessons.lesson_pane import LessonPane
from margin_gui.ui.pages.drawer import Drawer, SidePanel
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import preferences, recalled, recalled_tools, remember_tools
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import column, holder, row
from margin_gui.ui.widgets.icons import application_icon
from margin_gui.ui.widgets.status_bar import StatusPanel

_PRESENTED_HEIGHT = 500  # figure units from the top of the screen to the bottom
_ROOM_FOR_A_FRAME = 60  # pixels; its real height is unknown until the window shows
_NARROWEST_LESSON = 300
_LEAST_SHARE, _MOST_SHARE = 0.34, 0.5  # of the width, for a lesson
_CANVAS_SHAPE = 1.4  # a low canvas gains little from more width than this times its height


class _CanvasRow(QWidget):
    """The canvas, and on its left the lesson if there is one."""

    def __init__(self, lesson: QWidget, canvas: QWidget) -> None:
        super().__init__()
        self._lesson = lesson
        self.setLayout(row(lesson, canvas, spacing=0))
        self.setMinimumSize(2 * _NARROWEST_LESSON + 40, 200)  # or the lesson's present width would keep the window wide
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.width() - _CANVAS_SHAPE * self.height()
        least = max(_NARROWEST_LESSON, _LEAST_SHARE * self.width())
        self._lesson.setFixedWidth(round(min(max(spare, least), _MOST_SHARE * self.width())))


class Window(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.store = Store(document, self)
        self.trainer = Trainer(self.store)
        self.appearance = Appearance(self.store)
        self.documents = Documents(self.store, self, self.trainer)
        self.setWindowIcon(application_icon())
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        self._build()
        self.store.changed.connect(self._follow_store)
        self.appearance.changed.connect(self._show_chrome)
        self.appearance.presenting_changed.connect(self._present)
        self.appearance.language_changed.connect(self._rebuild)

    def remember_layout(self) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        preferences().setValue("drawer", self.drawer.usual_height)
        remember_tools(self.store.tools)

    def restore_layout(self) -> None:
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        elif self.screen().availableSize().height() < self.height() + _ROOM_FOR_A_FRAME:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.drawer.open_height = max(0, recalled("drawer", 0))
        self.store.set_tools(**asdict(recalled_tools()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.documents.may_close())
        if event.isAccepted():
            self.store.close()

    def _build(self, drawer_height: int = 0) -> None:
        store, trainer, documents = self.store, self.trainer, self.documents
        self.canvas, self.side, self.drawer = Canvas(store), SidePanel(store), Drawer(store, trainer)
        self.drawer.open_height = drawer_height
        self.banners = Banners(self.canvas)
        self.challenge_bar = ChallengeBar(store, self.canvas)
        self.lesson_pane = LessonPane(store, trainer, documents.drafting, documents.exports, self.appearance)
        central = self._lay_out()
        self.setCentralWidget(central)
        self.menus = Menus(store, self._menu_tables(), self, central)
        documents.drafting.changed.connect(self.menus.refresh)
        self.appearance.changed.connect(self.menus.refresh)
        self.setMenuBar(self.menus.menu_bar)
        self.addToolBar(self.menus.toolbar)
        self.status = StatusPanel(store)
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        self.statusBar().addPermanentWidget(self.status, 1)
        self._show_chrome()
        store.show()
        self.canvas.setFocus()

    def _lay_out(self) -> QWidget:
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(_CanvasRow(self.lesson_pane, holder(column(self.challenge_bar, self.canvas, spacing=0))))
        splitter.addWidget(self.drawer)
        splitter.setStretchFactor(0, 1)
        self._side_area = self.side.scrolling()
        central = holder(row(splitter, self._side_area, spacing=0))
        splitter.resize(self.size())
        return central

    def _menu_tables(self) -> list[Menu]:
        store, documents = self.store, self.documents
        return [
            file_menu(store, documents, self),
            edit_menu(store, documents.loading, self.canvas, self.appearance),
            data_menu(store, self),
            view_menu(store, self.canvas, self.appearance),
            lessons_menu(store, self.trainer, documents, self),
            help_menu(self),
        ]

    def _rebuild(self) -> None:
        """The widgets hold no state of their own, so they are simply made again in the new language."""
        if run := playing(self.store):
            run.follow_language()
        for action in self.menus.actions.values():
            self.removeAction(action)
        self.removeToolBar(self.menus.toolbar)
        self.menus.toolbar.deleteLater()
        self._build(self.drawer.usual_height)

    def _present(self) -> None:
        presenting, state, full = self.appearance.presenting, self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if presenting else state & ~full)
        # Else hiding the controls would pass the focus, and Space with it, to whichever button comes next.
        player = self.lesson_pane.player if presenting and playing(self.store) else None
        (player.next if player else self.canvas).setFocus()

    def _show_chrome(self) -> None:
        presenting, shows_controls = self.appearance.presenting, self.appearance.shows_controls
        for part in (self.menuBar(), self.statusBar()):
            part.setVisible(not presenting)
        self.menus.toolbar.setVisible(shows_controls or not presenting)
        self._side_area.setVisible(shows_controls)
        self._follow_store()

    def _follow_store(self) -> None:
        self._show_title()
        self._scale_canvas()
        self.drawer.follow_store()
        self.drawer.setVisible(not self.appearance.presenting or self.store.page is not None)

    def _scale_canvas(self) -> None:
        """Beside a lesson there is no room for the key numbers, and above the drawer little for large type."""
        height = self.screen().size().height() * (0.75 if self.store.page else 1)
        zoom = max(1.15 if self.store.page else 1.3, height / _PRESENTED_HEIGHT) if self.appearance.presenting else 1.0
        key_numbers = self.appearance.presenting and not playing(self.store)
        if zoom != self.canvas.zoom:
            self.store.magnification = zoom
            self.canvas.magnify(zoom)
        if key_numbers != self.store.stage.key_numbers:
            self.store.show(key_numbers=key_numbers)

    def _show_title(self) -> None:
        history = self.store.history
        name = history.present.origin.name or tr("Untitled")
        # Qt takes [*] for the place of the unsaved mark, and [*][*] for those characters themselves.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Margin")
        if self.isWindowModified() != (history.is_modified and not self.store.is_borrowed):
            self.setWindowModified(not self.isWindowModified())
