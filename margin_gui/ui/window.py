"""The main window. It makes the parts, hands each what it needs, and lays them out."""

from dataclasses import asdict

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QMainWindow, QStatusBar, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document
from margin_gui.ui.actions.classes import add_button_menus
from margin_gui.ui.actions.clicker import Clicker
from margin_gui.ui.actions.edit import data_menu, edit_menu
from margin_gui.ui.actions.file import file_menu
from margin_gui.ui.actions.help import help_menu
from margin_gui.ui.actions.lessons import lessons_menu
from margin_gui.ui.actions.menus import Menu, Menus
from margin_gui.ui.actions.view import view_menu
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.banners import Banners
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.challenge.bar import ChallengeBar
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.lessons.lesson_pane import LessonPane
from margin_gui.ui.pages.side_column import SideColumn
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import preferences, recalled_tools, remember_tools
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import holder, restyle, row, screen_room
from margin_gui.ui.widgets.icons import application_icon
from margin_gui.ui.widgets.magnifier import magnify
from margin_gui.ui.widgets.status_bar import StatusPanel
from margin_gui.ui.widgets.style import magnified_sheet

_PRESENTED_SIZE = QSize(800, 600)  # a presented window is laid out as one at least this large, and then enlarged
_PICTURE_BEYOND_CONTROLS = 1.2  # the large picture is enlarged this much more
_PICTURE_WINDOW_WIDTH = 755  # pixels for each unit of its zoom, or on a 4:3 screen the axes would crowd the plane
_CANVAS_UNDER_A_LESSON = 0.8  # of its usual zoom, or its legend and axes would leave the plane no room
_FULL_SCREEN = Qt.WindowState.WindowFullScreen


