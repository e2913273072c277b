"""The table that sets the present result, your line and the pins side by side."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from margin_gui.core import edits
from margin_gui.core.i18n import tr
from margin_gui.core.scene import MAX_PINS, Layer, ModelChoice, Pin, Scene
from margin_gui.explain.table_cells import COLUMNS, cells, why_no_answer
from margin_gui.figures.canvas.overlays import pin_label, pin_stroke, pinned_fit, pinned_many
from margin_gui.figures.marks.primitives import PaintLayer, Path, Stroke
from margin_gui.figures.stage import Stage
from margin_gui.models.multiclass import AnyFit
from margin_gui.models.registry import describe, resolved
from margin_gui.models.result import Status
from margin_gui.render.painter import Medium, paint_layer
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import Entry, button, column, holder, label, row, rule, scroll_area, steady_label
from margin_gui.ui.widgets.panel import Panel


class LineSample(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(42, 22)
        self._stroke: Stroke | None = None
        self._zoom = 1.0

    def magnify(self, zoom: float) -> None:
        self._zoom = zoom

    def show_stroke(self, stroke: Stroke) -> None:
        if stroke != self._stroke:
            self._stroke = stroke
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(self._zoom, self._zoom)
            paint_layer(painter, PaintLayer([Path([(6, 11), (40, 11)], self._stroke)]), Medium.SCREEN)


class ResultRow:
    """Two lines of the grid: a name, and its numbers below it. Without an answer, the reason takes their place."""

    def __init__(self, grid: QGridLayout, at: int, name: QWidget, action: QWidget) -> None:
        self.sample, self.reason = LineSample(), label(role="muted", wrap=True)
        self.numbers = [steady_label() for _ in COLUMNS]
        self._title = holder(
            column(rule(), row(self.sample, name, action, stretch=name), spacing=3, margins=(0, 4, 0, 0))
        )
        grid.addWidget(self._title, 2 * at - 1, 0, 1, len(COLUMNS))
        grid.addWidget(self.reason, 2 * at, 0, 1, len(COLUMNS))
        for position, cell in enumerate(self.numbers):
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(cell, 2 * at, position)

    def show_result(self, stage: Stage, pin: Pin, fit: AnyFit | None, stroke: Stroke) -> None:
        texts = cells(fit) if fit else []
        self.sample.show_stroke(stroke)
        if pin.line and stage.scene.points.has_many_classes:
            self.reason.setText(tr("A line tells only two classes apart."))
        else:
            self.reason.setText("" if texts else why_no_answer(stage, pin, fit))
        for cell, text in zip(self.numbers, texts, strict=False):
            cell.setText(text)
        self.set_visible(True, len(texts) - (not stage.scene.points.any_held_out))

    def set_visible(self, visible: bool, numbers: int = 0) -> None:
        self._title.setVisible(visible)
        for position, cell in enumerate(self.numbers):
            cell.setVisible(position < numbers)
        self.reason.setVisible(visible and numbers <= 0)


class PinsPage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        hint = tr("The soft-margin SVM, logistic regression, the perceptron and naive Bayes")
        self.pin_classics = button(tr("Pin the four classic models"), lambda: self._pin(*_classics(store.scene)), hint)
        self.remove_all = button(tr("Remove all"), lambda: self._set_pins(()), role="quiet")

        self._grid = grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        self._headings = [self._heading(position) for position in range(len(COLUMNS))]
        self._model_name = steady_label()
        self.pin_result = button(tr("Pin"), lambda: self._pin(_result_pin(store.stage)), role="quiet")
        self.pin_line = button(tr("Pin"), lambda: self._pin(_line_pin(store.stage)), role="quiet")
        self.pin_result.setAccessibleName(tr("Pin the result"))
        self.pin_line.setAccessibleName(tr("Pin your line"))
        self.result = ResultRow(grid, 1, self._model_name, self.pin_result)
        self._line_name = steady_label()
        self.yours = ResultRow(grid, 2, self._line_name, self.pin_line)
        for name in (self._model_name, self._line_name):
            name.setIndent(7)  # in line with the text of the boxes below

        self.names = [Entry(tr("Name of pin {number}", number=at + 1), words=True) for at in range(MAX_PINS)]
        self.removers = [button(tr("Remove"), partial(self._remove, at), role="quiet") for at in range(MAX_PINS)]
        self.rows = [ResultRow(grid, 3 + at, self.names[at], self.removers[at]) for at in range(MAX_PINS)]
        for at, entry in enumerate(self.names):
            entry.entered.connect(partial(self._rename, at))
            entry.setToolTip(tr("Type to rename it"))
            self.removers[at].setAccessibleName(tr("Remove pin {number}", number=at + 1))
        self.note = label(role="muted", wrap=True)
        self.setLayout(
            column(
                row(self.pin_classics, self.remove_all, None),
                scroll_area(column(grid, self.note, None)),
                margins=(12, 8, 12, 8),
            )
        )

    def refresh(self, stage: Stage) -> None:
        scene, theme = stage.scene, stage.theme
        tested = scene.points.any_held_out
        self._headings[-1].setVisible(tested)
        self._grid.setColumnStretch(len(COLUMNS) - 1, int(tested))
        self._model_name.setText(tr("Now: {model}", model=describe(scene.choice)))
        self.result.show_result(stage, _result_pin(stage), stage.solved, Stroke(theme.ink, 2.4))
        self.pin_result.setEnabled(not (stage.concealed or _is_pinned(scene, _result_pin(stage))))
        if stage.yours:
            self._line_name.setText(stage.playback.caption if stage.playback else tr("Your line"))
            self.yours.show_result(stage, _line_pin(stage), stage.yours, Stroke(theme.yours, 2.4))
            self.pin_line.setEnabled(bool(stage.line) and not (stage.concealed or _is_pinned(scene, _line_pin(stage))))
        else:
            self.yours.set_visible(False)

        notes = [] if scene.pins else [tr("A pinned model stays on the canvas, and refits as you move the points.")]
        for at, pin in enumerate(scene.pins):
            fit = pinned_fit(stage, pin) or pinned_many(stage, pin)
            self.names[at].show_value(pin_label(pin, scene.points, scene.threshold))
            self.rows[at].show_result(stage, pin, fit, pin_stroke(at, theme))
            if fit and fit.status is Status.STOPPED and fit.reason:
                notes.append(
                    tr("{name}: {reason}", name=pin_label(pin, scene.points, scene.threshold), reason=tr(fit.reason))
                )
        for unused in self.rows[len(scene.pins) :]:
            unused.set_visible(False)
        self.note.setText("\n".join(notes))
        self.remove_all.setVisible(bool(scene.pins))
        self.pin_classics.setEnabled(not (stage.concealed or all(_is_pinned(scene, pin) for pin in _classics(scene))))

    def _heading(self, position: int) -> QLabel:
        heading = label(tr(COLUMNS[position].title), "muted", wrap=True)
        heading.setToolTip(tr(COLUMNS[position].hint))
        heading.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        self._grid.addWidget(heading, 0, position)
        self._grid.setColumnStretch(position, 1)
        return heading

    def _pin(self, *pins: Pin) -> None:
        def pinned(scene: Scene) -> Scene:
            for pin in pins:
                scene = scene if _is_pinned(scene, pin) else edits.add_pin(scene, pin)
            return scene

        self.store.edit(pinned)
        self.store.set_view(hidden=self.store.stage.view.hidden - {Layer.PINS})

    def _rename(self, at: int, name: str) -> None:
        pins = self.store.scene.pins
        self._set_pins(tuple(replace(pin, label=name.strip()) if i == at else pin for i, pin in enumerate(pins)))

    def _remove(self, at: int) -> None:
        self.names[at].clearFocus()  # a half-typed name must not pass to the pin that moves up
        pins = self.store.scene.pins
        self._set_pins(pins[:at] + pins[at + 1 :])

    def _set_pins(self, pins: tuple[Pin, ...]) -> None:
        self.store.apply(replace(self.store.scene, pins=pins))


def _result_pin(stage: Stage) -> Pin:
    return Pin(resolved(stage.scene.choice))


def _line_pin(stage: Stage) -> Pin:
    return Pin(resolved(stage.scene.choice), stage.yours.line if stage.yours else None)


def _classics(scene: Scene) -> list[Pin]:
    """The four of the last lesson. With C = ∞ two of them may have no answer, so it gives way to the default."""
    options = {name: value for name, value in scene.choice.options.items() if value != math.inf}
    return [Pin(resolved(ModelChoice(name, options))) for name in ("soft", "logistic", "perceptron", "bayes")]


def _is_pinned(scene: Scene, pin: Pin) -> bool:
    """Under any name."""
    return any(old.line == pin.line and (pin.line or resolved(old.choice) == pin.choice) for old in scene.pins)
