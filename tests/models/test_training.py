"""Training, step by step."""

import math

import numpy as np
import pytest

import margin_gui
from margin_gui import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.steps import finish
from margin_gui.models.registry import MODELS, choose
from margin_gui.models.svm import duality
from margin_gui.models.training import LOSSES, MAX_STEPS, METHODS, Recording, Settings, Surface, descent
from tests.models.problems import SEVEN_X, SEVEN_Y, clouds, problem

SEVEN = Points.of(SEVEN_X, SEVEN_Y)
CLOUDS = Points.of(*clouds(30))
LI_HANG = Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def logistic(points, method, C=1.0, **settings):
    return Recording(points, choose("logistic", C=C), method, Settings(**settings))


def theta(line):
    return np.array([line.b, line.w1, line.w2])


def test_every_trainer_exists():
    assert {name for model in MODELS.values() for name in model.trainers} == set(METHODS)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("C", [0.3, math.inf])
def test_derivatives_match_finite_differences(loss, C):
    surface, at = Surface(CLOUDS, C, loss), np.array([0.3, -0.8, 1.1])

    def slopes(function):
        return np.array([function(at + h) - function(at - h) for h in 1e-6 * np.eye(3)]) / 2e-6

    assert surface.gradient(at) == pytest.approx(slopes(surface.value), abs=1e-8)
    assert surface.hessian(at) == pytest.approx(slopes(surface.gradient), abs=1e-8)


def test_a_batch_step_by_hand():
    step = logistic(LI_HANG, "batch", math.inf, rate=0.6).step(1)
    assert step.update.pull == pytest.approx((0.5 / 3, 3 / 3, 2.5 / 3))
    assert theta(step.after) == pytest.approx([0.1, 0.6, 0.5])
    assert (step.before, step.rows) == (Line(0, 0, 0), ())


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("C", [2, math.inf])
def test_a_single_point_step_follows_the_formula(loss, C):
    step = logistic(SEVEN, "single", C, rate=0.2, loss=loss, start=Line(1, -1, 0.5)).step(3)
    (row,) = step.rows
    x, t, before = np.array([1, *SEVEN_X[row]]), (SEVEN_Y[row] + 1) / 2, theta(step.before)
    p = 1 / (1 + math.exp(-before @ x))
    error = t - p if loss == "cross_entropy" else 2 * (t - p) * p * (1 - p)
    assert (step.update.f, step.update.p, step.update.error) == pytest.approx((before @ x, p, error))
    assert theta(step.after) == pytest.approx(before + 0.2 * (error * x - before * [0, 1, 1] / (C * 7)))


@pytest.mark.parametrize("loss", LOSSES)
def test_a_newton_step_solves_its_system(loss):
    step = logistic(SEVEN, "newton", loss=loss, start=Line(1, 2, -6)).step(1)
    update = step.update
    assert np.dot(update.hessian, update.direction) == pytest.approx(-np.array(update.gradient))
    assert theta(step.after) - theta(step.before) == pytest.approx(update.damping * np.array(update.direction))


@pytest.mark.parametrize(
    ("method", "settings", "tolerance"),
    [
        ("batch", {"rate": 1}, 1e-5),
        ("single", {}, 2e-3),
        ("newton", {}, 1e-8),
        ("newton", {"start": Line(-40, -70, 28)}, 1e-8),
    ],
)
@pytest.mark.parametrize("C", [1, math.inf])
def test_descent_ends_at_the_exact_answer(method, settings, tolerance, C):
    recording, exact = logistic(CLOUDS, method, C, **settings), margin_gui.fit(CLOUDS.X, CLOUDS.y, "logistic", C=C)
    end = recording.step(MAX_STEPS)
    assert theta(end.after) == pytest.approx(theta(exact.line), abs=tolerance)
    assert end.loss == pytest.approx(exact.objective / 30, rel=1e-6)
    assert method == "single" or recording.ending == descent.CONVERGED


@pytest.mark.parametrize("method", ["batch", "single", "newton"])
def test_too_high_a_rate_diverges_without_overflow(method):
    recording = logistic(SEVEN, method, rate=50)
    assert 1e10 < recording.step(MAX_STEPS).loss < math.inf
    assert recording.ending == descent.DIVERGED


def test_separable_data_makes_w_grow():
    recording = logistic(SEVEN, "newton", math.inf)
    assert recording.step(MAX_STEPS).after.norm > 20
    assert (np.diff(recording.curves().norm) > 0).all()
    assert recording.ending.status == "no_finite_optimum"


@pytest.mark.parametrize(("C", "ending"), [(1, descent.JITTERING), (1000, descent.FALLEN_SHORT)])
def test_single_point_training_tells_how_far_it_got_when_its_steps_run_out(monkeypatch, C, ending):
    monkeypatch.setattr(descent, "MAX_STEPS", 14_000)
    recording, exact = logistic(SEVEN, "single", C), margin_gui.fit(SEVEN.X, SEVEN.y, "logistic", C=C)
    is_near = recording.step(MAX_STEPS).loss <= 1.001 * exact.objective / (7 * C)
    assert (recording.ending, is_near) == (ending, ending == descent.JITTERING)