class Window(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.store = Store(document, self)
        self.trainer = Trainer(self.store)
        self.appearance = Appearance(self.store)
        self.documents = Documents(self.store, self, self.trainer)
        self.clicker = Clicker(self, self.store, self.trainer)
        self.setWindowIcon(application_icon())
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        self._room = self.size()  # what the parts are arranged for
        for owner in (self.appearance, self.documents.drafting):  # they decide the layout too
            owner.changed.connect(self.store.notify)
        self._build()
        self.appearance.changed.connect(self._show_chrome)
        self.appearance.presenting_changed.connect(self._present)
        self.appearance.language_changed.connect(self._rebuild)

    def remember_layout(self) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        remember_tools(self.store.tools)

    def restore_layout(self) -> None:
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
            self.setWindowState(self.windowState() & ~_FULL_SCREEN)
        elif screen_room(self).height() < self.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.store.set_tools(**asdict(recalled_tools()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.documents.may_close())
        if event.isAccepted():
            self.store.close()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if isinstance(event, QWindowStateChangeEvent) and event.oldState() & _FULL_SCREEN and not self.isFullScreen():
            self.appearance.present(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The canvas is resized before this. Using the new size then would resize it again, which Qt would ignore."""
        self._room = self.size()
        self._arrange()
        self.clicker.blank.resize(self.size())

    def _build(self) -> None:
        store, trainer, documents = self.store, self.trainer, self.documents
        self._magnified: tuple[object, ...] = ()
        self.canvas = Canvas(store)
        self.banners = Banners(self.canvas)
        self.challenge_bar = ChallengeBar(store, self.canvas)
        self.lesson_pane = LessonPane(store, trainer, documents.drafting, documents.exports, self.appearance)
        self.side = SideColumn(store, trainer, self.appearance, self.lesson_pane, self.challenge_bar)
        self.picture: FigureView = self.canvas  # the large one: the canvas, or a plot in its place
        central = self._regions = holder(row(self.canvas, self.side, spacing=0, stretch=self.canvas))
        central.setMinimumSize(640, 320)  # or the column's present width would keep the window wide
        self.setCentralWidget(central)
        self.menus = Menus(store, self._menu_tables(), self, central)
        add_button_menus(store, self.menus)
        self.side.classes.weights_wanted.connect(self.menus.actions["class-weights"].trigger)
        documents.drafting.changed.connect(self.menus.refresh)
        self.appearance.changed.connect(self.menus.refresh)
        self.setMenuBar(self.menus.menu_bar)
        self.addToolBar(self.menus.toolbar)
        self.status = StatusPanel(store)
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        self.statusBar().addPermanentWidget(self.status, 1)
        # After the lesson pane has connected, since the column follows what that shows.
        store.changed.connect(self._follow_store)
        self._show_chrome()
        store.show()
        self.canvas.setFocus()

    def _menu_tables(self) -> list[Menu]:
        store, documents = self.store, self.documents
        return [
            file_menu(store, documents, self),
            edit_menu(store, documents.loading, self.canvas, self.appearance),
            data_menu(store, self),
            view_menu(store, self.canvas, self.side, self.appearance),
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
        self.store.changed.disconnect(self._follow_store)
        self._build()

    def _present(self) -> None:
        presenting, state = self.appearance.presenting, self.windowState()
        self.setWindowState(state | _FULL_SCREEN if presenting else state & ~_FULL_SCREEN)
        self.clicker.switch(presenting)
        # Else hiding the controls would pass the focus, and Space with it, to whichever button comes next.
        player = self.lesson_pane.player if presenting and playing(self.store) else None
        (player.next if player else self.canvas).setFocus()

    def _show_chrome(self) -> None:
        presenting, shows_controls = self.appearance.presenting, self.appearance.shows_controls
        for part in (self.menuBar(), self.statusBar()):
            part.setVisible(not presenting)
        self.menus.toolbar.setVisible(shows_controls or not presenting)

    def _follow_store(self) -> None:
        self._show_title()
        self._arrange()
        if self.store.stage.key_numbers != self.side.isHidden():
            self.store.show(key_numbers=self.side.isHidden())

    def _arrange(self) -> None:
        self.side.follow_store()
        self._magnify()
        self._place_pictures()
        if (width := self.side.width_in(self._room.width())) != self.side.maximumWidth():
            is_widening = self.isVisible() and width > self.side.width()
            view = self.store.view_as_seen
            self.side.setFixedWidth(width)
            if is_widening:
                self.store.show(view=view)  # or points at the sides of the canvas would go out of sight

    def _magnify(self) -> None:
        scale = min(self._room.width() / _PRESENTED_SIZE.width(), self._room.height() / _PRESENTED_SIZE.height())
        zoom = max(1.0, round(scale, 2)) if self.appearance.presenting else 1.0
        theme = self.store.stage.theme
        if self._magnified == (zoom, theme):
            return
        self._magnified, self.store.magnification = (zoom, theme), zoom
        for part in (self._regions, self.menus.toolbar):
            restyle(part, magnified_sheet(theme, zoom))
        for part in (self.canvas, self.picture, self.side, self.menus.toolbar):
            magnify(part, zoom)

    def _place_pictures(self) -> None:
        """The open plot and the canvas may change places."""
        store, page = self.store, self.side.pages.get("plots")
        plot: FigureView | None = getattr(page, "view", None)
        large = plot if plot and store.is_swapped else self.canvas
        if large is not self.picture:
            small, self.picture = self.picture, large
            _exchange(small, large)
        for view in filter(None, (self.canvas, plot)):
            if view.zoom != (zoom := self._zoom_of(view)):
                view.magnify(zoom)

    def _zoom_of(self, view: FigureView) -> float:
        zoom = self.store.magnification
        if view is self.picture:
            enlarged = min(zoom * _PICTURE_BEYOND_CONTROLS, round(self._room.width() / _PICTURE_WINDOW_WIDTH, 2))
            return max(zoom, enlarged) if self.appearance.presenting else zoom
        return zoom * _CANVAS_UNDER_A_LESSON if view is self.canvas and not self.lesson_pane.isHidden() else zoom

    def _show_title(self) -> None:
        history = self.store.history
        name = history.present.origin.name or tr("Untitled")
        # Qt takes [*] for the place of the unsaved mark, and [*][*] for those characters themselves.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Margin")
        if self.isWindowModified() != (history.is_modified and not self.store.is_borrowed):
            self.setWindowModified(not self.isWindowModified())


def _exchange(first: QWidget, second: QWidget) -> None:
    """Each takes the other's place in its layout."""
    focused, spare = first.window().focusWidget(), QWidget()
    for old, new in ((first, spare), (second, first), (spare, second)):
        parent = old.parentWidget()
        layout = parent.layout() if parent else None
        assert layout
        layout.replaceWidget(old, new)
    spare.deleteLater()
    first.show()
    second.show()
    if focused in (first, second):
        focused.setFocus()
