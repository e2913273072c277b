"""Puts the scene's points on a curve."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.i18n import plural
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.figures.canvas.pointer import selection_symbol
from margin_gui.figures.canvas.scatter import class_keys, point_radius, scatter_marks
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Rect, Stroke, Symbols, arrow
from margin_gui.figures.plots.chart import Chart, Dots, cells, is_low, rounded_up
from margin_gui.figures.stage import Stage

MOST_DRAWN = 250
_PLACES = 48  # along the axis, when there are more
_END_ROOM = 1.1  # the axis is this much longer than the points on it reach
_ARROW, _ARROW_OFFSET = 18, 12  # figure units


def axis_end(furthest: float, least: float, most: float) -> float:
    """Far enough for the points, but not so far that the curves' bends are squeezed out of sight."""
    return min(rounded_up(max(least, _END_ROOM * furthest)), most)


def four_cells(width: float, height: float) -> list[Rect]:
    return cells(width, height, 4) if is_low(width, height) else cells(width, height, 2, 2)


class Beads:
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

    def string(self, chart: Chart, place: Callable[[Floats], tuple[Floats, Floats]], along: Floats) -> Dots:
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
        if self._far_count:
            text = plural(
                "{n} point is off the axis, at the arrow", "{n} points are off the axis, at the arrows", self._far_count
            )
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


def samples(low: float, high: float) -> Floats:
    """Dense where the curves bend, and on both sides of the jump at 0."""
    along = np.concatenate([np.linspace(-6, 6, 49), [low, high, -1e-12, 1e-12, -10, -8, 8, 10]])
    return np.unique(along[(along >= low) & (along <= high)])
