"""The plot of what changes along a sweep: the margin, the support vectors and the errors."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.marks.axes import Ticks
from margin_gui.figures.marks.primitives import (
    DASHED,
    Box,
    Colour,
    Figure,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Shape,
    Stroke,
    Symbol,
    Symbols,
    Text,
)
from margin_gui.figures.marks.text import NORMAL, SMALL, elided, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.stage import Stage
from margin_gui.figures.sweep import swept_values
from margin_gui.models.result import Fit, Status

_LEFT, _TOP, _RIGHT, _BOTTOM = 50, 28, 14, 38


class Series(NamedTuple):
    name: str
    values: list[float]  # NaN where a frame has no answer
    colour: Colour
    dashes: tuple[float, ...] = ()


class SweepChart(NamedTuple):
    series: list[Series]
    logarithmic: bool = False
    counts: bool = False


def sweep_plot(
    frames: Sequence[Stage], width: float, height: float, current: int | None = None, between: float | None = None
) -> Figure:
    """Margin, support vectors and errors against the swept value.

    `current` is the position of a frame to mark. Without one, `between` marks a value that no frame has.
    """
    swept, values = swept_values(frames)
    charts, xs = _charts(frames), np.log10(values).tolist()
    cursor = xs[current] if current is not None else math.log10(between) if between else None
    marks: list[Mark] = []
    areas, theme = _areas(len(charts), width, height), frames[0].theme
    for chart, area in zip(charts, areas, strict=True):
        is_lowest = area.bottom == areas[-1].bottom
        marks += _chart_marks(chart, xs, area, theme, current, cursor, numbered=is_lowest)
        if is_lowest:
            marks.append(Text((area.centre[0], area.bottom + 28), tr(swept.symbol), theme.ink, NORMAL))
    return Figure(width, height, [PaintLayer(marks)])


def frame_at(frames: Sequence[Stage], width: float, height: float, x: float, pressed_x: float) -> int:
    """The frame under `x`, in the chart of `sweep_plot` where the press began."""
    areas = _areas(len(_charts(frames)), width, height)
    area = min(areas, key=lambda each: abs(each.centre[0] - pressed_x))
    return round(min(max((x - area.left) / area.width, 0), 1) * (len(frames) - 1))


def _areas(count: int, width: float, height: float) -> list[Rect]:
    """One above the other on a shared axis, or side by side in a low strip."""
    if height > max(width / 2.2, 200):
        tall, right = max((height - _BOTTOM) / count, _TOP + 20), max(width - _RIGHT, _LEFT + 20)
        return [Rect(_LEFT, at * tall + _TOP, right, (at + 1) * tall) for at in range(count)]
    room = max(width / count, _LEFT + _RIGHT + 20)
    bottom = max(height - _BOTTOM, _TOP + 20)
    return [Rect(at * room + _LEFT, _TOP, (at + 1) * room - _RIGHT, bottom) for at in range(count)]


def _charts(frames: Sequence[Stage]) -> list[SweepChart]:
    model, theme = frames[0].model, frames[0].theme
    fits = [frame.best for frame in frames]

    def series(name: str, read: Callable[[Fit, Measurement], float | None], colour: Colour) -> Series:
        found = [read(f, f.measured) if f and f.measured and f.status is Status.OPTIMAL else None for f in fits]
        return Series(name, [math.nan if value is None else value for value in found], colour)

    errors = [series(tr("Errors"), lambda _, measured: measured.errors, theme.negative)]
    if frames[0].scene.points.any_held_out:
        tested = series(tr("Test"), lambda _, measured: measured.test_errors, theme.ink)
        errors.append(tested._replace(dashes=DASHED))
    if Layer.SUPPORT not in model.layers:
        margin = series(tr("Margin"), lambda fit, _: fit.margin, theme.measure)
        return [SweepChart([margin]), SweepChart(errors, counts=True)]
    margin = series(tr("Margin 1/‖w‖"), lambda _, measured: 1 / measured.norm if measured.norm else None, theme.measure)
    support = series(
        tr("Support vectors"), lambda fit, _: None if fit.support is None else len(fit.support), theme.accent
    )
    return [SweepChart([margin], logarithmic=True), SweepChart([support], counts=True), SweepChart(errors, counts=True)]


def _chart_marks(
    chart: SweepChart,
    xs: list[float],
    area: Rect,
    theme: Theme,
    current: int | None,
    cursor: float | None,
    numbered: bool,
) -> list[Mark]:
    heights = np.array([series.values for series in chart.series], float)
    heights = np.log10(heights) if chart.logarithmic else heights
    known = heights[np.isfinite(heights)].tolist() or [0.0]
    if chart.logarithmic:
        low, high = math.floor(min(known)), math.floor(max(known)) + 1.0
    else:
        low, high = min(*known, 0), max(*known, 1 if chart.counts else 0)
    room = 0.07 * (high - low or 1)
    viewport = Viewport(area, Bounds(xs[0], xs[-1], low - room, high + room))
    marks = _frame_marks(chart, viewport, theme, numbered)
    if cursor is not None and xs[0] <= cursor <= xs[-1]:
        x = viewport.spot((cursor, 0))[0]
        marks.append(Path([(x, area.top), (x, area.bottom)], Stroke(theme.muted, 1.2)))

    left = area.left - _LEFT / 2
    for series, ys in zip(chart.series, heights, strict=True):
        spots = [viewport.spot(point) for point in zip(xs, ys, strict=True)]
        for is_known, run in groupby(spots, lambda spot: math.isfinite(spot[1])):
            if is_known:
                marks.append(Path(list(run), Stroke(series.colour, 2.2, series.dashes)))
        title = series.name
        if current is not None:
            title = tr("{name}: {value}", name=title, value=short(series.values[current], 3))
            if math.isfinite(ys[current]):
                marks.append(Symbols([spots[current]], Symbol(Shape.CIRCLE, 4.5, Stroke(theme.ground), series.colour)))
        if len(chart.series) > 1:
            marks.append(
                Path([(left, area.top - 13), (left + 20, area.top - 13)], Stroke(series.colour, 2.2, series.dashes))
            )
            left += 25
        title = elided(title, SMALL, max(area.right + _RIGHT - left, 20), bold=True)
        marks.append(Text((left, area.top - 13), title, series.colour, SMALL, anchor=0, bold=True))
        left += text_width(title, SMALL, bold=True) + 14
    return marks


def _frame_marks(chart: SweepChart, viewport: Viewport, theme: Theme, numbered: bool) -> list[Mark]:
    area, bounds = viewport.area, viewport.bounds
    marks: list[Mark] = []
    upright = Ticks.across(bounds.bottom, bounds.top, area.height, 24)
    for value in upright.values:
        if not (chart.logarithmic or chart.counts) or math.isclose(value, round(value), abs_tol=1e-9):
            y = viewport.spot((0, value))[1]
            text = _power(value) if chart.logarithmic else upright.label(value)
            marks.append(Path([(area.left, y), (area.right, y)], Stroke(theme.grid)))
            marks.append(Text((area.left - 5, y), text, theme.muted, SMALL, anchor=1))
    every = math.ceil(44 / viewport.scale[0])
    for power in range(math.ceil(bounds.left), math.floor(bounds.right) + 1):
        if power % every == 0:
            x = viewport.spot((power, 0))[0]
            marks.append(Path([(x, area.top), (x, area.bottom)], Stroke(theme.grid)))
            if numbered:
                marks.append(Text((x, area.bottom + 11), _power(power), theme.muted, SMALL))
    return [*marks, Box(area, stroke=Stroke(theme.rule))]


def _power(exponent: float) -> str:
    return short(10.0**exponent) if abs(exponent) < 3.5 else f"1e{short(round(exponent))}"
