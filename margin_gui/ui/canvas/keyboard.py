"""The canvas by keyboard: a crosshair stands in for the mouse."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from margin_gui.core import edits
from margin_gui.figures.canvas.pointer import nearest_row, point_spots
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Part, Target
from margin_gui.ui.canvas.gestures import gesture_for, grid_steps, placed
from margin_gui.ui.canvas.note_tool import NoteTool
from margin_gui.ui.canvas.view_box import CanvasViewBox
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool

Key = Qt.Key
_ARROWS: dict[int, Spot] = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_CLICKS = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)
_PAN_STEP, _LINE_STEP, _TURN_STEP = 40, 4, math.radians(1)


def handle_key(notes: NoteTool, event: QKeyEvent) -> bool:
    """Edits are previews, which the canvas commits when the key comes up: a held key is one step of undo."""
    store, view, key, modifiers = notes.store, notes.view, event.key(), event.modifiers()
    shift = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
    is_panning = key in _ARROWS and modifiers & Qt.KeyboardModifier.ControlModifier
    if not is_panning and (store.chosen or notes.is_in_hand) and _handle_note_key(notes, key, shift):
        return True
    if is_panning:
        dx, dy = _ARROWS[key]
        view.pan(-dx * _PAN_STEP, dy * _PAN_STEP)
    elif key in _ARROWS:
        _nudge(store, view, _ARROWS[key], whole_step=shift or store.tools.snap)
    elif key in _CLICKS:
        _click(store, view, other_class=shift)
    elif key in (Key.Key_N, Key.Key_P):
        _select_neighbour(store, 1 if key == Key.Key_N else -1, extend=shift)
    elif key in (Key.Key_BracketLeft, Key.Key_BracketRight, Key.Key_Comma, Key.Key_Period):
        turn = (key == Key.Key_BracketLeft) - (key == Key.Key_BracketRight)
        _move_line(store, view, turn, (key == Key.Key_Period) - (key == Key.Key_Comma))
    else:
        return False
    return True


def _handle_note_key(notes: NoteTool, key: int, shift: bool) -> bool:
    store, view, chosen = notes.store, notes.view, notes.store.chosen
    if key in _ARROWS and chosen:
        step = np.multiply(_ARROWS[key], grid_steps(view.viewport)) * view.viewport.scale
        dx, dy = (step / (1 if shift or store.tools.snap else 10)).tolist()
        notes.nudge(chosen, (dx, dy))
    elif key in (Key.Key_N, Key.Key_P):
        notes.choose_next(1 if key == Key.Key_N else -1)
    elif key not in _CLICKS:
        return False
    elif chosen:
        notes.edit(chosen)
    elif len(store.stage.selection) == 1:
        notes.name_point(store.stage.selection.item())
    else:
        store.set_pointer(caret=(caret := caret_of(store, view)))
        (notes.begin_arrow if shift else notes.write_at)(view.viewport.spot(caret))
    return True


def caret_of(store: Store, view: CanvasViewBox) -> Spot:
    viewport, pointer = view.viewport, store.stage.pointer
    if pointer and pointer.caret and viewport.area.contains(viewport.spot(pointer.caret)):
        return pointer.caret
    centre = view.point(viewport.area.centre)
    x1, x2 = (round(value / step) * step for value, step in zip(centre, grid_steps(view.viewport), strict=True))
    return x1, x2


def _nudge(store: Store, view: CanvasViewBox, direction: Spot, whole_step: bool) -> None:
    step = np.multiply(direction, grid_steps(view.viewport)) / (1 if whole_step else 10)
    rows = store.stage.selection
    if len(rows):
        store.preview(edits.move_points(store.scene, rows, store.scene.points.X[rows] + step))
    else:
        x1, x2 = (caret_of(store, view) + step).tolist()
        store.set_pointer(caret=placed((x1, x2), view.viewport, store.tools.snap))


def _click(store: Store, view: CanvasViewBox, other_class: bool) -> None:
    caret = caret_of(store, view)
    spot = view.viewport.spot(caret)
    row = nearest_row(point_spots(store.scene.points, view.viewport), spot)
    target = None if row is None or store.tools.tool is Tool.PROBE else Target(Part.POINT, row)
    store.set_pointer(caret=caret)
    gesture = gesture_for(store, view, spot, target, other_class, extend=False)
    gesture.move(spot)
    gesture.release()


def _select_neighbour(store: Store, step: int, extend: bool) -> None:
    selection, count = store.stage.selection, len(store.scene.points)
    if count:
        row = (selection[-1 if step > 0 else 0] + step if len(selection) else min(step, 0)) % count
        store.select(np.append(selection if extend else selection[:0], row))


def _move_line(store: Store, view: CanvasViewBox, turn: int, shift: int) -> None:
    line, viewport = store.working_stage.line, view.viewport
    if line:
        threshold = store.scene.threshold
        line = line.level(threshold)  # the boundary that is drawn
        turned = line.turned(line.angle + turn * _TURN_STEP, line.foot(view.point(viewport.area.centre)))
        shifted = line.level(shift * _LINE_STEP * viewport.project(line).steepness)
        store.preview(replace(store.scene, line=(turned if turn else shifted).level(-threshold)))
