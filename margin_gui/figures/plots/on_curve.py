"""The two plots that put the scene's points on a curve: score to output, and the loss of each point."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.i18n import plural, tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds
from margin_gui.figures.canvas.notices import scores_of
from margin_gui.figures.canvas.pointer import selection_symbol
from margin_gui.figures.canvas.scatter import class_keys, scatter_marks
from margin_gui.figures.marks.legend import ROW_HEIGHT, Key
from margin_gui.figures.marks.primitives import (
    DASHED,
    DOTTED,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Shape,
    Spot,
    Stroke,
    Symbol,
    Symbols,
    Text,
    arrow,
)
from margin_gui.figures.marks.text import NORMAL, SMALL, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, Dots, PlotFigure, below_legend, layers_of, rounded_up
from margin_gui.figures.stage import Stage
from margin_gui.models.fitting import weighted_losses, weights_in_use
from margin_gui.models.losses import hinge_loss, log_loss, perceptron_loss, sigmoid, squared_sigmoid_loss, zero_one_loss

_FEW, MOST_DRAWN = 30, 250
_PLACES = 48  # along the axis, when there are more
_END_ROOM = 1.1  # the axis is this much longer than the points on it reach
_ARROW, _ARROW_OFFSET = 18, 12  # figure units
_LEADING_WIDTH = 2.2

Function = Callable[[Floats], Floats]
Graph = Callable[[Floats], tuple[Floats, Floats]]  # from f or γ̂ to a place in the chart


class Output(NamedTuple):
    title: str  # translatable
    heading: str  # translatable
    symbol: str  # of its value
    function: Function
    lowest: float  # its values run from here to 1


OUTPUTS = {
    "sigmoid": Output(translatable("Sigmoid"), translatable("Sigmoid p = σ(f)"), "p", sigmoid, 0),
    "logit": Output(translatable("Logit"), translatable("Logit f = log(p/(1 − p))"), "p", sigmoid, 0),
    "tanh": Output("tanh", "tanh f = 2σ(2f) − 1", "tanh f", np.tanh, -1),
    "step": Output(
        translatable("Step function"),
        translatable("Step function"),
        "sign f",
        lambda f: np.where(f >= 0, 1.0, -1.0),
        -1,
    ),
}


class Loss(NamedTuple):
    name: str  # translatable
    function: Function
    dashes: tuple[float, ...]  # tell it apart in grey
    side: int = 1  # its name stands above it, or with −1 below it, if there is room


_LOSSES = (
    Loss(translatable("Hinge"), hinge_loss, (7.0, 2.5)),
    Loss(translatable("Log"), log_loss, (6.0, 2.2, 1.2, 2.2), -1),
    Loss("0–1", zero_one_loss, (3.0, 2.2)),
    Loss("(t − p)²", squared_sigmoid_loss, DOTTED, -1),
)
_PERCEPTRON = Loss(translatable("Perceptron"), perceptron_loss, ())


def draw_output(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """The points on the sigmoid, tanh or the step. The logit is the sigmoid with its axes exchanged."""
    measured, output = scores_of(stage), OUTPUTS[settings.curve]
    reach, pad = _axis_end(float(np.abs(measured.f).max()), 5, 8), 0.08 * (1 - output.lowest)
    order = -1 if settings.curve == "logit" else 1

    def graph(f: Floats) -> tuple[Floats, Floats]:
        xs, ys = (f, output.function(f))[::order]
        return xs, ys

    on_curve = PointsOnCurve(stage, measured.points, measured.f, -reach, reach)
    across, upright = ((-reach, reach), (output.lowest - pad, 1 + pad))[::order]
    room = on_curve.room(width, height, readout_rows=1)
    x_title, y_title = ("f", output.symbol)[::order]
    chart = Chart(room, Bounds(*across, *upright), stage.theme, tr(output.heading), x_title, y_title)
    step_keys = []
    if settings.curve == "tanh":  # behind it, the step that it smooths
        stroke = Stroke(stage.theme.muted, 1.4, DOTTED)
        chart.curve(np.array([-reach, 0, 0, reach]), np.array([-1.0, -1, 1, 1]), stroke)
        step_keys = [Key(tr(OUTPUTS["step"].heading), stroke)]
    dots = on_curve.draw(chart, graph)
    for value in on_curve.subjects:
        spot = chart.spots(*graph(value))[0]
        guides = [(chart.area.left, spot[1]), (spot[0], spot[1]), (spot[0], chart.area.bottom)]
        chart.marks.append(Path(guides, Stroke(stage.theme.accent, 1.2, DASHED)))
    readout = on_curve.readout(room, height, lambda f: {"f": f, output.symbol: output.function(f)})
    return PlotFigure(width, height, [*layers_of([chart], [*on_curve.keys(), *step_keys], room), readout], dots=[dots])


def draw_loss(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """The losses against the functional margin. The points sit on the model's own, or else on the hinge."""
    if stage.theme.plain:
        return _plain_losses(stage.theme, width, height)
    measured, theme = scores_of(stage), stage.theme
    own = next((loss for loss in (*_LOSSES, _PERCEPTRON) if loss.function is stage.model.loss), _LOSSES[0])
    strokes = {own: Stroke(theme.ink, _LEADING_WIDTH)}
    colours = (theme.muted,) * 4 if theme.colourless else theme.pins
    strokes |= {loss: Stroke(colours[at], 1.6, loss.dashes) for at, loss in enumerate(_LOSSES) if loss is not own}

    margins = measured.functional_margins
    low, high = -_axis_end(-margins.min(), 2.5, 4), _axis_end(margins.max(), 2.5, 6)
    on_curve, along = PointsOnCurve(stage, measured.points, margins, low, high), _samples(low, high)
    room = on_curve.room(width, height, readout_rows=1 if width >= 560 else 2)
    top = 1 - low
    chart = Chart(room, Bounds(low, high, -0.08 * top, top), theme, "", "γ̂ = y f", tr("Loss"))
    for loss in list(strokes)[1:]:
        chart.curve(along, loss.function(along), strokes[loss])
    for value in on_curve.subjects:
        highest = max(float(loss.function(value)[0]) for loss in strokes)
        chart.curve(value.repeat(2), np.array([highest, -top]), Stroke(theme.accent, 1.2, DASHED))
    dots = on_curve.draw(chart, lambda margin: (margin, own.function(margin)))

    assert stage.focus
    sign = "Σ" if weights_in_use(stage.focus) is None else "Σ sℓ"
    sums = {loss: f"{sign} = {short(float(weighted_losses(stage.focus, loss.function).sum()), 3)}" for loss in strokes}
    _name_curves(chart, strokes, sums)
    readout = on_curve.readout(
        room, height, lambda margin: {"γ̂": margin} | {tr(loss.name): loss.function(margin) for loss in strokes}
    )
    return PlotFigure(width, height, [*layers_of([chart], on_curve.keys(), room), readout], dots=[dots])


