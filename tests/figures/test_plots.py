import math
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.gaps import Gaps
from margin_gui.core.geometry.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import NO_POINTS, Points
from margin_gui.core.scene import ModelChoice, Scene, View
from margin_gui.core.steps import finish
from margin_gui.explain.maths.training_steps import write_step
from margin_gui.explain.maths_page import write_page
from margin_gui.figures.canvas.picture import solved
from margin_gui.figures.marks.primitives import Rect, Shape, Symbols, Text
from margin_gui.figures.marks.text import text_width
from margin_gui.figures.panel_settings import PanelSettings, TrainingChoices
from margin_gui.figures.plots.plot_list import PLOTS, studied
from margin_gui.figures.stage import Pointer, Stage
from margin_gui.figures.training_run import Plan, training_frames
from margin_gui.models.training import LOSSES, Recording, Settings, Surface
from margin_gui.models.training.surface import Slice, Terrain

LOGISTIC = replace(seven_points(), choice=ModelChoice("logistic"))
TRIAL = replace(LOGISTIC, line=Line(4, 7, -28))
THREE = Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
SIZES = ((795, 240), (900, 600))


def stage_of(scene, **changes):
    return replace(finish(solved(Stage(scene), 900, 600)), **changes)


def marks(plot, stage, settings=None, size=SIZES[1]):
    settings = settings or PanelSettings(folds=2)
    stage = finish(studied(plot, stage, settings))
    return [mark for layer in PLOTS[plot].draw(stage, *size, settings).layers for mark in layer.marks]


def texts(*arguments, **options):
    return [mark.text for mark in marks(*arguments, **options) if isinstance(mark, Text)]


def selecting(scene, row):
    return stage_of(scene, selection=np.array([row]), pointer=Pointer())


@pytest.mark.parametrize(
    ("curve", "output"),
    [("sigmoid", "p = 0.269"), ("logit", "p = 0.269"), ("tanh", "tanh f = −0.762"), ("step", "sign f = −1")],
)
def test_outputs_of_the_selected_point(curve, output):
    # (2, 1) has f = −1 under x₁ + x₂ − 4: σ(−1) = 1/(1 + e).
    stage = selecting(replace(TRIAL, line=Line(1, 1, -4)), 1)
    assert f"f = −1,  {output}" in texts("output", stage, PanelSettings(curve=curve))


@pytest.mark.parametrize(("plot", "readout"), [("output", "f = −2,  p = 0.119"), ("loss", "γ̂ = −2,  Log = 2.13,")])
def test_the_probe_shows_on_the_curve_with_its_numbers(plot, readout):
    stage = stage_of(replace(TRIAL, line=Line(1, 1, -4)), view=View(probe=(1.5, 0.5)))
    assert any(text.startswith(readout) for text in texts(plot, stage))
    probes = [mark for mark in marks(plot, stage) if isinstance(mark, Symbols) and mark.symbol.shape is Shape.PLUS]
    assert len(probes) == 3  # on the curve, in the legend and beside the numbers


@pytest.mark.parametrize(("model", "name"), [("hard", "Hinge"), ("logistic", "Log"), ("perceptron", "Perceptron")])
def test_the_points_sit_on_the_models_own_loss(model, name):
    stage = stage_of(replace(TRIAL, choice=ModelChoice(model), line=Line(1, 0, -2.5)))
    margins = stage.focus.measured.functional_margins
    losses = {
        "Hinge": np.maximum(0, 1 - margins),
        "Log": np.logaddexp(0, -margins),
        "Perceptron": np.maximum(0, -margins),
    }
    spots, rows = PLOTS["loss"].draw(stage, 900, 600, PanelSettings()).dots[0]
    assert np.corrcoef(spots[:, 1], losses[name][rows])[0, 1] == pytest.approx(-1, abs=1e-12)
    assert {name, "Hinge", "Log", "0–1", "(t − p)²"} <= set(texts("loss", stage))


