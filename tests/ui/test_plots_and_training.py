import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import seven_points
from margin_gui.core.generators import generate
from margin_gui.core.line import Line
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.figures.marks import Text
from margin_gui.figures.plots.registry import PLOTS
from tests.ui.driver import LEFT, PLAIN, SHIFT

LOGISTIC = replace(seven_points(), choice=ModelChoice("logistic"))


def page(user, name):
    user.push(user.window.drawer.tabs[name])
    return user.window.drawer.pages[name]


def plot(user, name):
    panel = page(user, "plots")
    place = panel.plots.visualItemRect(panel.plots.item(list(PLOTS).index(name))).center()
    QTest.mouseClick(panel.plots.viewport(), LEFT, PLAIN, place)
    user.settle()
    assert user.store.panel_settings.get("plot", "output") == name
    return panel


def pixel(spot):
    return QPoint(round(spot[0]), round(spot[1]))


def texts(view):
    view.redraw()
    return [mark.text for sheet in view.figure.sheets for mark in sheet.marks if isinstance(mark, Text)]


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


def test_the_angle_marker_turns_your_line_in_one_step_and_snaps_to_the_peak(user):
    view = plot(user, "angle").view
    drag_handle(user, view, 60, 0)
    turned = user.stage.yours
    assert 60 < math.degrees(turned.line.angle) < 90
    assert turned.margin == pytest.approx(turned.gap / 2)
    drag_handle(user, view, -59, 0)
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
    assert "The cut: not convex" in texts(panel.view)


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
    assert user.store.panel_settings["rate"] == 0.2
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
    for each in PLOTS.values():
        assert len(each.draw(user.stage, 795, 240, {}).sheets) > 1


def test_playing_goes_on_under_the_plots_and_waits_under_other_pages(user):
    user.load(LOGISTIC)
    panel = page(user, "training")
    user.type(panel.speed.entry, "30")
    user.push(panel.play)
    plot(user, "landscape")
    seen = step_number(user)
    user.wait_until(lambda: step_number(user) > seen + 1)
    page(user, "plots")  # folds the drawer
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
    user.window.use_language("en")
    user.settle()
    assert user.window.drawer.pages["training"].headline.text().startswith("Step 1 of")
    assert np.array_equal(user.stage.playback.alpha, alpha)
