"""The column beside the canvas: a lesson or a challenge if one is on, the model, the tabs and one page."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QStackedWidget, QToolButton, QWidget

from margin_gui.core.i18n import tr, translatable
from margin_gui.figures.stage import Stage
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.pages.line.many_classes import ClassSummary
from margin_gui.ui.pages.line.model_panel import ModelPanel
from margin_gui.ui.pages.line.your_line import YourLinePanel
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import LINE_PAGE, Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import column, holder, row, rule, scroll_area
from margin_gui.ui.widgets.magnifier import magnify

PAGES = {
    LINE_PAGE: translatable("Line"),
    "points": translatable("Points"),
    "maths": translatable("Maths"),
    "plots": translatable("Plots"),
    "training": translatable("Training"),
    "compare": translatable("Compare"),
}
_NARROW, _WIDE = 336, 520  # pixels at a zoom of 1
_LEAST_SHARE, _MOST_SHARE = 0.34, 0.44  # of the window's width, for a wide column
_USUAL_LESSON_SHARE, _MOST_LESSON_SHARE = 0.5, 0.66  # of the column's height, above a page
Policy = QSizePolicy.Policy


def build_page(name: str, store: Store, trainer: Trainer) -> QWidget:
    """Launch does not wait for the pages' code."""
    from margin_gui.ui.pages.compare.pins import PinsPage
    from margin_gui.ui.pages.maths import MathsPanel
    from margin_gui.ui.pages.plots import PlotsPanel
    from margin_gui.ui.pages.points.points_page import PointsPanel
    from margin_gui.ui.pages.training import TrainingPanel

    builders: dict[str, Callable[[], QWidget]] = {
        "points": lambda: PointsPanel(store),
        "maths": lambda: MathsPanel(store),
        "plots": lambda: PlotsPanel(store, trainer),
        "training": lambda: TrainingPanel(store, trainer),
        "compare": lambda: PinsPage(store),
    }
    return builders[name]()


def _first_plot(stage: Stage) -> str:
    from margin_gui.explain.catalogue import EXPLANATIONS

    is_of_many = stage.model.uses_labels and stage.two_class is None
    return "confusion" if is_of_many else EXPLANATIONS[stage.model.name].first_plot


