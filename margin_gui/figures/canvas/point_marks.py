"""Marks on the points that matter: support vectors, touching points and errors. Each has a shape of its own."""

from __future__ import annotations

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.primitives import Shape, Stroke, Symbol
from margin_gui.figures.marks.theme import faded
from margin_gui.models.result import Fit

_MANY_RINGS = 30


def draw_roles(drawing: Drawing, fit: Fit, measured: Measurement, point_radius: float) -> None:
    stage, theme, points = drawing.stage, drawing.theme, fit.points
    radius, width = 1.5 * point_radius + 2.5, 0.8 + 0.18 * point_radius
    if stage.shows(Layer.ERRORS):
        halo = Symbol(
            Shape.CIRCLE, radius - 1, Stroke(theme.warning, 1), faded(theme.warning, 0.28 if theme.dark else 0.8)
        )
        drawing.mark_points(points, measured.wrong, halo, tr("misclassified"))
    if not stage.shows(Layer.SUPPORT):
        return
    # Where most points are support vectors, rings at full strength would pass for a curved boundary.
    is_crowded = fit.support is not None and len(fit.support) > max(fit.n / 2, _MANY_RINGS)
    strength = 0.45 if is_crowded and not fit.line else 1.0
    ring = Symbol(Shape.CIRCLE, radius, Stroke(faded(theme.ink, strength), width))
    if fit.support is not None:
        is_free = np.zeros(fit.n, bool)
        is_free[fit.support] = True
        is_free[fit.at_bound] = False
        drawing.mark_points(points, is_free, ring, tr("support vector"))
        square = Symbol(Shape.SQUARE, radius - 1.5, Stroke(faded(theme.ink, 0.75 * strength), width * 0.7))
        drawing.mark_points(points, fit.at_bound, square, tr("support, α = C"))
        if fit.touching is not None and fit.alpha is not None:
            dotted = ring._replace(stroke=Stroke(theme.ink, width * 0.8, (1.6, 2.0)))
            drawing.mark_points(points, fit.touching[fit.alpha[fit.touching] == 0], dotted, tr("touching, α = 0"))
    elif fit is stage.yours and stage.playback and stage.playback.alpha is not None:
        drawing.mark_points(points, stage.playback.alpha > 0, ring, "α > 0")
    elif fit is stage.yours:
        dotted = ring._replace(stroke=Stroke(theme.yours, width, (1.6, 1.6)))
        drawing.mark_points(points, measured.touching, dotted, tr("touching"))
