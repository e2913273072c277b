"""What a press, a drag and a release do on the canvas, and Snap to best. Each is at most one step of undo."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.geometry.line import Line
from margin_gui.figures.canvas.pointer import handle_spots, point_spots
from margin_gui.figures.marks.axes import ticks_of
from margin_gui.figures.marks.primitives import Rect, Spot
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.stage import Part, Target
from margin_gui.ui.canvas.view_box import CanvasViewBox
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool

ERASER_RADIUS = 16.0
_LEAST_DRAG = 4  # figure units; a hand that slips less than this has clicked
_spray_random = cache(lambda: np.random.default_rng(0))  # np.random loads on first use
SNAP_MS = 550


def grid_steps(viewport: Viewport) -> Spot:
    across, upright = ticks_of(viewport)
    return across.step, upright.step


def placed(point: Spot, viewport: Viewport, snap: bool) -> Spot:
    """`point` on the grid, if snapping is on. Else rounded to the pixel, which gives numbers fit for hand work."""
    if snap:
        steps = grid_steps(viewport)
    else:
        x_step, y_step = (10.0 ** math.floor(math.log10(1.5 / abs(scale))) for scale in viewport.scale)
        steps = x_step, y_step
    x1, x2 = (float(f"{round(value / step) * step:.15g}") for value, step in zip(point, steps, strict=True))
    return x1, x2


class Gesture:
    """By itself, a drag does nothing and a click adds a point of the class `label`, if there is one."""

    acts_at_once = False  # on the press, without waiting to see a drag
    ignores_click = False  # the press has only ended the writing of a note

    def __init__(self, store: Store, view: CanvasViewBox, start: Spot, label: int | None = None) -> None:
        self.store, self.view, self.start, self.label = store, view, start, label
        self.pressed = view.point(start)  # in data coordinates
        self.dragged = self.acts_at_once

    def move(self, spot: Spot) -> None:
        if not self.dragged and math.dist(spot, self.start) >= _LEAST_DRAG:
            self.dragged = True
            self.begin()
        if self.dragged:
            self.drag(spot)

    def release(self) -> None:
        if self.dragged:
            self.store.commit()
        elif not self.ignores_click:
            self.click()

    def begin(self) -> None:
        """The press has turned out to be a drag."""

    def drag(self, spot: Spot) -> None: ...

    def click(self) -> None:
        if self.label is not None:
            self.store.apply(edits.add_points(self.store.scene, [self.place(self.pressed)], self.label), NO_ROWS)
        else:
            self.store.select(NO_ROWS)

    def place(self, point: Spot) -> Spot:
        return placed(point, self.view.viewport, self.store.tools.snap)

    def carried(self, point: Spot, spot: Spot) -> Spot:
        """Where `point` is once it has moved with the hand."""
        (x0, y0), (x1, y1) = self.pressed, self.view.point(spot)
        return point[0] + x1 - x0, point[1] + y1 - y0


class Pan(Gesture):
    def begin(self) -> None:
        self.store.is_dragging = True  # whatever waits for the end of a drag waits for this one too

    def drag(self, spot: Spot) -> None:
        self.view.pan(spot[0] - self.start[0], spot[1] - self.start[1])
        self.start = spot


class SelectBox(Gesture):
    def __init__(self, store: Store, view: CanvasViewBox, start: Spot, extend: bool) -> None:
        super().__init__(store, view, start)
        self._kept = store.stage.selection if extend else NO_ROWS

    def drag(self, spot: Spot) -> None:
        box = Rect.spanning(self.start, spot)
        inside = box.covers(point_spots(self.store.scene.points, self.view.viewport))
        inside[self._kept] = True
        self.store.set_pointer(box=box)
        self.store.select(np.flatnonzero(inside))

    def click(self) -> None:
        self.store.select(self._kept)


class MovePoints(Gesture):
    def __init__(self, store: Store, view: CanvasViewBox, start: Spot, row: int, extend: bool) -> None:
        super().__init__(store, view, start)
        self._row, self._extend = row, extend
        self._X = store.scene.points.X
        self._rows: Rows = np.array([row])

    def begin(self) -> None:
        if self._extend or self._row in self.store.stage.selection:
            self._rows = np.union1d(self.store.stage.selection, self._rows)
        self.store.select(self._rows)
        self.store.set_pointer(resting=self.store.scene.points)

    def drag(self, spot: Spot) -> None:
        held = self._X[self._row]
        positions = (self._X[self._rows] - held) + self.place(self.carried((held[0], held[1]), spot))
        self.store.preview(edits.move_points(self.store.scene, self._rows, positions))

    def click(self) -> None:
        self.store.select(np.setxor1d(self.store.stage.selection, self._rows) if self._extend else self._rows)


class LineGesture(Gesture):
    """Taking hold of the solver's line makes a copy of it yours."""

    def __init__(self, store: Store, view: CanvasViewBox, start: Spot, label: int | None, line: Line) -> None:
        super().__init__(store, view, start, label)
        self.line = line.level(store.scene.threshold)  # the boundary that is drawn
        self.handles = [view.point(spot) for spot in handle_spots(store.stage, view.viewport)]

    def put(self, line: Line, handles: list[Spot]) -> None:
        scene = self.store.scene
        self.store.preview(replace(scene, line=line.level(-scene.threshold)), handles=tuple(handles) or None)


