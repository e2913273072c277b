"""The second round's picks: chosen on the canvas, and drawn on a clear layer above it."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from margin_gui.figures.canvas.picks import picks_figure
from margin_gui.figures.canvas.pointer import nearest_row, point_spots
from margin_gui.render.painter import Medium, paint_figure
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.state.challenge import SUPPORT_ROUND, running

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Picker(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.viewport())
        self._canvas, self._store = canvas, canvas.store
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(canvas.viewport().size())
        canvas.installEventFilter(self)
        canvas.viewport().installEventFilter(self)
        self._store.changed.connect(self.update)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A press on a point, or Space on the selected ones, picks or unpicks. All else is the canvas's."""
        rows: list[int] = []
        if event.type() == QEvent.Type.Resize:
            self.resize(self._canvas.size())
        elif isinstance(event, QMouseEvent) and event.type() in _PRESSES:
            row = nearest_row(point_spots(self._store.scene.points, self._store.viewport), self._canvas.spot_of(event))
            rows = [] if row is None else [row]
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _KEYS:
            rows = self._store.stage.selection.tolist()
        if rows and (challenge := running(self._store)) and challenge.is_picking:
            challenge.toggle_picks(rows)
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if (challenge := running(self._store)) and challenge.round == SUPPORT_ROUND:
            made, store = challenge.puzzle, self._store
            answer = made.support if challenge.revealed else None
            with QPainter(self) as painter:
                painter.scale(self._canvas.zoom, self._canvas.zoom)
                figure = picks_figure(made.points, challenge.picks, answer, store.viewport, store.stage.theme)
                paint_figure(painter, figure, Medium.SCREEN)
