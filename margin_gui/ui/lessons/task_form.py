"""The part of the editor in which a teacher writes a step's task: its words, goal, freedoms and solution."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.figures.stage import Stage
from margin_gui.lessons.freedoms import (
    OF_DUAL,
    OF_LINE,
    OF_POINTS,
    OF_TRAINING,
    all_freedoms,
    breach,
    is_about_the_line,
    of_model,
)
from margin_gui.lessons.lesson import Step
from margin_gui.lessons.lesson_record import MAX_CONDITIONS, MAX_TEXT, Condition, Task
from margin_gui.lessons.quantities import TITLES, is_met, quantity, words_for
from margin_gui.lessons.setup import Setup, changes_between
from margin_gui.ui.documents.drafting import Drafting
from margin_gui.ui.state.lesson_run import show_setup
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.controls import Entry, button, column, holder, label, named, row, set_items, show_or_hide
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.prompts import Reply, Role, ask

_BOXES_IN_A_ROW = 3
_TO_BE_LOWERED = ("errors", "test_errors", "slack", "objective", "cross_entropy", "squared_error")


class ConditionRow(QWidget):
    """A quantity, with its bounds if it is a number and its value if it is a word."""

    def __init__(self, store: Store, put: Callable[[Condition | None], None]) -> None:
        super().__init__()
        self._store, self._put = store, put
        self._condition = Condition(of="")
        self.quantity, self.word = named(QComboBox(), tr("Quantity")), named(QComboBox(), tr("Value"))
        for box in (self.quantity, self.word):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.quantity.activated.connect(self._choose_quantity)
        self.word.activated.connect(lambda: put(structs.replace(self._condition, equals=self.word.currentData())))
        self.least, self.most = Entry(tr("At least"), 58), Entry(tr("At most"), 58)
        for bound, entry in (("min", self.least), ("max", self.most)):
            entry.setToolTip(entry.accessibleName())
            entry.entered.connect(partial(store.attempt, self._set_bound, bound))
        self._bounds = holder(row(label("≥"), self.least, label("≤"), self.most, spacing=3))
        self.remove = named(button("✕", partial(put, None), role="quiet"), tr("Remove this condition"))
        layout = row(self.quantity, self.word, self._bounds, self.remove, spacing=4, stretch=self.quantity)
        layout.setStretchFactor(self.word, 1)
        self.setLayout(layout)

    def show_condition(self, condition: Condition) -> None:
        self._condition = condition
        # A file may test a quantity that the editor does not offer.
        whose, _, name = condition.of.rpartition(".")
        own_title = tr(TITLES.get(name, name))
        if whose:
            own_title = tr("{quantity} (yours)" if whose == "your" else "{quantity} (solver’s)", quantity=own_title)
        titles = {name: tr(title) for name, title in TITLES.items()} | {condition.of: own_title}
        set_items(self.quantity, [(title, name) for name, title in titles.items()])
        self.quantity.setCurrentIndex(self.quantity.findData(condition.of))
        self.word.setVisible(condition.equals is not None)
        self._bounds.setVisible(condition.equals is None)
        if condition.equals is not None:
            words = {condition.equals: condition.equals} | words_for(condition.of)
            set_items(self.word, [(tr(words[word]), word) for word in sorted(words)])
            self.word.setCurrentIndex(self.word.findData(condition.equals))
        for entry, bound in ((self.least, condition.min), (self.most, condition.max)):
            entry.show_value("" if bound is None else short(bound, 10))

    def _choose_quantity(self) -> None:
        if self.quantity.currentData() != self._condition.of:
            self._put(_condition_on(self.quantity.currentData(), self._store))

    def _set_bound(self, bound: str, text: str) -> None:
        """A bound that passes the other one takes its place."""
        value = parse_number(text) if text.strip() else None
        if value is not None and not math.isfinite(value):
            raise InputError(tr("A bound must be a finite number. Leave the box empty for none."))
        condition = structs.replace(self._condition, **{bound: value})
        if condition.min is None and condition.max is None:
            raise InputError(tr("A condition needs a bound. Type the other one first."))
        if condition.min is not None and condition.max is not None and condition.min > condition.max:
            condition = structs.replace(condition, **{"max" if bound == "min" else "min": None})
        self._put(condition)


class TaskForm(Panel):
    def __init__(self, store: Store, trainer: Trainer, drafting: Drafting, on_screen: Callable[[], Setup]) -> None:
        super().__init__(store)
        self._trainer, self._drafting, self._on_screen = trainer, drafting, on_screen
        drafting.changed.connect(self.refresh_if_visible)
        self.add = button(tr("Add a task"), self._add)
        self.remove = button(tr("Remove the task"), self._remove, role="quiet")
        prompts = {"text": tr("What to do"), "hint": tr("A hint (optional)"), "done": tr("Said on success (optional)")}
        self.texts = {
            key: named(QLineEdit(maxLength=MAX_TEXT, placeholderText=prompt), prompt) for key, prompt in prompts.items()
        }
        for key, entry in self.texts.items():
            entry.textEdited.connect(lambda text, key=key: self._change(**{key: text}))

        self.conditions = [ConditionRow(store, partial(self._put, index)) for index in range(MAX_CONDITIONS)]
        self.add_condition = button(tr("Add a condition"), self._add_condition, role="quiet")

        self.anything = QCheckBox(tr("Anything"))
        self.anything.clicked.connect(self._choose_freedoms)
        self.freedoms = {name: QCheckBox(tr(title)) for name, title in all_freedoms().items()}
        grid = QGridLayout()
        grid.setSpacing(2)
        groups = {tr("Points"): OF_POINTS, tr("Your line"): OF_LINE, tr("Model"): of_model() | OF_DUAL | OF_TRAINING}
        for title, group in groups.items():
            grid.addWidget(label(title, "muted"), grid.rowCount(), 0)
            top = grid.rowCount()
            for index, name in enumerate(group):
                self.freedoms[name].clicked.connect(self._choose_freedoms)
                grid.addWidget(self.freedoms[name], top + index // _BOXES_IN_A_ROW, index % _BOXES_IN_A_ROW)

        hint = tr("Do the task on the canvas first. “Show me” will then do the same.")
        self.capture = button(tr("Capture the solution"), partial(store.attempt, self._capture), hint)
        self.recall = button(tr("Show it"), self._recall, role="quiet")
        self.forget = button(tr("Give none"), lambda: self._change(solution=None), role="quiet")
        self.verdict, self.warning = label(role="muted", wrap=True), label(role="trouble", wrap=True)
        self._form = holder(
            column(
                *self.texts.values(),
                row(label(tr("It is met when"), "heading"), None, self.add_condition),
                *self.conditions,
                self.verdict,
                row(label(tr("The student may change"), "heading"), None, self.anything),
                grid,
                self.warning,
                row(self.capture, self.recall, self.forget, None),
                row(None, self.remove),
                spacing=4,
            )
        )
        self.setLayout(column(self.add, self._form))

    def refresh(self, stage: Stage) -> None:
        step = self._drafting.draft.step if self._drafting.draft else None
        task = step.task if step else None
        self.add.setVisible(task is None)
        self._form.setVisible(task is not None)
        if not (step and task):
            return
        for key, entry in self.texts.items():
            if entry.text() != getattr(task, key):
                entry.setText(getattr(task, key))
                entry.setCursorPosition(0)
        for index, condition_row in enumerate(self.conditions):
            condition_row.setVisible(index < len(task.goal))
            if index < len(task.goal):
                condition_row.show_condition(task.goal[index])
                condition_row.remove.setEnabled(len(task.goal) > 1)
        self.add_condition.setEnabled(len(task.goal) < MAX_CONDITIONS)
        self.anything.setChecked(task.may_change is None)
        for name, box in self.freedoms.items():
            box.setChecked(name in (task.may_change or ()))
            box.setEnabled(task.may_change is not None)
        for part in (self.recall, self.forget):
            part.setVisible(task.solution is not None)
        if is_met(task.goal, stage, self.store.panel):
            self.verdict.setText(tr("The canvas meets this goal now."))
        else:
            self.verdict.setText(tr("The canvas does not meet this goal."))
        show_or_hide(self.warning, _warning(step, task))

    @property
    def _step(self) -> Step:
        assert self._drafting.draft and self._drafting.draft.step  # the form is hidden without one
        return self._drafting.draft.step

    @property
    def _task(self) -> Task:
        assert self._step.task
        return self._step.task

    def _set(self, task: Task | None) -> None:
        assert self._drafting.draft
        self._drafting.set(self._drafting.draft.with_step(task=task))

    def _change(self, **changes: Any) -> None:
        self._set(structs.replace(self._task, **changes))

    def _add(self) -> None:
        free = ("angle", "offset") if self._step.setup.document.scene.line else ()
        self._set(Task(text="", goal=(Condition(of="errors", max=0),), may_change=free, numbers=("errors",)))
        self.texts["text"].setFocus()

    def _remove(self) -> None:
        remove, cancel = Reply(tr("Remove"), Role.DestructiveRole, partial(self._set, None)), tr("Cancel")
        detail = tr("Its words, its goal and its solution go with it.")
        ask(self.window(), tr("Remove this step’s task?"), detail, remove, Reply(cancel, Role.RejectRole))

    def _add_condition(self) -> None:
        tested = [condition.of for condition in self._task.goal]
        self._put(len(tested), _condition_on(next(name for name in TITLES if name not in tested), self.store))

    def _put(self, index: int, condition: Condition | None) -> None:
        """The student sees the numbers that the goal tests."""
        goal = (*self._task.goal[:index], *([condition] if condition else []), *self._task.goal[index + 1 :])
        numbers = dict.fromkeys(each.of for each in goal if each.of in TITLES and each.equals is None)
        self._change(goal=goal, numbers=tuple(numbers))

    def _choose_freedoms(self) -> None:
        chosen = tuple(name for name, box in self.freedoms.items() if box.isChecked())
        self._change(may_change=None if self.anything.isChecked() else chosen)

    def _capture(self) -> None:
        start, end = self._step.setup, self._on_screen()
        if breach(self._task, start.document.scene, end.document.scene):
            raise InputError(tr("The canvas differs from the step in a way that the student may not change."))
        if not (self.store.solving.is_current and is_met(self._task.goal, self.store.stage, end.panel)):
            raise InputError(tr("The canvas does not meet this goal."))
        solution = changes_between(start, end)
        start.changed(solution)  # refuses what could not be read back
        self._change(solution=solution)
        self.store.announce(tr("“Show me” now does what is on the canvas."))

    def _recall(self) -> None:
        show_setup(self.store, self._trainer, self._step.solution)


def _condition_on(name: str, store: Store) -> Condition:
    """It starts from the value on the canvas."""
    value = quantity(name, store.stage, store.panel)
    if words := words_for(name):
        return Condition(of=name, equals=value if isinstance(value, str) else next(iter(words)))
    bound = float(f"{value:.3g}") if isinstance(value, int | float) and math.isfinite(value) else 0
    return Condition(of=name, max=bound) if name in _TO_BE_LOWERED else Condition(of=name, min=bound)


def _warning(step: Step, task: Task) -> str:
    given = step.setup.document.scene
    if is_about_the_line(task) and given.line is None:
        return tr("With no line of yours, the student starts from the best one. Move it, and replace the scene.")
    if task.solution and breach(task, given, step.solution.document.scene):
        return tr("The solution changes something that the student may not.")
    return ""
