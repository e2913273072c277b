"""Score to output: the points on the sigmoid, on tanh and on the step, and the logit that undoes the sigmoid."""

from __future__ import annotations

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Bounds
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, PlotFigure, layers_of, scores_of
from margin_gui.figures.plots.on_curve import Beads, axis_end, four_cells, samples
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import sigmoid


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    measured = scores_of(stage)
    reach = axis_end(float(np.abs(measured.f).max()), 5, 8)
    unit, signed = Bounds(-reach, reach, -0.1, 1.1), Bounds(-reach, reach, -1.2, 1.2)
    panes = (
        (tr("Sigmoid p = σ(f)"), "f", unit, lambda f: (f, sigmoid(f))),
        (tr("Logit f = σ⁻¹(p)"), "p", Bounds(-0.1, 1.1, -reach, reach), lambda f: (sigmoid(f), f)),
        ("tanh f", "f", signed, lambda f: (f, np.tanh(f))),
        (tr("Step function"), "f", signed, lambda f: (f, np.where(f >= 0, 1.0, -1.0))),
    )
    beads, charts, dots = Beads(stage, measured.points, measured.f, -reach, reach), [], []
    for cell, (heading, x_title, bounds, place) in zip(four_cells(width, height), panes, strict=True):
        charts.append(Chart(cell, bounds, stage.theme, heading, x_title))
        dots.append(beads.string(charts[-1], place, samples(-reach, reach)))
    keys = beads.keys(lambda f: {"f": f, "p": sigmoid(f), "tanh f": np.tanh(f)})
    return PlotFigure(width, height, layers_of(charts, keys, width), dots=dots)
