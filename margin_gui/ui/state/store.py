"""The window's one state. Widgets send it edits, and redraw from `stage` when it says `changed`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import MAX_COEFFICIENT
from margin_gui.core.points import Machine
from margin_gui.core.scene import Document, Layer, Scene, View
from margin_gui.figures.answer import Question
from margin_gui.figures.canvas.picture import picture_viewport
from margin_gui.figures.marks.viewport import Viewport, framed, holding_all_seen
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Pointer, Stage, Target
from margin_gui.ui.state.history import History, Origin, Work
from margin_gui.ui.state.solving import Solving
from margin_gui.ui.state.tools import LastUsed, Tools
from margin_gui.ui.state.worker import Worker

LINE_PAGE = "line"


class Activity(QObject):
    """What a lesson and a challenge have in common: each borrows the canvas, while the user's own work waits."""

    changed = Signal()  # the store passes it on
    locks_points = False  # and the model, so that only your line can be edited

    @property
    def withholds_best(self) -> bool:
        """Whether Snap to best would do the user's task for them."""
        return False

    def objection(self, scene: Scene) -> str:
        """Why an edit may not lead to this scene. Empty if it may."""
        return ""

    def histories(self) -> Sequence[History]:
        """Those that it keeps."""
        return ()

    def unsaved(self) -> list[Work]:
        """What the user would lose if it ended now, the newest first."""
        return []

    def end(self) -> None:
        """Called by the store, just before the user's own work comes back."""


