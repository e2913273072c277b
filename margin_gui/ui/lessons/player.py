"""The column that plays a lesson: the step's words, its task checked live, and the way on."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from margin_gui.core.i18n import tr, translatable
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.stage import Stage
from margin_gui.lessons.catalogue import NUMBERED_TITLES, following
from margin_gui.lessons.quantities import PLACEHOLDER, filled, is_met, is_scored_on_given_points
from margin_gui.render.text.prose import Prose
from margin_gui.ui.canvas.snap_animation import Glide
from margin_gui.ui.lessons import session
from margin_gui.ui.lessons.prose_view import ProseView
from margin_gui.ui.lessons.session import Playing
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, steady_label
from margin_gui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

_EDGE, _TASK_EDGE, _SPACING = 12, 10, 6
_PADDING = 58  # all the height that is neither words nor buttons
_SIZES, _SMALLEST_PRESENTED = (16, 15, 14, 13), 16
_PRESENTED_LINES = 31  # of the largest type, from the top of the screen to the bottom
_POINTS_CHANGED = translatable("This task needs the points as they were. Undo, or press ↺.")
_CONTROLS_HIDDEN = translatable("The C key shows the controls.")


class Player(Panel):
    def __init__(self, window: Window) -> None:
        super().__init__(window.store)
        self._window, store = window, window.store
        self.setAccessibleName(tr("Lesson"))
        self.is_met = False
        self._glide = Glide(store, self)
        self._shown: object = None
        self._fitted: tuple[object, int] = (None, 0)
        self.course, self.progress = steady_label("muted"), label(role="muted")
        self.leave = button(tr("Leave"), lambda: session.leave(store), tr("Go back to your own scene"), "quiet")
        self.title, self.text = ProseView(bold=True), ProseView()
        self.words = named(QScrollArea(widgetResizable=True), tr("The step’s text"))
        self.words.setFrameShape(QFrame.Shape.NoFrame)
        self.words.setWidget(holder(column(self.title, self.text, None, spacing=_SPACING)))

        self.task, self.note = ProseView(bold=True), ProseView()
        self.card = QFrame()
        self.card.setObjectName("task")
        self.card.setLayout(inside := column(self.task, self.note, spacing=2))
        inside.setContentsMargins(_TASK_EDGE, 6, _TASK_EDGE, 6)
        self.hint = button(tr("Hint"), self._toggle_hint, role="quiet")
        self.show_me = button(tr("Show me"), self._solve, role="quiet")
        self.again = named(
            button("↺", lambda: session.turn(store, 0), tr("Put this step back as it began"), "quiet"), tr("Start over")
        )
        self.back = named(
            button("‹", lambda: session.turn(store, -1), tr("Previous step (Page Up)")), tr("Previous step")
        )
        self.next = button("", self._go_on, role="primary")

        self._header = row(self.course, self.progress, row(self.again, self.leave, spacing=0))
        self._header.setStretch(0, 1)
        self._footer = row(self.hint, self.show_me, None, row(self.back, self.next, spacing=4), spacing=0)
        layout = column(self._header, self.words, self.card, self._footer, spacing=_SPACING)
        layout.setStretch(1, 1)
        layout.setContentsMargins(_EDGE, 6, _EDGE, 8)
        self.setLayout(layout)

    def refresh(self, stage: Stage) -> None:
        if not (state := session.playing(self.store)):
            return
        step, lesson, theme = state.step, state.lesson, stage.theme
        if self._shown is not state.history:
            self._shown, self.is_met = state.history, False
            self.words.verticalScrollBar().setValue(0)
        course = tr(NUMBERED_TITLES[lesson.id]) if lesson.id else lesson.title
        self.course.setText(
            self.course.fontMetrics().elidedText(course, Qt.TextElideMode.ElideRight, self.course.width())
        )
        self.progress.setText(f"{state.index + 1} / {len(lesson.steps)}")
        self.back.setEnabled(state.has_step(-1))
        last = tr("Next lesson") if following(lesson.id) else tr("Finish")
        self.next.setText(tr("Next") + " ›" if state.has_step(1) else last)
        self.next.setToolTip(tr("Next step (Page Down)") if state.has_step(1) else "")

        text = filled(step.text, state.opening, step.setup.panel)
        size = self._fitting_size(state, text, stage)
        self.title.show_text(step.title, round(1.2 * size), theme.ink)
        self.text.show_text(text, size, theme.ink)
        self._show_task(state, stage, size)
        style = _style(theme, self.is_met, max(13, round(0.68 * size)) if self._window.presenting else 13)
        if style != self.styleSheet():
            self.setStyleSheet(style)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule_refresh()

    def _show_task(self, state: Playing, stage: Stage, size: int) -> None:
        task, panel = state.step.task, self.store.panel_settings
        self.card.setVisible(task is not None)
        is_spoilt = state.lesson.wants_points_back(state.index, stage.scene.points)
        if is_spoilt:
            self.is_met = False
        elif task and self.store.solving.is_current:  # else the verdict waits, so that it does not flicker in a drag
            self.is_met = is_met(task.goal, stage, panel)
        is_open = task is not None and not self.is_met
        self.hint.setVisible(bool(task and task.hint and is_open and not is_spoilt))
        self.show_me.setVisible(is_open)
        if task is None:
            return
        asked, note = filled(task.text, stage, panel), task.hint if state.hint_shown else ""
        if self.is_met:
            asked, note = f"✓ {asked}", task.done
        elif is_spoilt:
            note = tr(_POINTS_CHANGED)
        elif not note and not self._window.shows_controls and task.solution.changes_model:
            note = tr(_CONTROLS_HIDDEN)
        self.task.show_text(asked, size, stage.theme.measure if self.is_met else stage.theme.ink)
        self.note.show_text(filled(note, stage, panel), size, stage.theme.ink)

    def _fitting_size(self, state: Playing, text: str, stage: Stage) -> int:
        """The largest type at which nothing need scroll. It stays the same while the task is worked on."""
        step, ink = state.step, stage.theme.ink
        key = (step.title, text, step.task, self.size(), self._window.presenting)
        if key != self._fitted[0]:
            largest = max(self.window().height() // _PRESENTED_LINES, _SMALLEST_PRESENTED)
            width = self.width() - 2 * _EDGE
            room = self.height() - self._header.sizeHint().height() - self._footer.sizeHint().height() - _PADDING
            for size in range(largest, _SMALLEST_PRESENTED - 1, -1) if self._window.presenting else _SIZES:
                parts = [Prose(step.title, width, round(1.2 * size), ink, True), Prose(text, width, size, ink)]
                if task := step.task:
                    asked, *notes = (PLACEHOLDER.sub("0.0000", each) for each in (task.text, task.hint, task.done))
                    if state.lesson.id and is_scored_on_given_points(task):
                        notes.append(tr(_POINTS_CHANGED))
                    if self._window.presenting and task.solution.changes_model:
                        notes.append(tr(_CONTROLS_HIDDEN))
                    inner = width - 2 * _TASK_EDGE - 2
                    note = max((Prose(each, inner, size, ink) for each in notes), key=lambda prose: prose.height)
                    parts += [Prose(f"✓ {asked}", inner, size, ink, True), note]
                if sum(part.height for part in parts) <= room:
                    break
            self._fitted = key, size
        return self._fitted[1]

    def _toggle_hint(self) -> None:
        if state := session.playing(self.store):
            session.amend(self.store, hint_shown=not state.hint_shown)

    def _solve(self) -> None:
        """Where the solution only moves your line, the line glides there."""
        if not (state := session.playing(self.store)):
            return
        solution, line = state.step.solution, self.store.scene.line
        goal, opening = solution.document.scene.line, state.step.setup
        only_line = replace(opening.document, scene=replace(opening.document.scene, line=goal))
        untouched = replace(self.store.scene, line=goal) == only_line.scene and not self.store.stage.playback
        if line and goal and goal.exists and untouched and solution == replace(opening, document=only_line) != opening:
            self._glide.to(goal)
        else:
            session.show_setup(self.store, solution)

    def _go_on(self) -> None:
        if not (state := session.playing(self.store)):
            return
        if state.has_step(1):
            session.turn(self.store, 1)
        elif id := following(state.lesson.id):
            session.play_built_in(self.store, id)
        else:
            session.leave(self.store)


def _style(theme: Theme, is_met: bool, size: int) -> str:
    colour = theme.measure if is_met else theme.accent
    return (
        f"#task {{ background: {faded(colour, 0.09)}; border: 1px solid {colour}; border-radius: 8px; }}"
        f"QLabel, QPushButton {{ font-size: {size}px; }}"
    )
