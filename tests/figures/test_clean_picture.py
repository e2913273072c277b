"""Points come first, labels keep to their own lines, and all that is drawn can be read."""

import itertools
import math
from dataclasses import replace
from pathlib import Path as FilePath

import numpy as np
import pytest

from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import EXTRA_LAYERS, Bounds, Document, Layer, ModelChoice, Pin, Scene, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.marks.primitives import Box, Path, Region, Segments, Shape, Symbols, Text
from margin_gui.figures.marks.theme import DARK, GREY, LIGHT, opacity_of
from margin_gui.figures.stage import Pointer, Stage
from margin_gui.files.opening import open_file
from margin_gui.files.scenes.scene_file import encode_document
from tests.figures.test_picture import SIZE, Drawn, box_of

FAULTS = FilePath(__file__).parents[1] / "faults"
SIZES = [(324, 243), (480, 620), (700, 500), (1300, 900)]
SHAPES = ["overlapping", "separable", "moons", "outlier", "xor"]
MODELS = ["hard", "soft", "logistic", "kernel", "bayes"]


def fault(name, model):
    return replace(finish(open_file(FAULTS / name)).document.scene, choice=ModelChoice(model))


def marks_of(figure, kind, layers=slice(1, 4)):
    return [mark for layer in figure.layers[layers] for mark in layer.marks if isinstance(mark, kind)]


def showing(*layers, **view):
    return View(hidden=frozenset(Layer) - {Layer.BOUNDARY, Layer.LEGEND, *layers}, **view)


def sampled(spots):
    """Every unit of a path's length."""
    pieces = itertools.pairwise(np.asarray(spots))
    return np.vstack([np.linspace(a, b, min(int(math.dist(a, b)) + 2, 3000)) for a, b in pieces])


def distance(box, spots):
    return np.hypot(*(spots - spots.clip(box[:2], box[2:])).T).min()


