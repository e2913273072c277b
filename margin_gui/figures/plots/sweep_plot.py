"""What changes along a sweep: the error rates, the margin and the support vectors. A search shares its curves."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import percent, short
from margin_gui.core.scene import Bounds
from margin_gui.figures.canvas.notices import NothingToPlot, require_revealed
from margin_gui.figures.canvas.pointer import dot
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, Box, PaintLayer, Path, Rect, Spot, Stroke, Text
from margin_gui.figures.marks.text import LARGE
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Change, Chart, Handle, PlotFigure, Scale, below_legend, layers_of
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import SWEEP, Study, Sweep, Topic, present_values

_AXIS_ROOM = 40  # for the numbers and the title under the lowest chart
_LEAST_HEIGHT, _LEAST_WIDTH = 75, 200  # of each chart
_NOWHERE = (-1e4, -1e4)


class Series(NamedTuple):
    name: str
    values: Floats  # NaN where there is no answer
    stroke: Stroke


def shown_study(plot: str, stage: Stage, settings: PanelSettings) -> tuple[Study, bool]:
    """The study that has something to draw, and whether it is still the scene's."""
    require_revealed(stage)
    topic, study = Topic.of(plot, stage.scene, settings), stage.study
    if not topic.parameters:
        raise NothingToPlot(tr("{model} has no C or γ to vary.", model=tr(stage.model.title)), "soft")
    if study and study.topic == topic and study.trouble:
        raise NothingToPlot(study.trouble)
    if study and study.found and (study.topic.plot, study.topic.parameters) == (plot, topic.parameters):
        return study, study.topic == topic
    raise NothingToPlot(tr("Sweeping…") if plot == SWEEP else tr("Cross-validating…"))


def as_stale(figure: PlotFigure, theme: Theme) -> PlotFigure:
    whole = Rect(0, 0, figure.width, figure.height)
    words = Text(whole.centre, tr("Out of date"), theme.ink, LARGE, bold=True, backing=theme.ground)
    return replace(figure, layers=[*figure.layers, PaintLayer([Box(whole, faded(theme.ground, 0.7)), words])])


def option_handle(chart: Chart, grid: dict[str, Sequence[float]], present: Sequence[float]) -> Handle:
    """A press takes the nearest values of one or two parameters, which lie along the chart's axes."""

    def nearest(powers: Sequence[float], steps: Sequence[int] = (0, 0)) -> Change:
        options = {}
        for (name, values), power, step in zip(grid.items(), powers, steps, strict=False):
            at = int(np.abs(np.log10(values) - min(power, math.log10(values[-1]))).argmin())
            options[name] = values[min(max(at + step, 0), len(values) - 1)]
        return Change(options=options)

    def drag(spot: Spot) -> Change:
        return nearest(chart.viewport.point(spot))

    def step(right: int, up: int) -> Change:
        return nearest(np.log10(present).tolist(), (right, up) if len(grid) > 1 else (right + up,))

    return Handle(_NOWHERE, drag, chart.area, step)


def parameter_chart(
    cell: Rect,
    values: Sequence[float],
    series: Sequence[Series],
    present: float,
    theme: Theme,
    titles: tuple[str, str | None],
    scale: Scale = Scale.PERCENT,
) -> Chart:
    """Curves over a parameter, with a rule at its present value. `titles` are the heading and the parameter's."""
    xs, heights = np.log10(values), np.array([each.values for each in series])
    heights = np.log10(heights) if scale is Scale.POWERS else heights
    known = heights[np.isfinite(heights)].tolist() or [0.0]
    if scale is Scale.POWERS:
        low, high = math.floor(min(known)), math.floor(max(known)) + 1.0
    else:
        low, high = min(*known, 0), max(*known, {Scale.WHOLE: 2, Scale.PERCENT: 0.05}.get(scale, 0))
    room = 0.07 * (high - low or 1)
    chart = Chart(cell, Bounds(xs[0], xs[-1], low - room, high + room), theme, *titles, scales=(Scale.POWERS, scale))
    if values[0] <= present <= values[-1]:
        chart.curve(np.log10([present, present]), np.array([low - room, high + room]), Stroke(theme.muted, 1.4))
    for each, ys in zip(series, heights, strict=True):
        known_at = np.flatnonzero(np.isfinite(ys))
        for run in np.split(known_at, np.flatnonzero(np.diff(known_at) > 1) + 1) if len(known_at) else ():
            chart.marks.append(Path(chart.spots(xs[run], ys[run]), each.stroke))
        if present in values and math.isfinite(y := ys[values.index(present)]):
            chart.mark((math.log10(present), y), dot(each.stroke.colour, theme, 5))
    return chart


