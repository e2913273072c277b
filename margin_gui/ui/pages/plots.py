"""The Plots page: a list of the plots, the open one, and its few controls."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QListWidget, QListWidgetItem

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.plots.landscape import SLICES
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, set_items
from margin_gui.ui.widgets.panel import Panel

_ROW_HEIGHT = 23
_TWO_VALLEYS = TrainingChoices("batch", rate=1.0, loss="squared_error", start="line", speed=20.0)


class PlotsPanel(Panel):
    """Its buttons are `beside_tabs`, where the drawer has room to spare."""

    def __init__(self, store: Store, trainer: Trainer) -> None:
        super().__init__(store)
        self._trainer = trainer
        trainer.changed.connect(self.schedule_refresh)
        self.view = PlotView(store)
        self.plots = named(QListWidget(), tr("Plot"))
        for plot in PLOTS.values():
            QListWidgetItem(tr(plot.title), self.plots).setSizeHint(QSize(0, _ROW_HEIGHT))
        self.plots.setFrameShape(QFrame.Shape.NoFrame)
        self.plots.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.plots.viewport().setAutoFillBackground(False)
        self.plots.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.plots.setFixedHeight(_ROW_HEIGHT * len(PLOTS))
        self.plots.currentRowChanged.connect(lambda index: store.set_panel(plot=list(PLOTS)[index]))
        self.slices = named(QComboBox(), tr("The two parameters"))
        set_items(self.slices, [(tr(title), name) for name, (title, _) in SLICES.items()])
        self.slices.activated.connect(lambda index: store.set_panel(slice=list(SLICES)[index]))
        self.hint = label(role="muted", wrap=True)
        example = tr("Load points on which squared error has two valleys")
        self.example = button(tr("Non-convex example"), self._load_example, example, "quiet")
        self.play = button("", trainer.toggle, role="quiet")
        self.reset = button(tr("Reset"), trainer.reset, role="quiet")
        self.advice = label(tr("Drag the marker and press Train: squared error has two valleys."), wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.advice.hide()
        self._transport = holder(row(self.play, self.reset, spacing=4))
        buttons = row(None, self.advice, self.example, self._transport, spacing=12, stretch=self.advice)
        self.beside_tabs = holder(buttons)
        side = holder(column(self.plots, self.slices, self.hint, None, spacing=6, margins=(8, 2, 6, 2)))
        side.setFixedWidth(160)
        self.setLayout(row(side, self.view, spacing=0))

    def magnify(self, zoom: float) -> None:
        for number in range(self.plots.count()):
            self.plots.item(number).setSizeHint(QSize(0, int(_ROW_HEIGHT * zoom)))

    def refresh(self, stage: Stage) -> None:
        plot, trainer = self.store.panel.plot, self._trainer
        with QSignalBlocker(self.plots):
            self.plots.setCurrentRow(list(PLOTS).index(plot))
        is_landscape = plot == "landscape" and not stage.concealed
        self.slices.setVisible(is_landscape and plot in stage.model.own_plots)
        self.slices.setCurrentIndex(self.slices.findData(self.store.panel.slice))
        is_example = self.store.panel.training.loss == _TWO_VALLEYS.loss and _is_two_valleys(stage.scene.points)
        self.advice.setVisible(is_landscape and is_example)
        self.example.setVisible(is_landscape and not is_example)
        can_train = bool(stage.model.trainers) and stage.scene.points.has_both_classes and not stage.concealed
        self._transport.setVisible(trainer.position is not None or (can_train and plot in ("landscape", "curves")))
        self.play.setText(tr("Pause") if trainer.is_playing else tr("Train"))
        self.reset.setEnabled(trainer.position is not None)
        self.hint.setText(tr(PLOTS[plot].hint))
        self.hint.setVisible(not is_landscape)

    def _load_example(self) -> None:
        example = EXAMPLES["not-convex"]
        panel = replace(self.store.panel, slice="w1-w2", training=_TWO_VALLEYS)
        self.store.load(example.scene(), tr(example.title), panel)
        self.view.setFocus()  # the button is about to go


@lru_cache(maxsize=1)
def _is_two_valleys(points: Points) -> bool:
    return np.array_equal(points.X, EXAMPLES["not-convex"].scene().points.X)
