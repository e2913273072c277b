"""Plays a run of training on the canvas. It outlives the pages that drive it."""

import math
import time
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import language, tr
from margin_gui.core.steps import Steps
from margin_gui.figures.stage import Playback
from margin_gui.figures.training_run import Plan, playback_of
from margin_gui.models.training import MAX_STEPS, SPEED, Ending, Recording, TrainingStep
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job

_PLAYING_PAGES = ("training", "plots")  # those with a pause button
_PAGES = (*_PLAYING_PAGES, "maths", "points")  # those that keep the step on the canvas
_TICK_MS = 25
_FRAME_SECONDS = 0.03
_SCOUTED_STEPS, _SCOUTING_WORK = 200, 200_000  # so that the slider knows the end of a short run; steps times points


class Position(NamedTuple):
    plan: Plan
    step: TrainingStep
    playback: Playback
    end: int | None  # the number of the run's last step, once it is known
    ending: Ending | None  # at that step


class _Run:
    """Only the worker touches the recording."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    @cached_property
    def _recording(self) -> Recording:
        return self.plan.record()

    def reach(self, number: int, seconds: float) -> Steps[Position]:
        recording = self._recording
        yield from recording.advance(min(_SCOUTED_STEPS, _SCOUTING_WORK // len(recording.points)))
        deadline = time.monotonic() + seconds
        for progress in recording.advance(number):
            yield progress
            if time.monotonic() > deadline:
                break
        number, end = min(number, recording.last), recording.last if recording.ending else None
        ending = recording.ending if number == end else None
        return Position(self.plan, recording.step(number), playback_of(recording, number), end, ending)


class Trainer(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.position: Position | None = None
        self.wanted = 0  # the step on show, or on its way
        self._store, self._worker = store, store.worker("training")
        self._run: _Run | None = None
        self._circumstances: tuple[object, ...] = ()
        self._language = language()
        self._is_parked = False
        self._owed = self._ticked = 0.0
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._tick)
        store.changed.connect(self._follow_store)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    @property
    def speed(self) -> float:
        return float(self._store.panel.training.speed or SPEED.default)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        self._owed, self._ticked = 0.0, time.monotonic()
        self._clock.start()
        self._seek(0 if self.position is None or self.position.ending else self.wanted + 1)

    def pause(self) -> None:
        self._clock.stop()
        self._worker.cancel()
        self.wanted = self.position.step.number if self.position else 0
        self.changed.emit()

    def go_to(self, number: int) -> None:
        self._clock.stop()
        self._seek(min(max(number, 0), MAX_STEPS))

    def reset(self) -> None:
        """Gives the canvas back to the solver's line, or to yours."""
        was_shown = self._is_shown
        self.position, self._run, self._is_parked = None, None, False
        self.pause()
        if was_shown:
            self._store.show(playback=None)

    @property
    def _is_shown(self) -> bool:
        return self.position is not None and self._store.stage.playback is self.position.playback

    def _plan(self) -> Plan:
        return Plan.of(self._store.stage, self._store.panel.training)

    def _present_circumstances(self) -> tuple[object, ...]:
        scene = self._store.scene
        return scene.points, scene.choice, scene.line, self._store.stage.machine

    def _seek(self, number: int, seconds: float = math.inf) -> None:
        try:
            plan = self._plan()
        except InputError as error:
            self._refuse(error)
            return
        if self._run is None or self._run.plan != plan:
            self._run = _Run(plan)
        self.wanted, self._circumstances, self._language = number, self._present_circumstances(), language()
        steps = self._run.reach(number, seconds)
        self._worker.submit(Job(tr("Training…"), steps, self._arrive, self._refuse, self.pause))
        self.changed.emit()

    def _arrive(self, position: Position) -> None:
        self.position, self.wanted, self._is_parked = position, position.step.number, False
        if position.ending:
            self._clock.stop()
        self._store.show(playback=position.playback)

    def _refuse(self, error: InputError) -> None:
        self.reset()
        self._store.complain(error)

    def _tick(self) -> None:
        now = time.monotonic()
        self._owed += self.speed * (now - self._ticked)
        self._ticked = now
        if self._owed >= 1 and not self._worker.job:
            due, self._owed = divmod(self._owed, 1)
            self._seek(self.wanted + int(due), _FRAME_SECONDS)

    def _follow_store(self) -> None:
        """An edit ends the run, a new setting replays it to this step, and another page pauses it or puts it aside."""
        store = self._store
        if self._run is None:
            return
        try:
            plan = self._plan()
        except InputError:
            self.reset()
            return
        taken_down = self.position is not None and not (self._is_shown or self._is_parked)
        if taken_down or self._circumstances != self._present_circumstances():
            self.reset()
        elif self._is_parked:
            if store.page == "training" and self.position:
                self._arrive(self.position)
            elif store.page == "training":
                self.reset()
        elif store.page not in _PAGES:
            self._is_parked = True
            self.pause()
            store.show(playback=None)
        elif self.is_playing and store.page not in _PLAYING_PAGES:
            self.pause()
        elif plan != self._run.plan or self._language != language():
            self._seek(self.wanted)
