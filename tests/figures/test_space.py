"""The space view's geometry is the classifier's."""

import math
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import Camera, Scene, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import solved
from margin_gui.figures.marks.primitives import Facets, Path, Symbols, Text
from margin_gui.figures.marks.theme import LIGHT
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.plots.space import mesh
from margin_gui.figures.plots.space.slabs import sliced
from margin_gui.figures.plots.space.surfaces import lifted, scored
from margin_gui.figures.stage import Stage
from margin_gui.models.kernel.kernel_svm import lift_of
from margin_gui.models.registry import choose

LIFTS = [("circles", {"kernel": "bowl"}), ("xor", {"kernel": "saddle"}), ("circles", {"kernel": "poly", "degree": 2})]


def staged(example, model="kernel", camera=None, **options):
    scene = EXAMPLES[example].scene() if isinstance(example, str) else Scene(example)
    stage = Stage(replace(scene, choice=choose(model, **options)), View(camera=camera or Camera()))
    return finish(solved(stage, 900, 600))


def drawn(stage):
    return PLOTS["space"].draw(stage, 900, 600, PanelSettings())


def marks(stage, kind):
    return [mark for layer in drawn(stage).layers for mark in layer.marks if isinstance(mark, kind)]


def surface_of(fit):
    lift = lift_of(fit.options)
    return lifted(lift, fit.points, fit, True) if lift else scored(fit, True)


@pytest.mark.parametrize(("example", "options"), [*LIFTS, ("moons", {"kernel": "bowl"})])
def test_the_drawn_planes_give_every_point_its_score(example, options):
    fit = staged(example, **options).best
    surface = surface_of(fit)
    _, boundary, margin = sliced(surface, fit, (-1.0, 0.0, 1.0), LIGHT, 1).sections
    normal = mesh.normals(boundary.plane[None, :, :3])[0]
    heights = (surface.points[:, :3] - boundary.plane[0, :3]) @ normal
    assert heights / ((margin.plane[0, :3] - boundary.plane[0, :3]) @ normal) == pytest.approx(fit.f, abs=1e-8)


@pytest.mark.parametrize(
    ("example", "model", "options"),
    [*((example, "kernel", options) for example, options in LIFTS), ("moons", "kernel", {}), ("moons", "soft", {})],
)
def test_a_cut_lies_in_its_plane_and_drops_onto_the_level_of_f(example, model, options):
    fit = staged(example, model, **options).best
    surface = surface_of(fit)
    for section in sliced(surface, fit, (-1.0, 0.0, 1.0), LIGHT, 1).sections:
        dropped, cut = np.vstack(section.dropped), np.vstack(section.curves)
        assert fit.decision(surface.floor.points(dropped[:, :2])) == pytest.approx(section.level, abs=5e-3)
        assert not dropped[:, 2].any()
        tolerance = 5e-3 * abs(surface.position(1) - surface.position(0))
        assert cut @ surface.normal == pytest.approx(surface.position(section.level), abs=tolerance)


def test_the_cone_keeps_the_distances_of_feature_space():
    fit = staged("circles", kernel="poly", degree=2).best
    places, gram = surface_of(fit).points[:, :3], (0.5 * fit.points.X @ fit.points.X.T) ** 2
    true = np.sqrt(gram[0, 0] + gram.diagonal()[1:] - 2 * gram[0, 1:])
    ratios = np.linalg.norm(places[1:] - places[0], axis=1) / true
    assert ratios == pytest.approx(ratios[0])


@pytest.mark.parametrize(("example", "options"), LIFTS)
def test_edge_on_each_point_is_as_far_from_the_line_as_its_score(example, options):
    stage = staged(example, camera=Camera(edge_on=True), C=math.inf, **options)
    (line,) = (path.spots for path in marks(stage, Path) if path.stroke == (LIGHT.ink, 3, ()) and path.spots[0][1] > 50)
    (dx, dy), (spots, rows) = line[1] - line[0], drawn(stage).dots[0]
    ratios = (spots - line[0]) @ (dy, -dx) / stage.best.f[rows]
    assert ratios == pytest.approx(ratios[0])
    assert f"Gap {stage.best.gap:.3f}" in [text.text for text in marks(stage, Text)]


def test_unlifted_and_from_above_it_is_the_canvas():
    stage = staged("circles", kernel="poly", degree=2, camera=Camera(0, 90, lift=0))
    spots, X = drawn(stage).dots[0].spots, stage.scene.points.X
    ratios = (spots[1:] - spots[0]) / (X[1:] - X[0]) * (1, -1)
    assert ratios == pytest.approx(abs(ratios[0, 0]))