def test_squared_error_stalls_where_the_sigmoid_is_flat():
    recording = logistic(SEVEN, "batch", math.inf, loss="squared_error", start=Line(-40, -70, 28))
    assert recording.fit(MAX_STEPS).errors == 3
    assert recording.ending == descent.STALLED


def test_runs_are_repeatable_and_follow_the_seed():
    first, again, other = (logistic(CLOUDS, "single", seed=seed).step(40) for seed in (1, 1, 2))
    assert first == again != other


def test_the_perceptron_follows_li_hang():
    recording = Recording(LI_HANG, choose("perceptron"))
    steps = [recording.step(number) for number in range(1, 8)]
    assert [step.rows for step in steps] == [(0,), (2,), (2,), (2,), (0,), (2,), (2,)]
    assert (steps[1].update.f, steps[3].after, steps[6].after) == (7, Line(0, 0, -2), Line(1, 1, -3))
    assert recording.ending.status == "optimal"
    assert recording.trail(6, length=3) == [steps[2].after, steps[4].after]


def test_inseparable_points_end_smo_at_once():
    recording = Recording(CLOUDS, choose("hard"))
    assert (recording.last, recording.ending.status) == (0, "not_separable")


def test_the_perceptron_thrashes_on_inseparable_points_and_counts_its_errors():
    recording = Recording(CLOUDS, choose("perceptron"))
    steps = [recording.step(number) for number in range(61)]
    assert (recording.last, recording.ending.status, recording.loss_title) == (60, "not_separable", "Errors")
    assert steps[0].loss == (CLOUDS.y < 0).sum()
    for step in steps[1:]:
        assert step.after != step.before
        assert step.loss == (np.sign(CLOUDS.X @ step.after.w + step.after.b) != CLOUDS.y).sum() > 0


def test_an_smo_step_by_hand():
    recording = Recording(LI_HANG, choose("hard"))
    step = recording.step(1)
    assert (step.rows, step.after, step.loss) == ((0, 2), Line(0.5, 0.5, -2), -0.25)
    assert (step.update.errors, step.update.curvature, step.update.alpha_after) == ((-1, 1), 8, (0.25, 0.25))
    assert recording.fit(0).alpha.tolist() == [0, 0, 0]


@pytest.mark.parametrize(("shape", "C"), [("clouds", 1), ("grid", 10), ("copies", 0.1), ("apart", math.inf)])
def test_smo_ends_at_the_exact_answer(shape, C):
    X, y = problem(shape, 5, n=40)
    recording, exact = Recording(Points.of(X, y), choose("soft", C=C)), margin_gui.fit(X, y, "soft", C=C)
    end = recording.fit(MAX_STEPS)
    assert recording.ending.status == "optimal"
    assert theta(end.line) == pytest.approx(theta(exact.line), abs=1e-6)
    assert (end.alpha * y) @ X == pytest.approx(end.w)
    assert duality(end).dual == pytest.approx(exact.objective)
    assert (np.diff(recording.curves().loss) <= 1e-12).all()


def test_rows_refer_to_the_scene_when_points_are_held_out():
    points = Points.of([[0, 0], *LI_HANG.X], [1, *LI_HANG.y], [True, False, False, False])
    assert Recording(points, choose("hard")).fit(1).support.tolist() == [1, 3]


def test_scrubbing_and_thinned_curves():
    recording = logistic(CLOUDS, "batch", math.inf, rate=60)
    late, early = recording.step(900), recording.step(5)
    assert (recording.last, recording.step(-3).number, recording.step(6).before) == (900, 0, early.after)
    whole, thinned = recording.curves(), recording.curves(most=50)
    assert len(thinned.numbers) <= 52 and thinned.loss[-1] == late.loss
    assert thinned.loss.max() == whole.loss.max()
    assert recording.curves(5).theta[-1] == pytest.approx(theta(early.after))


@pytest.mark.parametrize(
    ("points", "model", "method", "settings"),
    [
        (SEVEN, "bayes", "", {}),
        (SEVEN, "hard", "newton", {}),
        (SEVEN, "logistic", "", {"rate": math.nan}),
        (SEVEN, "logistic", "", {"loss": "hinge"}),
        (Points.of([[0, 0]], [1]), "logistic", "", {}),
        (Points.of(*clouds(20_001)), "soft", "", {}),
    ],
)
def test_refuses_what_it_cannot_train(points, model, method, settings):
    with pytest.raises(InputError):
        Recording(points, choose(model), method, Settings(**settings))


@pytest.mark.parametrize("method", ["batch", "newton"])
def test_terms_that_cancel_leave_no_noise_in_the_line(method):
    scene = EXAMPLES["not-convex"].scene()  # symmetric, so that w₂ and b stay 0
    recording = Recording(scene.points, scene.choice, method)
    finish(recording.advance(40))
    assert {(recording.step(k).after.w2, recording.step(k).after.b) for k in range(1, recording.last + 1)} == {(0, 0)}
