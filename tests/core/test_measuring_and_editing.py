from dataclasses import replace

import numpy as np
import pytest

import margin_gui
from margin_gui.core import edits
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.steps import finish
from margin_gui.models.fitting import solve


def test_rounding_does_not_decide_the_class_of_a_point_on_the_line():
    measured = margin_gui.measure([(1, 1), (3, 3)], [-1, 1], (0.1, 0.2), -0.3)
    assert (measured.f[0], measured.margin, measured.errors) == (0, 0, 1)


def test_an_overlap_is_a_negative_gap():
    measured = margin_gui.measure([(0, 0), (3, 0), (1, 0)], [1, 1, -1], (2, 0), -1)
    assert (measured.functional_margin, measured.margin, measured.gap) == (-1, -0.5, -1)


def test_without_a_line_there_is_no_geometry():
    measured = margin_gui.measure([(0, 0), (1, 0)], [1, -1], (0, 0), 1)
    assert (measured.margin, measured.gap, measured.errors) == (None, None, 1)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([(1, 2, 3)], [1], "shape"),
        ([(1, 2)], [0], "label"),
        ([(np.nan, 2)], [1], "coordinate"),
        ([(1, 2)], [1, 1], "each"),
    ],
)
def test_bad_points_are_refused_by_cause(X, y, cause):
    with pytest.raises(margin_gui.InputError, match=cause):
        margin_gui.measure(X, y, (1, 0), 0)


def test_standardising_carries_your_line_along():
    scene = replace(seven_points(), line=Line(4, 7, -28))
    moved = edits.standardise(scene)
    assert Measurement.of(moved.points, moved.line).f == pytest.approx([-17, -13, -9, -5, 6, 12, 27])


def test_held_out_points_are_scored_but_never_trained_on():
    scene = edits.hold_out(EXAMPLES["iris"].scene(), 0.3, seed=1)
    points = scene.points
    assert [np.count_nonzero(points.held_out & (points.y == label)) for label in (1, -1)] == [15, 15]
    fit = finish(solve(points, scene.choice))
    alone = margin_gui.fit(points.X[~points.held_out], points.y[~points.held_out], "soft")
    assert fit.f == pytest.approx(alone.decision(points.X))
    assert (fit.margin, fit.errors) == (alone.margin, alone.errors)
    assert not fit.alpha[points.held_out].any()
    assert sum(fit.measured.confusion(held_out=True)) == 30
