import math
from dataclasses import astuple, replace
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy import ndimage

from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import short
from margin_gui.core.scene import Layer, ModelChoice, Scene
from margin_gui.figures.canvas.picture import picture, picture_viewport
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.stage import Part
from margin_gui.ui.dialogs.exporting.window_picture import window_picture
from margin_gui.ui.widgets.panel import Throttle
from margin_gui.ui.widgets.sliders import Slider
from tests.ui.driver import CONTROL, LEFT, PLAIN, RIGHT, SHIFT

Key = Qt.Key
A_PIXEL = 0.02


def handles(user):
    viewport = user.store.viewport
    return [viewport.point(spot) for spot in handle_spots(user.stage, viewport)]


def test_it_opens_on_the_seven_points_solved(user):
    assert user.window.windowTitle().endswith("Margin")
    assert user.window.side.model.equation.text() == "x₁ + x₂ − 6 = 0"
    assert [value.text() for value in user.window.side.model.numbers.values[:2]] == ["0.707", "1.414"]
    assert user.window.side.model.numbers.counts.text() == "2 support vectors, 0 errors"
    assert user.window.status.state.text() == "Solved"


def test_a_click_adds_the_present_class_and_a_right_click_the_other(user):
    user.click((6, 4))
    user.click((0, 2), RIGHT)
    user.key(Key.Key_2)
    user.click((0, 3))
    assert user.scene.points.y[7:].tolist() == [1, -1, -1]
    assert user.scene.points.X[7:] == pytest.approx(np.array([(6, 4), (0, 2), (0, 3)]), abs=A_PIXEL)
    assert user.stage.best.points is user.scene.points


def test_a_slip_of_two_pixels_is_still_a_click(user):
    start = user.pixel((6, 4))
    user.drag_on(user.surface, start, start + type(start)(2, 0))
    assert len(user.scene.points) == 8


def test_dragging_a_point_is_one_step_of_undo(user):
    before = user.scene
    user.drag((5, 2), (6, 3))
    assert user.scene.points.X[4] == pytest.approx([6, 3], abs=A_PIXEL)
    after = user.scene
    user.key(Key.Key_Z, CONTROL)
    assert user.scene is before
    assert not user.window.menus.actions["undo"].isEnabled()
    user.key(Key.Key_Z, CONTROL | SHIFT)
    assert user.scene is after


def test_the_solver_follows_a_point_before_it_is_released(user):
    user.press((5, 2))
    user.hover((6, 3))
    user.wait_until(lambda: user.store.solving.is_current)
    assert user.stage.best.gap > 2
    user.release((6, 3))


def test_escape_abandons_a_drag(user):
    before = user.scene
    user.press((5, 2))
    user.hover((6, 3))
    user.key(Key.Key_Escape)
    user.hover((6, 4))
    user.release((6, 4))
    assert user.scene is before
    assert not user.store.history.past


def test_snapping_puts_points_on_the_grid(user):
    user.key(Key.Key_G)
    user.click((6.2, 3.9))
    user.drag((1, 1), (0.2, 2.1))
    assert user.scene.points.X[[7, 0]].tolist() == [[6, 4], [0, 2]]


def test_select_flip_and_delete(user):
    user.drag((0.5, 0.5), (2.5, 1.5), modifiers=SHIFT)
    assert user.stage.selection.tolist() == [0, 1]
    user.click((5, 5), modifiers=SHIFT)
    user.key(Key.Key_F)
    assert user.scene.points.y.tolist() == [1, 1, -1, -1, 1, 1, -1]
    user.key(Key.Key_Delete)
    assert user.scene.points.X.tolist() == [[3, 1], [4, 1], [5, 2], [3, 4]]


def test_a_selection_moves_together(user):
    user.key(Key.Key_4)
    user.drag((0.5, 0.5), (2.5, 1.5))
    user.drag((1, 1), (1, 2))
    assert user.scene.points.X[:3] == pytest.approx(np.array([(1, 2), (2, 2), (3, 1)]), abs=A_PIXEL)


