"""The main picture, and the mouse, trackpad and keyboard on it."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Camera
from margin_gui.figures.canvas.picture import picture, picture_area
from margin_gui.figures.canvas.pointer import target_at
from margin_gui.figures.marks.labels import LabelPositions
from margin_gui.figures.marks.primitives import Figure, Spot
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.stage import Part, Pointer, Target
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.canvas.gestures import ERASER_RADIUS, Gesture, Pan, Spray, gesture_for
from margin_gui.ui.canvas.keyboard import caret_of, handle_key
from margin_gui.ui.canvas.note_editor import NoteEditor
from margin_gui.ui.canvas.note_tool import NoteTool
from margin_gui.ui.canvas.view_box import CanvasViewBox
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool
from margin_gui.ui.widgets.devices import is_swipe
from margin_gui.ui.widgets.panel import NEXT_MOVE_MS

Cursor, Button, Modifier = Qt.CursorShape, Qt.MouseButton, Qt.KeyboardModifier
_CURSORS = {
    Part.POINT: Cursor.OpenHandCursor,
    Part.PROBE: Cursor.OpenHandCursor,
    Part.LINE: Cursor.SizeAllCursor,
    Part.HANDLE: Cursor.PointingHandCursor,
    Part.NOTE: Cursor.OpenHandCursor,
    Part.LABEL: Cursor.OpenHandCursor,
    Part.SHAFT: Cursor.SizeAllCursor,
    Part.TIP: Cursor.PointingHandCursor,
}
_SPRAY_INTERVAL_MS = 35
_ZOOM_PER_NOTCH = 1.2


class Canvas(FigureView):
    redraw_interval_ms = 0

    def __init__(self, store: Store) -> None:
        self._reserved = 0  # pixels; pyqtgraph's constructor already resizes
        super().__init__(store)
        self.setAccessibleName(tr("Canvas"))
        self.setAccessibleDescription(tr("The arrow keys move a crosshair, and Enter adds a point there."))
        self.setMinimumSize(240, 160)
        self.view_box = CanvasViewBox()
        self.addItem(self.view_box)
        self.view_box.moved.connect(lambda bounds: store.set_view(bounds=bounds))  # for saving and for exports
        self.notes = NoteTool(store, self.view_box, NoteEditor(self))
        self._gesture: Gesture | None = None
        self._button = Button.NoButton
        self._spot: Spot = (0, 0)
        self._positions: LabelPositions = {}
        self._label_setting: tuple[object, ...] = ()
        self._spraying = QTimer(self, interval=_SPRAY_INTERVAL_MS)
        self._spraying.timeout.connect(self._follow)
        self._pause = QTimer(self, singleShot=True, interval=NEXT_MOVE_MS)
        self._pause.timeout.connect(self.redraw)
        store.interrupted.connect(self._let_go)
        store.changed.connect(self._show_view)
        self._show_view()

    @property
    def figure_size(self) -> tuple[float, float]:
        width, height = super().figure_size
        return width, max(height - self._reserved / self.zoom, 1)

    def reserve(self, pixels: int) -> None:
        """Keeps a strip under the picture free, for cards that would hide points."""
        if pixels != self._reserved:
            self._reserved = pixels
            self._share_size()

    def draw(self, width: float, height: float) -> Figure:
        stage = self.store.stage
        if not stage.pointer:  # it is being exported with the window, which must leave the screen's labels alone
            return picture(stage, width, height)
        before, self._label_setting = self._label_setting, self._setting()
        if not (self.store.is_dragging or self._gesture) and self._label_setting != before:
            self._positions.clear()  # labels stay where a drag left them, until something else changes
        figure = picture(stage, width, height, self._positions, self.view_box.viewport)
        self.notes.grips = figure.grips
        return figure

    def inputs(self) -> dict[str, object]:
        return super().inputs() | {"view": replace(self.store.stage.view, camera=Camera()), "study": None}

    def schedule_redraw(self) -> None:
        """One frame for each move of a drag: with the move itself, or for a slider with the answer that it asks for."""
        if not (self._gesture or (self.store.is_dragging and not self.store.solving.is_current)):
            super().schedule_redraw()
        elif not self._pause.isActive():
            self._pause.start()

    def redraw(self) -> None:
        self._pause.stop()
        self._show_view()
        super().redraw()

    def magnify(self, zoom: float) -> None:
        super().magnify(zoom)
        self._share_size()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self._share_size()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._spot, modifiers = self.spot_of(event), event.modifiers()
        editor, target = self.notes.editor, self._target()
        ends_writing, editor.was_clicked_away = editor.was_clicked_away, False
        if self._gesture or not (target or self.view_box.viewport.area.contains(self._spot)):
            return
        if self.store.chosen:
            self.store.set_pointer(chosen=None)
        self._button = event.button()
        if self._button == Button.MiddleButton:
            self._gesture = Pan(self.store, self.view_box, self._spot)
        elif self._button in (Button.LeftButton, Button.RightButton):
            other_class = self._button == Button.RightButton or bool(modifiers & Modifier.AltModifier)
            extend = bool(modifiers & (Modifier.ShiftModifier | Modifier.ControlModifier))
            self._gesture = None if other_class else self.notes.gesture(self._spot, target)
            if not self._gesture and self.view_box.viewport.area.contains(self._spot):
                self._gesture = gesture_for(self.store, self.view_box, self._spot, target, other_class, extend)
        if self._gesture:
            self._gesture.ignores_click = ends_writing and not target
        self.store.set_pointer(target=target, caret=None)
        if isinstance(self._gesture, Spray):
            self._spraying.start()
        self._follow()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._spot = self.spot_of(event)
        target = self._target()
        if target and target.owner is not None and event.button() == Button.LeftButton and not self._gesture:
            self.store.attempt(self.notes.edit, target)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._spot = self.spot_of(event)
        if not self._spraying.isActive():  # a timer drives the spray, so its rate does not depend on the mouse
            self._follow()
        self._hover()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._release()
            self._hover()

    def leaveEvent(self, event: QEvent) -> None:
        self.store.hovered.emit(None)
        if not self._gesture:
            self.store.set_pointer(target=None, brush=None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if isinstance(self._gesture, Pan):
            return
        scrolled = event.pixelDelta()
        if is_swipe(event):
            self.view_box.pan(scrolled.x() / self.zoom, scrolled.y() / self.zoom)
        else:
            self.view_box.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self.spot_of(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.view_box.zoom(max(1 + event.value(), 0.1), self.spot_of(event))
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_used = not self._gesture and self.store.attempt(handle_key, self.notes, event) is not False
        event.setAccepted(is_used)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        """Tab shows the crosshair. A focus event would not do: hiding a focused control also reports a tab."""
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self.store.set_pointer(caret=caret_of(self.store, self.view_box))
        elif not (event.isAutoRepeat() or self._gesture or self.store.is_writing):
            self.store.commit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A dialog that opens in mid-drag takes the release with it."""
        super().focusOutEvent(event)
        self.store.commit()

    def _setting(self) -> tuple[object, ...]:
        """What decides which labels there are, and where. It changes only with the `inputs`, and so with a redraw."""
        stage = self.store.stage
        fit = stage.solved and stage.answer and stage.answer.fit
        overlays = stage.playback, stage.projected, stage.key_numbers, stage.caption
        return stage.scene, self.inputs()["view"], fit, self.figure_size, overlays

    def _share_size(self) -> None:
        self.store.canvas_size = self.figure_size
        self.store.show()

    def _show_view(self) -> None:
        stage = self.store.stage
        view = framed(stage.view, stage.scene.points)
        self.view_box.show_view(view, picture_area(view, *self.figure_size), self.zoom)

    def _follow(self) -> None:
        if gesture := self._gesture:
            self.store.attempt(gesture.move, self._spot)
            super().schedule_redraw()

    def _release(self) -> None:
        gesture = self._gesture
        self._let_go()
        if gesture:
            self.store.attempt(gesture.release)
            if gesture.dragged:
                self._label_setting = self._setting()

    def _let_go(self) -> None:
        self._gesture = None
        self._spraying.stop()

    def _target(self) -> Target | None:
        return self.notes.target_at(self._spot, self._point_or_line())

    def _point_or_line(self) -> Target | None:
        store = self.store
        if store.tools.tool in (Tool.SPRAY, Tool.ERASE) or not self.view_box.viewport.area.contains(self._spot):
            return None
        target = target_at(store.stage, self.view_box.viewport, self._spot)
        return None if store.tools.tool is Tool.PROBE and target != Target(Part.PROBE) else target

    def _hover(self) -> None:
        """The cursor and a highlight tell beforehand what a press will grab."""
        store, pointer = self.store, self.store.stage.pointer or Pointer()
        inside = self.view_box.viewport.area.contains(self._spot)
        store.hovered.emit(self.view_box.point(self._spot) if inside else None)
        radius = {Tool.SPRAY: store.tools.spray_radius, Tool.ERASE: ERASER_RADIUS}.get(store.tools.tool)
        brush = (self._spot, radius) if radius and inside else None
        target = pointer.target if self._gesture else self._target()
        if (target, brush) != (pointer.target, pointer.brush):
            store.set_pointer(target=target, brush=brush)
        if self._gesture and self._gesture.dragged and (target or isinstance(self._gesture, Pan)):
            cursor = Cursor.ClosedHandCursor
        elif self.notes.is_in_hand and inside and (target is None or target.owner is None):
            cursor = Cursor.IBeamCursor
        elif target:
            cursor = _CURSORS[target.part]
        else:
            cursor = Cursor.CrossCursor if inside and store.tools.tool is not Tool.SELECT else Cursor.ArrowCursor
        if self.viewport().cursor().shape() != cursor:
            self.viewport().setCursor(cursor)
