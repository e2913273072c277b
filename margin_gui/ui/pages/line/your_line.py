"""Your line: its equation, sliders, numbers and score. Until there is one, the controls hold the solver's."""

import math
from collections.abc import Callable
from dataclasses import astuple, replace

from PySide6.QtWidgets import QBoxLayout, QProgressBar

from margin_gui.core import edits
from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.equation import drawable, number_writer, parse_equation
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.scene import Scene
from margin_gui.figures.readout import read_out, score
from margin_gui.figures.stage import Stage
from margin_gui.ui.canvas.gestures import SnapAnimation
from margin_gui.ui.pages.line.model_panel import Numbers
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import (
    Bubble,
    Entry,
    button,
    column,
    holder,
    label,
    named,
    row,
    steady_label,
    symbol_button,
)
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow, log_share, log_value

_EQUATION_SIZE = 16  # pixels
_LONGEST_IN_A_ROW = 10  # characters; longer coefficients get a row each
_SCALE_RANGE = (0.3, 300.0)  # of how much f changes across the plot


class LineControls(Panel):
    """The sliders, boxes and buttons that change your line. A subclass lays out those that it wants."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pivot: Floats | None = None  # fixed while the angle slider is held
        self.equation = Entry(tr("Equation of your line"))
        self.equation.setProperty("role", "equation")
        self.equation.setPlaceholderText(tr("Type one, such as 4x + 7y = 28"))
        self.equation.entered.connect(self._type_equation)
        self.trouble = Bubble(self)

        self.angle = SliderRow(tr("Angle"), tr("The direction of w, in degrees from the x₁ axis"), key_steps=360)
        self.offset = SliderRow(tr("Offset"), tr("−b/‖w‖, the line’s distance from the origin"), key_steps=200)
        self.scale = SliderRow(tr("Scale"), tr("‖w‖. Multiplying w and b changes γ̂ and leaves the line where it is."))
        for control, slid, typed in (
            (self.angle, self._slide_angle, self._type_angle),
            (self.offset, self._slide_offset, self._type_offset),
            (self.scale, self._slide_scale, self._type_scale),
        ):
            control.slider.moved.connect(slid)
            control.slider.settled.connect(self._settle)
            control.entry.entered.connect(typed)
        self.coefficients = {"w1": Entry("w₁"), "w2": Entry("w₂"), "b": Entry("b")}
        for name, entry in self.coefficients.items():
            entry.entered.connect(lambda text, name=name: self._type_coefficient(name, text))

        self.flip = button(tr("Flip sides"), lambda: self._change(lambda line: line.scaled(-1)))
        self.centre = button(
            tr("Centre"), lambda: self._edit(edits.centre_line), tr("Put it halfway between the two classes")
        )
        self.normalise = symbol_button(tr("Scale to γ̂ = 1"), lambda: self._edit(edits.normalise_line))

    def refresh(self, stage: Stage) -> None:
        stage = self.store.working_stage
        line, blank = self._line(), stage.line is None
        self.equation.show_whole(read_out(stage.yours).equation if stage.yours else "", _EQUATION_SIZE)
        screen, (low, high) = self.store.viewport.project(line), self._offsets(line)
        offset = -line.b / line.norm
        self.angle.slider.show_share(math.atan2(-screen.ny, screen.nx) / math.tau + 0.5)
        self.offset.slider.show_share((offset - low) / (high - low or 1))
        self.scale.slider.show_share(log_share(self._rise(line), *_SCALE_RANGE))
        entries = (self.angle.entry, self.offset.entry, self.scale.entry, *self.coefficients.values())
        number = number_writer(line, stage.scene.points)
        texts = (short(math.degrees(line.angle)), short(offset), short(line.norm), *map(number, astuple(line)))
        for entry, text in zip(entries, texts, strict=True):
            entry.show_whole("" if blank else text)

    def _line(self) -> Line:
        """The line that an edit starts from: with none on the canvas, a level one through its middle."""
        return self.store.working_stage.line or Line.through(self._middle(), (0, 1))

    def _middle(self) -> tuple[float, float]:
        return self.store.viewport.point(self.store.viewport.area.centre)

    def _offsets(self, line: Line) -> tuple[float, float]:
        """The range of offsets at which the line is in sight."""
        viewport = self.store.viewport
        reaches = [float(line.w @ viewport.point(corner)) / line.norm for corner in viewport.area.corners]
        return min(reaches), max(reaches)

    def _rise(self, line: Line) -> float:
        return self.store.viewport.project(line).steepness * self.store.viewport.area.height

    def _slide_angle(self, share: float) -> None:
        """The slider turns the line evenly on the screen, even where the axes are unequal."""
        line, (x_scale, y_scale) = self._line(), self.store.viewport.scale
        if self._pivot is None:
            self._pivot = line.foot(self._middle())
        on_screen = math.radians(round(360 * share - 180))
        angle = math.atan2(-y_scale * math.sin(on_screen), x_scale * math.cos(on_screen))
        self._preview(line.turned(angle, self._pivot))

    def _slide_offset(self, share: float) -> None:
        line = self._line()
        low, high = self._offsets(line)
        self._preview(replace(line, b=-line.norm * (low + share * (high - low))))

    def _slide_scale(self, share: float) -> None:
        line = self._line()
        per_unit_norm = self._rise(line) / line.norm
        self._preview(line.scaled(log_value(share, *(end / per_unit_norm for end in _SCALE_RANGE)) / line.norm))

    def _preview(self, line: Line) -> None:
        self.store.preview(replace(self.store.scene, line=line))

    def _settle(self) -> None:
        self._pivot = None
        self.store.commit()

    def _type_equation(self, text: str) -> None:
        if text.strip():
            self._change(lambda _: parse_equation(text).level(-self.store.scene.threshold))
        else:
            self._remove()

    def _type_angle(self, text: str) -> None:
        def turned(line: Line) -> Line:
            degrees = parse_number(text.replace("°", ""))
            return line.turned(math.radians(degrees % 360), line.foot(self._middle()))

        self._change(turned)

    def _type_offset(self, text: str) -> None:
        self._change(lambda line: replace(line, b=-line.norm * parse_number(text)))

    def _type_scale(self, text: str) -> None:
        self._change(lambda line: line.scaled(parse_number(text) / line.norm))

    def _type_coefficient(self, name: str, text: str) -> None:
        """w may pass through 0 here, on the way from (1, 0) to (0, 1)."""
        self._edit(
            lambda scene, line: replace(scene, line=_checked(replace(scene.line or line, **{name: parse_number(text)})))
        )

    def _change(self, change: Callable[[Line], Line]) -> None:
        self._edit(lambda scene, line: replace(scene, line=drawable(_checked(change(line)))))

    def _edit(self, edit: Callable[[Scene, Line], Scene]) -> None:
        """An edit sees the chosen machine's points, and only its line is kept."""
        try:
            edited = edit(self.store.working_stage.scene, self._line())
            self.store.apply(replace(self.store.scene, line=edited.line))
            self.trouble.hide()
        except InputError as error:
            source = self.focusWidget()
            if isinstance(source, Entry):
                source.refuse()
            self.trouble.say(str(error), source if isinstance(source, Entry) else self.equation)
        self.refresh_now()

    def _remove(self) -> None:
        self.store.show(playback=None)
        self.store.apply(replace(self.store.scene, line=None))


