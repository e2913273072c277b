"""The column that plays a lesson: the step's words, its task checked live, and the way on."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from margin_gui.core.i18n import tr
from margin_gui.figures.marks.primitives import Colour
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.stage import Stage
from margin_gui.lessons.course import NUMBERED_TITLES, following
from margin_gui.lessons.freedoms import BREACHES, breach
from margin_gui.lessons.quantities import PLACEHOLDER, filled, is_met
from margin_gui.render.text.prose import Prose
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.gestures import SnapAnimation
from margin_gui.ui.lessons.task_controls import TaskControls
from margin_gui.ui.state.lesson_run import LessonRun, play_built_in, playing, show_setup
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import button, column, holder, label, restyle, row, steady_label
from margin_gui.ui.widgets.devices import key_name, step_keys
from margin_gui.ui.widgets.magnifier import magnify
from margin_gui.ui.widgets.panel import Panel

_EDGE, _TASK_EDGE, _SPACING = 12, 10, 6  # pixels at a zoom of 1, like the next two
_PADDING = 62  # all the height that is neither words nor controls
_USUAL_TYPE = 14
_TYPE, _PRESENTED_TYPE = (17, _USUAL_TYPE), (21, 12)  # the largest and the smallest; presenting magnifies them
_MOST_SHARE = 0.62  # of the column's height, above a page
_SHARE_FOR_LARGE_TYPE = 0.76  # of that, since the page needs room too
_TITLE_SCALE = 1.2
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


class Words(QScrollArea):
    """As high as its text, so that the task follows it closely. It scrolls only where there is no room."""

    def __init__(self, *views: ProseView) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("The step’s text"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._content = holder(column(*views, None, spacing=_SPACING))
        self.setWidget(self._content)

    def sizeHint(self) -> QSize:
        return QSize(0, self._content.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Left to itself, a scroll bar narrows the text until it is needed, and so never goes."""
        policy, fits = Qt.ScrollBarPolicy, self.sizeHint().height() <= self.height()
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAsNeeded)
        super().resizeEvent(event)


