import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds, Layer, ModelChoice, Pin, Scene, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.field import SCORE_BANDS, Contours, grid_axes
from margin_gui.figures.marks.axes import Ticks
from margin_gui.figures.marks.primitives import Path, Rect, Region, Shape, Symbols, Text
from margin_gui.figures.marks.text import label_size
from margin_gui.figures.marks.theme import LIGHT, opacity_of
from margin_gui.figures.marks.viewport import nearest_between
from margin_gui.figures.stage import Stage
from tests.test_one_classifier import is_inside

SIZE = (900, 600)


class Drawn:
    def __init__(self, scene, view=None):
        self.stage = finish(solved(Stage(scene, view or View()), *SIZE))
        self.viewport = picture_viewport(self.stage.view, scene.points, *SIZE)
        self.layers = picture(self.stage, *SIZE).layers
        self.plotted = [mark for layer in self.layers[1:4] for mark in layer.marks]
        self.texts = [mark.text for layer in self.layers[1:] for mark in layer.marks if isinstance(mark, Text)]

    def in_plane(self, spots):
        return np.array([self.viewport.point(spot) for spot in spots])

    def paths(self, colour, dashed=False):
        strokes = [mark for mark in self.plotted if isinstance(mark, Path) and mark.stroke]
        return [self.in_plane(m.spots) for m in strokes if (m.stroke.colour, bool(m.stroke.dashes)) == (colour, dashed)]


def box_of(label):
    return Rect.around(label.spot, *label_size(label.text, label.size, label.bold))


@pytest.mark.parametrize("theme", [LIGHT, replace(LIGHT, colourless=True)])
def test_the_layers_of_shade_add_up_to_the_tint_of_each_band(theme):
    drawn = Drawn(Scene(generate("moons"), ModelChoice("kernel", {"C": 30.0})))
    regions = [m for m in picture(replace(drawn.stage, theme=theme), *SIZE).layers[1].marks if isinstance(m, Region)]
    area, seen = drawn.viewport.area.grown(-4), set()
    spots = np.random.default_rng(0).uniform(area[:2], area[2:], (300, 2))
    for spot, f in zip(spots, drawn.stage.best.decision(drawn.in_plane(spots)), strict=True):
        for band in (band for band in SCORE_BANDS if band.low + 0.03 < f < band.high - 0.03):
            clear = math.prod(1 - opacity_of(each.fill) for each in regions if is_inside(spot, each.outlines))
            assert 1 - clear == pytest.approx(opacity_of(theme.tint(band.strength)), abs=0.006)
            seen.add(band)
    assert len(seen) >= 6


@pytest.mark.parametrize("gamma", [0.2, 2.0, 30.0])
def test_a_thinned_curve_strays_by_no_more_than_an_eighth_of_a_unit(gamma):
    drawn = Drawn(Scene(generate("moons", seed=5), ModelChoice("kernel", {"gamma": gamma})))
    xs, ys = grid_axes(drawn.viewport, None)
    whole = Contours(xs, ys, drawn.stage.best.decision_grid(xs, ys)).curves(0.0)
    thinned = whole.thinned(drawn.viewport)
    assert len(thinned.vertices) < len(whole.vertices)
    for before, after in zip(whole.pieces(drawn.viewport), thinned.pieces(drawn.viewport), strict=True):
        for spot in before[::3].tolist():
            nearest = (nearest_between(a, b, spot) for a, b in itertools.pairwise(after.tolist()))
            assert min(math.dist(spot, each) for each in nearest) < 0.125


def test_the_seven_points_are_drawn_where_the_maths_puts_them():
    drawn = Drawn(seven_points())
    assert drawn.paths(LIGHT.ink)[0].sum(axis=1) == pytest.approx([6, 6])
    assert drawn.paths(LIGHT.positive, dashed=True)[0].sum(axis=1) == pytest.approx([7, 7])
    assert drawn.paths(LIGHT.negative, dashed=True)[0].sum(axis=1) == pytest.approx([5, 5])
    assert {"L1", "L2", "w", "Gap 1.414", "0.707"} <= set(drawn.texts)
    rings = {
        bool(mark.symbol.stroke.dashes): drawn.in_plane(mark.spots).round().tolist()
        for mark in drawn.plotted
        if isinstance(mark, Symbols) and mark.symbol.shape is Shape.CIRCLE and not mark.symbol.fill
    }
    assert rings == {False: [[4, 1], [5, 2]], True: [[3, 4]]}


