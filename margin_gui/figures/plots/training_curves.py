"""The loss and ‖w‖ over the steps of training."""

from functools import lru_cache

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.canvas.notices import NothingToPlot
from margin_gui.figures.canvas.pointer import dot
from margin_gui.figures.marks.primitives import Rect, Stroke, Symbols
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, PlotFigure, axis_span, rounded_up, side_by_side, stacked
from margin_gui.figures.stage import Playback, Stage
from margin_gui.figures.training_run import Plan, playback_of
from margin_gui.models.multiclass import machines_of
from margin_gui.models.registry import strategy

_OPENING_STEPS, _OPENING_WORK = 1000, 2_000_000  # the second is steps times points
_MOST_DOTTED = 25
_LEAST_FOR_TWO = 260  # the height at which ‖w‖ gets a strip below the loss


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    """Up to the step on show. An export without one shows the opening steps of the run."""
    if stage.model.trainers and stage.two_class is None:
        if machines_of(stage.scene.points, stage.scene.choice):
            raise NothingToPlot(tr("Each machine is trained by itself. Choose one to watch it learn."))
        if strategy(stage.scene.choice) == "softmax":
            raise NothingToPlot(
                tr("Training shows one line at a time. Choose One against the rest, and then a machine.")
            )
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
    room = Rect(0, 2, width, height)
    loss, norm = (
        tr("{name}: {value}", name=name, value=short(values[-1]))
        for name, values in ((tr(playback.loss_title), curves.loss), ("‖w‖", curves.norm))
    )

    def chart(cell: Rect, heading: str, values: Floats, x_title: str | None) -> Chart:
        low, high = min(0, float(values.min())), max(0, float(values.max()))
        span = axis_span(low, high)
        return Chart(cell, Bounds(0, last, low - 0.05 * span, low + 1.08 * span), theme, heading, x_title)

    if width >= 440 and height < _LEAST_FOR_TWO:
        first, second = side_by_side(room, 0.62)
        charts = [chart(first, loss, curves.loss, tr("Step")), chart(second, norm, curves.norm, tr("Step"))]
    elif height >= _LEAST_FOR_TWO:
        first, second = stacked(room, 1 - max(0.36, 135 / room.height))
        charts = [chart(first, loss, curves.loss, None), chart(second, norm, curves.norm, tr("Step"))]
        charts[0].align_with(charts[1])
    else:
        charts = [chart(room, f"{loss},  {norm}", curves.loss, tr("Step"))]
    for each, values, colour in zip(charts, (curves.loss, curves.norm), (theme.measure, theme.yours), strict=False):
        spots = each.curve(curves.numbers.astype(np.float64), values, Stroke(colour, 2.4 if len(values) < 100 else 1.6))
        if len(spots) <= _MOST_DOTTED:
            each.in_front.append(Symbols(spots, dot(colour, theme, 3)))
        each.in_front.append(Symbols(spots[-1:], dot(colour, theme, 5)))
    return PlotFigure(width, height, [layer for each in charts for layer in each.layers()])


@lru_cache(maxsize=1)
def _opening(plan: Plan) -> Playback:
    return playback_of(plan.record(), min(_OPENING_STEPS, _OPENING_WORK // len(plan.points)))
