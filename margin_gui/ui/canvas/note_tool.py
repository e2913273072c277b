"""Writing, moving and removing notes and labels, by mouse and by keyboard."""

import math
from collections.abc import Sequence
from dataclasses import replace

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.i18n import tr
from margin_gui.core.notes import LabelEdit, Note, Place
from margin_gui.core.scene import Scene
from margin_gui.figures.canvas.annotations import grip_target
from margin_gui.figures.canvas.pointer import POINT_REACH, nearest_row, point_spots
from margin_gui.figures.marks.primitives import Grip, Spot
from margin_gui.figures.stage import Part, Target
from margin_gui.ui.canvas.gestures import Gesture, placed
from margin_gui.ui.canvas.note_editor import NoteEditor
from margin_gui.ui.canvas.view_box import CanvasViewBox
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool

_SHORTEST_ARROW = 12  # figure units; a shorter drag was meant as a click
_FIRST_ARROW = 60  # of one that a key begins
_ABOVE_A_POINT = 28  # where its name is typed
_KEY_REACH = 3  # less than a key's step, or a tip could never leave its point


class NoteTool:
    def __init__(self, store: Store, view: CanvasViewBox, editor: NoteEditor) -> None:
        self.store, self.view, self.editor = store, view, editor
        self.grips: Sequence[Grip] = ()  # of the picture on the screen

    def grip(self, target: Target) -> Grip | None:
        return next((grip for grip in self.grips if grip.owner == target.owner), None)

    def target_at(self, spot: Spot, other: Target | None) -> Target | None:
        """`other` is what else lies there. Notes need no tool of their own, but then give way to points and handles."""
        tool = self.store.tools.tool
        if self.store.is_locked or tool not in (Tool.ADD, Tool.SELECT, Tool.NOTE):
            return other
        own = grip_target(self.grips, spot, with_labels=tool is not Tool.ADD)
        if own and isinstance(own.owner, int) and own.index >= len(self.store.scene.notes):
            own = None  # it has gone since the picture was drawn
        if tool is Tool.NOTE:
            row = self.row_at(spot)
            return own if row is None or (own and own.part is not Part.SHAFT) else Target(Part.POINT, row)
        return own if own and (other is None or other.part is Part.LINE) else other

    def gesture(self, spot: Spot, target: Target | None) -> Gesture | None:
        """None if the press is not this tool's."""
        if target and (grip := self.grip(target)):
            return MoveWords(self, spot, target, grip)
        return NewNote(self, spot) if self.is_in_hand else None

    @property
    def is_in_hand(self) -> bool:
        return self.store.tools.tool is Tool.NOTE and not self.store.is_locked

    def row_at(self, spot: Spot, reach: float = POINT_REACH) -> int | None:
        return nearest_row(point_spots(self.store.scene.points, self.view.viewport), spot, reach)

    def place(self, spot: Spot, snap: bool = False) -> Place:
        """Within the plot, so that nothing is dragged out of sight."""
        viewport = self.view.viewport
        return placed(viewport.point(viewport.area.grown(-2).nearest(spot)), viewport, snap and self.store.tools.snap)

    def choose(self, target: Target | None) -> None:
        self.store.select(NO_ROWS)
        self.store.set_pointer(chosen=target)

    def choose_next(self, step: int) -> None:
        """Through the notes and their arrows' tips, and then the labels."""
        targets = []
        for owner, _, _, arrow in self.grips:
            if isinstance(owner, int):
                targets += [Target(Part.NOTE, owner), Target(Part.TIP, owner)][: 2 if arrow else 1]
        names = sorted({grip.owner for grip in self.grips if isinstance(grip.owner, str)})
        if targets := targets + [Target(Part.LABEL, name=name) for name in names]:
            chosen = self.store.chosen
            position = targets.index(chosen) + step if chosen in targets else min(step, 0)
            self.choose(targets[position % len(targets)])

    # Writing.

    def write_at(self, spot: Spot) -> None:
        """A new note, or on a point its name."""
        notes, row = self.store.scene.notes, self.row_at(spot)
        if row is None:
            self._write(len(notes), Note(at=self.place(spot)), spot)
        else:
            self.name_point(row)

    def name_point(self, row: int) -> None:
        scene = self.store.scene
        names = (index for index, note in enumerate(scene.notes) if note.point == row and not note.arrow)
        index, (x, y) = next(names, len(scene.notes)), self.view.viewport.spot(scene.points.X[row])
        grip = self.grip(Target(Part.NOTE, index))
        note = scene.notes[index] if index < len(scene.notes) else Note(point=row)
        self._write(index, note, grip.rect.centre if grip else (x, y - _ABOVE_A_POINT))

    def edit(self, target: Target | None) -> None:
        if not (target and (grip := self.grip(target))):
            return
        if target.part is Part.LABEL:
            self._reword(target.name, grip)
        else:
            self._write(target.index, self.store.scene.notes[target.index], grip.rect.centre)

    def write_on_arrow(self, index: int) -> None:
        note = self.store.scene.notes[index]
        assert note.at is not None
        self._write(index, note, self.view.viewport.spot(note.at))

    def _write(self, index: int, note: Note, spot: Spot) -> None:
        store = self.store
        edits.put_note(store.scene, index, replace(note, text="…"))  # refuses one too many before it is typed

        def keep(text: str) -> None:
            present = store.scene.notes[index] if index < len(store.scene.notes) else note
            is_something = text or present.arrow or present.to
            store.apply(edits.put_note(store.scene, index, replace(present, text=text) if is_something else None))

        self.choose(None)
        self.editor.open(Part.NOTE, self.view.point(spot), note.text, keep)

    def _reword(self, name: str, grip: Grip) -> None:
        store, automatic = self.store, LabelEdit(name).template(grip.words)

        def keep(text: str) -> None:
            label = replace(store.scene.label(name), text="" if text == automatic else text)
            store.apply(edits.put_label(store.scene, label))

        self.choose(None)
        self.editor.open(Part.LABEL, self.view.point(grip.rect.centre), store.scene.label(name).text or automatic, keep)

    # Moving and removing.

    def moved(self, scene: Scene, target: Target, grip: Grip, by: Spot, reach: float = POINT_REACH) -> Scene:
        """`by` is in figure units. A label that is taken out of the plot goes back to its automatic place."""
        viewport, (dx, dy) = self.view.viewport, by
        x, y = grip.rect.centre
        if target.part is Part.LABEL:
            at = self.place((x + dx, y + dy)) if viewport.area.contains((x + dx, y + dy)) else None
            return edits.put_label(scene, replace(scene.label(target.name), at=at))
        note = scene.notes[target.index]
        tip = note.tip(scene.points.X)
        if tip and target.part is Part.TIP:
            x, y = viewport.spot(tip)
            return edits.put_note(scene, target.index, self.aimed(note, (x + dx, y + dy), reach))
        if note.to and target.part is Part.SHAFT:
            (x0, y0), (x1, y1) = self.view.point((0, 0)), self.view.point(by)
            return edits.put_note(scene, target.index, note.shifted(x1 - x0, y1 - y0))
        return edits.put_note(scene, target.index, replace(note, at=self.place((x + dx, y + dy), snap=not note.text)))

    def aimed(self, note: Note, spot: Spot, reach: float = POINT_REACH) -> Note:
        """An arrow that ends on a point is tied to it."""
        row = self.row_at(spot, reach)
        return replace(note, to=self.place(spot, snap=True) if row is None else None, point=row, arrow=row is not None)

    def nudge(self, target: Target, by: Spot) -> None:
        if grip := self.grip(target):
            if target.part is Part.LABEL and by[1] > 0:  # an entry of the legend has first to reach the plot
                by = by[0], max(by[1], self.view.viewport.area.top + 2 - grip.rect.centre[1])
            self.store.preview(self.moved(self.store.scene, target, grip, by, min(_KEY_REACH, math.hypot(*by) / 2)))

    def begin_arrow(self, spot: Spot) -> None:
        """With its tip chosen, for the arrow keys to aim."""
        index, note = len(self.store.scene.notes), Note(at=self.place(spot))
        self.store.apply(edits.put_note(self.store.scene, index, self.aimed(note, (spot[0] + _FIRST_ARROW, spot[1]))))
        self.choose(Target(Part.TIP, index))

    def remove(self, target: Target) -> None:
        """A label is only hidden."""
        store = self.store
        if target.part is Part.LABEL:
            store.apply(edits.put_label(store.scene, replace(store.scene.label(target.name), hidden=True)))
            store.announce(tr("The label is hidden. Edit ▸ Bring back shows it again."))
        else:
            store.apply(edits.put_note(store.scene, target.index, None))
        self.choose(None)