def _plain_losses(theme: Theme, width: float, height: float) -> PlotFigure:
    """As a textbook has them: the hinge, the log loss and the 0–1 loss, with no points."""
    room, along = Rect(0, 0, width, height), _samples(-3, 3)
    chart = Chart(room, Bounds(-3, 3, -0.2, 4), theme, "", "γ̂ = y f", tr("Loss"))
    hinge, log, zero_one, _ = _LOSSES
    colours = (theme.ink,) * 2 if theme.colourless else theme.classes
    strokes = {
        zero_one: Stroke(theme.ink, 1.8, zero_one.dashes),
        log: Stroke(colours[0], _LEADING_WIDTH, log.dashes),
        hinge: Stroke(colours[1], _LEADING_WIDTH),
    }
    for loss, stroke in strokes.items():
        chart.curve(along, loss.function(along), stroke)
    for loss, stroke in strokes.items():
        chart.label(tr(loss.name), stroke.colour, _beside_curve(chart, loss))
    return PlotFigure(width, height, chart.layers())


def _name_curves(chart: Chart, strokes: dict[Loss, Stroke], sums: dict[Loss, str]) -> None:
    """Each name stands beside its curve. The sums go in the upper right corner, which no falling curve reaches."""
    area = chart.area
    size = NORMAL if min(area.width, 1.6 * area.height) > 420 else SMALL
    texts = {loss: f"{tr(loss.name)}: {total}" for loss, total in sums.items()}
    step = min(1.5 * size, 0.62 * area.height / len(texts))
    # Room for the longest usual sum, so that the list stands still in a drag.
    widths = [text_width(text, size) for text in (*texts.values(), "(t − p)²: Σ = 0.000")]
    left = area.right - 8 - max(widths) - 34
    chart.taken.append(Rect(left, area.top, area.right, area.top + (len(texts) + 0.3) * step))
    for row, (loss, text) in enumerate(texts.items()):
        stroke, y = strokes[loss], area.top + (row + 0.8) * step
        chart.marks += [Path([(left, y), (left + 28, y)], stroke), Text((left + 34, y), text, chart.theme.ink, size, 0)]
        chart.label(tr(loss.name), stroke.colour, _beside_curve(chart, loss), size)