@pytest.mark.parametrize("size", [(380, 330), (380, 440), (520, 900), (640, 680), (1300, 900), (795, 240)])
@pytest.mark.parametrize("plot", PLOTS)
def test_text_is_whole_and_clear_of_other_text_and_of_the_points(qt, plot, size):
    for scene in (TRIAL, replace(EXAMPLES["overlapping"].scene(), choice=LOGISTIC.choice)):
        settings = PanelSettings(folds=2)
        stage = finish(studied(plot, stage_of(scene, view=View(probe=(1, 1))), settings))
        figure = PLOTS[plot].draw(stage, *size, settings)
        written = [mark for layer in figure.layers for mark in layer.marks if isinstance(mark, Text) and mark.text]
        boxes = [box_of(text) for text in written]
        for at, (text, box) in enumerate(zip(written, boxes, strict=True)):
            assert ("…" in text.text, Rect(0, 0, *size).overlap(box)) == (False, box), text
            assert not any(map(box.overlap, boxes[:at])), text
            assert not any(box.grown(3).covers(dots.spots).any() for dots in figure.dots), text


def box_of(text):
    (x, y), width = text.spot, text_width(text.text, text.size, text.bold)
    if text.upward:
        return Rect.around((x, y), 0.8 * text.size, width)
    return Rect.around((x + (0.5 - text.anchor) * width, y), width, 0.8 * text.size)


def test_losses_of_a_point_and_their_sums():
    # γ̂ = 3, 2, 1, 0, 3, 5, 9 under x₁ + 2x₂ − 6.
    found = texts("loss", selecting(replace(TRIAL, line=Line(1, 2, -6)), 3))
    assert {"Hinge: Σ = 1", "Log: Σ = 1.24", "0–1: Σ = 1", "(t − p)²: Σ = 0.341"} <= set(found)
    assert "γ̂ = 0,  Log = 0.693,  Hinge = 1,  0–1 = 1,  (t − p)² = 0.25" in found


def test_the_angle_plot_peaks_at_the_optimum():
    found = texts("angle", stage_of(replace(seven_points(), line=TRIAL.line)))
    assert {"Peak: Gap 1.414 at 45.0°", "your line: 60.3°, margin 0.620, Gap 1.364"} <= set(found)


@pytest.mark.parametrize("seed", range(20))
def test_gaps_from_the_hulls_equal_gaps_from_every_point(seed):
    random = np.random.default_rng(seed)
    y = np.resize([1, -1], 2 + seed)
    points = Points.of(random.integers(0, 4, (len(y), 2)) + np.outer(y, [seed % 3, 0]), y)
    gaps, angles = Gaps(points), np.linspace(-math.pi, math.pi, 73)
    expected = [Measurement.of(points, Line(math.cos(angle), math.sin(angle), 0)).gap for angle in angles]
    assert gaps.at(angles) == pytest.approx(expected, abs=1e-12)
    best = Measurement.of(points, gaps.centred(gaps.widest(), 2))
    assert best.gap >= max(expected) - 1e-12
    assert best.margin == pytest.approx(best.gap / 2, abs=1e-12)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("axes", [(0, 1), (0, 2), (1, 2)])
def test_the_landscape_is_the_surface_that_training_descends(loss, axes):
    terrain, line = Terrain(TRIAL.points, 2.0), np.array([0.4, 0.7, -2.8])
    lines = Slice.through(Line(*line), axes, terrain.mean).lines(line[None, axes])
    assert lines[0] == pytest.approx(line)
    assert terrain.heights(lines, loss)[0] == pytest.approx(Surface(TRIAL.points, 2.0, loss).value(np.roll(line, 1)))


def test_squared_error_has_two_valleys_on_the_shipped_scene():
    scene = EXAMPLES["not-convex"].scene()
    X, t = scene.points.X, (scene.points.y + 1) / 2

    def squared_error(w1):
        return np.mean((t - 1 / (1 + np.exp(-w1 * X[:, 0]))) ** 2)

    assert squared_error(0.7) > max(squared_error(-0.2), squared_error(1.8)) + 0.015
    for start, valley in ((-0.2, -0.19), (1.5, 1.8)):
        run = Recording(scene.points, scene.choice, "newton", Settings(loss="squared_error", start=Line(start, 0, 0)))
        end = run.step(500).after
        assert end.w1 == pytest.approx(valley, abs=0.05)
        hessian = Surface(scene.points, math.inf, "squared_error").hessian(np.array([end.b, end.w1, end.w2]))
        assert np.linalg.eigvalsh(hessian).min() > 0
    found = texts("landscape", stage_of(scene))
    assert found.index("The cut: convex") < found.index("The cut: not convex")


