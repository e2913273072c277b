"""The panels below the canvas. They are folded at first, and each is built when it is first opened."""

from __future__ import annotations

from importlib import import_module

from PySide6.QtWidgets import QSplitter, QStackedWidget, QToolButton, QWidget

from margin_gui.core.words import tr, translatable
from margin_gui.ui.store import Store
from margin_gui.ui.widgets import column, row

# Each is a module of `panels`, with a class that takes the store.
PAGES = {
    "points": (translatable("Points"), "PointsPanel"),
    "maths": (translatable("Maths"), "MathsPanel"),
    "plots": (translatable("Plots"), "PlotsPanel"),
    "training": (translatable("Training"), "TrainingPanel"),
    "compare": (translatable("Compare"), "ComparePanel"),
}
_OPEN_SHARE = 0.44


class Drawer(QWidget):
    """It follows `store.page`, the name of the open page or None."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.pages: dict[str, QWidget] = {}
        self.tabs: dict[str, QToolButton] = {}
        for name, (title, _) in PAGES.items():
            tab = self.tabs[name] = QToolButton()
            tab.setText(tr(title))
            tab.setCheckable(True)
            tab.clicked.connect(lambda checked, name=name: store.open_page(name if checked else None))
        self._strip = row(*self.tabs.values(), None, spacing=2)
        self._strip.setContentsMargins(8, 3, 8, 3)
        self._stack = QStackedWidget()
        self.setLayout(column(self._strip, self._stack, spacing=0))
        self._shown: str | None = ""
        self.open_height = 0
        store.changed.connect(self.follow_store)

    def follow_store(self) -> None:
        name = self._store.page
        if name == self._shown:
            return
        was_open, self._shown = bool(self._shown), name
        for each, tab in self.tabs.items():
            tab.setChecked(each == name)
        if name:
            self._stack.setCurrentWidget(self._page(name))
        elif was_open:
            self.open_height = self.height()
        self._stack.setVisible(name is not None)
        self.setMaximumHeight(16_000 if name else self._strip.sizeHint().height())
        splitter = self.parentWidget()
        if name and not was_open and isinstance(splitter, QSplitter):
            height = self.open_height or round(_OPEN_SHARE * splitter.height())
            splitter.setSizes([splitter.height() - height, height])
        elif not name and isinstance(splitter, QSplitter):
            splitter.setSizes([splitter.height(), self.maximumHeight()])

    def _page(self, name: str) -> QWidget:
        if name not in self.pages:
            module = import_module(f"margin_gui.ui.panels.{name}")
            self.pages[name] = getattr(module, PAGES[name][1])(self._store)
            self._stack.addWidget(self.pages[name])
        return self.pages[name]
