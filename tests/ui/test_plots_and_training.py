import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea

from margin_gui.core import edits
from margin_gui.core.examples import seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import Layer, ModelChoice, Scene
from margin_gui.core.steps import finish
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.plots.plot_list import PLOTS, studied
from margin_gui.ui.dialogs.exporting.export_dialog import ExportDialog
from margin_gui.ui.pages.side_column import PAGES
from tests.ui.driver import LEFT, PLAIN, SHIFT

LOGISTIC = replace(seven_points(), choice=ModelChoice("logistic"))


def page(user, name):
    user.push(user.window.side.tabs[name])
    return user.window.side.pages[name]


def plot(user, name):
    panel = page(user, "plots")
    user.choose(panel.plots, name)
    assert user.store.panel.plot == name
    return panel


def pixel(spot):
    return QPoint(round(spot[0]), round(spot[1]))


def texts(view):
    view.redraw()
    return [mark.text for layer in view.figure.layers for mark in layer.marks if isinstance(mark, Text)]


def drag_handle(user, view, dx, dy, index=0):
    view.redraw()
    start = pixel(view.figure.handles[index].spot)
    user.drag_on(view.viewport(), start, start + QPoint(dx, dy))


def step_number(user):
    return int(user.stage.playback.curves.numbers[-1])


@pytest.mark.parametrize("name", ["output", "loss"])
def test_selection_is_linked_both_ways(user, name):
    user.load(replace(LOGISTIC, line=Line(1, 2, -6)))
    view = plot(user, name).view
    for modifiers, row, selection in ((PLAIN, 6, [6]), (SHIFT, 3, [3, 6])):
        spots, rows = view.figure.dots[0]
        QTest.mouseClick(view.viewport(), LEFT, modifiers, pixel(spots[rows == row][0]))
        user.settle()
        assert user.stage.selection.tolist() == selection
    user.click((3, 4))
    assert any(text.startswith(("f = 5,", "γ̂ = 5,")) for text in texts(view))
    QTest.keyClick(view, Qt.Key.Key_Right)
    assert user.stage.selection.tolist() == [6]


def test_one_curve_is_chosen_and_the_plot_changes_places_with_the_canvas(user):
    panel = plot(user, "output")
    user.choose(panel.curves, "tanh")
    assert "tanh f = 2σ(2f) − 1" in texts(panel.view)
    sizes = panel.view.size(), user.window.canvas.size()
    user.push(panel.swap)
    assert (user.window.canvas.size(), panel.view.size()) == sizes
    user.push(panel.swap)
    assert (panel.view.size(), user.window.canvas.size()) == sizes


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("model", ["soft", "logistic"])
def test_no_page_scrolls_sideways_in_a_small_window(user, language, model):
    user.window.appearance.use_language(language)
    user.window.resize(1024, 768)
    user.load(edits.hold_out(Scene(generate("overlapping"), ModelChoice(model)), 0.25, 0))
    views = [("points", {}), ("maths", {}), ("training", {})]
    views += [("plots", {"plot": name}) for name in PLOTS] + [("compare", {})]
    for name, settings in views:
        user.store.set_panel(**settings)
        user.store.open_page(name)
        user.settle()
        areas = [area for area in user.window.side.findChildren(QAbstractScrollArea) if area.isVisible()]
        assert {area.horizontalScrollBar().maximum() for area in areas} == {0}, (name, settings)


def test_the_angle_marker_turns_your_line_in_one_step_and_snaps_to_the_peak(user):
    view = plot(user, "angle").view
    drag_handle(user, view, 30, 0)
    turned = user.stage.yours
    assert 60 < math.degrees(turned.line.angle) < 90
    assert turned.margin == pytest.approx(turned.gap / 2)
    drag_handle(user, view, -29, 0)
    assert user.stage.yours.margin == pytest.approx(math.sqrt(0.5), rel=1e-12)
    QTest.keyClick(view, Qt.Key.Key_Left)
    assert math.degrees(user.scene.line.angle) < 45
    assert len(user.store.history.past) == 3


def test_the_landscape_offers_its_model_and_its_marker_moves_your_line(user):
    panel = plot(user, "landscape")
    user.push(panel.view.remedy)
    best = user.stage.best.line
    user.choose(panel.slices, "w1-b")
    drag_handle(user, panel.view, 20, -15)
    line = user.scene.line
    assert (line.w1 > best.w1, line.w2, line.b > best.b) == (True, best.w2, True)
    user.store.undo()
    assert (user.scene.line, user.scene.choice.name) == (None, "logistic")
    user.push(panel.example)
    assert any(text.endswith("The cut: not convex") for text in texts(panel.view))


def test_moving_both_softmax_vectors_keeps_the_probabilities(user):
    user.load(LOGISTIC)
    view = plot(user, "softmax").view

    def column():
        found = texts(view)
        return found[found.index("θ₁ (+1)") + 1 :][:6]

    before = column()
    drag_handle(user, view, 40, 20)
    assert (column()[0] != before[0], column()[-1], user.scene) == (True, before[-1], LOGISTIC)
    drag_handle(user, view, 0, 40, index=2)
    assert column()[-1] != before[-1]
    assert user.scene.line.w2 < user.stage.best.line.w2


