import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import margin_gui
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.line import Line
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.figures import sweep
from margin_gui.figures.canvas.picture import solved
from margin_gui.figures.stage import Stage
from margin_gui.ui.widgets.panel import Throttle


def open_page(user, name):
    user.push(user.window.side.tabs["compare"])
    panel = user.window.side.pages["compare"]
    user.push(panel.tabs[name])
    user.settle()
    return getattr(panel, name)


def numbers(row):
    return [cell.text() for cell in row.numbers if cell.isVisible()]


def test_the_table_has_the_hand_worked_numbers_of_the_seven_points(user):
    user.load(replace(seven_points(), line=Line(4, 7, -28)))
    page = open_page(user, "pins")
    log_loss = sum(math.log1p(math.exp(-margin)) for margin in (4, 3, 2, 1, 1, 1, 4)) / 7
    assert numbers(page.result) == ["0", "0.707", "0.000", f"{log_loss:.3f}", "2"]
    assert numbers(page.yours)[:2] == ["0", "0.620"]


def test_pinned_models_refit_and_a_pinned_line_stays(user):
    user.load(replace(seven_points(), line=Line(4, 7, -28)))
    page = open_page(user, "pins")
    user.push(page.pin_result)
    user.push(page.pin_line)
    user.push(page.pin_classics)
    assert [pin.choice.name for pin in user.scene.pins] == ["hard", "hard", "soft", "logistic", "perceptron", "bayes"]
    assert not page.pin_classics.isEnabled()

    user.drag((5, 5), (2.5, 0.5))
    user.drag((3, 4), (2.5, 3))
    user.click((2.5, 2), Qt.MouseButton.RightButton)
    assert page.rows[0].reason.text() == "No line separates these points"
    assert numbers(page.rows[0]) == []
    assert user.scene.pins[1].line == Line(4, 7, -28)
    soft = margin_gui.fit(user.scene.points.X, user.scene.points.y, "soft")
    assert numbers(page.rows[2])[0::4] == [str(soft.errors), str(len(soft.support))]
    assert page.rows[4].reason.text() == "No line separates these points"


def test_pins_are_renamed_and_removed_with_undo(user):
    page = open_page(user, "pins")
    user.push(page.pin_classics)
    user.type(page.names[1], "<b>mine</b>")
    user.push(page.removers[0])
    assert page.names[0].text() == user.scene.pins[0].label == "<b>mine</b>"
    assert not page.names[3].isVisible()
    user.push(page.remove_all)
    assert user.scene.pins == ()
    user.command("undo")
    assert len(user.scene.pins) == 3


def test_a_seventh_pin_is_refused_with_a_reason(user):
    page = open_page(user, "pins")
    for offset in range(7):
        user.type(user.window.side.your_line.equation, f"x + y = {offset + 3}")
        user.push(page.pin_line)
    assert len(user.scene.pins) == 6
    assert "At most 6" in user.window.banners.message.detail.text()


def test_sweep_frames_are_the_solvers_answers_and_are_not_solved_twice():
    scene = EXAMPLES["overlapping"].scene()
    frames = finish(sweep.sweep_frames(Stage(scene), "C"))
    assert (frames[0].caption, frames[16].caption) == ("C = 0.0001", "C = 1")
    assert frames[16].best.objective == margin_gui.fit(scene.points.X, scene.points.y, "soft", C=1).objective
    assert finish(solved(frames[3], 800, 600)).best is frames[3].best
    assert np.all(np.diff([frame.best.line.norm for frame in frames]) > -1e-7)
    with pytest.raises(InputError, match="no gamma"):
        finish(sweep.sweep_frames(Stage(scene), "gamma"))


def test_many_points_get_fewer_frames(monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_POINTS_KEPT", 800)
    assert len(finish(sweep.sweep_frames(Stage(EXAMPLES["overlapping"].scene()), "C"))) == 10


def test_playing_and_scrubbing_a_sweep_is_one_step_of_undo(user, monkeypatch):
    monkeypatch.setattr("margin_gui.ui.pages.compare.sweep_page.FRAME_MS", 1)
    page = open_page(user, "sweep")
    user.push(page.remedy)
    before, steps = user.scene, len(user.store.history.past)
    seen = set()
    user.store.changed.connect(lambda: seen.add(user.stage.caption))
    QTest.mouseClick(page.play, Qt.MouseButton.LeftButton)
    user.wait_until(lambda: not user.store.is_dragging)
    assert seen == {"", *(frame.caption for frame in page.view.frames)}
    assert (user.scene.choice.options["C"], user.stage.caption) == (1e6, "")

    user.settle()
    user.slide(page.slider, 0.5)
    assert user.scene.choice.options["C"] == 10
    QTest.keyClick(page.slider, Qt.Key.Key_Right)
    assert user.scene.choice.options["C"] == 18
    user.drag_on(page.view.viewport(), QPoint(150, 60), QPoint(5, 60))
    assert user.scene.choice.options["C"] == 1e-4
    assert len(user.store.history.past) == steps + 1
    user.command("undo")
    assert user.scene is before


def test_the_sweep_follows_the_points_and_rests_while_hidden(user):
    user.load(replace(seven_points(), choice=ModelChoice("kernel")))
    page = open_page(user, "sweep")
    user.choose(page.parameter, "gamma")
    user.click((1, 4))
    assert page.view.frames[0].caption == "γ = 0.001"
    assert page.view.frames[0].scene.points is user.scene.points
    QTest.mouseClick(page.play, Qt.MouseButton.LeftButton)
    user.push(user.window.side.tabs["compare"])
    assert (page.view.frames, user.store.is_dragging, user.stage.caption) == ([], False, "")


def test_a_refresh_that_was_due_starts_no_sweep_once_the_page_is_hidden(user):
    user.load(replace(seven_points(), choice=ModelChoice("soft")))
    page = open_page(user, "sweep")
    page.schedule_refresh()
    user.store.open_page(None)
    user.wait_until(lambda: not page.findChild(Throttle, options=Qt.FindChildOption.FindDirectChildrenOnly).isActive())
    user.settle()
    assert page.view.frames == []


def test_holding_out_counts_training_and_test_apart(user):
    user.load(EXAMPLES["overlapping"].scene())
    page = open_page(user, "test")
    user.type(page.share.entry, "25%")
    points = user.scene.points
    held = points.held_out
    assert held.sum() == 20
    fit = margin_gui.fit(points.X[~held], points.y[~held], "soft")
    predicted = np.where(fit.decision(points.X) >= 0, 1, -1)
    for card, rows in ((page.training, ~held), (page.test, held)):
        expected = [np.sum(rows & (points.y == truth) & (predicted == said)) for truth in (1, -1) for said in (1, -1)]
        assert [int(cell.text()) for cell in card.counts] == expected
        assert float(card.accuracy.text()[:-1]) == pytest.approx(100 * np.mean((predicted == points.y)[rows]), abs=0.05)

    QTest.keyClick(page.seed, Qt.Key.Key_Up)
    assert not np.array_equal(user.scene.points.held_out, held)
    QTest.keyClick(page.seed, Qt.Key.Key_Down)
    assert np.array_equal(user.scene.points.held_out, held)
    user.type(page.share.entry, "250")
    assert "from 0% to 90%" in user.window.banners.message.detail.text()
    user.slide(page.share.slider, 0)
    assert not user.scene.points.any_held_out