def _beside_curve(chart: Chart, loss: Loss) -> Iterator[tuple[Spot, Spot]]:
    """Places on both sides of a loss, from the left, where the losses lie furthest apart."""
    margins = np.linspace(0.9 * chart.viewport.bounds.left, 0.6, 24)
    spots, further = (chart.spots(at, loss.function(at)) for at in (margins, margins + 1e-3))
    for side in (loss.side, -loss.side):
        for (x, y), (dx, dy) in zip(spots.tolist(), (further - spots).tolist(), strict=True):
            yield (x, y), (side * dy / math.hypot(dx, dy), -side * dx / math.hypot(dx, dy))


def _axis_end(furthest: float, least: float, most: float) -> float:
    """Far enough for the points, but not so far that the curves' bends are squeezed out of sight."""
    return min(rounded_up(max(least, _END_ROOM * furthest)), most)


def _probe_symbol(theme: Theme) -> Symbol:
    return Symbol(Shape.PLUS, 11, Stroke(theme.accent, 2.4))


class PointsOnCurve:
    """The points at `values` along an axis. Of many, those that would only hide behind another are left out.

    Those beyond the axis sit at its end, with an arrow that points on. The probe has no label, and counts as +1.
    """

    def __init__(self, stage: Stage, points: Points, values: Floats, low: float, high: float) -> None:
        self._stage, self._values, self._along = stage, values, _samples(low, high)
        self._ends = ends = low / _END_ROOM, high / _END_ROOM
        self._places = np.clip(values, *ends)
        self._rows = _thinned(self._places, points.y)
        self._drawn = points.take(self._rows)
        chosen = stage.selection[stage.selection < len(points)] if stage.pointer else stage.selection[:0]
        self._chosen = chosen[_thinned(self._places[chosen], points.y[chosen])]
        self._selected = values[chosen if len(stage.selection) == 1 else chosen[:0]]
        probed = stage.focus.decision([stage.view.probe]) if stage.focus and stage.view.probe else values[:0]
        self._probed = probed[np.isfinite(probed)]
        marked = np.append(values, self._probed)
        beyond = np.count_nonzero(marked < ends[0]), np.count_nonzero(marked > ends[1])
        self._far_count = int(sum(beyond))
        self._passed_ends = [end for end, count in zip(ends, beyond, strict=True) if count]

    @property
    def subjects(self) -> list[Floats]:
        """The values of the one selected point and of the probe, where they are on the axis."""
        low, high = self._ends
        return [value for value in (self._selected, self._probed) if len(value) and low <= value[0] <= high]

    def room(self, width: float, height: float, readout_rows: int) -> Rect:
        """For the chart. The screen keeps the readout's room free, so that a click does not move the points."""
        names = self._stage.scene.names
        has_many_keys = width < 370 or names.positive or names.negative or self._drawn.any_held_out or len(self._probed)
        rows = (bool(self._stage.pointer) or len(self._probed)) * readout_rows
        return below_legend(width, height - rows * ROW_HEIGHT, 2 if has_many_keys and width < 760 else 1)

    def draw(self, chart: Chart, graph: Graph) -> Dots:
        """Draws the curve with the points on it."""
        theme, count = chart.theme, len(self._values)
        radius = 6 if count <= _FEW else 4.5 if count <= MOST_DRAWN else 3
        chart.curve(*graph(self._along), Stroke(theme.ink, _LEADING_WIDTH))
        for end in self._passed_ends:
            at, further = chart.spots(*graph(np.array([end, 1.01 * end])))
            tip = at + (further - at) * _ARROW / np.hypot(*(further - at))
            # Beside the points, and within the frame, where it covers no tick's label.
            inside = chart.area.grown(-2)
            across = np.abs(tip - at)[::-1] / _ARROW * np.sign(inside.centre - at)
            shift = np.clip(tip + _ARROW_OFFSET * across, inside[:2], inside[2:]) - tip
            at, tip = at + shift, tip + shift
            chart.in_front += arrow((at[0], at[1]), (tip[0], tip[1]), Stroke(theme.ink, 1.6))
        if len(self._probed):
            chart.in_front.append(Symbols(chart.spots(*graph(self._probed.clip(*self._ends))), _probe_symbol(theme)))
        spots = chart.spots(*graph(self._places[self._rows]))
        chart.in_front += scatter_marks(spots, self._drawn, chart.area, theme, radius=radius)
        chosen = chart.spots(*graph(self._places[self._chosen]))
        chart.in_front.append(Symbols(chosen, selection_symbol(theme.accent, radius * 0.7)))
        return Dots(np.vstack([chosen, spots]), np.concatenate([self._chosen, self._rows]))

    def keys(self) -> list[Key]:
        stage = self._stage
        keys = class_keys(self._drawn, stage.scene.names, stage.theme)
        if len(self._probed):
            keys.append(Key(tr("probe"), _probe_symbol(stage.theme)))
        if n := self._far_count:
            text = plural("{n} point is off the axis, at the arrow", "{n} points are off the axis, at the arrows", n)
            keys.append(Key(text, Symbol(Shape.CIRCLE, 0)))
        return keys

    def readout(self, room: Rect, bottom: float, numbers: Callable[[Floats], dict[str, Floats]]) -> PaintLayer:
        """Below the chart's `room`: the named `numbers` of the one selected point, or else of the probe."""
        theme, strip = self._stage.theme, Rect(10, room.bottom, room.right - 4, bottom - 2)
        if len(self._selected):
            value, symbol = self._selected, selection_symbol(theme.accent, 3)
        elif len(self._probed):
            value, symbol = self._probed, _probe_symbol(theme)
        else:
            hint = Text(strip.centre, tr("Click a point to see its numbers."), theme.muted, SMALL)
            return PaintLayer([hint] if self._stage.pointer else [])
        parts = [f"{name} = {short(float(number[0]), 3)}" for name, number in numbers(value).items()]
        each = len(parts) if strip.height < 1.5 * ROW_HEIGHT else 3
        marks: list[Mark] = [Symbols([(strip.left + 8, strip.top + 10)], symbol._replace(radius=7))]
        for row, start in enumerate(range(0, len(parts), each)):
            spot = strip.left + 22, strip.top + 10 + row * ROW_HEIGHT
            marks.append(Text(spot, ",  ".join(parts[start : start + each]), theme.ink, 14, 0))
        return PaintLayer(marks)


def _thinned(values: Floats, labels: Floats) -> Rows:
    if len(values) <= MOST_DRAWN:
        return np.arange(len(values))
    low, span = values.min(), np.ptp(values) or 1.0
    places = 2 * ((values - low) * (_PLACES / span)).astype(np.intp) + (labels > 0)
    rows = np.full(2 * _PLACES + 2, -1)
    rows[places] = np.arange(len(values))
    negative, positive = rows.reshape(-1, 2).T
    shared = np.flatnonzero((negative >= 0) & (positive >= 0))
    rows[2 * shared + shared % 2] = -1  # the classes take turns, or one would hide the other
    return rows[rows >= 0]


def _samples(low: float, high: float) -> Floats:
    """Dense where the curves bend, and on both sides of the jump at 0."""
    along = np.concatenate([np.linspace(-6, 6, 97), [low, high, -1e-12, 1e-12, -7, 7]])
    return np.unique(along[(along >= low) & (along <= high)])
