"""Presenting, themes, small screens and access by keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QWidget,
)

from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import ModelChoice
from margin_gui.figures.canvas.picture import picture, picture_viewport
from margin_gui.figures.marks.primitives import Box, Text
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.ui.pages.side_column import PAGES

CONTROLS = (QAbstractButton, QSlider, QComboBox, QLineEdit, QAbstractItemView)


def words_on_canvas(user):
    canvas = user.window.canvas
    return {m.text for layer in canvas.draw(*canvas.figure_size).layers for m in layer.marks if isinstance(m, Text)}


def controls(user):
    found = user.window.centralWidget().findChildren(QWidget)
    return [w for w in found if isinstance(w, CONTROLS) and w.isVisible() and not isinstance(w, QHeaderView)]


def luminance(colour):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def test_one_key_presents_and_the_canvas_stays_live(user):
    user.key(Qt.Key.Key_F5)
    assert user.window.isFullScreen()
    assert user.window.canvas.zoom > 1
    side = user.window.side
    assert side.model.equation.isVisible() and side.model.equation.text() == "x₁ + x₂ − 6 = 0"
    assert side.model.numbers.isVisible() and side.model.numbers.values[0].text() == "0.707"
    assert not side.tabs["maths"].isVisible()
    user.drag((5, 2), (5, 3))
    assert user.scene.points.X[4] == pytest.approx([5, 3], abs=0.03)
    user.key(Qt.Key.Key_C)
    assert side.tabs["maths"].isVisible()
    for _ in ("the selection", "presenting"):
        user.key(Qt.Key.Key_Escape)
    assert not user.window.isFullScreen()
    assert (user.window.canvas.zoom, user.window.side.isVisible()) == (1, True)


@pytest.mark.parametrize("name", SCREEN_THEMES)
def test_a_theme_reaches_the_screen_and_is_legible(user, name):
    theme = SCREEN_THEMES[name]
    user.command(f"theme-{name}")
    assert user.window.canvas.grab().toImage().pixelColor(2, 2).name() == theme.ground
    for colour in (theme.ink, theme.muted, theme.positive, theme.negative, theme.yours, theme.measure, theme.accent):
        darker, lighter = sorted(map(luminance, (colour, theme.ground)))
        assert (lighter + 0.05) / (darker + 0.05) >= (7 if name == "contrast" else 3)


@pytest.mark.parametrize("page", PAGES)
def test_every_control_is_named_reached_by_tab_and_within_a_small_screen(user, page):
    user.window.resize(1024, 700)
    user.choose(user.window.side.model.models, "logistic")
    user.type(user.window.side.your_line.equation, "4x+7y=28")
    user.command(f"page-{page}")
    assert (user.window.width(), user.window.height()) == (1024, 700)
    reached = set()
    for _ in range(120):
        reached.add(QApplication.focusWidget())
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    for control in controls(user):
        assert control.accessibleName() or QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
        assert control in reached or not control.isEnabled(), control.accessibleName() or control.text()


def test_the_key_numbers_leave_your_line_and_its_handles_in_sight(user):
    scene = replace(user.scene, line=Line(0.8776, 1.341, -5.852))
    stage, size = replace(user.stage, scene=scene, key_numbers=True), (889, 500)  # 1280×720, presented
    viewport = picture_viewport(stage.view, scene.points, *size)
    boxes = [mark for mark in picture(stage, *size).layers[3].marks if isinstance(mark, Box) and mark.stroke]
    (card,) = (box.rect for box in boxes)
    assert viewport.project(scene.line).chord(card) is None
    assert not card.covers(viewport.spots(scene.points.X)).any()


def test_space_goes_on_in_a_presented_lesson(user):
    user.command("lesson-kernels")
    user.window.side.model.models.setFocus()
    user.command("present")
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Space)
    user.settle()
    assert user.window.lesson_pane.player.progress.text().startswith("2 /")


def test_without_the_column_the_numbers_on_the_canvas_name_the_parameters(user):
    user.load(replace(user.scene, choice=ModelChoice("kernel", {"gamma": 8.0})))
    user.command("controls")
    assert "RBF, C = 1, γ = 8" in words_on_canvas(user)


def test_the_crosshair_comes_with_the_tab_key_and_not_with_a_focus_that_is_passed_on(user):
    canvas = user.window.canvas
    user.window.side.model.models.setFocus()
    canvas.setFocus(Qt.FocusReason.TabFocusReason)
    assert user.stage.pointer.caret is None
    QTest.keyRelease(canvas, Qt.Key.Key_Tab)
    assert user.stage.pointer.caret is not None
