"""The column in which a teacher writes a lesson, beside the live canvas."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QPushButton, QTabBar

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.figures.stage import Stage
from margin_gui.lessons.draft import Draft
from margin_gui.lessons.lesson import Step
from margin_gui.lessons.lesson_record import MAX_STEPS, MAX_TEXT, MAX_TITLE
from margin_gui.lessons.quantities import filled
from margin_gui.lessons.setup import Setup, check_size
from margin_gui.ui.documents.drafting import Drafting
from margin_gui.ui.documents.quick_exports import export_handout
from margin_gui.ui.documents.running_exports import Exports
from margin_gui.ui.lessons.player import ProseView
from margin_gui.ui.lessons.task_form import TaskForm
from margin_gui.ui.state.lesson_run import LessonRun, as_shown, show_setup
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, scroll_area, show_or_hide
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.prompts import Reply, Role, ask

_MOST_ROWS = 4  # of the list of steps; the caption needs the rest


class Editor(Panel):
    def __init__(self, store: Store, trainer: Trainer, drafting: Drafting, exports: Exports) -> None:
        super().__init__(store)
        self._trainer, self._drafting = trainer, drafting
        drafting.changed.connect(self._follow_draft)
        self._shown: tuple[object, ...] = ()
        self.heading = label(role="heading")
        self.done = self._button(tr("Close"), drafting.close, role="quiet")
        self.lesson_title = self._line(tr("The lesson’s title"), self._retitle)
        self.invitation = label(tr("Arrange the canvas and the panels, then capture them as a step."), "muted", True)
        self.steps = named(QListWidget(), tr("Steps"))
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(self._turn_to)
        self.capture = self._button(tr("Capture a step"), self._capture, role="primary")
        self.up = named(self._button("↑", lambda: self._move(-1), tr("Move up")), tr("Move up"))
        self.down = named(self._button("↓", lambda: self._move(1), tr("Move down")), tr("Move down"))
        self.remove = self._button(tr("Remove"), self._remove)

        self.step_title = self._line(tr("The step’s title"), self._retitle_step)
        self.caption = named(QPlainTextEdit(tabChangesFocus=True), tr("Caption"))
        hint = tr("The caption. Write formulas as $f(x) = 0$, and numbers as [[margin]] or [[gap]].")
        self.caption.setPlaceholderText(hint)
        self.caption.setFixedHeight(96)
        self.caption.textChanged.connect(self._recaption)
        self.preview, self.trouble = ProseView(), label(role="trouble", wrap=True)
        hint = tr("Put this step’s scene on the canvas")
        self.recall = self._button(tr("Show its scene"), self._recall, hint, "quiet")
        hint = tr("Use the canvas as it is now")
        self.recapture = self._button(tr("Replace its scene"), self._recapture, hint, "quiet")
        scene_buttons = row(self.recall, self.recapture, None)
        self.task = TaskForm(store, trainer, drafting, self._on_screen)
        self._words = holder(column(self.step_title, self.caption, scene_buttons, self.trouble, self.preview))
        self.parts = QTabBar(drawBase=False)
        for title in (tr("Caption"), tr("Task")):
            self.parts.addTab(title)
        self.parts.currentChanged.connect(self._show_part)
        self._step_part = holder(column(self.parts, self._words, self.task))
        self._show_part()

        self.play = self._button(tr("Play"), self._play)
        self.save = self._button(tr("Save"), drafting.save)
        self.handout = self._button(tr("Handout…"), lambda: export_handout(self.window(), exports, self._draft.lesson))
        ordering = row(self.capture, None, self.up, self.down, self.remove, spacing=4)
        body = scroll_area(column(self.lesson_title, self.invitation, self.steps, ordering, self._step_part, None))
        header, footer = row(self.heading, None, self.done), row(self.play, self.save, self.handout)
        self.setLayout(column(header, body, footer, margins=(12, 6, 12, 8)))

    def refresh(self, stage: Stage) -> None:
        draft = self._drafting.draft
        state = (draft, stage.theme, stage.scene, stage.answer)
        if draft is None or state == self._shown:
            return
        self._shown, step = state, draft.step
        self.heading.setText(tr("Your lesson") if draft.lesson == draft.saved else tr("Your lesson (not saved)"))
        self._show_steps(draft.lesson.steps, draft.index)
        for entry, text in ((self.lesson_title, draft.lesson.title), (self.step_title, step.title if step else "")):
            if entry.text() != text:
                entry.setText(text)
        for part in (self.remove, self.play, self.save, self.handout):
            part.setEnabled(step is not None)
        self.up.setEnabled(draft.index > 0)
        self.down.setEnabled(draft.index < len(draft.lesson.steps) - 1)
        self.invitation.setVisible(step is None)
        self.steps.setVisible(step is not None)
        self._step_part.setVisible(step is not None)
        if step:
            self._show_caption(step, stage)

    def _follow_draft(self) -> None:
        """A step that is gone takes its form along at once, or that could still be typed in."""
        if not (self._drafting.draft and self._drafting.draft.step):
            self._step_part.hide()
            self._shown = ()
        self.schedule_refresh()

    def _show_part(self) -> None:
        self._words.setVisible(self.parts.currentIndex() == 0)
        self.task.setVisible(self.parts.currentIndex() == 1)

    def _show_steps(self, steps: tuple[Step, ...], index: int) -> None:
        names = [
            f"{number}. {' '.join((step.title or step.text[:80]).split())}" for number, step in enumerate(steps, 1)
        ]
        with QSignalBlocker(self.steps):
            if names != [self.steps.item(position).text() for position in range(self.steps.count())]:
                self.steps.clear()
                self.steps.addItems(names)
            rows = min(max(len(names), 1), _MOST_ROWS)
            self.steps.setFixedHeight(rows * max(self.steps.sizeHintForRow(0), 0) + 2 * self.steps.frameWidth())
            self.steps.setCurrentRow(index)

    def _show_caption(self, step: Step, stage: Stage) -> None:
        if self.caption.toPlainText() != step.text:
            with QSignalBlocker(self.caption):
                self.caption.setPlainText(step.text)
        is_on_canvas = stage.scene == step.setup.document.scene
        text = filled(step.text[:MAX_TEXT], stage if is_on_canvas else None, step.setup.panel)
        self.preview.show_text(text, 14, stage.theme.ink)
        troubles = self.preview.prose(self.preview.width()).troubles[:1]
        if len(step.text) > MAX_TEXT:
            troubles = [tr("A caption holds at most {limit} characters.", limit=MAX_TEXT)]
        show_or_hide(self.trouble, "".join(troubles))

    def _button(self, text: str, act: Callable[[], object], hint: str = "", role: str = "") -> QPushButton:
        def pressed() -> None:
            self.store.attempt(act)
            self.refresh_now()

        return button(text, pressed, hint, role)

    def _line(self, name: str, edited: Callable[[str], None]) -> QLineEdit:
        entry = named(QLineEdit(maxLength=MAX_TITLE, placeholderText=name), name)
        entry.textEdited.connect(edited)
        return entry

    @property
    def _draft(self) -> Draft:
        assert self._drafting.draft  # the editor is hidden without one
        return self._drafting.draft

    def _retitle(self, title: str) -> None:
        self._drafting.set(replace(self._draft, lesson=replace(self._draft.lesson, title=title)))

    def _retitle_step(self, title: str) -> None:
        self._drafting.set(self._draft.with_step(title=title))

    def _recaption(self) -> None:
        self._drafting.set(self._draft.with_step(text=self.caption.toPlainText()))

    def _turn_to(self, index: int) -> None:
        self._drafting.set(self._draft.turned_to(index))
        self.refresh_now()

    def _move(self, offset: int) -> None:
        self._drafting.set(self._draft.moved(offset))

    def _on_screen(self) -> Setup:
        self.store.commit()
        check_size(len(self.store.scene.points))
        return as_shown(self.store, self._trainer, Setup(self.store.document))

    def _capture(self) -> None:
        """The canvas and the open page become a new step, after the present one."""
        draft = self._draft
        if len(draft.lesson.steps) >= MAX_STEPS:
            raise InputError(tr("A lesson holds at most {limit} steps.", limit=MAX_STEPS))
        index = draft.index + 1 if draft.step else 0
        self._drafting.set(draft.spliced(index, index, Step("", "", self._on_screen())))
        self.refresh_now()
        self.parts.setCurrentIndex(0)
        self.step_title.setFocus()

    def _recall(self) -> None:
        if step := self._draft.step:
            show_setup(self.store, self._trainer, step.setup)

    def _recapture(self) -> None:
        step, setup = self._draft.step, self._on_screen()
        if step and step.task and step.task.solution:
            try:
                setup.changed(step.task.solution)
            except InputError as error:
                message = tr("The solution of this step’s task does not fit this scene, so nothing was replaced.")
                raise InputError(message) from error
        self._drafting.set(self._draft.with_step(setup=setup))
        self.store.announce(tr("The step now has the scene on the canvas."))

    def _remove(self) -> None:
        index = self._draft.index
        question, detail = tr("Remove step {number}?", number=index + 1), tr("Its scene and its caption go with it.")

        def remove() -> None:
            self._drafting.set(self._draft.spliced(index, index + 1))

        replies = Reply(tr("Remove"), Role.DestructiveRole, remove), Reply(tr("Cancel"), Role.RejectRole)
        ask(self.window(), question, detail, *replies)

    def _play(self) -> None:
        if self._draft.step:
            LessonRun(self.store, self._trainer, self._draft.lesson, self._draft.index).start()