def test_a_sampled_landscape_says_so():
    scene = Scene(generate("overlapping", 2000), LOGISTIC.choice)
    assert any("a sample of 300 points" in text for text in texts("landscape", stage_of(scene), size=SIZES[0]))


def test_softmax_numbers():
    # w = (2, 0), b = −6 and a midpoint (0, 1) give θ₀ = (−1, 1), θ₁ = (1, 1). x = (3, 4).
    found = texts("softmax", selecting(replace(TRIAL, line=Line(2, 0, -6)), 5), PanelSettings(shift=(0, 0.5)))
    zero, one = found.index("θ₀ (−1)"), found.index("θ₁ (+1)")
    assert found[zero + 1 : zero + 7] == ["(−1, 1)", "3.000", "1.000", "0.141", "4.000", "0.500"]
    assert found[one + 1 : one + 7] == ["(1, 1)", "−3.000", "7.000", "0.990", "4.000", "0.500"]


@pytest.mark.parametrize("plot", PLOTS)
def test_an_export_has_no_handles(plot):
    symbols = [mark.symbol.shape for mark in marks(plot, stage_of(TRIAL)) if isinstance(mark, Symbols)]
    assert Shape.DIAMOND not in symbols
    assert len(texts(plot, stage_of(TRIAL))) > 8


@pytest.mark.parametrize("plot", PLOTS)
def test_nothing_to_plot_is_a_sentence(plot):
    for stage in (stage_of(Scene(NO_POINTS, LOGISTIC.choice)), stage_of(LOGISTIC, concealed=True)):
        found = marks(plot, stage)
        assert found
        assert all(isinstance(mark, Text) for mark in found)


