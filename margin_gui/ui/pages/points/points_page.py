"""The Points panel: every point's numbers, and a row to type a new point in."""

from dataclasses import replace

import numpy as np

from margin_gui.core import edits
from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import parse_number
from margin_gui.core.scene import Document
from margin_gui.explain.maths_page import whose
from margin_gui.explain.table_cells import has_scores, parse_label
from margin_gui.figures.stage import Stage
from margin_gui.ui.pages.points.point_table import PointTable
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import (
    Bubble,
    TextBox,
    button,
    column,
    holder,
    label,
    row,
    show_or_hide,
    steady_label,
)
from margin_gui.ui.widgets.panel import Panel


class PointsPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.table = PointTable(store)
        self.table.itemDelegate().closeEditor.connect(self.schedule_refresh)
        self.owner, self.count = label(role="heading"), steady_label("muted")
        self.x1 = self._field("x₁", tr("x₁ of a new point"), 58)
        self.x2 = self._field("x₂", tr("x₂ of a new point"), 58)
        self.label = self._field("y", tr("The label or the class of a new point"), 36)
        self._usual_label = "+1"
        self.label.setText(self._usual_label)
        self.add = button(tr("Add"), self._add, tr("Adds the point that is typed on the left"), "quiet")
        self.copy = button(tr("Copy"), self.table.copy, tr("Copies the selected rows, or else all"), "quiet")
        top = row(self.owner, self.count, self.copy, margins=(12, 4, 8, 2), stretch=self.count)
        self._typing = holder(row(self.x1, self.x2, self.label, self.add, None, margins=(12, 0, 8, 6)))
        self.key = label(role="muted", wrap=True)
        self.key.setContentsMargins(12, 3, 8, 3)
        self.setLayout(column(top, self._typing, self.table, self.key, spacing=0, stretch=self.table))
        self.trouble = Bubble(self)

    def refresh(self, stage: Stage) -> None:
        self.table.follow(stage)
        listed = self.table.rows.stage
        self.owner.setText(whose(stage))
        count = plural("{n} point", "{n} points", len(listed.scene.points))
        if len(listed.selection):
            count = tr("{points}, {n} selected", points=count, n=f"{len(listed.selection):,}")
        self.count.setText(count)
        fit = self.table.rows.fit
        has_margins = has_scores(fit) and not fit.points.has_many_classes
        has_margins = has_margins and stage.model.uses_labels
        task = run.step.task if (run := playing(self.store)) else None
        self._typing.setVisible(task is None or task.may_change is None or "points" in task.may_change)
        self.label.setVisible(stage.model.uses_labels)
        keys = [tr("Bold: the smallest margin.")] if has_margins else []
        names = listed.scene.class_names
        if listed.scene.points.has_many_classes:
            keys.append(
                tr(
                    "Classes: {names}.",
                    names=", ".join(f"{k}\xa0=\xa0{excerpt(name, 20)}" for k, name in enumerate(names)),
                )
            )
        if self.label.text() == self._usual_label and not self.label.hasFocus():
            self._usual_label = "+1"
            if listed.scene.points.has_many_classes:
                self._usual_label = names[0] if len(names[0]) < 3 else "0"  # a longer name would not fit the box
            self.label.setText(self._usual_label)
        if fit.points.any_held_out:
            keys.append(tr("A number in brackets: held out."))
        show_or_hide(self.key, " ".join(keys))

    def _field(self, symbol: str, name: str, width: int) -> TextBox:
        field = TextBox(name, width, words=symbol == "y")  # a label can be a class's name
        field.setPlaceholderText(symbol)
        field.setToolTip(name)
        field.returnPressed.connect(self._add)
        return field

    def _add(self) -> None:
        """What cannot be read stays in its field, to be corrected."""
        if empty := next((field for field in (self.x1, self.x2, self.label) if not field.text().strip()), None):
            empty.setFocus()
            return
        store, field = self.store, self.x1
        try:
            x1 = parse_number(field.text())
            x2 = parse_number((field := self.x2).text())
            y = parse_label((field := self.label).text(), store.scene, store.stage.machine)
            field = self.x1 if abs(x1) > abs(x2) else self.x2  # the one that may be too large
            scene = edits.add_points(store.scene, [(x1, x2)], y)
        except InputError as error:
            self.trouble.say(str(error), field)
            field.setFocus()
            field.selectAll()
            return
        self.trouble.hide()
        if store.viewport.area.contains(store.viewport.spot((x1, x2))):
            store.apply(scene)
        else:
            store.replace_scene(Document(scene, replace(store.stage.view, bounds=None)))
        if store.scene is scene:  # a challenge refuses the edit
            store.select(np.array([len(scene.points) - 1]))
        for field, text in ((self.x1, ""), (self.x2, ""), (self.label, self.label.text())):
            field.setText(text)  # unlike `clear`, it ends the typing, so that Ctrl+Z takes back the point
        self.x1.setFocus()