class SideColumn(QFrame):
    """It follows `store.page`, and builds each page when it is first opened."""

    def __init__(
        self, store: Store, trainer: Trainer, appearance: Appearance, lesson: QWidget, challenge: QWidget
    ) -> None:
        super().__init__()
        self._store, self._trainer, self._appearance, self._lesson = store, trainer, appearance, lesson
        self.setProperty("role", "side")
        self.model, self.your_line = ModelPanel(store), YourLinePanel(store)
        self.tabs = {name: self._tab(name) for name in PAGES}
        self._strip = holder(column(row(*self.tabs.values(), spacing=0, margins=(8, 0, 8, 0)), rule(), spacing=0))

        self._yours = holder(column(rule(), self.your_line, spacing=8))
        self.classes = ClassSummary(store)
        below_model = column(self.model.details, self.classes, self._yours, spacing=8, margins=(14, 8, 14, 6))
        self._line_page = column(below_model, None, spacing=0)
        self._areas: dict[str, QScrollArea] = {LINE_PAGE: scroll_area(self._line_page)}
        self._areas[LINE_PAGE].setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages: dict[str, QWidget] = {LINE_PAGE: self._areas[LINE_PAGE]}
        self._stack = QStackedWidget()
        self._stack.addWidget(self._areas[LINE_PAGE])

        for part in (lesson, self._stack):  # the column shares out its height, whatever these would like
            part.setSizePolicy(Policy.Ignored, Policy.Ignored)
        self._head = column(challenge, self.model, spacing=0)
        self._under_lesson = rule()
        self._parts = column(lesson, self._under_lesson, self._head, self._strip, self._stack, spacing=0)
        self.setLayout(self._parts)
        self._shown: tuple[object, ...] = ()

    @property
    def open_page(self) -> str | None:
        """A lesson's step shows the Line page only when it is asked for."""
        presents_controls = self._appearance.presenting and self._appearance.shows_controls
        return self._store.page or (None if playing(self._store) and not presents_controls else LINE_PAGE)

    def width_in(self, window_width: int) -> int:
        """Narrow on the first screen, and wider for a page or a lesson."""
        zoom = self._store.magnification
        narrow = max(_NARROW * zoom, self._strip.sizeHint().width())
        if self.open_page == LINE_PAGE and self._lesson.isHidden():
            return round(narrow)
        return round(max(narrow, min(_WIDE * zoom, _MOST_SHARE * window_width), _LEAST_SHARE * window_width))

    def turn_to(self, name: str) -> None:
        """Asking for the open page closes it."""
        store, is_opened = self._store, name != self.open_page
        if is_opened and name == "plots" and store.panel.plot == store.last_used.offered_plot and not playing(store):
            store.set_last_used(offered_plot=_first_plot(store.stage))
            store.set_panel(plot=store.last_used.offered_plot)
        store.open_page(name if is_opened else None)

    def follow_store(self) -> None:
        name, stage, has_tabs = self.open_page, self._store.stage, self._appearance.shows_controls
        # Your line means nothing beside a curved boundary, and an audience need not see its empty controls.
        two_class = stage.two_class
        has_yours = two_class is not None and stage.model.straight and (has_tabs or two_class.yours is not None)
        in_lesson = not self._lesson.isHidden()
        is_needed = in_lesson or self._store.is_borrowed or self._store.page is not None
        self.setVisible(is_needed or has_tabs or self._appearance.presenting)
        self.classes.setVisible(ClassSummary.has_news(stage))
        for each, tab in self.tabs.items():
            tab.setChecked(each == name)
        if self._shown != (wanted := (name, has_tabs, has_yours, in_lesson)):
            self._shown = wanted
            self._place_model(in_lesson)
            self._under_lesson.setVisible(in_lesson and (has_tabs or name is not None))
            self._strip.setVisible(has_tabs)
            self._yours.setVisible(has_yours)
            if name:
                self._stack.setCurrentWidget(self._area(name))
            self._stack.setVisible(name is not None)
        if not self._store.is_dragging:
            self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _tab(self, name: str) -> QToolButton:
        tab = QToolButton()
        tab.setText(tr(PAGES[name]))
        tab.setCheckable(True)
        tab.setProperty("role", "tab")
        tab.setSizePolicy(Policy.Preferred, Policy.Fixed)
        tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tab.clicked.connect(partial(self.turn_to, name))
        return tab

    def _place_model(self, in_lesson: bool) -> None:
        """A lesson takes the top of the column, and the model then heads the Line page."""
        home = self._line_page if in_lesson else self._head
        if home.indexOf(self.model) < 0:
            home.insertWidget(0 if in_lesson else -1, self.model)
            self.model.show()

    def _share_height(self) -> None:
        if self._lesson.isHidden():
            return
        wanted_height = getattr(self._lesson, "wanted_height", None)
        wanted = wanted_height(self.width()) if wanted_height else _USUAL_LESSON_SHARE * self.height()
        height = round(min(wanted, _MOST_LESSON_SHARE * self.height()))
        rest = self.height() - height - (0 if self._strip.isHidden() else self._strip.height())
        for part, share in ((self._lesson, height), (self._stack, rest)):
            self._parts.setStretch(self._parts.indexOf(part), max(share, 1))

    def _area(self, name: str) -> QScrollArea:
        if name not in self._areas:
            page = self.pages[name] = build_page(name, self._store, self._trainer)
            self._areas[name] = scroll_area(column(page))
            self._stack.addWidget(self._areas[name])
            magnify(self._areas[name], self._store.magnification)
        return self._areas[name]
