"""The small dialogs, and their frame: some content, a line for trouble, and two buttons."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLayout, QLineEdit, QWidget

from margin_gui.core import edits
from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import parse_number
from margin_gui.core.scene import Names
from margin_gui.lessons.puzzles import Code
from margin_gui.ui.state.challenge import Challenge
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import button_order
from margin_gui.ui.widgets import icons
from margin_gui.ui.widgets.controls import button, column, holder, label, named, row, show_or_hide


class FormDialog(QDialog):
    """It closes once `submit` has gone through. An `InputError` from that is told in place."""

    def __init__(self, parent: QWidget, title: str, content: QLayout, action: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.trouble = label(role="trouble", wrap=True)
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.confirm = buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = column(content, self.trouble, buttons, spacing=12, margins=(16, 16, 16, 14))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.confirm.setDefault(True)
        self.trouble.hide()

    def submit(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit()
        except InputError as error:
            show_or_hide(self.trouble, str(error))
        else:
            super().accept()


class PointsForm(FormDialog):
    """About the present points. It closes if they are replaced behind it, as when a file has finished loading."""

    def __init__(self, store: Store, parent: QWidget, title: str, content: QLayout) -> None:
        super().__init__(parent, title, content, tr("Apply"))
        self._store, self._points = store, store.scene.points
        store.changed.connect(self._follow_store)

    def _follow_store(self) -> None:
        if self._store.scene.points is not self._points:
            self.close()


class NamesDialog(PointsForm):
    """`entries` has each class by its number, and the axes."""

    def __init__(self, store: Store, parent: QWidget, first: int | None = None) -> None:
        """`first` is the class to begin typing in."""
        form = QFormLayout()
        super().__init__(store, parent, tr("Name the classes and axes"), form)
        self._form = form
        points, names = store.scene.points, store.scene.names
        given, usual = names.given(points.class_count), Names().shown(points.class_count)
        self.entries: dict[int | str, QLineEdit] = {}
        for number in button_order(points):
            title = tr("Class {name}", name=usual[number])
            self._add(number, _class_label(store, number, title), title, given[number], usual[number])
        for field, title, unnamed in (("x1", tr("Horizontal axis"), "x₁"), ("x2", tr("Vertical axis"), "x₂")):
            self._add(field, label(title), title, getattr(names, field), unnamed)
        entry = self.entries[button_order(points)[0] if first is None else first]
        entry.setFocus()
        entry.selectAll()

    def submit(self) -> None:
        scene, texts = self._store.scene, {key: entry.text().strip() for key, entry in self.entries.items()}
        count = scene.points.class_count
        names = Names(texts["x1"], texts["x2"]).with_classes([texts[number] for number in range(count)])
        scene = replace(scene, names=names)
        for number in range(count):  # which refuses a name that two classes share
            scene = edits.rename_class(scene, number, texts[number])
        self._store.apply(scene)

    def _add(self, key: int | str, heading: QWidget, title: str, text: str, unnamed: str) -> None:
        entry = self.entries[key] = named(QLineEdit(text, placeholderText=unnamed), title)
        entry.setMinimumWidth(260)
        entry.setMaxLength(max(200, len(text)))
        self._form.addRow(heading, entry)


def _class_label(store: Store, number: int, text: str) -> QWidget:
    symbol = label()
    symbol.setPixmap(icons.class_icon(number, store.stage.theme).pixmap(icons.SIZE))
    return holder(row(symbol, label(text), None))


class WeightDialog(PointsForm):
    """For the selected points."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        self._rows = store.stage.selection
        weights = store.scene.points.own_weights[self._rows]
        self.entry = named(QLineEdit(f"{weights[0]:.15g}" if np.ptp(weights) == 0 else ""), tr("Weight"))
        title = plural("Weight of {n} point", "Weight of {n} points", len(self._rows))
        hint = label(tr("A weight of 3 counts as three copies, and 0 leaves a point out."), "muted")
        super().__init__(store, parent, tr("Weight"), column(row(label(title), self.entry), hint))
        self.entry.setFocus()
        self.entry.selectAll()

    def submit(self) -> None:
        self._store.apply(edits.set_weights(self._store.scene, self._rows, parse_number(self.entry.text())))


class ClassWeightsDialog(PointsForm):
    def __init__(self, store: Store, parent: QWidget) -> None:
        form, scene = QFormLayout(), store.scene
        self.balanced = QCheckBox(tr("Balanced: each class counts the same in total"))
        reset = button(tr("All 1"), self._reset, role="quiet")
        super().__init__(store, parent, tr("Class weights"), column(row(self.balanced, None, reset), form))
        self.entries: dict[int, QLineEdit] = {}
        for number in button_order(scene.points):
            name = excerpt(scene.class_names[number], 30)
            self.entries[number] = named(QLineEdit(maxLength=40), name)
            title = f"{name}  ({scene.points.class_sizes[number]:,})"
            form.addRow(_class_label(store, number, title), self.entries[number])
        self._show([f"{weight:.15g}" for weight in scene.points.class_weights])
        self.balanced.toggled.connect(self._balance)
        self.balanced.setChecked(scene.points.class_weight == "balanced")

    def submit(self) -> None:
        typed = (parse_number(self.entries[number].text()) for number in sorted(self.entries))
        weights = "balanced" if self.balanced.isChecked() else list(typed)
        self._store.apply(edits.set_class_weight(self._store.scene, weights))

    def _show(self, texts: list[str]) -> None:
        for number, entry in self.entries.items():
            entry.setText(texts[number])

    def _balance(self, is_balanced: bool) -> None:
        """The balanced weights stay in the boxes afterwards, as a start for weights of your own."""
        if is_balanced:
            weights = edits.set_class_weight(self._store.scene, "balanced").points.class_weights
            self._show([f"{weight:.4g}" for weight in weights])
        for entry in self.entries.values():
            entry.setEnabled(not is_balanced)

    def _reset(self) -> None:
        self.balanced.setChecked(False)
        self._show(["1"] * len(self.entries))


class CodeDialog(FormDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        entry = named(QLineEdit(maxLength=40), tr("Challenge code"))
        entry.setProperty("role", "equation")
        entry.setMinimumWidth(320)
        hint = label(tr("Everyone who enters the same code gets the same puzzles."), "muted")
        super().__init__(parent, tr("Challenge code"), column(entry, hint), tr("Start"))
        self._store, self.entry = store, entry
        entry.setFocus()

    def submit(self) -> None:
        Challenge(self._store, Code.read(self.entry.text())).start()