def test_your_lines_margins_pass_through_its_own_nearest_points():
    drawn = Drawn(replace(seven_points(), line=Line(4, 7, -28)))
    assert drawn.paths(LIGHT.positive, dashed=True)[0] @ (4, 7) == pytest.approx([34, 34])
    assert drawn.paths(LIGHT.negative, dashed=True)[0] @ (4, 7) == pytest.approx([23, 23])
    assert {"0.620", "0.744", "Gap 1.364", "your line", "solver’s line"} <= set(drawn.texts)


def test_under_the_soft_margin_your_line_has_the_same_margins_as_the_solvers():
    drawn = Drawn(replace(seven_points(), choice=ModelChoice("soft"), line=Line(0.6, 0.8, -4)))
    assert drawn.paths(LIGHT.positive, dashed=True)[0] @ (0.6, 0.8) == pytest.approx([5, 5])
    assert drawn.paths(LIGHT.negative, dashed=True)[0] @ (0.6, 0.8) == pytest.approx([3, 3])
    assert "2/‖w‖ = 2.000" in drawn.texts and not any(text.startswith("Gap") for text in drawn.texts)


def test_soft_margins_and_probability_levels_are_labelled_as_such():
    assert {"L1: f = +1", "L2: f = −1", "slack"} <= set(Drawn(EXAMPLES["overlapping"].scene()).texts)
    assert {"p = 0.1", "p = 0.9", "p(+1)"} <= set(Drawn(EXAMPLES["height-and-weight"].scene()).texts)


@pytest.mark.parametrize("zoom", [1, 1000])
def test_xor_is_two_crossing_lines_at_any_zoom(zoom):
    points = Points.of([(-1, -1), (-1, 1), (1, -1), (1, 1)], [-1, 1, 1, -1])
    choice = ModelChoice("kernel", {"kernel": "poly", "degree": 2, "gamma": 1.0, "coef0": 1.0, "C": math.inf})
    drawn = Drawn(Scene(points, choice), View(Bounds(-2 / zoom, 1.7 / zoom, -1.9 / zoom, 2 / zoom)))
    boundary = np.vstack(drawn.paths(LIGHT.ink)) * drawn.viewport.scale[0]
    assert np.abs(boundary).min(axis=1).max() < 0.01
    assert np.ptp(boundary, axis=0) == pytest.approx([drawn.viewport.area.width, drawn.viewport.area.height])
    assert np.hypot(*boundary.T).min() < 3


@pytest.mark.parametrize("layer", sorted(set(Layer) - View().hidden))
def test_each_layer_can_be_switched_off(layer):
    overlapping, trial = EXAMPLES["overlapping"].scene(), Line(4, 7, -28)
    scenes = [
        replace(seven_points(), line=trial, pins=(Pin(ModelChoice("logistic")),)),
        replace(seven_points(), line=trial, alpha=(0, 0, 0, 1, 1, 0, 0)),
        overlapping,
        replace(overlapping, choice=ModelChoice("bayes")),
        EXAMPLES["novelty"].scene(),
        EXAMPLES["wave"].scene(),
    ]

    def count(scene, view):
        return sum(len(layer.marks) for layer in Drawn(scene, view).layers)

    assert any(count(scene, View(hidden=View().hidden | {layer})) < count(scene, View()) for scene in scenes)


@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_labels_keep_clear_of_one_another_and_of_the_points(degrees):
    scene = replace(seven_points(), line=Line(1, 0, 0).turned(math.radians(degrees), (3.5, 2.5)))
    drawn = Drawn(scene)
    boxes = [box_of(mark) for mark in drawn.plotted if isinstance(mark, Text)]
    assert len(boxes) >= 4
    for a, b in itertools.combinations(boxes, 2):
        assert min(a.right, b.right) <= max(a.left, b.left) or min(a.bottom, b.bottom) <= max(a.top, b.top)
    assert not any(box.grown(5).covers(drawn.viewport.spots(scene.points.X)).any() for box in boxes)


def test_the_legend_says_when_the_line_is_out_of_view():
    assert "your line (out of view)" in Drawn(replace(seven_points(), line=Line(1, 0, -50))).texts
    assert "your line" in Drawn(replace(seven_points(), line=Line(1, 0, -5))).texts


@pytest.mark.parametrize("name", ["seven-points", "overlapping"])
def test_the_normal_is_named_whichever_way_it_points(name):
    scene = EXAMPLES[name].scene()
    for angle in np.radians(range(0, 360, 40)):
        w = np.array([math.cos(angle), math.sin(angle)])
        assert "w" in Drawn(replace(scene, line=Line(*w, -w @ scene.points.X.mean(axis=0)))).texts


