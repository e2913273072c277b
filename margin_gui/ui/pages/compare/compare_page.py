"""The Compare page of the drawer: results side by side, a sweep, and a test set."""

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
    """Each sub-page has its `controls` beside the tabs, to save height."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pins, self.sweep, self.test = PinsPage(store), SweepPage(store), TestSetPage(store)
        self._pages, self._controls = QStackedWidget(), QStackedWidget()
        for page in (self.pins, self.sweep, self.test):
            self._pages.addWidget(page)
            self._controls.addWidget(page.controls)
        self.tabs: dict[str, QToolButton] = {}
        for name, title in _TITLES.items():
            tab = self.tabs[name] = QToolButton()
            tab.setText(tr(title))
            tab.setCheckable(True)
            tab.clicked.connect(lambda _, name=name: store.set_panel(compare=name))
        top = row(row(*self.tabs.values(), spacing=2), self._controls, spacing=24, stretch=self._controls)
        self.setLayout(column(top, self._pages, spacing=4, stretch=self._pages, margins=(8, 2, 10, 4)))

    def refresh(self, stage: Stage) -> None:
        names, chosen = list(_TITLES), self.store.panel.compare
        index = names.index(chosen)
        for stack in (self._pages, self._controls):
            stack.setCurrentIndex(index)
        for name, tab in self.tabs.items():
            tab.setChecked(name == chosen)