def test_stepping_scrubbing_and_keeping(user):
    user.load(replace(LOGISTIC, choice=ModelChoice("perceptron")))
    panel = page(user, "training")
    user.push(panel.forward)
    assert (user.stage.playback.line, user.stage.playback.used.tolist()) == (Line(-1, -1, -1), [0])
    assert "b ← b + ηy = 0 + 1·(−1) = −1" in panel.working.text()
    user.push(panel.back)
    assert user.stage.playback.line == Line(0, 0, 0)
    QTest.keyClick(panel.scrubber, Qt.Key.Key_Right)
    user.settle()
    assert step_number(user) == 1
    user.slide(panel.scrubber, 1)
    assert user.stage.playback.line == user.stage.best.line
    assert (panel.ending.isVisible(), panel.forward.isEnabled()) == (True, False)
    user.push(panel.keep)
    assert (user.stage.playback, user.scene.line) == (None, user.stage.best.line)


def test_smo_plays_to_the_best_line(user):
    panel = page(user, "training")
    user.type(panel.speed.entry, "500")
    user.push(panel.play)
    user.wait_until(lambda: not panel.trainer.is_playing)
    assert user.stage.playback.alpha == pytest.approx(user.stage.best.alpha, abs=1e-6)
    user.push(panel.reset)
    assert user.stage.playback is None


def test_a_new_setting_replays_the_same_step(user):
    user.load(replace(LOGISTIC, line=Line(4, 7, -28)))
    panel = page(user, "training")
    user.push(panel.forward)
    first = user.stage.playback.line
    user.type(panel.rate.entry, "0.2")
    assert user.stage.playback.line == first.scaled(2)
    user.type(panel.rate.entry, "-3")
    assert user.store.panel.training.rate == 0.2
    user.choose(panel.start, "line")
    assert user.stage.playback.trail == (user.scene.line,)
    user.choose(panel.method, "single")
    used = set()
    for seed in "0123":
        user.type(panel.seed, seed)
        used.add(int(user.stage.playback.used[0]))
    assert len(used) > 1


def test_too_high_a_rate_diverges_and_still_draws(user):
    user.load(LOGISTIC)
    panel = page(user, "training")
    user.type(panel.rate.entry, "100")
    user.slide(panel.scrubber, 1)
    assert "Lower the rate" in panel.ending.text()
    assert user.stage.playback.line.norm > 1e20
    settings = replace(user.store.panel, folds=3)
    for name, each in PLOTS.items():
        stage = finish(studied(name, user.stage, settings))
        assert sum(len(layer.marks) for layer in each.draw(stage, 795, 240, settings).layers) > 8


def test_playing_goes_on_under_the_plots_and_waits_under_other_pages(user):
    user.load(LOGISTIC)
    panel = page(user, "training")
    user.type(panel.speed.entry, "30")
    user.push(panel.play)
    plot(user, "landscape")
    seen = step_number(user)
    user.wait_until(lambda: step_number(user) > seen + 1)
    page(user, "plots")  # closes the page
    assert (user.stage.playback, panel.trainer.is_playing) == (None, False)
    page(user, "training")
    assert step_number(user) > seen + 1
    assert panel.play.text() == "Play"


def test_an_edit_or_a_concealment_ends_the_run(user):
    user.load(LOGISTIC)
    panel = page(user, "training")
    user.push(panel.play)
    user.click((1, 4))
    assert (user.stage.playback, panel.trainer.is_playing) == (None, False)
    user.push(panel.play)
    user.store.show(concealed=True)
    user.settle()
    assert (user.stage.playback, panel.trainer.is_playing, panel.play.isVisible()) == (None, False, False)


def test_a_model_without_training_offers_one_with(user):
    user.load(replace(LOGISTIC, choice=ModelChoice("bayes")))
    panel = page(user, "training")
    assert "has no training steps" in " ".join(texts(panel.refusal))
    user.push(panel.refusal.remedy)
    assert (user.scene.choice.name, panel.play.isVisible()) == ("logistic", True)


def test_a_long_advance_can_be_stopped(user):
    user.load(Scene(generate("overlapping", 20_000), ModelChoice("logistic")))
    panel = page(user, "training")
    user.choose(panel.method, "single")
    user.push(panel.forward)
    QTest.keyClick(panel.scrubber, Qt.Key.Key_End)
    assert not user.store.is_idle
    user.store.worker("training").stop()
    user.push(panel.forward)
    assert step_number(user) == 2


def test_a_run_outlives_a_change_of_language(user):
    user.push(page(user, "training").forward)
    alpha = user.stage.playback.alpha
    user.window.appearance.use_language("en")
    user.settle()
    assert user.window.side.pages["training"].headline.text().startswith("Step 1 of")
    assert np.array_equal(user.stage.playback.alpha, alpha)