def random_stage(seed):
    random = np.random.default_rng(seed)
    points = generate(SHAPES[seed % 5], int(random.choice([8, 30, 80, 500])), seed=seed)
    line = Line(*random.normal(size=3)) if random.random() < 0.4 else None
    pins = (Pin(ModelChoice("logistic")),) if random.random() < 0.3 else ()
    close_up = Bounds(-2, 2, -1.5, 1.5) if random.random() < 0.3 else None
    hidden = frozenset(layer for layer in sorted(View().hidden - {Layer.NUMBERS}) if random.random() < 0.8)
    hidden |= {Layer.NUMBERS}  # a number must stay beside its point, even across a line
    view = View(close_up, bool(random.random() < 0.8), hidden, tuple(random.normal(size=2)) if seed % 3 == 0 else None)
    scene = Scene(points, ModelChoice(MODELS[seed // 5 % 5]), line, pins=pins)
    return Stage(scene, view, key_numbers=seed % 4 == 1, caption="C = 10" * (seed % 7 == 2))


def assert_clean(stage, size):
    stage = finish(solved(stage, *size))
    figure, viewport = picture(stage, *size), picture_viewport(stage.view, stage.scene.points, *size)
    spots = viewport.spots(stage.scene.points.X)
    spots = spots[viewport.area.grown(5).covers(spots)]
    labels = [mark for mark in marks_of(figure, Text) if mark.backing]
    boxes = [*map(box_of, labels), *(card.rect for card in marks_of(figure, Box))]
    assert not any(box.grown(7).covers(spots).any() for box in boxes)
    assert not any(a.grown(-0.01).overlap(b) for a, b in itertools.combinations(boxes, 2))

    lines = [(m.stroke, sampled(m.spots)) for m in marks_of(figure, Path) if m.stroke and len(m.spots) > 1]
    lines += [(m.stroke, sampled(ends)) for m in marks_of(figure, Segments) for ends in m.ends]
    rules = [(m.stroke, sampled(m.spots)) for m in marks_of(figure, Path) if m.stroke and is_rule(m, viewport.area)]
    for label in labels:
        box = box_of(label)
        crossed = [stroke for stroke, line in lines if box.grown(-0.5).covers(line).any()]
        if label.text.startswith(("L1", "L2", "p = ", "f = +", "f = −")) and label.colour != LIGHT.accent:
            assert len(set(crossed)) <= 1 and all(stroke.colour[-6:] == label.colour[-6:] for stroke in crossed)
            own = min(distance(box, line) for stroke, line in lines if stroke.colour[-6:] == label.colour[-6:])
            assert own < 6
            assert all(distance(box, line) > own - 1.5 for _, line in rules)
        else:
            assert not crossed, label.text
    return figure


def is_rule(path, area):
    return len(path.spots) == 2 and not area.grown(-0.5).covers(np.asarray(path.spots)).any()


@pytest.mark.parametrize("seed", range(100))
def test_nothing_hides_a_point_and_labels_keep_to_their_own_lines(seed):
    assert_clean(random_stage(seed), SIZES[(seed + seed // 25) % 4])


@pytest.mark.parametrize("size", [(324, 215), *SIZES])
def test_the_width_is_told_though_it_has_no_room_on_the_plot(size):
    figure = assert_clean(Stage(fault("label-covers-points.csv", "soft")), size)
    texts = [mark.text for mark in marks_of(figure, Text, slice(1, None))]
    assert all(any(text.startswith(name) for text in texts) for name in ("2/‖w‖", "L1", "L2"))


def test_a_card_with_no_clear_corner_goes_under_the_plot():
    view = View(Bounds(-1, 1, -1, 1))
    figure = assert_clean(Stage(Scene(generate("overlapping", 2000)), view, caption="C = 1"), SIZE)
    words = marks_of(figure, Text, slice(5, None))
    assert [word.text for word in words[:2]] == ["C = 1", "No line separates these points"]
    assert all(SIZE[1] < word.spot[1] < figure.height for word in words)


@pytest.mark.parametrize("start", [0, 80, 170])
def test_labels_slide_with_a_turning_line_and_do_not_hop(start):
    """The line passes the level and the upright, where its ends change places."""
    points = Points.of([(0, 0), (0.5, 0.5)], [-1, 1])
    view, positions, trail = showing(Layer.MARGINS, bounds=Bounds(-3, 3, -3, 3)), {}, []
    for degrees in np.arange(start, start + 20, 0.25):
        scene = Scene(points, line=Line(1, 0, 0).turned(math.radians(degrees), (0.25, 0.25)))
        figure = picture(Stage(scene, view, pointer=Pointer()), *SIZE, positions)
        trail.append([mark.spot for mark in marks_of(figure, Text)])
    assert np.shape(trail)[1:] == (2, 2)
    assert np.abs(np.diff(trail, axis=0)).max() < 30


def test_a_label_gives_way_to_a_point_that_is_dragged_onto_it():
    stage, positions = finish(solved(Stage(seven_points()), *SIZE)), {}
    viewport, points = picture_viewport(stage.view, stage.scene.points, *SIZE), stage.scene.points
    for label in marks_of(picture(stage, *SIZE, positions), Text):
        moved = Points.of([viewport.point(label.spot), *points.X[1:]], points.y)
        held = replace(stage, scene=Scene(moved), selection=np.array([0]), pointer=Pointer(resting=points))
        labels = marks_of(picture(held, *SIZE, dict(positions), viewport), Text)
        assert labels and not any(box_of(each).grown(7).contains(label.spot) for each in labels)


def test_points_shrink_with_their_room():
    def radius(count, size):
        figure = picture(Stage(Scene(generate("overlapping", count))), *size)
        return figure.layers[2].marks[0].symbol.radius

    assert radius(80, (1300, 900)) > radius(80, (480, 360)) > radius(500, (480, 360))


@pytest.mark.parametrize("theme", [LIGHT, DARK, GREY], ids=lambda theme: theme.name)
def test_the_roles_differ_by_more_than_colour(theme):
    looks = set()
    for scene in (seven_points(), EXAMPLES["overlapping"].scene()):
        figure = picture(finish(solved(Stage(scene, theme=theme), *SIZE)), *SIZE)
        symbols = [mark.symbol for mark in marks_of(figure, Symbols, slice(1, 2))]
        looks |= {(symbol.shape, bool(symbol.fill), bool(symbol.stroke.dashes)) for symbol in symbols}
    ring, square = Shape.CIRCLE, Shape.SQUARE
    assert looks == {(ring, False, False), (ring, False, True), (square, False, False), (square, True, False)}


def test_in_grey_the_sides_differ_right_at_the_boundary():
    for minus, plus in ((GREY.side(-1), GREY.side(1)), (GREY.tint(-0.1), GREY.tint(0.1))):
        assert int(plus[1:3], 16) - int(minus[1:3], 16) > 25


@pytest.mark.parametrize("model", MODELS)
def test_every_shade_has_a_key(model):
    drawn = Drawn(replace(EXAMPLES["separable"].scene(), choice=ModelChoice(model)))
    keyed = {mark.fill for mark in drawn.layers[4].marks if isinstance(mark, Box)}
    fills = [mark.fill for mark in drawn.plotted if isinstance(mark, Region)]
    others, clear = set(fills) - keyed, {}
    for fill in fills if drawn.stage.answer.fields else ():  # a curved picture lays each shade over the one before
        clear[fill[-6:]] = clear.get(fill[-6:], 1) * (1 - opacity_of(fill))
        if any(key[-6:] == fill[-6:] and abs(1 - opacity_of(key) - clear[fill[-6:]]) < 0.006 for key in keyed - {None}):
            others.discard(fill)
    assert keyed and len(others) == ("band" in drawn.texts)


def test_on_unequal_axes_no_arrow_runs_along_the_boundary():
    drawn = Drawn(fault("year-and-score.csv", "hard"))
    assert not any(isinstance(mark, Path) and mark.fill for mark in drawn.plotted)
    assert any(text.startswith("Gap") for text in drawn.texts)


def test_opening_maths_draws_no_hulls():
    stage = finish(solved(Stage(EXAMPLES["overlapping"].scene()), *SIZE))
    assert len(marks_of(picture(replace(stage, explaining=True), *SIZE), Path)) == len(
        marks_of(picture(stage, *SIZE), Path)
    )


def arrow_tips(drawn, colour):
    return drawn.in_plane([mark.spots[0] for mark in drawn.plotted if isinstance(mark, Path) and mark.fill == colour])


def test_the_inner_product_is_drawn_from_the_origin():
    view = showing(Layer.VECTORS, bounds=Bounds(-3, 6, -3, 6), probe=(1, 3))
    drawn = Drawn(replace(seven_points(), line=Line(1, 1, 0)), view)
    assert arrow_tips(drawn, LIGHT.yours) == pytest.approx(np.array([[1, 1]]))
    assert arrow_tips(drawn, LIGHT.accent) == pytest.approx(np.array([[1, 3]]))
    assert drawn.paths(LIGHT.accent)[0][0] == pytest.approx([0, 0])
    assert {"w", "x", "φ", "φ = 27°", "‖x‖ cos φ = 2.828"} <= set(drawn.texts)


@pytest.mark.parametrize("c", [0.5, 1, 2])
def test_scaling_lengthens_w_and_draws_the_unit_levels_in(c):
    drawn = Drawn(replace(seven_points(), line=Line(0.6 * c, 0.8 * c, -4 * c)), showing(Layer.SCALE))
    boundary, shaft = drawn.paths(LIGHT.yours)
    assert boundary @ (0.6, 0.8) == pytest.approx([4, 4])
    assert arrow_tips(drawn, LIGHT.yours)[0] - shaft[0] == pytest.approx([0.6 * c, 0.8 * c])
    assert drawn.paths(LIGHT.positive, dashed=True)[0] @ (0.6, 0.8) == pytest.approx([4 + 1 / c] * 2)


@pytest.mark.parametrize("shown", [set(), {Layer.SCALE}])
def test_an_extra_layer_is_on_only_where_a_file_names_it(shown, tmp_path):
    view = View(hidden=EXTRA_LAYERS - shown)
    (path := tmp_path / "a.margin").write_bytes(encode_document(Document(seven_points(), view)))
    assert (b'"shown"' in path.read_bytes()) == bool(shown) and b'"hidden": []' in path.read_bytes()
    assert finish(open_file(path)).document.view.hidden == view.hidden


@pytest.mark.parametrize("seed", range(4))
def test_among_points_no_label_is_sent_far_in_one_frame(seed):
    points, positions, frames = generate("overlapping", 40, seed=seed), {}, []
    for degrees in np.arange(0, 120, 1.0):
        line = Line(1, 0, 0).turned(math.radians(degrees), (0.2, 0))
        figure = picture(Stage(Scene(points, line=line), pointer=Pointer()), *SIZE, positions)
        frames.append({mark.text[:2]: mark.spot for mark in marks_of(figure, Text) if mark.bold})
    moves = [math.dist(a[name], b[name]) for a, b in itertools.pairwise(frames) for name in a.keys() & b.keys()]
    assert len(moves) > 300 and max(moves) < 130
    assert np.mean(np.array(moves) > 30) < 0.06


@pytest.mark.parametrize("b", [-4, -3, -2])
def test_labels_with_the_same_words_each_keep_their_own_place(b):
    scene = replace(seven_points(), line=Line(0.2, 1, b), alpha=(0, 0, 0, 1, 1, 0, 0))
    stage, positions = finish(solved(Stage(scene, showing(Layer.ALPHA, Layer.SCALE)), *SIZE)), {}
    first, second = (marks_of(picture(stage, *SIZE, positions), Text) for _ in range(2))
    assert [label.text for label in first].count("f = +1") > 1
    assert second == first
