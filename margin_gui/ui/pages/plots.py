"""The Plots page: the open plot, its chooser and its few controls."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QComboBox

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.plots.landscape import SLICES
from margin_gui.figures.plots.on_curve import OUTPUTS
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.compare.held_out import JUDGING_PLOTS
from margin_gui.ui.pages.compare.judging import Judging
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.pages.space_controls import SpaceControls
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, set_items
from margin_gui.ui.widgets.panel import Panel

_TWO_VALLEYS = TrainingChoices("batch", rate=1.0, loss="squared_error", start="line", speed=20.0)


class PlotsPanel(Panel):
    """The window exchanges its `view` with the canvas while the settings say `swapped`."""

    def __init__(self, store: Store, trainer: Trainer) -> None:
        super().__init__(store)
        self._trainer = trainer
        trainer.changed.connect(self.schedule_refresh)
        self.view = PlotView(store)
        self.view.refusal_changed.connect(self.schedule_refresh)
        self.plots = self._chooser(tr("Plot"), "plot", {name: plot.title for name, plot in PLOTS.items()})
        for name, plot in PLOTS.items():
            if plot.starts_group:
                self.plots.insertSeparator(self.plots.findData(name))
        self.plots.activated.connect(lambda: store.set_last_used(offered_plot=""))
        self.plots.setMaxVisibleItems(self.plots.count())
        self.judging = Judging(store, self.view)
        self.curves = self._chooser(tr("The curve"), "curve", {name: each.title for name, each in OUTPUTS.items()})
        self.slices = self._chooser(tr("The two parameters"), "slice", {name: each[0] for name, each in SLICES.items()})
        hint = tr("The plot and the canvas change places")
        self.swap = button(tr("⇄ Swap"), lambda: store.set_panel(swapped=not store.panel.swapped), hint)
        self.swap.setCheckable(True)
        choosers = row(
            self.plots,
            self.curves,
            self.slices,
            self.judging.parameter,
            self.swap,
            margins=(12, 8, 12, 8),
            stretch=self.plots,
        )
        self._choosers = holder(choosers)
        self.space = SpaceControls(store)
        self._space = holder(row(self.space, margins=(12, 0, 12, 6)))
        self._space.hide()

        self.hint = label(role="muted", wrap=True)
        self.advice = label(tr("Drag the marker and press Train: squared error has two valleys."), wrap=True)
        example = tr("Load points on which squared error has two valleys")
        self.example = button(tr("Non-convex example"), self._load_example, example, "quiet")
        self.play = button("", trainer.toggle, role="quiet")
        self.reset = button(tr("Reset"), trainer.reset, role="quiet")
        self._transport = holder(row(self.play, self.reset, spacing=4))
        words = column(self.hint, self.advice)
        self._footer = holder(row(words, self.example, self._transport, margins=(12, 4, 12, 4), stretch=words))
        for occasional in (self.curves, self.slices, self.judging, self.judging.parameter, self.advice, self.example):
            occasional.hide()  # or the first layout would make room for them all
        self.setLayout(
            column(self._choosers, self._space, self.view, self.judging, self._footer, spacing=0, stretch=self.view)
        )

    def refresh(self, stage: Stage) -> None:
        settings, trainer = self.store.panel, self._trainer
        plot, in_lesson = settings.plot, playing(self.store) is not None
        for box, value in ((self.plots, plot), (self.curves, settings.curve), (self.slices, settings.slice)):
            box.setCurrentIndex(box.findData(value))
        is_landscape = plot == "landscape" and not stage.concealed
        self.curves.setVisible(plot == "output" and stage.model.uses_labels)
        self.slices.setVisible(is_landscape and plot in stage.model.own_plots)
        self.judging.setVisible(plot in JUDGING_PLOTS)
        task = run.step.task if (run := playing(self.store)) else None
        self._space.setVisible(plot == "space" and not task)  # a task carries the controls that it needs
        self.swap.setChecked(settings.swapped)
        # A lesson says what to do and has its own buttons. A step that brings its plot needs the room for it.
        is_given = run is not None and run.step.setup.page == "plots" and run.step.setup.panel.plot == plot
        self._choosers.setVisible(not (is_given or (in_lesson and self.store.magnification > 1)))
        is_example = settings.training.loss == _TWO_VALLEYS.loss and _is_two_valleys(stage.scene.points)
        self.advice.setVisible(is_landscape and is_example and stage.pointer is not None)
        self.example.setVisible(is_landscape and not is_example)
        two_class = stage.two_class
        has_classes = two_class is not None and two_class.scene.points.has_both_classes
        can_train = bool(stage.model.trainers) and has_classes and not stage.concealed
        has_transport = trainer.position is not None or (can_train and plot in ("landscape", "curves"))
        self._transport.setVisible(has_transport)
        self.play.setText(tr("Pause") if trainer.is_playing else tr("Train"))
        self.reset.setEnabled(trainer.position is not None)
        hint = PLOTS[plot].hint
        self.hint.setText(tr(hint) if hint and stage.pointer and not (is_landscape or self.view.figure.refusal) else "")
        self.hint.setVisible(not (is_landscape and is_example))
        self._footer.setVisible(bool(hint or has_transport) and not in_lesson)

    def _chooser(self, name: str, setting: str, titles: dict[str, str]) -> QComboBox:
        box = named(QComboBox(), name)
        set_items(box, [(tr(title), value) for value, title in titles.items()])
        box.activated.connect(lambda: self.store.set_panel(**{setting: box.currentData()}))
        return box

    def _load_example(self) -> None:
        example = EXAMPLES["not-convex"]
        panel = replace(self.store.panel, slice="w1-w2", training=_TWO_VALLEYS)
        self.store.load(example.scene(), tr(example.title), panel)
        self.view.setFocus()  # the button is about to go


@lru_cache(maxsize=1)
def _is_two_valleys(points: Points) -> bool:
    return np.array_equal(points.X, EXAMPLES["not-convex"].scene().points.X)
