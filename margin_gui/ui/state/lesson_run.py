"""A lesson being played on a borrowed canvas. Each step keeps its work until it is started over or the lesson ends."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import Document, Scene
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import Topic
from margin_gui.ui.state.history import History, Origin, Work
from margin_gui.ui.state.store import Activity, Store
from margin_gui.ui.state.tools import Tool
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.state.worker import Job

if TYPE_CHECKING:  # launch does not wait for the lessons' code
    from margin_gui.lessons.lesson import Lesson, Step
    from margin_gui.lessons.setup import Setup

_WORTH_WAITING = 0.02  # seconds


@dataclass(eq=False)
class StepWork:
    """What a student has done in one step."""

    history: History
    setup: Setup  # all that was on the screen when the step was last left
    given: tuple[Points, Points]  # the step's own points and its solution's, which need no keeping
    opening: Stage | None = None  # the step as it opened, once solved: the numbers of its text come from this
    hint_shown: bool = False

    @property
    def has_unsaved_work(self) -> bool:
        """Points or words of the student's own."""
        scene, saved = self.history.present.scene, self.history.present.origin.saved
        if saved and any(text and text not in saved.texts for text in scene.texts):
            return True
        points, (opening, solved) = scene.points, self.given
        if not _are_alike(opening, solved) and _differ_by_one_point(opening, points):
            return False  # the task asked for it
        return not any(_are_alike(points, each) for each in (*self.given, *([saved.points] if saved else [])))


class LessonRun(Activity):
    def __init__(self, store: Store, trainer: Trainer, lesson: Lesson, index: int = 0) -> None:
        super().__init__()
        self._store, self._trainer = store, trainer
        self.lesson, self.index = lesson, index
        self._works = {index: self._fresh_work()}  # of the steps visited, the latest last
        self._own_page, self._own_panel = store.page, store.panel
        if before := playing(store):
            self._own_page, self._own_panel = before._own_page, before._own_panel

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def work(self) -> StepWork:
        return self._works[self.index]

    @property
    def withholds_best(self) -> bool:
        from margin_gui.lessons.freedoms import is_about_the_line

        task = self.step.task
        return task is not None and (is_about_the_line(task) or "alpha" in (task.may_change or ()))

    def objection(self, scene: Scene) -> str:
        """Taking hold of the solver's line would copy it, so a task about your line keeps one on the canvas."""
        if scene.line is None and self.step.setup.document.scene.line and self.withholds_best:
            return tr("This task needs your line, so it stays.")
        return ""

    def has_step(self, offset: int) -> bool:
        return 0 <= self.index + offset < len(self.lesson.steps)

    def start(self) -> None:
        self._store.borrow(self, self._begin)

    def turn(self, offset: int) -> None:
        if self.has_step(offset):
            self._store.commit()
            self.work.setup = as_shown(self._store, self._trainer, self.work.setup)
            self.index += offset
            work = self._works.pop(self.index) if self.index in self._works else self._fresh_work()
            self._works[self.index] = work
            self._show_step()

    def start_over(self) -> None:
        self._store.commit()
        self._works[self.index] = self._fresh_work()
        self._show_step()

    def show_hint(self) -> None:
        self.work.hint_shown = True
        self.changed.emit()

    def leave(self, then: Callable[[], object] = lambda: None) -> None:
        """Back to the user's own page as well. Any other way out keeps the step's page open."""

        def restore_page() -> None:
            self._store.use_panel(replace(self._own_panel, training=self._store.panel.training))
            self._store.open_page(self._own_page)
            then()

        self._store.leave(restore_page)

    def follow_language(self) -> None:
        """A built-in lesson changes its words and the names on its axes, and the student's work stays as it is."""
        from margin_gui.lessons.library import built_in

        if not self.lesson.id:
            return
        lesson = built_in(self.lesson.id)
        for index, work in self._works.items():
            old, new = (each.steps[index].setup.document.scene for each in (self.lesson, lesson))
            work.history.rename(old, new)
            if (origin := work.history.present.origin).path is None:
                work.history.mark_saved(origin, Origin(lesson.title, saved=new))
        self.lesson = lesson
        self._store.show(scene=self.work.history.present.scene)

    def histories(self) -> list[History]:
        return [work.history for work in self._works.values()]

    def unsaved(self) -> list[Work]:
        found = []
        for index, work in reversed(self._works.items()):
            if work.has_unsaved_work:
                entry = work.history.present
                view = self._store.stage.view if index == self.index else work.setup.document.view
                name = tr("{lesson}, step {number}", lesson=self.lesson.name, number=index + 1)
                found.append(Work(Document(entry.scene, view), replace(entry.origin, name=name)))
        return found

    def end(self) -> None:
        """A step's way of training was for its own points."""
        self._store.changed.disconnect(self._follow_training)
        self._store.changed.disconnect(self._follow_study)
        self._store.worker("lesson").cancel()
        self._store.set_panel(training=self._own_panel.training)
        self._store.set_tools(tool=Tool.ADD)

    def _begin(self) -> None:
        self._store.changed.connect(self._follow_training)
        self._store.changed.connect(self._follow_study)
        self._show_step()

    def _follow_training(self) -> None:
        """A run of training would find the line, just as Snap to best would."""
        step = self.step
        may_train = step.setup.training_step is not None or "training" in ((step.task and step.task.may_change) or ())
        if self._store.stage.playback and self.withholds_best and not may_train:
            self._trainer.reset()
            self._store.announce(tr("In this task, the line is yours to find."))

    def _fresh_work(self) -> StepWork:
        setup, scene = self.step.setup, self.step.setup.document.scene
        history = History(scene, Origin(self.lesson.title, saved=scene))
        return StepWork(history, setup, (scene.points, self.step.solution.document.scene.points))

    def _show_step(self) -> None:
        store, work, worker = self._store, self.work, self._store.worker("lesson")
        store.resume(work.history, work.setup.document.view)
        # The brushes cannot take hold of a point or a line. Where a task allows no new point, a miss must not add one.
        allowed = self.step.task.may_change if self.step.task else None
        store.set_tools(tool=Tool.ADD if allowed is None or "points" in allowed else Tool.SELECT)
        _arrange(store, self._trainer, work.setup)
        if work.opening is None:
            steps = self.step.setup.solved()
            worker.submit(Job(tr("Preparing the step…"), steps, partial(self._opened, work), store.complain))
            worker.deliver_within(_WORTH_WAITING)

    def _opened(self, work: StepWork, opening: Stage) -> None:
        work.opening = opening
        self._follow_study()
        self.changed.emit()

    def _follow_study(self) -> None:
        """The step's text takes its numbers from the search that its plot runs."""
        opening, study, panel = self.work.opening, self._store.stage.study, self.step.setup.panel
        if opening is None or opening.study or not (study and study.is_complete):
            return
        if study.topic == Topic.of(panel.plot, opening.scene, panel):
            self.work.opening = replace(opening, study=study)


