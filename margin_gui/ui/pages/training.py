"""The Training page: the choices of a run, the player, the step's arithmetic and the curves."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QStackedLayout, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.generators import GENERATORS, generate
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.explain.maths.training_steps import write_step
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import START, Plan
from margin_gui.models.model import Parameter
from margin_gui.models.result import Status
from margin_gui.models.training import LOSS, MAX_STEPS, METHODS, RATE, SEED, SPEED
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Position, Trainer
from margin_gui.ui.widgets.controls import (
    Entry,
    button,
    column,
    holder,
    label,
    named,
    row,
    scroll_area,
    set_items,
    show_or_hide,
)
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import Slider, SliderRow, log_share, log_value

_EVEN_STEPS = 20  # the slider spaces about this many steps evenly, and the later ones ever closer


def _set(store: Store, parameter: Parameter, value: Any) -> None:
    store.attempt(lambda: store.set_training(**{parameter.name: parameter.checked(value)}))


def _suggested_model(stage: Stage) -> ModelChoice | None:
    """What the canvas offers for the solver's answer, when no other line stands before it."""
    notice = notice_for(replace(stage, scene=replace(stage.scene, line=None), playback=None))
    return notice.choice if notice else None


class _Number(SliderRow):
    def __init__(self, store: Store, parameter: Parameter, box_width: int) -> None:
        super().__init__(tr(parameter.symbol), tr(parameter.hint), name_width=0, box_width=box_width)
        self._range = parameter.slider
        self.slider.setMinimumWidth(36)
        self.slider.moved.connect(lambda share: _set(store, parameter, log_value(share, *parameter.slider)))
        self.entry.entered.connect(lambda text: _set(store, parameter, text))

    def show_number(self, value: float) -> None:
        self.show_value(log_share(value, *self._range), short(value))


def _choice(store: Store, parameter: Parameter) -> QComboBox:
    box = named(QComboBox(), tr(parameter.symbol))
    box.setToolTip(tr(parameter.hint))
    set_items(box, [(tr(title), value) for value, title in parameter.choices])
    box.activated.connect(lambda index: _set(store, parameter, parameter.choices[index][0]))
    return box


