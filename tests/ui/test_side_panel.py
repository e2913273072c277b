import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.geometry.equation import parse_equation
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import parse_number
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Names, Scene
from tests.ui.driver import CONTROL, LEFT, PLAIN, RIGHT

TRIANGLE = Points.of([(0, 0), (4, 0), (2, 3), (2, 1)], [1, 1, 1, -1])


@pytest.fixture
def yours(user):
    return user.window.side.your_line


@pytest.fixture
def model(user):
    return user.window.side.model


def numbers(panel):
    return [value.text() for value in panel.numbers.values]


def control(model, name):
    return next(control for p, control in model.controls.items() if p.name == name and control.isVisible())


def test_a_typed_line_is_measured_and_scored(user, yours):
    user.type(yours.equation, "4x+7y=28")
    assert yours.equation.text() == "4x₁ + 7x₂ − 28 = 0"
    assert numbers(yours) == ["0.620", "5.000", "1.364"]
    assert yours.score.text() == "88% of the best margin"


def test_a_wide_gap_does_not_score(user, yours):
    user.type(yours.equation, "x+2y=6")
    assert numbers(yours) == ["0.000", "0.000", "1.342"]
    assert yours.numbers.counts.text() == "1 error"
    assert "does not separate" in yours.score.text()


@pytest.mark.parametrize("text", ["x*y = 1", "__import__('os')", "0x = 3", "1e999x = 1"])
def test_a_bad_equation_is_explained_and_changes_nothing(user, yours, text):
    user.type(yours.equation, text)
    assert user.scene.line is None
    assert yours.trouble.isVisible()
    user.type(yours.equation, "x1 = 3")
    assert not yours.trouble.isVisible()


def test_passing_through_the_boxes_changes_nothing(user, yours):
    for entry in (yours.angle.entry, yours.offset.entry, *yours.coefficients.values()):
        entry.setFocus()
        QTest.keyClick(entry, Qt.Key.Key_Return)
    assert user.scene.line is None


def test_coefficients_can_pass_through_zero(user, yours):
    user.type(yours.equation, "x = 3")
    user.type(yours.coefficients["w1"], "0")
    assert "w = 0" in user.window.banners.notice.headline.text()
    user.type(yours.coefficients["w2"], "2/3")
    assert user.scene.line == Line(0, 2 / 3, -3)


def test_the_buttons(user, yours):
    user.type(yours.equation, "4x+7y=28")
    user.push(yours.centre)
    assert user.scene.line == Line(4, 7, -28.5)
    user.push(yours.normalise)
    assert user.stage.yours.functional_margin == pytest.approx(1)
    user.push(yours.flip)
    assert user.stage.yours.errors == 7
    user.push(yours.normalise)
    assert "separates" in yours.trouble.text()
    user.push(yours.remove)
    assert user.scene.line is None


def test_snap_to_best_glides_as_one_step(user, yours):
    user.type(yours.equation, "4x+7y=28")
    seen = set()
    user.push(yours.snap)
    user.wait_until(lambda: seen.add(user.scene.line) or len(user.store.history.past) == 2)
    user.settle()
    assert user.scene.line == Line(1, 1, -6)
    assert len(seen) > 1
    assert yours.score.text() == "100% of the best margin"
    user.key(Qt.Key.Key_Z, CONTROL)
    assert user.scene.line == Line(4, 7, -28)


def test_the_scale_slider_moves_the_functional_margin_and_not_the_line(user, yours):
    user.slide(yours.scale.slider, 0.9)
    assert user.stage.yours.functional_margin > 5
    assert user.stage.yours.margin == pytest.approx(0.5**0.5)
    assert len(user.store.history.past) == 1


def test_the_angle_and_offset_sliders(user, yours):
    user.slide(yours.angle.slider, 0.75)
    assert math.degrees(user.scene.line.angle) == pytest.approx(90, abs=3)
    user.type(yours.angle.entry, "90")
    user.slide(yours.offset.slider, 0.9)
    assert user.scene.line.w1 == 0
    assert -user.scene.line.b / user.scene.line.w2 > 5
    user.type(yours.offset.entry, "1.5")
    assert user.stage.yours.margin == pytest.approx(0.5)