def test_the_class_beyond_the_plane_is_painted_before_it():
    stage = staged("circles", kernel="bowl", C=math.inf)
    painted = list(drawn(stage).layers[0].marks)
    veil = next(
        at
        for at, mark in enumerate(painted)
        if isinstance(mark, Facets) and mark.fills[0].startswith("#6b") and len(mark.fills) == 1
    )
    dots = [(at, mark.symbol) for at, mark in enumerate(painted) if isinstance(mark, Symbols)]
    below = [at for at, symbol in dots if symbol.fill == LIGHT.positive]
    above = [at for at, symbol in dots if symbol.stroke and symbol.stroke.colour == LIGHT.negative]
    assert max(below) < veil < min(above)


def test_the_sigmoid_sheet_is_the_probability_with_the_points_at_0_and_1():
    fit = staged("overlapping", "logistic").best
    surface = scored(fit, True)
    corners = surface.facets.reshape(-1, 5)
    p = fit.probability(surface.floor.points(corners[:, :2]))[:, 1]
    assert corners[:, 2] / surface.top == pytest.approx(p)
    assert surface.points[:, 2] / surface.top == pytest.approx((fit.points.y + 1) / 2)


def test_a_selected_support_vector_shows_its_own_bump():
    stage = staged("moons", C=10)
    fit = stage.best
    for row, is_support in ((fit.support[0], True), (fit.alpha.argmin(), False)):
        texts = [text.text for text in marks(replace(stage, selection=np.array([row])), Text)]
        peaks = [float(text.split("height ")[1].replace("−", "-")) for text in texts if "bump" in text]
        assert peaks == pytest.approx([fit.alpha[row] * fit.points.y[row]] * is_support, rel=1e-2)


def test_points_that_no_plane_parts_are_still_lifted():
    stage = staged("xor", kernel="bowl", C=math.inf)
    assert len(drawn(stage).dots[0].rows) == len(stage.scene.points)
    assert "This kernel cannot separate these points" in [text.text for text in marks(stage, Text)]


def test_among_many_classes_it_shows_the_selected_machine():
    stage = staged("blobs", kernel="bowl")
    assert not drawn(stage).dots
    machine = Machine(2, 1)
    stage = finish(solved(replace(stage, view=View(machine=machine)), 900, 600))
    assert drawn(stage).dots[0].rows.tolist() == stage.scene.points.machine_rows(machine).tolist()


@pytest.mark.parametrize("options", [options for _, options in LIFTS])
@pytest.mark.parametrize("edge_on", [False, True])
@pytest.mark.parametrize(
    ("scale", "shift"), [(0, 0), (0, 3), (5e-324, 0), (1e-12, 0), (1e-6, 1e9), (1, 1e9), (1e14, 0)]
)
def test_extreme_points_draw_finite_marks(options, edge_on, scale, shift):
    X = EXAMPLES["seven-points"].scene().points.X * scale + shift
    stage = staged(Points.of(X, [-1, 1, -1, -1, 1, 1, 1]), camera=Camera(edge_on=edge_on), **options)
    assert all(np.isfinite(mark.spots).all() for mark in marks(stage, Path | Facets | Symbols))
    assert len(drawn(stage).dots[0].rows) == 7


@pytest.mark.parametrize(("model", "kernel"), [("one-class", "rbf"), ("one-class", "bowl"), ("nu", "bowl")])
def test_the_rest_of_the_family_is_cut_where_f_is_0(model, kernel):
    stage = staged("moons", model, kernel=kernel)
    surface = surface_of(stage.best)
    heights = surface.points @ surface.normal - surface.position(0)
    assert heights / (surface.position(1) - surface.position(0)) == pytest.approx(stage.best.f, abs=1e-6)
    assert ("f = ±1" in [text.text for text in marks(stage, Text)]) == (model == "nu")


def test_regression_is_sent_back_to_the_canvas():
    assert "canvas" in " ".join(text.text for text in marks(staged("moons", "svr"), Text))


def test_cutting_keeps_the_area():
    squares = mesh.quads(mesh.square_grid(5))
    pieces = [mesh.between(squares, np.array([1.0, 0.3]), *ends) for ends in ((-np.inf, 0.1), (0.1, np.inf))]
    strips = mesh.strips(np.array([1.0, 2]), np.linspace(-4, 4, 9))
    x_and_y = (each.transpose(2, 0, 1) for each in (*pieces, strips))
    areas = [(x * np.roll(y, -1, axis=1) - y * np.roll(x, -1, axis=1)).sum() / 2 for x, y in x_and_y]
    assert areas == pytest.approx([2.2, 1.8, 4])


def test_points_of_an_answer_that_lags_behind_a_deletion_cannot_be_clicked():
    stage = staged("circles")
    fewer = replace(stage.scene, points=stage.scene.points.take(np.arange(5, len(stage.scene.points))))
    assert drawn(stage).dots and not drawn(replace(stage, scene=fewer)).dots