def with_value(series: Series, values: Sequence[float], present: float, is_share: bool = True) -> str:
    """Its name, and its value where the parameter is at one of the swept values."""
    if present not in values or math.isnan(value := float(series.values[values.index(present)])):
        return series.name
    return tr("{name}: {value}", name=series.name, value=percent(value) if is_share else short(value, 3))


def training_series(values: Floats, theme: Theme) -> Series:
    return Series(tr("Training error"), values, Stroke(theme.ink, 2.2))


def unseen_stroke(theme: Theme) -> Stroke:
    """For points that the model did not see."""
    return Stroke(theme.negative, 2.6, DASHED)


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    stage = stage.whole or stage
    study, is_current = shown_study(SWEEP, stage, settings)
    assert isinstance(study.found, Sweep)
    figure = sweep_plot(study.found, stage, width, height)
    return figure if is_current else as_stale(figure, stage.theme)


def sweep_plot(sweep: Sweep, stage: Stage, width: float, height: float) -> PlotFigure:
    theme, values, symbol = stage.theme, sweep.values, tr(sweep.parameter.symbol)
    (present,) = present_values(stage.scene, [sweep.parameter.name])
    errors = [training_series(sweep.column("error"), theme)]
    if np.isfinite(tested := sweep.column("test_error")).any():
        errors.append(Series(tr("Test error"), tested, unseen_stroke(theme)))
    others = [
        (Series(tr("Margin"), sweep.column("margin"), Stroke(theme.measure, 2.2)), Scale.LINEAR),
        (Series(tr("Width 2/‖w‖"), sweep.column("width"), Stroke(theme.measure, 2.2)), Scale.POWERS),
        (Series(tr("Support vectors"), sweep.column("support"), Stroke(theme.accent, 2.2)), Scale.WHOLE),
    ]
    parts = [("", errors, Scale.PERCENT)]
    parts += [
        (with_value(each, values, present, is_share=False), [each], scale)
        for each, scale in others
        if np.isfinite(each.values).any()
    ]

    room = below_legend(width, height, 1)
    cells = _cells(room, len(parts))
    charts = [
        parameter_chart(
            cell, values, series, present, theme, (heading, symbol if cell.bottom == room.bottom else None), scale
        )
        for cell, (heading, series, scale) in zip(cells, parts, strict=False)
    ]
    keys = [Key(with_value(each, values, present), each.stroke) for each in errors]
    handles = [option_handle(chart, {sweep.parameter.name: values}, [present]) for chart in charts]
    return PlotFigure(width, height, layers_of(charts, keys, room), handles)


def _cells(room: Rect, count: int) -> list[Rect]:
    """One above the other on a shared axis, with the first the tallest. In a low strip, as many as fit side by side."""
    tall = (room.height - _AXIS_ROOM) / (count + 0.4)
    if tall >= _LEAST_HEIGHT and room.width < 2.2 * room.height:
        edges = [room.top, *(room.top + (at + 0.4) * tall for at in range(1, count)), room.bottom]
        return [room._replace(top=edges[at], bottom=edges[at + 1]) for at in range(count)]
    count = max(1, min(count, int(room.width / _LEAST_WIDTH)))
    wide = room.width / count
    return [room._replace(left=at * wide, right=(at + 1) * wide) for at in range(count)]