def test_a_quick_eraser_misses_nothing(user):
    user.key(Key.Key_5)
    user.drag_on(user.surface, user.pixel((0, 1)), user.pixel((3.5, 1)), steps=1)
    assert user.scene.points.X[:, 0].tolist() == [4, 5, 3, 5]
    assert len(user.store.history.past) == 1


def test_the_spray_stays_within_its_radius_and_is_one_step(user):
    user.key(Key.Key_3)
    user.press((6, 4))
    user.wait_until(lambda: len(user.scene.points) > 12)
    user.release((6, 4))
    reach = user.store.tools.spray_radius / user.store.viewport.scale[0] + A_PIXEL
    assert np.hypot(*(user.scene.points.X[7:] - (6, 4)).T).max() <= reach
    assert len(user.store.history.past) == 1


def test_grabbing_the_solvers_line_makes_a_copy_yours_and_solves_nothing(user):
    answer = user.stage.answer
    user.drag((3, 3), (3.25, 3.25))
    assert user.scene.line.w.tolist() == [1, 1]
    assert user.scene.line.b == pytest.approx(-6.5, abs=2 * A_PIXEL)
    assert user.stage.answer is answer


@pytest.mark.parametrize("held", [0, 1])
def test_a_handle_turns_the_line_about_the_other(user, held):
    start, pivot = handles(user)[held], handles(user)[1 - held]
    goal = (start[0] + 0.8, start[1])
    user.drag(start, goal)
    line = user.scene.line
    assert [line.at(pivot), line.at(goal)] == pytest.approx([0, 0], abs=2 * A_PIXEL)
    assert line.norm == pytest.approx(2**0.5)
    assert line.at((5, 5)) > 0


def test_the_cursor_and_a_highlight_say_what_a_press_will_grab(user):
    seen = []
    for place in ((5, 5), (3, 3), handles(user)[0], (7, 4)):
        user.hover(place)
        target = user.stage.pointer.target
        seen.append((target and target.part, user.surface.cursor().shape()))
    assert [part for part, _ in seen] == [Part.POINT, Part.LINE, Part.HANDLE, None]
    assert len({shape for _, shape in seen}) == 4


def test_pan_zoom_and_fit_leave_the_scene_and_undo_alone(user):
    framed, pixel = user.store.viewport, user.pixel((7, 4))
    user.wheel((7, 4), 3)
    assert (user.pixel((7, 4)) - pixel).manhattanLength() <= 2
    assert user.store.viewport.scale[0] == pytest.approx(framed.scale[0] * 1.2**3)
    goal = user.pixel((6, 4.5))
    user.drag((7, 4), (6, 4.5))
    assert (user.pixel((7, 4)) - goal).manhattanLength() <= 2
    assert user.store.viewport.scale[0] == pytest.approx(-user.store.viewport.scale[1])
    user.key(Key.Key_0)
    assert user.store.viewport == framed
    assert not user.store.history.past


@pytest.mark.parametrize(("equal_axes", "zoom"), [(True, 1), (False, 1), (True, 1.4)])
def test_a_pyqtgraph_item_stays_on_margins_own_points(user, equal_axes, zoom):
    canvas, X = user.window.canvas, user.scene.points.X[user.scene.points.y > 0]
    user.store.set_view(equal_axes=equal_axes, hidden=frozenset(Layer))
    if zoom != 1:
        user.present(1100, 700)
    assert canvas.zoom == pytest.approx(zoom, abs=0.01)
    item = pg.ScatterPlotItem(pos=X, size=8, pen=None, brush="#00ff00")
    canvas.view_box.addItem(item)

    def centres(colour):
        """Of the patches of this colour on the screen."""
        image = user.surface.grab().toImage()
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
        patches, count = ndimage.label(pixels == QColor(colour).rgb())
        return np.array(ndimage.center_of_mass(patches > 0, patches, range(1, count + 1)))

    earlier = np.zeros((3, 2))
    for change in (
        lambda: user.drag((2, 4), (1.5, 3.7)),
        lambda: user.wheel((4, 3), 1),
        lambda: user.window.resize(1100, 780),
        lambda: user.key(Key.Key_Left, CONTROL),
        lambda: user.command("zoom-out"),
        lambda: canvas.view_box.setRange(xRange=(2, 7), yRange=(1, 6)),
    ):
        change()
        item.hide()
        user.settle()
        ours = centres(user.stage.theme.positive)
        item.show()
        assert len(ours) == 3
        assert centres("#00ff00") == pytest.approx(ours, abs=1.2)
        assert np.abs(ours - earlier).max() > 10
        x_scale, y_scale = canvas.view_box.viewport.scale
        assert math.isclose(x_scale, -y_scale) == equal_axes
        exported, shown = user.store.viewport, canvas.view_box.viewport
        assert exported.area == shown.area and astuple(exported.bounds) == pytest.approx(astuple(shown.bounds))
        earlier = ours


