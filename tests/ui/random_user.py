"""A seeded user who does anything that the window allows: `python -m tests.ui.random_user [ACTIONS [SEED]]`."""

import random
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from margin_gui.core.examples import seven_points
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture, solved
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.files.tables.table import NO_CHOICES
from margin_gui.models.result import Status
from margin_gui.render.images import figure_image
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.runtime import release_memory
from tests.ui.driver import CONTROL, LEFT, PLAIN, RIGHT, SHIFT, open_window
from tests.ui.memory import Reading, read_memory

Key = Qt.Key
KEYS = [getattr(Key, f"Key_{name}") for name in "1 1 2 2 3 4 5 6 0 F G N P Left Right Up Down Return Escape".split()]  # noqa: SIM905
KEYS += [Key.Key_Delete, Key.Key_BracketLeft, Key.Key_Period, Key.Key_PageDown, Key.Key_PageUp, Key.Key_Plus]
KEYS += [Key.Key_7, Key.Key_K, Key.Key_W]
TYPED = ["1", "0", "-2", "0.5", "3", "100", "1e-9", "1e12", "1e300", "inf", "2/3", "x+y=5", "x=0", "", "<b>%s {0}", "$"]
NEVER = {"quit", "new-window"}  # these end or start a process
MOST_POINTS = 400  # a larger scene is cleared, so that the run is about variety and not about waiting


class RandomUser:
    def __init__(self, driver, seed):
        self.driver, self.window, self.store = driver, driver.window, driver.store
        self.random = random.Random(seed)
        self.done = Counter()
        self.window.documents.start(None, NO_CHOICES, lambda document: document)  # so that recovery runs too
        self._weights = {
            self.click: 14,
            self.drag: 16,
            self.wheel: 2,
            self.press_key: 12,
            self.undo_or_redo: 6,
            self.pick_command: 14,
            self.work_control: 30,
            self.resize: 0.3,
            self.check: 2,
        }

    def act(self):
        """One action. It does not wait for the workers, so that actions race with them."""
        dialog = self._dialog()
        if dialog and (isinstance(dialog, QFileDialog) or self.random.random() < 0.2):
            dialog.reject()
        elif popup := QApplication.activePopupWidget():
            QTest.keyClick(popup, self.random.choice([Key.Key_Down, Key.Key_Return, Key.Key_Escape]))
        elif len(self.store.scene.points) > MOST_POINTS and not dialog:
            self.window.menus.actions["clear"].trigger()
        else:
            action = self.work_control if dialog else self.random.choices([*self._weights], self._weights.values())[0]
            self.done[action.__name__] += 1
            action()
        QApplication.processEvents()
        self.driver.flush()

    def click(self):
        button, modifiers = self.random.choice([LEFT, RIGHT]), self.random.choice([PLAIN] * 4 + [SHIFT])
        QTest.mouseClick(self.driver.surface, button, modifiers, self._on_canvas())

    def drag(self, widget=None):
        start = self._within(widget) if widget else self._on_canvas()
        widget, button = widget or self.driver.surface, self.random.choice([LEFT] * 5 + [RIGHT])
        QTest.mousePress(widget, button, self.random.choice([PLAIN] * 5 + [SHIFT]), start)
        for _ in range(3):
            start += QPoint(self.random.randint(-50, 50), self.random.randint(-50, 50))
            QTest.mouseMove(widget, start)
            QApplication.processEvents()
            if self.random.random() < 0.03:
                self.random.choice([self.press_key, self.undo_or_redo])()
            if not isValid(widget):  # a key has closed or rebuilt its page
                widget = self.window
        QTest.mouseRelease(widget, button, PLAIN, start)

    def wheel(self):
        self.driver.wheel(self.store.viewport.point(self._on_canvas().toTuple()), self.random.randint(-3, 3), False)

    def press_key(self):
        self._send(self.random.choice(KEYS), self.random.choice([PLAIN] * 6 + [SHIFT]))

    def undo_or_redo(self):
        self._send(Key.Key_Z, self.random.choice([CONTROL, CONTROL, CONTROL | SHIFT]))

    def pick_command(self):
        actions = self.window.menus.actions
        id = self.random.choice([id for id in actions if id not in NEVER])
        if self.random.random() < 0.3:
            id = self.random.choice([id for id in actions if id.startswith("page-")])
        actions[id].trigger()

    def work_control(self):
        kinds = (QAbstractButton, QSlider, QComboBox, QLineEdit, QAbstractItemView, QTabBar, FigureView)
        parent = self._dialog() or self.window.centralWidget()
        controls = [w for w in parent.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]
        control = self.random.choice(controls) if controls else None
        if isinstance(control, QAbstractButton | QTabBar):
            QTest.mouseClick(control, LEFT, PLAIN, self._within(control))
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.random.choice([Key.Key_Up, Key.Key_Down, Key.Key_Home]))
        elif isinstance(control, QLineEdit):
            control.setFocus()
            control.selectAll()
            QTest.keyClicks(control, self.random.choice(TYPED))
            QTest.keyClick(control, Key.Key_Return)
        elif isinstance(control, QAbstractItemView):
            QTest.mouseClick(control.viewport(), LEFT, PLAIN, self._within(control.viewport()))
            QTest.keyClick(control, self.random.choice([Key.Key_Down, Key.Key_F2, Key.Key_5, Key.Key_Delete]))
        elif control:
            self.drag(control.viewport() if isinstance(control, FigureView) else control)

    def resize(self):
        self.window.resize(self.random.randint(800, 1500), self.random.randint(560, 900))

    def check(self):
        """Once the solver is idle, the picture is that of a fresh solve of the scene."""
        self.driver.wait_until(lambda: self.store.workers["solver"].job is None, seconds=120)
        stage, size = self.store.stage, self.store.canvas_size
        if any(fit.status is Status.STOPPED and not fit.reason for fit in stage.answer.fits):
            return  # by the Stop button
        fresh = replace(finish(solved(replace(stage, answer=None), *size)), pointer=stage.pointer)
        assert not stage.outdated
        assert np.all(stage.selection < len(stage.scene.points))
        shown, expected = (figure_image(picture(each, *size), 0.5, stage.theme.ground) for each in (stage, fresh))
        assert shown == expected

    def rest(self):
        """Goes back to the first screen and pauses, so that readings of memory compare. The undo history stays."""
        while shown := QApplication.activePopupWidget() or self._dialog():
            shown.close()
            self.driver.flush()
        self.window.appearance.present(False)
        self.window.appearance.show_controls(True)
        self.window.resize(1280, 720)
        self.store.give_back()
        self.store.load(seven_points(), "")
        self.store.open_page(None)
        self.window.documents.drafting.set(None)
        QApplication.clipboard().clear()  # it may or may not hold a picture
        self.driver.command("theme-light")
        self.driver.command("language-en")
        self.driver.wait_until(lambda: not any(worker.isRunning() for worker in self.store.workers.values()))
        release_memory()  # as the window does by itself every ten seconds

    def _send(self, key, modifiers):
        self.window.activateWindow()
        self.window.canvas.setFocus()
        QTest.keyClick(self.window.canvas, key, modifiers)

    def _dialog(self):
        dialogs = [widget for widget in self.window.findChildren(QDialog) if widget.isVisible()]
        return QApplication.activeModalWidget() or (dialogs[-1] if dialogs else None)

    def _within(self, widget):
        return QPoint(
            self.random.randint(1, max(widget.width() - 1, 1)), self.random.randint(1, max(widget.height() - 1, 1))
        )

    def _on_canvas(self):
        """Often on a point, a handle or the line, which pure chance would seldom hit."""
        viewport, X = self.store.viewport, self.store.scene.points.X
        spots = handle_spots(self.store.stage, viewport)
        spots += [tuple(np.mean(spots, axis=0))] if spots else []
        spots += [viewport.spot(X[self.random.randrange(len(X))]) for _ in range(3 if len(X) else 0)]
        spots = [spot for spot in spots if viewport.area.contains(spot)]
        if spots and self.random.random() < 0.5:
            return QPoint(*(round(part * self.window.canvas.zoom) for part in self.random.choice(spots)))
        return self._within(self.driver.surface)


