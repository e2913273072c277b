"""What the column gains with many classes: the strategy, the choice of a machine, and the fit class by class."""

from collections.abc import Collection
from dataclasses import replace
from html import escape
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QGridLayout, QLabel, QSizePolicy, QWidget

from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import MISSING, fixed, short
from margin_gui.core.points import Machine
from margin_gui.core.scene import Scene
from margin_gui.figures.marks.theme import CLASS_GLYPHS
from margin_gui.figures.readout import written_planes
from margin_gui.figures.stage import Stage
from margin_gui.models.multiclass import MulticlassFit, machines_of
from margin_gui.models.registry import STRATEGIES, strategy, with_strategy
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import button, column, label, named, row, set_items, show_or_hide
from margin_gui.ui.widgets.panel import Panel

_LONGEST_NAME = 16  # characters
_LONGEST_ROW = 30  # characters; in a longer one, the numbers go one above the other
_ABREAST = 380  # pixels; from this width on, the two lists share a row


def _name(scene: Scene, number: int) -> str:
    return excerpt(" ".join(scene.class_names[number].split()), _LONGEST_NAME)


def machine_title(scene: Scene, machine: Machine) -> str:
    """Its +1 comes first."""
    if machine.negative is None:
        return tr("{one} vs the rest", one=_name(scene, machine.positive))
    return tr("{one} vs {other}", one=_name(scene, machine.positive), other=_name(scene, machine.negative))


class MachineChooser(QWidget):
    """Hidden with two classes, and for a model that takes many as they come."""

    def __init__(self, store: Store, offered: Collection[str] = ("multiclass", "machine")) -> None:
        super().__init__()
        self._store, self._offered = store, offered
        self._machines: list[Machine | None] = []
        self.strategy = named(QComboBox(), tr("Strategy"))
        self.strategy.setToolTip(tr("The way in which many classes are fitted"))
        self.machine = named(QComboBox(maxVisibleItems=30), tr("Machine"))
        self.machine.setToolTip(tr("Choose one two-class machine, and the canvas and the pages explain it"))
        for box in (self.strategy, self.machine):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.strategy.activated.connect(self._choose_strategy)
        self.machine.activated.connect(lambda index: store.choose_machine(self._machines[index]))
        self._boxes = column(self.strategy, self.machine)
        self.setLayout(self._boxes)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _ABREAST * self._store.magnification
        self._boxes.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)

    def follow(self, stage: Stage) -> None:
        scene = stage.scene
        applies = scene.points.has_many_classes and bool(stage.model.strategies)
        self.setVisible(applies)
        if applies:
            set_items(self.strategy, [(tr(STRATEGIES[name]), name) for name in stage.model.strategies])
            self.strategy.setCurrentIndex(self.strategy.findData(strategy(scene.choice)))
            self._machines = [None, *machines_of(scene.points, scene.choice)]
            titles = [machine_title(scene, each) if each else tr("All classes") for each in self._machines]
            set_items(self.machine, list(zip(titles, range(len(titles)), strict=True)))
            self.machine.setCurrentIndex(self._machines.index(stage.machine))
            self.machine.setVisible(len(titles) > 1 and "machine" in self._offered)
            self.strategy.setVisible("multiclass" in self._offered)

    def _choose_strategy(self) -> None:
        scene, name = self._store.scene, self.strategy.currentData()
        # The list can be a frame behind a change of model.
        if name != strategy(scene.choice) and name in self._store.stage.model.strategies:
            self._store.apply(replace(scene, choice=with_strategy(scene.choice, name)))