class Player(Panel):
    def __init__(self, store: Store, trainer: Trainer, appearance: Appearance) -> None:
        super().__init__(store)
        self._trainer, self._appearance = trainer, appearance
        appearance.changed.connect(self.schedule_refresh)
        self.setAccessibleName(tr("Lesson"))
        self.is_met = False
        self._snap = SnapAnimation(store, self)
        self._shown: object = None
        self._fitted: tuple[object, int, int] = (None, 0, 0)
        self.course, self.progress = steady_label("muted"), label(role="muted")
        self.leave = button(tr("Leave"), self._acting(LessonRun.leave), tr("Go back to your own scene"), "quiet")
        self.title, self.text = ProseView(bold=True), ProseView()
        self.words = Words(self.title, self.text)

        self.task, self.note = ProseView(bold=True), ProseView()
        self.card = QFrame()
        self.card.setObjectName("task")
        self.controls: TaskControls | None = None
        self.hint = button(tr("Hint"), self._acting(LessonRun.show_hint), role="quiet")
        self.show_me = button(tr("Show me"), self._acting(self._solve), role="quiet")
        self._help = row(self.hint, self.show_me, spacing=0)
        self._help.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        aside = row(self.note, self._help, spacing=_SPACING, stretch=self.note)
        self._card_parts = column(self.task, aside, spacing=4, margins=(_TASK_EDGE, 6, _TASK_EDGE, 6))
        self.card.setLayout(self._card_parts)
        self.again = button("↺", self._acting(LessonRun.start_over), tr("Put this step back as it began"), "quiet")
        self.again.setAccessibleName(tr("Start over"))
        self.swap = button("⇄", self._swap, tr("The plot and the canvas change places"), "quiet")
        self.swap.setAccessibleName(self.swap.toolTip())
        self.back = button(
            "‹", self._acting(lambda run: run.turn(-1)), tr("Previous step ({key})", key=key_name(step_keys(-1)[0]))
        )
        self.back.setAccessibleName(tr("Previous step"))
        self.next = button("", self._acting(self._go_on), role="primary")

        # At the top, Next is in the same place in every step, with a page below or without.
        buttons = row(self.swap, self.again, self.leave, spacing=0)
        self._header = row(self.course, buttons, self.back, self.progress, self.next, stretch=self.course)
        layout = column(self._header, self.words, self.card, None, spacing=_SPACING)
        layout.setContentsMargins(_EDGE, 6, _EDGE, 8)
        self.setLayout(layout)

    def refresh(self, stage: Stage) -> None:
        if not (run := playing(self.store)):
            return
        step, lesson, theme = run.step, run.lesson, stage.theme
        self._take_up(run)
        course = tr(NUMBERED_TITLES[lesson.id]) if lesson.id else lesson.title
        shortened = self.course.fontMetrics().elidedText(course, Qt.TextElideMode.ElideRight, self.course.width())
        self.course.setText(shortened)
        self.progress.setText(f"{run.index + 1} / {len(lesson.steps)}")
        self.swap.setVisible(self.store.page == "plots")
        self.back.setEnabled(run.has_step(-1))
        last = tr("Next lesson") if following(lesson.id) else tr("Finish")
        onward, width_of = tr("Next") + " ›", self.next.fontMetrics().horizontalAdvance
        self.next.setText(onward if run.has_step(1) else last)
        # One width for both, or Leave would move to where ‹ was.
        edges = self.next.sizeHint().width() - width_of(self.next.text())
        self.next.setMinimumWidth(edges + max(width_of(onward), width_of(last)))
        self.next.setToolTip(tr("Next step ({key})", key=key_name(step_keys(1)[0])) if run.has_step(1) else "")

        size, _ = self._fit(run, self.width())
        self.title.show_text(step.title, round(_TITLE_SCALE * size), theme.ink)
        self.text.show_text(filled(step.text, run.work.opening, step.setup.panel), size, theme.ink)
        self.words.updateGeometry()
        self._show_task(run, stage, size)
        restyle(self.card, _style(theme, self.is_met))

    def wanted_height(self, width: int) -> int:
        """Above a page. It holds the longest hint or remark, so the page keeps still while the task is worked on."""
        if not (run := playing(self.store)):
            return 0
        if self._shown is not run.work:  # else the new step's controls would stand under the old step's words
            self.refresh_now()
        return self._fit(run, width)[1]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule_refresh()

    def _take_up(self, run: LessonRun) -> None:
        """Gives a step that has just opened its controls."""
        if self._shown is run.work:
            return
        self._shown, self.is_met = run.work, False
        self.words.verticalScrollBar().setValue(0)
        if self.controls:
            if self.controls.isAncestorOf(self.window().focusWidget() or self):
                self.next.setFocus()
            self.controls.hide()
            self.controls.deleteLater()
        self.controls = TaskControls(self.store, self._trainer, run.step.task) if run.step.task else None
        if self.controls:
            self._card_parts.insertWidget(1, self.controls)
            magnify(self.controls, self.store.magnification)
            self.controls.show()

    def _show_task(self, run: LessonRun, stage: Stage, size: int) -> None:
        task, panel = run.step.task, self.store.panel
        self.card.setVisible(task is not None)
        spoilt = breach(task, run.step.setup.document.scene, stage.scene) if task else ""
        if spoilt:
            self.is_met = False
        elif task and self.store.solving.is_current:  # else the verdict waits, so that it does not flicker in a drag
            self.is_met = is_met(task.goal, stage, panel)
        self.hint.setVisible(bool(task and task.hint and not (self.is_met or spoilt or run.work.hint_shown)))
        self.show_me.setVisible(bool(task and task.solution and not self.is_met))
        if task is None:
            return
        asked, note = filled(task.text, stage, panel), spoilt or (task.hint if run.work.hint_shown else "")
        if self.is_met:
            asked, note = f"✓ {asked}", task.done
        self.task.show_text(asked, size, stage.theme.measure if self.is_met else stage.theme.ink)
        self.note.show_text(filled(note, stage, panel), size, stage.theme.ink)

    def _fit(self, run: LessonRun, width: int) -> tuple[int, int]:
        """The largest type at which nothing need scroll, and the height that the player then takes."""
        zoom, pane = self.store.magnification, self.parentWidget()
        whole = (pane and pane.parentWidget()) or self
        parts = (self._header, self.controls)
        fixed = round(_PADDING * zoom) + sum(part.sizeHint().height() for part in parts if part)
        room = _MOST_SHARE * whole.height() if self.store.page else self.height()
        key = (run.step, run.work.opening, width, room, fixed, self._appearance.presenting)
        if key != self._fitted[0]:
            largest, smallest = _PRESENTED_TYPE if self._appearance.presenting else _TYPE
            for size in range(round(largest * zoom), round(smallest * zoom) - 1, -1):
                height = fixed + self._height_of_words(run, width - 2 * round(_EDGE * zoom), size)
                is_large = self.store.page and size > _USUAL_TYPE * zoom
                if height <= room * (_SHARE_FOR_LARGE_TYPE if is_large else 1):
                    break
            self._fitted = key, size, height
        return self._fitted[1:]

    def _height_of_words(self, run: LessonRun, width: int, size: int) -> int:
        step, ink = run.step, self.store.stage.theme.ink
        text = filled(step.text, run.work.opening, step.setup.panel)
        height = _prose(step.title, width, round(_TITLE_SCALE * size), ink, True).height
        height += _prose(text, width, size, ink, False).height
        if task := step.task:
            asked, hint, done = (PLACEHOLDER.sub("0.0000", each) for each in (task.text, task.hint, task.done))
            inner = width - 2 * round(_TASK_EDGE * self.store.magnification) - 2
            link = self.show_me.sizeHint()
            beside_link = inner - link.width() - round(_SPACING * self.store.magnification)
            notes = [Prose(each, beside_link, size, ink).height for each in (hint, *map(tr, BREACHES))]
            height += Prose(f"✓ {asked}", inner, size, ink, True).height
            height += max(link.height(), Prose(done, inner, size, ink).height, *notes)
        return math.ceil(height)

    def _acting(self, act: Callable[[LessonRun], None]) -> Callable[[], None]:
        return lambda: act(run) if (run := playing(self.store)) else None

    def _swap(self) -> None:
        self.store.set_panel(swapped=not self.store.panel.swapped)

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


def _style(theme: Theme, is_met: bool) -> str:
    colour = theme.measure if is_met else theme.accent
    return f"#task {{ background: {faded(colour, 0.09)}; border: 1px solid {colour}; border-radius: 8px; }}"