class ShiftLine(LineGesture):
    def drag(self, spot: Spot) -> None:
        x1, x2 = self.line.foot(self.pressed).tolist()
        held = self.carried((x1, x2), spot)
        line = Line.through(self.place(held) if self.store.tools.snap else held, self.line.w)
        self.put(line, [])


class TurnLine(LineGesture):
    """The line runs through both handles: one follows the hand, and the other stays."""

    def __init__(self, store: Store, view: CanvasViewBox, start: Spot, line: Line, handle: int) -> None:
        super().__init__(store, view, start, None, line)
        self._handle = handle
        self._held, self._pivot = self.handles[handle], self.handles[1 - handle]
        along = np.subtract(self._held, self._pivot)
        self._side = math.copysign(1, along[0] * line.w2 - along[1] * line.w1)  # keeps +1 on its side
        if store.tools.snap:
            self._pivot = self.place(self._pivot)

    def drag(self, spot: Spot) -> None:
        held = self.carried(self._held, spot)
        held = self.place(held) if self.store.tools.snap else held
        if math.dist(self.view.viewport.spot(held), self.view.viewport.spot(self._pivot)) >= _LEAST_DRAG:
            dx, dy = held[0] - self._pivot[0], held[1] - self._pivot[1]
            stretch = self._side * self.line.norm / math.hypot(dx, dy)
            line = Line.through(self._pivot, (-dy * stretch, dx * stretch))
            self.put(line, [self._pivot, held] if self._handle else [held, self._pivot])

    def click(self) -> None: ...


class Spray(Gesture):
    acts_at_once = True
    label: int

    def drag(self, spot: Spot) -> None:
        radius = self.store.tools.spray_radius
        count = max(1, round(radius / 24))
        random = _spray_random()
        angles, reaches = random.uniform(0, math.tau, count), radius * np.sqrt(random.random(count))
        spots = zip(spot[0] + reaches * np.cos(angles), spot[1] + reaches * np.sin(angles), strict=True)
        points = [self.place(self.view.point(drop)) for drop in spots]
        self.store.preview(edits.add_points(self.store.scene, points, self.label))


class Erase(Gesture):
    acts_at_once = True

    def drag(self, spot: Spot) -> None:
        """Clears the whole stroke since the last event, so that a quick hand misses nothing."""
        stroke = np.subtract(spot, self.start)
        offsets = point_spots(self.store.scene.points, self.view.viewport) - self.start
        along = np.clip(offsets @ stroke / (stroke @ stroke or 1), 0, 1)
        rows = np.flatnonzero(np.hypot(*(offsets - np.outer(along, stroke)).T) <= ERASER_RADIUS)
        self.start = spot
        self.store.preview(edits.delete_points(self.store.scene, rows))


class MoveProbe(Gesture):
    acts_at_once = True

    def drag(self, spot: Spot) -> None:
        self.store.select(NO_ROWS)
        self.store.set_view(probe=self.place(self.view.point(spot)))


class SnapAnimation(QVariantAnimation):
    """Snap to best: your line glides onto the optimum, as one step of undo."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._ends: tuple[Line, Line] | None = None
        self._last: Line | None = None
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(SNAP_MS)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.valueChanged.connect(self._step)
        store.interrupted.connect(self._let_go)

    def to(self, goal: Line) -> None:
        self.stop()
        self._store.commit()
        self._ends, self._last = (self._store.working_stage.line or goal, goal), self._store.scene.line
        self.start()

    def _let_go(self) -> None:
        self._ends = None

    def _step(self, share: float) -> None:
        if self._ends is None or self._store.scene.line != self._last:  # the user has moved the line
            return
        start, goal = self._ends
        viewport = self._store.viewport
        centre = viewport.point(viewport.area.centre)
        angle = start.angle + share * math.remainder(goal.angle - start.angle, math.tau)
        pivot = (1 - share) * start.foot(centre) + share * goal.foot(centre)
        line = goal if share == 1 else start.turned(angle, pivot).scaled((goal.norm / start.norm) ** share)
        self._store.preview(replace(self._store.scene, line=line))
        self._last = self._store.scene.line
        if share == 1:
            self._store.commit()


def gesture_for(
    store: Store, view: CanvasViewBox, spot: Spot, target: Target | None, other_class: bool, extend: bool
) -> Gesture:
    """`target` is what lies under the cursor."""
    tool, line = store.tools.tool, store.working_stage.line
    points = store.scene.points
    label = int(points.labels[store.tools.class_in_hand(points, other_class)])
    if tool is Tool.SPRAY:
        return Spray(store, view, spot, label)
    if tool is Tool.ERASE:
        return Erase(store, view, spot)
    if other_class:
        return Pan(store, view, spot, label)
    added = label if tool is Tool.ADD else None
    if target and target.part is Part.POINT:
        return MovePoints(store, view, spot, target.index, extend)
    if target and line and target.part is Part.HANDLE:
        return TurnLine(store, view, spot, line, target.index)
    if target and line and target.part is Part.LINE:
        return ShiftLine(store, view, spot, added, line)
    if target or tool is Tool.PROBE:
        return MoveProbe(store, view, spot)
    if extend or tool is Tool.SELECT:
        return SelectBox(store, view, spot, extend)
    return Pan(store, view, spot, added)
