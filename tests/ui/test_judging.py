"""ROC, precision-recall, the confusion matrix, sweeps and cross-validation, as a user works them."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

import margin_gui
from margin_gui.cli import main
from margin_gui.core import edits
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.measurement import Roc
from margin_gui.core.points import Machine
from margin_gui.core.scene import ModelChoice, Pin, Scene
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.plots.roc import threshold_at
from margin_gui.ui.widgets.panel import Throttle
from tests.ui.driver import LEFT, PLAIN

Key = Qt.Key
OVERLAPPING = EXAMPLES["overlapping"].scene()
MOONS = Scene(generate("moons", 60), ModelChoice("kernel", {"gamma": "scale"}))


def open_plot(user, name, scene=None):
    if scene:
        user.load(scene)
    user.store.set_panel(plot=name)
    user.push(user.window.side.tabs["plots"])
    user.settle()
    return user.window.side.pages["plots"]


def texts(view):
    figure = view.draw(*view.figure_size)
    return [mark.text for layer in figure.layers for mark in layer.marks if isinstance(mark, Text)]


def counts(view):
    """The cells of each matrix, row by row."""
    return [int(text) for text in texts(view) if text.isdecimal()]


def place(view, across, up):
    """These shares of the way through the chart."""
    area = view.figure.handles[0].area
    return QPoint(round(area.left + across * area.width), round(area.bottom - up * area.height))


def start_long_search(user):
    page = open_plot(user, "roc", Scene(generate("moons", 1500), ModelChoice("kernel")))
    user.store.set_panel(plot="validation", folds=20)
    user.wait_until(lambda: user.stage.study)
    return page


@pytest.mark.parametrize(
    ("plot", "name", "area"), [("roc", "AUC", roc_auc_score), ("precision-recall", "AP", average_precision_score)]
)
def test_a_drag_on_the_curve_sets_the_threshold_in_one_step(user, plot, name, area):
    page = open_plot(user, plot, OVERLAPPING)
    view, fit, y = page.view, user.stage.answer.fit, OVERLAPPING.points.y
    assert f"Training set: {name} {area(y, fit.f):.3f}" in texts(view)
    user.drag_on(view.viewport(), place(view, 0.05, 0.9), place(view, 0.5, 0.95))
    t = user.scene.threshold
    assert t != 0 and user.stage.answer.fit is fit and len(user.store.history.past) == 1
    assert counts(view)[-4:] == confusion_matrix(y, np.where(fit.f >= t, 1, -1), labels=[1, -1]).ravel().tolist()
    assert f"{np.mean(y[fit.f >= t] > 0):.1%}".replace("100.0", "100") in texts(view)

    QTest.keyClick(view, Key.Key_Right)
    assert np.sum(fit.f >= user.scene.threshold) == np.sum(fit.f >= t) + 1
    user.command("undo")
    assert user.scene.threshold == t
    user.type(page.judging.threshold.entry, "inf")
    assert user.scene.threshold == t and "must be a number" in user.window.banners.message.detail.text()
    user.push(page.judging.threshold.reset)
    assert user.scene.threshold == 0


@pytest.mark.parametrize(
    "scores", [[0, 0, 0], [1e-9, 2e-9, 3], [-5, -4, -4], [1, np.nextafter(1, 2), 1e80], [-1, 0, 1]]
)
def test_every_place_on_a_curve_has_a_threshold(scores):
    roc = Roc.of(np.array(scores, float), np.array([True, False, True]))
    places = list(range(len(roc.thresholds)))
    assert [roc.position(threshold_at(roc, place)) for place in places] == places
    assert threshold_at(roc, roc.position(0)) == 0


def test_pins_are_compared_on_the_test_points(user):
    scene = replace(edits.hold_out(MOONS, 0.5, 1), pins=(Pin(ModelChoice("logistic"), label="mine"),))
    view, (X, y, held) = open_plot(user, "roc", scene).view, (scene.points.X, scene.points.y, scene.points.held_out)
    f = margin_gui.fit(X[~held], y[~held], "logistic").decision(X[held])
    assert f"mine (test): AUC {roc_auc_score(y[held], f):.3f}" in texts(view)


def test_a_machines_answer_does_not_stand_in_for_the_whole_matrix(user):
    page = open_plot(user, "confusion", replace(EXAMPLES["iris-3"].scene(), choice=ModelChoice("hard")))
    user.store.choose_machine(Machine(1, 0))
    user.settle()
    assert user.store.working_stage.best.status == "optimal"
    assert counts(page.view) == [] and "nothing to plot" in " ".join(texts(page.view))


def test_many_classes_have_a_whole_matrix_and_a_machines_curve(user):
    scene = replace(EXAMPLES["iris-3"].scene(), choice=ModelChoice("soft"))
    page, points = open_plot(user, "confusion", scene), scene.points
    assert counts(page.view) == confusion_matrix(points.y, user.stage.many.predict(points.X)).ravel().tolist()
    user.store.set_view(machine=Machine(2, 1))
    user.choose(page.plots, "roc")
    fit = user.stage.many.machines[Machine(2, 1)]
    assert f"Training set: AUC {roc_auc_score(fit.points.y, fit.f):.3f}" in texts(page.view)
    assert not page.view.figure.handles and not page.judging.threshold.isVisible()


def test_holding_out_counts_training_and_test_apart(user):
    page = open_plot(user, "confusion", OVERLAPPING)
    controls = page.judging.hold_out
    user.type(controls.share.entry, "25%")
    points = user.scene.points
    held = points.held_out
    assert held.sum() == 20
    predicted = margin_gui.fit(points.X[~held], points.y[~held], "soft").predict(points.X)
    expected = [confusion_matrix(points.y[rows], predicted[rows], labels=[1, -1]) for rows in (~held, held)]
    assert counts(page.view) == np.ravel(expected).tolist()
    assert f"Training accuracy: {np.mean((predicted == points.y)[~held]):.1%}" in texts(page.view)

    QTest.keyClick(controls.seed, Key.Key_Up)
    assert not np.array_equal(user.scene.points.held_out, held)
    QTest.keyClick(controls.seed, Key.Key_Down)
    assert np.array_equal(user.scene.points.held_out, held)
    user.type(controls.share.entry, "250")
    assert "from 0% to 90%" in user.window.banners.message.detail.text()
    user.slide(controls.share.slider, 0)
    assert not user.scene.points.any_held_out


def test_playing_and_scrubbing_a_sweep_is_one_step_of_undo(user, monkeypatch):
    monkeypatch.setattr("margin_gui.ui.pages.compare.judging.FRAME_MS", 1)
    page = open_plot(user, "sweep")
    user.push(page.view.remedy)
    before, steps = user.scene, len(user.store.history.past)
    seen = set()
    user.store.changed.connect(lambda: seen.add(user.stage.caption))
    QTest.mouseClick(page.judging.play, LEFT)
    user.wait_until(lambda: not user.store.is_dragging)
    assert len(seen - {""}) == len(user.stage.study.found.values) == 41
    assert (user.scene.choice.options["C"], user.stage.caption) == (1e6, "")

    user.settle()
    QTest.mouseClick(page.view.viewport(), LEFT, PLAIN, place(page.view, 0.5, 0.5))
    assert user.scene.choice.options["C"] == 10
    QTest.keyClick(page.view, Key.Key_Right)
    assert user.scene.choice.options["C"] == 18
    user.drag_on(page.view.viewport(), place(page.view, 0.3, 0.5), QPoint(5, 60))
    assert user.scene.choice.options["C"] == 1e-4
    assert len(user.store.history.past) == steps + 1
    user.command("undo")
    assert user.scene is before


def test_the_sweep_follows_the_points_and_rests_while_hidden(user):
    page = open_plot(user, "sweep", replace(seven_points(), choice=ModelChoice("kernel")))
    user.choose(page.judging.parameter, "gamma")
    user.click((1, 4))
    study = user.stage.study
    assert study.found.values[0] == 0.001 and study.topic.points is user.scene.points
    QTest.mouseClick(page.judging.play, LEFT)
    user.push(user.window.side.tabs["plots"])
    assert (user.store.is_dragging, user.stage.caption) == (False, "")
    user.click((1, 5))
    assert user.stage.study is study


def test_a_refresh_that_was_due_starts_no_sweep_once_the_page_is_hidden(user):
    judging = open_plot(user, "roc", replace(seven_points(), choice=ModelChoice("soft"))).judging
    user.store.set_panel(plot="sweep")
    user.store.open_page(None)
    user.wait_until(lambda: not any(throttle.isActive() for throttle in judging.findChildren(Throttle)))
    user.settle()
    assert user.stage.study is None


def test_a_sweep_of_many_classes_gives_error_rates(user):
    scene = edits.hold_out(replace(EXAMPLES["pinwheel"].scene(), choice=MOONS.choice), 0.3, 0)
    open_plot(user, "sweep", scene)
    sweep, points = user.stage.study.found, scene.points
    peer = SVC(C=1, gamma="scale", tol=1e-8).fit(points.training.X, points.training.y)
    wrong = peer.predict(points.X) != points.y
    assert sweep.readings[sweep.values.index(1)][:2] == (wrong[~points.held_out].mean(), wrong[points.held_out].mean())


@pytest.mark.parametrize("points", [MOONS.points, generate("blobs", 60, classes=3)])
def test_a_cell_puts_its_model_on_the_canvas_and_the_search_stays(user, points):
    page = open_plot(user, "validation", replace(MOONS, points=points))
    study, view = user.stage.study, page.view
    found = study.found
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, place(view, 4.5 / 11, 4.5 / 9))
    assert user.scene.choice.options == found.options((4, 4))
    QTest.keyClick(view, Key.Key_Right)
    QTest.keyClick(view, Key.Key_Down)
    user.settle()
    options = found.options((5, 3))
    assert user.stage.solved.choice.options.items() >= options.items() and user.stage.study is study
    wrong = cross_val_predict(SVC(**options, tol=1e-8), points.X, points.y, cv=PredefinedSplit(found.folds)) != points.y
    assert found.error[5, 3] == pytest.approx(wrong.mean())
    assert "Best: C = {C:g}, γ = {gamma:g} ({:.1%})".format(found.error.min(), **found.best).replace(
        "(0.0%", "(0%"
    ) in texts(view)

    QTest.keyClick(page.judging.fold, Key.Key_Up)
    user.settle()
    assert user.stage.fold.rows.tolist() == np.flatnonzero(found.folds == 0).tolist()
    assert f"fitted without it: {wrong[found.folds == 0].sum()} of 12 wrong" in texts(user.window.canvas)
    assert not user.scene.points.any_held_out
    user.push(user.window.side.tabs["plots"])
    assert user.stage.fold is None


def test_folds_and_seed_are_set_and_too_many_are_explained(user):
    page = open_plot(user, "validation", replace(seven_points(), choice=ModelChoice("soft")))
    assert "5 folds need 5 training points" in " ".join(texts(page.view))
    user.type(page.judging.folds, "3")
    before = user.stage.study.found.folds
    assert "3-fold cross-validation" in texts(page.view)
    user.type(page.judging.seed, "7")
    assert not np.array_equal(user.stage.study.found.folds, before)


def test_an_edit_makes_the_result_stale_until_it_is_found_again(user):
    view = open_plot(user, "validation", OVERLAPPING).view
    user.press(OVERLAPPING.points.X[0])
    user.hover((0, 0))
    user.hover((1, 2))
    user.settle()
    assert "Out of date" in texts(view)
    user.release((1, 2))
    assert "Out of date" not in texts(view) and user.stage.study.topic.points is user.scene.points


def test_a_search_can_be_stopped_and_keeps_what_it_has(user):
    page = start_long_search(user)
    user.wait_until(page.judging.stop.isVisible)
    user.push(page.judging.stop)
    done = user.stage.study.found.done
    assert done.any() and not done.all()
    assert f"20-fold cross-validation: {done.sum()} of 99 done" in texts(page.view)
    QTest.mouseClick(page.judging.again, LEFT)
    assert not user.store.is_idle
    user.store.open_page(None)
    assert user.store.is_idle


def test_the_window_closes_during_a_search(user):
    start_long_search(user)
    assert user.window.close()
    assert not any(worker.isRunning() for worker in user.store.workers.values())


def test_softmax_has_a_curve_for_each_class(user):
    scene = EXAMPLES["iris-3"].scene()
    shown = texts(open_plot(user, "roc", scene).view)
    p = user.stage.many.probability(scene.points.X)
    for k, name in enumerate(scene.class_names):
        assert f"{name}: AUC {roc_auc_score(scene.points.y == k, p[:, k]):.3f}" in shown


@pytest.mark.parametrize("plot", ["confusion", "sweep", "validation"])
def test_a_selected_machine_leaves_the_plots_of_the_whole_model_alone(user, plot):
    view = open_plot(user, plot, Scene(generate("blobs", 45, classes=3), ModelChoice("soft"))).view
    before = texts(view)
    user.store.set_view(machine=Machine(2, 1))
    user.settle()
    assert {text for text in texts(view) if ": " in text} == {text for text in before if ": " in text} != set()


def test_tasks_are_set_on_the_threshold_and_on_a_search(user, tmp_path):
    recall = {"text": "[[recall]]", "goal": [{"of": "recall", "min": 100}], "may_change": ["threshold"]}
    best = {"text": "[[cv_error]]", "goal": [{"of": "cv_excess", "max": 0}], "may_change": ["C"]}
    search = {"options": {"C": 2}, "page": "plots", "panel": {"plot": "validation", "folds": 4, "fold": 2}}
    steps = [
        {"example": "overlapping", "set": {"threshold": 1, "page": "plots", "panel": {"plot": "roc"}}, "task": recall},
        {"example": "overlapping", "text": "[[cv_C]]", "set": search, "task": best},
    ]
    path = tmp_path / "a.margin-lesson"
    path.write_text(json.dumps({"format": "margin-lesson", "version": 2, "title": "Judging", "steps": steps}))
    user.window.documents.loading.open(path)
    user.settle()
    player = user.window.lesson_pane.player
    assert user.scene.threshold == 1 and not player.is_met
    assert player.controls.threshold.isVisible()
    user.type(player.controls.threshold.entry, "-5")
    assert player.is_met
    user.key(Key.Key_PageDown)
    user.settle()
    found, view = user.stage.study.found, user.window.side.pages["plots"].view
    assert user.stage.fold.number == 2 and not player.is_met
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, place(view, min(found.best_cell[0] / 20, 0.99), 0.5))
    user.settle()
    assert player.is_met


def test_render_takes_the_folds_and_the_parameter(qt, tmp_path, capsys):
    path = tmp_path / "a.svg"
    command = ["render", "--example", "xor", "--subject", "validation", "-o", str(path), "--model"]
    assert main([*command, "kernel", "--folds", "3", "--sweep", "gamma"]) == 0
    assert all(words in path.read_text(encoding="utf-8") for words in ("3-fold cross-validation", "Validation error"))
    for flags, reason in (("soft --folds 100", "100 folds need"), ("soft --sweep gamma", "no gamma to sweep")):
        assert main([*command, *flags.split()]) == 2
        assert reason in capsys.readouterr().err


def test_a_fold_is_shown_beside_a_selected_machine(user):
    page = open_plot(user, "validation", Scene(generate("blobs", 45, classes=3), ModelChoice("soft")))
    user.store.choose_machine(Machine(2, 1))
    user.type(page.judging.fold, "1")
    assert f"fitted without it: {user.stage.fold.errors} of 9 wrong" in texts(user.window.canvas)


def test_a_sweep_gives_the_width_of_an_svm_and_calls_nothing_else_its_margin(user):
    open_plot(user, "sweep", replace(MOONS, choice=ModelChoice("soft")))
    sweep, points = user.stage.study.found, MOONS.points.training
    w = SVC(C=1, kernel="linear", tol=1e-8).fit(points.X, points.y).coef_
    assert sweep.readings[sweep.values.index(1)].width == pytest.approx(2 / np.linalg.norm(w), rel=1e-4)
    assert np.isnan(sweep.column("margin")).all()


def test_a_fold_stays_on_the_canvas_through_a_change_of_language(user):
    user.type(open_plot(user, "validation", OVERLAPPING).judging.fold, "2")
    errors = user.stage.fold.errors
    user.command("language-zh")
    user.settle()
    assert user.stage.fold.errors == errors
