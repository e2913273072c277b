"""The real program in a process of its own: python -m tests.ui.other_window PREFERENCES SCRIPT [ARGUMENTS]"""

import faulthandler
import subprocess
import sys

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from margin_gui.cli import main
from margin_gui.ui.canvas import figure_view
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.documents.recovery_copy import recovery_folder
from tests.ui.dialogs import answer, shown
from tests.ui.driver import Driver


def add_points(user, count):
    user.settle()
    before = set(recovery_folder().glob("*/work"))
    for step in range(count):
        user.click((1 + step / 2, 5.5))

    def is_kept():
        copies = set(recovery_folder().glob("*/work")) - before
        return any(path.read_bytes().count(b"\n    [") == 7 + count for path in copies)

    user.wait_until(is_kept)
    print("kept", flush=True)


def add_one(user):
    add_points(user, 1)


def add_two(user):
    add_points(user, 2)


def write_a_lesson(user):
    add_one(user)
    user.command("lesson-new")
    editor = user.window.lesson_pane.editor
    QTest.keyClicks(editor.lesson_title, "Week 3")
    user.push(editor.capture)
    QTest.keyClicks(editor.caption, "First")
    user.push(editor.capture)
    editor.caption.setPlainText("长" * 2001)  # too long to save, and still the teacher's work
    user.push(editor.play)
    user.wait_until(lambda: any("长".encode() in path.read_bytes() for path in recovery_folder().glob("*/work")))
    print("written", flush=True)


def add_and_discard(user):
    add_one(user)
    user.window.close()
    answer(user, "Don’t save")


def fail_in_each_repaint(user):
    failures = []

    def fail(*_):
        failures.append(1)
        raise ZeroDivisionError("a fault in painting")

    user.click((1, 5))
    figure_view.paint_layer = fail
    timer = QTimer(user.window, interval=10)
    timer.timeout.connect(user.surface.update)

    def look():
        boxes = shown(user, QMessageBox)
        if len(failures) > 50 and boxes and any(recovery_folder().glob("*/work")):
            print(len(boxes), "a fault in painting" in boxes[0].detailedText(), len(user.scene.points), flush=True)
            timer.stop()

    timer.timeout.connect(look)
    timer.start()


def close_in_mid_import(user):
    user.wait_until(lambda: CHILDREN)
    user.window.close()


CHILDREN = []


class EndlessChild(subprocess.Popen):
    """Stands in for the reader of a workbook that takes long."""

    def __init__(self, _, **options):
        super().__init__([sys.executable, "-c", "import time; time.sleep(60)"], **options)
        CHILDREN.append(self)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(60, exit=True)  # so that no test waits for ever
    folder, script, *arguments = sys.argv[1:]
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    if script == "close_in_mid_import":
        subprocess.Popen = EndlessChild
    start = Documents.start

    def start_and_play(self, *given):
        start(self, *given)
        QTimer.singleShot(0, lambda: globals()[script](Driver(self.parent())))

    Documents.start = start_and_play
    status = main([*arguments, "--lang", "en"])
    print("children running:", sum(child.poll() is None for child in CHILDREN), flush=True)
    sys.exit(status)
