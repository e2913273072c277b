"""What happens where the user names no model or no rate, and what a run that ends short says."""

import json
import math

import numpy as np
import pytest

import margin_gui
from margin_gui.cli import main
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.core.steps import finish
from margin_gui.figures import training_run
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.stage import Stage
from margin_gui.models.fitting import asked_for
from margin_gui.models.linear import perceptron
from margin_gui.models.registry import choose
from margin_gui.models.training import LOSSES, MAX_STEPS, METHODS, Recording, Settings, descent
from tests.models.problems import SEVEN_X, SEVEN_Y, SHAPES, clarabel_minimum, clouds, problem, signed_rows, stretched

SCORES = Points.of(clouds(40)[0] * 15 + 65, clouds(40)[1])


@pytest.mark.parametrize(
    ("options", "model", "kernel"),
    [
        ({}, "hard", None),
        ({"C": 3}, "soft", None),
        ({"kernel": "rbf", "gamma": 2}, "kernel", "rbf"),
        ({"gamma": 2, "C": 3}, "kernel", "rbf"),
        ({"degree": 2}, "kernel", "poly"),
        ({"model": "kernel", "coef0": 1}, "kernel", "poly"),
        ({"kernel": "linear", "gamma": 2}, "kernel", "linear"),
    ],
)
def test_the_options_choose_what_is_not_named(options, model, kernel):
    choice = margin_gui.fit(SEVEN_X, SEVEN_Y, **options).choice
    assert (choice.name, choice.options.get("kernel")) == (model, kernel)
    assert all(choice.options[key] == value for key, value in options.items() if key != "model")


@pytest.mark.parametrize(
    ("model", "key", "value"), [("soft", "kernel", "rbf"), ("hard", "C", 1), ("bayes", "gamma", 2)]
)
def test_an_option_that_the_named_model_lacks_is_refused(model, key, value):
    with pytest.raises(margin_gui.InputError, match=f"{model} has no option {key}.*kernel"):
        margin_gui.fit(SEVEN_X, SEVEN_Y, model, **{key: value})


def test_a_scene_keeps_its_model_where_that_will_do_and_its_other_options():
    present = choose("logistic", gamma=3)
    assert asked_for(None, {"C": 5}, present) == choose("logistic", gamma=3, C=5)
    assert asked_for("hard", {}, present) == choose("hard", gamma=3)
    assert asked_for(None, {"kernel": "poly"}, present) == choose("kernel", gamma=3, kernel="poly")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("method", ["batch", "newton"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_default_rate_never_raises_the_loss(shape, method, loss):
    for seed in range(6):
        plain, y = problem(shape, seed)
        X, C = stretched(plain, seed)
        recording = Recording(Points.of(X, y), choose("logistic", C=C), method, Settings(loss=loss))
        losses = recording.curves(30).loss
        assert (np.diff(losses) <= 1e-9 * losses[:-1]).all()


@pytest.mark.parametrize(("scale", "C"), [(1, 1e-12), (100, math.inf), (1e14, 1)])
def test_single_point_updates_stay_bounded_at_the_default_rate(scale, C):
    X, y = clouds(30)
    recording = Recording(Points.of(X * scale + scale, y), choose("logistic", C=C), "single")
    assert recording.curves(1000).loss.max() < 3 * math.log(2)


@pytest.mark.parametrize("method", ["batch", "single"])
def test_the_usual_rate_stays_where_it_is_safe(method):
    assert METHODS[method].default_rate(Points.of(SEVEN_X, SEVEN_Y), choose("logistic")) == 0.1


def test_a_run_that_ends_short_says_how_short_and_why():
    recording = Recording(SCORES, choose("logistic", C=math.inf))
    reached, best = recording.fit(MAX_STEPS).objective, margin_gui.fit(SCORES.X, SCORES.y, "logistic", C=math.inf)
    assert recording.ending == descent.CRAWLED
    assert recording.ending.shortfall() == f"The objective is {reached:.4g}, where the best is {best.objective:.4g}."
    assert (recording.curves().ending, recording.curves(MAX_STEPS - 1).ending) == (recording.ending, None)


def test_a_run_on_separable_points_that_never_separates_them_says_so(monkeypatch):
    monkeypatch.setattr(descent, "MAX_STEPS", 500)
    recording = Recording(Points.of([[25, 30_000], [45, 90_000]], [-1, 1]), choose("logistic", C=math.inf))
    assert recording.fit(MAX_STEPS).errors == 1
    assert recording.ending == descent.CRAWLED
    assert "would go on to" in recording.ending.shortfall()


@pytest.mark.parametrize(("loss", "words"), [("cross_entropy", "the best is"), ("squared_error", "would go on to")])
def test_a_film_that_is_cut_short_says_so_on_its_last_frame(monkeypatch, loss, words):
    monkeypatch.setattr(training_run, "_MOST_WORK", 400)
    stage = Stage(Scene(SCORES, ModelChoice("logistic")))
    *_, earlier, last = map(notice_for, finish(training_run.training_frames(stage, TrainingChoices(loss=loss))))
    assert earlier is None
    assert words in last.headline and "only the first steps" in last.detail


@pytest.mark.parametrize("shape", SHAPES)
def test_novikoffs_margin_is_the_widest_and_bounds_the_updates(shape):
    for seed in range(8):
        X = problem(shape, seed)[0]
        scores = X @ [2, -1]
        y = np.where(scores > scores.mean() + 0.01, 1.0, -1.0)
        points = Points.of(X, y)
        radius, margin = perceptron.radius_and_margin(points)
        assert 0.5 / margin**2 == pytest.approx(
            clarabel_minimum(np.ones(3), np.zeros(3), -signed_rows(X, y), -np.ones(len(y))), rel=1e-5
        )
        if points.has_both_classes:
            assert Recording(points, choose("perceptron")).step(MAX_STEPS).number <= (radius / margin) ** 2


def test_novikoffs_margin_far_from_the_origin():
    points = Points.of([[1e12, 0], [1e12 + 1, 0]], [-1, 1])
    assert perceptron.radius_and_margin(points) == pytest.approx((1e12, 0.5e-12), rel=1e-9, abs=0)


def test_the_stopped_perceptron_gives_its_bound_and_the_way_out(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(perceptron.rosenblatt, "_MAX_WORK", 100_000)
    (path := tmp_path / "two.csv").write_text("age,salary,label\n25,30000,0\n45,90000,1\n")

    def output(*flags):
        assert main(["fit", str(path), "--model", "perceptron", *flags]) == 0
        return capsys.readouterr().out

    assert "(R/γ)² = (90000/7.517)² ≈ 1.4e8 updates. Add --standardise." in output()
    assert json.loads(output("--json"))["update_bound"]["gamma"] == pytest.approx(math.hypot(7.5, 0.5), rel=1e-6)
    assert json.loads(output("--json", "--standardise"))["status"] == "optimal"