def test_the_close_up_turns_your_line_finely(user):
    view = plot(user, "angle").view
    drag_handle(user, view, 30, 0, index=1)
    assert 47 < math.degrees(user.scene.line.angle) < 60


@pytest.mark.parametrize("leave", ["example", "undo", "file"])
def test_the_non_convex_examples_settings_leave_with_it(user, leave):
    user.load(LOGISTIC)
    user.store.set_training(rate=0.3)
    panel = plot(user, "landscape")
    before = user.store.panel
    user.push(panel.example)
    drag_handle(user, panel.view, 20, 0)
    assert (user.store.panel.training.loss, panel.advice.isVisible()) == ("squared_error", True)
    if leave == "example":
        user.store.load(LOGISTIC, "Another")
    elif leave == "undo":
        user.store.undo()
        user.store.undo()
    else:
        user.load(LOGISTIC)
    user.settle()
    assert (user.store.panel, panel.advice.isVisible()) == (before, False)


def test_a_lessons_way_of_training_does_not_pass_to_an_example(user):
    user.store.set_training(speed=9.0)
    user.command("lesson-training")
    user.store.set_training(speed=100.0, loss="squared_error")
    user.store.load(LOGISTIC, "Another")
    assert (user.store.panel.training.speed, user.store.panel.training.loss) == (9, None)


def test_maths_and_points_explain_the_paused_step(user):
    user.load(LOGISTIC)
    panel = page(user, "training")
    user.push(panel.play)
    maths = page(user, "maths")
    playback = user.stage.playback
    assert not panel.trainer.is_playing
    assert f"Training: {playback.caption}" in maths.text.toPlainText()
    assert page(user, "points").owner.text() == f"Training: {playback.caption}"
    page(user, "training")
    assert user.stage.playback is playback


def test_smo_offers_several_steps_and_the_kernel_model_offers_smo(user):
    user.load(replace(LOGISTIC, choice=ModelChoice("kernel")))
    panel = page(user, "training")
    user.push(panel.refusal.remedy)
    user.push(panel.example)
    user.slide(panel.scrubber, 1)
    assert (user.scene.choice.name, 5 <= step_number(user) <= 20) == ("soft", True)


def test_the_perceptron_fails_in_view_and_offers_the_soft_margin(user):
    user.load(Scene(generate("overlapping"), ModelChoice("perceptron", {"C": 5.0})))
    panel = page(user, "training")
    user.push(panel.forward)
    assert (panel.headline.text()[:12], panel.ending.isVisible()) == ("Step 1 of 60", False)
    user.slide(panel.scrubber, 1)
    assert "never stop" in panel.ending.text()
    user.push(panel.soften)
    assert user.scene.choice == ModelChoice("soft", {"C": 5.0})


@pytest.mark.parametrize("choice", [ModelChoice("hard"), ModelChoice("soft", {"C": float("inf")})])
def test_a_hard_margin_that_cannot_be_trained_offers_one_that_can(user, choice):
    user.load(Scene(generate("overlapping"), choice))
    panel = page(user, "training")
    user.push(panel.forward)
    user.push(panel.soften)
    user.push(panel.forward)
    assert step_number(user) == 1 and not panel.soften.isVisible()


@pytest.mark.parametrize(("size", "least"), [((1920, 1080), 1.45), ((1280, 720), 1.1), ((1024, 768), 1)])
def test_presenting_enlarges_every_page_within_the_window(user, size, least):
    user.load(LOGISTIC)
    window, side = user.window, user.window.side
    user.present(*size)
    window.appearance.show_controls(True)
    for name in PAGES:
        user.store.open_page(name)
        user.settle()
        assert window.size().toTuple() == size
    assert side.pages["training"].working.font().pixelSize() >= 13 * least
    assert min(side.pages["plots"].view.zoom, side.pages["maths"].text.zoom) >= least
    assert side.pages["points"].table.rowHeight(0) >= 23 * least
    window.appearance.present(False)
    user.settle()
    assert (user.store.magnification, side.pages["plots"].view.zoom) == (1, 1)
    assert side.tabs["maths"].font().pixelSize() == 13


def test_the_export_dialog_keeps_a_scenes_title_and_calms_a_film_of_training(user):
    def opened():
        dialog = ExportDialog(user.store, user.window)
        dialog.open()
        user.settle()
        return dialog

    dialog = opened()
    QTest.keyClicks(dialog.form.title, "Week 3")
    assert dialog.form.layers[Layer.GAP].isChecked()
    user.choose(dialog.form.format, "gif")
    assert not dialog.form.layers[Layer.GAP].isChecked()
    dialog.reject()
    user.click((1, 4))
    dialog = opened()
    assert dialog.form.title.text() == "Week 3"
    dialog.reject()
    user.store.load(LOGISTIC, "Another")
    dialog = opened()
    assert dialog.form.title.text() == ""
    dialog.reject()
