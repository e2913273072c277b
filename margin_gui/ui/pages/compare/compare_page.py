"""The Compare page: results side by side, a sweep, and a test set."""

from PySide6.QtWidgets import QStackedWidget, QToolButton

from margin_gui.core.i18n import tr, translatable
from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.compare.held_out import TestSetPage
from margin_gui.ui.pages.compare.pins import PinsPage
from margin_gui.ui.pages.compare.sweep_page import SweepPage
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column, row
from margin_gui.ui.widgets.panel import Panel

_TITLES = {"pins": translatable("Side by side"), "sweep": translatable("Sweep"), "test": translatable("Test set")}


class ComparePanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pins, self.sweep, self.test = PinsPage(store), SweepPage(store), TestSetPage(store)
        self._pages = QStackedWidget()
        for page in (self.pins, self.sweep, self.test):
            self._pages.addWidget(page)
        self.tabs: dict[str, QToolButton] = {}
        for name, title in _TITLES.items():
            tab = self.tabs[name] = QToolButton()
            tab.setText(tr(title))
            tab.setCheckable(True)
            tab.clicked.connect(lambda _, name=name: store.set_panel(compare=name))
        top = row(*self.tabs.values(), None, spacing=2)
        self.setLayout(column(top, self._pages, spacing=8, stretch=self._pages, margins=(12, 8, 12, 8)))

    def refresh(self, stage: Stage) -> None:
        chosen = self.store.panel.compare
        self._pages.setCurrentIndex(list(_TITLES).index(chosen))
        for name, tab in self.tabs.items():
            tab.setChecked(name == chosen)
