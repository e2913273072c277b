"""Margin and Gap against the angle of w. The maximum-margin line is the peak."""

from __future__ import annotations

import math

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.gaps import Gaps
from margin_gui.core.memo import remember
from margin_gui.core.numbers import fixed
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds, Layer
from margin_gui.core.words import tr
from margin_gui.figures.drawing import Key
from margin_gui.figures.marks import DASHED, DOTTED, Mark, Path, Region, Spot, Stroke, Text
from margin_gui.figures.plots.chart import (
    Change,
    Chart,
    Handle,
    NothingToPlot,
    PlotFigure,
    Settings,
    cells,
    dot,
    marker,
    reference_marker,
    require_revealed,
    sheets_of,
)
from margin_gui.figures.stage import Stage
from margin_gui.figures.text import SMALL
from margin_gui.figures.theme import Theme, faded
from margin_gui.figures.viewport import Viewport

_HEADROOM = 34  # figure units
_SNAP = 2  # figure units from the peak


def draw(stage: Stage, width: float, height: float, settings: Settings) -> PlotFigure:
    require_revealed(stage)
    if not stage.model.straight:
        raise NothingToPlot(tr("A curved boundary has no angle."), "soft")
    if not stage.scene.points.has_both_classes:
        raise NothingToPlot(tr("L1 and L2 need a point of each class."))
    theme, line = stage.theme, stage.line
    gaps, peak, degrees, values = _survey(stage.scene.points)
    low, high = min(float(values.min()), 0), max(float(values.max()), 0)
    span, cell = high - low or 1.0, cells(width, height, 1)[0]
    bounds = Bounds(-180, 180, low - 0.06 * span, high + span * _HEADROOM / max(cell.height - 80, _HEADROOM))
    chart = Chart(cell, bounds, theme, "", tr("Angle of w, in degrees"), tr("Distance"))
    chart.backdrop = _curves(chart.viewport, degrees, values, theme)
    keys = [Key(tr("Gap"), _strokes(theme)[0]), Key(tr("margin when centred"), _strokes(theme)[1])]

    best = stage.best
    if stage.yours and best and best.line and best.margin is not None and stage.shows(Layer.OPTIMUM):
        keys.append(reference_marker(theme).key)
        chart.mark((math.degrees(best.line.angle), best.margin), reference_marker(theme).symbol)
    summit = chart.mark((peak, values.max()), dot(theme.measure, theme))
    words = tr("widest Gap {gap} at {angle}°", gap=fixed(values.max()), angle=fixed(peak, 1))
    anchor = min(max((summit[0] - chart.area.left) / chart.area.width, 0), 1)  # keeps the words within the frame
    chart.in_front.append(Text((summit[0], chart.area.top + 11), words, theme.measure, SMALL, anchor, bold=True))

    spot = summit
    if line and stage.focus and stage.focus.margin is not None and stage.focus.gap is not None:
        angle, (name, symbol) = math.degrees(line.angle), marker(stage)
        colour = theme.yours if stage.yours else theme.ink
        chart.curve(np.full(2, angle), np.array([bounds.bottom, high]), Stroke(colour, 1.2, DOTTED))
        chart.mark((angle, stage.focus.gap), dot(colour, theme))
        spot = chart.mark((angle, stage.focus.margin), symbol)
        numbers = {"angle": fixed(angle, 1), "margin": fixed(stage.focus.margin), "gap": fixed(stage.focus.gap)}
        keys.append(Key(tr("{name}: {angle}°, margin {margin}, Gap {gap}", name=name, **numbers), symbol))

    def turn(to: Spot) -> Change:
        angle = peak if abs(to[0] - summit[0]) <= _SNAP else round(chart.viewport.point(chart.inside(to))[0], 1)
        return Change(gaps.centred(math.radians(angle), line.norm if line else 1.0))

    return PlotFigure(width, height, sheets_of([chart], keys, width), [Handle(spot, turn, chart.area)])


@remember()
def _survey(points: Points) -> tuple[Gaps, float, Floats, Floats]:
    gaps = Gaps(points)
    peak = math.degrees(gaps.widest())
    degrees = np.sort(np.append(np.linspace(-180, 180, 361), peak))
    return gaps, peak, degrees, gaps.at(np.radians(degrees))


def _strokes(theme: Theme) -> tuple[Stroke, Stroke]:
    return Stroke(theme.measure, 2.4), Stroke(theme.ink, 1.6, DASHED)


@remember(2)
def _curves(viewport: Viewport, degrees: Floats, gaps: Floats, theme: Theme) -> list[Mark]:
    def spots(values: Floats) -> Floats:
        return viewport.spots(np.column_stack([degrees, values]))

    separating = np.vstack([spots(np.maximum(gaps, 0)), spots(0 * gaps)[[-1, 0]]])
    whole, half = _strokes(theme)
    return [Region([separating], faded(theme.measure, 0.14)), Path(spots(gaps), whole), Path(spots(gaps / 2), half)]
