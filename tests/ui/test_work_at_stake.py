"""Undo, examples, lessons, challenges and saving, in combination."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.geometry.line import Line
from margin_gui.ui.state import history
from tests.scene_files import decode_document
from tests.ui.dialogs import answer, message, pick, shown
from tests.ui.driver import CONTROL

Key = Qt.Key


def edit_an_example(user, title, clicks=1):
    user.store.load(EXAMPLES["not-convex"].scene(), title)
    for step in range(clicks):
        user.store.apply(replace(user.scene, line=Line(1, 1, step)))


def question(user):
    (box,) = shown(user)
    return box.text()


@pytest.mark.parametrize("limit", ["MOST_STEPS", "MOST_POINTS_KEPT"])
def test_a_full_history_keeps_unsaved_work(user, monkeypatch, limit):
    monkeypatch.setattr(history, limit, 3)
    user.click((1, 5))
    own = user.scene
    edit_an_example(user, "Example", clicks=6)
    assert len(user.store.history.past) <= 3
    while user.store.history.past:
        user.key(Key.Key_Z, CONTROL)
    assert user.scene == own


def test_giving_up_an_edited_example_does_not_give_up_the_work_behind_it(user, tmp_path):
    user.click((1, 5))
    edit_an_example(user, "Example")
    user.window.close()
    assert "Example" in question(user)
    answer(user, "Don’t save")
    assert "Untitled" in question(user)
    answer(user, "Save")
    pick(user, tmp_path / "own")
    assert len(decode_document((tmp_path / "own.margin").read_bytes()).scene.points) == 8
    assert not user.window.isVisible()


def test_several_unsaved_scenes_can_be_given_up_at_once(user):
    for title in "ABC":
        edit_an_example(user, title)
    user.key(Key.Key_N, CONTROL)
    assert "“B” and “A”" in shown(user)[0].informativeText().replace(", ", " and ")
    answer(user, "Don’t save any")
    assert not shown(user) and len(user.scene.points) == 0


@pytest.mark.parametrize("way_out", ["new", "challenge-1"])
def test_a_lessons_way_of_training_ends_with_it(user, way_out):
    user.store.set_training(rate=0.25)
    user.command("lesson-sample-space")
    user.store.set_training(rate=3.0, loss="squared_error")
    user.command(way_out)
    assert user.store.panel.training.rate == 0.25
    assert user.store.panel.training.loss is None


@pytest.mark.parametrize("control", ["offset", "angle"])
def test_a_line_moved_at_the_limit_of_its_coefficients_saves_and_opens(user, tmp_path, control):
    user.load(replace(user.scene, line=Line(1e100, 1e100, -1e100)))
    user.slide(getattr(user.window.side.your_line, control).slider, 0.8)
    user.key(Key.Key_S, CONTROL)
    pick(user, tmp_path / "steep")
    assert decode_document((tmp_path / "steep.margin").read_bytes()).scene.line == user.scene.line


def test_the_equations_tooltip_goes_with_the_equation(user):
    equation = user.window.side.model.equation
    assert "=" in equation.toolTip()
    user.command("challenge-1")
    assert equation.toolTip() == ""


def test_the_banners_standardise_button_says_why_it_cannot(user):
    user.load(replace(user.scene, line=Line(1e100, 1e100, 0)))
    user.command("equal-axes")
    user.push(user.window.banners.standardise)
    assert "1e100" in message(user)
