"""The side panel, and the pages below the canvas. Each page is built when it is first opened."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QStackedWidget, QToolButton, QWidget

from margin_gui.core.i18n import tr, translatable
from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.line.model_panel import ModelPanel
from margin_gui.ui.pages.line.your_line import YourLinePanel
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import column, row
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.style import FONT_SIZE, label_sizes

PAGES = {
    "points": translatable("Points"),
    "maths": translatable("Maths"),
    "plots": translatable("Plots"),
    "training": translatable("Training"),
    "compare": translatable("Compare"),
}
_OPEN_SHARE = 0.44
_BEYOND_CANVAS = 1.3  # the pages' type is smaller than the canvas's, and denser
_LEAST_WINDOW = QSize(1024, 620)  # that holds a page, the canvas and the side panel at their usual size
_UNLIMITED = 16_000
WIDTH = 322


def build_page(name: str, store: Store, trainer: Trainer) -> QWidget:
    """It may have a widget to go `beside_tabs`. Launch does not wait for the pages' code."""
    from margin_gui.ui.pages.compare.compare_page import ComparePanel
    from margin_gui.ui.pages.maths import MathsPanel
    from margin_gui.ui.pages.plots import PlotsPanel
    from margin_gui.ui.pages.points.points_page import PointsPanel
    from margin_gui.ui.pages.training import TrainingPanel

    builders: dict[str, Callable[[], QWidget]] = {
        "points": lambda: PointsPanel(store),
        "maths": lambda: MathsPanel(store),
        "plots": lambda: PlotsPanel(store, trainer),
        "training": lambda: TrainingPanel(store, trainer),
        "compare": lambda: ComparePanel(store),
    }
    return builders[name]()


class Drawer(QWidget):
    """It follows `store.page`, the name of the open page or None."""

    def __init__(self, store: Store, trainer: Trainer) -> None:
        super().__init__()
        self._store, self._trainer = store, trainer
        self.pages: dict[str, QWidget] = {}
        self.tabs: dict[str, QToolButton] = {}
        for name, title in PAGES.items():
            tab = self.tabs[name] = QToolButton()
            tab.setText(tr(title))
            tab.setCheckable(True)
            tab.clicked.connect(lambda checked, name=name: store.open_page(name if checked else None))
        self._beside_tabs: dict[str, QWidget] = {}
        self._strip = row(*self.tabs.values(), None, spacing=2)
        self._strip.setContentsMargins(8, 3, 8, 3)
        self._stack = QStackedWidget()
        self.setLayout(column(self._strip, self._stack, spacing=0))
        self._shown: str | None = ""
        self.zoom = 1.0
        self.open_height = 0  # when not magnified
        store.changed.connect(self.follow_store)

    @property
    def usual_height(self) -> int:
        """When open and not magnified."""
        return self.height() if self._store.page and self._store.magnification == 1 else self.open_height

    def follow_store(self) -> None:
        name, zoom = self._store.page, page_zoom(self._store.magnification, self.window().size())
        if (name, zoom) == (self._shown, self.zoom):
            return
        needs_height = not (self._shown and name) or zoom != self.zoom
        if self._shown and needs_height and self.zoom == 1:
            self.open_height = self.height()
        elif self._shown and zoom == 1 != self.zoom:  # the window has yet to leave the full screen
            self.open_height = self.open_height or round(self.height() / self.zoom)
        self._shown = name
        if zoom != self.zoom:
            self._start_afresh(zoom)
        for each, tab in self.tabs.items():
            tab.setChecked(each == name)
        if name:
            self._stack.setCurrentWidget(self._page(name))
        for each, widget in self._beside_tabs.items():
            widget.setVisible(each == name)
        self._stack.setVisible(name is not None)
        self.setMaximumHeight(16_000 if name else self._strip.sizeHint().height())
        splitter = self.parentWidget()
        if needs_height and isinstance(splitter, QSplitter):
            usual = self.open_height or round(_OPEN_SHARE * splitter.height())
            height = usual if zoom == 1 else round(_OPEN_SHARE * self.window().height())
            height = min(height, self.maximumHeight())
            splitter.setSizes([splitter.height() - height, height])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._store.magnification != 1:  # the window fills the screen a moment after presenting begins
            QTimer.singleShot(0, self, self.follow_store)

    def _start_afresh(self, zoom: float) -> None:
        """Pages hold no lasting state, so they are built anew at each size."""
        self.zoom = zoom
        for page in self.pages.values():
            self._stack.removeWidget(page)
        for widget in (*self.pages.values(), *self._beside_tabs.values()):
            widget.hide()
            widget.deleteLater()
        self.pages, self._beside_tabs = {}, {}
        self.setStyleSheet(type_sizes(zoom))

    def _page(self, name: str) -> QWidget:
        if name not in self.pages:
            page = self.pages[name] = build_page(name, self._store, self._trainer)
            magnify(page, self.zoom)
            if beside := getattr(page, "beside_tabs", None):
                self._beside_tabs[name] = beside
                self._strip.addWidget(beside, 1)
            self._stack.addWidget(page)
        return self.pages[name]


def page_zoom(magnification: float, window: QSize) -> float:
    if magnification == 1:
        return 1.0
    room = min(window.width() / _LEAST_WINDOW.width(), window.height() / _LEAST_WINDOW.height())
    return max(1.0, round(min(_BEYOND_CANVAS * magnification, room), 2))


def type_sizes(zoom: float) -> str:
    """A style sheet."""
    return "" if zoom == 1 else f"QWidget {{ font-size: {round(FONT_SIZE * zoom)}px; }}{label_sizes(zoom)}"


def magnify(page: QWidget, zoom: float) -> None:
    """Scales a new page's set sizes. A widget that draws for itself has a `magnify` method of its own."""
    if zoom == 1:
        return
    widgets = [page, *page.findChildren(QWidget)]
    for widget in widgets:
        least, most = widget.minimumSize(), widget.maximumSize()
        widget.setMaximumSize(
            *(round(side * zoom) if side < _UNLIMITED else side for side in (most.width(), most.height()))
        )
        widget.setMinimumSize(least * zoom)
    for widget in widgets:
        if own := getattr(widget, "magnify", None):
            own(zoom)


class SidePanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.model, self.your_line = ModelPanel(store), YourLinePanel(store)
        self._rule = QFrame()
        self._rule.setProperty("role", "rule")
        self.setLayout(column(self.model, self._rule, self.your_line, None, spacing=7, margins=(14, 10, 14, 6)))

    def refresh(self, stage: Stage) -> None:
        """Controls that mean nothing for a curved boundary are hidden."""
        self._rule.setVisible(stage.model.straight)
        self.your_line.setVisible(stage.model.straight)

    def scrolling(self) -> QScrollArea:
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setProperty("role", "side")
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFixedWidth(WIDTH)
        area.setWidget(self)
        return area