class Store(QObject):
    changed = Signal()
    interrupted = Signal()  # another edit has cut in, so a drag in progress must let go
    hovered = Signal(object)  # the place in the plane under the mouse, or None
    activity_changed = Signal()  # some worker has begun or ended a job
    announced = Signal(str, bool)  # a message for the user, and whether it tells of trouble
    leaving = Signal(object)  # the activity holds unsaved work: ask about it, and then call this
    stage_replaced = Signal()  # `showing` has put another stage in place, which must be shown at once

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.stage = Stage(document.scene, framed(document.view, document.scene.points), pointer=Pointer())
        self.history = History(document.scene, Origin(saved=document.scene))
        self.tools = Tools()
        self.page: str | None = None  # the open one; with None, the column shows the Line page or only a lesson
        self.panel = PanelSettings()
        self.last_used = LastUsed()
        self.activity: Activity | None = None  # the lesson or challenge that has the canvas
        self.magnification = 1.0  # of every control; more while presenting
        self.canvas_size = self.plot_size = (900.0, 600.0)  # in figure units
        self.workers: dict[str, Worker] = {}
        self.is_dragging = False
        self._is_notifying = self._has_news = False
        self._set_aside: tuple[History, View] | None = None
        self._own_panel: tuple[object, PanelSettings] | None = None  # kept while the origin with this key has its own
        self.solving = Solving(self.worker("solver"), self)
        self.solving.changed.connect(self._take_answer)
        self.show()

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    @property
    def chosen(self) -> Target | None:
        """The note or label that the keys act on. Selected points come first."""
        return self.stage.pointer.chosen if self.stage.pointer and not len(self.stage.selection) else None

    @property
    def is_writing(self) -> bool:
        """Whether a note or a label is being typed. A commit ends that, and keeps the words."""
        return bool(self.stage.pointer and self.stage.pointer.writing)

    @property
    def working_stage(self) -> Stage:
        """What the pages and your line work on: the chosen machine's stage if there is one. Edits go to `scene`."""
        return self.stage.two_class or self.stage

    @property
    def document(self) -> Document:
        return Document(self.scene, self.view_as_seen)

    @property
    def is_swapped(self) -> bool:
        """Whether a plot has the canvas's place."""
        return self.page == "plots" and self.panel.swapped

    @property
    def picture_size(self) -> tuple[float, float]:
        """Of the large picture. A copy or an export is never as small as the one in the column."""
        return self.plot_size if self.is_swapped else self.canvas_size

    @property
    def viewport(self) -> Viewport:
        return picture_viewport(self.stage.view, self.scene.points, *self.canvas_size)

    @property
    def view_as_seen(self) -> View:
        return holding_all_seen(self.stage.view, self.viewport, self.scene)

    # Edits. Each `apply`, or each run of `preview` that ends in `commit`, is one step of undo.

    def apply(self, scene: Scene, selection: Rows | None = None) -> None:
        self.preview(scene, selection, dragging=False)
        self.commit()

    def edit(self, change: Callable[[Scene], Scene]) -> None:
        """Applies an edit that may refuse, and then says why."""
        self.attempt(lambda: self.apply(change(self.scene)))

    def preview(self, scene: Scene, selection: Rows | None = None, dragging: bool = True, **pointer: Any) -> None:
        """`pointer` holds fields of the pointer that change along with the scene."""
        if not self._refuses(scene):
            self.is_dragging = dragging
            self._show_scene(_saveable(scene), selection, **pointer)

    def commit(self) -> None:
        self.is_dragging = False
        self.interrupted.emit()
        self.solving.end_drag()
        if self.stage.pointer and (self.stage.pointer.resting or self.stage.pointer.box):
            self.set_pointer(resting=None, box=None)
        now, before = self.scene, self.history.present.scene
        has_other_words = (now.notes, now.labels) != (before.notes, before.labels)
        if has_other_words or not np.array_equal(now.points.extent, before.points.extent):
            self.show(view=self.view_as_seen)
        if self.scene != self.history.present.scene:
            self.history.push(self.scene)
        self.notify()

    def revert(self) -> None:
        """Abandons a preview."""
        self.apply(self.history.present.scene)

    def standardise(self) -> None:
        self.replace_scene(
            Document(edits.standardise(self.scene), replace(self._fresh_view(), machine=self.stage.view.machine))
        )

    def undo(self) -> None:
        self._travel(backwards=True)

    def redo(self) -> None:
        self._travel(backwards=False)

    def replace_scene(self, document: Document, origin: Origin | None = None) -> None:
        """An edit that needs another view: an example, say. With an `origin`, it also leaves the present file."""
        self.commit()
        if not self._refuses(document.scene):
            self.history.push(document.scene, origin, self.stage.view)
            self._show_document(document)

    def load(self, scene: Scene, title: str, panel: PanelSettings | None = None) -> None:
        """An example or generated points, as one step of undo. `panel` holds while this scene is worked on."""

        def show() -> None:
            origin = Origin(title, saved=scene)
            self.replace_scene(Document(scene, self._fresh_view()), origin)
            if panel:
                self._own_panel = origin.key, self.panel
                self.use_panel(panel)

        self.leave(show)

    def open(self, document: Document, origin: Origin) -> None:
        """Starts afresh, with nothing to undo. Whatever was unsaved is gone, so the user must have been asked."""
        self._end_activity()
        self.resume(History(document.scene, origin), document.view)

    def resume(self, history: History, view: View, concealed: bool = False) -> None:
        """Puts a history's present scene on the canvas. An activity shows its scenes so."""
        self.history, self.stage = history, replace(self.stage, concealed=concealed)
        self._show_document(Document(history.present.scene, view))

    def unsaved(self) -> list[Work]:
        """All that no file holds, in sight or not, the newest first."""
        history, view = self.own_work
        return (self.activity.unsaved() if self.activity else []) + history.unsaved(view)

    def mark_saved(self, old: Origin, new: Origin) -> None:
        for history in {self.history, self.own_work[0], *(self.activity.histories() if self.activity else ())}:
            history.mark_saved(old, new)
        self.notify()

    # A lesson or a challenge borrows the canvas, and the user's own work waits with its undo history.

    @property
    def is_borrowed(self) -> bool:
        return self.activity is not None

    @property
    def is_locked(self) -> bool:
        return self.activity is not None and self.activity.locks_points

    @property
    def withholds_best(self) -> bool:
        return self.activity is not None and self.activity.withholds_best

    @property
    def own_work(self) -> tuple[History, View]:
        return self._set_aside or (self.history, self.stage.view)

    def borrow(self, activity: Activity, begin: Callable[[], object]) -> None:
        """`begin` is to put the first scene on the canvas. It runs once the activity before has been left."""

        def lend() -> None:
            self._set_aside, self.activity = self.own_work, activity
            activity.setParent(self)  # or a worker's job could be the last to hold it, and destroy it in that thread
            activity.changed.connect(self.notify)
            begin()

        self.leave(lend)

    def leave(self, then: Callable[[], object] = lambda: None) -> None:
        """Gives the canvas back and goes on, unless the user, asked about the activity's unsaved work, cancels."""
        self.commit()
        if self.activity and self.activity.unsaved():
            self.leaving.emit(then)
        else:
            self.give_back()
            then()

    def give_back(self, keep: bool = False) -> None:
        """With `keep`, the activity's unsaved scenes become the user's own, each as one step of undo."""
        kept = self.activity.unsaved() if keep and self.activity else []
        if own := self._end_activity():
            self.resume(*own)
        for work in reversed(kept):
            self.replace_scene(work.document, Origin(work.origin.name))

    # What is shown, which undo leaves alone.

    def show(self, **changes: Any) -> None:
        """Changes fields of the stage."""
        self.stage = replace(self.stage, **changes)
        hulls = Layer.HULLS not in self.stage.view.hidden
        self.solving.ask(Question.of(self.scene, self.viewport, self.stage.machine, hulls), self.is_dragging)
        self._take_answer()

    def notify(self) -> None:
        """A change that a listener causes is told once all have heard of this one.

        Showing or hiding a widget sends resize and focus events, which change the store. Qt loses a resize, or worse,
        if the window is rearranged in the middle of such an event.
        """
        self._has_news = True
        if self._is_notifying:
            return
        self._is_notifying = True
        try:
            while self._has_news:
                self._has_news = False
                self.changed.emit()
        finally:
            self._is_notifying = False

    def set_view(self, **changes: Any) -> None:
        self.show(view=framed(replace(self.stage.view, **changes), self.scene.points))

    def choose_machine(self, machine: Machine | None) -> None:
        self.show(view=replace(self.stage.view, machine=machine), playback=None)

    def set_pointer(self, **changes: Any) -> None:
        self.show(pointer=replace(self.stage.pointer or Pointer(), **changes))

    def set_tools(self, **changes: Any) -> None:
        self.tools = replace(self.tools, **changes)
        self.notify()

    def open_page(self, name: str | None) -> None:
        self.page = None if name == LINE_PAGE and not self.activity else name
        self.show(explaining=name == "maths")

    def use_panel(self, panel: PanelSettings) -> None:
        self.panel = panel
        self.notify()

    def set_panel(self, **changes: Any) -> None:
        self.use_panel(replace(self.panel, **changes))

    def set_training(self, **changes: Any) -> None:
        self.set_panel(training=replace(self.panel.training, **changes))

    def set_last_used(self, **changes: Any) -> None:
        self.last_used = replace(self.last_used, **changes)
        self.notify()

    @contextmanager
    def showing(self, stage: Stage) -> Iterator[None]:
        """For a picture of the window: the widgets show `stage` within the block, and the screen never does."""
        before, self.stage = self.stage, stage
        try:
            self.stage_replaced.emit()
            yield
        finally:
            self.stage = before
            self.stage_replaced.emit()

    def select(self, rows: Rows) -> None:
        chosen = np.zeros(len(self.scene.points), bool)
        chosen[rows] = True
        ascending = np.flatnonzero(chosen)
        if not np.array_equal(ascending, self.stage.selection):
            self.show(selection=ascending, pointer=replace(self.stage.pointer or Pointer(), chosen=None))

    def solve_again(self) -> None:
        self.solving.forget()
        self.show()

    def announce(self, message: str) -> None:
        self.announced.emit(message, False)

    def complain(self, error: InputError) -> None:
        self.announced.emit(str(error), True)

    def attempt(self, act: Callable[..., object], *arguments: object) -> object:
        """Gives what `act` gives. If it refuses, the user is told why, and the result is None."""
        try:
            return act(*arguments)
        except InputError as error:
            self.complain(error)
            return None

    # Background work.

    def worker(self, name: str) -> Worker:
        """The thread for one kind of work. The status bar shows its progress and can stop it."""
        if name not in self.workers:
            self.workers[name] = Worker(self)
            self.workers[name].activity_changed.connect(self.activity_changed)
        return self.workers[name]

    @property
    def is_idle(self) -> bool:
        return not any(worker.job for worker in self.workers.values())

    def close(self) -> None:
        self.blockSignals(True)  # widgets are about to go, in no set order
        for worker in self.workers.values():
            worker.cancel()
        for worker in self.workers.values():
            worker.close()

    def _fresh_view(self) -> View:
        return replace(self.stage.view, bounds=None, equal_axes=None, probe=None, machine=None)

    def _end_activity(self) -> tuple[History, View] | None:
        """Gives the work that was waiting."""
        if self.activity:
            self.activity.end()
            self.activity.deleteLater()
        if self.page == LINE_PAGE:
            self.page = None
        own, self._set_aside, self.activity = self._set_aside, None, None
        return own

    def _refuses(self, scene: Scene) -> bool:
        if objection := self.activity and self.activity.objection(scene):
            self.revert()
            self.announce(objection)
        return bool(objection)

    def _take_answer(self) -> None:
        if self.stage.answer is not self.solving.answer or self.stage.outdated != self.solving.outdated:
            self.stage = replace(self.stage, answer=self.solving.answer, outdated=self.solving.outdated)
        self.notify()

    def _show_scene(self, scene: Scene, selection: Rows | None = None, **pointer_changes: Any) -> None:
        old = self.stage
        if selection is None:
            selection = old.selection if len(scene.points) == len(old.scene.points) else NO_ROWS
        # A step of training belongs to the scene that it was computed for.
        same_run = (scene.points, scene.choice, scene.line) == (old.scene.points, old.scene.choice, old.scene.line)
        if not self.is_dragging:
            pointer_changes["resting"] = None
        if len(scene.notes) != len(old.scene.notes):
            pointer_changes["chosen"] = None
        pointer = replace(old.pointer or Pointer(), **pointer_changes)
        self.show(scene=scene, selection=selection, playback=old.playback if same_run else None, pointer=pointer)

    def _show_document(self, document: Document) -> None:
        self.is_dragging = False
        self.interrupted.emit()
        self.solving.forget()
        if self._own_panel and self._own_panel[0] is not self.own_work[0].present.origin.key:
            (_, own), self._own_panel = self._own_panel, None
            self.panel = replace(self.panel, slice=own.slice, training=own.training)
        view = framed(document.view, document.scene.points)
        self.show(scene=document.scene, view=view, selection=NO_ROWS, playback=None, pointer=Pointer())

    def _travel(self, backwards: bool) -> None:
        self.commit()
        if self.history.past if backwards else self.history.future:
            view = self.history.travel(backwards, self.stage.view)
            if view:
                self._show_document(Document(self.history.present.scene, view))
            else:
                self._show_scene(self.history.present.scene)


def _saveable(scene: Scene) -> Scene:
    """Moving a line can take a coefficient past what a file may hold. Scaled down, it is the same line."""
    line = scene.line
    if line and (largest := max(abs(line.w1), abs(line.w2), abs(line.b))) > MAX_COEFFICIENT:
        return replace(scene, line=line.scaled(0.5 * MAX_COEFFICIENT / largest))
    return scene