@pytest.mark.parametrize(("offset", "unit"), [(0, 1e-20), (0, 1e14), (1e9, 1e-2), (-2020, 1)])
def test_the_mouse_finds_its_place_at_any_scale(user, offset, unit):
    X = offset + unit * user.scene.points.X
    user.load(Scene(replace(user.scene.points, X=X)))
    user.wheel(X[5], 2)
    user.drag(offset + unit * np.array([2, 5]), offset + unit * np.array([2.5, 5]))
    user.click(offset + unit * np.array([4, 5]))
    assert (user.scene.points.X[7] - offset) / unit == pytest.approx([4, 5], abs=A_PIXEL)


@pytest.mark.parametrize(
    "stay", [lambda user: user.wheel((2, 3), 0), lambda user: user.window.canvas.view_box.pan(0, 0)]
)
def test_a_scroll_of_no_distance_leaves_the_view_exactly_as_it_was(user, stay):
    for width in range(900, 1200, 37):
        user.window.resize(width, 700)
        user.settle()
        before = user.window.canvas.view_box.viewport
        stay(user)
        assert user.window.canvas.view_box.viewport == before


def test_zooming_without_end_keeps_a_usable_view(user):
    for notches in (100, 100, -100, -100, -100, -100):
        user.wheel(user.store.viewport.point(user.store.viewport.area.centre), notches)
        assert all(0 < abs(scale) < 1e40 for scale in user.store.viewport.scale)


def test_the_keyboard_can_add_select_and_move(user):
    user.key(Key.Key_Right, SHIFT)
    user.key(Key.Key_Return)
    assert user.scene.points.X[7].tolist() == [4, 3]
    user.key(Key.Key_P)
    user.key(Key.Key_Up)
    assert user.scene.points.X[7] == pytest.approx([4, 3.1])
    angle = user.stage.line.angle
    user.key(Key.Key_BracketLeft)
    assert np.degrees(user.scene.line.angle - angle) == pytest.approx(1)


def test_the_probe_is_placed_dragged_and_removed(user):
    user.key(Key.Key_6)
    user.click((6, 4))
    user.key(Key.Key_1)
    user.drag((6, 4), (7, 3))
    assert user.stage.view.probe == pytest.approx((7, 3), abs=A_PIXEL)
    assert len(user.scene.points) == 7
    user.key(Key.Key_Escape)
    assert user.stage.view.probe is None


def test_a_double_click_adds_one_point(user):
    QTest.mouseClick(user.surface, LEFT, PLAIN, user.pixel((6, 4)))
    QTest.mouseDClick(user.surface, LEFT, PLAIN, user.pixel((6, 4)))
    QTest.mouseRelease(user.surface, LEFT, PLAIN, user.pixel((6, 4)))
    assert len(user.scene.points) == 8


def test_clearing_can_be_undone(user):
    user.type(user.window.side.your_line.equation, "x1 = 3")
    user.command("clear")
    assert (len(user.scene.points), user.scene.line) == (0, None)
    user.key(Key.Key_Z, CONTROL)
    assert (len(user.scene.points), user.scene.line) == (7, Line(1, 0, -3))


