"""The choice of model, its own parameters and the solver's answer."""

import math
import re
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSizePolicy, QStyledItemDelegate, QWidget

from margin_gui.core.geometry.equation import write_equation
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import Layer, ModelChoice, Scene
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.readout import Readout, read_out, uniqueness_remark
from margin_gui.figures.stage import Stage
from margin_gui.models.model import Parameter
from margin_gui.models.registry import grouped_models, resolved
from margin_gui.models.result import in_numbers
from margin_gui.ui.pages.line.many_classes import MachineChooser
from margin_gui.ui.state.store import LINE_PAGE, Store
from margin_gui.ui.widgets.controls import (
    EquationLabel,
    SymbolLabel,
    column,
    holder,
    label,
    named,
    row,
    set_items,
    steady_label,
)
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow, log_share, log_value

_WIDE = 380  # pixels; from this width on, the parameters stand in pairs and leave the height to the page
_CLAUSE_END = re.compile("(,(?= )|，) ?")


def _with_option(scene: Scene, parameter: Parameter, value: Any) -> Scene:
    value = parameter.checked(value)
    if value == scene.choice.options.get(parameter.name, parameter.default):
        return scene
    return replace(scene, choice=scene.choice.with_options(**{parameter.name: value}))


def _is_hidden(stage: Stage) -> bool:
    """Whoever hides the solver's line behind their own does not want to read its equation or numbers either."""
    return stage.concealed or (stage.yours is not None and not stage.shows(Layer.OPTIMUM))


def _in_lines(parameters: list[Parameter], abreast: int) -> list[list[Parameter]]:
    """One with a box for its word has a line to itself, or its slider would be too short to sweep."""
    lines: list[list[Parameter]] = []
    for parameter in parameters:
        if lines and len(lines[-1]) < abreast and not (parameter.word or lines[-1][0].word):
            lines[-1].append(parameter)
        else:
            lines.append([parameter])
    return lines


class Numbers(QWidget):
    """A row of key numbers with the counts below it."""

    def __init__(self, tiles: int) -> None:
        super().__init__()
        self.names = [SymbolLabel(role="muted") for _ in range(tiles)]
        self.values = [steady_label("figure") for _ in range(tiles)]
        self.counts = steady_label()
        columns = [column(*pair, spacing=0) for pair in zip(self.names, self.values, strict=True)]
        for name in self.names:
            name.setSizePolicy(self.counts.sizePolicy())
        self.setLayout(column(row(*map(holder, columns)), self.counts, spacing=2))

    def show_readout(self, readout: Readout) -> None:
        for index in range(len(self.values)):
            name, value = readout.numbers[index] if index < len(readout.numbers) else (" ", " ")
            self.names[index].show_text(name)
            self.values[index].setText(value)
        counts = readout.counts or " "
        fits = self.counts.fontMetrics().horizontalAdvance(counts) <= self.counts.width()
        self.counts.setText(counts if fits else _CLAUSE_END.sub(r"\1\n", counts, count=1))


