"""Answers the window's dialogs as a user would."""

import threading

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from margin_gui.ui.state.worker import Job
from tests.ui.driver import LEFT, PLAIN

CLEAR_TABLE = "height,weight,class\n1,2,no\n2,1,no\n5,6,yes\n6,5,yes\nNA,3,yes\n"


def shown(user, kind=QMessageBox):
    return [dialog for dialog in user.window.findChildren(kind) if dialog.isVisible()]


def come_back(user):
    user.settle()
    if user.window.isVisible() and not QApplication.activeModalWidget():
        user.window.activateWindow()
        user.wait_until(user.window.isActiveWindow)


def answer(user, text):
    (box,) = shown(user)
    user.push(next(button for button in box.buttons() if button.text() == text))
    come_back(user)


def pick(user, path):
    (dialog,) = shown(user, QFileDialog)
    entry = dialog.findChild(QLineEdit, "fileNameEdit")
    entry.setText(str(path))
    QTest.keyClick(entry, Qt.Key.Key_Return)
    come_back(user)


def drop(user, *paths):
    """Does not wait for the reading."""
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    place, actions = user.window.canvas.mapTo(user.window, QPoint(200, 200)), Qt.DropAction.CopyAction
    for event in (
        QDragEnterEvent(QPointF(place), actions, content, LEFT, PLAIN),
        QDropEvent(QPointF(place), actions, content, LEFT, PLAIN),
    ):
        QApplication.sendEvent(user.window.windowHandle(), event)


def message(user):
    card = user.window.banners.message
    return card.detail.text() if card.isVisible() else ""


def hold_up(user, worker):
    """Keeps the worker's next job waiting until the event that this gives is set."""
    begun, go = threading.Event(), threading.Event()

    def waiting():
        begun.set()
        go.wait(60)
        yield None

    user.store.worker(worker).submit(Job("", waiting(), print, print))
    begun.wait(60)
    user.store.worker(worker).cancel()
    return go


def quick_click(user, point):
    """Without waiting for the workers."""
    QTest.mouseClick(user.surface, LEFT, PLAIN, user.pixel(point))
