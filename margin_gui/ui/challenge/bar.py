"""The part of the side column that runs a challenge."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import fixed
from margin_gui.figures.canvas.pointer import nearest_row, picks_figure, point_spots
from margin_gui.figures.readout import score
from margin_gui.figures.stage import Stage
from margin_gui.lessons.puzzles import LEVELS
from margin_gui.render.painter import Medium, paint_figure
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.state.challenge import LINE_ROUND, SUPPORT_ROUND, Challenge, running
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import button, column, label, row, rule
from margin_gui.ui.widgets.panel import Panel

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Turn(NamedTuple):
    headline: str
    detail: str
    action: str
    act: Callable[[], None] | None  # None while there is nothing to reveal


class Picker(QWidget):
    """The second round's picks: chosen on the canvas, and drawn on a clear layer above it."""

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


class ChallengeBar(Panel):
    """Hidden unless a challenge is on."""

    def __init__(self, store: Store, canvas: Canvas) -> None:
        super().__init__(store)
        self._canvas = canvas
        self._picker: Picker | None = None
        self.progress, self.code = label(role="muted"), label(role="heading")
        self.headline, self.detail = label(role="figure", wrap=True), label(wrap=True)
        self.action = button("", self._act, role="primary")
        self.leave = button(tr("Leave"), store.leave, tr("Go back to your own scene"))
        position, buttons = row(self.code, None, self.progress), row(self.action, self.leave, None)
        content = column(position, self.headline, self.detail, buttons, spacing=8, margins=(14, 10, 14, 12))
        self.setLayout(column(content, rule(), spacing=0))
        self.setAccessibleName(tr("Challenge"))
        self.store.changed.connect(self.follow_store)
        self.hide()

    def refresh(self, stage: Stage) -> None:
        if not (challenge := running(self.store)):
            return
        turn, code = _turn(challenge, stage), challenge.code
        self.code.setText(str(code))
        self.progress.setText(tr("Level {level}, round {round} of 2", level=code.level, round=challenge.round))
        self.headline.setText(turn.headline)
        self.detail.setText(turn.detail)
        self.action.setText(turn.action)
        self.action.setEnabled(turn.act is not None)

    def _act(self) -> None:
        challenge = running(self.store)
        if challenge and (act := _turn(challenge, self.store.stage).act):
            act()

    def follow_store(self) -> None:
        on = running(self.store) is not None
        if on == (self._picker is not None):
            return
        self.setVisible(on)
        if self._picker:
            self._picker.deleteLater()
        self._picker = Picker(self._canvas) if on else None
        if self._picker:
            self._picker.show()
            self._canvas.setFocus()


def _turn(challenge: Challenge, stage: Stage) -> Turn:
    if challenge.round == LINE_ROUND:
        return _line_verdict(challenge, stage) if challenge.revealed else _line_task(challenge, stage)
    if challenge.revealed:
        return _support_verdict(challenge)
    picked = len(challenge.picks)
    detail = tr("New points. Click to pick, or use N and Space. Picked: {count}.", count=picked)
    return Turn(tr("Which are the support vectors?"), detail, tr("Reveal"), challenge.reveal if picked else None)


def _line_task(challenge: Challenge, stage: Stage) -> Turn:
    headline = tr("Find the widest margin")
    if stage.scene.line and stage.scene.line.exists:
        return Turn(headline, tr("Drag your line, and turn it by its handles."), tr("Reveal"), challenge.reveal)
    return Turn(headline, tr("You need a line for this round."), tr("Bring it back"), challenge.restore_line)


def _line_verdict(challenge: Challenge, stage: Stage) -> Turn:
    """The solver's answer scores the line as it stood at the reveal."""
    then = replace(stage, scene=replace(stage.scene, line=challenge.line), playback=None)
    yours, best = then.yours, then.best
    if yours is None or best is None or yours.margin is None:
        return Turn(tr("Solving…"), " ", tr("Round 2"), challenge.go_on)
    headline = score(then).text if yours.margin > 0 else tr("Your line did not separate the classes")
    detail = tr("Your margin was {yours}, and the best is {best}.", yours=fixed(yours.margin), best=fixed(best.margin))
    return Turn(headline, detail, tr("Round 2"), challenge.go_on)


def _support_verdict(challenge: Challenge) -> Turn:
    picks, support = challenge.picks, challenge.puzzle.support
    headline = tr("You found {found} of {total} support vectors", found=len(picks & support), total=len(support))
    if wrong := len(picks - support):
        headline = plural(
            "{found} of {total} found, with {n} wrong pick",
            "{found} of {total} found, with {n} wrong picks",
            wrong,
            found=len(picks & support),
            total=len(support),
        )
    detail = tr("Only the points on L1 and L2 hold the line in place.")
    action = tr("Next level") if challenge.code.level + 1 in LEVELS else tr("Another puzzle")
    return Turn(headline, detail, action, challenge.go_on)
