"""The picture of many classes and of weights: its marks can be told apart, and its words hide nothing."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Machine
from margin_gui.core.scene import ModelChoice, Pin, Scene, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved, thumbnail
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.figures.marks.primitives import Region, Symbols, Text
from margin_gui.figures.marks.theme import DARK, GREY, LIGHT
from margin_gui.figures.stage import Pointer, Stage
from tests.figures.test_picture import box_of

SIZE = (900, 600)
# What dichromats see of linear RGB, after Viénot, Brettel and Mollon.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    "deutan": [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
}


def staged(scene, **view):
    return finish(solved(Stage(scene, View(**view)), *SIZE))


def blobs(model, way="", **changes):
    return Scene(EXAMPLES["blobs"].scene().points.changed(**changes), ModelChoice(model, multiclass=way))


def words(stage):
    return [mark.text for layer in picture(stage, *SIZE).layers for mark in layer.marks if isinstance(mark, Text)]


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_no_two_classes_look_alike(theme, eye):
    linear = (np.array([list(bytes.fromhex(colour[1:])) for colour in theme.classes]) / 255) ** 2.2
    seen = 255 * (linear @ np.transpose(EYES[eye])).clip(0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 40
    assert len(set(theme.shapes)) == len(set(GREY.classes)) == 8


@pytest.mark.parametrize("seed", range(16))
def test_no_label_hides_a_point(seed):
    random = np.random.default_rng(seed)
    points = generate(("blobs", "stripes", "pinwheel")[seed % 3], 120, seed=seed, classes=3 + seed % 6)
    points = points.changed(point_weights=random.choice([1, 1, 9], 120))
    choice = ModelChoice(("logistic", "soft", "kernel", "bayes")[seed % 4])
    stage = staged(
        Scene(points, choice), probe=tuple(random.normal(size=2)), machine=Machine(2, 0) if seed > 7 else None
    )
    layers = picture(stage, *SIZE).layers
    boxes = [box_of(mark) for mark in layers[3].marks if isinstance(mark, Text)]
    assert boxes or stage.machine
    for box, (spots, symbol) in itertools.product(boxes, layers[2].marks):
        assert np.hypot(*(spots - spots.clip(box[:2], box[2:])).T).min() >= symbol.radius


def test_area_is_weight():
    stage = staged(blobs("soft", point_weights=np.resize([1, 2.25], len(blobs("soft").points))))
    circles = [mark.symbol for mark in picture(stage, *SIZE).layers[2].marks if mark.symbol.fill == LIGHT.positive]
    heavy, light = (symbol.radius for symbol in circles)
    assert heavy / light == pytest.approx(1.5, abs=0.04)
    assert {"weight 1", "weight 2.25"} <= set(words(stage))


def test_doubtful_regions_are_in_the_legend():
    assert {"no class claims", "several claim"} <= set(words(staged(blobs("soft", "ovr"))))
    assert "votes tie" in words(staged(replace(EXAMPLES["pinwheel"].scene(), choice=ModelChoice("kernel"))))
    assert {"w (A)", "w (B)", "w (C)", "largest p"} <= set(words(staged(blobs("logistic"))))


def test_a_machine_has_its_margins_among_faint_points():
    stage = staged(blobs("soft"), machine=Machine(2, 0))
    assert {"C (+1)", "A (−1)", "L1: f = +1", "L2: f = −1"} <= set(words(stage))
    faint = picture(stage, *SIZE).layers[2].marks[0]
    assert faint.symbol.fill == LIGHT.paled(LIGHT.classes[1]) and len(faint.spots) == stage.scene.points.class_sizes[1]


def test_a_machine_maps_the_selection_and_your_line():
    scene = replace(blobs("soft"), line=Line(1, 0, 0))
    rows = np.array([np.flatnonzero(scene.points.y == number)[3] for number in range(3)])
    stage = replace(staged(scene, machine=Machine(2, 0)), selection=np.sort(rows))
    own = stage.two_class
    assert own.whole_rows(own.selection).tolist() == sorted(rows[[0, 2]])
    assert stage.yours is None and own.yours.points is own.best.points
    assert staged(blobs("logistic"), machine=Machine(2, 0)).two_class is None


def test_a_pin_of_another_strategy_has_no_such_machine():
    scene = replace(blobs("soft"), pins=(Pin(ModelChoice("bayes")), Pin(ModelChoice("kernel"), label="bent")))
    assert {"Naive Bayes", "bent"} <= set(words(staged(scene)))
    shown = words(staged(scene, machine=Machine(1, 0)))
    assert "bent" in shown and "Naive Bayes" not in shown


def test_the_handles_are_on_the_line_of_the_threshold():
    scene = replace(EXAMPLES["overlapping"].scene(), threshold=0.75)
    stage = replace(staged(scene), pointer=Pointer())
    viewport = picture_viewport(stage.view, scene.points, *SIZE)
    assert [stage.line.at(viewport.point(spot)) for spot in handle_spots(stage, viewport)] == pytest.approx([0.75] * 2)
    assert "solver’s line, f = 0.75" in words(stage)


def test_notices_name_the_cause():
    def headline(scene):
        return notice_for(staged(scene)).headline

    n = len(blobs("soft").points)
    assert headline(blobs("soft", class_count=4)) == "No training points in ■ D"
    assert headline(blobs("soft", y=np.zeros(n))) == "A boundary needs two classes"
    assert not notice_for(staged(blobs("soft", point_weights=np.zeros(n)))).remedy
    assert headline(blobs("soft", class_weight=(1, 0, 1))) == "No weight in B"
    assert headline(blobs("soft", point_weights=np.zeros(n))).startswith("Every weight is 0")
    iris = replace(EXAMPLES["iris-3"].scene(), choice=ModelChoice("hard"))
    assert headline(iris).startswith("Virginica against Versicolor")
    seven = EXAMPLES["seven-points"].scene()
    assert "weights" in headline(replace(seven, points=seven.points.changed(class_weight=(1, 3))))


def test_a_thumbnail_has_each_region_and_class():
    (layer,) = finish(thumbnail(blobs("soft"), LIGHT, 160, 110)).layers
    assert [mark.fill for mark in layer.marks if isinstance(mark, Region)] == [LIGHT.region(k) for k in range(3)]
    assert {mark.symbol.shape for mark in layer.marks if isinstance(mark, Symbols)} == set(LIGHT.shapes[:3])