def test_a_click_on_a_sliders_track_takes_the_knob_there_in_one_step(user, yours):
    slider = yours.angle.slider
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(slider.width() // 4, slider.height() // 2))
    user.settle()
    assert math.degrees(user.scene.line.angle) == pytest.approx(-100, abs=15)
    assert len(user.store.history.past) == 1
    assert not user.store.is_dragging


def test_c_by_slider_box_and_infinity(user, model, yours):
    user.choose(model.models, "soft")
    penalty = control(model, "C")
    user.slide(penalty.row.slider, 0.2)
    assert user.stage.best.choice.options["C"] == pytest.approx(0.01, rel=0.3)
    user.type(penalty.row.entry, "-1")
    assert "C must be" in user.window.banners.message.detail.text()
    user.type(penalty.row.entry, "2")
    user.type(yours.equation, "4x+7y=28")
    assert yours.score.text() == "Objective 32.500 (best 1.000)"
    user.choose(model.models, "logistic")
    QTest.keyClick(control(model, "C").infinite, Qt.Key.Key_Space)
    user.settle()
    assert user.stage.best.status == "no_finite_optimum"
    user.push(user.window.banners.notice.button)
    assert user.stage.best.status == "optimal"


def test_a_curved_model_shows_only_its_own_controls(user, model, yours):
    def shown():
        return {parameter.name for parameter, each in model.controls.items() if each.isVisible()}

    user.choose(model.models, "kernel")
    assert shown() == {"C", "kernel", "gamma"}
    assert not yours.isVisible()
    user.choose(control(model, "kernel").box, "poly")
    assert shown() == {"C", "kernel", "gamma", "degree", "coef0"}


def test_trouble_is_explained_on_the_canvas_with_the_way_out(user):
    notice = user.window.banners.notice
    assert not notice.isVisible()
    user.command("clear")
    assert notice.headline.text() == "No points yet"
    user.click((2, 2))
    assert "both classes" in notice.headline.text()
    user.click((4, 2), RIGHT)
    assert not notice.isVisible()
    user.load(Scene(TRIANGLE))
    assert notice.headline.text() == "No line separates these points"
    user.push(notice.button)
    assert user.scene.choice.name == "soft"
    assert "w = 0" in notice.headline.text()


def test_an_intercept_that_is_not_unique_is_said_to_be_so(user, model):
    user.load(Scene(Points.of([(2, 0), (0, 0)], [1, -1]), ModelChoice("soft", {"C": 0.1})))
    assert model.remarks.text() == "b is not unique: middle of −1 to 0.6"


def test_unequal_axes_offer_to_standardise_and_undo_brings_the_view_back(user):
    iris = EXAMPLES["iris"].scene()
    user.load(replace(iris, points=Points.of(iris.points.X * (1, 1000), iris.points.y), names=Names("<b>a</b>")))
    before, card = user.store.document, user.window.banners.distortion
    user.push(user.window.banners.standardise)
    assert user.scene.points.X.std(axis=0) == pytest.approx([1, 1])
    assert user.stage.view.equal_axes
    assert not card.isVisible()
    user.key(Qt.Key.Key_Z, CONTROL)
    assert user.store.document == before


def test_refused_text_stays_to_be_corrected_and_nothing_moves(user, yours):
    place = yours.angle.pos()
    user.type(yours.equation, "4x+7y=")
    assert (yours.equation.text(), yours.angle.pos()) == ("4x+7y=", place)
    QTest.keyClicks(yours.equation, "28")
    QTest.keyClick(yours.equation, Qt.Key.Key_Return)
    assert user.scene.line == Line(4, 7, -28)
    QTest.keyClick(yours.equation, Qt.Key.Key_Escape)
    assert user.window.canvas.hasFocus()


def test_cards_keep_off_one_another_and_a_message_ends_with_its_scene(user):
    banners = user.window.banners
    user.load(replace(EXAMPLES["overlapping"].scene(), choice=ModelChoice("hard")))
    user.store.announce("A note of several lines about the rows that were left out. " * 4)
    assert banners.notice.isVisible() and banners.message.isVisible()
    assert not banners.notice.geometry().intersects(banners.message.geometry())
    assert not any(banners.notice.geometry().contains(user.pixel(point)) for point in user.scene.points.X)
    user.load(Scene(TRIANGLE))
    assert not banners.message.isVisible()


def test_a_model_that_draws_next_to_nothing_says_why(user, model):
    notice = user.window.banners.notice
    user.choose(model.models, "bayes")
    assert notice.headline.text() == "Class −1 has no spread in x₂"
    assert user.stage.answer.fields[user.stage.best].curves[0.0].pieces()
    moons = EXAMPLES["moons"].scene()
    user.load(replace(moons, points=Points.of(1e4 * moons.points.X, moons.points.y)))
    assert "too narrow for these units" in notice.headline.text()
    user.push(notice.button)
    assert not notice.isVisible()
    assert len(user.stage.best.support) < 60


def test_hiding_the_solvers_line_hides_its_equation_too(user, model, yours):
    user.type(yours.equation, "4x+7y=28")
    user.command("layer-optimum")
    assert model.equation.text() == "Hidden for now"
    assert yours.score.text() == "88% of the best margin"


def test_undo_works_from_a_box_once_its_value_is_entered(user, yours):
    user.type(yours.equation, "x1 = 3")
    assert user.scene.line == Line(1, 0, -3) and yours.equation.hasFocus()
    QTest.keyClick(yours.equation, Qt.Key.Key_Z, CONTROL)
    assert user.scene.line is None
    user.type(yours.equation, "x1 = 3")
    QTest.keyClicks(yours.equation, "5")
    QTest.keyClick(yours.equation, Qt.Key.Key_Z, CONTROL)
    assert user.scene.line == Line(1, 0, -3) and "5" not in yours.equation.text()


def test_errors_on_held_out_points_are_counted_apart(user):
    user.load(Scene(Points.of([(0, 0), (2, 0), (3, 0), (4, 0)], [-1, 1, -1, 1], [False, False, True, True])))
    assert user.window.side.model.numbers.counts.text() == "2 support vectors, 0 errors (test: 1)"


def test_the_ends_of_a_narrow_range_of_b_are_told_apart(user):
    points = Points.of([(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)], [-1, -1, -1, 1, 1])
    user.load(Scene(points, ModelChoice("soft", {"C": 1e-4})))
    low, high = user.stage.best.b_interval
    assert 0 < high - low < 1e-3
    *_, first, _, last = user.window.side.model.remarks.text().split()
    assert first != last


@pytest.mark.parametrize("language", ["en", "zh"])
def test_large_counts_take_a_second_line(user, language):
    user.command(f"language-{language}")
    counts = user.window.side.model.numbers.counts
    assert "\n" not in counts.text()
    points = generate("overlapping", 400_000)
    user.load(Scene(Points.of(points.X, points.y, np.arange(len(points)) % 3 == 0), ModelChoice("soft")))
    assert counts.sizeHint().width() <= counts.width()
    user.wait_until(lambda: counts.sizeHint().height() <= counts.height(), seconds=5)


@pytest.mark.parametrize("line", [Line(1.18675, 0.165272, -2407.98), Line(-1234567.891, 1e-9 / 7, 2481481461.5)])
def test_a_long_equation_shrinks_or_wraps_and_keeps_its_digits(user, model, yours, line):
    points = Points.of([(2009, 50), (2010, 130), (2011, 140), (2012, 160)], [-1, -1, 1, 1])
    user.load(Scene(points, ModelChoice("logistic"), line))
    shown = (model.equation, user.stage.best), (yours.equation, user.stage.yours)
    for widget, fit in shown:
        assert parse_equation(widget.text()).decision(points.X) == pytest.approx(fit.f, rel=1e-4, abs=0.02)
    for widget in (model.equation, yours.equation, *yours.coefficients.values()):
        assert all(widget.fontMetrics().horizontalAdvance(part) <= widget.width() for part in widget.text().split("\n"))
    typed = Line(*(parse_number(entry.text()) for entry in yours.coefficients.values()))
    assert typed == parse_equation(yours.equation.text())
