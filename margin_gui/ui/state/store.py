"""The window's one state. Widgets send it edits, and redraw from `stage` when it says `changed`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.line import MAX_COEFFICIENT
from margin_gui.core.scene import Document, Scene, View
from margin_gui.figures.answer import Question
from margin_gui.figures.canvas.picture import picture_viewport
from margin_gui.figures.marks.viewport import Viewport, framed, holding_all_seen
from margin_gui.figures.stage import Pointer, Stage
from margin_gui.ui.state.history import History, Origin
from margin_gui.ui.state.solving import Solving
from margin_gui.ui.state.tools import Tools
from margin_gui.ui.state.worker import Worker


class Store(QObject):
    changed = Signal()
    interrupted = Signal()  # another edit has cut in, so a drag in progress must let go
    hovered = Signal(object)  # the place in the plane under the mouse, or None
    activity_changed = Signal()  # some worker has begun or ended a job
    announced = Signal(str, bool)  # a message for the user, and whether it tells of trouble

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.stage = Stage(document.scene, framed(document.view, document.scene.points), pointer=Pointer())
        self.history = History(document.scene, Origin(saved=document.scene))
        self.tools = Tools()
        self.page: str | None = None  # which of the drawer's panels is open
        # What the panels are set to, such as "plot". It outlives their widgets, and lessons and exports use it.
        self.panel_settings: dict[str, Any] = {}
        self.magnification = 1.0  # of the canvas, its cards and the pages; more while presenting
        self.canvas_size = (900.0, 600.0)  # in figure units
        self.workers: dict[str, Worker] = {}
        self.is_dragging = False
        self._set_aside: tuple[History, View] | None = None
        self._borrowing_ended: Callable[[], None] | None = None
        self.solving = Solving(self.worker("solver"), self)
        self.solving.changed.connect(self._take_answer)
        self.show()

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    @property
    def document(self) -> Document:
        return Document(self.scene, self.view_as_seen)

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
        self.is_dragging = dragging
        self._show_scene(_saveable(scene), selection, **pointer)

    def commit(self) -> None:
        self.is_dragging = False
        self.interrupted.emit()
        self.solving.end_drag()
        if self.stage.pointer and (self.stage.pointer.resting or self.stage.pointer.box):
            self.set_pointer(resting=None, box=None)
        if not np.array_equal(self.scene.points.extent, self.history.present.scene.points.extent):
            self.show(view=self.view_as_seen)
        if self.scene != self.history.present.scene:
            self.history.push(self.scene)
        self.changed.emit()

    def revert(self) -> None:
        """Abandons a preview."""
        self.apply(self.history.present.scene)

    def undo(self) -> None:
        self._travel(backwards=True)

    def redo(self) -> None:
        self._travel(backwards=False)

    def replace_scene(self, document: Document, origin: Origin | None = None) -> None:
        """An edit that needs another view: an example, say. With an `origin`, it also leaves the present file."""
        self.commit()
        self.history.push(document.scene, origin, self.stage.view)
        self._show_document(document)

    def open(self, document: Document, origin: Origin) -> None:
        """Starts afresh, with nothing to undo."""
        self.history = History(document.scene, origin)
        self._show_document(document)

    # A lesson or a challenge borrows the canvas, and the user's own work waits with its undo history.

    @property
    def is_borrowed(self) -> bool:
        return self._set_aside is not None

    @property
    def own_work(self) -> tuple[History, View]:
        return self._set_aside or (self.history, self.stage.view)

    def borrow(
        self, document: Document, name: str, ended: Callable[[], None] = lambda: None, concealed: bool = False
    ) -> None:
        """`ended` is called when the canvas is given back, or passes to the next borrower."""
        self.commit()
        self._tell_borrower()
        self._set_aside, self._borrowing_ended = self.own_work, ended
        self.stage = replace(self.stage, concealed=concealed)
        self.open(document, Origin(name, saved=document.scene))

    def give_back(self) -> None:
        self._tell_borrower()
        if self._set_aside:
            (self.history, view), self._set_aside = self._set_aside, None
            self.stage = replace(self.stage, concealed=False)
            self._show_document(Document(self.history.present.scene, view))

    # What is shown, which undo leaves alone.

    def show(self, **changes: Any) -> None:
        """Changes fields of the stage."""
        self.stage = replace(self.stage, **changes)
        self.solving.ask(Question.of(self.scene, self.viewport), self.is_dragging)
        self._take_answer()

    def set_view(self, **changes: Any) -> None:
        self.show(view=framed(replace(self.stage.view, **changes), self.scene.points))

    def set_pointer(self, **changes: Any) -> None:
        self.show(pointer=replace(self.stage.pointer or Pointer(), **changes))

    def set_tools(self, **changes: Any) -> None:
        self.tools = replace(self.tools, **changes)
        self.changed.emit()

    def open_page(self, name: str | None) -> None:
        self.page = name
        self.show(explaining=name == "maths")

    def set_panel(self, **settings: Any) -> None:
        self.panel_settings.update(settings)
        self.changed.emit()

    def restore_panel(self, names: Collection[str], earlier: Mapping[str, Any]) -> None:
        """These settings become as they are in `earlier`, and unset where it lacks them."""
        for name in names:
            self.panel_settings.pop(name, None)
        self.set_panel(**{name: earlier[name] for name in names if name in earlier})

    def select(self, rows: Rows) -> None:
        chosen = np.zeros(len(self.scene.points), bool)
        chosen[rows] = True
        ascending = np.flatnonzero(chosen)
        if not np.array_equal(ascending, self.stage.selection):
            self.show(selection=ascending)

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

    def _tell_borrower(self) -> None:
        ended, self._borrowing_ended = self._borrowing_ended, None
        if ended:
            ended()

    def _take_answer(self) -> None:
        if self.stage.answer is not self.solving.answer or self.stage.outdated != self.solving.outdated:
            self.stage = replace(self.stage, answer=self.solving.answer, outdated=self.solving.outdated)
        self.changed.emit()

    def _show_scene(self, scene: Scene, selection: Rows | None = None, **pointer_changes: Any) -> None:
        old = self.stage
        if selection is None:
            selection = old.selection if len(scene.points) == len(old.scene.points) else NO_ROWS
        # A step of training belongs to the scene that it was computed for.
        same_run = (scene.points, scene.choice, scene.line) == (old.scene.points, old.scene.choice, old.scene.line)
        if not self.is_dragging:
            pointer_changes["resting"] = None
        pointer = replace(old.pointer or Pointer(), **pointer_changes)
        self.show(scene=scene, selection=selection, playback=old.playback if same_run else None, pointer=pointer)

    def _show_document(self, document: Document) -> None:
        self.is_dragging = False
        self.interrupted.emit()
        self.solving.forget()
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