def test_what_is_left_on_the_screen_is_what_a_whole_repaint_gives(user):
    """Steady layers come from kept pictures, and nothing clears the ground first."""
    window = user.window
    changes = (
        lambda: user.drag((3, 3), (3.5, 3.5)),
        lambda: user.drag((0, 2), (1, 3)),
        lambda: user.command("clear"),
        lambda: window.appearance.use_theme("dark"),
        lambda: window.resize(window.width() + 40, window.height() + 30),
    )
    for change in changes:
        change()
        user.settle()
        place = user.surface.mapTo(window, user.surface.rect().topLeft())
        shown = window.screen().grabWindow(window.winId(), place.x(), place.y(), *user.surface.size().toTuple())
        whole = window.grab(user.surface.rect().translated(place)).toImage()
        assert shown.toImage().convertToFormat(whole.format()) == whole


def test_the_side_panel_catches_up_with_a_hand_that_has_stopped(user):
    entry = user.window.side.your_line.coefficients["b"]
    QTest.mousePress(user.surface, LEFT, PLAIN, user.pixel((3, 3)))
    for x1 in (3.2, 3.4, 3.6, 3.8):
        user.hover((x1, 3))
    user.wait_until(lambda: entry.text() == short(user.scene.line.b), seconds=10)
    QTest.mouseRelease(user.surface, LEFT, PLAIN, user.pixel((3.8, 3)))
    assert user.scene.line.b == pytest.approx(-6.8, abs=2 * A_PIXEL)


def test_labels_ride_along_in_a_drag_and_stay_until_the_next_change(user):
    def labels(figure):
        return {(m.text[:2], m.colour): m.spot for m in figure.layers[3].marks if isinstance(m, Text) and m.bold}

    def hops(frames):
        return sum(math.dist(a[name], b[name]) > 18 for a, b in pairwise(frames) for name in a.keys() & b.keys())

    user.load(Scene(generate("overlapping", 40, seed=3), ModelChoice("soft")))
    user.window.canvas.setFixedSize(958, 596)  # how often a label must hop depends on the room
    user.settle()
    canvas, start = user.window.canvas, user.pixel(handles(user)[0])
    shown, afresh = [], []
    QTest.mousePress(user.surface, LEFT, PLAIN, start)
    for step in range(6, 200, 2):
        QTest.mouseMove(user.surface, start + QPoint(step, 0))
        shown.append(labels(canvas.draw(*canvas.figure_size)))
        afresh.append(labels(picture(user.stage, *canvas.figure_size)))
    QTest.mouseRelease(user.surface, LEFT, PLAIN, start + QPoint(step, 0))
    assert hops(shown) < hops(afresh) / 2
    assert labels(canvas.draw(*canvas.figure_size)) == shown[-1] != afresh[-1]
    user.store.set_view(camera=replace(user.stage.view.camera, lift=0.5))  # of the space view, and not of the canvas
    assert labels(canvas.draw(*canvas.figure_size)) == shown[-1]
    window_picture(user.window, user.store, user.stage, Export(), 400)
    assert labels(canvas.draw(*canvas.figure_size)) == shown[-1]
    user.key(Key.Key_Z, CONTROL)
    assert labels(canvas.draw(*canvas.figure_size)) == labels(picture(user.stage, *canvas.figure_size))


def test_a_change_in_mid_drag_is_painted_though_the_hand_rests(user):
    user.press((6, 4))
    user.settle()
    before = user.surface.grab().toImage()
    user.store.show(caption="C = 10")
    user.wait_until(lambda: user.surface.grab().toImage() != before, seconds=5)
    user.release((6, 4))