def playing(store: Store) -> LessonRun | None:
    return store.activity if isinstance(store.activity, LessonRun) else None


def play_built_in(store: Store, trainer: Trainer, id: str) -> None:
    from margin_gui.lessons.library import built_in

    LessonRun(store, trainer, built_in(id)).start()


def as_shown(store: Store, trainer: Trainer, setup: Setup) -> Setup:
    """`setup`, brought up to all that is now on the screen."""
    position = trainer.position if store.stage.playback else None
    return replace(
        setup,
        document=store.document,
        selection=tuple(store.stage.selection.tolist()),
        page=store.page,
        panel=store.panel,
        training_step=position.step.number if position else None,
    )


def show_setup(store: Store, trainer: Trainer, setup: Setup) -> None:
    """As one step of undo."""
    store.replace_scene(setup.document)
    _arrange(store, trainer, setup)


def _are_alike(a: Points, b: Points) -> bool:
    return np.array_equal(a.X, b.X) and np.array_equal(a.y, b.y)


def _differ_by_one_point(given: Points, points: Points) -> bool:
    """One was moved, relabelled or added."""
    count, added = len(given), len(points) - len(given)
    if added < 0:
        return False
    changed = (points.X[:count] != given.X).any(axis=1) | (given.y != points.y[:count])
    return added + int(changed.sum()) == 1


def _arrange(store: Store, trainer: Trainer, setup: Setup) -> None:
    """Sets all of the setup but its document, which is already on the canvas."""
    trainer.reset()
    store.use_panel(setup.panel)
    store.open_page(setup.page)
    store.select(setup.rows)
    if setup.training_step is not None:
        trainer.go_to(setup.training_step)
