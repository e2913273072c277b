"""Wheel and pinch events in the forms that Qt's code for each system gives them."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from margin_gui.core.scene import Camera
from tests.ui.dialogs import shown
from tests.ui.driver import CONTROL, PLAIN
from tests.ui.test_turning import page  # noqa: F401

Phase, Device = Qt.ScrollPhase, QInputDevice.DeviceType
PLACE = QPointF(150, 120)
# The device, pixels, eighths of a degree, phase and keys.
SWIPES = {
    "macOS, trackpad or Magic Mouse": (Device.TouchPad, (10, 20), (20, 40), Phase.ScrollUpdate, PLAIN),
    "macOS, coasting": (Device.TouchPad, (10, 20), (20, 40), Phase.ScrollMomentum, PLAIN),
    "Wayland": (Device.Mouse, (10, 20), (120, 240), Phase.ScrollUpdate, PLAIN),
}
ZOOMS = {
    "macOS, ⌘ and two fingers": (Device.TouchPad, (0, 30), (0, 60), Phase.ScrollUpdate, CONTROL),
    "macOS, a wheel after the trackpad": (Device.TouchPad, (0, 2), (0, 120), Phase.NoScrollPhase, PLAIN),
    "Windows, two fingers": (Device.Mouse, (0, 0), (0, 30), Phase.NoScrollPhase, PLAIN),
    "Windows, pinch": (Device.Mouse, (0, 0), (0, 30), Phase.NoScrollPhase, CONTROL),
    "X11, two fingers": (Device.TouchPad, (0, 60), (0, 60), Phase.NoScrollPhase, PLAIN),
}


def scroll(user, view, kind, pixels, angle, phase, keys):
    device = QPointingDevice("", 1, kind, QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll, 1, 3)
    no_button, source = Qt.MouseButton.NoButton, Qt.MouseEventSource.MouseEventNotSynthesized
    event = QWheelEvent(PLACE, PLACE, QPoint(*pixels), QPoint(*angle), no_button, keys, phase, False, source, device)
    QApplication.sendEvent(view.viewport(), event)
    user.settle()


def pinch(user, view, growth):
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view.viewport(), QNativeGestureEvent(kind, device, 2, *[PLACE] * 3, growth, QPointF()))
    user.settle()


def scale(user):
    return user.window.canvas.view_box.viewport.scale[0]


def test_a_swipe_carries_the_plane_along_and_turns_space(user, page):  # noqa: F811
    for system, swipe in SWIPES.items():
        before, size, camera = user.pixel((0, 0)), scale(user), user.stage.view.camera
        scroll(user, user.window.canvas, *swipe)
        assert (user.pixel((0, 0)) - before, scale(user)) == (QPoint(10, 20), pytest.approx(size)), system
        scroll(user, page.view, *swipe)
        turned = user.stage.view.camera
        assert turned.azimuth < camera.azimuth and turned.elevation > camera.elevation and turned.zoom == 1, system


def test_all_other_scrolling_zooms_by_its_share_of_a_notch(user, page):  # noqa: F811
    start = scale(user)
    user.wheel((0, 0), 1)
    notch = scale(user) / start
    for system, event in ZOOMS.items():
        size, zoom, notches = scale(user), user.stage.view.camera.zoom, event[2][1] / 120
        scroll(user, user.window.canvas, *event)
        assert scale(user) == pytest.approx(size * notch**notches) and scale(user) > size, system
        scroll(user, page.view, *event)
        assert user.stage.view.camera.zoom == pytest.approx(zoom * 1.15**notches, abs=0.01), system


def test_a_pinch_zooms_about_the_fingers(user, page):  # noqa: F811
    box, size = user.window.canvas.view_box, scale(user)
    under = box.point(PLACE.toTuple())
    pinch(user, user.window.canvas, 0.25)
    assert scale(user) == pytest.approx(1.25 * size) and box.point(PLACE.toTuple()) == pytest.approx(under)
    pinch(user, page.view, 0.25)
    assert user.stage.view.camera == Camera(zoom=1.25)


@pytest.mark.parametrize(
    ("platform", "effect"), [("cocoa", "Pan"), ("wayland", "Pan"), ("windows", "Zoom"), ("xcb", "Zoom")]
)
def test_the_help_says_what_two_fingers_do_on_this_system(user, monkeypatch, platform, effect):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: platform)
    user.command("gestures")
    (dialog,) = shown(user, QDialog)
    assert f"<b>Two fingers</b></td><td>{effect}<" in dialog.findChildren(QLabel)[0].text()
