"""Whatever is shown or written of a fit describes that fit, also on data that is unscaled and far from the origin."""

import csv
import io
import re
from dataclasses import replace
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pytest

import margin_gui
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.geometry.equation import parse_equation, write_equation
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import parse_number
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Scene, View
from margin_gui.core.steps import finish
from margin_gui.explain.exports import WRITERS, as_latex
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.marks.primitives import Path as PathMark
from margin_gui.figures.marks.primitives import Region, Segments, Symbols
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.readout import read_out, written_planes
from margin_gui.figures.stage import Stage
from margin_gui.files.opening import open_file
from margin_gui.lessons.quantities import filled
from margin_gui.models.registry import MODELS, choose

FAULTS = Path(__file__).parent / "faults"
SIZE = (900, 640)
# Each coordinate's centre and spread.
UNITS = {
    "plain": ((0, 2), (0, 2)),
    "years and scores": ((2010, 6), (60, 15)),
    "ages and salaries": ((40, 10), (62_000, 15_000)),
    "prices and rates": ((350_000, 90_000), (0.04, 0.01)),
    "timestamps": ((1.7e9, 3), (-5e4, 3)),
}
CHOICES = [
    *((name, {}) for name, model in MODELS.items() if model.uses_labels),  # test_family_outputs.py has the others
    ("logistic", {"C": 100}),
    ("kernel", {"kernel": "linear"}),
    ("kernel", {"kernel": "poly", "degree": 2, "coef0": 1}),
    ("kernel", {"kernel": "poly", "degree": 4}),
    ("kernel", {"gamma": "wide", "C": 10}),
]


def synthetic(units, model, options, seed):
    """Two clouds, apart where the model needs that."""
    random = np.random.default_rng([seed, len(units)])
    y = np.resize([1, -1], (8, 30)[seed % 2])
    direction = np.array([np.cos(angle := random.uniform(0, 6.28)), np.sin(angle)])
    X = random.normal(size=(len(y), 2)) + np.outer(y, direction) * 0.8
    if model in ("hard", "perceptron"):
        X += np.outer(y * np.maximum(0.5 - y * (X @ direction), 0), direction)
    centre, spread = np.transpose(UNITS[units])
    X = X * spread + centre
    if options.get("gamma") == "wide":
        options = options | {"gamma": max(1 / X.var(axis=0).sum(), 1e-12)}
    return Scene(Points.of(X, y), choose(model, **options))


def staged(scene, machine=None):
    shown = {Layer.SIDES, Layer.BOUNDARY, Layer.ERRORS}
    return finish(solved(Stage(scene, View(hidden=frozenset(Layer) - shown, machine=machine)), *SIZE))


def fault(name, model, **options):
    points = finish(open_file(FAULTS / name)).document.scene.points
    return staged(Scene(points, choose(model, **options)))


def read_latex(latex, X):
    """The left side at each place, in arithmetic of 300 digits."""
    left, _, kernel = latex.partition(r" = 0, \quad K(u, x) = ")
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", left.removesuffix(" = 0") + "@" + kernel)
    text, kernel = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", text).split("@")
    text = re.sub(r"(?<![\w^{.])(\d+\.?\d*(?:e-?\d+)?)", r"D('\1')", text)
    text = re.sub(r"\^\{?(\d+)\}?", r"**\1", text)
    text = re.sub(r"(\)|x_\d|\*\*\d+) ?(?=[xK(])", r"\1*", text)
    gamma = Decimal(re.match(r"\\exp\(-(.*?)\\\|", kernel)[1] or 1) if kernel else None

    def K(u, x):
        return (-gamma * ((u[0] - x[0]) ** 2 + (u[1] - x[1]) ** 2)).exp()

    with localcontext(prec=300 if gamma is None else 40, Emin=-(10**17)):
        places = [tuple(map(Decimal, x)) for x in X.tolist()]
        return np.array([float(eval(text, {"D": Decimal, "K": K, "x": x, "x_1": x[0], "x_2": x[1]})) for x in places])


def assert_scores(scores, fit, tolerance):
    assert ((scores >= 0) == (fit.f >= 0)).all()
    assert scores == pytest.approx(fit.f, abs=tolerance * np.abs(fit.f).max())


def is_inside(spot, outlines):
    crossings = 0
    for outline in outlines:
        a = np.asarray(outline) - spot
        b = np.roll(a, -1, axis=0)
        across = (a[:, 1] > 0) != (b[:, 1] > 0)
        a, b = a[across], b[across]
        crossings += np.count_nonzero(a[:, 0] - a[:, 1] * (b[:, 0] - a[:, 0]) / (b[:, 1] - a[:, 1]) > 0)
    return crossings % 2 == 1


