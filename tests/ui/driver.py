"""Works a window as a user would, through real mouse and key events."""

import atexit
import shutil
import tempfile
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document
from margin_gui.render.application import start_qt
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.runtime import Runtime
from margin_gui.ui.state.history import Origin
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Driver:
    """Places are in the plane's coordinates. Each whole action ends with the workers idle and the panels redrawn."""

    def __init__(self, window):
        self.window, self.store = window, window.store

    @property
    def scene(self):
        return self.store.scene

    @property
    def stage(self):
        return self.store.stage

    def load(self, scene):
        self.store.open(Document(scene), Origin(saved=scene))
        self.settle()

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.001)
            QApplication.processEvents()

    @staticmethod
    def flush():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        for _ in range(2):  # a refreshed panel may start work of its own
            self.wait_until(lambda: self.store.is_idle)
            self.flush()
            for panel in self.window.findChildren(Panel):
                if panel.isVisible():
                    panel.refresh_now()
            for view in self.window.findChildren(FigureView):
                if view.isVisible():
                    view.redraw()
        QApplication.processEvents()

    def pixel(self, point):
        x, y = self.store.viewport.spot(point)
        return QPoint(round(x * self.window.canvas.zoom), round(y * self.window.canvas.zoom))

    @property
    def surface(self):
        return self.window.canvas.viewport()

    def hover(self, point):
        QTest.mouseMove(self.surface, self.pixel(point))
        QApplication.processEvents()

    def press(self, point, button=LEFT, modifiers=PLAIN):
        QTest.mousePress(self.surface, button, modifiers, self.pixel(point))

    def release(self, point, button=LEFT, modifiers=PLAIN):
        QTest.mouseRelease(self.surface, button, modifiers, self.pixel(point))
        self.settle()

    def click(self, point, button=LEFT, modifiers=PLAIN, wait=True):
        QTest.mouseClick(self.surface, button, modifiers, self.pixel(point))
        if wait:
            self.settle()

    def add(self, point):
        """Takes the +1 brush first, as one must in a step that opens with the Select tool."""
        self.key(Qt.Key.Key_1)
        self.click(point)

    def drag(self, start, end, button=LEFT, modifiers=PLAIN):
        self.drag_on(self.surface, self.pixel(start), self.pixel(end), button, modifiers)

    def drag_on(self, widget, start, end, button=LEFT, modifiers=PLAIN, steps=6):
        """Between two pixels of any widget."""
        QTest.mousePress(widget, button, modifiers, start)
        for step in range(1, steps + 1):
            QTest.mouseMove(widget, start + (end - start) * (step / steps))
            QApplication.processEvents()
        QTest.mouseRelease(widget, button, modifiers, end)
        self.settle()

    def slide(self, slider, share):
        def at(part):
            return QPoint(round(8 + part * (slider.width() - 16)), slider.height() // 2)

        self.drag_on(slider, at(slider.value() / slider.maximum()), at(share))

    def wheel(self, point, notches, wait=True):
        place, turn = QPointF(self.pixel(point)), QPoint(0, 120 * notches)
        phase, no_button = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        QApplication.sendEvent(self.surface, QWheelEvent(place, place, QPoint(), turn, no_button, PLAIN, phase, False))
        if wait:
            self.settle()

    def key(self, key, modifiers=PLAIN):
        """To the canvas, shortcuts included."""
        self.window.canvas.setFocus()
        QTest.keyClick(self.window.canvas, key, modifiers)
        self.settle()

    def push(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)
        self.settle()

    def type(self, entry, text):
        entry.setFocus()
        entry.selectAll()
        QTest.keyClicks(entry, text)
        QTest.keyClick(entry, Qt.Key.Key_Return)
        self.settle()

    def choose(self, box, value):
        """Walks a combo box to the item that has this data."""
        goal = box.findData(value)
        assert goal >= 0
        while box.currentIndex() != goal:
            QTest.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < goal else Qt.Key.Key_Up)
        self.settle()

    def present(self, width, height):
        """On a screen of this size."""
        self.window.appearance.present(True)
        self.settle()
        self.window.resize(width, height)
        self.settle()

    def command(self, id):
        """Picks a menu's command."""
        action = self.window.menus.actions[id]
        assert action.isEnabled()
        action.trigger()
        self.settle()


def open_window():
    """For scripts: a window on the seven points, with preferences of its own, that needs no display."""
    Runtime(start_qt(needs_display=False))
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    return show_window()


def show_window():
    window = Window(Document(seven_points()))
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    driver = Driver(window)
    driver.wait_until(window.isActiveWindow)
    driver.settle()
    return driver
