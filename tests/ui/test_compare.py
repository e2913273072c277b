import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

import margin_gui
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import ModelChoice, Pin
from margin_gui.core.steps import finish
from margin_gui.figures import study, sweep
from margin_gui.figures.canvas.overlays import pin_stroke
from margin_gui.figures.canvas.picture import picture, solved
from margin_gui.figures.marks.primitives import Path
from margin_gui.figures.stage import Stage


def open_page(user):
    user.push(user.window.side.tabs["compare"])
    return user.window.side.pages["compare"]


def numbers(row):
    return [cell.text() for cell in row.numbers if cell.isVisible()]


def test_the_table_has_the_hand_worked_numbers_of_the_seven_points(user):
    user.load(replace(seven_points(), line=Line(4, 7, -28)))
    page = open_page(user)
    log_loss = sum(math.log1p(math.exp(-margin)) for margin in (4, 3, 2, 1, 1, 1, 4)) / 7
    assert numbers(page.result) == ["0", "0.707", "0.000", f"{log_loss:.3f}", "2"]
    assert numbers(page.yours)[:2] == ["0", "0.620"]


def test_pinned_models_refit_and_a_pinned_line_stays(user):
    user.load(replace(seven_points(), line=Line(4, 7, -28)))
    page = open_page(user)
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
    page = open_page(user)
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
    page = open_page(user)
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
    monkeypatch.setattr(study, "_MOST_POINTS_KEPT", 800)
    assert len(finish(sweep.sweep_frames(Stage(EXAMPLES["overlapping"].scene()), "C"))) == 10


def test_pins_compare_among_many_classes(user):
    scene = EXAMPLES["iris-3"].scene()
    user.load(scene)
    page = open_page(user)
    user.push(page.pin_classics)
    assert numbers(page.result)[0] == str(user.stage.many.errors)
    assert numbers(page.rows[3])[0] == str(margin_gui.fit(scene.points.X, scene.points.y, "bayes").errors)


@pytest.mark.parametrize("model", ["svr", "one-class"])
def test_a_pin_without_labels_heeds_neither_classes_nor_the_threshold(user, model):
    def curves(scene):
        user.load(replace(scene, pins=(Pin(ModelChoice(model)),)))
        stage = finish(solved(user.stage, 900, 600))
        marks = [mark for layer in picture(stage, 900, 600).layers for mark in layer.marks if isinstance(mark, Path)]
        return [np.asarray(mark[0]).tolist() for mark in marks if mark.stroke == pin_stroke(0, stage.theme)]

    two = EXAMPLES["iris"].scene()
    assert max(curves(replace(two, threshold=0.5)), key=len) == max(curves(two), key=len)
    many = EXAMPLES["iris-3"].scene()
    assert curves(many)
    assert numbers(open_page(user).rows[0])[4] == str(len(margin_gui.fit(many.points.X, model=model).support))
