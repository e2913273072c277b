"""The controls under the plots that judge a model: the threshold, the test set, the folds, and playing a sweep."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QSpinBox

from margin_gui.core import edits
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.scene import Scene
from margin_gui.figures.panel_settings import MAX_SEED
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import SWEEP, VALIDATION, Sweep, Topic, present_values, sweepable, varied
from margin_gui.figures.sweep import value_caption
from margin_gui.models.validation import MAX_FOLDS
from margin_gui.ui.pages.compare.held_out import THRESHOLD_PLOTS, HoldOut
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.studying import Studying
from margin_gui.ui.widgets.controls import Entry, button, column, holder, label, named, row, set_items, steady_label
from margin_gui.ui.widgets.panel import Panel

FRAME_MS = 150


class Threshold(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.entry = Entry(tr("Threshold"), 84)
        self.entry.setToolTip(tr("A point is predicted +1 when f is at least this."))
        self.entry.entered.connect(lambda text: store.edit(lambda s: edits.set_threshold(s, parse_number(text))))
        self.reset = button(tr("Back to 0"), lambda: store.apply(edits.set_threshold(store.scene, 0)))
        self.hint = steady_label("muted")
        self.setLayout(row(label(tr("Threshold")), self.entry, self.reset, self.hint, stretch=self.hint))

    def refresh(self, stage: Stage) -> None:
        self.entry.show_value(short(stage.scene.threshold, 6))
        self.reset.setEnabled(stage.scene.threshold != 0)
        has_curve = self.store.page == "plots" and self.store.panel.plot in ("roc", "precision-recall")
        self.hint.setText(tr("Or drag along the curve.") if has_curve and stage.pointer else "")


class Judging(Panel):
    """Shown with these plots alone. Hidden, it neither works nor plays."""

    def __init__(self, store: Store, view: PlotView) -> None:
        super().__init__(store)
        self._view, self.studying = view, Studying(store, self)
        self.threshold, self.hold_out = Threshold(store), HoldOut(store)
        self.parameter = named(QComboBox(), tr("Parameter to vary"))
        self.parameter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.parameter.activated.connect(lambda: store.set_panel(parameter=self.parameter.currentData()))
        self.play = button(tr("Play"), self._toggle_playing, tr("Runs the canvas through the values"), "primary")
        self.stop = button(tr("Stop"), self.studying.stop)
        self.again = button(tr("Start again"), self.studying.start_again)
        self.folds = self._number(tr("Folds"), "folds", 2, MAX_FOLDS)
        self.seed = self._number(tr("Seed"), "fold_seed", 0, MAX_SEED)
        self.fold = self._number(tr("Show fold"), "fold", 0, MAX_FOLDS)
        self.fold.setSpecialValueText(tr("none"))
        self.fold.setToolTip(
            tr("Marks this fold’s points on the canvas, with the boundary that is fitted without them")
        )
        boxes = [part for box in (self.folds, self.seed, self.fold) for part in (label(box.accessibleName()), box)]
        self._folding = holder(row(*boxes, None))
        self._running = holder(row(self.play, self.stop, self.again))
        parts = (self.threshold, self._folding, self.hold_out)
        self.setLayout(row(column(*parts, spacing=4), self._running, margins=(12, 6, 12, 6)))

        self._paused_at: Scene | None = None
        self._clock = QTimer(self, interval=FRAME_MS)
        self._clock.timeout.connect(self._advance)
        store.interrupted.connect(self._pause)

    def refresh(self, stage: Stage) -> None:
        self.studying.follow()
        settings, scene, study = self.store.panel, stage.scene, self.store.stage.study
        plot, is_open = settings.plot, stage.model.uses_labels and not stage.concealed
        names = varied(plot, scene.choice, settings) if plot in (SWEEP, VALIDATION) and is_open else ()
        run = playing(self.store)
        is_free = is_open and not (run and run.step.task)  # a task has its own control, if it needs one
        self.threshold.setVisible(plot in THRESHOLD_PLOTS and is_free and not scene.points.has_many_classes)
        self.hold_out.setVisible(plot in ("confusion", SWEEP) and is_open and not run)
        needs_folds = not (run and run.step.task) or run.step.setup.panel.fold > 0 or run.step.setup.panel.plot != plot
        self._folding.setVisible(plot == VALIDATION and bool(names) and needs_folds)
        self._list_parameters(stage, names)
        for box, value in ((self.folds, settings.folds), (self.seed, settings.fold_seed), (self.fold, settings.fold)):
            if box.value() != value:
                box.blockSignals(True)
                box.setRange(box.minimum(), max(box.maximum(), value))
                box.setValue(value)
                box.blockSignals(False)
        self.fold.setMaximum(settings.folds)

        self.play.setText(tr("Pause") if self._clock.isActive() else tr("Play"))
        self.play.setVisible(bool(names) and self._sweep is not None)
        self.stop.setVisible(self.studying.is_running and not (run and run.step.task))  # a task needs the answer
        self.again.setVisible(bool(names and study and study.is_stopped and not self.studying.is_running))

    def hideEvent(self, event: QHideEvent) -> None:
        if self._clock.isActive():
            self.store.commit()
        self.parameter.hide()
        self.studying.rest()

    def _number(self, name: str, setting: str, least: int, most: int) -> QSpinBox:
        box = named(QSpinBox(minimum=least, maximum=most), name)
        box.setKeyboardTracking(False)
        box.setFixedWidth(62)
        box.valueChanged.connect(lambda value: self.store.set_panel(**{setting: value}))
        return box

    def _list_parameters(self, stage: Stage, names: tuple[str, ...]) -> None:
        items = [(tr(each.symbol), each.name) for each in sweepable(stage.scene.choice)]
        if self.store.panel.plot == VALIDATION and len(items) > 1:
            items.insert(0, (tr("{first} and {second}", first=items[0][0], second=items[1][0]), ""))
        set_items(self.parameter, items)
        self.parameter.setCurrentIndex(self.parameter.findData(names[0]) if len(names) == 1 else 0)
        self.parameter.setVisible(bool(names) and len(items) > 1)

    @property
    def _sweep(self) -> Sweep | None:
        """The one on show, unless it is stale."""
        store, study = self.store, self.store.stage.study
        is_current = study and study.topic == Topic.of(store.panel.plot, store.scene, store.panel)
        return study.found if study and is_current and isinstance(study.found, Sweep) else None

    def _toggle_playing(self) -> None:
        """A pause is taken up where it left off. Otherwise the sweep plays from its start."""
        if self._clock.isActive():
            self.store.commit()
        elif sweep := self._sweep:
            is_paused = self.store.scene is self._paused_at
            self._go_to(sweep, (self._values_ahead(sweep) * is_paused or sweep.values)[0])
            self._clock.start()

    def _advance(self) -> None:
        sweep = self._sweep
        if not (sweep and (ahead := self._values_ahead(sweep))):
            self.store.commit()
        elif self.store.solving.is_current:
            self._go_to(sweep, ahead[0])

    def _values_ahead(self, sweep: Sweep) -> list[float]:
        (present,) = present_values(self.store.scene, [sweep.parameter.name])
        return [value for value in sweep.values if value > present]

    def _go_to(self, sweep: Sweep, value: float) -> None:
        self._view.try_options({sweep.parameter.name: value})
        self.store.show(caption=value_caption(sweep.parameter, value))

    def _pause(self) -> None:
        if self._clock.isActive():
            self._clock.stop()
            self._paused_at = self.store.scene
            self.store.show(caption="")
