from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import seven_points
from margin_gui.core.generators import generate
from margin_gui.core.scene import Scene
from margin_gui.figures.canvas.picture import picture
from margin_gui.figures.marks.primitives import Text
from margin_gui.lessons.puzzles import Code
from margin_gui.models.registry import choose
from margin_gui.ui.state.challenge import Challenge
from tests.ui.driver import CONTROL, LEFT
from tests.ui.test_tasks import turn_to


def open_part(user, name):
    user.push(user.window.side.tabs["maths"])
    page = user.window.side.pages["maths"]
    user.push(page.tabs[name])
    return page


def words_on_canvas(user):
    return {mark.text for layer in picture(user.stage, 900, 600).layers for mark in layer.marks if type(mark) is Text}


def test_the_dual_climbs_to_the_optimum_and_each_move_is_one_undo(user):
    sliders = open_part(user, "alpha").your_alpha.sliders
    user.slide(sliders.rows[4].slider, 0.25)
    assert user.scene.alpha[:4] == pytest.approx([user.scene.alpha[4] / 4] * 4)
    assert user.scene.alpha[4] == pytest.approx(0.5, abs=0.03)
    assert {"line of your α", "solver’s line", "u", "v", "#5"} <= words_on_canvas(user)
    assert user.scene.line is None
    for row in range(3):
        user.type(sliders.rows[row].entry, "0")
    user.type(sliders.rows[3].entry, "1/2")
    assert (sliders.dual.text(), sliders.optimum.text(), sliders.primal.text()) == ("0.750", "1.000", "∞ (γ̂ < 1)")
    for _ in range(5):
        QTest.keyClick(sliders.rows[4].slider, Qt.Key.Key_Right)
        user.settle()
    assert user.scene.alpha == pytest.approx((0, 0, 0, 1, 1, 0, 0))
    assert sliders.bar.shares == pytest.approx((1, 1))
    for _ in range(10):
        user.key(Qt.Key.Key_Z, CONTROL)
    assert user.scene.alpha is None
    assert "line of your α" not in words_on_canvas(user)


def test_sliding_to_zero_and_back_restores_the_other_class(user):
    user.load(replace(seven_points(), alpha=(0, 0, 0.25, 0.75, 1, 0, 0)))
    slider = open_part(user, "alpha").your_alpha.sliders.rows[4].slider
    middle = slider.rect().center()
    QTest.mousePress(slider, LEFT, pos=middle)
    for place in (QPoint(0, middle.y()), middle):
        QTest.mouseMove(slider, place)
        user.settle()
    QTest.mouseRelease(slider, LEFT, pos=middle)
    assert user.scene.alpha == pytest.approx((0, 0, 0.25, 0.75, 1, 0, 0))


def test_bad_input_and_the_bound_are_explained(user):
    user.load(replace(seven_points(), choice=choose("soft", C=0.5)))
    sliders = open_part(user, "alpha").your_alpha.sliders
    user.type(sliders.rows[0].entry, "-1")
    assert user.scene.alpha is None
    assert "from 0" in sliders.trouble.text()
    user.type(sliders.rows[0].entry, "3")
    assert user.scene.alpha[0] == 0.5
    assert "stops at 0.5" in sliders.trouble.text()
    assert "reduced hull" not in words_on_canvas(user)
    user.type(sliders.rows[1].entry, "0.5")
    assert "reduced hull" in words_on_canvas(user)


def test_alpha_follows_its_points_and_can_be_removed(user):
    page = open_part(user, "alpha")
    user.push(page.your_alpha.snap)
    user.click((1, 1))
    user.key(Qt.Key.Key_Delete)
    assert np.flatnonzero(user.scene.alpha).tolist() == [2, 3]
    assert sum(row.isVisible() for row in page.your_alpha.sliders.rows) == 6
    assert "optimal" in page.text.toPlainText()
    user.push(page.your_alpha.remove)
    assert user.scene.alpha is None


def test_the_parts_suit_the_model_and_the_scene(user):
    page = open_part(user, "dual")
    assert "Complementary slackness" in page.text.toPlainText()
    user.load(Scene(generate("separable", 41, seed=1)))
    user.push(page.tabs["alpha"])
    assert "at most 40 points" in page.your_alpha.rule.text()
    assert not page.your_alpha.sliders.isVisible()
    user.load(replace(seven_points(), choice=choose("logistic")))
    assert not page.tabs["dual"].isVisible()
    assert "cross-entropy" in page.text.toPlainText().replace("\u2060", "")


def test_a_challenge_has_neither_part_and_gives_your_alpha_back(user):
    page = open_part(user, "alpha")
    user.push(page.your_alpha.snap)
    Challenge(user.store, Code(2, 5000)).start()
    user.push(user.window.side.tabs["maths"])
    assert not any(widget.isVisible() for widget in (page.your_alpha, *page.tabs.values()))
    assert "α" not in page.text.toPlainText() + "".join(words_on_canvas(user))
    user.store.leave()
    assert user.scene.alpha == pytest.approx((0, 0, 0, 1, 1, 0, 0))


def test_the_lessons_gap_is_closed_with_its_own_sliders(user):
    player = turn_to(user, "duality", 3)
    rows = player.controls.alpha.rows
    user.slide(rows[3].slider, 0)
    assert not player.is_met
    user.slide(rows[2].slider, 0.5)
    assert player.is_met
    assert user.store.withholds_best
