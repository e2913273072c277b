"""A side plot on the screen, and the mouse and keyboard on it."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QWheelEvent,
)

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.scene import Bounds, ModelChoice, Options, Scene
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.pointer import HANDLE_REACH, nearest_row
from margin_gui.figures.marks.primitives import Figure, Spot
from margin_gui.figures.plots.chart import Change, Handle, PlotFigure
from margin_gui.figures.plots.plot_list import PLOTS, Plot
from margin_gui.figures.plots.space.space_plot import SpaceFigure
from margin_gui.figures.study import SWEEP
from margin_gui.models.registry import MODELS
from margin_gui.render.images import blank_image
from margin_gui.render.painter import Medium, paint_layer
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.pages.line.many_classes import machine_title
from margin_gui.ui.pages.space_controls import KEYS, Turntable
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import button
from margin_gui.ui.widgets.panel import Throttle

Cursor, Key, Modifier = Qt.CursorShape, Qt.Key, Qt.KeyboardModifier
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_NEIGHBOURS: dict[int, int] = {Key.Key_N: 1, Key.Key_P: -1}
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_COSTLY_INTERVAL_MS = 60
_NUDGE, _LONG_NUDGE = 3, 15  # figure units
_CHART_KEYS = translatable("The arrow keys move the marker, or select the next point.")
_SPACE_KEYS = translatable("The arrow keys turn the view, + and − zoom, and N and P select a point.")


class PlotView(FigureView):
    """Shows the plot with this id, or without one the open plot."""

    refusal_changed = Signal()

    def __init__(self, store: Store, plot_id: str = "") -> None:
        self.figure = PlotFigure(0, 0, ())  # events already arrive during the construction
        self._painted: QImage | None = None  # by the worker, and shown in place of the layers
        super().__init__(store)
        self._plot_id = plot_id
        self.turntable = Turntable(self, store, self.redraw)
        self._held: Handle | None = None
        self._rare_redraws = Throttle(self, self._paint_in_worker, _COSTLY_INTERVAL_MS)
        self.remedy = button("", self._take_remedy, role="primary")
        self.remedy.setParent(self)
        self.remedy.hide()
        self._grip: Spot = (0, 0)  # from the cursor to the handle
        self._held_bounds: Bounds | None = None
        self._swept_to: Scene | None = None
        self.setMinimumSize(240, 150)
        store.interrupted.connect(self._let_go)

    def inputs(self) -> dict[str, object]:
        """Neither a pan of the canvas nor the mouse above it changes a plot."""
        store, answer = self.store, self.store.stage.answer
        return super().inputs() | {
            "view": replace(store.stage.view, bounds=None),
            "answer": answer and (answer.fits, answer.refusal),
            "pointer": bool(store.stage.pointer),
            "settings": (store.panel, self._held_bounds, store.is_dragging),
        }

    def schedule_redraw(self) -> None:
        is_following = self.isVisible() and self.store.is_dragging and not self.hasFocus() and not self._held
        if is_following and self._plot.is_costly and not self.turntable.passing:
            self._rare_redraws.request()
        else:
            super().schedule_redraw()

    def redraw(self) -> None:
        self._stop_following()
        super().redraw()
        self._painted = None

    def paint_figure(self, painter: QPainter) -> None:
        if self._painted:
            painter.drawImage(0, 0, self._painted)
        else:
            super().paint_figure(painter)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_following()

    def _paint_in_worker(self) -> None:
        """A frame has no room for both the canvas and a costly plot."""
        plot, stage, settings, size = self._plot, self.store.stage, self.store.panel, self.figure_size
        zoom, ratio = self.zoom, self.devicePixelRatioF()
        pixels = math.ceil(self.width() * ratio), math.ceil(self.height() * ratio)

        def steps() -> Steps[tuple[PlotFigure, QImage]]:
            figure = plot.draw(stage, *size, settings)
            yield None
            image = blank_image(*pixels, stage.theme.ground)
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as painter:
                for layer in figure.layers:
                    paint_layer(painter, layer, Medium.SCREEN, zoom)
            return figure, image

        job = Job(tr("Solving…"), steps(), self._show_painted, self.store.complain)
        self.store.worker("plot").submit(job, interrupt=False)

    def _show_painted(self, result: tuple[PlotFigure, QImage]) -> None:
        self.figure, self._painted = result
        self._offer_remedy()
        self.viewport().update()

    def _stop_following(self) -> None:
        self._rare_redraws.stop()
        if (worker := self.store.worker("plot")).job:
            worker.cancel()

    @property
    def _plot(self) -> Plot:
        return PLOTS[self._plot_id or self.store.panel.plot]

    @property
    def _turns(self) -> bool:
        return isinstance(self.figure, SpaceFigure)

    def draw(self, width: float, height: float) -> Figure:
        plot, was_refused = self._plot, self.figure.refusal is not None
        self.store.plot_size = self.figure_size
        self.setAccessibleName(tr(plot.title))
        settings = replace(self.store.panel, held_bounds=self._held_bounds)
        stage = self.store.stage
        if camera := self.turntable.passing:
            stage = replace(stage, view=replace(stage.view, camera=camera))
        self.figure = plot.draw(stage, width, height, settings)
        if isinstance(self.figure, SpaceFigure) and self.turntable.follow(self.figure.camera):
            return self.draw(width, height)
        self.setAccessibleDescription(tr(_SPACE_KEYS if self._turns else _CHART_KEYS))
        self._offer_remedy()
        if was_refused != (self.figure.refusal is not None):
            self.refusal_changed.emit()
        return self.figure

    def _offer_remedy(self) -> None:
        refusal, text = self.figure.refusal, ""
        if refusal and refusal.machine:
            text = tr("Show {machine}", machine=machine_title(self.store.scene, refusal.machine)).replace("&", "&&")
        elif refusal and refusal.better_model:
            text = tr("Switch to {model}", model=tr(MODELS[refusal.better_model].title))
        if text:
            self.remedy.setText(text)
            self.remedy.adjustSize()
            self.remedy.move((self.width() - self.remedy.width()) // 2, self.height() // 2 + 4)
        self.remedy.setVisible(bool(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.redraw()  # a handle must act on the present line
        spot = self.spot_of(event)
        if self._turns:
            self.turntable.press(spot)
            return
        self._held, self._held_bounds = self._handle_at(spot), self.figure.bounds
        if self._held is None:
            self._held_bounds = None
            self._click(event)
        elif math.dist(spot, self._held.spot) <= HANDLE_REACH:
            self._grip = self._held.spot[0] - spot[0], self._held.spot[1] - spot[1]
        else:
            self._grip = (0, 0)
            self._drag(self._held, spot)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = spot = self.spot_of(event)
        if self._held:
            self._drag(self._held, (x + self._grip[0], y + self._grip[1]))
            cursor = Cursor.ClosedHandCursor
        elif self.turntable.is_held:
            self.turntable.drag(spot)
            cursor = Cursor.ClosedHandCursor
        elif handle := self._handle_at(spot):
            cursor = Cursor.OpenHandCursor if math.dist(spot, handle.spot) <= HANDLE_REACH else Cursor.CrossCursor
        else:
            elsewhere = Cursor.OpenHandCursor if self._turns else Cursor.ArrowCursor
            cursor = elsewhere if self._row_at(spot) is None else Cursor.PointingHandCursor
        self.viewport().setCursor(cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._held:
            self.store.commit()
        elif self.turntable.release():
            self._click(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._is_for_space(event):
            event.accept()  # else + and − would zoom the canvas
            return True
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH and self._turns:
            self.turntable.zoom(1 + event.value())
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_for_space(event):
            if event.key() in KEYS:
                self.turntable.key(event)
            elif self.figure.dots:
                self._select_next(_NEIGHBOURS[event.key()])
            return
        direction = _ARROWS.get(Key(event.key()))
        event.setAccepted(direction is not None)
        if direction is None or self._held:
            return
        self.redraw()
        if self.figure.handles and (step := self.figure.handles[0].step):
            self._apply(step(direction[0], -direction[1]))
        elif self.figure.handles:
            handle = self.figure.handles[0]
            reach = _LONG_NUDGE if event.modifiers() & Modifier.ShiftModifier else _NUDGE
            self._drag(handle, (handle.spot[0] + reach * direction[0], handle.spot[1] + reach * direction[1]))
        elif self.figure.dots:
            self._select_next(direction[0] - direction[1])

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self.store.is_dragging and not (event.isAutoRepeat() or self._held):
            self.store.commit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.turntable.release()
        if self._held or self.store.is_dragging:
            self.store.commit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self._turns)
        if self._turns:
            self.turntable.wheel(event)

    def _is_for_space(self, event: QKeyEvent) -> bool:
        is_plain = not event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier)
        return self._turns and is_plain and (event.key() in KEYS or event.key() in _NEIGHBOURS)

    def _click(self, event: QMouseEvent) -> None:
        extend = bool(event.modifiers() & (Modifier.ShiftModifier | Modifier.ControlModifier))
        self._select(self._row_at(self.spot_of(event)), extend)

    def _handle_at(self, spot: Spot) -> Handle | None:
        handles = self.figure.handles
        nearest = nearest_row(np.reshape([handle.spot for handle in handles], (-1, 2)), spot, HANDLE_REACH)
        if nearest is not None:
            return handles[nearest]
        return next((handle for handle in handles if handle.area and handle.area.contains(spot)), None)

    def _row_at(self, spot: Spot) -> int | None:
        for spots, rows in self.figure.dots:
            if (nearest := nearest_row(spots, spot)) is not None:
                return int(rows[nearest])
        return None

    def _select(self, row: int | None, extend: bool = False) -> None:
        if self.figure.dots:
            rows = np.array([row]) if row is not None and row < len(self.store.scene.points) else NO_ROWS
            self.store.select(np.setxor1d(self.store.stage.selection, rows) if extend else rows)

    def _select_next(self, stride: int) -> None:
        spots, rows = self.figure.dots[0]
        order = list(dict.fromkeys(rows[np.lexsort((rows, spots[:, 0]))].tolist()))[::stride]
        selected = self.store.stage.selection[:1].tolist()
        place = order.index(selected[0]) + 1 if selected and selected[0] in order else 0
        self._select(order[place % len(order)])

    def _drag(self, handle: Handle, spot: Spot) -> None:
        try:
            change = handle.drag(spot)
        except InputError as error:
            self.store.complain(error)
            return
        self._apply(change)

    def _apply(self, change: Change) -> None:
        if change.shift:
            self.store.set_panel(shift=change.shift)
        if change.line:
            self.store.preview(replace(self.store.scene, line=change.line))
        if change.threshold is not None:
            self.store.attempt(lambda: self.store.preview(edits.set_threshold(self.store.scene, change.threshold or 0)))
        if change.options:
            self.try_options(change.options)

    def try_options(self, options: Options) -> None:
        """However often a sweep is played and scrubbed, it is one step of undo: this replaces its last."""
        store = self.store
        if store.panel.plot == SWEEP and store.history.present.scene is self._swept_to and store.history.past:
            store.history.retract()
        scene = replace(store.scene, choice=store.scene.choice.with_options(**options))
        self._swept_to = scene if store.panel.plot == SWEEP else None
        store.preview(scene)

    def _let_go(self) -> None:
        self._held, self._held_bounds = None, None

    def _take_remedy(self) -> None:
        scene, refusal = self.store.scene, self.figure.refusal
        if refusal and refusal.machine:
            self.store.choose_machine(refusal.machine)
        elif refusal and refusal.better_model:
            self.store.apply(replace(scene, choice=ModelChoice(refusal.better_model, scene.choice.options)))