class TrainingPanel(Panel):
    def __init__(self, store: Store, trainer: Trainer) -> None:
        super().__init__(store)
        self.trainer = trainer
        trainer.changed.connect(self.schedule_refresh)
        self.curves = PlotView(store, "curves")
        self.refusal = PlotView(store, "curves")  # it says why there is no training, and suggests another model
        working = self._working()
        working.setMinimumHeight(64)
        working.setMaximumHeight(165)  # enough for the longest step
        page = column(self._choices(), self._player(), working, self.curves, spacing=0)
        for part in (working, self.curves):
            page.setStretchFactor(part, 1)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holder(page))
        self._pages.addWidget(self.refusal)

    def _player(self) -> QWidget:
        trainer = self.trainer
        self.play = button(tr("Play"), trainer.toggle, role="primary")
        self.play.setMinimumWidth(64)
        self.back = button(tr("‹ Back"), lambda: trainer.go_to(trainer.wanted - 1), tr("One step back"))
        self.forward = button(tr("Step ›"), lambda: trainer.go_to(trainer.wanted + 1), tr("One step forward"))
        for repeating in (self.back, self.forward):
            repeating.setAutoRepeat(True)
        self.reset = button(tr("Reset"), trainer.reset, tr("End this run"))
        self.scrubber = Slider(tr("Step"))
        self.scrubber.moved.connect(self._scrub)
        self.keep = button(tr("Keep as your line"), self._keep, role="quiet")
        buttons = row(self.play, self.back, self.forward, self.reset)
        return holder(column(buttons, row(self.scrubber, self.keep, stretch=self.scrubber), margins=(12, 8, 12, 4)))

    def _choices(self) -> QWidget:
        self.method = named(QComboBox(), tr("Method"))
        self.method.activated.connect(self._choose_method)
        self.loss, self.start = _choice(self.store, LOSS), _choice(self.store, START)
        self.start.activated.connect(self._make_your_line)
        self.rate = _Number(self.store, RATE, box_width=84)  # a default rate can be as long as 6.25e−11
        self.speed = _Number(self.store, SPEED, box_width=58)
        self.seed = Entry(tr(SEED.symbol), 44)
        self.seed.entered.connect(partial(_set, self.store, SEED))
        seed = holder(row(label(tr(SEED.symbol)), self.seed, None))
        seed.setToolTip(tr(SEED.hint))
        self._optional = {"loss": self.loss, "start": self.start, "rate": self.rate, "seed": seed}
        hint = tr("Load synthetic points on which SMO takes several steps")
        self.example = button(tr("Example with several steps"), self._load_example, hint, "quiet")
        self.soften = button(tr("Use the soft margin"), self._soften, role="quiet")
        for occasional in (self.example, self.soften):
            occasional.hide()  # or the first layout would make room for them all, by widening the window
        lines = (
            row(self.method, self.loss, stretch=self.method),
            row(self.start, seed, self.example, self.soften, None),
            row(self.rate, self.speed, spacing=14),
        )
        return holder(column(*lines, margins=(12, 8, 12, 0)))

    def _working(self) -> QWidget:
        self.headline, self.ending = label(role="heading", wrap=True), label(role="yours", wrap=True)
        self.working = label(wrap=True)
        self.working.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        lines = column(self.ending, self.headline, self.working, None, spacing=2, margins=(12, 0, 4, 4))
        return scroll_area(lines, tr("The update"))

    def refresh(self, stage: Stage) -> None:
        stage = self.store.working_stage
        try:
            plan = Plan.of(stage, self.store.panel.training)
        except InputError:
            self._pages.setCurrentWidget(self.refusal)
            return
        self._pages.setCurrentIndex(0)
        self._show_choices(stage, plan)
        trainer, position = self.trainer, self.trainer.position
        self.play.setText(tr("Pause") if trainer.is_playing else tr("Play"))
        self.back.setEnabled(trainer.wanted > 0)
        self.forward.setEnabled(not (position and position.ending))
        self.reset.setEnabled(position is not None)
        self.keep.setEnabled(position is not None and position.step.after.exists)
        self.scrubber.show_share(math.log1p(trainer.wanted / _EVEN_STEPS) / self._slider_length)
        self.speed.show_number(trainer.speed)
        is_hopeless = bool(position and position.ending and position.ending.status is Status.NOT_SEPARABLE)
        self.soften.setVisible(is_hopeless and _suggested_model(stage) is not None)
        self.example.setVisible(not (plan.method.settings or is_hopeless))
        self._show_step(plan, position)

    def _show_choices(self, stage: Stage, plan: Plan) -> None:
        set_items(self.method, [(tr(METHODS[name].title), name) for name in stage.model.trainers])
        settings = plan.settings
        start = "line" if settings.start is stage.scene.line else "zero"
        for box, value in ((self.method, plan.method.name), (self.loss, settings.loss), (self.start, start)):
            box.setCurrentIndex(box.findData(value))
        self.rate.show_number(settings.rate or float(RATE.default))
        self.seed.show_value(str(settings.seed))
        for name, control in self._optional.items():
            control.setVisible(name in plan.method.settings)

    def _show_step(self, plan: Plan, position: Position | None) -> None:
        show_or_hide(self.ending, tr(position.ending.reason) if position and position.ending else "")
        if position is None:
            self.headline.setText(tr(plan.method.title))
            lines = [] if plan.method.settings else [tr("It chooses each pair and each step by itself.")]
            lines.append(tr("Press Play to watch the line learn, or Step to see one update with its numbers."))
            self.working.setText("\n".join(lines))
            return
        words, *lines = write_step(position.plan, position.step)
        number = f"{position.step.number:,}"
        if position.end is None:
            headline = tr("Step {number} · {words}", number=number, words=words)
        else:
            headline = tr("Step {number} of {end} · {words}", number=number, end=f"{position.end:,}", words=words)
        self.headline.setText(headline)
        self.working.setText("\n".join(lines))

    @property
    def _slider_length(self) -> float:
        position = self.trainer.position
        end = MAX_STEPS if position is None or position.end is None else position.end
        return math.log1p(max(end, 1) / _EVEN_STEPS)

    def _scrub(self, share: float) -> None:
        number = round(_EVEN_STEPS * math.expm1(share * self._slider_length))
        if number == self.trainer.wanted and not self.scrubber.isSliderDown():  # a key moves at least one step
            number += 1 if self.scrubber.sliderPosition() > self.scrubber.value() else -1
        self.trainer.go_to(number)

    def _choose_method(self) -> None:
        # A rate that suits one method seldom suits the next.
        self.store.set_training(method=self.method.currentData(), rate=None)

    def _make_your_line(self) -> None:
        """Without a line of yours, the one on the canvas becomes it, as when it is grabbed."""
        if self.store.panel.training.start != "line" or self.store.scene.line:
            return
        if line := self.store.working_stage.line:
            self.store.apply(replace(self.store.scene, line=line))
            self.store.announce(tr("Drag your line to where training should start."))
        else:
            self.store.announce(tr("There is no line of yours yet, so training starts from zero."))

    def _load_example(self) -> None:
        scene = Scene(generate("separable", 12, seed=1), self.store.scene.choice)
        self.store.load(scene, tr(GENERATORS["separable"].title))

    def _soften(self) -> None:
        if choice := _suggested_model(self.store.working_stage):
            self.store.apply(replace(self.store.scene, choice=choice))

    def _keep(self) -> None:
        if position := self.trainer.position:
            self.trainer.reset()
            self.store.apply(replace(self.store.scene, line=position.step.after))
