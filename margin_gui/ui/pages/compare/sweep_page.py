"""A sweep of C or γ: its plot, and playing or scrubbing the canvas along it."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.plots.sweep_plot import frame_at, sweep_plot
from margin_gui.figures.stage import Stage
from margin_gui.figures.sweep import sweep_frames, sweepable, swept_values, value_caption
from margin_gui.models.model import Parameter
from margin_gui.models.registry import MODELS, PARAMETERS, resolved
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, set_items, show_or_hide
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import Slider

FRAME_MS = 150
_OUTDATED_MS = 400  # for how long the plot of the previous scene is still shown


class Topic(NamedTuple):
    """What a sweep depends on. The present value of the swept parameter is not in it."""

    points: Points
    choice: ModelChoice
    parameter: str


def _present_value(store: Store, swept: Parameter) -> float:
    return float(store.scene.choice.options.get(swept.name, swept.default))


class SweepView(FigureView):
    scrubbed = Signal(int)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.frames: list[Stage] = []
        self._pressed_x: float | None = None
        self.setMinimumHeight(150)
        self.setAccessibleName(tr("Plot of the sweep"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def draw(self, width: float, height: float) -> Figure:
        stage = self.store.stage
        if not self.frames or stage.concealed:
            return Figure(width, height, [])
        if self.frames[0].theme != stage.theme:
            self.frames = [replace(frame, theme=stage.theme) for frame in self.frames]
        swept, values = swept_values(self.frames)
        value = _present_value(self.store, swept)
        return sweep_plot(self.frames, width, height, values.index(value) if value in values else None, value)

    def position(self) -> int:
        """The frame nearest to the scene's value."""
        swept, values = swept_values(self.frames)
        value = min(_present_value(self.store, swept), values[-1])
        return values.index(min(values, key=lambda each: abs(math.log(each / value))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_x = self.spot_of(event)[0]
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_x is not None and self.frames:
            self.scrubbed.emit(frame_at(self.frames, *self.figure_size, self.spot_of(event)[0], self._pressed_x))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_x = None
        self.store.commit()


class SweepPage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.parameter = named(QComboBox(), tr("Parameter to sweep"))
        self.parameter.activated.connect(self._choose)
        self.play = button(tr("Play"), self._toggle_playing, role="primary")
        self.play.setMinimumWidth(72)
        self.slider, self.value = Slider(tr("Position in the sweep"), key_steps=24), label(role="heading")
        self.value.setMinimumWidth(96)
        self.slider.moved.connect(self._slide)
        self.slider.settled.connect(store.commit)
        self.controls = holder(row(self.parameter, self.play, self.slider, self.value, spacing=10))
        self.view = SweepView(store)
        self.view.scrubbed.connect(self._scrub)
        self.message, self.remedy = label(role="muted", wrap=True), button("", self._take_remedy)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead = holder(column(None, self.message, row(None, self.remedy, None), None))
        self.setLayout(column(self.controls, self.view, self._instead))

        self._asked: Topic | None = None
        self._answered: Topic | None = None
        self._trouble = ""
        self._left: Scene | None = None  # the scene as the sweep last left it
        self._captioned = False
        self._clock = QTimer(self, interval=FRAME_MS)
        self._clock.timeout.connect(self._advance)
        self._outdated_timer = QTimer(self, singleShot=True, interval=_OUTDATED_MS)
        self._outdated_timer.timeout.connect(self._drop_frames)
        store.interrupted.connect(self._let_go)

    def refresh(self, stage: Stage) -> None:
        topic, frames = self._ask(stage), self.view.frames
        self._list_parameters(stage, topic)
        self.view.setVisible(bool(frames))
        self._instead.setVisible(not frames)
        self.play.setText(tr("Pause") if self._clock.isActive() else tr("Play"))
        self.controls.setEnabled(topic is not None)
        for control in (self.play, self.slider):
            control.setEnabled(bool(frames))
        self.value.setText(self._caption(topic) if topic else "")
        if frames:
            self.slider.setSingleStep(self.slider.maximum() // (len(frames) - 1))
            self.slider.show_share(self.view.position() / (len(frames) - 1))
        if stage.concealed:
            message, remedy = tr("Hidden for now"), ""
        elif topic is None:
            message, remedy = tr("This model has no C or γ to sweep."), tr("Use the soft margin")
        else:
            message, remedy = self._trouble or tr("Sweeping…"), tr("Try again") if self._trouble else ""
        self.message.setText(message)
        show_or_hide(self.remedy, remedy)

    def hideEvent(self, event: QHideEvent) -> None:
        """A hidden page neither works, nor plays, nor holds its fits."""
        if self._clock.isActive():
            self.store.commit()
        self._forget()

    def _ask(self, stage: Stage) -> Topic | None:
        names = [parameter.name for parameter in sweepable(stage.scene.choice)]
        if stage.concealed or not names:
            self._forget()
            return None
        chosen = self.store.last_used.swept
        name = chosen if chosen in names else names[0]
        topic = Topic(stage.scene.points, resolved(stage.scene.choice.with_options(**{name: None})), name)
        if topic != self._asked:
            if self._asked and (topic.parameter, topic.choice.name) != (self._asked.parameter, self._asked.choice.name):
                self.view.frames = []
            self._asked, self._trouble = topic, ""
            steps = sweep_frames(replace(stage, scene=replace(stage.scene, pins=())), name)
            job = Job(tr("Sweeping…"), steps, partial(self._receive, topic), self._refused, self._stopped)
            self.store.worker("sweep").submit(job, interrupt=not (self.store.is_dragging and self.view.frames))
            if not self._outdated_timer.isActive():
                self._outdated_timer.start()
        return topic

    def _receive(self, topic: Topic, frames: list[Stage]) -> None:
        self.view.frames, self._answered = frames, topic
        self._outdated_timer.start()
        self.view.schedule_redraw()
        self.schedule_refresh()

    def _refused(self, error: InputError) -> None:
        self._trouble, self._answered = str(error), None
        self._drop_frames()

    def _stopped(self) -> None:
        self._refused(InputError(tr("The sweep was stopped.")))

    def _drop_frames(self) -> None:
        if self._answered != self._asked:
            self.view.frames = []
            self.schedule_refresh()

    def _forget(self) -> None:
        if self._asked:
            self.store.worker("sweep").cancel()
        self._asked = self._answered = None
        self.view.frames = []

    def _list_parameters(self, stage: Stage, topic: Topic | None) -> None:
        parameters = sweepable(stage.scene.choice)
        set_items(self.parameter, [(tr(each.symbol), each.name) for each in parameters])
        self.parameter.setCurrentIndex(self.parameter.findData(topic.parameter if topic else None))
        self.parameter.setVisible(len(parameters) > 1)

    def _caption(self, topic: Topic) -> str:
        swept = PARAMETERS[topic.parameter]
        return value_caption(swept, _present_value(self.store, swept))

    def _choose(self) -> None:
        self.store.commit()
        self.store.set_last_used(swept=self.parameter.currentData())

    def _take_remedy(self) -> None:
        scene = self.store.scene
        self._forget()
        if not sweepable(scene.choice):
            name = next(name for name in MODELS if sweepable(ModelChoice(name)))
            self.store.apply(replace(scene, choice=replace(scene.choice, name=name)))
        self.schedule_refresh()

    def _toggle_playing(self) -> None:
        """A pause is taken up where it left off. Otherwise the sweep plays from its start."""
        if self._clock.isActive():
            self.store.commit()
        elif frames := self.view.frames:
            position = self.view.position()
            self._go_to(position if self.store.scene is self._left and position < len(frames) - 1 else 0)
            self._clock.start()

    def _advance(self) -> None:
        frames = self.view.frames
        if frames and not self.store.solving.is_current:
            return
        if frames and (position := self.view.position() + 1) < len(frames):
            self._go_to(position)
        else:
            self.store.commit()

    def _slide(self, share: float) -> None:
        self._scrub(round(share * (len(self.view.frames) - 1)))

    def _scrub(self, position: int) -> None:
        self._clock.stop()
        if self.view.frames:
            self._go_to(position)

    def _go_to(self, position: int) -> None:
        store, (swept, values) = self.store, swept_values(self.view.frames)
        if store.history.present.scene is self._left and store.history.past:
            # However often it is played and scrubbed, a sweep is one step of undo: this replaces its last.
            store.history.retract()
        self._left = replace(store.scene, choice=store.scene.choice.with_options(**{swept.name: values[position]}))
        self._captioned = True
        store.preview(self._left)
        store.show(caption=value_caption(swept, values[position]))

    def _let_go(self) -> None:
        self._clock.stop()
        if self._captioned:
            self._captioned = False
            self.store.show(caption="")
