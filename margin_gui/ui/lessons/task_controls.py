"""The controls and the numbers that a task carries, so that a student needs no others."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.scene import ModelChoice
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import Plan
from margin_gui.lessons.freedoms import OF_LINE, controls_of
from margin_gui.lessons.lesson_record import Task
from margin_gui.lessons.quantities import TITLES, step_number, words_for, written
from margin_gui.models.registry import PARAMETERS, resolved
from margin_gui.models.training import RATE
from margin_gui.ui.dialogs.forms import ClassWeightsDialog, WeightDialog
from margin_gui.ui.pages.compare.judging import Threshold
from margin_gui.ui.pages.line.many_classes import MachineChooser
from margin_gui.ui.pages.line.model_panel import ChoiceControl, ModelBox, NumberControl
from margin_gui.ui.pages.line.your_line import LineControls
from margin_gui.ui.pages.space_controls import SpaceControls
from margin_gui.ui.pages.your_alpha import AlphaSliders
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import SymbolLabel, button, column, label, row, steady_label
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow, log_share, log_value

_NUMBERS_IN_A_ROW = 4
_MOST_SCORE, _LARGEST_TYPED_SCORE = 4, 1e6


class TaskLine(LineControls):
    def __init__(self, store: Store, names: tuple[str, ...]) -> None:
        super().__init__(store)
        rows = {"equation": self.equation, "angle": self.angle, "offset": self.offset, "scale": self.scale}
        buttons = {"sides": self.flip, "centre": self.centre, "normalise": self.normalise}
        for name, control in (rows | self.coefficients | buttons).items():
            control.setParent(self)
            control.setVisible(name in names)
        boxes = [row(label(OF_LINE[name]), box) for name, box in self.coefficients.items() if name in names]
        self.setLayout(column(*rows.values(), row(*boxes, *buttons.values()), spacing=3))


class TaskScore(Panel):
    """Moves the probe along the normal, for the steps in which a plot has taken the canvas's place."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.row = SliderRow(tr("Score f"), tr("Moves the probe at right angles to the line"), 20 * _MOST_SCORE)
        self.row.slider.moved.connect(lambda share: self._put(round((2 * share - 1) * _MOST_SCORE, 1)))
        self.row.entry.entered.connect(lambda text: store.attempt(lambda: self._put(parse_number(text))))
        self.setLayout(column(self.row))

    def refresh(self, stage: Stage) -> None:
        line = self.store.working_stage.line
        self.row.setEnabled(line is not None)
        if line and stage.view.probe:
            f = round(line.at(stage.view.probe), 9)
            self.row.show_value((f / _MOST_SCORE + 1) / 2, short(f))

    def _put(self, f: float) -> None:
        store, line = self.store, self.store.working_stage.line
        if not abs(f) <= _LARGEST_TYPED_SCORE:
            raise InputError(tr("That score is too large."))
        if line:
            x1, x2 = line.level(f).foot(store.stage.view.probe or store.viewport.point(store.viewport.area.centre))
            store.select(NO_ROWS)
            store.set_view(probe=(float(x1), float(x2)))


class TaskModel(Panel):
    """A parameter shows while the present model has a use for it."""

    def __init__(self, store: Store, names: tuple[str, ...]) -> None:
        super().__init__(store)
        self.models = ModelBox(self)
        self.models.activated.connect(self._choose)
        self.models.setVisible("model" in names)
        self.controls = {
            name: (ChoiceControl if parameter.choices else NumberControl)(store, parameter)
            for name, parameter in PARAMETERS.items()
            if name in names
        }
        for control in self.controls.values():
            if isinstance(control, NumberControl):
                control.ticks.hide()  # no task needs them, and the box takes "inf" and "scale"
        self.setLayout(column(self.models, *self.controls.values(), spacing=3))

    def refresh(self, stage: Stage) -> None:
        self.models.setCurrentIndex(self.models.findData(stage.model.name))
        options = resolved(stage.scene.choice).options
        for name, control in self.controls.items():
            control.setVisible(name in options and PARAMETERS[name].applies(options))
            if name in options:
                control.show_value(options[name])

    def _choose(self) -> None:
        scene = self.store.scene
        self.store.apply(replace(scene, choice=ModelChoice(self.models.currentData(), scene.choice.options)))


