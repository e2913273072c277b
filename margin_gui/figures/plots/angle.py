"""Margin and Gap against the angle of w. The maximum-margin line is the peak."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.gaps import Gaps
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import fixed
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.canvas.notices import NothingToPlot, require_revealed
from margin_gui.figures.canvas.pointer import dot, marker, reference_marker
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, DOTTED, Colour, Mark, Path, Region, Spot, Stroke
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import (
    Change,
    Chart,
    Handle,
    PlotFigure,
    axis_span,
    below_legend,
    is_wide,
    layers_of,
    side_by_side,
    stacked,
    swatch,
)
from margin_gui.figures.stage import Stage

_OFFSETS = np.geomspace(1e-6, 90, 160)  # degrees from the peak, among which the close-up finds its edges
_LEAST_FOR_TWO = 360  # the height that has room for the close-up below the whole circle
_SNAP = 2  # figure units from the peak


@dataclass(frozen=True, eq=False)
class _Stretch:
    """The Gap over a range of angles, and the frame that shows it."""

    degrees: Floats
    gaps: Floats
    bounds: Bounds


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    require_revealed(stage)
    if not stage.model.straight:
        raise NothingToPlot(tr("A curved boundary has no angle."), "soft")
    if not stage.scene.points.has_both_classes:
        raise NothingToPlot(tr("L1 and L2 need a point of each class."))
    theme, line, focus = stage.theme, stage.line, stage.focus
    gaps, peak, widest, stretches = _survey(stage.scene.points)
    headings = [tr("Every direction"), tr("Peak: Gap {gap} at {angle}°", gap=fixed(widest), angle=fixed(peak, 1))]
    keys = [Key(tr("Gap"), _strokes(theme)[0]), Key(tr("margin when centred"), _strokes(theme)[1])]
    if widest > 0:
        keys.append(Key(tr("separates"), swatch(_shade(theme))))
    marked = [(peak, widest, dot(theme.measure, theme))]
    best = stage.best
    if stage.yours and best and best.line and best.margin is not None and stage.shows(Layer.OPTIMUM):
        keys.append(Key(*reference_marker(theme)))
        marked.append((math.degrees(best.line.angle), best.margin, reference_marker(theme).symbol))
    colour, is_measured = theme.yours if stage.yours else theme.ink, False
    if line and focus and focus.margin is not None and focus.gap is not None:
        angle, (name, symbol), is_measured = math.degrees(line.angle), marker(stage), True
        marked += [(angle, focus.gap, dot(colour, theme)), (angle, focus.margin, symbol)]
        numbers = {"angle": fixed(angle, 1), "margin": fixed(focus.margin), "gap": fixed(focus.gap)}
        keys.append(Key(tr("{name}: {angle}°, margin {margin}, Gap {gap}", name=name, **numbers), symbol))

    def turn(chart: Chart, to: Spot) -> Change:
        viewport = chart.viewport
        decimals = max(1, math.ceil(math.log10(viewport.scale[0])))
        is_at_peak = abs(to[0] - viewport.spot((peak, 0))[0]) <= _SNAP
        angle = peak if is_at_peak else round(viewport.point(chart.area.nearest(to))[0], decimals)
        return Change(gaps.centred(math.radians(angle), line.norm if line else 1.0))

    charts: list[Chart] = []
    handles = []
    room = below_legend(width, height, 1 if width >= 1000 else 2 if width >= 500 else 3)
    if is_wide(room):
        cells = list(side_by_side(room, 0.4))
    elif room.height >= _LEAST_FOR_TWO:
        cells = list(stacked(room, max(0.34, 150 / room.height)))
    else:
        cells, headings = [room], headings[1:]
    for cell, heading, stretch in zip(cells, headings, stretches, strict=False):
        bounds = stretch.bounds
        chart = Chart(cell, bounds, theme, heading, tr("Angle of w, in degrees"))
        chart.backdrop = _curves(chart.viewport, stretch, theme)
        for angle, value, symbol in marked:
            # The close-up can reach past ±180°. What lies outside it is left to the first chart.
            place = angle + 360 * round(((bounds.left + bounds.right) / 2 - angle) / 360), value
            if not charts or chart.area.contains(chart.viewport.spot(place)):
                chart.mark(place, symbol)
        if is_measured:
            chart.curve(np.full(2, place[0]), np.array([bounds.bottom, bounds.top]), Stroke(colour, 1.2, DOTTED))
        handles.append(Handle(chart.area.nearest(chart.viewport.spot(place)), partial(turn, chart), chart.area))
        charts.append(chart)
    return PlotFigure(width, height, layers_of(charts, keys, room), handles)


@lru_cache(maxsize=1)
def _survey(points: Points) -> tuple[Gaps, float, float, list[_Stretch]]:
    """The peak's angle and Gap, the whole circle, and a close-up: of the angles that separate, if any do."""
    gaps = Gaps(points)
    peak = math.degrees(gaps.widest())

    def stretch(left: float, right: float, count: int, floor: float | None = None) -> _Stretch:
        degrees = np.sort(np.append(np.linspace(left, right, count), peak))
        values = gaps.at(np.radians(degrees))
        top = float(values.max())
        low, high = (min(float(values.min()), 0), max(top, 0)) if floor is None else (floor, max(top, top / 2))
        span = axis_span(low, high)
        return _Stretch(degrees, values, Bounds(left, right, low - 0.06 * span, high + 0.1 * span))

    whole = stretch(-180, 180, 361)
    widest = float(whole.gaps.max())
    floor = widest - max(abs(widest), 1e-6 * float(np.ptp(whole.gaps)))
    left, right = (
        float(_OFFSETS[np.append(gaps.at(np.radians(peak + side * _OFFSETS[:-1])) < floor, True).argmax()])
        for side in (-1, 1)
    )
    pad = 0.04 * (left + right)
    return gaps, peak, widest, [whole, stretch(peak - left - pad, peak + right + pad, 121, floor)]


def _strokes(theme: Theme) -> tuple[Stroke, Stroke]:
    return Stroke(theme.measure, 2.4), Stroke(theme.ink, 1.6, DASHED)


def _shade(theme: Theme) -> Colour:
    return faded(theme.measure, 0.14)


@lru_cache(maxsize=4)
def _curves(viewport: Viewport, stretch: _Stretch, theme: Theme) -> list[Mark]:
    degrees, gaps = stretch.degrees, stretch.gaps

    def spots(values: Floats) -> Floats:
        return viewport.spots(np.column_stack([degrees, values]))

    separating = np.vstack([spots(np.maximum(gaps, 0)), spots(0 * gaps)[[-1, 0]]])
    whole, half = _strokes(theme)
    return [Region([separating], _shade(theme)), Path(spots(gaps), whole), Path(spots(gaps / 2), half)]