@pytest.mark.parametrize("line", [None, Line(1, 0, -7.2)])
def test_a_probe_or_a_line_near_a_side_stays_in_a_saved_view(user, line):
    user.store.apply(replace(user.scene, line=line))
    user.store.set_view(probe=None if line else (7.2, 3))
    viewport = picture_viewport(user.store.document.view, user.scene.points, 400, 400)
    assert viewport.area.contains(viewport.spot((7.2, 3)))


def test_points_put_near_the_sides_stay_in_a_figure_of_another_shape(user):
    before = user.store.viewport
    user.click((7.5, 4))
    user.click((-1.4, 1.8), RIGHT)
    assert user.store.viewport.spots(user.scene.points.X) == pytest.approx(before.spots(user.scene.points.X))
    for size in ((400, 400), (300, 900), (1500, 300)):
        viewport = picture_viewport(user.store.document.view, user.scene.points, *size)
        assert viewport.area.covers(viewport.spots(user.scene.points.X)).all()


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def come_to_rest(user):
    """Unlike `settle`, it redraws nothing by itself."""
    user.wait_until(lambda: not any(throttle.isActive() for throttle in user.window.findChildren(Throttle)))
    for _ in range(3):
        QApplication.processEvents()


def test_a_slider_paints_the_canvas_with_each_answer_and_not_before(user, monkeypatch):
    monkeypatch.setattr("margin_gui.ui.state.solving._WORTH_WAITING", 0)  # as for a solve that takes a while
    user.load(replace(user.scene, choice=ModelChoice("soft")))
    canvas, slider = user.window.canvas, next(filter(Slider.isVisible, user.window.side.model.findChildren(Slider)))
    canvas._pause.setInterval(60_000)
    middle, drawn, draw = slider.rect().center(), [], canvas.draw
    monkeypatch.setattr(canvas, "draw", lambda *size: (drawn.append(user.store.solving.is_current), draw(*size))[1])
    QTest.mousePress(slider, LEFT, PLAIN, middle)
    user.settle()
    drawn.clear()
    for step in range(1, 4):
        QTest.mouseMove(slider, middle + QPoint(10 * step, 0))
        user.wait_until(lambda step=step: len(drawn) >= step)
    assert drawn == [True] * 3
    QTest.mouseRelease(slider, LEFT, PLAIN, middle + QPoint(30, 0))


def test_a_pan_paints_the_canvas_once_for_each_move_and_leaves_a_plot_alone(user):
    user.store.open_page("plots")
    user.settle()
    start, middle = user.pixel((2, 4)), Qt.MouseButton.MiddleButton
    QTest.mousePress(user.surface, middle, PLAIN, start)
    QTest.mouseMove(user.surface, start + QPoint(10, 0))
    come_to_rest(user)
    canvas, plot = Paints(user.surface), Paints(user.window.side.pages["plots"].view.viewport())
    bounds = user.stage.view.bounds
    for step in range(2, 5):
        QTest.mouseMove(user.surface, start + QPoint(10 * step, 0))
        come_to_rest(user)
    assert user.stage.view.bounds.left < bounds.left
    assert (canvas.count, plot.count) == (3, 0)
    QTest.mouseRelease(user.surface, middle, PLAIN, start + QPoint(40, 0))
    assert not user.store.is_dragging


def test_the_space_views_camera_does_not_repaint_the_canvas(user):
    user.store.set_panel(plot="space")
    user.store.open_page("plots")
    user.settle()
    come_to_rest(user)
    canvas, plot = Paints(user.surface), Paints(user.window.side.pages["plots"].view.viewport())
    user.store.set_view(camera=replace(user.stage.view.camera, lift=0.5))
    come_to_rest(user)
    assert (canvas.count, plot.count) == (0, 1)


def test_the_picture_stays_under_the_mouse_when_qt_moves_its_scene(user):
    canvas, place = user.window.canvas, user.pixel((5, 5))
    canvas.setSceneRect(0, 0, canvas.width() - 60, canvas.height())
    assert canvas.mapFromScene(0, 0).x() > 20
    assert user.surface.grab().toImage().pixelColor(place).name() == user.stage.theme.of_class(1).lower()