def test_a_gap_label_that_stands_far_off_is_tied_to_its_arrow():
    drawn = Drawn(Scene(generate("overlapping", 100_000, seed=3), ModelChoice("logistic"), Line(2.3, 1.1, -2.5)))
    label = next(box_of(mark) for mark in drawn.plotted if isinstance(mark, Text) and mark.text.startswith("Gap"))
    strokes = [mark for mark in drawn.plotted if isinstance(mark, Path) and mark.stroke]
    (leader,) = [mark.spots for mark in strokes if mark.stroke.colour == LIGHT.measure and mark.stroke.dashes]
    tips = [mark.spots[0] for mark in drawn.plotted if isinstance(mark, Path) and mark.fill == LIGHT.measure]
    assert min(math.dist(leader[0], tip) for tip in tips) < 1e-6
    assert label.contains(leader[1])
    assert not Drawn(seven_points()).paths(LIGHT.measure, dashed=True)


@pytest.mark.parametrize("seed", range(4))
def test_the_name_of_a_curved_margin_keeps_off_the_boundary(seed):
    drawn = Drawn(Scene(generate("overlapping", 200, seed=seed), ModelChoice("kernel", {"C": 100.0, "gamma": 1.0})))
    boundary = drawn.viewport.spots(np.vstack(drawn.paths(LIGHT.ink)))
    names = [box_of(mark) for mark in drawn.plotted if isinstance(mark, Text)]
    assert names
    assert not any(name.covers(boundary).any() for name in names)


@pytest.mark.parametrize("degrees", range(0, 360, 20))
@pytest.mark.parametrize("steepness", [0.6, 1.5, 6])
def test_names_stand_where_they_cannot_be_misread(degrees, steepness):
    line = Line(steepness, 0, 0).turned(math.radians(degrees), (3.5, 2.5))
    drawn = Drawn(replace(seven_points(), choice=ModelChoice("logistic"), line=line))
    scores = {m.text: line.at(drawn.viewport.point(m.spot)) for m in drawn.plotted if isinstance(m, Text)}
    assert scores["w"] > 0
    for name, f in scores.items():
        if name.startswith("p = "):
            assert min((0.1, 0.3, 0.7, 0.9), key=lambda p: abs(f - math.log(p / (1 - p)))) == float(name[4:])


@pytest.mark.parametrize(("count", "is_in_front"), [(40, False), (2000, True), (20_000, True)])
def test_a_crowd_of_points_does_not_hide_the_line(count, is_in_front):
    front = Drawn(Scene(generate("overlapping", count), ModelChoice("soft"))).layers[3].marks
    assert any(isinstance(mark, Path) and mark.stroke == (LIGHT.ink, 3, ()) for mark in front) == is_in_front


def test_the_hulls_do_not_veil_a_crowd_of_points():
    _, behind, _, front, _ = Drawn(Scene(generate("overlapping", 1500))).layers
    filled = [sum(isinstance(mark, Path) and bool(mark.fill) for mark in layer.marks) for layer in (behind, front)]
    assert filled == [3, 0]


@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1e6, 0), (1, 1e9)])
def test_the_picture_is_the_same_at_any_scale_and_offset(scale, offset):
    usual = Drawn(seven_points())
    moved = Drawn(Scene(Points.of(seven_points().points.X * scale + offset, seven_points().points.y)))
    assert (moved.paths(LIGHT.ink)[0] - offset) / scale == pytest.approx(usual.paths(LIGHT.ink)[0], abs=1e-4)


def test_a_tick_on_the_edge_does_not_depend_on_rounding():
    assert Ticks.across(-7 + 1e-15, 7 - 1e-15, 900).values == Ticks.across(-7, 7, 900).values == [*range(-7, 8)]


def test_far_ticks_count_from_an_origin_that_the_title_names():
    ticks = Ticks.across(1e9 + 0.5, 1e9 + 3.5, 200)
    assert [ticks.label(value) for value in ticks.values] == ["1", "2", "3"]
    assert ticks.title("x₁") == "x₁ − 1000000000"


def test_your_line_on_the_optimum_shows_the_support_vectors():
    assert "support vector" in Drawn(replace(seven_points(), line=Line(3, 3, -18))).texts
    assert "support vector" not in Drawn(replace(seven_points(), line=Line(3, 3, -18.1))).texts
