"""The fits that ignore labels: the region of one class with its outliers, and a regression's curve in its tube."""

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.curved_boundary import draw_curves, draw_named_curves
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.hyperplane import BOUNDARY_WIDTH
from margin_gui.figures.canvas.scatter import draw_support
from margin_gui.figures.field import Field
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, Region, Segments, Shape, Stroke, Symbol
from margin_gui.figures.marks.text import NORMAL
from margin_gui.figures.marks.theme import faded
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit

_MANY_SLACKS = 60
_ROOM_FOR_NAMES = 14  # figure units from the curve to the tube's edge


def draw_unlabelled(drawing: Drawing, fit: UnlabelledFit, point_radius: float) -> None:
    stage = drawing.stage
    is_regression = isinstance(fit, RegressionFit)
    if field := stage.answer and stage.answer.field_of(fit):
        if stage.shows(Layer.BOUNDARY):
            drawing.keys.append(Key("g(x₁)" if is_regression else "f = 0", Stroke(drawing.theme.ink, BOUNDARY_WIDTH)))
        if stage.shows(Layer.REGION):
            _tint(drawing, field, tr("inside, f > 0"))
        if stage.shows(Layer.TUBE) and fit.options["epsilon"]:
            _tint(drawing, field, tr("tube"))
            _draw_edges(drawing, field, fit.options["epsilon"])
        if stage.shows(Layer.BOUNDARY):
            draw_curves(drawing, field.curves[0.0], Stroke(drawing.theme.ink, BOUNDARY_WIDTH))
    if stage.shows(Layer.SLACK):
        _draw_slack(drawing, fit)
    outliers = fit.outside if stage.shows(Layer.OUTLIERS) else None
    bound_name = tr("support, |α| = C") if is_regression else tr("support, α = 1")
    if fit.points.point_weights is not None:
        bound_name = tr("support, at the bound")
    draw_support(drawing, fit, point_radius, bound_name, outliers, tr("outlier"))


def _tint(drawing: Drawing, field: Field, name: str) -> None:
    theme = drawing.theme
    tint = faded(theme.positive, 0.2 if theme.dark else 0.13)
    drawing.tints += [Region(outlines.pieces(drawing.viewport), tint) for outlines in field.bands.values()]
    drawing.keys.append(Key(name, Symbol(Shape.SQUARE, 7, fill=faded(theme.positive, 0.25))))


def _draw_edges(drawing: Drawing, field: Field, epsilon: float) -> None:
    stroke = Stroke(drawing.theme.positive, 1.6, DASHED)
    if epsilon * abs(drawing.viewport.scale[1]) < _ROOM_FOR_NAMES:
        for side in (1.0, -1.0):
            draw_curves(drawing, field.curves[side], stroke._replace(width=1.1))
        drawing.keys.append(Key("g ± ε", stroke))
    else:
        for side, name in ((1.0, "g + ε"), (-1.0, "g − ε")):
            draw_named_curves(drawing, field.curves[side], stroke, name, NORMAL)


def _draw_slack(drawing: Drawing, fit: UnlabelledFit) -> None:
    """Straight up or down from each training point to the tube, since only x₂ is predicted."""
    assert fit.f is not None
    rows = drawing.in_sight(fit.points, fit.outside & ~fit.points.held_out)
    if rows is None or not len(rows):
        return
    starts = fit.points.X[rows]
    feet = starts - np.outer(np.sign(fit.f[rows]) * fit.slack[rows], (0, 1))
    ends = np.stack([drawing.viewport.spots(starts), drawing.viewport.spots(feet)], axis=1)
    colour = drawing.theme.negative
    stroke = Stroke(colour, 2.4) if len(rows) <= _MANY_SLACKS else Stroke(faded(colour, 0.5), 1)
    drawing.behind.append(Segments(ends, stroke))
    drawing.labels.avoid_segments(ends)
    drawing.keys.append(Key(tr("slack"), stroke))
