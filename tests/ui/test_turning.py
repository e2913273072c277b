"""The space view under the mouse and the keys, in files and in exports."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.cli import main
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.scene import Camera
from margin_gui.files.scenes.scene_record import SceneRecord, ViewRecord, from_record, to_record
from margin_gui.models.registry import choose
from tests.ui.driver import LEFT, PLAIN
from tests.ui.test_export import opened
from tests.ui.test_tasks import turn_to

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
BOWL = ["render", "--example", "circles", "--kernel", "bowl", "--subject", "space"]


@pytest.fixture
def page(user):
    user.load(replace(EXAMPLES["circles"].scene(), choice=choose("kernel", kernel="bowl", C=math.inf)))
    user.push(user.window.side.tabs["plots"])
    page = user.window.side.pages["plots"]
    user.choose(page.plots, "space")
    return page


def spots(view):
    view.redraw()
    return view.figure.dots[0].spots


def press(user, view, *keys):
    view.setFocus()
    for key in keys:
        QTest.keyClick(view, key)
    user.settle()
    return user.stage.view.camera


def test_a_drag_turns_it_and_is_no_edit(user, page):
    user.store.select(np.array([3]))
    before = spots(page.view)
    user.drag_on(page.view.viewport(), QPoint(100, 100), QPoint(150, 125))
    assert user.stage.view.camera == Camera(5, 27)
    assert not np.allclose(spots(page.view), before)
    assert user.stage.selection.tolist() == [3] and not user.store.history.past
    assert from_record(to_record(user.store.document)).view.camera == Camera(5, 27)


def test_it_follows_a_dragged_point_and_looks_as_it_will_at_rest(user, page):
    def pixels():
        image = page.view.viewport().grab().toImage()
        return np.array(image.constBits(), int)

    start = user.scene.points.X[0]
    user.press(start)
    before, place = pixels(), page.view.figure.dots[0].spots[0]
    user.hover(1.1 * start)
    user.wait_until(lambda: math.dist(page.view.figure.dots[0].spots[0], place) > 2 and user.store.is_idle)
    assert user.store.is_dragging
    during = pixels()
    user.release(1.1 * start)
    assert np.abs(during - pixels()).mean() < 0.1 * np.abs(during - before).mean()


def test_the_wheel_and_the_keys_move_the_camera_and_not_the_canvas(user, page):
    bounds, place, no_button = user.stage.view.bounds, QPointF(99, 99), Qt.MouseButton.NoButton
    wheel = QWheelEvent(place, place, QPoint(), QPoint(0, 120), no_button, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(page.view.viewport(), wheel)
    assert press(user, page.view, Key.Key_Left, Key.Key_Down, Key.Key_BracketLeft) == Camera(30, 22, 1.15, 0.9)
    assert press(user, page.view, Key.Key_Minus).zoom == 1
    assert press(user, page.view, *[Key.Key_Up] * 9).elevation == 0
    assert press(user, page.view, Key.Key_Home) == Camera()
    assert user.stage.view.bounds == bounds


def test_clicks_and_keys_select(user, page):
    highest, lowest = spots(page.view)[:, 1].argsort()[[0, -1]]
    for row, modifiers in ((highest, PLAIN), (lowest, SHIFT)):
        QTest.mouseClick(page.view.viewport(), LEFT, modifiers, QPointF(*spots(page.view)[row]).toPoint())
    assert user.stage.selection.tolist() == sorted([highest, lowest])
    QTest.mouseClick(page.view.viewport(), LEFT, PLAIN, QPoint(3, 90))
    press(user, page.view, Key.Key_N)
    assert user.stage.selection.tolist() == [spots(page.view)[:, 0].argmin()]


def test_edge_on_follows_edits_until_it_is_turned(user, page):
    user.slide(page.space.lift, 0)
    assert user.stage.view.camera.lift == 0
    user.push(page.space.edge_on)
    user.wait_until(lambda: page.view.figure.camera.edge_on)
    before = page.view.figure.camera
    assert (before.elevation, before.lift) == (0, 1)
    point = user.scene.points.X[user.stage.best.support[0]]
    user.drag(point, 0.85 * point)
    spots(page.view)
    azimuth = page.view.figure.camera.azimuth
    assert azimuth != before.azimuth
    camera = press(user, page.view, Key.Key_Down)
    assert (camera.azimuth, camera.elevation, camera.edge_on) == (pytest.approx(azimuth), 5, False)


def test_a_click_in_mid_swing_ends_it_edge_on(user, page):
    user.push(page.space.edge_on)
    user.wait_until(lambda: page.view.turntable.passing)
    QTest.mouseClick(page.view.viewport(), LEFT, pos=QPoint(5, 5))
    assert page.view.figure.camera.edge_on


@pytest.mark.parametrize("camera", [{"zoom": 0}, {"lift": math.nan}, {"edge_on": 1.0}, {"roll": 3}])
def test_a_file_with_an_impossible_camera_is_refused(camera):
    with pytest.raises(InputError, match="camera" if "roll" in camera else next(iter(camera))):
        from_record(SceneRecord(points=[], view=ViewRecord(camera=camera)))


@pytest.mark.parametrize(
    ("id", "number", "work"),
    [
        ("lift", 1, lambda user, c: user.slide(c.space.lift, 1)),
        ("lift", 2, lambda user, c: user.push(c.space.edge_on)),
        ("lift", 3, lambda user, c: user.choose(c.model.controls["kernel"].box, "saddle")),
        ("hyperplane", 5, lambda user, c: user.slide(c.line.scale.slider, 0.8)),
        ("probability", 5, lambda user, c: user.push(c.space.edge_on)),
    ],
)
def test_a_presented_task_in_space_is_done_with_its_own_controls(user, id, number, work):
    user.present(1280, 720)
    player = turn_to(user, id, number)
    assert not player.is_met
    work(user, player.controls)
    assert player.is_met


def test_both_ways_to_the_kernel_show_0_at_right_angles(user):
    player = turn_to(user, "lift", 4)
    user.click((-1, 2))
    user.click((-2, 0), modifiers=SHIFT)
    assert [number.text() for number in player.controls.numbers.values()] == ["4", "4"] and not player.is_met
    user.click((-2, 0), modifiers=SHIFT)
    user.click((2, 1), modifiers=SHIFT)
    assert [number.text() for number in player.controls.numbers.values()] == ["0", "0"] and player.is_met


def test_the_export_dialog_films_the_space_view(user, page):
    dialog = opened(user)
    user.choose(dialog.form.subject, "space")
    user.choose(dialog.form.format, "gif")
    assert dialog.form.film.currentData() == "space" and "96" in dialog.summary.text()


def test_a_zoomed_vector_file_leaves_out_what_is_out_of_view(qt, tmp_path):
    for zoom in ("1", "8"):
        assert main([*BOWL, "--zoom", zoom, "-o", str(tmp_path / f"{zoom}.svg")]) == 0
    whole, part = ((tmp_path / f"{zoom}.svg").read_text("utf-8") for zoom in "18")
    assert "<image" not in whole and part.count("<path") < whole.count("<path") / 2


def test_the_gif_lifts_and_then_turns_once(qt, tmp_path):
    assert main([*BOWL, "--width", "240", "-o", str(tmp_path / "a.gif")]) == 0
    with Image.open(tmp_path / "a.gif") as film:
        flat, lifted, turned, last = (film.seek(at) or np.array(film.convert("L"), float) for at in (0, 23, 50, 95))
    assert np.abs(last - lifted).mean() < 0.1 < 1 < min(np.abs(flat - lifted).mean(), np.abs(turned - lifted).mean())