class NewNote(Gesture):
    """A click writes, and a drag draws an arrow and then writes at its tail."""

    def __init__(self, tool: NoteTool, start: Spot) -> None:
        super().__init__(tool.store, tool.view, start)
        self._tool, self._index, self._end = tool, len(tool.store.scene.notes), start

    def drag(self, spot: Spot) -> None:
        self._end = spot
        note = self._tool.aimed(Note(at=self._tool.place(self.start, snap=True)), spot)
        self.store.preview(edits.put_note(self.store.scene, self._index, note))

    def release(self) -> None:
        if math.dist(self.start, self._end) < _SHORTEST_ARROW:
            self.store.revert()
            if not self.ignores_click:
                self._tool.write_at(self.start)
        elif self._index < len(self.store.scene.notes):
            self.store.commit()
            self._tool.write_on_arrow(self._index)


class MoveWords(Gesture):
    """A note, a part of its arrow, or a label."""

    def __init__(self, tool: NoteTool, start: Spot, target: Target, grip: Grip) -> None:
        super().__init__(tool.store, tool.view, start)
        self._tool, self._target, self._grip, self._scene = tool, target, grip, tool.store.scene
        tool.choose(target)

    def drag(self, spot: Spot) -> None:
        by = spot[0] - self.start[0], spot[1] - self.start[1]
        if self._target.part is Part.TIP and (tip := self._scene.notes[self._target.index].tip(self._scene.points.X)):
            x, y = self.view.viewport.spot(tip)
            by = spot[0] - x, spot[1] - y  # it is drawn short of its point, and comes to the hand
        self.store.preview(self._tool.moved(self._scene, self._target, self._grip, by))

    def click(self) -> None: ...
