"""The hand on the space view: turning and zooming it, the lift slider and the edge-on button."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QWheelEvent

from margin_gui.core.i18n import tr
from margin_gui.core.scene import CAMERA_LIMITS, Camera
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Stage
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import button, label, row
from margin_gui.ui.widgets.devices import is_swipe
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import Slider

Key = Qt.Key
_TURNS: dict[int, Spot] = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_ZOOMS: dict[int, int] = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}
_LIFTS: dict[int, float] = {Key.Key_BracketLeft: -0.1, Key.Key_BracketRight: 0.1}
KEYS = {*_TURNS, *_ZOOMS, *_LIFTS, Key.Key_Space, Key.Key_Home}
_DEGREES_PER_UNIT, _DEGREES_PER_KEY, _ZOOM_PER_NOTCH = 0.4, 5, 1.15
_LEAST_DRAG = 4  # figure units; less is a click
_SWING_MS = 600


def moved(camera: Camera, **changes: Any) -> Camera:
    """Held within the limits."""
    for name in changes.keys() & CAMERA_LIMITS.keys():
        low, high = CAMERA_LIMITS[name]
        changes[name] = round(min(max(changes[name], low), high), 6)
    return replace(camera, **changes)


def turned(camera: Camera, right: float, down: float) -> Camera:
    """The near side follows the hand, by so many degrees."""
    azimuth = math.remainder(camera.azimuth - right, 360)
    return moved(camera, azimuth=azimuth, elevation=camera.elevation + down, edge_on=False)


class Turntable(QObject):
    """A drag or a swing has a `passing` camera of its own, so that no other part of the window is drawn for it."""

    def __init__(self, parent: QObject, store: Store, redraw: Callable[[], None]) -> None:
        super().__init__(parent)
        self._store, self._redraw = store, redraw
        self.passing: Camera | None = None
        self._shown: Camera | None = None  # with the angles that it really had
        self._press: tuple[Spot, Camera] | None = None
        self._ends = Camera(), Camera()
        self._swing = QVariantAnimation(self, duration=_SWING_MS, startValue=0.0, endValue=1.0)
        self._swing.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._swing.valueChanged.connect(self._swing_to)

    @property
    def is_held(self) -> bool:
        return self._press is not None

    def follow(self, camera: Camera) -> bool:
        """Takes note of the camera just drawn. True if that jumped to or from edge-on, and is to swing instead."""
        before = self._shown
        if self.passing is None and before and before.edge_on != camera.edge_on:
            self._ends, self.passing = (before, camera), replace(before, edge_on=False)
            self._swing.start()
            return True
        self._shown = camera
        return False

    def press(self, spot: Spot) -> None:
        self._settle()
        self._press = spot, self._shown or self._store.stage.view.camera

    def drag(self, spot: Spot) -> None:
        if self._press and (self.passing or math.dist(spot, self._press[0]) >= _LEAST_DRAG):
            (x, y), camera = self._press
            self.passing = turned(camera, _DEGREES_PER_UNIT * (spot[0] - x), _DEGREES_PER_UNIT * (spot[1] - y))
            self._redraw()

    def release(self) -> bool:
        """Whether it was only a click."""
        if self._press is None:
            return False
        camera, self._press = self.passing, None
        if camera:
            self._jump_to(camera)
        return camera is None

    def wheel(self, event: QWheelEvent) -> None:
        """Two fingers turn it, as they pan the canvas."""
        if is_swipe(event):
            self._turn(_DEGREES_PER_UNIT * event.pixelDelta().x(), _DEGREES_PER_UNIT * event.pixelDelta().y())
        else:
            self.zoom(_ZOOM_PER_NOTCH ** min(event.angleDelta().y() / 120, 100))

    def zoom(self, factor: float) -> None:
        camera = self._store.stage.view.camera
        self._store.set_view(camera=moved(camera, zoom=camera.zoom * factor))

    def key(self, event: QKeyEvent) -> None:
        key, camera = event.key(), self._store.stage.view.camera
        if key in _TURNS:
            self._turn(*(_DEGREES_PER_KEY * part for part in _TURNS[key]))
        elif key in _ZOOMS:
            self.zoom(_ZOOM_PER_NOTCH ** _ZOOMS[key])
        elif key in _LIFTS:
            self._store.set_view(camera=moved(camera, lift=camera.lift + _LIFTS[key]))
        elif key == Key.Key_Space:
            toggle_edge_on(self._store)
        else:
            self._store.set_view(camera=Camera())

    def _turn(self, right: float, down: float) -> None:
        camera = self._store.stage.view.camera
        if camera.edge_on and self._shown:
            camera = replace(camera, azimuth=self._shown.azimuth, elevation=self._shown.elevation)
        self._jump_to(turned(camera, right, down))

    def _jump_to(self, camera: Camera) -> None:
        self._swing.stop()
        self.passing, self._shown = None, camera
        self._store.set_view(camera=camera)

    def _swing_to(self, share: float) -> None:
        start, end = self._ends
        if share < 1:
            turn = math.remainder(end.azimuth - start.azimuth, 360)
            elevation = start.elevation + share * (end.elevation - start.elevation)
            self.passing = replace(end, azimuth=start.azimuth + share * turn, elevation=elevation, edge_on=False)
            self._redraw()
        else:
            self._settle()

    def _settle(self) -> None:
        if self.passing:
            self._swing.stop()
            self.passing, self._shown = None, self._ends[1]
            self._redraw()


def toggle_edge_on(store: Store) -> None:
    """Flat on the floor there is no plane to look along, so it also lifts."""
    camera = store.stage.view.camera
    store.set_view(camera=replace(camera, edge_on=not camera.edge_on, lift=1.0))


class SpaceControls(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.lift = Slider(tr("Lift"), key_steps=20)
        self.lift.setToolTip(tr("From the flat plane up into space"))
        self.lift.moved.connect(lambda share: store.set_view(camera=moved(store.stage.view.camera, lift=share)))
        hint = tr("Look along the plane, so that it becomes a line")
        self.edge_on = button(tr("Edge-on"), lambda: toggle_edge_on(store), hint)
        self.edge_on.setCheckable(True)
        self.home = button(tr("Reset view"), lambda: store.set_view(camera=Camera()), role="quiet")
        self.setLayout(row(label(tr("Lift")), self.lift, self.edge_on, self.home, stretch=self.lift))

    def refresh(self, stage: Stage) -> None:
        self.lift.show_share(stage.view.camera.lift)
        self.edge_on.setChecked(stage.view.camera.edge_on)