class PartsTable(QWidget):
    """A heading, and rows of a name in rich text and its numbers. Each cell is a label of its own.

    A drag then changes a few plain labels. As one rich text, the table took longer to lay out than a frame lasts.
    """

    link_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[list[QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(3, 3, 3, 3)
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(0, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_rows(self, rows: list[list[str]]) -> None:
        if [*map(len, rows)] != [*map(len, self.cells)]:
            for cell in chain.from_iterable(self.cells):
                cell.hide()
                cell.deleteLater()
            self.cells = [[self._new_cell(i, j) for j in range(len(texts))] for i, texts in enumerate(rows)]
        for cell, text in zip(chain.from_iterable(self.cells), chain.from_iterable(rows), strict=True):
            cell.setText(text)
        self.setVisible(bool(rows))

    def blank_numbers(self) -> None:
        for cells in self.cells[1:]:
            for cell in cells[1:]:
                cell.setText(MISSING)

    def _new_cell(self, down: int, across: int) -> QLabel:
        cell = label(role="" if down else "muted")
        if across:
            cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            cell.setContentsMargins(4, 0, 0, 0)
        else:
            cell.setTextFormat(Qt.TextFormat.RichText)
            cell.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
            cell.setWordWrap(True)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            cell.linkActivated.connect(self.link_clicked)
        self._grid.addWidget(cell, down, across)
        return cell


class ClassSummary(Panel):
    """On the Line page: any class weights, and with no machine chosen, a row for each part of the fit."""

    weights_wanted = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.weights = label(role="muted", wrap=True)
        self.change = button(tr("Change…"), self.weights_wanted.emit, role="quiet")
        self.table = PartsTable()
        self.table.link_clicked.connect(lambda link: store.choose_machine(Machine(*map(int, link.split()))))
        self.advice = label(role="muted", wrap=True)
        self.setLayout(column(row(self.weights, self.change, stretch=self.weights), self.table, self.advice))
        self.hide()

    @staticmethod
    def has_news(stage: Stage) -> bool:
        has_weights = stage.scene.points.class_weight is not None and stage.model.uses_labels
        return has_weights or stage.two_class is None

    def refresh(self, stage: Stage) -> None:
        show_or_hide(self.weights, _class_weights(stage.scene))
        self.change.setVisible(bool(self.weights.text()))
        if stage.outdated and self.store.is_dragging:  # the rows stay, or the column would jump with every answer
            self.table.blank_numbers()
            return
        fit = stage.many if stage.two_class is None else None
        rows = [] if fit is None else _machine_rows(stage, fit) if fit.machines else _class_rows(stage, fit)
        self.table.show_rows(rows)
        advice = tr("Choose a machine to look inside it.")
        show_or_hide(self.advice, advice if fit and fit.machines and self.store.magnification == 1 else "")


def _class_weights(scene: Scene) -> str:
    points = scene.points
    if points.class_weight is None:
        return ""
    each = ", ".join(f"{CLASS_GLYPHS[k]}\u00a0{short(weight, 3)}" for k, weight in enumerate(points.class_weights))
    if points.class_weight == "balanced":
        return tr("Balanced class weights: {weights}", weights=each)
    return tr("Class weights: {weights}", weights=each)


def _machine_rows(stage: Stage, fit: MulticlassFit) -> list[list[str]]:
    rows = [[tr("Machine"), tr("Errors")] + [tr("Support")] * (fit.support is not None)]
    for machine, own in fit.machines.items():
        numbers = [number for number in machine if number is not None]
        title = escape(machine_title(stage.scene, machine))
        link = f'<a href="{" ".join(map(str, numbers))}" style="text-decoration: none">{title}</a>'
        cells = [f"{''.join(_glyph(stage, number) for number in numbers)} {link}"]
        cells.append(f"{own.measured.errors:,}" if own.measured else MISSING)
        if fit.support is not None:
            cells.append(MISSING if own.support is None else f"{len(own.support):,}")
        rows.append(cells)
    return rows


def _class_rows(stage: Stage, fit: MulticlassFit) -> list[list[str]]:
    """Of softmax, each class's plane. Of naive Bayes, its prior."""
    if fit.w is not None and fit.b is not None:
        heads, values = ["w₁", "w₂", "b"], written_planes(fit)
        names = [_name(stage.scene, number) for number in fit.fitted]
        if sum(max(map(len, cells)) for cells in (names, *zip(*values, strict=True))) > _LONGEST_ROW:
            heads, values = [", ".join(heads)], [["\n".join(plane)] for plane in values]
    elif fit.gaussians:
        heads, values = [tr("Prior")], [[fixed(prior)] for prior in fit.gaussians.priors]
    else:
        return []
    confusion = fit.confusion(held_out=False)
    errors = confusion.sum(axis=1) - confusion.diagonal()
    rows = [[tr("Class"), *heads, tr("Errors")]]
    for number, numbers in zip(fit.fitted, values, strict=True):
        name = f"{_glyph(stage, number)}&nbsp;{escape(_name(stage.scene, number))}"
        rows.append([name, *numbers, f"{errors[number]:,}"])
    return rows


def _glyph(stage: Stage, number: int) -> str:
    return f'<span style="color: {stage.theme.classes[number]}">{CLASS_GLYPHS[number]}</span>'