class YourLinePanel(LineControls):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._glide = SnapAnimation(store, self)
        self.remove = button(tr("Remove"), self._remove, role="quiet")
        self.heading = label(tr("Your line"), "yours")
        self.heading.setMinimumHeight(26)  # the sliders stay put when the button appears
        self.invitation = label(tr("Or drag the line on the canvas, and a copy becomes yours."), "muted", wrap=True)
        self.numbers, self.score = Numbers(3), steady_label("yours")
        self.share = named(QProgressBar(maximum=1000, textVisible=False), tr("Share of the best margin"))
        self.share.setProperty("role", "yours")
        self.snap = button(tr("Snap to best"), self._snap)
        self._results = holder(column(self.numbers, self.score, self.share, spacing=3))
        self._buttons = holder(column(row(self.flip, self.centre), row(self.normalise, self.snap)))
        self._boxes = row(*(row(label(entry.accessibleName()), entry) for entry in self.coefficients.values()))
        for index in range(len(self.coefficients)):
            self._boxes.setStretch(index, 1)
        self.setLayout(
            column(
                row(self.heading, None, self.remove),
                self.equation,
                column(self.angle, self.offset, self.scale, spacing=3),
                self._boxes,
                self.invitation,
                self._results,
                self._buttons,
            )
        )

    def refresh(self, stage: Stage) -> None:
        super().refresh(stage)
        stage = self.store.working_stage
        yours = stage.yours
        self.heading.setText(tr("Training: {step}", step=stage.playback.caption) if stage.playback else tr("Your line"))
        self.invitation.setVisible(not yours and stage.line is not None and stage.pointer is not None)
        for part in (self.remove, self._results, self._buttons):
            part.setVisible(yours is not None)
        is_long = max(len(entry.text()) for entry in self.coefficients.values()) > _LONGEST_IN_A_ROW
        self._boxes.setDirection(QBoxLayout.Direction.TopToBottom if is_long else QBoxLayout.Direction.LeftToRight)
        if yours:
            self.numbers.show_readout(read_out(yours))
            text, share = score(stage)
            self.score.setText(text or " ")
            self.share.setVisible(stage.model.scored_by_margin)
            self.share.setValue(round(1000 * (share or 0)))
            self.snap.setEnabled(self._best_line() is not None and not self.store.withholds_best)

    def _best_line(self) -> Line | None:
        best = self.store.working_stage.best
        return best.line if best and best.line and best.line.exists and self.store.solving.is_current else None

    def _snap(self) -> None:
        if goal := self._best_line():
            self._glide.to(goal)


def _checked(line: Line) -> Line:
    return Line.of(line.w, line.b)
