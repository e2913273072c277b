"""The column that plays a lesson: the step's words, its task checked live, and the way on."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from margin_gui.core.i18n import tr, translatable
from margin_gui.figures.marks.primitives import Colour
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.stage import Stage
from margin_gui.lessons.course import NUMBERED_TITLES, following
from margin_gui.lessons.quantities import PLACEHOLDER, filled, is_met, is_scored_on_given_points
from margin_gui.render.text.prose import Prose
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.gestures import SnapAnimation
from margin_gui.ui.state.lesson_run import LessonRun, play_built_in, playing, show_setup
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import button, column, label, restyle, row, scroll_area, steady_label
from margin_gui.ui.widgets.panel import Panel

_EDGE, _TASK_EDGE, _SPACING = 12, 10, 6
_PADDING = 58  # all the height that is neither words nor buttons
_SIZES, _SMALLEST_PRESENTED = (16, 15, 14, 13), 16
_PRESENTED_LINES = 31  # of the largest type, from the top of the screen to the bottom
_POINTS_CHANGED = translatable("This task needs the points as they were. Undo, or press ↺.")
_CONTROLS_HIDDEN = translatable("The C key shows the controls.")
_prose = lru_cache(maxsize=32)(Prose)


class ProseView(QWidget):
    """Hidden while it has no text."""

    def __init__(self, bold: bool = False) -> None:
        super().__init__()
        self.text = ""
        self._size, self._colour, self._bold = 14, "#000000", bold
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_text(self, text: str, size: int, colour: Colour) -> None:
        if (text, size, colour) != (self.text, self._size, self._colour):
            self.text, self._size, self._colour = text, size, colour
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()
        self.setVisible(bool(text))

    def prose(self, width: int) -> Prose:
        return _prose(self.text, max(width, 40), self._size, self._colour, self._bold)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self.prose(width).height)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.prose(self.width()).paint(painter, 0, 0)


class Player(Panel):
    def __init__(self, store: Store, trainer: Trainer, appearance: Appearance) -> None:
        super().__init__(store)
        self._trainer, self._appearance = trainer, appearance
        appearance.changed.connect(self.schedule_refresh)
        self.setAccessibleName(tr("Lesson"))
        self.is_met = False
        self._snap = SnapAnimation(store, self)
        self._shown: object = None
        self._fitted: tuple[object, int] = (None, 0)
        self.course, self.progress = steady_label("muted"), label(role="muted")
        self.leave = button(tr("Leave"), self._acting(LessonRun.leave), tr("Go back to your own scene"), "quiet")
        self.title, self.text = ProseView(bold=True), ProseView()
        self.words = scroll_area(column(self.title, self.text, None, spacing=_SPACING), tr("The step’s text"))

        self.task, self.note = ProseView(bold=True), ProseView()
        self.card = QFrame()
        self.card.setObjectName("task")
        self.card.setLayout(column(self.task, self.note, spacing=2, margins=(_TASK_EDGE, 6, _TASK_EDGE, 6)))
        self.hint = button(tr("Hint"), self._acting(LessonRun.toggle_hint), role="quiet")
        self.show_me = button(tr("Show me"), self._acting(self._solve), role="quiet")
        self.again = button("↺", self._acting(LessonRun.start_over), tr("Put this step back as it began"), "quiet")
        self.again.setAccessibleName(tr("Start over"))
        self.back = button("‹", self._acting(lambda run: run.turn(-1)), tr("Previous step (Page Up)"))
        self.back.setAccessibleName(tr("Previous step"))
        self.next = button("", self._acting(self._go_on), role="primary")

        self._header = row(self.course, self.progress, row(self.again, self.leave, spacing=0), stretch=self.course)
        self._footer = row(self.hint, self.show_me, None, row(self.back, self.next, spacing=4), spacing=0)
        layout = column(self._header, self.words, self.card, self._footer, spacing=_SPACING, stretch=self.words)
        layout.setContentsMargins(_EDGE, 6, _EDGE, 8)
        self.setLayout(layout)

    def refresh(self, stage: Stage) -> None:
        if not (run := playing(self.store)):
            return
        step, lesson, theme = run.step, run.lesson, stage.theme
        if self._shown is not run.work:
            self._shown, self.is_met = run.work, False
            self.words.verticalScrollBar().setValue(0)
        course = tr(NUMBERED_TITLES[lesson.id]) if lesson.id else lesson.title
        shortened = self.course.fontMetrics().elidedText(course, Qt.TextElideMode.ElideRight, self.course.width())
        self.course.setText(shortened)
        self.progress.setText(f"{run.index + 1} / {len(lesson.steps)}")
        self.back.setEnabled(run.has_step(-1))
        last = tr("Next lesson") if following(lesson.id) else tr("Finish")
        self.next.setText(tr("Next") + " ›" if run.has_step(1) else last)
        self.next.setToolTip(tr("Next step (Page Down)") if run.has_step(1) else "")

        text = filled(step.text, run.work.opening, step.setup.panel)
        size = self._fitting_size(run, text, stage)
        self.title.show_text(step.title, round(1.2 * size), theme.ink)
        self.text.show_text(text, size, theme.ink)
        self._show_task(run, stage, size)
        style = _style(theme, self.is_met, max(13, round(0.68 * size)) if self._appearance.presenting else 13)
        restyle(self, style)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule_refresh()

    def _show_task(self, run: LessonRun, stage: Stage, size: int) -> None:
        task, panel = run.step.task, self.store.panel
        self.card.setVisible(task is not None)
        points_changed = run.lesson.wants_points_back(run.index, stage.scene.points)
        if points_changed:
            self.is_met = False
        elif task and self.store.solving.is_current:  # else the verdict waits, so that it does not flicker in a drag
            self.is_met = is_met(task.goal, stage, panel)
        is_open = task is not None and not self.is_met
        self.hint.setVisible(bool(task and task.hint and is_open and not points_changed))
        self.show_me.setVisible(is_open)
        if task is None:
            return
        asked, note = filled(task.text, stage, panel), task.hint if run.work.hint_shown else ""
        if self.is_met:
            asked, note = f"✓ {asked}", task.done
        elif points_changed:
            note = tr(_POINTS_CHANGED)
        elif not note and not self._appearance.shows_controls and task.solution.changes_model:
            note = tr(_CONTROLS_HIDDEN)
        self.task.show_text(asked, size, stage.theme.measure if self.is_met else stage.theme.ink)
        self.note.show_text(filled(note, stage, panel), size, stage.theme.ink)

    def _fitting_size(self, run: LessonRun, text: str, stage: Stage) -> int:
        """The largest type at which nothing need scroll. It stays the same while the task is worked on."""
        step, ink = run.step, stage.theme.ink
        key = (step.title, text, step.task, self.size(), self._appearance.presenting)
        if key != self._fitted[0]:
            largest = max(self.window().height() // _PRESENTED_LINES, _SMALLEST_PRESENTED)
            width = self.width() - 2 * _EDGE
            room = self.height() - self._header.sizeHint().height() - self._footer.sizeHint().height() - _PADDING
            for size in range(largest, _SMALLEST_PRESENTED - 1, -1) if self._appearance.presenting else _SIZES:
                parts = [Prose(step.title, width, round(1.2 * size), ink, True), Prose(text, width, size, ink)]
                if task := step.task:
                    asked, *notes = (PLACEHOLDER.sub("0.0000", each) for each in (task.text, task.hint, task.done))
                    if run.lesson.id and is_scored_on_given_points(task):
                        notes.append(tr(_POINTS_CHANGED))
                    if self._appearance.presenting and task.solution.changes_model:
                        notes.append(tr(_CONTROLS_HIDDEN))
                    inner = width - 2 * _TASK_EDGE - 2
                    note = max((Prose(each, inner, size, ink) for each in notes), key=lambda prose: prose.height)
                    parts += [Prose(f"✓ {asked}", inner, size, ink, True), note]
                if sum(part.height for part in parts) <= room:
                    break
            self._fitted = key, size
        return self._fitted[1]

    def _acting(self, act: Callable[[LessonRun], None]) -> Callable[[], None]:
        return lambda: act(run) if (run := playing(self.store)) else None

    def _solve(self, run: LessonRun) -> None:
        """Where the solution only moves your line, the line glides there."""
        solution, line = run.step.solution, self.store.scene.line
        goal, opening = solution.document.scene.line, run.step.setup
        only_line = replace(opening.document, scene=replace(opening.document.scene, line=goal))
        untouched = replace(self.store.scene, line=goal) == only_line.scene and not self.store.stage.playback
        if line and goal and goal.exists and untouched and solution == replace(opening, document=only_line) != opening:
            self._snap.to(goal)
        else:
            show_setup(self.store, self._trainer, solution)

    def _go_on(self, run: LessonRun) -> None:
        if run.has_step(1):
            run.turn(1)
        elif id := following(run.lesson.id):
            play_built_in(self.store, self._trainer, id)
        else:
            run.leave()


def _style(theme: Theme, is_met: bool, size: int) -> str:
    colour = theme.measure if is_met else theme.accent
    return (
        f"#task {{ background: {faded(colour, 0.09)}; border: 1px solid {colour}; border-radius: 8px; }}"
        f"QLabel, QPushButton {{ font-size: {size}px; }}"
    )