def signs_around(fit, viewport, spot, reach):
    """A narrow kernel on unequal axes makes slivers through the points, so their coordinates are tried too."""
    ends = np.sort([viewport.point(np.add(spot, -reach)), viewport.point(np.add(spot, reach))], axis=0).T
    axes = (np.union1d(np.linspace(*end, 9), np.clip(own, *end)) for end, own in zip(ends, fit.points.X.T, strict=True))
    return set((fit.decision_grid(*axes) >= fit.threshold).ravel())


def places_of(marks):
    return sorted(spot for mark in marks for spot in mark.spots.tolist())


def assert_picture(stage):
    fit, theme = stage.two_class.best, stage.two_class.theme
    viewport = picture_viewport(stage.view, stage.scene.points, *SIZE)
    marks = [mark for layer in picture(stage, *SIZE).layers[1:] for mark in layer.marks]
    spots, wrong = viewport.spots(fit.points.X), (fit.f >= fit.threshold) != (fit.points.y > 0)

    halos = [m for m in marks if isinstance(m, Symbols) and m.symbol.stroke and m.symbol.stroke.colour == theme.warning]
    assert places_of(halos) == sorted(spots[wrong].tolist())

    for boundary in (m for m in marks if isinstance(m, PathMark) and m.stroke and m.stroke[:2] == (theme.ink, 3)):
        for spot in np.asarray(boundary.spots)[:: 1 + len(boundary.spots) // 6]:
            # A speck around one point can be smaller than the grid of samples.
            if viewport.area.contains(spot) and np.hypot(*(spots - spot).T).min() > 5:
                assert signs_around(fit, viewport, spot, 3.5) == {True, False}

    regions = [mark for mark in marks if isinstance(mark, Region)]
    area = viewport.area.grown(-4)
    for spot in np.random.default_rng(0).uniform(area[:2], area[2:], (25, 2)):
        if len(signs := signs_around(fit, viewport, spot, 4)) == 1 and regions:
            (hue,) = {region.fill[-6:] for region in regions if is_inside(spot, region.outlines)}
            assert hue == theme.of_class(1 if signs.pop() else -1)[-6:]


def assert_one_classifier(stage):
    fit, X = stage.best, stage.scene.points.X
    assert_scores(fit.decision(X), fit, 1e-5)
    assert_scores(fit.decision_grid(X[:, 0], X[:, 1]).diagonal(), fit, 1e-5)

    errors = np.count_nonzero((fit.f >= 0) != (fit.points.y > 0))
    assert fit.errors == errors and re.search(rf"\b{errors} error", read_out(fit).counts)

    table = list(csv.DictReader(io.StringIO(finish(WRITERS[".csv"](stage.scene, fit)).decode("utf-8-sig"))))
    assert [float(row["f"]) for row in table] == fit.f.tolist()

    if fit.line and fit.line.exists:
        for equation in (read_out(fit).equation, filled("[[best.equation]]", stage, PanelSettings())):
            assert_scores(parse_equation(equation).decision(X), fit, 1e-2)
    if not fit.line or fit.line.exists:
        if r"\sum" not in (latex := as_latex(stage.scene, fit)):
            assert_scores(read_latex(latex, X), fit, 1e-2)
        assert_picture(stage)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("model", "options"), CHOICES, ids=str)
@pytest.mark.parametrize("units", UNITS)
def test_all_that_is_made_from_a_fit_agrees_with_it(units, model, options, seed, monkeypatch):
    monkeypatch.setattr("margin_gui.solvers.linear.rosenblatt._MAX_WORK", 2_000_000)
    assert_one_classifier(staged(synthetic(units, model, options, seed)))


def test_the_equation_keeps_the_digits_that_years_need():
    stage = fault("year-and-score.csv", "logistic")
    assert read_out(stage.best).equation == "1.18675x₁ + 0.165272x₂ − 2407.98 = 0"
    assert_one_classifier(stage)


def test_an_ordinary_equation_has_four_digits():
    scene = EXAMPLES["overlapping"].scene()
    assert read_out(staged(scene).best).equation == "1.674x₁ + 1.036x₂ − 0.3006 = 0"


def test_a_point_on_the_line_stays_on_it():
    equation = write_equation(Line(1 / 3, 1 / 3, -2), Points.of([(3, 3), (0, 0), (9, 1)], [1, -1, 1]))
    assert equation == "(1/3)x₁ + (1/3)x₂ − 2 = 0"
    assert parse_equation(equation) == Line(1 / 3, 1 / 3, -2)


def test_a_long_decimal_is_no_fraction():
    points = Points.of([(2019, 52), (2023, 70)], [-1, 1])
    assert write_equation(Line(1.186, 0.1652, -2406.3), points) == "1.186x₁ + 0.1652x₂ − 2406.3 = 0"