AWKWARD = {
    "one place": Scene(Points.of([[1, 1], [1, 1]], [1, -1]), LOGISTIC.choice),
    "collinear": Scene(Points.of([[0, 0], [1, 0], [2, 0]], [1, -1, -1]), LOGISTIC.choice),
    "far off": Scene(Points.of(THREE.X + 1e9, THREE.y), LOGISTIC.choice),
    "tiny": Scene(Points.of(THREE.X * 1e-6, THREE.y), LOGISTIC.choice),
    "w = 0": replace(LOGISTIC, line=Line(0, 0, 0)),
    "huge line": replace(LOGISTIC, line=Line(1e100, -1e100, 1e100)),
    "tiny line": replace(LOGISTIC, line=Line(1e-90, 0, 0)),
    "curved": replace(LOGISTIC, choice=ModelChoice("kernel")),
    "held out": replace(LOGISTIC, points=Points.of(TRIAL.points.X, TRIAL.points.y, np.arange(7) % 4 == 0)),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenes_draw_finite_marks(name):
    stage = selecting(AWKWARD[name], 0)
    for plot in PLOTS:
        for mark in marks(plot, stage, size=SIZES[0]):
            assert np.isfinite(getattr(mark, "spots", getattr(mark, "spot", 0))).all(), plot


def written(model, number, options=None, **settings):
    plan = Plan.of(Stage(Scene(THREE, ModelChoice(model, options or {}))), TrainingChoices(**settings))
    return write_step(plan, plan.record().step(number))[1:]


def test_updates_are_written_with_their_numbers():
    # From zero p = ½, so g = (½(1, 3, 3) + ½(1, 4, 3) − ½(1, 1, 1)) / 3.
    batch = written("logistic", 1, {"C": math.inf}, rate=0.6)
    assert (batch[0], batch[-1]) == ("g = (1/m) Σ (t − p)(1, x) = (0.1667, 1, 0.8333)", "   = (0.1, 0.6, 0.5)")
    assert "r = (0, w)/(Cm) = (0, 0.2, 0.1667)" in written("logistic", 2, rate=0.6)
    assert "∇F = (−0.1667, −1, −0.8333),  F = J + ‖w‖²/(2Cm)" in written("logistic", 1, method="newton")
    assert written("perceptron", 2) == [
        "x = (1, 1),  y = −1,  y f = −7 ≤ 0",
        "w ← w + ηyx = (3, 3) + 1·(−1)·(1, 1) = (2, 2)",
        "b ← b + ηy = 1 + 1·(−1) = 0",
    ]
    assert written("hard", 1)[2:] == [
        "δ = (Eⱼ − Eᵢ)/‖xᵢ − xⱼ‖² = 2/8 = 0.25",
        "αᵢ + yᵢδ: 0 → 0.25,   αⱼ − yⱼδ: 0 → 0.25",
        "w ← w + δ(xᵢ − xⱼ) = (0.5, 0.5),  b = −2",
    ]


def test_a_film_spreads_over_the_whole_run():
    stage = stage_of(LOGISTIC)
    frames = finish(training_frames(stage, TrainingChoices(rate=0.3)))
    numbers = [int(frame.playback.curves.numbers[-1]) for frame in frames]
    assert (len(frames), numbers[:3], frames[1].caption) == (80, [0, 1, 2], "Step 1")
    assert numbers == sorted(set(numbers))
    assert np.diff(numbers).tolist() == sorted(np.diff(numbers))
    assert frames[-1].playback.path[-1] == pytest.approx([*stage.best.w, stage.best.b], abs=1e-3)


@pytest.mark.parametrize(
    ("stage", "settings", "cause"),
    [
        (Stage(replace(LOGISTIC, choice=ModelChoice("bayes"))), {}, "no training steps"),
        (Stage(LOGISTIC, concealed=True), {}, "give the answer away"),
        (Stage(LOGISTIC), {"rate": -1}, "rate must be"),
    ],
)
def test_a_film_is_refused_with_the_cause(stage, settings, cause):
    with pytest.raises(InputError, match=cause):
        finish(training_frames(stage, TrainingChoices(**settings)))


def test_a_penalised_loss_is_named_so_and_agrees_with_the_maths_page():
    last = finish(training_frames(stage_of(LOGISTIC), TrainingChoices(method="newton")))[-1]
    line, points = last.playback.line, LOGISTIC.points
    plain = np.logaddexp(0, -points.y * (points.X @ line.w + line.b)).mean()
    assert (round(plain, 4), round(plain + line.norm**2 / 14, 4)) == (0.1835, 0.2889)
    assert "Cross-entropy + penalty: 0.2889" in texts("curves", last, size=(477, 170))
    assert {"Cross-entropy + penalty", "Squared error + penalty"} <= set(texts("landscape", last))
    results = {
        entry.remark: entry.text[-6:] for entry in write_page(last).answer[0].entries if hasattr(entry, "remark")
    }
    assert (results["cross-entropy"], results["cross-entropy + penalty"]) == ("0.1835", "0.2889")
    assert "Cross-entropy" in texts("landscape", stage_of(EXAMPLES["not-convex"].scene()))


@pytest.mark.parametrize(("plot", "far"), [("output", 5), ("loss", 6)])
def test_far_points_wait_at_the_end_of_a_short_axis(plot, far):
    # γ̂ = 17, 13, 9, 5, 6, 12, 27.
    found = texts(plot, stage_of(TRIAL))
    assert f"{far} points are off the axis, at the arrows" in found
    assert max(int(text) for text in found if text.isdigit()) <= 8


def test_the_close_up_tells_your_margin_from_the_best():
    symbols = [
        mark
        for mark in marks("angle", selecting(replace(TRIAL, choice=ModelChoice("hard")), 0), size=SIZES[0])
        if isinstance(mark, Symbols)
    ]
    best, yours = (
        [mark.spots[0] for mark in symbols if mark.symbol.shape is shape][1] for shape in (Shape.PLUS, Shape.DIAMOND)
    )
    assert (yours[0] - best[0] > 40, yours[1] - best[1] > 5) == (True, True)


def test_a_film_on_inseparable_points_is_refused_or_says_how_it_ends():
    clouds = generate("overlapping")
    with pytest.raises(InputError, match=r"No line separates .* soft margin"):
        finish(training_frames(stage_of(Scene(clouds, ModelChoice("hard"))), TrainingChoices()))
    frames = finish(training_frames(stage_of(Scene(clouds, ModelChoice("perceptron"))), TrainingChoices()))
    assert (len(frames), frames[-1].caption) == (61, "Step 60: it will never settle")