def slopes(numbers, readings):
    """Of the least-squares line through the readings, for each 10,000 actions."""
    change = Reading(*np.polyfit(numbers, readings, 1)[0] * 10_000)
    return f"{change.resident:+.2f} MB resident, {change.live:+.2f} MB live, {change.blocks:+,.0f} Python blocks"


def main(count=100_000, seed=0):
    failures, readings = [], {}
    sys.excepthook = lambda *details: (failures.append(details[1]), sys.__excepthook__(*details))
    user, began, slowest = RandomUser(open_window(), seed), time.monotonic(), 0.0
    try:
        for number in range(1, count + 1):
            started = time.monotonic()
            user.act()
            slowest = max(slowest, time.monotonic() - started)
            if number % (count // 10) == 0:
                at_work = read_memory().resident
                user.rest()
                readings[number] = read_memory()
                progress = f"{number:,} actions, {time.monotonic() - began:.0f} s, slowest {slowest:.1f} s"
                print(f"{progress}. At work {at_work:.0f} MB. At rest {readings[number]}", flush=True)
    finally:
        user.store.close()
        user.window.documents.finish()
    for first in (0, len(readings) // 2 - 1):
        numbers, later = zip(*[*readings.items()][first:], strict=True)
        print(f"For each 10,000 actions from {numbers[0]:,} on: {slopes(numbers, later)}")
    print(dict(user.done), f"{len(failures)} exceptions")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
