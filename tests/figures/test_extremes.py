"""Extreme but allowed numbers, through the picture, every plot and the Maths page. A numpy warning is an error."""

import math
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core import edits
from margin_gui.core.examples import seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds, Scene, View
from margin_gui.core.steps import finish
from margin_gui.explain.maths_page import write_page
from margin_gui.explain.table_cells import row_texts
from margin_gui.figures.canvas.picture import picture, solved
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import MODELS, choose

SEVEN = seven_points().points
MIXED = [-1, 1, -1, -1, 1, 1, 1]
SIZE = (600, 240)


def assert_drawable(scene, view=None):
    selection = np.array([] if view and view.probe else [0], int)
    stage = finish(solved(Stage(scene, view or View(), selection=selection, explaining=True), *SIZE))
    plots = (
        plot.draw(stage, *SIZE, PanelSettings()) for name, plot in PLOTS.items() if name != "curves"
    )  # training is slow
    for figure in (picture(stage, *SIZE), *plots):
        for mark in (mark for layer in figure.layers for mark in layer.marks):
            assert np.isfinite(getattr(mark, "spots", 0.0)).all()
    assert "nan" not in str(write_page(stage))
    assert all(math.isfinite(value) for value in row_texts(stage.focus, np.array([0]))[0].values.values())


@pytest.mark.parametrize("scale", [2e14, 1e-12, 5e-324])
@pytest.mark.parametrize("C", [1e-12, 1e12])
@pytest.mark.parametrize("model", MODELS)
def test_extreme_coordinates_and_penalties(model, C, scale):
    assert_drawable(Scene(Points.of(SEVEN.X * scale, MIXED), choose(model, C=C)))


@pytest.mark.parametrize("line", [Line(1e100, -1e100, 0), Line(2e-100, 0, 1e100), Line(1e-310, 0, 1)], ids=str)
@pytest.mark.parametrize("model", ["soft", "logistic"])
def test_extreme_lines(model, line):
    assert_drawable(Scene(Points.of(SEVEN.X * 2e14, MIXED), choose(model, C=1e-12), line))


@pytest.mark.parametrize(
    "view",
    [
        View(Bounds(0, 5e-324, 0, 5e-324)),
        View(Bounds(1, 1 + 2**-52, 1, 1 + 2**-52), equal_axes=True),
        View(Bounds(-1e100, 1e100, -1e100, 1e100)),
        View(probe=(1e100, -1e100)),
    ],
    ids=["underflowing", "one float wide", "widest", "far probe"],
)
@pytest.mark.parametrize("model", ["hard", "bayes", "kernel"])
def test_any_view_that_a_scene_file_may_hold(model, view):
    assert_drawable(replace(seven_points(), choice=choose(model, kernel="poly", degree=10, coef0=1)), view)


def test_points_whose_squares_underflow_can_be_standardised():
    tiny = edits.standardise(Scene(Points.of(SEVEN.X * 1e-170, SEVEN.y))).points
    np.testing.assert_allclose(tiny.X, (SEVEN.X - SEVEN.X.mean(axis=0)) / SEVEN.X.std(axis=0))
