"""Your α: a slider for each point, and a meter on which the dual climbs towards the primal."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import exact, fixed, parse_number, short
from margin_gui.core.scene import MAX_ALPHA, Layer, Scene
from margin_gui.figures.marks.theme import CLASS_GLYPHS, LIGHT, Theme
from margin_gui.figures.stage import Stage
from margin_gui.models.multipliers import alpha_bounds, fit_of_alpha, obstacle, set_alpha, your_alpha
from margin_gui.models.result import Status
from margin_gui.models.svm import duality
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import (
    Bubble,
    button,
    column,
    label,
    named,
    restyle,
    row,
    scroll_area,
    steady_label,
)
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow

_STOPS, _KEY_STEPS = 100, 20
_MOST_ROWS_IN_SIGHT = 8


class GapBar(QWidget):
    """The optimum is its middle. The dual fills it from the left and the primal from the right."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(18)
        self.shares, self._theme = (0.0, 0.0), LIGHT

    def show_shares(self, dual: float, primal: float, theme: Theme) -> None:
        self.shares, self._theme = (min(max(dual, 0), 1), min(max(primal, 0), 1)), theme
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, unit = self._theme, self.width(), self.height() / 9
        left, right = (share * width / 2 for share in self.shares)
        with QPainter(self) as painter:
            for start, length, colour in (
                (0, width, theme.rule),
                (0, left, theme.measure),
                (width - right, right, theme.muted),
            ):
                painter.fillRect(QRectF(start, 2 * unit, length, 5 * unit), QColor(colour))
            painter.fillRect(QRectF((width - unit) / 2, 0, unit, 9 * unit), QColor(theme.ink))