class NumberControl(QWidget):
    def __init__(self, store: Store, parameter: Parameter) -> None:
        super().__init__()
        self._store, self._parameter = store, parameter
        self._last_finite = parameter.default
        low, high = parameter.slider
        key_steps = round(high - low) if parameter.whole else 60
        self.row = SliderRow(tr(parameter.symbol), tr(parameter.hint), key_steps, name_width=12, box_width=62)
        self.row.slider.moved.connect(self._slide)
        self.row.slider.settled.connect(store.commit)
        self.row.entry.entered.connect(self._set)
        self.title = self.row.title
        self.infinite = named(QCheckBox(), self._infinity_text())
        self.infinite.setToolTip(self._infinity_text())
        self.infinite.clicked.connect(self._set_infinite)
        self.word = QCheckBox(tr("from data"))
        self.word.setToolTip(tr("Work it out from the spread of the points, as “scale” does in scikit-learn"))
        self.word.clicked.connect(lambda is_on: self._set(parameter.word if is_on else self._last_finite))
        self.ticks = holder(row(self.infinite, self.word))
        self.setLayout(row(self.row, self.ticks, stretch=self.row))
        self.word.setVisible(bool(parameter.word))
        self.infinite.setVisible(bool(parameter.infinity_label))

    def abbreviate(self, brief: bool) -> None:
        """The tooltip still says what ∞ means."""
        self.infinite.setText("∞" if brief else self._infinity_text())

    def show_value(self, setting: float | str) -> None:
        """A word shows as the number that it stands for on these points."""
        name = self._parameter.name
        value = in_numbers({name: setting}, self._store.scene.points)[name]
        low, high = self._parameter.slider
        share = log_share(value, low, high) if self._parameter.logarithmic else (value - low) / (high - low)
        self.row.show_value(share, short(value))
        self.infinite.setChecked(value == math.inf)
        self.word.setChecked(isinstance(setting, str))
        if value < math.inf:
            self._last_finite = value

    def _infinity_text(self) -> str:
        parameter = self._parameter
        return tr("{symbol} = ∞ ({meaning})", symbol=tr(parameter.symbol), meaning=tr(parameter.infinity_label))

    def _slide(self, share: float) -> None:
        parameter, (low, high) = self._parameter, self._parameter.slider
        linear = round(low + share * (high - low), 0 if parameter.whole else parameter.decimals)
        value = log_value(share, low, high) if parameter.logarithmic else linear
        self._store.preview(_with_option(self._store.scene, parameter, value))

    def _set(self, value: Any) -> None:
        self._store.edit(lambda scene: _with_option(scene, self._parameter, value))

    def _set_infinite(self, infinite: bool) -> None:
        self._set(math.inf if infinite else self._last_finite)


class ChoiceControl(QWidget):
    def __init__(self, store: Store, parameter: Parameter) -> None:
        super().__init__(toolTip=tr(parameter.hint))
        self._store, self._parameter = store, parameter
        self.box = named(QComboBox(), tr(parameter.symbol))
        set_items(self.box, [(tr(title), value) for value, title in parameter.choices])
        self.box.activated.connect(self._choose)
        self.title = label(tr(parameter.symbol))
        self.setLayout(row(self.box))

    def show_value(self, value: str) -> None:
        self.box.setCurrentIndex(self.box.findData(value))

    def _choose(self) -> None:
        self._store.apply(_with_option(self._store.scene, self._parameter, self.box.currentData()))