def test_a_polynomial_is_written_expanded():
    stage = fault("three-salaries.csv", "kernel", kernel="poly")
    latex = as_latex(stage.scene, stage.best)
    assert "K" not in latex
    assert read_latex(latex, stage.scene.points.X) == pytest.approx([-1, 1, 1], abs=3e-3)


def test_far_from_every_point_the_nearest_decides():
    stage = fault("four-salaries.csv", "kernel")
    (curve,) = stage.answer.fields[stage.best].curves[0.0].pieces()
    assert curve[:, 1] == pytest.approx(62_500, rel=0.01)
    assert_one_classifier(stage)


def test_a_nearly_constant_score_has_one_sign_everywhere():
    scene = EXAMPLES["xor"].scene()
    assert_one_classifier(staged(Scene(scene.points, choose("kernel", kernel="poly", degree=10, gamma=0.001, C=1e4))))


def weighted(scene):
    weights = np.random.default_rng(1).choice([0, 0.5, 1, 1, 4], len(scene.points))
    weights[:3] = 2
    return replace(scene, points=scene.points.changed(point_weights=weights, class_weight="balanced"))


@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize("model", ["soft", "logistic", "kernel", "bayes"])
@pytest.mark.parametrize("units", ["plain", "years and scores", "timestamps"])
def test_a_threshold_moves_all_that_is_shown(units, model, has_weights):
    scene = synthetic(units, model, {"gamma": "wide"} if model == "kernel" else {}, 1)
    scene = weighted(scene) if has_weights else scene
    f = staged(scene).best.f
    threshold = float(np.sort(f)[22]) - 1e-5  # so near a point that four digits would not do
    stage = staged(replace(scene, threshold=threshold))
    errors = np.count_nonzero((f >= threshold) != (scene.points.y > 0))
    assert re.search(rf"\b{errors} error", read_out(stage.best).counts)
    assert_picture(stage)
    if stage.best.line:
        left, right = read_out(stage.best).equation.split(" = ")
        written = parse_equation(f"{left} = 0").decision(scene.points.X) >= float(right.replace("−", "-"))
        assert (written == (f >= threshold)).all()


MANY = [
    ("logistic", "softmax"), ("logistic", "ovr"), ("logistic", "ovo"), ("soft", "ovo"), ("soft", "ovr"),
    ("kernel", "ovo"), ("kernel", "ovr"), ("bayes", ""),
]  # fmt: skip


def many_classes(model, way, count, shift=0):
    points = generate("pinwheel" if model == "kernel" else "blobs", 15 * count, noise=0.8, seed=count, classes=count)
    return Scene(points.changed(X=points.X + shift), replace(choose(model), multiclass=way))


def verdict_around(fit, viewport, spot, reach):
    ends = np.transpose([viewport.point(np.add(spot, -reach)), viewport.point(np.add(spot, reach))])
    return fit.verdict_grid(*(np.linspace(*end, 9) for end in ends))