class AlphaSliders(Panel):
    """A lesson's task shows these too."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rows: list[SliderRow] = []
        self._listed: tuple[object, ...] = ()
        self._start: Scene | None = None  # of a drag, so that sliding to 0 and back restores the other class
        self._top = 1.0  # the α at a slider's right end
        self._list = column(spacing=1)
        self._area = scroll_area(column(self._list, None, spacing=0))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bar = named(GapBar(), tr("The duality gap"))
        self.dual, self.optimum, self.primal = (steady_label("figure") for _ in range(3))
        titles = [label(title, "muted") for title in (tr("Your dual"), tr("Solver’s optimum"), tr("Its line’s primal"))]
        sides = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
        for title, value, side in zip(titles, (self.dual, self.optimum, self.primal), sides, strict=True):
            title.setSizePolicy(value.sizePolicy())
            title.setAlignment(side)
            value.setAlignment(side)
        meter = column(row(*titles), row(self.dual, self.optimum, self.primal), self.bar, spacing=0)
        self.setLayout(column(self._area, meter, spacing=4))
        self.trouble = Bubble(self)
        store.interrupted.connect(self._let_go)

    def refresh(self, stage: Stage) -> None:
        scene = stage.scene
        self.setEnabled(not obstacle(scene))
        if not self.isEnabled():
            return
        alpha, bounds = your_alpha(scene), alpha_bounds(scene.points, scene.choice)
        best = stage.best if stage.best and stage.best.status is Status.OPTIMAL else None
        if not self._start and stage.best:
            self._top = _round_above(2 * best.alpha.max() if best and best.alpha is not None else 1)
        top = self._top = min(max(self._top, _round_above(alpha.max()) if alpha.any() else 0), bounds.max() or 1)
        while len(self.rows) < len(alpha):
            self._add_row(len(self.rows))
        kinds = scene.points.class_numbers.tolist()
        if self._listed != (listed := (kinds, bounds.tolist(), stage.theme)):
            self._listed = listed
            for number, control in enumerate(self.rows):
                control.setVisible(number < len(alpha))
            for number, (control, kind) in enumerate(zip(self.rows, kinds, strict=False)):
                control.title.show_text(f"{CLASS_GLYPHS[kind]} #{number + 1}")
                restyle(control.title, f"color: {stage.theme.classes[kind]}")
                control.setEnabled(bool(bounds[number]))
        for control, value in zip(self.rows, alpha.tolist(), strict=False):
            control.slider.show_share(value / top)
            control.entry.show_whole(exact(value))
        pitch = self.rows[0].sizeHint().height() + self._list.spacing()
        self._area.setFixedHeight(pitch * min(len(alpha), _MOST_ROWS_IN_SIGHT))

        values = duality(stage.of_alpha or fit_of_alpha(scene))
        assert values
        is_unbounded = stage.best is not None and stage.best.status is Status.NOT_SEPARABLE
        optimum = best.objective if best else math.inf if is_unbounded else None
        for text, value in ((self.dual, values.dual), (self.optimum, optimum), (self.primal, values.primal)):
            text.setText(fixed(value))
        if values.primal == math.inf:  # the hard margin allows no such line
            self.primal.setText("∞ (γ̂ < 1)")
        restyle(self.dual, f"color: {stage.theme.measure}")
        shares = (values.dual / optimum, optimum / values.primal) if optimum and best and values.primal else (0, 0)
        self.bar.show_shares(shares[0], shares[1], stage.theme)

    def magnify(self, zoom: float) -> None:
        self.schedule_refresh()  # the list is as high as its rows

    def _add_row(self, number: int) -> None:
        control = SliderRow(tr("α of point {number}", number=number + 1), key_steps=_KEY_STEPS)
        control.slider.moved.connect(lambda share: self._slide(number, share))
        control.slider.settled.connect(self.store.commit)
        control.entry.entered.connect(lambda text: self._type(number, text))
        self._list.addWidget(control)
        self.rows.append(control)

    def _slide(self, number: int, share: float) -> None:
        self._start = self._start or self.store.scene
        if not obstacle(self._start) and number < len(self._start.points):
            value = min(self._top * round(share * _STOPS) / _STOPS, MAX_ALPHA)
            self.store.preview(set_alpha(self._start, number, value))
            show_alpha(self.store)

    def _let_go(self) -> None:
        self._start = None

    def _type(self, number: int, text: str) -> None:
        entry, scene = self.rows[number].entry, self.store.scene
        if obstacle(scene) or number >= len(scene.points):
            return
        try:
            scene = set_alpha(scene, number, value := parse_number(text))
        except InputError as error:
            entry.refuse()
            self.trouble.say(str(error), entry)
            return
        self.store.apply(scene)
        show_alpha(self.store)
        self.trouble.hide()
        if not math.isclose(reached := your_alpha(scene)[number], value):
            self.trouble.say(tr("It stops at {value}, so that no α passes its bound.", value=short(reached)), entry)


class YourAlphaPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rule = label("", "muted", wrap=True)
        self.sliders = AlphaSliders(store)
        self.zero = button(tr("All to 0"), lambda: self._put(np.zeros(len(store.scene.points))))
        self.snap = button(tr("Copy the solver’s α"), lambda: self._put(self._solvers_alpha()))
        self.remove = button(tr("Remove"), lambda: store.apply(replace(store.scene, alpha=None)), role="quiet")
        buttons = row(self.zero, self.snap, None, self.remove)
        self.setLayout(column(self.rule, self.sliders, buttons, margins=(12, 2, 12, 8)))

    def refresh(self, stage: Stage) -> None:
        reason = obstacle(stage.scene)
        rule = tr("Move one α. The other class’s are all scaled by one factor, up to their bounds, to keep Σ αy = 0.")
        self.rule.setText(reason or rule)
        for part in (self.sliders, self.zero, self.snap):
            part.setVisible(not reason)
        self.snap.setEnabled(self._solvers_alpha() is not None and not self.store.withholds_best)
        self.remove.setVisible(stage.scene.alpha is not None)

    def _solvers_alpha(self) -> Floats | None:
        best = self.store.stage.best
        if best and best.alpha is not None and self.store.solving.is_current and best.alpha.max() <= MAX_ALPHA:
            return best.alpha
        return None

    def _put(self, alpha: Floats | None) -> None:
        if alpha is not None and not obstacle(self.store.scene):
            self.store.apply(replace(self.store.scene, alpha=tuple(alpha.tolist())))
            show_alpha(self.store)


def show_alpha(store: Store) -> None:
    if Layer.ALPHA in (hidden := store.stage.view.hidden):
        store.set_view(hidden=hidden - {Layer.ALPHA})


def _round_above(value: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that reaches `value`."""
    value = min(max(value, 1 / MAX_ALPHA), MAX_ALPHA)
    power = 10.0 ** math.floor(math.log10(value))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= value * (1 - 1e-9))
