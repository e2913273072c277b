"""The column beside the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.line.model_panel import ModelPanel
from margin_gui.ui.pages.line.your_line import YourLinePanel
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column
from margin_gui.ui.widgets.panel import Panel

WIDTH = 322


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
