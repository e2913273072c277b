"""The loss and ‖w‖ over the steps of training."""

from functools import lru_cache

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.canvas.notices import NothingToPlot
from margin_gui.figures.canvas.pointer import dot
from margin_gui.figures.marks.primitives import Stroke, Symbols
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, PlotFigure, axis_span, rounded_up, two_cells
from margin_gui.figures.stage import Playback, Stage
from margin_gui.figures.training_run import Plan, playback_of

_OPENING_STEPS, _OPENING_WORK = 1000, 2_000_000  # the second is steps times points
_MOST_DOTTED = 25


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """Up to the step on show. An export without one shows the opening steps of the run."""
    try:
        plan = Plan.of(stage, settings.training)
        playback = stage.playback or (None if stage.pointer else _opening(plan))
    except InputError as error:
        nearest = "soft" if Layer.SUPPORT in stage.model.layers else "logistic"
        raise NothingToPlot(str(error), "" if stage.model.trainers or stage.concealed else nearest) from error
    if playback is None or playback.curves is None:
        raise NothingToPlot(tr("The loss and ‖w‖ appear here once training starts."))
    curves, theme = playback.curves, stage.theme
    last = max(10, 1.03 * float(curves.numbers[-1]))
    if stage.playback:  # more steps may follow
        last = rounded_up(last)
    layers = []
    series = ((tr(playback.loss_title), curves.loss, theme.measure), ("‖w‖", curves.norm, theme.yours))
    for cell, (name, values, colour) in zip(two_cells(width, height, 0.6, legend=False), series, strict=True):
        low, high = min(0, float(values.min())), max(0, float(values.max()))
        span = axis_span(low, high)
        bounds = Bounds(0, last, low - 0.05 * span, low + 1.08 * span)
        chart = Chart(cell, bounds, theme, tr("{name}: {value}", name=name, value=short(values[-1])), tr("Step"))
        spots = chart.curve(curves.numbers.astype(np.float64), values, Stroke(colour, 2 if len(values) < 100 else 1.4))
        if len(spots) <= _MOST_DOTTED:
            chart.in_front.append(Symbols(spots, dot(colour, theme, 3)))
        chart.in_front.append(Symbols(spots[-1:], dot(colour, theme, 5)))
        layers += chart.layers()
    return PlotFigure(width, height, layers)


@lru_cache(maxsize=1)
def _opening(plan: Plan) -> Playback:
    return playback_of(plan.record(), min(_OPENING_STEPS, _OPENING_WORK // len(plan.points)))
