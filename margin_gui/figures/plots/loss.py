"""Loss against the functional margin: the points on four curves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds
from margin_gui.figures.marks.primitives import Stroke
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, PlotFigure, layers_of, rounded_up, scores_of
from margin_gui.figures.plots.on_curve import Beads, axis_end, four_cells, samples
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import hinge_loss, log_loss, squared_sigmoid_loss, zero_one_loss

_LOSSES = (
    (translatable("Hinge"), hinge_loss),
    (translatable("Log"), log_loss),
    ("0–1", zero_one_loss),
    ("(t − p)²", squared_sigmoid_loss),
)


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    measured, theme = scores_of(stage), stage.theme
    margins, counted = measured.functional_margins, measured.training_margins
    low, high = -axis_end(-margins.min(), 2, 4), axis_end(margins.max(), 2.5, 6)
    along, faint = samples(low, high), Stroke(faded(theme.muted, 0.35), 1)
    beads, charts, dots = Beads(stage, measured.points, margins, low, high), [], []
    for cell, (name, loss) in zip(four_cells(width, height), _LOSSES, strict=True):
        top = max(2.2, rounded_up(1 + float(loss(margins.min(keepdims=True).clip(low))[0])))
        bounds = Bounds(low, high, -0.08 * top, 1.04 * top)
        chart = Chart(cell, bounds, theme, f"{tr(name)}: Σ = {short(float(loss(counted).sum()), 3)}", "γ̂ = y f")
        for _, other in _LOSSES:
            if other is not loss:
                chart.curve(along, other(along), faint)
        dots.append(beads.string(chart, partial(_graph, loss), along))
        charts.append(chart)
    keys = beads.keys(lambda margin: {"γ̂": margin} | {tr(name): loss(margin) for name, loss in _LOSSES})
    return PlotFigure(width, height, layers_of(charts, keys, width), dots=dots)


def _graph(loss: Callable[[Floats], Floats], margins: Floats) -> tuple[Floats, Floats]:
    return margins, loss(margins)