class ModelBox(QComboBox):
    """The models under the headings of their groups, which cannot be chosen."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxVisibleItems=30, minimumContentsLength=12)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(tr("Model"))
        self.setItemDelegate(_GroupedItems(self))
        items = QStandardItemModel(self)
        self.setModel(items)
        for group, models in grouped_models().items():
            heading = QStandardItem(tr(group))
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            items.appendRow(heading)
            for model in models:
                self.addItem(tr(model.title), model.name)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 12)
        super().showPopup()


class _GroupedItems(QStyledItemDelegate):
    def initStyleOption(self, option: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if index.flags() & Qt.ItemFlag.ItemIsEnabled:
            option.text = "\N{EM SPACE}" + option.text
        else:
            option.font.setBold(True)


class ModelPanel(Panel):
    """The head of the column. It also fills `details`, which stand on the Line page."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.models = ModelBox()
        self.models.activated.connect(self._choose)
        self.controls: dict[Parameter, NumberControl | ChoiceControl] = {}
        self._parameters = QGridLayout()
        self._parameters.setSpacing(5)
        self._placed: tuple[object, ...] = ()
        self.equation, self.numbers = EquationLabel(), Numbers(2)
        self.your_equation = EquationLabel("your equation")
        self.your_equation.setToolTip(tr("Your line"))
        self.remarks = steady_label("muted")
        self.details = holder(column(self.numbers, self.remarks, spacing=2))
        self.machines = MachineChooser(store)
        self._heading = holder(row(label(tr("Model"), "heading"), self.models, spacing=10, stretch=self.models))
        self.setLayout(
            column(
                self._heading,
                self._parameters,
                self.machines,
                self.equation,
                self.your_equation,
                spacing=6,
                margins=(14, 10, 14, 4),
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._shown: tuple[object, ...] = ()

    def refresh(self, stage: Stage) -> None:
        self._heading.setVisible(not self.store.is_locked)
        self.machines.follow(stage)
        stage = self.store.working_stage
        # The other pages explain your line if there is one, so its equation heads them.
        yours = None if self.store.page in (None, LINE_PAGE) else stage.yours
        if yours:
            self.your_equation.show_equation(read_out(yours).equation)
        is_scored = self.store.is_locked and stage.yours is not None  # a challenge's verdict gives the best margin
        self.details.setVisible(not (_is_hidden(stage) or is_scored))
        state = (stage.scene.choice, stage.solved, stage.concealed, _is_hidden(stage), yours is None)
        if state == self._shown:
            return
        self._shown = state
        self.models.setCurrentIndex(self.models.findData(stage.model.name))
        self._show_parameters(stage)
        fit = stage.best
        readout = read_out(stage.solved) if stage.solved else Readout("", [], "")
        self.equation.show_equation(self._headline(stage, readout))
        has_line = stage.model.straight and stage.two_class is not None
        line = fit.line if fit and not _is_hidden(stage) else None
        self.equation.setToolTip(
            write_equation(line, stage.scene.points, 10, stage.scene.threshold) if line and line.exists else ""
        )
        is_waiting = stage.outdated and not _is_hidden(stage)  # a line that came and went would make the column jump
        has_news = not self.equation.isHidden() if is_waiting else not readout.counts
        self.equation.setVisible(yours is None and (has_line or has_news))
        self.your_equation.setVisible(yours is not None)
        self.numbers.show_readout(readout)
        self.remarks.setText(uniqueness_remark(fit) if fit else "")
        self.remarks.setVisible(Layer.SUPPORT in stage.model.layers and stage.two_class is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_parameters(self.store.working_stage)

    def _headline(self, stage: Stage, readout: Readout) -> str:
        fit = stage.best
        if _is_hidden(stage):
            return tr("Hidden for now")
        if fit is None:
            return tr("No boundary") if stage.many else tr("Solving…")
        if not fit.line or not fit.line.exists:
            return tr("No line") if stage.model.straight and notice_for(stage) else tr("No boundary")
        return readout.equation

    def _show_parameters(self, stage: Stage) -> None:
        options = resolved(stage.scene.choice).options
        wanted = [parameter for parameter in stage.model.parameters if parameter.applies(options)]
        for parameter in wanted:
            if parameter not in self.controls:
                kind = ChoiceControl if parameter.choices else NumberControl
                self.controls[parameter] = kind(self.store, parameter)
            self.controls[parameter].show_value(options[parameter.name])
        is_wide = self.width() >= _WIDE * self.store.magnification
        if self._placed != (placed := (wanted, is_wide, self.store.magnification)):
            self._placed = placed
            self._place(wanted, is_wide)

    def _place(self, wanted: list[Parameter], is_wide: bool) -> None:
        """Each takes three columns of the grid: its name, its control and a gutter."""
        grid, abreast = self._parameters, 2 if is_wide and len(wanted) > 1 else 1
        lines = _in_lines(wanted, abreast)
        cells = {each: (down, across) for down, line in enumerate(lines) for across, each in enumerate(line)}
        for parameter, control in self.controls.items():
            down, across = cells.get(parameter, (0, 0))
            span = 4 if abreast > 1 and [parameter] in lines else 1
            for part, offset, columns in ((control.title, 0, 1), (control, 1, span)):
                grid.removeWidget(part)
                grid.addWidget(part, down, 3 * across + offset, 1, columns)
                part.setVisible(parameter in wanted)
            if isinstance(control, NumberControl):
                control.abbreviate(not is_wide or abreast > 1)
        for place in range(abreast):  # the boxes of a column line up
            stacked = [self.controls[line[place]] for line in lines if len(line) == abreast]
            ticks = [control.ticks for control in stacked if isinstance(control, NumberControl)]
            for each in ticks:
                each.setMinimumWidth(max(other.sizeHint().width() for other in ticks))
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 4 * (abreast - 1))
        grid.setColumnStretch(4, abreast - 1)

    def _choose(self) -> None:
        scene, name = self.store.scene, self.models.currentData()
        if name != scene.choice.name:  # which also goes back to the model's usual way with many classes
            self.store.apply(replace(scene, choice=ModelChoice(name, scene.choice.options)))