class TaskTraining(Panel):
    def __init__(self, store: Store, trainer: Trainer, names: tuple[str, ...]) -> None:
        super().__init__(store)
        self._trainer = trainer
        trainer.changed.connect(self.schedule_refresh)
        self.rate = SliderRow(tr(RATE.symbol), tr(RATE.hint))
        self.rate.slider.moved.connect(lambda share: self._set_rate(log_value(share, *RATE.slider)))
        self.rate.entry.entered.connect(self._set_rate)
        self.play = button(tr("Train"), lambda: self._go(None))
        self.forward = button(tr("Step ›"), lambda: self._go(trainer.wanted + 1), tr("One step forward"))
        self.reset = button(tr("Reset"), lambda: self._go(0))
        self.step = steady_label("muted")
        buttons = row(self.play, self.forward, self.reset, self.step, stretch=self.step)
        self.setLayout(column(self.rate, buttons, spacing=3))
        self.rate.setVisible("rate" in names)

    def refresh(self, stage: Stage) -> None:
        self.play.setText(tr("Pause") if self._trainer.is_playing else tr("Train"))
        self.step.setText(tr("Step {number}", number=f"{step_number(stage):,}"))
        try:
            rate = Plan.of(stage, self.store.panel.training).settings.rate or float(RATE.default)
        except InputError:
            return  # a press of Train says why there is none
        self.rate.show_value(log_share(rate, *RATE.slider), short(rate))

    def _set_rate(self, rate: float | str) -> None:
        self.store.attempt(lambda: self.store.set_training(rate=RATE.checked(rate)))

    def _go(self, number: int | None) -> None:
        """To that step, or with None plays or pauses. Only two pages keep a run going."""
        if self.store.page not in ("training", "plots"):
            self.store.set_panel(plot="curves")
            self.store.open_page("plots")
        if number is None:
            self._trainer.toggle()
        else:
            self._trainer.go_to(number)


class TaskControls(Panel):
    """Made afresh for each task."""

    def __init__(self, store: Store, trainer: Trainer, task: Task) -> None:
        super().__init__(store)
        names = controls_of(task)
        self.model = TaskModel(store, names) if any(name in names for name in ("model", *PARAMETERS)) else None
        self.line = TaskLine(store, names) if any(name in names for name in OF_LINE) else None
        self.training = TaskTraining(store, trainer, names) if "training" in names or "rate" in names else None
        self.alpha = AlphaSliders(store) if "alpha" in names else None
        self.threshold = Threshold(store) if "threshold" in names else None
        self.score = TaskScore(store) if "score" in names else None
        self.space = SpaceControls(store) if "camera" in names else None
        self.standardise = button(tr("Standardise"), store.standardise) if "standardise" in names else None
        self.flip = button(tr("Flip the label"), self._flip) if "labels" in names else None
        self.machines = MachineChooser(store, names) if "multiclass" in names or "machine" in names else None
        self.weight = self.class_weights = None
        if "weights" in names:
            self.weight = button(tr("Set the weight…"), lambda: WeightDialog(store, self.window()).open())
        if "class_weight" in names:
            self.class_weights = button(tr("Class weights…"), lambda: ClassWeightsDialog(store, self.window()).open())
        self.numbers = {name: steady_label("figure") for name in task.numbers}
        grid = QGridLayout()
        grid.setSpacing(0)
        for index, (name, value) in enumerate(self.numbers.items()):
            line, place = divmod(index, _NUMBERS_IN_A_ROW)
            title = SymbolLabel(tr(TITLES[name]), "muted")
            title.setSizePolicy(value.sizePolicy())
            grid.addWidget(title, 2 * line, place)
            grid.addWidget(value, 2 * line + 1, place)
        parts = (
            self.model,
            self.machines,
            self.weight,
            self.class_weights,
            self.line,
            self.alpha,
            self.training,
            self.threshold,
            self.score,
            self.space,
            self.standardise,
            self.flip,
        )
        self.setLayout(column(*filter(None, parts), grid, spacing=3))

    def refresh(self, stage: Stage) -> None:
        for on_selection in filter(None, (self.flip, self.weight)):
            on_selection.setEnabled(len(stage.selection) > 0)
        if self.machines:
            self.machines.follow(stage)
        if self.line:
            self.line.setVisible(stage.model.straight and stage.two_class is not None)
        for name, value in self.numbers.items():
            text = written(name, stage, self.store.panel)
            value.setText(tr(words_for(name).get(text, text)))

    def _flip(self) -> None:
        self.store.apply(edits.flip_labels(self.store.scene, self.store.stage.selection))