@pytest.mark.parametrize(("count", "shift", "has_weights"), [(3, 0, False), (5, 2000, True), (8, 0, False)])
@pytest.mark.parametrize(("model", "way"), MANY)
def test_the_regions_of_many_classes_are_the_predictions(model, way, count, shift, has_weights):
    scene = many_classes(model, way, count, shift)
    stage = staged(weighted(scene) if has_weights else scene)
    fit, theme, points = stage.many, stage.theme, stage.scene.points
    assert stage.best is stage.focus is stage.two_class is None
    viewport = picture_viewport(stage.view, points, *SIZE)
    marks = [mark for layer in picture(stage, *SIZE).layers[1:] for mark in layer.marks]

    wrong = fit.predict(points.X) != points.y
    halos = [m for m in marks if isinstance(m, Symbols) and m.symbol.stroke and m.symbol.stroke.colour == theme.warning]
    assert places_of(halos) == sorted(viewport.spots(points.X[wrong]).tolist())
    assert re.search(rf"\b{wrong.sum()} error", read_out(fit).counts)

    borders = np.vstack([m.spots for m in marks if isinstance(m, PathMark) and m.stroke.colour == theme.ink])
    for spot in borders[:: 1 + len(borders) // 40]:
        assert len(np.unique(verdict_around(fit, viewport, spot, 0.5).winner)) > 1

    regions, area = [mark for mark in marks if isinstance(mark, Region)], viewport.area.grown(-4)
    doubtful = stage.answer.regions[fit].doubtful
    for spot in np.random.default_rng(0).uniform(area[:2], area[2:], (40, 2)):
        verdict = verdict_around(fit, viewport, spot, 4)
        if len(winners := np.unique(verdict.winner)) == 1:
            (fill,) = (region.fill for region in regions if is_inside(spot, region.outlines))
            assert fill == theme.region(winners[0])
        if len(claims := np.unique(verdict.claims.clip(max=2))) == 1:
            marked = [kind for kind, outline in doubtful.items() if is_inside(spot, outline.pieces(viewport))]
            assert (marked or [1]) == claims.tolist()
    for hatching in (mark.ends for mark in marks if isinstance(mark, Segments)):
        for middle in hatching.mean(axis=1)[::7]:
            assert (verdict_around(fit, viewport, middle, 3).claims != 1).any()


@pytest.mark.parametrize("C", [0.1, 1e5])
@pytest.mark.parametrize(("model", "way"), [("logistic", "softmax"), ("logistic", "ovr"), ("bayes", "")])
def test_the_shading_of_many_classes_is_their_probability(model, way, C):
    scene = EXAMPLES["blobs"].scene()
    stage = staged(replace(scene, choice=replace(choose(model).with_options(C=C), multiclass=way)))
    fit, viewport = stage.many, picture_viewport(stage.view, scene.points, *SIZE)
    for number, areas in stage.answer.regions[fit].sure.items():
        for level, area in zip((0.5, 0.7, 0.9), areas, strict=True):
            spots = viewport.spots(area.vertices)
            for spot in spots[viewport.area.grown(-1).covers(spots)][::5]:
                p = fit.probabilities(verdict_around(fit, viewport, spot, 1))[number]
                assert (
                    p.min() - 1e-15 <= level <= p.max() + 1e-15
                )  # where two machines are sure, p is ½ but for rounding


@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize(("model", "way"), [each for each in MANY if each[1].startswith("ov")])
def test_a_selected_machine_is_drawn_as_two_classes_are(model, way, has_weights):
    scene = many_classes(model, way, 4)
    scene = weighted(scene) if has_weights else scene
    for machine in list(staged(scene).many.machines)[1::2]:
        stage = staged(scene, machine)
        assert stage.two_class.best is stage.many.machines[machine]
        assert_picture(stage)


@pytest.mark.parametrize("model", ["hard", "kernel", "logistic"])
@pytest.mark.parametrize("seed", range(12))
def test_a_point_exactly_at_the_threshold_is_positive_everywhere(model, seed):
    random = np.random.default_rng(seed)
    X = random.integers(0, 9, (12, 2)) / 10
    plain = margin_gui.fit(X, (X - X.mean(axis=0)) @ random.normal(size=2) > 0, model)
    for threshold in (1, -1, plain.f[0]):
        fit = plain.at_threshold(threshold)
        assert fit.predicted[plain.f == threshold].all()
        assert np.array_equal(fit.predict(X), fit.predicted)
        if fit.line:
            written = parse_equation(read_out(fit).equation).decision(X)
            assert np.array_equal(written >= -1e-13, fit.predicted)  # reading decimals rounds too


def test_rounding_does_not_take_a_point_off_your_line_at_a_threshold():
    points = Points.of([(0.7, 0.4), (0, 1)], [1, -1])  # in floats, 0.7 − 0.4 < 0.3
    fit = Stage(Scene(points, line=Line(1, -1, 0), threshold=0.3)).yours
    assert (fit.errors, read_out(fit).equation) == (0, "x₁ − x₂ = 0.3")


@pytest.mark.parametrize("units", UNITS)
def test_the_written_planes_of_softmax_predict_as_it_does(units):
    points, (centre, spread) = EXAMPLES["iris-3"].scene().points, np.transpose(UNITS[units])
    X = centre + spread * (points.X - points.X.mean(axis=0))
    fit = margin_gui.fit(X, points.y, "logistic")
    planes = np.array([[parse_number(text) for text in plane] for plane in written_planes(fit)])
    scores = X @ planes[:, :2].T + planes[:, 2]
    assert np.array_equal(scores.argmax(axis=1), fit.predicted)
    assert scores == pytest.approx(fit.decision(X), abs=0.02)


@pytest.mark.parametrize("seed", range(40))
def test_one_class_draws_no_region_from_rounding_alone(seed):
    """With an odd kernel, points that surround the origin have w = 0. Any other w has ρ > 0."""
    X = np.random.default_rng(seed).normal(size=(25, 2)) / 10
    fit = margin_gui.fit(X, model="one-class", kernel="poly", nu=0.3)
    assert fit.rho > 0 if fit.classifier.norm else not fit.f.any()


def test_a_point_at_the_threshold_does_not_lengthen_a_plain_equation():
    points = Points.of([(0, 0.2), (1, 1)], [-1, 1])
    assert write_equation(Line(2.4, 0.4, -1.08), points, level=-1) == "2.4x₁ + 0.4x₂ − 1.08 = −1"
