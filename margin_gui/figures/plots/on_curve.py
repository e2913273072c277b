"""The two plots that put the scene's points on curves: score to output, and the loss of each point."""

from collections.abc import Callable
from functools import partial

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.i18n import plural, tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds
from margin_gui.figures.canvas.notices import scores_of
from margin_gui.figures.canvas.pointer import selection_symbol
from margin_gui.figures.canvas.scatter import class_keys, point_radius, scatter_marks
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Rect, Stroke, Symbols, arrow
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, Dots, PlotFigure, cells, is_low, layers_of, rounded_up
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import hinge_loss, log_loss, sigmoid, squared_sigmoid_loss, zero_one_loss

MOST_DRAWN = 250
_PLACES = 48  # along the axis, when there are more
_END_ROOM = 1.1  # the axis is this much longer than the points on it reach
_ARROW, _ARROW_OFFSET = 18, 12  # figure units
_LOSSES = (
    (translatable("Hinge"), hinge_loss),
    (translatable("Log"), log_loss),
    ("0–1", zero_one_loss),
    ("(t − p)²", squared_sigmoid_loss),
)


def draw_output(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """Score to output: the points on the sigmoid, on tanh and on the step, and the logit that undoes the sigmoid."""
    measured = scores_of(stage)
    reach = _axis_end(float(np.abs(measured.f).max()), 5, 8)
    unit, signed = Bounds(-reach, reach, -0.1, 1.1), Bounds(-reach, reach, -1.2, 1.2)
    panes = (
        (tr("Sigmoid p = σ(f)"), "f", unit, lambda f: (f, sigmoid(f))),
        (tr("Logit f = σ⁻¹(p)"), "p", Bounds(-0.1, 1.1, -reach, reach), lambda f: (sigmoid(f), f)),
        ("tanh f", "f", signed, lambda f: (f, np.tanh(f))),
        (tr("Step function"), "f", signed, lambda f: (f, np.where(f >= 0, 1.0, -1.0))),
    )
    on_curve, charts, dots = PointsOnCurve(stage, measured.points, measured.f, -reach, reach), [], []
    for cell, (heading, x_title, bounds, place) in zip(_four_cells(width, height), panes, strict=True):
        charts.append(Chart(cell, bounds, stage.theme, heading, x_title))
        dots.append(on_curve.draw(charts[-1], place, _samples(-reach, reach)))
    keys = on_curve.keys(lambda f: {"f": f, "p": sigmoid(f), "tanh f": np.tanh(f)})
    return PlotFigure(width, height, layers_of(charts, keys, width), dots=dots)


def draw_loss(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """Loss against the functional margin: the points on four curves."""
    measured, theme = scores_of(stage), stage.theme
    margins, counted = measured.functional_margins, measured.training_margins
    low, high = -_axis_end(-margins.min(), 2, 4), _axis_end(margins.max(), 2.5, 6)
    along, faint = _samples(low, high), Stroke(faded(theme.muted, 0.35), 1)
    on_curve, charts, dots = PointsOnCurve(stage, measured.points, margins, low, high), [], []
    for cell, (name, loss) in zip(_four_cells(width, height), _LOSSES, strict=True):
        top = max(2.2, rounded_up(1 + float(loss(margins.min(keepdims=True).clip(low))[0])))
        bounds = Bounds(low, high, -0.08 * top, 1.04 * top)
        chart = Chart(cell, bounds, theme, f"{tr(name)}: Σ = {short(float(loss(counted).sum()), 3)}", "γ̂ = y f")
        for _, other in _LOSSES:
            if other is not loss:
                chart.curve(along, other(along), faint)
        dots.append(on_curve.draw(chart, partial(_graph, loss), along))
        charts.append(chart)
    keys = on_curve.keys(lambda margin: {"γ̂": margin} | {tr(name): loss(margin) for name, loss in _LOSSES})
    return PlotFigure(width, height, layers_of(charts, keys, width), dots=dots)


def _graph(loss: Callable[[Floats], Floats], margins: Floats) -> tuple[Floats, Floats]:
    return margins, loss(margins)


def _axis_end(furthest: float, least: float, most: float) -> float:
    """Far enough for the points, but not so far that the curves' bends are squeezed out of sight."""
    return min(rounded_up(max(least, _END_ROOM * furthest)), most)


def _four_cells(width: float, height: float) -> list[Rect]:
    return cells(width, height, 4) if is_low(width, height) else cells(width, height, 2, 2)


class PointsOnCurve:
    """The points at `values` along an axis. Of many, those that would only hide behind another are left out.

    Those beyond the axis sit at its end, with an arrow that points on.
    """

    def __init__(self, stage: Stage, points: Points, values: Floats, low: float, high: float) -> None:
        self._stage, self._values = stage, values
        ends = low / _END_ROOM, high / _END_ROOM
        self._places = np.clip(values, *ends)
        beyond = np.count_nonzero(values < ends[0]), np.count_nonzero(values > ends[1])
        self._far_count = int(sum(beyond))
        self._passed_ends = [end for end, count in zip(ends, beyond, strict=True) if count]
        self._rows = _thinned(self._places, points.y)
        self._drawn = points.take(self._rows)
        chosen = stage.selection[stage.selection < len(points)] if stage.pointer else stage.selection[:0]
        self._chosen = chosen[_thinned(self._places[chosen], points.y[chosen])]
        self._radius = min(point_radius(len(points)), 5) if len(points) <= MOST_DRAWN else 3

    def draw(self, chart: Chart, place: Callable[[Floats], tuple[Floats, Floats]], along: Floats) -> Dots:
        """Draws the curve that `place` makes of `along`, with the points on it."""
        theme = chart.theme
        chart.curve(*place(along), Stroke(theme.ink, 1.8))
        for end in self._passed_ends:
            at, further = chart.spots(*place(np.array([end, 1.01 * end])))
            tip = at + (further - at) * _ARROW / np.hypot(*(further - at))
            # Beside the points, and within the frame, where it covers no tick's label.
            inside = chart.area.grown(-2)
            across = np.abs(tip - at)[::-1] / _ARROW * np.sign(inside.centre - at)
            shift = np.clip(tip + _ARROW_OFFSET * across, inside[:2], inside[2:]) - tip
            at, tip = at + shift, tip + shift
            chart.in_front += arrow((at[0], at[1]), (tip[0], tip[1]), Stroke(theme.ink, 1.6))
        spots = chart.spots(*place(self._places[self._rows]))
        chart.in_front += scatter_marks(spots, self._drawn, chart.area, theme, radius=self._radius)
        chosen = chart.spots(*place(self._places[self._chosen]))
        chart.in_front.append(Symbols(chosen, selection_symbol(theme.accent, self._radius * 0.7)))
        return Dots(np.vstack([chosen, spots]), np.concatenate([self._chosen, self._rows]))

    def keys(self, numbers: Callable[[Floats], dict[str, Floats]]) -> list[Key]:
        """The classes, and the named `numbers` of the one selected point."""
        stage = self._stage
        keys = class_keys(self._drawn, stage.scene.names, stage.theme)
        if len(self._chosen) == len(stage.selection) == 1:
            named = numbers(self._values[self._chosen]).items()
            text = ",  ".join(f"{name} = {short(float(value[0]), 3)}" for name, value in named)
            keys.append(Key(text, selection_symbol(stage.theme.accent, 3)))
        if n := self._far_count:
            text = plural("{n} point is off the axis, at the arrow", "{n} points are off the axis, at the arrows", n)
            keys.append(Key(text, Stroke(stage.theme.ink, 1.6)))
        return keys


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
    along = np.concatenate([np.linspace(-6, 6, 49), [low, high, -1e-12, 1e-12, -10, -8, 8, 10]])
    return np.unique(along[(along >= low) & (along <= high)])
